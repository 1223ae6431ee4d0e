//! Converts a game to another variant format, with a proof that it is still the same game.
//!
//! The method is *translation validation*: the converter itself is not trusted, and each of its results is proved.
//!
//! ```text
//!                 lift                  write             read back
//! source Rules ──────────► Definition ─────────► text ───────────────► Rules
//!      │         a guess              may lose rules                     │
//!      └───────────────────── prove the same: the verdict ───────────────┘
//! ```
//!
//! 1. **Lift** (`lift`) guesses a declarative definition from what the source's moves do. A rule that no definition can
//!    express is [`Unsupported`]. A source that was read from a definition skips this step.
//! 2. **Write** (`zrf-definition`) gives the text. Each rule that the format cannot hold is a [`Loss`].
//! 3. **Verify** (`verify`) reads the text back, and proves it equivalent to the source with `zrf-equiv`. If the format
//!    has losses, it proves the definition instead, which shows that they are the only differences.
//! 4. If the proof fails, the steps are repeated with a more literal guess. If every guess fails, the first is compared
//!    with the source in full (`candidate`), to find a counterexample or the rules that stay unproved.
//!
//! The result is a [`Conversion`], which lists every [`Discrepancy`] and is exact if there is none.
//!
//! # Invariants
//!
//! - Only a proof makes a conversion exact. A fault in lifting can cause a refusal, but never a wrong verdict.
//! - For native, Fairy-Stockfish and ZRF the proof is about the text itself. zrf has no reader for Sjaak II's format or
//!   the Interactive Diagram's, so there it is about the definition that was written, and the header says so.
//! - Lifting sees only `Rules` and ground rules. It knows no ZRF syntax, and no name of a game or piece means anything.
//! - The crate does no I/O, and knows time only through the caller's `Budget`.

mod candidate;
mod conversion;
mod correspondence;
mod discrepancy;
mod fen_uci;
mod header;
mod lift;
mod options;
mod unsupported;
mod verify;

use std::sync::Arc;

use zrf_base::{Budget, diagnostic::Result};
#[cfg(doc)]
use zrf_definition::formats::Loss;
use zrf_definition::{
    Definition,
    formats::{Format, Written},
};
use zrf_rules::{Ignored, Passing, Rules};

use self::{
    candidate::{Candidate, DirectProof, Outcome},
    lift::{Heuristics, LiftError, Lifted, Lifter},
};
pub use self::{
    conversion::{Alternatives, Conversion, ProofStatus, Status},
    discrepancy::{Discrepancy, SIDE_NAMES, UnprovedRule},
    fen_uci::{FenUciCodec, UciMove, XbetzaPiece},
    options::{Mode, Options},
    unsupported::{Feature, MoveProblem, Unsupported},
};

/// The game to convert.
#[derive(Clone, Copy)]
pub struct Source<'s> {
    pub rules: &'s Arc<Rules>,
    /// What the rules were built from, if they were not written in ZRF.
    pub definition: Option<&'s Definition>,
    /// For the header of the text.
    pub file_name: &'s str,
}

/// A game that does not convert is no error: the [`Conversion`] says why. It fails only if the game cannot be played.
pub fn convert(source: Source, options: Options, budget: Budget) -> Result<Conversion> {
    let outcome = match source.definition {
        Some(definition) => convert_definition(source.rules, definition, options, budget)?,
        None => lift_and_convert(source.rules, options, budget)?,
    };
    Ok(Conversion::new(source, options, outcome))
}

/// The definition that the rules were built from, or else one that is proved to have the same positions and moves.
fn exact_definition(
    rules: &Arc<Rules>,
    definition: Option<&Definition>,
    budget: Budget,
) -> Result<Option<Lifted>> {
    if let Some(definition) = definition {
        return Ok(Some(Lifted::from_own_definition(rules, definition)));
    }
    let options = Options::new(Format::Native).with_mode(Mode::VerdictOnly).ignoring(Ignored::ALL);
    let Outcome { lifted, discrepancies, .. } = lift_and_convert(rules, options, budget)?;
    Ok(lifted.filter(|_| discrepancies.is_empty()))
}

fn convert_definition(
    rules: &Arc<Rules>,
    definition: &Definition,
    options: Options,
    budget: Budget,
) -> Result<Outcome> {
    let mut candidate = Candidate::new(rules, Lifted::from_own_definition(rules, definition), options)?;
    candidate.prove_from_definition(budget);
    candidate.conclude(budget)
}

fn lift_and_convert(rules: &Arc<Rules>, options: Options, budget: Budget) -> Result<Outcome> {
    // Lifting is most of the work, and the turn order alone may rule the format out.
    if options.mode == Mode::VerdictOnly {
        let (has_opening, has_passes) = (rules.repeat_from > 0, rules.options.pass_turn != Passing::Never);
        if let Some(loss) = options.format.loss_of_turns(has_opening, has_passes) {
            return Ok(Outcome::without_candidate(Discrepancy::Loss(loss)));
        }
    }
    match best_candidate(rules, options, budget) {
        Ok(candidate) => candidate.conclude(budget),
        Err(LiftError::Unsupported(rule)) => Ok(Outcome::without_candidate(Discrepancy::Unsupported(rule))),
        Err(LiftError::OutOfTime) => Ok(Outcome::without_candidate(Discrepancy::OutOfTime)),
    }
}

/// The first guess that is proved, or else the first of all, which is the simplest to explain.
fn best_candidate(rules: &Arc<Rules>, options: Options, budget: Budget) -> Result<Candidate, LiftError> {
    let lifter = Lifter::new(rules, options.mode == Mode::Lossy, budget)?;
    let guess = |heuristics: Heuristics| -> Result<Candidate, LiftError> {
        let lifted = lifter.lift(heuristics, budget)?;
        Candidate::new(rules, lifted, options).map_err(|error| Feature::InvalidDefinition(error).into())
    };
    let heuristics = lifter.heuristics();
    let mut first = guess(heuristics[0])?;
    if !first.is_worth_proving() {
        return Ok(first);
    }
    if let DirectProof::Proved { .. } | DirectProof::OutOfResources =
        first.prove_lifted(lifter.live_priorities(), budget)
    {
        return Ok(first);
    }
    let mut rejected = vec![first];
    for &more_literal in &heuristics[1..] {
        let Ok(mut candidate) = guess(more_literal) else { break };
        if !candidate.is_worth_proving() || rejected.iter().any(|earlier| earlier.has_same_text(&candidate)) {
            continue;
        }
        match candidate.prove_lifted(lifter.live_priorities(), budget) {
            DirectProof::Proved { .. } => return Ok(candidate),
            DirectProof::OutOfResources => break,
            _ => rejected.push(candidate),
        }
    }
    Ok(rejected.swap_remove(0))
}

/// Writes a definition. The losses that the options ignore are not listed.
fn write(definition: &Definition, options: Options) -> Result<Written> {
    let mut written = options.format.write(definition, options.name_suffix, zrf_syntax::print_rules)?;
    written.losses.retain(|loss| !loss.is_ignored(options.ignored));
    Ok(written)
}
