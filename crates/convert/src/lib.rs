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
//!    express is [`Unsupported`]. A source that was read from a definition skips this step. One that keeps captured
//!    pieces on squares beside the board is first restated with hands, which `zrf-equiv` proves to change nothing.
//! 2. **Write** (`zrf-definition`) gives the text. Each rule that the format cannot hold is a [`Loss`].
//! 3. **Verify** (`verify`) reads the text back, and proves it equivalent to the source with `zrf-equiv`. If the format
//!    has losses, it proves the definition instead, which shows that they are the only differences.
//! 4. If a few random games or the proof fail, the steps are repeated with a more literal guess. If every guess fails,
//!    one is compared with the source in full (`candidate`), to find a counterexample or the rules that stay unproved.
//! 5. If the caller allows an unproved text and no difference is known, that guess is **tested** in many random games.
//!    So are proposals from sampled play, for a source that is too large to analyse.
//!
//! For Ludii, a definition is only a means to a shorter text. `ludii` passes it to `zrf-ludii`, or else the source.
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
#[cfg(feature = "ludii")]
mod ludii;
mod options;
mod unsupported;
mod verify;
mod weak_test;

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
    lift::{Analysis, LiftError, Lifted, Lifter, OutOfTime},
    verify::Prison,
};
pub use self::{
    conversion::{Alternatives, Conversion, ProofStatus, Status},
    discrepancy::{Discrepancy, SIDE_NAMES, SlowMove, UnprovedRule},
    fen_uci::{FenUciCodec, UciMove, XbetzaPiece},
    options::{Mode, Options, TESTED_GAMES},
    unsupported::{Feature, MoveProblem, Unsupported},
};

/// For converting a prison square by square, if it is not exact as a hand. That succeeds only with a tiny one.
const LITERAL_SECONDS: f64 = 2.0;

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
    if let Some(error) = source.rules.plug_in_error() {
        return Err(error);
    }
    let outcome = match source.definition {
        #[cfg(feature = "ludii")]
        _ if options.format == Format::Ludii => ludii::translate(source, options, budget)?,
        #[cfg(not(feature = "ludii"))]
        _ if options.format == Format::Ludii => {
            return Err(zrf_base::diagnostic::Error::usage("this build lacks the feature `ludii`"));
        }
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
    // The caller translates the source's own moves, so a prison has to stay as it is.
    let analysis = Analysis::new(rules, false, budget);
    let Outcome { lifted, discrepancies, .. } =
        convert_analysed(rules, analysis, None, options, [budget; 2])?;
    Ok(lifted.filter(|_| discrepancies.is_empty()))
}

fn convert_definition(
    rules: &Arc<Rules>,
    definition: &Definition,
    options: Options,
    budget: Budget,
) -> Result<Outcome> {
    let mut candidate = Candidate::new(rules, Lifted::from_own_definition(rules, definition), options)?;
    let proof_budget = proof_budget(options, budget);
    candidate.prove_from_definition(proof_budget);
    candidate.conclude(proof_budget, budget)
}

fn lift_and_convert(rules: &Arc<Rules>, options: Options, budget: Budget) -> Result<Outcome> {
    // Lifting is most of the work, and the turn order alone may rule the format out.
    if options.mode == Mode::VerdictOnly {
        let (has_opening, has_passes) = (rules.repeat_from > 0, rules.options.pass_turn != Passing::Never);
        if let Some(loss) = options.format.loss_of_turns(has_opening, has_passes) {
            return Ok(Outcome::without_candidate(Discrepancy::Loss(loss)));
        }
    }
    let proof_budget = proof_budget(options, budget);
    let (budgets, may_omit) = ([proof_budget, budget], options.mode == Mode::Lossy);
    let analysis = Analysis::new(rules, may_omit, proof_budget);
    let Some(restated) = analysis.as_ref().ok().and_then(|analysis| analysis.with_hands(proof_budget)) else {
        return convert_analysed(rules, analysis, None, options, budgets);
    };
    let of_restated = Analysis::new(&restated.rules, may_omit, proof_budget);
    let prison = Prison { source: rules.clone(), may_overflow: restated.may_overflow };
    let with_hands = convert_analysed(&restated.rules, of_restated, Some(prison), options, budgets)?;
    if with_hands.discrepancies.is_empty() {
        return Ok(with_hands);
    }
    let literal =
        convert_analysed(rules, analysis, None, options, [proof_budget.within(LITERAL_SECONDS); 2])?;
    Ok(if literal.discrepancies.is_empty() { literal } else { with_hands })
}

