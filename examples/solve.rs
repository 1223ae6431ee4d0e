//! Finds the mate after two bad moves in chess.
//!
//! `cargo run --example solve`

use zrf::{
    Budget, Game, RuleFile, Rules,
    search::{self, Solution},
};

fn main() -> zrf::Result<()> {
    let file = RuleFile::open("zrf-samples/chess.zrf")?;
    let mut game = Game::new(Rules::load(file.default_variant())?)?;
    for text in ["Pawn f2 - f3", "Pawn e7 - e5", "Pawn g2 - g4"] {
        game.play(game.find_move(text)?)?;
    }
    match search::solve(&game, Budget::seconds(10), &mut |_| {}) {
        Solution::Found { line, .. } => line.iter().for_each(|step| println!("{}", game.notation(step))),
        other => println!("no win was found: {other:?}"),
    }
    Ok(())
}
