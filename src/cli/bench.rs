//! `zrf bench`: the speed of random games.

use std::time::Duration;

use clap::Args;
use serde_json::json;
use zrf::{Budget, PlayoutLimits, Result};

use super::{
    Status, clock, output,
    selection::{PositionArgs, check_playable},
};

/// A game is cut off after so many whole moves.
const MOST_MOVES: u32 = 500;

/// Play uniformly random games on one thread, and count their moves
///
/// Each game goes on to its end, or for 500 moves. A chain of partial steps is one move. The time
/// includes the building of the engine's tables.
#[derive(Args)]
pub(super) struct Bench {
    #[command(flatten)]
    position: PositionArgs,

    /// How long to play
    #[arg(long, value_name = "S", default_value = "3", value_parser = clock::seconds)]
    seconds: Duration,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> Result<Status> {
        let game = self.position.game()?;
        check_playable(&game)?;
        let budget = Budget::new(self.seconds);
        let playouts = game.playouts(PlayoutLimits { games: u64::MAX, moves: MOST_MOVES, budget }, 1)?;
        let (games, moves, seconds) = (playouts.games, playouts.moves, budget.elapsed().as_secs_f64());
        if self.json {
            output::line(json!({ "playouts": games, "moves": moves, "seconds": seconds }))?;
        } else {
            let [games_rate, moves_rate] = [games, moves].map(|count| (count as f64 / seconds) as u64);
            output::line(format_args!("{games} games of {moves} moves in {seconds:.2} s"))?;
            output::line(format_args!("{games_rate} games and {moves_rate} moves a second"))?;
        }
        Ok(Status::Yes)
    }
}
