//! One attempt at a conversion: a definition written in the format, and how far its proof has come.

use std::{collections::BTreeSet, sync::Arc};

use zrf_base::{Budget, diagnostic::Result};
use zrf_definition::formats::{Format, Written};
use zrf_equiv::{Cause, Counterexample, FailedObligation, ProofAttempt, Topic, Verdict};
use zrf_rules::{RuleKind, Rules};

use crate::{Discrepancy, Mode, Options, ProofStatus, UnprovedRule, lift::Lifted, verify::Verifier, write};

/// The rest of the time is kept for finding out why a proof has failed.
const PROOF_SHARE: f64 = 0.95;

/// What became of the direct proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DirectProof {
    NotTried,
    Proved {
        repetition_timing_may_differ: bool,
    },
    FailedOnRepetition,
    Failed,
    /// It ran out of time or memory, as the proof of a more literal guess would too.
    OutOfResources,
}

impl From<ProofAttempt> for DirectProof {
    fn from(attempt: ProofAttempt) -> Self {
        if attempt.is_proof() {
            Self::Proved { repetition_timing_may_differ: attempt.repetition_timing_may_differ }
        } else if attempt.fails_only_on_repetition() {
            Self::FailedOnRepetition
        } else if attempt.failed.is_empty() {
            Self::OutOfResources
        } else {
            Self::Failed
        }
    }
}

pub(crate) struct Candidate {
    options: Options,
    lifted: Lifted,
    /// Without the losses that the options ignore.
    written: Written,
    /// The text that is proved: `written` if the format loses nothing. Otherwise it is the definition in the native
    /// format, and a proof shows that the format's losses are the only differences.
    verified_text: String,
    verifier: Verifier,
    proof: DirectProof,
}

/// All that is known of a candidate in the end, or of a source that has none.
pub(crate) struct Outcome {
    pub lifted: Option<Lifted>,
    /// The nearest game in the format, without a header.
    pub text: Option<String>,
    pub proof: ProofStatus,
    pub discrepancies: Vec<Discrepancy>,
    /// A game that shows what the format loses.
    pub loss_example: Option<Counterexample>,
}

impl Outcome {
    pub fn without_candidate(cause: Discrepancy) -> Self {
        Self {
            lifted: None,
            text: None,
            proof: ProofStatus::Incomplete,
            discrepancies: vec![cause],
            loss_example: None,
        }
    }
}

impl Candidate {
    /// Writes the definition, and reads it back.
    pub fn new(source: &Arc<Rules>, lifted: Lifted, options: Options) -> Result<Self> {
        let written = write(&lifted.definition, options)?;
        let native;
        let (format, verified) = if written.losses.is_empty() {
            (options.format, &written)
        } else {
            native = write(&lifted.definition, Options::new(Format::Native))?;
            (Format::Native, &native)
        };
        let verifier = Verifier::new(source, &lifted, format, verified, options.ignored)?;
        let verified_text = verified.text.clone();
        Ok(Self { options, lifted, written, verified_text, verifier, proof: DirectProof::NotTried })
    }

    /// A definition that is known to lack a rule cannot be proved. Where only the format lacks one, a proof of the rest
    /// is worth its time if the caller will be told of it.
    pub fn is_worth_proving(&self) -> bool {
        let is_reported = match self.options.mode {
            Mode::Lossy => true,
            Mode::Exact => !self.is_board_cropped(),
            Mode::VerdictOnly => false,
        };
        self.lifted.unsupported.is_empty() && (self.written.losses.is_empty() || is_reported)
    }

    fn is_board_cropped(&self) -> bool {
        self.written.definition.board.grid().count() < self.lifted.definition.board.grid().count()
    }

    pub fn has_same_text(&self, other: &Self) -> bool {
        self.verified_text == other.verified_text
    }

    pub fn prove_lifted(&mut self, live_priorities: &BTreeSet<usize>, budget: Budget) -> DirectProof {
        self.proof = self.verifier.prove_lifted(live_priorities, budget.share(PROOF_SHARE)).into();
        self.proof
    }

