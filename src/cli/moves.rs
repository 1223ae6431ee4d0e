use clap::Args;

use super::{Status, output, selection::PositionArgs};
use crate::diagnostic::Result;

/// List the legal steps, in Zillions' notation
#[derive(Args)]
pub(super) struct Moves {
    #[command(flatten)]
    position: PositionArgs,
}

impl Moves {
    pub fn run(self) -> Result<Status> {
        let game = self.position.game()?;
        game.legal_moves().iter().try_for_each(|step| output::line(game.notation(step)))?;
        if let Some(outcome) = game.outcome() {
            output::note(format_args!("The game is over: {outcome}."));
        } else if game.rules().options.selection_screen {
            output::note("This variant is a selection screen, which has no moves.");
        }
        Ok(Status::Yes)
    }
}
