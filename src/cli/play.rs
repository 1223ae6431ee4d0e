use clap::Args;

use super::{Status, selection::PositionArgs, terminal::Session};
use crate::diagnostic::{Error, Result};

/// Play a game
///
/// RULES may also be a saved game (.zsg), which is then resumed.
#[derive(Args)]
pub(super) struct Play {
    #[command(flatten)]
    position: PositionArgs,

    /// Play in the terminal
    #[arg(long)]
    terminal: bool,

    /// Give a seat to the random mover: a player's name, or `all`. May be repeated
    #[arg(long, value_name = "PLAYER")]
    random: Vec<String>,

    /// Make the random moves repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Play {
    pub fn run(self) -> Result<Status> {
        if !self.terminal {
            return Err(Error::usage("this version plays only in the terminal").hint("add --terminal"));
        }
        let mut session = Session::new(self.position.game()?, self.seed, self.position.manner);
        self.random.iter().try_for_each(|player| session.seat(player, true))?;
        session.run().map(|()| Status::Yes)
    }
}
