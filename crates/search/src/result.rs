use std::fmt;

use zrf_rules::interpreter::Move;

use super::study::UNIT;

/// What a search has found.
#[derive(Clone)]
pub struct SearchResult {
    /// The step to play, and then those that are expected to follow.
    pub line: Vec<Move>,
    pub depth: u32,
    pub nodes: u64,
    pub score: Score,
}

/// How things stand for the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// The step was picked at random.
    Unknown,
    /// The lead, in hundredths of the weakest piece.
    Material(i32),
    /// The expected result, from 0 for a loss to 1 for a win.
    Chance(f32),
    /// Within this many rounds of the turn order.
    Wins(u32),
    Loses(u32),
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Unknown => f.write_str("unknown"),
            Self::Material(lead) => write!(f, "{:+.2}", f64::from(lead) / f64::from(UNIT)),
            Self::Chance(chance) => write!(f, "{:.0}%", 100.0 * chance),
            Self::Wins(moves) => write!(f, "wins in {moves}"),
            Self::Loses(moves) => write!(f, "loses in {moves}"),
        }
    }
}
