//! `zrf debug games`: random games in FEN and UCI, for another program to be checked against.

mod features;
mod policy;

use clap::Args;
use fastrand::Rng;
use serde_json::{Value, json};
use zrf::{
    Budget, Error, Game, Outcome, Result,
    convert::{Options, convert},
    formats::{FenUciCodec, Format},
    ir::Ignored,
};

use self::{
    features::features,
    policy::{Player, Policy},
};
use crate::cli::{Status, output, selection::PositionArgs};

/// The time for converting a ZRF game, which tells its letters and squares.
const CONVERSION_SECONDS: u64 = 60;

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

    /// How the moves are chosen. May be repeated, and the games then take turns
    #[arg(long, value_enum, default_values_t = [Policy::Rare])]
    policy: Vec<Policy>,

    /// Let the games end by repetition. Otherwise each position is played as if it had no past
    #[arg(long)]
    history: bool,

    /// The most moves in a game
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
            let texts = self
                .to
                .iter()
                .map(|&format| Ok((format.name().into(), export(&start, &codec, format)?.into())));
            output::line(Value::Object(texts.collect::<Result<_>>()?))?;
        }
        for &policy in self.policy.iter().cycle().take(self.games) {
            let player = Player::new(policy, random.fork(), self.steps);
            output::line(self.play(start.clone(), &codec, player)?)?;
        }
        Ok(Status::Yes)
    }

    fn play(&self, mut game: Game, codec: &FenUciCodec, mut player: Player) -> Result<Value> {
        let mut steps = Vec::new();
        while steps.len() < self.steps {
            let legal = codec.legal_uci(&game)?;
            let Some(chosen) = player.choose(&mut game, &legal)? else { break };
            let names: Vec<_> =
                features(chosen, game.position()).into_iter().map(|feature| feature.name()).collect();
            let texts: Vec<_> = legal.iter().map(|uci| &uci.text).collect();
            steps.push(json!({
                "fen": codec.fen(&game),
                "check": game.is_in_check()?,
                "legal": texts,
                "move": chosen.text,
                "features": names,
            }));
            chosen.steps.iter().try_for_each(|step| game.play(step.clone()))?;
            if !self.history {
                game = game.starting_from(game.position().clone())?;
            }
        }
        let result = game.outcome().map(|outcome| match outcome {
            Outcome::Win(winner) if winner == game.player_to_move() => "win",
            Outcome::Win(_) => "loss",
            _ => "draw",
        });
        Ok(json!({ "steps": steps, "fen": codec.fen(&game), "check": game.is_in_check()?, "result": result }))
    }
}

/// The game's text in a format. It may lack the rules of repetition and move limits, which these games never meet.
fn export(game: &Game, codec: &FenUciCodec, format: Format) -> Result<String> {
    let (text, losses) = codec.export(format)?;
    let Some(loss) = losses.iter().find(|loss| !loss.is_ignored(Ignored::ALL)) else { return Ok(text) };
    // Only a proof can confirm options that were guessed, or find another definition that the format can hold.
    let options = Options::new(format).ignoring(Ignored::ALL);
    let conversion = convert(game.rules(), options, Budget::seconds(CONVERSION_SECONDS))?;
    let text = conversion.text().map(str::to_owned);
    text.ok_or_else(|| Error::invalid(format!("`{}` cannot hold {}", format.name(), loss.rule)))
}