    pub fn prove_from_definition(&mut self, budget: Budget) {
        self.proof = self.verifier.prove_from_definition(budget.share(PROOF_SHARE)).into();
    }

    /// Collects the discrepancies. If the direct proof has failed, a full comparison looks for the reason.
    pub fn conclude(self, budget: Budget) -> Result<Outcome> {
        let (proof, proof_failures) = self.final_proof(budget)?;
        let loss_example = if proof.is_complete() { self.loss_example(budget) } else { None };
        let text = self.written.has_game().then_some(self.written.text);
        let mut discrepancies: Vec<_> =
            self.lifted.unsupported.iter().cloned().map(Discrepancy::Unsupported).collect();
        discrepancies.extend(self.written.losses.into_iter().map(Discrepancy::Loss));
        discrepancies.extend(proof_failures);
        if discrepancies.is_empty() && !proof.is_complete() {
            discrepancies.push(Discrepancy::OutOfTime);
        }
        Ok(Outcome { lifted: Some(self.lifted), text, proof, discrepancies, loss_example })
    }

    /// How much is proved, and what is known to differ or is left unproved.
    fn final_proof(&self, budget: Budget) -> Result<(ProofStatus, Vec<Discrepancy>)> {
        let status = match self.proof {
            DirectProof::Proved { repetition_timing_may_differ } => {
                return Ok((ProofStatus::Complete { repetition_timing_may_differ }, Vec::new()));
            }
            DirectProof::FailedOnRepetition => ProofStatus::AllButRepetition,
            DirectProof::NotTried | DirectProof::Failed | DirectProof::OutOfResources => {
                ProofStatus::Incomplete
            }
        };
        let is_wanted = self.is_worth_proving() || self.options.mode == Mode::Lossy;
        let can_compare = self.proof != DirectProof::OutOfResources && !budget.is_spent();
        let verdict = if is_wanted && can_compare { Some(self.verifier.compare(budget)?) } else { None };
        let unproved = match verdict {
            Some(Verdict::Equivalent { repetition_timing_may_differ, .. }) => {
                return Ok((ProofStatus::Complete { repetition_timing_may_differ }, Vec::new()));
            }
            Some(Verdict::Different { counterexamples, .. }) => {
                let differences = counterexamples.into_iter().map(Box::new).map(Discrepancy::Difference);
                return Ok((status, differences.collect()));
            }
            _ if is_wanted && status == ProofStatus::AllButRepetition => {
                vec![FailedObligation::new(Topic::Repetition.into(), Cause::HiddenState)]
            }
            Some(Verdict::Undecided { unproved, .. }) => unproved,
            None => Vec::new(),
        };
        let with_rules = |obligation| UnprovedRule { obligation, rules: self.verifier.rules.clone() };
        Ok((status, unproved.into_iter().map(with_rules).map(Box::new).map(Discrepancy::Unproved).collect()))
    }

    /// Searches for a game that shows what the format loses. A smaller board differs from the start and needs none, and
    /// the game that reaches a move limit is too long to be of use.
    fn loss_example(&self, budget: Budget) -> Option<Counterexample> {
        let Options { format, mode, ignored, .. } = self.options;
        let has_whole_board =
            self.written.definition.board.cell_count() == self.lifted.definition.board.cell_count();
        let is_worth_showing = self.written.losses.iter().any(|loss| loss.kind != Some(RuleKind::MoveLimit));
        if mode != Mode::Exact || !has_whole_board || !is_worth_showing || !self.written.has_game() {
            return None;
        }
        let nearest =
            Verifier::new(&self.verifier.rules[0], &self.lifted, format, &self.written, ignored).ok()?;
        match nearest.compare(budget).ok()? {
            Verdict::Different { counterexamples, .. } => counterexamples.into_iter().next(),
            _ => None,
        }
    }
}
