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
        let codec = self.uci.then(|| fen_uci_codec(game.rules())).transpose()?;
        let text = |step| {
            codec.as_ref().map_or_else(|| game.notation(step), |codec| codec.uci(game.position(), step))
        };
        game.legal_moves().iter().try_for_each(|step| output::line(text(step)))?;
        if let Some(outcome) = game.outcome() {
            output::note(format_args!("The game is over: {outcome}."));
        } else if game.rules().options.selection_screen {
            output::note("This variant is a selection screen, which has no moves.");
        }
        Ok(Status::Yes)
    }
}
