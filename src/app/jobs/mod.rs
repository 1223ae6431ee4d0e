//! Long work on a copy of the open game: converting, comparing, analysing and exporting.

mod compare;
mod convert;

use std::time::Duration;

use super::protocol::{self, JobRequest, JobResult, ProofLimits, not_on_offer};
use crate::{
    Budget, Game, Result,
    analysis::{self, Assessment},
    ir::{Id, Ignored, RuleKind, Rules},
};

const MAX_PROOF_TIME: Duration = Duration::from_secs(3_600);
/// For the conversion that a first position in FEN needs.
const PGN_TIME: Duration = Duration::from_secs(20);

/// It owns all that it needs, so it can run anywhere.
pub struct Job {
    pub request: JobRequest,
    pub game: Game,
    /// The game to compare with.
    pub other: Option<Game>,
}

impl Job {
    /// `budget` supplies the clock, and may cancel the work.
    pub fn run(&self, budget: Budget) -> Result<JobResult> {
        Ok(match &self.request {
            &JobRequest::Convert { ref format, is_lossy, allows_unproved, limits } => {
                let options = convert::options(format, is_lossy, allows_unproved)?.ignoring(limits.ignored());
                // The library keeps half for the random games, and the proof should not get less for that.
                let time = limits.time() * if allows_unproved { 2 } else { 1 };
                JobResult::Conversion(convert::report(self.game.rules(), options, budget.at_most(time))?)
            }
            JobRequest::Compare { limits, .. } => {
                let games = [&self.game, self.other.as_ref().ok_or_else(not_on_offer)?];
                JobResult::Comparison(
                    compare::report(games, limits.ignored(), budget.at_most(limits.time()))?.into(),
                )
            }
            &JobRequest::Analyse { milliseconds } => {
                let options = analysis::Options::new(Duration::from_millis(milliseconds.into()));
                let steps = analysis::analyse(&self.game, options, budget, &|_| true)?;
                JobResult::Analysis(
                    steps.into_iter().map(|step| assessment(self.game.rules(), step)).collect(),
                )
            }
            JobRequest::Pgn => JobResult::Pgn(self.game.to_pgn(budget.at_most(PGN_TIME))?),
        })
    }
}

impl ProofLimits {
    fn time(self) -> Duration {
        Duration::from_secs(self.seconds.into()).min(MAX_PROOF_TIME)
    }

    fn ignored(self) -> Ignored {
        let kinds =
            [(self.ignores_repetition, RuleKind::Repetition), (self.ignores_move_limit, RuleKind::MoveLimit)];
        kinds.into_iter().filter_map(|(is_ignored, kind)| is_ignored.then_some(kind)).collect()
    }
}

fn assessment(rules: &Rules, step: Assessment) -> protocol::Assessment {
    let is_first_side =
        super::seats::first_side(rules).is_some_and(|first| rules.are_allies(first, step.player));
    // Among several rivals, one's loss is no gain to the first in particular.
    let has_one_rival = rules.rivals().filter(|&side| !rules.is_referee(side)).count() == 2;
    let expectation =
        step.score.expectation().filter(|_| is_first_side || has_one_rival && !rules.is_referee(step.player));
    protocol::Assessment {
        event: step.event,
        number: step.number,
        player: step.player.index(),
        score: step.score.to_string(),
        expectation: expectation.map(|own| if is_first_side { own } else { 1.0 - own }),
        judgement: step.judgement().map(|judgement| judgement.name().into()),
        better: step.better.map(|better| [better.text, better.score.to_string()]),
        text: step.text,
    }
}
