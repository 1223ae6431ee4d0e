//! Random games in FEN and UCI, for another program to be held against.

use clap::Args;
use serde_json::{Value, json};
use zrf::{Error, Move, Outcome, Result, internals::definition::formats::Format, ir::Ignored};

use crate::cli::{
    Status, output,
    selection::{PositionArgs, dictionary},
};

/// Play random games, and print a line of JSON for each: every position, its legal moves and the one played
#[derive(Args)]
pub(in crate::cli) struct Games {
    #[command(flatten)]
    position: PositionArgs,

    /// Print a line before them, with the game as it is written in this format. May be repeated
    #[arg(long, value_parser = crate::cli::values::format(), value_name = "FORMAT")]
    to: Vec<Format>,

    /// How many games
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: usize,

    /// The most steps in a game
    #[arg(long, value_name = "N", default_value_t = 200)]
    steps: usize,

    /// The seed of the moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Games {
    pub fn run(self) -> Result<Status> {
        let (start, mut dice) = (self.position.game()?, fastrand::Rng::with_seed(self.seed));
        let words = dictionary(start.rules())?;
        if !self.to.is_empty() {
            let text = |format: &Format| {
                let written = format.write(&words.definition, None)?;
                // The games below have no past, so neither repetition nor a move limit comes into them.
                match written.losses.iter().find(|loss| !loss.is_ignored(Ignored::ALL)) {
                    Some(loss) => {
                        Err(Error::invalid(format!("`{}` cannot hold {}", format.name(), loss.rule)))
                    }
                    None => Ok((format.name().into(), written.text.into())),
                }
            };
            output::line(Value::Object(self.to.iter().map(text).collect::<Result<_>>()?))?;
        }
        for _ in 0..self.games {
            let (mut game, mut steps) = (start.clone(), Vec::new());
            while steps.len() < self.steps && game.outcome().is_none() {
                let uci = |step: &Move| words.uci(game.rules(), game.position(), step);
                // Castling and the like are too rare for plain chance.
                let rare: Vec<_> = game
                    .legal_moves()
                    .iter()
                    .filter(|step| step.legs.len() > 1 || step.promotion.is_some() && dice.u8(..4) == 0)
                    .collect();
                let Some(step) =
                    dice.choice(rare).filter(|_| dice.bool()).or(dice.choice(game.legal_moves())).cloned()
                else {
                    break;
                };
                steps.push(json!({ "fen": words.fen(&game), "legal": game.legal_moves().iter().map(uci).collect::<Vec<_>>(), "move": uci(&step) }));
                // With no past there is no repetition, whose moment two programs may count differently.
                game = game.starting_from(game.preview(&step)?)?;
            }
            let mover = game.player_to_move();
            let result = game.outcome().map(|outcome| match outcome {
                Outcome::Win(winner) => {
                    if winner == mover {
                        "win"
                    } else {
                        "loss"
                    }
                }
                _ => "draw",
            });
            output::line(json!({ "steps": steps, "fen": words.fen(&game), "result": result }))?;
        }
        Ok(Status::Yes)
    }
}
