//! A game being played: seats, undo and redo, chance moves, the computer's turn, clocks and hints.
//!
//! A [`Session`] is what a front end is built on; the terminal, the browser page and the XBoard engine all use it. It
//! does no I/O, starts no thread and reads no system clock. The front end asks who is to act, makes the call for that
//! kind of step, and shows each player the [`View`] that [`view`](SessionState::view) gives.
//!
//! ```
//! use std::time::Duration;
//! use zrf::{
//!     Budget, Game,
//!     session::{NextActor, Seat, Session, TimeControl, Viewer},
//! };
//!
//! let mut session = Session::new(Game::open("zrf-samples/chess.zrf")?, 42)?;
//! let sides: Vec<_> = session.rules().sides().collect();
//! let (white, black) = (sides[0], sides[1]);
//! session.set_seat(black, Seat::Computer)?;
//! session.set_time_control(TimeControl::PerMove(Duration::from_millis(20)));
//!
//! let mut input = ["e2e4", "Nf3"].into_iter();
//! loop {
//!     match session.next_actor() {
//!         NextActor::Human => {
//!             let Some(typed) = input.next() else { break };
//!             let step = session.view(Viewer::Player(white)).moves_matching(typed).remove(0);
//!             session.play(step)?;
//!         }
//!         NextActor::Computer => _ = session.play_computer(Budget::new(Duration::MAX))?,
//!         NextActor::Random | NextActor::Forced => session.play_random()?,
//!         NextActor::Nobody => break,
//!     }
//! }
//!
//! // This takes back White's second move, and the computer's reply with it.
//! session.undo()?;
//! let view = session.view(Viewer::Player(white));
//! assert_eq!((view.played().len(), view.move_list().len()), (2, 4));
//! assert_eq!(view.played()[0].text, "Pawn e2 - e4");
//! # Ok::<(), zrf::Error>(())
//! ```

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
    time::Duration,
};

pub use zrf_session::{
    Clock, MoveAttempt, MoveListEntry, NextActor, Search, Seat, Session as SessionState, StepView, Tally,
    TimeControl, View, Viewer,
};

use crate::{Game, Result, Rules};

/// A game being played, together with the file that its rules came from.
///
/// It dereferences to [`SessionState`], which knows no file, and has the methods for playing.
#[derive(Clone, Debug)]
pub struct Session {
    rules: Arc<Rules>,
    state: SessionState,
}

impl Session {
    /// Continues `game` with a human in every seat, and the computer at full strength and one second a move.
    ///
    /// `seed` decides the chance moves, the moves of random seats and the computer's choices among equals.
    pub fn new(game: Game, seed: u64) -> Result<Self> {
        Ok(Self { state: SessionState::new(game.state().clone(), seed)?, rules: game.rules().clone() })
    }

    /// Continues with another game, whose rules may differ. The settings stay, the clocks are reset, and each player
    /// keeps the seat of the old player of the same name. On an error the session is unchanged.
    pub fn replace_game(&mut self, game: Game) -> Result<()> {
        self.state.replace_game(game.state().clone())?;
        self.rules = game.rules().clone();
        Ok(())
    }

    /// The rules being played.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The game up to the current position, with nothing withheld. It is for saving: show players a [`View`].
    pub fn game(&self) -> Game {
        Game::from_state(self.rules.clone(), self.state.game().clone())
    }

    /// Like [`game`](Self::game), with all that can be redone played as well.
    pub fn whole_game(&self) -> Result<Game> {
        Ok(Game::from_state(self.rules.clone(), self.state.whole_game()?))
    }
}

impl Deref for Session {
    type Target = SessionState;

    fn deref(&self) -> &SessionState {
        &self.state
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut SessionState {
        &mut self.state
    }
}

/// The part of `move_time` that the next step of `game` may take, for searching without a session.
///
/// The length of a chain of partial moves is not known in advance, so each step that may be followed by another takes
/// half of what the earlier steps have left.
pub fn step_time(game: &Game, move_time: Duration) -> Duration {
    zrf_session::step_time(game.state(), move_time)
}
