//! One attempt at a conversion: a definition written in the format, and how far its proof has come.

use std::{collections::BTreeSet, sync::Arc};

use zrf_base::{Budget, diagnostic::Result};
use zrf_definition::formats::{Format, Written};
use zrf_equiv::{Cause, Counterexample, FailedObligation, ProofAttempt, TestResult, Topic, Verdict};
use zrf_rules::{RuleKind, Rules};

use crate::{
    Discrepancy, Feature, Mode, MoveProblem, Options, ProofStatus, TESTED_GAMES, UnprovedRule, Unsupported,
    lift::Lifted,
    verify::{Prison, Verifier},
    write,
};

/// The rest of the time is kept for finding out why a proof has failed.
const PROOF_SHARE: f64 = 0.95;
/// A wrong guess can take the prover long to reject, and mostly shows in the first few games.
const QUICK_TEST_GAMES: usize = 10;
const PRISON_TEST_GAMES: usize = 500;
const QUICK_TEST_SHARE: f64 = 0.04;

/// What became of the direct proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DirectProof {
    NotTried,
    Proved {
        repetition_timing_may_differ: bool,
    },
    FailedOnRepetition,
    FailedOnGoal,
    Failed,
    /// It ran out of time or memory, as the proof of a more literal guess would too.
    OutOfResources,
    /// It was not tried, since a block of the source cannot be unrolled.
    TooLarge,
}

