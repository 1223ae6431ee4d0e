//! The search for a real game in which two rule sets part.

mod alibi;
mod blame;
mod fork;
mod lockstep;
mod packing;
mod plan;
mod provenance;
mod pursue;
mod run;
mod shorten;
mod steer;
mod twins;
mod walk;
mod wander;
mod witness;

use std::mem::{Discriminant, discriminant};

use rustc_hash::{FxHashMap, FxHashSet};
use zrf_rules::{PieceType, interpreter::Move};
use zrf_search::Computer;

pub use self::{
    blame::{Citation, Role},
    fork::Gap,
    witness::Difference,
};
use self::{fork::Fork, lockstep::Pair};
pub(super) use self::{lockstep::Lockstep, steer::Steering, walk::Walk};
use super::{
    Budget, Rule, Side,
    hash::hash,
    matching::{Group, Pins},
    proof::Key,
};

/// Kinds of gap that are traced to their rule. Two unlike games have no end of them.
const MOST_SYMPTOMS: usize = 3_000;
const NEW_SYMPTOMS_PER_POSITION: usize = 24;
const MOST_FINDINGS: usize = 100;
/// Tries of one kind of gap that came to nothing, after which it is passed over.
const MOST_FALSE_ALARMS: u32 = 12;
const NOVELTY_SLOTS: usize = 1 << 18;

/// The steps of a game on both sides.
pub(super) type Line = Vec<[Move; 2]>;

/// The shortest game so far that shows one rule to differ.
#[derive(Clone)]
pub(super) struct Finding {
    pub rule: Rule,
    pub line: Line,
    gap: Gap,
}

/// Gaps with one symptom are put down to one rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Symptom {
    Move(Side, Option<(PieceType, Option<Key>)>),
    /// A repetition on only one side.
    Timing,
    Other(Discriminant<Gap>, u64),
}

pub(super) struct Hunt<'a> {
    pub lockstep: Lockstep,
    pins: &'a Pins,
    /// Of the whole comparison. Each search has an earlier one of its own.
    budget: Budget<'a>,
    dice: fastrand::Rng,
    pub findings: Vec<Finding>,
    /// Each with its rule, and how often it has proved to be no difference.
    symptoms: FxHashMap<Symptom, (Rule, u32)>,
    /// Sets of types that were tried as twins, and are not.
    strangers: FxHashSet<Vec<[Group<PieceType>; 2]>>,
    has_guessed: bool,
    /// How often each change to the board has been played, by its hash.
    played: Vec<u16>,
    computers: [Option<Computer>; 2],
    pub positions: usize,
    /// Whether steps have differed that other steps may make up for.
    pub has_false_alarms: bool,
}

impl<'a> Hunt<'a> {
    pub fn new(lockstep: Lockstep, pins: &'a Pins, seed: u64, budget: Budget<'a>) -> Self {
        Self {
            lockstep,
            pins,
            budget,
            dice: fastrand::Rng::with_seed(seed),
            findings: Vec::new(),
            symptoms: FxHashMap::default(),
            strangers: FxHashSet::default(),
            has_guessed: false,
            played: vec![0; NOVELTY_SLOTS],
            computers: [None, None],
            positions: 0,
            has_false_alarms: false,
        }
    }

    pub fn has_shown(&self, rule: &Rule) -> bool {
        self.findings.iter().any(|finding| finding.rule == *rule)
    }

    pub fn shortest(&self) -> Option<&Finding> {
        self.findings.iter().min_by_key(|finding| finding.line.len())
    }

    /// Compares a pair of positions that `length` steps lead to, and keeps what it finds.
    fn look(&mut self, pair: &Pair, length: usize, line: &dyn Fn(&Lockstep) -> Line) -> Option<Fork> {
        self.positions += 1;
        let mut fork = self.lockstep.fork(pair)?;
        while self.find_twins(pair, &fork) {
            fork = self.lockstep.fork(pair)?;
        }
        // Two unlike games have a great many gaps, and each new kind takes time to trace.
        let most = self.symptoms.len() + NEW_SYMPTOMS_PER_POSITION;
        for gap in &fork.gaps {
            if self.symptoms.len() < most && !self.budget.is_spent() {
                self.note(pair, gap, length, line);
            }
        }
        self.has_guessed |= fork.is_ambiguous;
        Some(fork)
    }

    fn note(&mut self, pair: &Pair, gap: &Gap, length: usize, line: &dyn Fn(&Lockstep) -> Line) {
        let Some(symptom) = self.diagnose(pair, gap) else { return };
        let (rule, false_alarms) = self.symptoms[&symptom].clone();
        let known = self.findings.iter().position(|finding| finding.rule == rule);
        let is_news =
            known.map_or(self.findings.len() < MOST_FINDINGS, |at| length < self.findings[at].line.len());
        if !is_news || false_alarms >= MOST_FALSE_ALARMS {
            return;
        }
        let finding = Finding { rule, line: line(&self.lockstep), gap: gap.clone() };
        if !self.lockstep.can_replay(&finding) {
            self.symptoms.entry(symptom).and_modify(|(_, count)| *count += 1);
        } else if self.lockstep.explains_away(
            &finding,
            self.has_guessed,
            &mut self.dice,
            self.budget.share(0.1),
        ) {
            self.has_false_alarms = true;
            self.symptoms.entry(symptom).and_modify(|(_, count)| *count += 1);
        } else if let Some(at) = known {
            self.findings[at] = finding;
        } else {
            self.findings.push(finding);
        }
    }

    fn symptom(&self, pair: &Pair, gap: &Gap) -> Symptom {
        match gap {
            Gap::Move { side, step, .. } => Symptom::Move(
                *side,
                step.key_leg().map(|leg| (leg.piece.kind, self.lockstep.key(*side, step))),
            ),
            Gap::Repetition([a, b]) if a != b => Symptom::Timing,
            _ => Symptom::Other(discriminant(gap), hash(pair[0].last_to)),
        }
    }

    /// Traces a gap to its rule, unless one like it has been.
    fn diagnose(&mut self, pair: &Pair, gap: &Gap) -> Option<Symptom> {
        let symptom = self.symptom(pair, gap);
        if !self.symptoms.contains_key(&symptom) {
            (self.symptoms.len() < MOST_SYMPTOMS).then_some(())?;
            self.symptoms.insert(symptom, (self.lockstep.rule_behind(pair, gap), 0));
        }
        Some(symptom)
    }

    /// Whether a fork that has been looked at shows this rule to differ.
    fn shows(&self, pair: &Pair, fork: &Fork, rule: &Rule) -> bool {
        fork.gaps
            .iter()
            .any(|gap| self.symptoms.get(&self.symptom(pair, gap)).is_some_and(|known| known.0 == *rule))
    }
}
