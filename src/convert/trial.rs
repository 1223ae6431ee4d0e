//! One definition on its way into a format.

use std::{collections::BTreeSet, sync::Arc};

use super::{Conversion, Lifted, Proof, Request, check::Candidate};
use crate::{
    diagnostic::Result,
    equiv::{Attempt, Deadline, Difference, Verdict},
    formats::{Format, Written},
    rules::Rules,
};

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
    /// Whether its proof has run out of time or room, as that of a more literal guess would.
    pub is_too_large: bool,
}

impl Trial {
    pub fn new(source: &Arc<Rules>, lifted: Lifted, request: Request) -> Result<Self> {
        let written = request.format.write(&lifted.definition, request.number)?;
        let candidate = match written.losses.is_empty() {
            true => Candidate::new(source, &lifted, request.format, &written)?,
            false => Candidate::new(
                source,
                &lifted,
                Format::Native,
                &Format::Native.write(&lifted.definition, None)?,
            )?,
        };
        Ok(Self { request, lifted, written, candidate, has_hidden_state: None, is_too_large: false })
    }

    /// Whether it is known to lack a rule. What a format lacks is worth a proof of the rest only if that will be shown.
    pub fn needs_no_proof(&self) -> bool {
        let is_shown = self.request.is_lossy || self.request.wants_example;
        !self.lifted.losses.is_empty() || !self.written.losses.is_empty() && !is_shown
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.candidate.text == other.candidate.text
    }

    /// For a source that was read as a definition.
    pub fn prove_given(&mut self, deadline: Deadline) -> bool {
        let quick = Some(self.candidate.prove_as_programs(deadline.share(0.2))).filter(Attempt::is_proof);
        self.note(quick.unwrap_or_else(|| self.candidate.prove(None, deadline)))
    }

    pub fn prove_lifted(&mut self, live_ranks: &BTreeSet<usize>, deadline: Deadline) -> bool {
        self.note(self.candidate.prove(Some(live_ranks), deadline))
    }

    fn note(&mut self, attempt: Attempt) -> bool {
        self.has_hidden_state = attempt.is_proof().then_some(attempt.has_hidden_state);
        self.is_too_large = attempt.halt.is_some() && attempt.doubts.is_empty();
        attempt.is_proof()
    }

    pub fn settle(self, deadline: Deadline) -> Result<Conversion> {
        let proof = match self.has_hidden_state {
            Some(has_hidden_state) => Proof::Whole { has_hidden_state },
            None if self.needs_no_proof() && !self.request.is_lossy
                || self.is_too_large
                || deadline.is_past() =>
            {
                Proof::None
            }
            None => match self.candidate.compare(deadline.within(SEARCH_TIME))?.verdict {
                Verdict::Equivalent { has_hidden_state, .. } => Proof::Whole { has_hidden_state },
                Verdict::Different { differences, .. } => Proof::Refuted(differences),
                Verdict::Undecided { attempt, .. } => Proof::Open(
                    attempt.map(|attempt| attempt.doubts).unwrap_or_default(),
                    self.candidate.rules.clone(),
                ),
            },
        };
        let example = matches!(proof, Proof::Whole { .. }).then(|| self.example(deadline)).flatten();
        let losses = self.lifted.losses.iter().cloned().chain(self.written.losses).collect();
        Ok(Conversion { text: Some(self.written.text), lifted: Some(self.lifted), losses, proof, example })
    }

    /// A board that has been cut down differs from the start, and needs no example.
    fn example(&self, deadline: Deadline) -> Option<Difference> {
        let is_whole = self.written.definition.board.len() == self.lifted.definition.board.len();
        (self.request.wants_example && is_whole && !self.written.losses.is_empty()).then_some(())?;
        let nearest =
            Candidate::new(&self.candidate.rules[0], &self.lifted, self.request.format, &self.written)
                .ok()?;
        match nearest.compare(deadline.within(SEARCH_TIME)).ok()?.verdict {
            Verdict::Different { differences, .. } => differences.into_iter().next(),
            _ => None,
        }
    }
}
