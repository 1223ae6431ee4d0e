//! Lets the computer play both sides of a game, and prints what it expects after each step.
//!
//! `cargo run --release --example search -- zrf-samples/draughts.zrf`

use std::time::Duration;

use zrf::{
    Budget, Game, RuleFile, Rules,
    search::{Computer, Method, SearchLimits},
};

const STEPS: usize = 6;
const TIME_PER_STEP: Duration = Duration::from_millis(100);

fn main() -> zrf::Result<()> {
    let path = std::env::args().nth(1).unwrap_or("zrf-samples/draughts.zrf".into());
    let file = RuleFile::open(path)?;
    let mut game = Game::new(Rules::load(file.default_variant())?)?;
    let mut computer = Computer::new(game.rules().ir().clone(), Method::Auto, 1);
    for _ in 0..STEPS {
        let limits = SearchLimits::new(Budget::new(TIME_PER_STEP));
        let Some(result) = computer.search(&game, &limits, &mut |_| {}) else { break };
        let step = result.line[0].clone();
        println!("{}: {} at depth {}", game.notation(&step), result.score, result.depth);
        game.play(step)?;
    }
    Ok(())
}
