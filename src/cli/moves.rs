//! `zrf moves`

use clap::Args;
use zrf::Result;

use super::{
    Status, output,
    selection::{PositionArgs, fen_uci_codec},
};

/// List the legal steps, in Zillions' notation
#[derive(Args)]
pub(super) struct Moves {
    #[command(flatten)]
    position: PositionArgs,

    /// List them as UCI moves, in a game that converts
    #[arg(long)]
    uci: bool,
}

impl Moves {
    pub fn run(self) -> Result<Status> {
        let game = self.position.game()?;
        if self.uci {
            let moves = fen_uci_codec(game.rules())?.legal_uci(&game)?;
            moves.into_iter().try_for_each(|uci| output::line(uci.text))?;
        } else {
            game.legal_moves().iter().try_for_each(|step| output::line(game.notation(step)))?;
        }
        if let Some(outcome) = game.outcome() {
            output::note(format_args!("The game is over: {outcome}."));
        } else if game.rules().options.selection_screen {
            output::note("This variant is a selection screen, which has no moves.");
        }
        Ok(Status::Yes)
    }
}
