//! Errors in a rule file, warnings about likely bugs, and why a move is or is not legal.
//!
//! ```
//! use zrf::{Game, RuleFile, Rules, lint};
//!
//! let file = RuleFile::open("zrf-samples/chess.zrf")?;
//! assert!(lint::check(&file).findings.iter().all(|finding| finding.code.is_some()), "no errors");
//!
//! let game = Game::new(Rules::load(file.default_variant())?)?;
//! let verdict = lint::explain_move(&game, "Bishop f1 - c4")?;
//! assert!(!verdict.is_legal);
//! assert_eq!(verdict.explanations[0].text, "e2 holds White's Pawn");
//! # Ok::<(), zrf::Error>(())
//! ```

pub use zrf_lint::{
    explain::{Explanation, MoveVerdict, Reason, TraceStep, explain, explain_move},
    warnings::{Code, Finding, Report},
};

use crate::{RuleFile, Rules};

/// Loads every variant of a file, and reports all that is wrong with them.
pub fn check(file: &RuleFile) -> Report {
    match file.as_zrf() {
        Some(zrf) => zrf_lint::warnings::check(zrf),
        None => zrf_lint::warnings::check_loading(
            file.variants().map(|variant| (variant.title(), variant)),
            |variant| Ok(Rules::load(variant)?.ir().clone()),
        ),
    }
}
