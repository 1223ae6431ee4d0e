//! Chooses moves, and solves positions.
//!
//! A [`Computer`] knows only the rules. It estimates, where [`solve`] proves.
//!
//! ```
//! use zrf::search::{self, Computer, Method, Score, SearchLimits, Solution};
//! use zrf::{Budget, Game, RuleFile, Rules};
//!
//! let file = RuleFile::open("zrf-samples/chess.zrf")?;
//! let mut game = Game::new(Rules::load(file.default_variant())?)?;
//! for text in ["Pawn f2 - f3", "Pawn e7 - e5", "Pawn g2 - g4"] {
//!     game.play(game.find_move(text)?)?;
//! }
//!
//! let mut computer = Computer::new(game.rules().ir().clone(), Method::Auto, 1);
//! let result = computer.search(&game, &SearchLimits::new(Budget::seconds(10)), &mut |_| {}).unwrap();
//! assert_eq!(game.notation(&result.line[0]), "Queen d8 - h4");
//! assert_eq!(result.score, Score::Wins(1));
//!
//! let solution = search::solve(&game, Budget::seconds(10), &mut |_| {});
//! assert!(matches!(solution, Solution::Found { line, is_shortest: true } if line.len() == 1));
//! # Ok::<(), zrf::Error>(())
//! ```

use std::sync::Arc;

pub use zrf_search::{
    Computer, Method, PieceValue, Progress, STRONGEST, Score, SearchLimits, SearchResult, Solution,
    StopReason, endgame, is_solitaire,
};

use crate::{Budget, Game, Move, Outcome};

/// Looks for a win of the player to move, or of that player's team, whatever the other players and the dice do.
///
/// A line that it finds is replayed in the game before it is returned, so that the result does not rest on the search
/// alone. `report` is called from time to time.
pub fn solve(game: &Game, budget: Budget, report: &mut dyn FnMut(Progress)) -> Solution {
    solve_with(game, None, budget, report)
}

/// As [`solve`], which first asks some [endgame] tables.
pub fn solve_with(
    game: &Game,
    oracle: Option<Arc<dyn endgame::Oracle>>,
    budget: Budget,
    report: &mut dyn FnMut(Progress),
) -> Solution {
    let mut computer = Computer::new(game.rules().ir().clone(), Method::Auto, 0);
    computer.set_oracle(oracle);
    let solution = computer.solve(game, &SearchLimits::new(budget), report);
    match &solution {
        Solution::Found { line, .. } if !wins(game, line) => Solution::Undecided(StopReason::LineRepeats),
        _ => solution,
    }
}

fn wins(game: &Game, line: &[Move]) -> bool {
    let win = Outcome::Win(game.rules().team_name(game.to_move()).to_owned());
    let mut game = game.clone();
    line.iter().all(|step| game.play(step.clone()).is_ok()) && game.outcome() == Some(&win)
}
