//! All that is wrong with a rule file: the errors of each variant, and warnings about rules that do run.

mod blocks;
mod census;
mod choices;
mod code;
mod docket;
mod flow;
mod goals;
mod macros;
mod move_types;
mod options;
mod pictures;
mod silence;
mod summary;
mod zillions;

use std::sync::Arc;

use zrf_base::{
    diagnostic::{Error, ErrorKind, Result},
    limits,
};
use zrf_engine::{
    game::{Engine, Game},
    ground::Fuel,
};
use zrf_rules::Rules;
use zrf_syntax::{Sections, ZrfFile, ZrfVariant};

pub use self::code::Code;
use self::{census::Census, docket::Docket, pictures::Pictures, silence::Silences};

/// Work for one file, a fraction of a second each. What is not settled by then gets no warning.
const UNROLLING: usize = 100_000_000;
const OCCUPANCY: usize = 40_000_000;
/// With more variants than this, each one's share would be too small to find what can stand where.
const FEW_VARIANTS: usize = 4;

pub struct Finding {
    pub error: Error,
    /// An error has none.
    pub code: Option<Code>,
    /// The title of the first variant that shows it, if the file has several.
    pub variant: Option<String>,
}

impl Finding {
    pub fn error(error: Error) -> Self {
        Self { error, code: None, variant: None }
    }

    pub fn warning(code: Code, warning: Error, variant: &Option<String>) -> Self {
        Self {
            error: warning.into_warning().with_code(code.name()),
            code: Some(code),
            variant: variant.clone(),
        }
    }
}

#[derive(Default)]
pub struct Report {
    /// The errors, and then the warnings by their codes.
    pub findings: Vec<Finding>,
    /// How many were looked at. The rest are left out after a limit, or after many failures that say nothing new.
    pub variants: usize,
}

pub fn check(file: &ZrfFile) -> Report {
    let variants = file.variants().len();
    let mut linter = Linter {
        docket: Docket::default(),
        pictures: Pictures::default(),
        unrolling: Fuel(UNROLLING),
        occupancy: if variants <= FEW_VARIANTS { OCCUPANCY / variants } else { 0 },
    };
    let mut report =
        errors_of(file.variants().map(|variant| (variant.title(), variant)), |title, variant| {
            linter.docket.variant = title;
            linter.variant(variant)
        });
    // A variant that does not load might have shown that a suspect is of use.
    if report.findings.is_empty() {
        report.findings = linter.warnings(file);
    }
    report
}

/// The errors of games that are not written in ZRF, each given with its title. The warnings are all about ZRF.
pub fn check_loading<'t, V>(
    variants: impl ExactSizeIterator<Item = (&'t str, V)>,
    load: impl Fn(V) -> Result<Arc<Rules>>,
) -> Report {
    errors_of(variants, |_, variant| Game::with_engine(load(variant)?, Engine::Reference).map(drop))
}

/// `check` is given the title that findings should show, which is none in a file with one variant.
fn errors_of<'t, V>(
    variants: impl ExactSizeIterator<Item = (&'t str, V)>,
    mut check: impl FnMut(Option<String>, V) -> Result<()>,
) -> Report {
    let (mut report, mut fruitless, has_several) = (Report::default(), 0, variants.len() > 1);
    for (title, variant) in variants {
        report.variants += 1;
        let title = has_several.then(|| title.to_owned());
        let Err(error) = check(title.clone(), variant) else { continue };
        let (known, is_runaway) =
            (report.findings.len(), error.iter().any(|one| one.kind() == ErrorKind::Limit));
        // A fault in the game shows in every variant, and is reported for the first.
        for error in error.split() {
            if !report.findings.iter().any(|finding| finding.error.repeats(&error)) {
                report.findings.push(Finding { variant: title.clone(), ..Finding::error(error) });
            }
        }
        fruitless += usize::from(report.findings.len() == known);
        if is_runaway || fruitless == limits::FRUITLESS_VARIANTS {
            break;
        }
    }
    report
}

struct Linter {
    docket: Docket,
    pictures: Pictures,
    unrolling: Fuel,
    /// The budget of each variant.
    occupancy: usize,
}

impl Linter {
    fn variant(&mut self, variant: ZrfVariant) -> Result<()> {
        let layers = variant.layers()?;
        let sections = Sections::new(&layers)?;
        let (rules, docket) = (Arc::new(variant.resolve(&sections)?), &mut self.docket);
        if let Some(plug_in) = rules.plug_in_error() {
            docket.warn(Code::PlugIn, plug_in);
            return Ok(());
        }
        // Only the reference interpreter runs every block, and holds it to Zillions' count of instructions.
        Game::with_engine(rules.clone(), Engine::Reference)?;
        self.pictures.note(&sections);
        zillions::check_names(&sections, docket);
        if !rules.options.selection_screen {
            let census = Census::of(&rules, self.occupancy);
            sections.blocks().for_each(|block| flow::check(block, docket));
            blocks::check(&rules, &sections, &census, &mut self.unrolling, docket);
            move_types::check(&rules, &sections, docket);
            goals::check(&rules, &census, docket);
            options::check(&sections, docket);
            choices::check(&rules, &sections, docket);
        }
        Ok(())
    }

    fn warnings(self, file: &ZrfFile) -> Vec<Finding> {
        let Self { mut docket, pictures, .. } = self;
        docket.variant = None;
        macros::check(file, &mut docket);
        zillions::check_sizes(file, &mut docket);
        if let Some(location) = file.location() {
            pictures.check(location, &mut docket);
        }
        let mut silences = Silences::default();
        let is_heard = |finding: &Finding| {
            !finding.code.is_some_and(|code| silences.cover(code, finding.error.span(), file.whole()))
        };
        summary::gathered(summary::without_repeats(docket.findings(), is_heard))
    }
}
