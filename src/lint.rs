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

use zrf_lint::warnings::{DefinedGame, check_definitions};

use crate::{Result, RuleFile, Rules, Variant};

/// Loads every variant of a file, and reports all that is wrong with them.
pub fn check(file: &RuleFile) -> Report {
    match file.as_zrf() {
        Some(zrf) => zrf_lint::warnings::check(zrf),
        None => check_definitions(file.variants().map(|variant| (variant.title(), variant)), defined_game),
    }
}

fn defined_game(variant: Variant) -> Result<DefinedGame> {
    let rules = Rules::load(variant)?;
    let pieces = rules.definition().into_iter().flat_map(|definition| &definition.pieces);
    Ok(DefinedGame {
        rules: rules.ir().clone(),
        pieces: pieces.map(|piece| piece.span.clone()).collect(),
        ineffective: rules.definition().map(|definition| definition.warnings.clone()).unwrap_or_default(),
    })
}
