//! Time controls, and how much time a move and each of its steps may take.

use std::{num::NonZeroUsize, time::Duration};

use zrf_engine::game::Game;

/// The number of moves that are assumed to remain when the whole game is one period.
const EXPECTED_MOVES_LEFT: usize = 32;
/// A search stops early if it cannot finish another iteration, and on average uses this fraction of its time.
const TYPICAL_USAGE: f64 = 0.8;
/// No move may take more than this fraction of the remaining time, however large the increment.
const MAX_FRACTION_PER_MOVE: f64 = 0.4;
/// Later steps of a chain get as much time as this one, so that they still have enough to be searched.
const LAST_HALVED_STEP: u32 = 6;

/// How much time a player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    /// The same time for each whole move. What is not used is lost.
    PerMove(Duration),
    /// A chess clock.
    Periods {
        /// The number of moves in a period, or `None` if the whole game is one period.
        moves: Option<NonZeroUsize>,
        /// The time that is added at the start of each period.
        base: Duration,
        /// The time that is added after each move.
        increment: Duration,
    },
}

impl Default for TimeControl {
    fn default() -> Self {
        Self::PerMove(Duration::from_secs(1))
    }
}

/// One player's clock. It measures nothing itself: it is told how much time has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time control in force.
    pub control: TimeControl,
    /// The time left. It stops at zero, which does not end the game: that is the front end's decision.
    pub remaining: Duration,
    /// The whole moves completed since the time control began.
    pub moves_made: usize,
}

impl Clock {
    /// The time that is set aside for a move to reach whoever keeps the official clock.
    pub const MOVE_OVERHEAD: Duration = Duration::from_millis(8);

    /// A clock at the start of a time control.
    pub fn new(control: TimeControl) -> Self {
        let (TimeControl::PerMove(remaining) | TimeControl::Periods { base: remaining, .. }) = control;
        Self { control, remaining, moves_made: 0 }
    }

    /// The time that the computer allots to its next whole move. It is at least a millisecond.
    pub fn move_time(&self) -> Duration {
        let time = match self.control {
            TimeControl::PerMove(time) => time,
            TimeControl::Periods { moves, increment, .. } => {
                let moves_left =
                    moves.map_or(EXPECTED_MOVES_LEFT, |moves| moves.get() - self.moves_made % moves);
                let remaining = self.remaining.as_secs_f64();
                // One move's worth is kept in reserve.
                let even_share = remaining / (moves_left as f64 + 1.0) + increment.as_secs_f64();
                let seconds = (even_share / TYPICAL_USAGE).min(MAX_FRACTION_PER_MOVE * remaining);
                Duration::from_secs_f64(seconds).saturating_sub(Self::MOVE_OVERHEAD)
            }
        };
        time.max(Duration::from_millis(1))
    }

    pub(crate) fn charge(&mut self, elapsed: Duration) {
        self.remaining = self.remaining.saturating_sub(elapsed);
    }

    pub(crate) fn complete_move(&mut self) {
        self.moves_made += 1;
        self.remaining = match self.control {
            TimeControl::PerMove(time) => time,
            TimeControl::Periods { moves, base, increment } => {
                let begins_period = moves.is_some_and(|moves| self.moves_made % moves == 0);
                let new_period = if begins_period { base } else { Duration::ZERO };
                self.remaining.saturating_add(increment).saturating_add(new_period)
            }
        };
    }
}

/// The part of `move_time` that the next step may take.
///
/// The length of a chain of partial moves is not known in advance, so each step that may be followed by another takes
/// half of what the earlier steps have left.
pub fn step_time(game: &Game, move_time: Duration) -> Duration {
    let earlier_steps = game.position().chain.map_or(0, |chain| chain.steps.min(LAST_HALVED_STEP));
    let may_continue = earlier_steps > 0 || game.legal_moves().iter().any(|step| step.continuation.is_some());
    let halvings = earlier_steps + u32::from(may_continue);
    move_time / (1 << halvings)
}
