//! What the search strategies share: it compares the positions that they visit, and keeps the best finding for each rule.

use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashMap;
use zrf_base::Budget;
use zrf_rules::PieceType;

use super::{
    attribution::responsible_rule,
    lockstep::{Line, Lockstep, PositionPair},
    replay::is_playable,
    spurious::is_spurious,
    step_pairing::{Mismatch, StepPairing},
    type_merging::TypeMerger,
};
use crate::{MatchingOverrides, Rule, Side, hash::hash, proof::MoveKey};

/// Two unrelated games have no end of mismatches, and each new signature takes time to attribute.
const MAX_SIGNATURES: usize = 3_000;
const MAX_NEW_SIGNATURES_PER_POSITION: usize = 24;
const MAX_FINDINGS: usize = 100;
/// After this many mismatches of one signature have been rejected, further ones are skipped.
const MAX_REJECTIONS: u32 = 12;
/// The share of the comparison's remaining time for deciding whether one mismatch is spurious.
const SPURIOUS_CHECK_SHARE: f64 = 0.1;

/// A game that shows one rule to differ, and that has yet to be confirmed on the reference interpreter.
pub(crate) struct Finding {
    pub rule: Rule,
    pub line: Line,
    pub(super) mismatch: Mismatch,
}

/// A cheap key for a mismatch. Those with the same signature are attributed to the same rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Signature {
    /// The piece and the endpoints of the step, unless it is a pass.
    Move(Side, Option<(PieceType, MoveKey)>),
    /// A repetition on only one side.
    RepetitionTiming,
    /// The kind of mismatch, and a hash of where the last move ended.
    Other(Discriminant<Mismatch>, u64),
}

struct SignatureRecord {
    rule: Rule,
    rejections: u32,
}

pub(crate) struct Search<'a> {
    pub lockstep: Lockstep,
    pub(super) rng: fastrand::Rng,
    /// That of the whole comparison. Each strategy runs on a smaller one of its own.
    budget: Budget<'a>,
    type_merger: TypeMerger<'a>,
    findings: Vec<Finding>,
    signatures: FxHashMap<Signature, SignatureRecord>,
    positions_compared: usize,
    has_seen_ambiguous_pairing: bool,
    has_rejected_spurious: bool,
    has_always_agreed: bool,
}

impl<'a> Search<'a> {
    pub fn new(lockstep: Lockstep, overrides: &'a MatchingOverrides, seed: u64, budget: Budget<'a>) -> Self {
        Self {
            lockstep,
            rng: fastrand::Rng::with_seed(seed),
            budget,
            type_merger: TypeMerger::new(overrides),
            findings: Vec::new(),
            signatures: FxHashMap::default(),
            positions_compared: 0,
            has_seen_ambiguous_pairing: false,
            has_rejected_spurious: false,
            has_always_agreed: true,
        }
    }

    /// The shortest game so far for each rule. A finding keeps its index when a shorter game replaces it.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }

    pub fn has_finding_for(&self, rule: &Rule) -> bool {
        self.findings.iter().any(|finding| finding.rule == *rule)
    }

    pub fn shortest_finding(&self) -> Option<&Finding> {
        self.findings.iter().min_by_key(|finding| finding.line.len())
    }

    pub fn positions_compared(&self) -> usize {
        self.positions_compared
    }

    pub fn has_rejected_spurious(&self) -> bool {
        self.has_rejected_spurious
    }

    /// Whether every pair of positions so far could be compared, and had no mismatch, not even a rejected one.
    pub fn has_always_agreed(&self) -> bool {
        self.has_always_agreed
    }

    /// Compares a pair of positions and records its mismatches. `None` if the rules run into a limit there.
    ///
    /// A game of `length` steps leads to the pair. `line` builds it, and is only called if it is worth keeping.
    pub(super) fn visit(
        &mut self,
        pair: &PositionPair,
        length: usize,
        line: &dyn Fn(&Lockstep) -> Line,
    ) -> Option<StepPairing> {
        self.positions_compared += 1;
        let had_agreed = std::mem::take(&mut self.has_always_agreed);
        let mut pairing = StepPairing::of(&self.lockstep, pair)?;
        while self.type_merger.try_to_merge(&mut self.lockstep, pair, &pairing) {
            pairing = StepPairing::of(&self.lockstep, pair)?;
        }
        self.has_always_agreed = had_agreed && pairing.mismatches.is_empty();
        let signature_limit = self.signatures.len() + MAX_NEW_SIGNATURES_PER_POSITION;
        for mismatch in &pairing.mismatches {
            if self.signatures.len() < signature_limit && !self.budget.is_spent() {
                self.record(pair, mismatch, length, line);
            }
        }
        self.has_seen_ambiguous_pairing |= pairing.is_ambiguous;
        Some(pairing)
    }

    /// Keeps a mismatch as a finding if it is real, and its rule has none or a longer one.
    pub(super) fn record(
        &mut self,
        pair: &PositionPair,
        mismatch: &Mismatch,
        length: usize,
        line: &dyn Fn(&Lockstep) -> Line,
    ) {
        self.has_always_agreed = false;
        let signature = self.signature(pair, mismatch);
        if self.signatures.len() >= MAX_SIGNATURES && !self.signatures.contains_key(&signature) {
            return;
        }
        let record = self.signatures.entry(signature).or_insert_with(|| SignatureRecord {
            rule: responsible_rule(&self.lockstep, pair, mismatch),
            rejections: 0,
        });
        let known = self.findings.iter().position(|finding| finding.rule == record.rule);
        let is_improvement = match known {
            Some(index) => length < self.findings[index].line.len(),
            None => self.findings.len() < MAX_FINDINGS,
        };
        if !is_improvement || record.rejections >= MAX_REJECTIONS {
            return;
        }

        let finding =
            Finding { rule: record.rule.clone(), line: line(&self.lockstep), mismatch: mismatch.clone() };
        let budget = self.budget.share(SPURIOUS_CHECK_SHARE);
        if !is_playable(&self.lockstep, &finding) {
            record.rejections += 1;
        } else if is_spurious(
            &self.lockstep,
            &finding,
            self.has_seen_ambiguous_pairing,
            &mut self.rng,
            budget,
        ) {
            record.rejections += 1;
            self.has_rejected_spurious = true;
        } else if let Some(index) = known {
            self.findings[index] = finding;
        } else {
            self.findings.push(finding);
        }
    }

    /// Whether a pair that has been visited has a mismatch that is attributed to this rule.
    pub(super) fn shows_rule(&self, pair: &PositionPair, pairing: &StepPairing, rule: &Rule) -> bool {
        let record_of = |mismatch| self.signatures.get(&self.signature(pair, mismatch));
        pairing.mismatches.iter().filter_map(record_of).any(|record| record.rule == *rule)
    }

    fn signature(&self, pair: &PositionPair, mismatch: &Mismatch) -> Signature {
        match mismatch {
            Mismatch::Move { side, step, .. } => {
                let kind = step.primary_leg().map(|leg| leg.piece.kind);
                Signature::Move(*side, kind.zip(self.lockstep.endpoints(*side, step)))
            }
            Mismatch::Repetition([a, b]) if a != b => Signature::RepetitionTiming,
            _ => Signature::Other(discriminant(mismatch), hash(pair[Side::A].last_to)),
        }
    }
}
