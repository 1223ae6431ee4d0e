//! Checks a conversion against its source. **This module carries the verdict**: it trusts nothing that lifting says.
//!
//! It reads the written text back, builds rules from it, and hands both rule sets to the prover of `zrf-equiv`. The
//! correspondence from lifting serves only as the matching to try. If it is wrong, the proof fails.

use std::{collections::BTreeSet, sync::Arc};

use zrf_base::{
    Budget,
    diagnostic::{Origin, Result},
};
use zrf_definition::{
    Definition, ORDINARY, Seat,
    formats::{Format, Letters, Written},
};
use zrf_engine::game::Game;
use zrf_equiv::{
    EquivalenceCheck, FailFast, Matching, MatchingOverrides, Method, ProofAttempt, ProofTask, RepetitionMode,
    TestResult, Verdict, compared_rules,
};
use zrf_rules::{Id, Ignored, PieceRules, PieceType, RuleKind, Rules};
use zrf_syntax::ZrfFile;

use crate::{
    correspondence::{self, Correspondence},
    lift::Lifted,
    weak_test::{Abstraction, WeakTest},
};

/// The quick proof either succeeds at once or fails, so most of the time is kept for the general one.
const SAME_PROGRAMS_SHARE: f64 = 0.2;
/// A difference that play can show is nearly always found at once.
const COMPARISON_SECONDS: f64 = 6.0;
const SEED: u64 = 1;

/// A source and one text that it was converted to, ready to be compared.
pub(crate) struct Verifier {
    /// The source is side A, and the conversion side B.
    pub rules: [Arc<Rules>; 2],
    matching: Matching,
    ignored: Ignored,
    abstraction: Option<Abstraction>,
    /// Set if side A is the source's restatement with hands.
    pub prison: Option<Prison>,
}

/// A source that keeps captured pieces on squares beside the board.
#[derive(Clone)]
pub(crate) struct Prison {
    /// As it was written. A matching of its restatement holds for it too.
    pub source: Arc<Rules>,
    /// Whether those squares may all be taken, which bars a capture.
    pub may_overflow: bool,
}

impl Verifier {
    pub fn new(
        source: &Arc<Rules>,
        lifted: &Lifted,
        format: Format,
        written: &Written,
        ignored: Ignored,
    ) -> Result<Self> {
        let (definition, converted) = read_back(format, written)?;
        let keeps_names = lifted.is_source && matches!(format, Format::Native | Format::Zrf);
        let matching = if keeps_names {
            Matching::by_name([source, &converted])
        } else {
            let converted_types = converted_types(&lifted.definition, &definition, format);
            let mut of_source = lifted.correspondence.clone();
            if format == Format::FairyStockfish {
                rename_second_step(&mut of_source, &lifted.definition, &definition);
            }
            let correspondences = [&of_source, &Correspondence::of_built_rules(&converted, &definition)];
            correspondence::matching([source, &converted], correspondences, &converted_types)
        };
        let rules = [source, &converted.into()].map(|rules| compared_rules(rules, ignored));
        Ok(Self { rules, matching, ignored, abstraction: lifted.abstraction.clone(), prison: None })
    }

    /// Proves a source that was lifted. `live_priorities` saves the prover from finding them again.
    pub fn prove_lifted(&self, live_priorities: &BTreeSet<usize>, budget: Budget) -> ProofAttempt {
        self.prove_by_reachability(Some(live_priorities), budget)
    }

    /// Proves a source that was itself built from a definition. The two sides then mostly have the same programs,
    /// which need not be unrolled.
    pub fn prove_from_definition(&self, budget: Budget) -> ProofAttempt {
        let task = self.task([None, None]);
        let attempt = task.attempt(Method::SamePrograms, FailFast::Yes, budget.share(SAME_PROGRAMS_SHARE));
        if attempt.is_proof() { attempt } else { self.prove_by_reachability(None, budget) }
    }

    /// Does all that `zrf equiv` would, which includes searching for a counterexample.
    pub fn compare(&self, budget: Budget) -> Result<Verdict> {
        self.with_check(&self.rules[0], self.ignored, budget.within(COMPARISON_SECONDS), |check| {
            check.run(&|_| {}).verdict
        })
    }

    /// Plays seeded random games on both sides.
    pub fn test(&self, games: usize, budget: Budget) -> Result<TestResult> {
        if self.abstraction.is_some() {
            return Ok(self.weak_test().map_or(TestResult::Inconclusive, |test| test.run(games, budget)));
        }
        let (source, ignored) = match &self.prison {
            None => (&self.rules[0], self.ignored),
            Some(prison) if self.compares_repetition_timing() => (&prison.source, self.ignored),
            // The source alone has no hands, which would make even the moment of a draw count.
            Some(prison) => (&prison.source, self.ignored.with(RuleKind::Repetition)),
        };
        self.with_check(source, ignored, budget, |check| check.test(&self.matching, games))
    }

