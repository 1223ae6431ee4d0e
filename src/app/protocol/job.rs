//! Long work that the page asks for, and its results.

use serde::{Deserialize, Serialize};

use super::{ErrorMessage, Position, Scene};

/// Work on the open game that changes nothing.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "job", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum JobRequest {
    /// `format` is as on the command line.
    Convert {
        format: String,
        is_lossy: bool,
        allows_unproved: bool,
        limits: ProofLimits,
    },
    /// With a game of the library.
    Compare {
        game: usize,
        variant: Option<usize>,
        limits: ProofLimits,
    },
    /// `milliseconds` is the time for each step.
    Analyse {
        milliseconds: u32,
    },
    Pgn,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProofLimits {
    pub seconds: u32,
    pub ignores_repetition: bool,
    pub ignores_move_limit: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum JobResult {
    Conversion(ConversionReport),
    Comparison(Box<ComparisonReport>),
    Analysis(Vec<Assessment>),
    Pgn(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ConversionReport {
    pub headline: String,
    /// Null if it is not converted.
    pub text: Option<String>,
    pub extension: String,
    /// What is and is not proved, or else what could be tried.
    pub notes: Vec<String>,
    /// Why it is not converted.
    pub reasons: Vec<ErrorMessage>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ComparisonReport {
    pub headline: String,
    /// A line for the players, the squares or the pieces, if they are not all matched by name.
    pub matching: Vec<String>,
    pub notes: Vec<String>,
    pub scenes: [Scene; 2],
    pub differences: Vec<Difference>,
}

/// A game at whose end two rule sets differ.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Difference {
    pub rule: String,
    pub summary: String,
    /// Where in the two files, a sentence each.
    pub citations: Vec<String>,
    /// For each side, the last positions of the game.
    pub positions: [Vec<Position>; 2],
    /// For each side, where the step starts and ends that has no match in the last position, if there is one.
    pub unmatched: [Option<(Option<usize>, usize)>; 2],
    /// For each side, the bytes of a saved game.
    pub saves: [Vec<u8>; 2],
}

/// One step of an analysed game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Assessment {
    /// The number of steps and edits before it.
    pub event: usize,
    pub number: usize,
    pub player: usize,
    pub text: String,
    pub score: String,
    /// What the first side can expect after it, from 0 to 1. Null if the search cannot tell.
    pub expectation: Option<f64>,
    pub judgement: Option<String>,
    /// The text and the score of a better step.
    pub better: Option<[String; 2]>,
}