impl From<&ProofAttempt> for DirectProof {
    fn from(attempt: &ProofAttempt) -> Self {
        if attempt.is_proof() {
            Self::Proved { repetition_timing_may_differ: attempt.repetition_timing_may_differ }
        } else if attempt.fails_only_on_repetition() {
            Self::FailedOnRepetition
        } else if attempt.failed.iter().any(|failure| matches!(failure.rule.topic, Topic::Goal(_))) {
            Self::FailedOnGoal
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
    /// What the direct proof has failed on.
    failed: Vec<FailedObligation>,
    /// A random game that has made the proof needless.
    refutation: Option<Box<Counterexample>>,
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
    /// Whether the text has options that were guessed, and that the proof is not about.
    pub has_unchecked_guess: bool,
    /// How many proposals from sampled play have played differently from the source.
    pub refuted_proposals: usize,
    /// How the text is made, if it is for Ludii.
    #[cfg(feature = "ludii")]
    pub translation: Option<zrf_ludii::Translation>,
}

impl Outcome {
    /// Whether it has agreed in the random games, and is not known to differ.
    pub fn is_tested(&self) -> bool {
        matches!(self.proof, ProofStatus::Tested(_))
            && !self.discrepancies.iter().any(Discrepancy::is_certain)
    }

    pub fn without_candidate(cause: Discrepancy) -> Self {
        Self::of_discrepancies(vec![cause])
    }

    /// Without a text or a proof.
    pub fn of_discrepancies(discrepancies: Vec<Discrepancy>) -> Self {
        Self {
            lifted: None,
            text: None,
            proof: ProofStatus::Incomplete,
            discrepancies,
            loss_example: None,
            has_unchecked_guess: false,
            refuted_proposals: 0,
            #[cfg(feature = "ludii")]
            translation: None,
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
        Ok(Self {
            options,
            lifted,
            written,
            verified_text,
            verifier,
            proof: DirectProof::NotTried,
            failed: Vec::new(),
            refutation: None,
        })
    }

    /// Says that the rules which were lifted are a restatement with hands.
    pub fn restating(mut self, prison: Option<Prison>) -> Self {
        self.verifier.prison = prison;
        self
    }

    /// A definition that is known to lack a rule cannot be proved. Where only the format lacks one, a proof of the rest
    /// is worth its time if the caller will be told of it.
    pub fn is_worth_proving(&self) -> bool {
        let is_reported = match self.options.mode {
            Mode::Lossy => true,
            Mode::Exact => !self.is_board_cropped(),
            Mode::VerdictOnly => false,
        };
        self.lifted.unsupported.is_empty() && (!self.has_losses() || is_reported)
    }

    /// Whether another guess may do better: its proof has failed, or it lacks only moves that depend on the guess.
    pub fn may_improve(&self) -> bool {
        let depends_on_guess = |rule: &Unsupported| {
            use MoveProblem::{ChangesAnyPiece, Irregular};
            matches!(rule.feature, Feature::Move { problem: ChangesAnyPiece | Irregular, .. })
        };
        match self.proof {
            DirectProof::NotTried => {
                !self.lifted.unsupported.is_empty() && self.lifted.unsupported.iter().all(depends_on_guess)
            }
            DirectProof::Proved { .. } | DirectProof::OutOfResources | DirectProof::TooLarge => false,
            DirectProof::FailedOnRepetition | DirectProof::FailedOnGoal | DirectProof::Failed => true,
        }
    }

    fn is_board_cropped(&self) -> bool {
        self.written.definition.board.grid().count() < self.lifted.definition.board.grid().count()
    }

    pub fn is_proved(&self) -> bool {
        matches!(self.proof, DirectProof::Proved { .. })
    }

    pub fn has_losses(&self) -> bool {
        !self.written.losses.is_empty()
    }

    /// For one whose proof has failed: whether the definition is right and all of it is written, so that only the
    /// format's own reading of the text differs.
    pub fn fails_only_in_format(&self, live_priorities: &BTreeSet<usize>, budget: Budget) -> bool {
        let options = Options { format: Format::Native, ..self.options };
        !self.has_losses()
            && Self::new(&self.verifier.rules[0], self.lifted.clone(), options).is_ok_and(|mut native| {
                matches!(native.prove_lifted(live_priorities, budget), DirectProof::Proved { .. })
            })
    }

    pub fn is_refuted(&self) -> bool {
        self.refutation.is_some()
    }

    pub fn has_same_text(&self, other: &Self) -> bool {
        self.verified_text == other.verified_text
    }

    pub fn prove_lifted(&mut self, live_priorities: &BTreeSet<usize>, budget: Budget) -> DirectProof {
        if self.is_worth_proving() && self.passes_quick_test(budget) {
            self.record(self.verifier.prove_lifted(live_priorities, budget.share(PROOF_SHARE)));
        }
        self.proof
    }

    pub fn prove_from_definition(&mut self, budget: Budget) {
        let is_guessed = self.written.doubt.is_some() && !self.has_losses();
        if !is_guessed || self.passes_quick_test(budget) {
            self.record(self.verifier.prove_from_definition(budget.share(PROOF_SHARE)));
        }
    }

    fn record(&mut self, attempt: ProofAttempt) {
        (self.proof, self.failed) = ((&attempt).into(), attempt.failed);
    }

    /// For a source that is too large for the prover.
    pub fn tested_without_proof(mut self, budget: Budget) -> Result<Outcome> {
        self.proof = DirectProof::TooLarge;
        // A rule that was proposed has no place in the source.
        for loss in &mut self.written.losses {
            loss.span.take_if(|span| {
                !self.verifier.rules[0].blocks().any(|block| block.span.file_name() == span.file_name())
            });
        }
        self.conclude(budget, budget)
    }

    fn passes_quick_test(&mut self, budget: Budget) -> bool {
        match self.verifier.test(QUICK_TEST_GAMES, budget.share(QUICK_TEST_SHARE)) {
            // Where only repetition differs, the user is told whether all else is proved.
            Ok(TestResult::Different(difference)) if difference.rule.topic != Topic::Repetition => {
                let is_goal = matches!(difference.rule.topic, Topic::Goal(_));
                self.proof = if is_goal { DirectProof::FailedOnGoal } else { DirectProof::Failed };
                self.refutation = Some(difference);
                false
            }
            _ => true,
        }
    }

    /// Collects the discrepancies. If the direct proof has failed, a full comparison looks for the reason.
    /// `proof_budget` is the first part of `budget`.
    pub fn conclude(mut self, proof_budget: Budget, budget: Budget) -> Result<Outcome> {
        let (mut proof, mut proof_failures) = self.final_proof(proof_budget)?;
        if self.verifier.prison.is_some() && !proof_failures.is_empty() && !self.options.allows_unproved {
            self.show_effect_of_prison(&mut proof_failures, proof_budget)?;
        }
        if self.options.allows_unproved
            && !proof.is_complete()
            && self.is_worth_proving()
            && !proof_failures.iter().any(Discrepancy::is_certain)
        {
            if proof_failures.is_empty() {
                proof_failures.push(Discrepancy::OutOfTime);
            }
            match self.verifier.test(TESTED_GAMES, budget)? {
                TestResult::Agreed(agreement) if agreement.games >= TESTED_GAMES => {
                    proof = ProofStatus::Tested(agreement)
                }
                TestResult::Agreed(agreement) => {
                    proof_failures.push(Discrepancy::TooFewGames(agreement.games))
                }
                TestResult::Different(difference) => {
                    proof_failures = vec![Discrepancy::Difference(difference)]
                }
                TestResult::Inconclusive => {}
            }
        }
        let loss_example = if proof.is_complete() { self.loss_example(proof_budget) } else { None };
        let text = self.written.has_game().then_some(self.written.text);
        let mut discrepancies: Vec<_> =
            self.lifted.unsupported.iter().cloned().map(Discrepancy::Unsupported).collect();
        // Beside a loss the proof is about the definition, so it says nothing of options that were guessed for the text.
        let doubt = self.written.doubt.filter(|_| !self.written.losses.is_empty());
        let has_unchecked_guess = doubt.is_some();
        let listed_doubt = doubt.filter(|_| self.options.mode == Mode::Lossy);
        discrepancies.extend(self.written.losses.into_iter().chain(listed_doubt).map(Discrepancy::Loss));
        discrepancies.extend(proof_failures);
        if discrepancies.is_empty() && !proof.is_complete() {
            discrepancies.push(Discrepancy::OutOfTime);
        }
        Ok(Outcome {
            lifted: Some(self.lifted),
            text,
            proof,
            discrepancies,
            loss_example,
            has_unchecked_guess,
            refuted_proposals: 0,
            #[cfg(feature = "ludii")]
            translation: None,
        })
    }

    /// How much is proved, and what is known to differ or is left unproved.
    fn final_proof(&mut self, budget: Budget) -> Result<(ProofStatus, Vec<Discrepancy>)> {
        let status = match self.proof {
            DirectProof::Proved { repetition_timing_may_differ } => {
                return Ok(self.proved(repetition_timing_may_differ));
            }
            DirectProof::TooLarge => {
                return Ok((ProofStatus::Incomplete, vec![Discrepancy::TooLargeToProve]));
            }
            DirectProof::FailedOnRepetition
                if self.verifier.prison.is_some() && self.verifier.compares_repetition_timing() =>
            {
                return Ok(self.proved(true));
            }
            DirectProof::FailedOnRepetition => ProofStatus::AllButRepetition,
            DirectProof::NotTried
            | DirectProof::FailedOnGoal
            | DirectProof::Failed
            | DirectProof::OutOfResources => ProofStatus::Incomplete,
        };
        let is_wanted = self.is_worth_proving() || self.options.mode == Mode::Lossy;
        // A comparison improves on a refutation, by a shorter game and by the other rules that differ.
        let is_decided = self.is_refuted() && self.options.mode == Mode::VerdictOnly;
        let can_compare = self.proof != DirectProof::OutOfResources && !is_decided && !budget.is_spent();
        let verdict = if is_wanted && can_compare { Some(self.verifier.compare(budget)?) } else { None };
        if !matches!(verdict, Some(Verdict::Different { .. }))
            && let Some(difference) = self.refutation.take()
        {
            return Ok((status, vec![Discrepancy::Difference(difference)]));
        }
        let unproved = match verdict {
            Some(Verdict::Equivalent { repetition_timing_may_differ, .. }) => {
                return Ok(self.proved(repetition_timing_may_differ));
            }
            Some(Verdict::Different { counterexamples, .. }) => {
                let differences = counterexamples.into_iter().map(Box::new).map(Discrepancy::Difference);
                return Ok((status, differences.collect()));
            }
            _ if is_wanted && status == ProofStatus::AllButRepetition => {
                vec![FailedObligation::new(Topic::Repetition.into(), Cause::HiddenState)]
            }
            Some(Verdict::Undecided { unproved, .. }) if !unproved.is_empty() => unproved,
            // The comparison has had too little time to come as far as the direct proof.
            Some(Verdict::Undecided { .. }) | None => std::mem::take(&mut self.failed),
        };
        Ok((status, unproved.into_iter().map(|obligation| self.unproved(obligation)).collect()))
    }

    /// What a complete proof means for the source. The order of its prisoners is state that no hand has.
    fn proved(&self, repetition_timing_may_differ: bool) -> (ProofStatus, Vec<Discrepancy>) {
        let Some(prison) = &self.verifier.prison else {
            return (ProofStatus::Complete { repetition_timing_may_differ }, Vec::new());
        };
        let (status, mut unproved) = if self.verifier.compares_repetition_timing() {
            let obligation = FailedObligation::new(Topic::Repetition.into(), Cause::HiddenState);
            (ProofStatus::AllButRepetition, vec![self.unproved(obligation)])
        } else {
            (ProofStatus::Complete { repetition_timing_may_differ: true }, Vec::new())
        };
        if prison.may_overflow {
            unproved.insert(0, Discrepancy::FullPrison);
            return (ProofStatus::Incomplete, unproved);
        }
        (status, unproved)
    }

    /// Looks for a game of the source in which the order or the number of its prisoners makes a difference.
    fn show_effect_of_prison(&self, failures: &mut Vec<Discrepancy>, budget: Budget) -> Result<()> {
        if !failures.iter().any(Discrepancy::is_certain)
            && let TestResult::Different(game) =
                self.verifier.test(PRISON_TEST_GAMES, budget.share(QUICK_TEST_SHARE))?
        {
            let difference = Discrepancy::Difference(game);
            failures
                .retain(|other| other.rule_kind().is_none() || other.rule_kind() != difference.rule_kind());
            failures.push(difference);
        }
        Ok(())
    }

    fn unproved(&self, obligation: FailedObligation) -> Discrepancy {
        Discrepancy::Unproved(UnprovedRule { obligation, rules: self.verifier.rules.clone() }.into())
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
