//! `zrf debug playouts`: random games of any rules, for another program to be checked against.

use clap::Args;
use fastrand::Rng;
use serde_json::{Map, Value, json};
use zrf::{Game, Move, Result, ir::Square};

use crate::cli::{Status, output, selection::PositionArgs};

/// Play uniformly random games, and print a line of JSON for each: every board, its legal steps and the one played
#[derive(Args)]
pub(in crate::cli) struct Playouts {
    #[command(flatten)]
    position: PositionArgs,

    /// How many games
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: usize,

    /// The most steps in a game
    #[arg(long, value_name = "N", default_value_t = 1000)]
    steps: usize,

    /// The seed of the moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Playouts {
    pub fn run(self) -> Result<Status> {
        let (start, mut random) = (self.position.game()?, Rng::with_seed(self.seed));
        for _ in 0..self.games {
            output::line(self.play(start.clone(), &mut random)?)?;
        }
        Ok(Status::Yes)
    }

    fn play(&self, mut game: Game, random: &mut Rng) -> Result<Value> {
        let mut steps = Vec::new();
        while steps.len() < self.steps && !game.legal_moves().is_empty() {
            let played = random.usize(..game.legal_moves().len());
            let legal: Vec<_> = game.legal_moves().iter().map(|step| describe(&game, step)).collect();
            steps.push(json!({ "board": board(&game), "legal": legal, "played": played }));
            game.play(game.legal_moves()[played].clone())?;
        }
        let result = game.outcome().map(ToString::to_string);
        Ok(json!({ "steps": steps, "board": board(&game), "result": result, "repeated": game.is_repeated() }))
    }
}

/// The owner and type on each occupied square.
fn board(game: &Game) -> Map<String, Value> {
    let names = &game.rules().names;
    let pieces = game.position().pieces().map(|(square, piece)| {
        (names.squares[square].into(), json!([&names.players[piece.owner], &names.pieces[piece.kind]]))
    });
    pieces.collect()
}

fn describe(game: &Game, step: &Move) -> Value {
    let name = |square: Square| &game.rules().names.squares[square];
    let leg = step.primary_leg();
    let affected: Vec<_> = step.effects.iter().map(|&(square, _)| name(square)).collect();
    json!({ "from": leg.and_then(|leg| leg.from).map(name), "to": leg.map(|leg| name(leg.to)), "affected": affected })
}
