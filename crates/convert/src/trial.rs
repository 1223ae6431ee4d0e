//! One definition on its way into a format.

use std::{collections::BTreeSet, sync::Arc};

use zrf_base::{Budget, diagnostic::Result};
use zrf_definition::formats::{Format, Written};
use zrf_equiv::{Cause, Counterexample, FailedObligation, ProofAttempt, Topic, Verdict};
use zrf_rules::{RuleKind, Rules};

use super::{Conversion, Lifted, Proof, Request, check::Candidate};

/// In seconds. A difference that play can show is nearly always found at once.
const SEARCH_TIME: f64 = 6.0;

pub(super) struct Trial {
    request: Request,
    lifted: Lifted,
    written: Written,
    /// What is proved: the text if it has no losses, and else the native definition.
    candidate: Candidate,
    /// Once it is proved.
    has_hidden_state: Option<bool>,
    doubts_only_repetition: bool,
    /// Whether its proof has run out of time or room, as that of a more literal guess would.
    pub is_too_large: bool,
}

impl Trial {
    pub fn new(source: &Arc<Rules>, lifted: Lifted, request: Request) -> Result<Self> {
        let Request { format, ignored, .. } = request;
        let mut written = format.write(&lifted.definition, request.number)?;
        written.losses.retain(|loss| !loss.is_ignored(ignored));
        let candidate = match written.losses.is_empty() {
            true => Candidate::new(source, &lifted, format, &written, ignored)?,
            false => {
                let native = Format::Native.write(&lifted.definition, None)?;
                Candidate::new(source, &lifted, Format::Native, &native, ignored)?
            }
        };
        Ok(Self {
            request,
            lifted,
            written,
            candidate,
            has_hidden_state: None,
            doubts_only_repetition: false,
            is_too_large: false,
        })
    }

    /// Whether it is known to lack a rule. What a format lacks is worth a proof of the rest only if that will be shown.
    pub fn needs_no_proof(&self) -> bool {
        let is_shown = self.request.is_lossy || self.request.wants_example && !self.is_cropped();
        !self.lifted.losses.is_empty() || !self.written.losses.is_empty() && !is_shown
    }

    fn is_cropped(&self) -> bool {
        self.written.definition.board.grid().count() < self.lifted.definition.board.grid().count()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.candidate.text == other.candidate.text
    }

    /// For a source that was read as a definition.
    pub fn prove_given(&mut self, budget: Budget) -> bool {
        let quick = Some(self.candidate.prove_as_programs(budget.share(0.2))).filter(ProofAttempt::is_proof);
        self.note(quick.unwrap_or_else(|| self.candidate.prove(None, budget)))
    }

    pub fn prove_lifted(&mut self, live_ranks: &BTreeSet<usize>, budget: Budget) -> bool {
        self.note(self.candidate.prove(Some(live_ranks), budget))
    }

    fn note(&mut self, attempt: ProofAttempt) -> bool {
        self.has_hidden_state = attempt.is_proof().then_some(attempt.has_hidden_state);
        self.doubts_only_repetition = attempt.fails_only_on_repetition();
        self.is_too_large = attempt.stopped.is_some() && attempt.failed.is_empty();
        attempt.is_proof()
    }

    pub fn settle(self, budget: Budget) -> Result<Conversion> {
        let proof = match self.has_hidden_state {
            Some(has_hidden_state) => Proof::Whole { has_hidden_state },
            None if self.doubts_only_repetition && budget.is_spent() => self.open_repetition(),
            None if self.needs_no_proof() && !self.request.is_lossy
                || self.is_too_large
                || budget.is_spent() =>
            {
                Proof::None
            }
            None => match self.candidate.compare(budget.within(SEARCH_TIME))?.verdict {
                Verdict::Undecided { .. } if self.doubts_only_repetition => self.open_repetition(),
                Verdict::Equivalent { has_hidden_state, .. } => Proof::Whole { has_hidden_state },
                Verdict::Different { counterexamples: differences, .. } => Proof::Refuted(differences),
                Verdict::Undecided { unproved, .. } => Proof::Open(unproved, self.candidate.rules.clone()),
            },
        };
        let example = matches!(proof, Proof::Whole { .. }).then(|| self.example(budget)).flatten();
        let is_rest_proved = matches!(proof, Proof::Whole { .. }) || self.doubts_only_repetition;
        let losses = self.lifted.losses.iter().cloned().chain(self.written.losses).collect();
        Ok(Conversion {
            text: Some(self.written.text),
            lifted: Some(self.lifted),
            losses,
            proof,
            is_rest_proved,
            example,
        })
    }

    fn open_repetition(&self) -> Proof {
        Proof::Open(
            vec![FailedObligation::new(Topic::Repetition.into(), Cause::HiddenState)],
            self.candidate.rules.clone(),
        )
    }

    /// A board that has been cut down differs from the start, and needs no example. No game can show a move limit.
    fn example(&self, budget: Budget) -> Option<Counterexample> {
        let is_whole = self.written.definition.board.len() == self.lifted.definition.board.len();
        let can_show = self.written.losses.iter().any(|loss| loss.kind != Some(RuleKind::MoveLimit));
        (self.request.wants_example && is_whole && can_show).then_some(())?;
        let nearest = Candidate::new(
            &self.candidate.rules[0],
            &self.lifted,
            self.request.format,
            &self.written,
            self.request.ignored,
        )
        .ok()?;
        match nearest.compare(budget.within(SEARCH_TIME)).ok()?.verdict {
            Verdict::Different { counterexamples: differences, .. } => differences.into_iter().next(),
            _ => None,
        }
    }
}