/// `prison` is given if `rules` are the source's restatement with hands.
fn convert_analysed(
    rules: &Arc<Rules>,
    analysis: Result<Analysis, LiftError>,
    prison: Option<Prison>,
    options: Options,
    [proof_budget, budget]: [Budget; 2],
) -> Result<Outcome> {
    let conclude = |candidate: Candidate| candidate.restating(prison.clone()).conclude(proof_budget, budget);
    let (outcome, others) = match analysis
        .and_then(|analysis| best_candidates(analysis, options, proof_budget))
    {
        Ok((best, others)) => (conclude(best)?, others),
        Err(LiftError::Unsupported(rule)) => {
            (Outcome::without_candidate(Discrepancy::Unsupported(rule)), Vec::new())
        }
        Err(LiftError::OutOfTime(OutOfTime(slow))) => {
            (Outcome::without_candidate(slow.map_or(Discrepancy::OutOfTime, Discrepancy::Slow)), Vec::new())
        }
    };
    // Many games may refute a guess that a few have not. Another may then hold.
    if options.allows_unproved && outcome.discrepancies.iter().any(Discrepancy::is_certain) {
        for other in others.into_iter().filter(|other| other.is_worth_proving() && !other.is_refuted()) {
            let other = conclude(other)?;
            if !other.discrepancies.iter().any(Discrepancy::is_certain) {
                return Ok(other);
            }
        }
    }
    let lacks_move = outcome.discrepancies.iter().any(Discrepancy::is_move_without_rule);
    if options.allows_unproved && lacks_move && !rules.presentation.has_secrets() {
        return tested_proposal(rules, outcome, options, budget);
    }
    Ok(outcome)
}

/// The first proposal from sampled play that the random games do not refute, or else the refusal.
fn tested_proposal(
    rules: &Arc<Rules>,
    mut refusal: Outcome,
    options: Options,
    budget: Budget,
) -> Result<Outcome> {
    for lifted in lift::proposals(rules, proof_budget(options, budget)) {
        let candidate = Candidate::new(rules, lifted, options).ok().filter(Candidate::is_worth_proving);
        let Some(candidate) = candidate else { continue };
        let outcome = candidate.tested_without_proof(budget)?;
        let is_cut_short =
            outcome.discrepancies.iter().any(|each| matches!(each, Discrepancy::TooFewGames(_)));
        if is_cut_short || matches!(outcome.proof, ProofStatus::Tested(_)) {
            return Ok(outcome);
        }
        refusal.refuted_proposals +=
            usize::from(outcome.discrepancies.iter().any(|each| matches!(each, Discrepancy::Difference(_))));
    }
    Ok(refusal)
}

/// The part of the budget for lifting and proving.
fn proof_budget(options: Options, budget: Budget) -> Budget {
    budget.share(if options.allows_unproved { 0.5 } else { 1.0 })
}

/// The first guess that is proved, or else the first of those that came furthest, which is the simplest to explain.
/// Then the other guesses that have failed.
fn best_candidates(
    analysis: Analysis,
    options: Options,
    budget: Budget,
) -> Result<(Candidate, Vec<Candidate>), LiftError> {
    let rules = analysis.rules();
    let mut lifter = Lifter::new(analysis, budget)?;
    let (mut rejected, mut may_reorder_goals) = (Vec::<Candidate>::new(), true);
    for heuristics in lifter.heuristics() {
        let guess = lifter.lift_moves(heuristics, budget).and_then(|moves| {
            let with_goals = |may_reorder| {
                let lifted = lifter.lift_goals(&moves, may_reorder);
                // A rule that is left out is the likely cause, as when a turn is left without moves.
                let omitted = lifted.unsupported.first().cloned();
                Candidate::new(rules, lifted, options).map_err(|error| {
                    LiftError::from(omitted.unwrap_or(Feature::InvalidDefinition(error).into()))
                })
            };
            let mut candidate = with_goals(may_reorder_goals)?;
            if rejected.iter().any(|earlier| earlier.has_same_text(&candidate)) {
                return Ok(None);
            }
            if candidate.prove_lifted(lifter.live_priorities(), budget) == DirectProof::FailedOnGoal
                && std::mem::take(&mut may_reorder_goals)
                && let Some(in_order) =
                    with_goals(false).ok().filter(|other| !other.has_same_text(&candidate))
            {
                candidate = in_order;
                candidate.prove_lifted(lifter.live_priorities(), budget);
            }
            Ok(Some(candidate))
        });
        match guess {
            Ok(Some(candidate)) if candidate.is_proved() => {
                // What the format loses of a later guess may be only the spelling of its rules.
                let is_nearer = |earlier: &Candidate| {
                    candidate.has_losses() && earlier.fails_only_in_format(lifter.live_priorities(), budget)
                };
                return Ok((rejected.into_iter().find(is_nearer).unwrap_or(candidate), Vec::new()));
            }
            Ok(Some(candidate)) => {
                let is_last =
                    !candidate.may_improve() && (rejected.is_empty() || candidate.is_worth_proving());
                rejected.push(candidate);
                if is_last {
                    break;
                }
            }
            Ok(None) => {}
            Err(error) if rejected.is_empty() => return Err(error),
            Err(_) => break,
        }
    }
    rejected.sort_by_key(|candidate| (!candidate.is_worth_proving(), candidate.is_refuted()));
    Ok((rejected.remove(0), rejected))
}

/// Writes a definition. The losses that the options ignore are not listed.
fn write(definition: &Definition, options: Options) -> Result<Written> {
    let mut written = options.format.write(definition, options.name_suffix, zrf_syntax::print_rules)?;
    written.losses.retain(|loss| !loss.is_ignored(options.ignored));
    Ok(written)
}
