//! An engine for XBoard, by the Chess Engine Communication Protocol.

mod dialect;
mod inbox;
mod session;
mod table;
mod time_control;

use std::time::Duration;

use clap::{Args, value_parser};
use zrf::{
    Error, Result,
    internals::search::{Computer, Method, STRONGEST},
    wording::{counted, shortened},
};

use self::{dialect::Dialect, session::Session, table::Table};
use super::{
    Status, clock, output,
    selection::{PositionArgs, check_playable},
};

/// Run as an XBoard (CECP) engine, for a game of two sides on a rectangular board
#[derive(Args)]
pub(super) struct Xboard {
    #[command(flatten)]
    position: PositionArgs,

    /// How to search
    #[arg(long, value_parser = crate::cli::values::method(), default_value = "auto")]
    method: Method,

    /// How well to play, from 1 to 10
    #[arg(long, value_name = "N", default_value_t = STRONGEST, value_parser = value_parser!(u8).range(1..=STRONGEST as i64))]
    strength: u8,

    /// The seed of the dice, which two engines must share, and of the engine's own random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How many seconds to spend at the start on finding the XBetza, by which XBoard can interpreter
    #[arg(long, value_name = "S", default_value = "6", value_parser = clock::seconds)]
    convert_time: Duration,
}

impl Xboard {
    pub fn run(self) -> Result<Status> {
        // Loading may take longer than the two seconds that XBoard otherwise waits for features.
        output::line("feature done=0")?;
        // XBoard shows nothing of standard error.
        let session =
            self.session().inspect_err(|error| _ = output::line(format_args!("tellusererror {error}")))?;
        session.run().map(|()| Status::Yes)
    }

    fn session(&self) -> Result<Session> {
        let mut game = self.position.game()?;
        check_playable(&game)?;
        let (rules, sides) = (game.rules().clone(), game.rules().sides().count());
        if sides != 2 {
            let message = format!(
                "XBoard plays games of two sides, and `{}` has {}",
                shortened(rules.title()),
                counted(sides, "side")
            );
            return Err(Error::usage(message).hint("`zrf play` plays it"));
        }
        let computer =
            Computer::new(rules.ir().clone(), self.method, self.seed.unwrap_or_else(|| fastrand::u64(..)));
        let seed = self.seed.unwrap_or(0);
        table::play_unseen(&mut game, seed)?;
        let in_play = computer.values().iter().filter(|(_, value)| value.is_in_play).map(|(kind, _)| kind);
        let budget = zrf::Budget::new(self.convert_time);
        let dialect = Dialect::new(&game, computer.arena(), &in_play.collect::<Vec<_>>(), budget)?;
        let table = Table::new(&dialect, game, 0, seed)?;
        Ok(Session::new(dialect, table, computer, self.strength))
    }
}