    /// `None` unless the definition leaves out steps of the source, and both can be played.
    pub fn weak_test(&self) -> Option<WeakTest<'_>> {
        let [source, converted] = self.rules.clone().map(|rules| Game::new(rules).ok());
        Some(WeakTest::new([source?, converted?], &self.matching, self.abstraction.as_ref()?))
    }

    /// Whether a repetition has to fall at the same moment on both sides.
    pub fn compares_repetition_timing(&self) -> bool {
        RepetitionMode::between(self.both_rules(), self.ignored) == RepetitionMode::ResultAndTiming
    }

    fn with_check<T>(
        &self,
        source: &Arc<Rules>,
        ignored: Ignored,
        budget: Budget,
        run: impl FnOnce(EquivalenceCheck) -> T,
    ) -> Result<T> {
        let overrides = MatchingOverrides::from_matching(&self.matching);
        Ok(run(EquivalenceCheck::new([source, &self.rules[1]], &overrides, ignored, SEED, budget)?))
    }

    fn prove_by_reachability(
        &self,
        source_priorities: Option<&BTreeSet<usize>>,
        budget: Budget,
    ) -> ProofAttempt {
        let converted = &self.rules[1];
        let blocks = converted.pieces.values().flat_map(PieceRules::blocks);
        let converted_priorities = blocks.map(|block| converted.priority_rank(block.move_type)).collect();
        let task = self.task([source_priorities, Some(&converted_priorities)]);
        // If both sides mark the victims of a chain alike, this cheaper method need not show how long a mark lasts.
        if Method::TransientAttribute.applies_to(self.both_rules()) {
            let attempt = task.attempt(Method::TransientAttribute, FailFast::Yes, budget);
            // The marks of a lifted definition are there for the lemma, so nothing is proved without it.
            if source_priorities.is_some() || attempt.failed.is_empty() || attempt.fails_only_on_repetition()
            {
                return attempt;
            }
        }
        task.attempt(Method::Reachability, FailFast::Yes, budget)
    }

    fn task<'t>(&'t self, live_priorities: [Option<&'t BTreeSet<usize>>; 2]) -> ProofTask<'t> {
        let repetition = RepetitionMode::between(self.both_rules(), self.ignored);
        ProofTask { rules: self.rules.each_ref(), matching: &self.matching, repetition, live_priorities }
    }

    fn both_rules(&self) -> [&Rules; 2] {
        self.rules.each_ref().map(|rules| &**rules)
    }
}

/// What a text means. Where zrf has a reader for the format, that comes from the text itself, so that the proof covers
/// the writer too. Otherwise it is the definition that the writer says it wrote.
fn read_back(format: Format, written: &Written) -> Result<(Definition, Rules)> {
    let text = Origin::file("the conversion".into(), written.text.clone());
    let definition = match format {
        Format::Native | Format::FairyStockfish => format.read(&text)?.remove(0).definition?,
        Format::Zrf | Format::Sjaak | Format::Diagram | Format::Ludii => written.definition.clone(),
    };
    let rules = match format {
        // Here the definition only names the squares and pieces for the matching.
        Format::Zrf => ZrfFile::parse(&text, None)?.default_variant().load()?,
        _ => definition.to_rules()?,
    };
    Ok((definition, rules))
}

/// For each piece of the lifted definition, its type in the one that was read back.
fn converted_types(lifted: &Definition, read_back: &Definition, format: Format) -> Vec<Option<PieceType>> {
    let pieces = 0..lifted.pieces.len();
    if format != Format::FairyStockfish {
        return pieces.map(|piece| Some(PieceType::from_index(piece))).collect();
    }
    // An ini keeps neither the names nor the order of the pieces, but only their letters.
    let (written, read) = (Letters::new(lifted), Letters::new(read_back));
    let by_letter = |piece| {
        let lettered = read.piece(written.of(Seat::South, piece)).map(|(_, piece)| piece);
        let found = if written.unpromoted(piece).is_some() { read.promoted(lettered?) } else { lettered };
        found.or_else(|| read_back.wall()).map(PieceType::from_index)
    };
    pieces.map(by_letter).collect()
}

/// An ini has no names for kinds of move, and at most one kind that continues a move.
fn rename_second_step(source: &mut Correspondence, lifted: &Definition, read_back: &Definition) {
    let second_step = |definition: &Definition| {
        let mut paths = definition.pieces.iter().flat_map(|piece| &piece.paths);
        paths
            .find_map(|path| path.then.clone())
            .or_else(|| definition.kinds.values().find_map(|rules| rules.then.clone()))
    };
    if let Some((old, new)) = second_step(lifted).zip(second_step(read_back)) {
        for kind in source.move_kinds.values_mut() {
            *kind = if *kind == old { new.clone() } else { ORDINARY.into() };
        }
    }
}
