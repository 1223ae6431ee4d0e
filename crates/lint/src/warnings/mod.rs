//! All that is wrong with a rule file: the errors of each variant, and warnings about rules that do run.

mod ambiguities;
mod blocks;
mod candidates;
mod code;
mod definitions;
mod finding;
mod flow;
mod goals;
mod macros;
mod move_types;
mod options;
mod pictures;
mod reachability;
mod summary;
mod suppression;
mod zillions_limits;

use std::sync::Arc;

use zrf_base::{
    diagnostic::{ErrorKind, Result, Span},
    limits,
};
use zrf_engine::{
    game::{Engine, Game},
    ground::Fuel,
};
use zrf_syntax::{Sections, ZrfFile, ZrfVariant};

use self::{
    candidates::Candidates, pictures::Pictures, reachability::Reachability, suppression::Suppressions,
};
pub use self::{
    code::Code,
    definitions::{DefinedGame, check_definitions},
    finding::{Finding, Report},
};

/// The work limits of the two analyses for one file, a fraction of a second each. What is undecided then gets no warning.
const UNROLLING_FUEL: usize = 100_000_000;
const OCCUPANCY_FUEL: usize = 40_000_000;
/// With more variants than this, each one's share of the fuel would be too small for the occupancy analysis.
const FEW_VARIANTS: usize = 4;

/// Loads every variant of a ZRF file, and reports its errors or else its warnings.
pub fn check(file: &ZrfFile) -> Report {
    let mut linter = Linter::new(file.variants().len());
    let mut report =
        errors_of(file.variants().map(|variant| (variant.title(), variant)), |title, variant| {
            linter.candidates.variant = title;
            linter.variant(variant)
        });
    // A variant that does not load might have shown that a flagged site is useful.
    if report.findings.is_empty() {
        report.findings = linter.warnings(file);
    }
    report
}

/// `check` is given the title that findings should show, which is none in a file with one variant.
fn errors_of<'t, V>(
    variants: impl ExactSizeIterator<Item = (&'t str, V)>,
    mut check: impl FnMut(Option<String>, V) -> Result<()>,
) -> Report {
    let (mut report, mut repeated_failures, has_several) = (Report::default(), 0, variants.len() > 1);
    for (title, variant) in variants {
        report.variants += 1;
        let title = has_several.then(|| title.to_owned());
        let Err(error) = check(title.clone(), variant) else { continue };
        let (known, hit_limit) =
            (report.findings.len(), error.iter().any(|one| one.kind() == ErrorKind::Limit));
        // A fault in the game shows in every variant, and is reported for the first.
        for error in error.split() {
            if !report.findings.iter().any(|finding| finding.error.repeats(&error)) {
                report.findings.push(Finding::error(error).in_variant(title.clone()));
            }
        }
        repeated_failures += usize::from(report.findings.len() == known);
        if hit_limit || repeated_failures == limits::REPEATED_FAILURES {
            break;
        }
    }
    report
}

struct Linter {
    candidates: Candidates,
    pictures: Pictures,
    /// What is left for the whole file.
    unrolling: Fuel,
    /// The occupancy analysis's fuel for each variant.
    occupancy: usize,
}

impl Linter {
    /// For a file with so many variants.
    fn new(variants: usize) -> Self {
        Self {
            candidates: Candidates::default(),
            pictures: Pictures::default(),
            unrolling: Fuel(UNROLLING_FUEL),
            occupancy: if variants <= FEW_VARIANTS { OCCUPANCY_FUEL / variants } else { 0 },
        }
    }

    fn variant(&mut self, variant: ZrfVariant) -> Result<()> {
        let layers = variant.layers()?;
        let sections = Sections::new(&layers)?;
        let (rules, candidates) = (Arc::new(variant.resolve(&sections)?), &mut self.candidates);
        if let Some(plug_in) = rules.plug_in_error() {
            candidates.warn(Code::PlugIn, plug_in);
            return Ok(());
        }
        // Only the reference interpreter runs every block, and holds it to Zillions' count of instructions.
        Game::with_engine(rules.clone(), Engine::Reference)?;
        self.pictures.collect(&sections);
        zillions_limits::check_names(&sections, candidates);
        if !rules.options.selection_screen {
            let reachability = Reachability::of(&rules, self.occupancy);
            sections.blocks().for_each(|block| flow::check(block, candidates));
            blocks::check(&rules, &sections, &reachability, &mut self.unrolling, candidates);
            move_types::check(&rules, &sections, candidates);
            goals::check(&rules, &reachability, candidates);
            options::check(&sections, candidates);
            ambiguities::check(&rules, &sections, candidates);
        }
        Ok(())
    }

    fn warnings(self, file: &ZrfFile) -> Vec<Finding> {
        let Self { mut candidates, pictures, .. } = self;
        candidates.variant = None;
        macros::check(file, &mut candidates);
        zillions_limits::check_sizes(file, &mut candidates);
        let mut suppressions = Suppressions::default();
        let mut is_allowed = |code: Code, span: Option<&Span>| suppressions.allow(code, span, file.whole());
        let mut findings = summary::without_repeats(candidates.findings(), &mut is_allowed);
        summary::merge_scaffolding(&mut findings);
        findings.extend(file.location().and_then(|location| pictures.check(location, &mut is_allowed)));
        findings.sort_by_key(|finding| finding.code);
        findings
    }
}
