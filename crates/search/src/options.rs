//! What a caller chooses about a search.

use zrf_base::Budget;

/// The highest strength, at which only time limits a search.
pub const STRONGEST: u8 = 10;

/// How a step is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Any legal step.
    Random,
    /// Whichever of the two searches suits the rules.
    Auto,
    /// Alpha-beta, with an evaluation derived from the rules.
    Alphabeta,
    /// Monte Carlo tree search.
    Mcts,
}

impl Method {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Auto => "auto",
            Self::Alphabeta => "alphabeta",
            Self::Mcts => "mcts",
        }
    }
}

/// The limits of one search.
#[derive(Clone, Copy, Debug)]
pub struct SearchLimits<'c> {
    /// From 1 to [`STRONGEST`]. A lower one limits the depth or the playouts, and adds noise to the evaluation.
    pub strength: u8,
    /// The time that it may take.
    pub budget: Budget<'c>,
}

impl<'c> SearchLimits<'c> {
    /// Full strength, within a budget.
    pub fn new(budget: Budget<'c>) -> Self {
        Self { strength: STRONGEST, budget }
    }
}
