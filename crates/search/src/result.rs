//! What a search reports.

use std::fmt;

use zrf_rules::{Rules, interpreter::Move};

use super::{endgame::Value, params::UNIT};

/// What a search has found.
#[derive(Clone, Debug)]
pub struct SearchResult {
    /// The principal variation: the step to play, and then those that are expected to follow.
    pub line: Vec<Move>,
    /// The depth of the last iteration of alpha-beta, or of the deepest node of the Monte Carlo tree, in steps.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The value of the line.
    pub score: Score,
}

impl SearchResult {
    pub(crate) fn unsearched(line: Vec<Move>) -> Self {
        Self { line, depth: 0, nodes: 0, score: Score::Unknown }
    }

    /// `None` in a draw.
    pub(crate) fn of_table(rules: &Rules, value: Value, step: &Move) -> Option<Self> {
        let depth = value.distance()?;
        let rounds = depth.div_ceil((rules.turns.len() - rules.repeat_from) as u32);
        let score = if value > Value::Draw { Score::Wins(rounds) } else { Score::Loses(rounds) };
        Some(Self { line: vec![step.clone()], depth, nodes: 0, score })
    }
}

/// The value of a position for the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// The step was chosen without a search.
    Unknown,
    /// The lead, in hundredths of the weakest piece.
    Material(i32),
    /// The expected result, from 0 for a loss to 1 for a win.
    Chance(f32),
    /// A forced win within this many rounds of the turn order.
    Wins(u32),
    /// A forced loss within this many rounds.
    Loses(u32),
}

impl Score {
    /// The expected result, from 0 for a loss to 1 for a win, if anything is known. A lead is converted by the
    /// logistic curve of chess ratings, on which four of the weakest piece make the odds ten to one.
    pub fn expectation(self) -> Option<f64> {
        match self {
            Self::Unknown => None,
            Self::Material(lead) => Some(1.0 / (1.0 + 10_f64.powf(-f64::from(lead) / f64::from(4 * UNIT)))),
            Self::Chance(chance) => Some(chance.into()),
            Self::Wins(_) => Some(1.0),
            Self::Loses(_) => Some(0.0),
        }
    }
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
