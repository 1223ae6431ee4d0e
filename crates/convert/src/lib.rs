//! Writes a game in another format, with a proof that it is still the same. `docs/converting.md` has the method.

mod bridge;
mod check;
mod fen_uci;
mod lift;
mod trial;

use std::sync::Arc;

use zrf_base::{
    Budget,
    diagnostic::{Error, Result},
};
use zrf_definition::{
    Definition,
    formats::{Format, Loss},
};
use zrf_equiv::{Counterexample, FailedObligation};
use zrf_rules::{Ignored, Passing, Rules};

pub use self::fen_uci::{FenUciCodec, XbetzaPiece};
use self::{
    bridge::Bridge,
    lift::{Failure, Lifted, Lifter},
    trial::Trial,
};

/// The rest of the time is for finding out why a proof has failed.
const PROOF_SHARE: f64 = 0.95;

#[derive(Clone, Copy)]
pub struct Request {
    pub format: Format,
    /// Tells apart the games of one file that have one title.
    pub number: Option<usize>,
    /// Whether a game with losses is still wanted, and so must be compared in full.
    pub is_lossy: bool,
    /// Whether to look for a game that shows what the format loses.
    pub wants_example: bool,
    /// The kinds of rule that need not be kept.
    pub ignored: Ignored,
}

pub struct Conversion {
    /// The game in the format, or the nearest to it. There may be none.
    pub text: Option<String>,
    /// The definition that the text was made from.
    pub lifted: Option<Lifted>,
    /// The rules that are known to be lost, in lifting or in writing.
    pub losses: Vec<Loss>,
    pub proof: Proof,
    /// Whether all is proved but the losses and the moment at which a repetition falls.
    pub is_rest_proved: bool,
    /// A game in which the source, as side A, parts from a text with losses.
    pub example: Option<Counterexample>,
}

/// How the text compares with the source. If the format has losses, it is about the definition before those.
pub enum Proof {
    Whole {
        has_hidden_state: bool,
    },
    /// The source is side A.
    Refuted(Vec<Counterexample>),
    /// The rules in doubt, and the two rule sets that they belong to.
    Open(Vec<FailedObligation>, [Arc<Rules>; 2]),
    /// There was no time, or no need.
    None,
}

impl Conversion {
    pub fn is_exact(&self) -> bool {
        self.losses.is_empty() && matches!(self.proof, Proof::Whole { .. })
    }

    /// The rules that each format would lose, if it can write the game at all.
    pub fn losses_by_format(&self, ignored: Ignored) -> Vec<(Format, Vec<Loss>)> {
        let losses = |format: Format| {
            let lifted = self.lifted.as_ref()?;
            let written = format.write(&lifted.definition, None).ok()?;
            let losses = lifted.losses.iter().cloned().chain(written.losses);
            Some((format, losses.filter(|loss| !loss.is_ignored(ignored)).collect()))
        };
        Format::ALL.into_iter().filter_map(losses).collect()
    }

    fn failed(failure: Failure) -> Self {
        let losses = if let Failure::Unfit(loss) = failure { vec![loss] } else { Vec::new() };
        Self { text: None, lifted: None, losses, proof: Proof::None, is_rest_proved: false, example: None }
    }
}

/// `definition` is what the rules were built from, if they were not written in ZRF.
pub fn convert(
    rules: &Arc<Rules>,
    definition: Option<&Definition>,
    request: Request,
    budget: Budget,
) -> Result<Conversion> {
    if let Some(given) = definition.map(|definition| Lifted::given(rules, definition)) {
        let mut trial = Trial::new(rules, given, request)?;
        trial.prove_given(budget.share(PROOF_SHARE));
        return trial.settle(budget);
    }
    // Lifting is most of the work, and is spared where only the verdict is wanted and the turns decide it.
    if !request.is_lossy && !request.wants_example {
        let (has_opening, has_passes) = (rules.repeat_from > 0, rules.options.pass_turn != Passing::Never);
        if let Some(loss) = request.format.loss_of_turns(has_opening, has_passes) {
            return Ok(Conversion::failed(loss.into()));
        }
    }
    let lifter = match Lifter::new(rules, request.is_lossy, budget) {
        Ok(lifter) => lifter,
        Err(failure) => return Ok(Conversion::failed(failure)),
    };
    let mut trials = Vec::<Trial>::new();
    for style in lifter.styles() {
        let unfit = |error: Error| Loss::fatal("the rules as a whole", error.to_string(), None).into();
        let mut trial = match lifter
            .lift(style, budget)
            .and_then(|lifted| Trial::new(rules, lifted, request).map_err(unfit))
        {
            Ok(trial) => trial,
            Err(failure) if trials.is_empty() => return Ok(Conversion::failed(failure)),
            Err(_) => break,
        };
        let is_hopeless = trial.needs_no_proof();
        let is_new = !is_hopeless && trials.iter().all(|earlier| !earlier.is_like(&trial));
        if is_hopeless && trials.is_empty()
            || is_new && trial.prove_lifted(&lifter.usage.ranks, budget.share(PROOF_SHARE))
        {
            return trial.settle(budget);
        }
        let is_too_large = trial.is_too_large;
        trials.push(trial);
        if is_too_large {
            break;
        }
    }
    trials.swap_remove(0).settle(budget)
}
