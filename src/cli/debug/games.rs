//! `zrf debug games`: random games in FEN and UCI, for another program to be checked against.

use clap::Args;
use fastrand::Rng;
use serde_json::{Value, json};
use zrf::{
    Budget, Error, Game, Move, Outcome, Result,
    formats::{FenUciCodec, Format},
    ir::Ignored,
};

use crate::cli::{Status, output, selection::PositionArgs};

/// The time for converting a ZRF game, which tells its letters and squares.
const CONVERSION_SECONDS: u64 = 60;
/// One promotion in so many counts as a rare move. Otherwise promotions would crowd out the other rare moves.
const RARE_PROMOTION_ODDS: u8 = 4;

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
        let (start, mut random) = (self.position.game()?, Rng::with_seed(self.seed));
        let codec = FenUciCodec::new(start.rules(), Budget::seconds(CONVERSION_SECONDS))?;
        if !self.to.is_empty() {
            let texts =
                self.to.iter().map(|&format| Ok((format.name().into(), export(&codec, format)?.into())));
            output::line(Value::Object(texts.collect::<Result<_>>()?))?;
        }
        for _ in 0..self.games {
            output::line(self.play(start.clone(), &codec, &mut random)?)?;
        }
        Ok(Status::Yes)
    }

    fn play(&self, mut game: Game, codec: &FenUciCodec, random: &mut Rng) -> Result<Value> {
        let mut steps = Vec::new();
        while steps.len() < self.steps
            && let Some(step) = choose(game.legal_moves(), random).cloned()
        {
            let uci = |step: &Move| codec.uci(game.position(), step);
            let legal: Vec<_> = game.legal_moves().iter().map(uci).collect();
            steps.push(json!({ "fen": codec.fen(&game), "legal": legal, "move": uci(&step) }));
            // With no history there is no repetition, which two programs may count differently.
            game = game.starting_from(game.preview(&step)?)?;
        }
        let result = game.outcome().map(|outcome| match outcome {
            Outcome::Win(winner) if winner == game.player_to_move() => "win",
            Outcome::Win(_) => "loss",
            _ => "draw",
        });
        Ok(json!({ "steps": steps, "fen": codec.fen(&game), "result": result }))
    }
}

/// The game's text in a format. It may lack the rules of repetition and move limits, which these games never meet.
fn export(codec: &FenUciCodec, format: Format) -> Result<String> {
    let (text, losses) = codec.export(format)?;
    match losses.iter().find(|loss| !loss.is_ignored(Ignored::ALL)) {
        Some(loss) => Err(Error::invalid(format!("`{}` cannot hold {}", format.name(), loss.rule))),
        None => Ok(text),
    }
}

/// A random move. Castling and promotions are too rare for plain chance, so half of the time such a move is preferred.
fn choose<'m>(moves: &'m [Move], random: &mut Rng) -> Option<&'m Move> {
    let is_rare = |step: &&Move| {
        step.legs.len() > 1 || step.promotion.is_some() && random.u8(..RARE_PROMOTION_ODDS) == 0
    };
    let rare: Vec<_> = moves.iter().filter(is_rare).collect();
    let preferred = random.choice(rare).filter(|_| random.bool());
    preferred.or(random.choice(moves))
}
