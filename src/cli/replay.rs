//! `zrf replay`

use clap::Args;
use serde_json::json;
use zrf::{Budget, Event, Result};

use super::{
    Status, output,
    selection::{CONVERSION_TIME, SaveArgs, fen_uci_codec},
};

/// Play a saved game through, and give its result
#[derive(Args)]
pub(super) struct Replay {
    #[command(flatten)]
    save: SaveArgs,

    /// Print the moves as UCI, in a game that converts
    #[arg(long)]
    uci: bool,

    /// Print the last position as FEN, in a game that converts
    #[arg(long)]
    fen: bool,

    /// Print the game as PGN
    #[arg(long, conflicts_with_all = ["uci", "fen", "json"])]
    pgn: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn run(self) -> Result<Status> {
        let replay = self.save.replay()?;
        if self.pgn {
            let pgn = replay.finished()?.to_pgn(Budget::new(CONVERSION_TIME))?;
            return output::bytes(pgn.as_bytes()).map(|()| Status::Yes);
        }
        let game = &replay.game;
        let steps = game.numbered_history().filter_map(|(number, _, event)| match event {
            Event::Step(step) => Some((number, game.notation(step))),
            Event::Edits(_) => None,
        });
        let codec = (self.uci || self.fen).then(|| fen_uci_codec(game.rules())).transpose()?;
        let uci = codec.as_ref().filter(|_| self.uci).map(|codec| codec.uci_history(game));
        let fen = codec.as_ref().filter(|_| self.fen).map(|codec| codec.fen(game));
        if !self.json {
            match &uci {
                Some(moves) => output::line(moves.join(" "))?,
                None => steps
                    .clone()
                    .try_for_each(|(number, text)| output::line(format_args!("{number}. {text}")))?,
            }
            fen.iter().try_for_each(output::line)?;
        }
        replay.fault.clone().map_or(Ok(()), Err)?;

        let result = game.outcome().map_or("ongoing".into(), ToString::to_string);
        if self.json {
            let steps =
                steps.zip(&replay.choices).map(|((_, text), legal)| json!({ "move": text, "legal": legal }));
            let mut report = json!({ "steps": steps.collect::<Vec<_>>(), "result": result });
            uci.into_iter().for_each(|moves| report["uci"] = moves.into());
            fen.into_iter().for_each(|fen| report["fen"] = fen.into());
            output::line(report)?;
        } else {
            output::line(result)?;
        }
        Ok(Status::Yes)
    }
}
