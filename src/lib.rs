//! Runs, compares and converts board games written in ZRF, the rule language of Zillions of Games.
//!
//! A [`RuleFile`] lists its [`Variant`]s. [`Rules::load`] resolves one, and a [`Game`] plays it.
//! The typed syntax tree is in [`ast`].
//!
//! ```
//! use zrf::{Game, RuleFile, Rules};
//!
//! let file = RuleFile::open("zrf-samples/draughts.zrf")?;
//! let mut game = Game::new(Rules::load(file.variant("English Draughts")?)?)?;
//!
//! while let Some(step) = game.legal_moves().first().cloned() {
//!     println!("{}", game.notation(&step));
//!     game.play(step)?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), zrf::Error>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | Inspect a move or a position | [`Game::inspect`], [`Game::piece_at`] |
//! | Choose a move, or prove a win | [`search`] |
//! | Find the mistakes of a game | [`analysis`] |
//! | Prove two rule sets the same, or see where they differ | [`equiv`] |
//! | Write a game for another program | [`convert`], [`formats`] |
//! | Find bugs in rules, or explain a move | [`lint`] |
//! | Run a game with seats, clocks and undo | [`session`] |
//! | Analyse the rules themselves | [`ir`], [`ground`] |
//!
//! Work that may take long is given a [`Budget`]. No input makes the library panic or run without end: what is faulty
//! or too large gives an [`Error`]. The default feature `cli` builds the `zrf` program, and a library user can turn it off.

#![warn(missing_docs)]

pub mod analysis;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;
mod catalog;
pub mod convert;
pub mod equiv;
pub mod formats;
mod game;
pub mod ground;
pub mod lint;
mod pgn;
mod rule_file;
mod rules;
pub mod samples;
pub mod saved_game;
pub mod search;
pub mod selection_screen;
pub mod session;
pub mod syntax;
mod variant;

pub use zrf_base::{
    Budget,
    diagnostic::{Error, ErrorKind, MacroCall, Result, Span},
    limits, source,
};
pub use zrf_engine::game::Engine;
pub use zrf_rules as ir;
pub use zrf_rules::interpreter::{Move, Outcome};

pub use self::{
    catalog::Catalog,
    game::*,
    rule_file::RuleFile,
    rules::{Rules, RulesSource},
    samples::locate,
    variant::Variant,
};

/// The typed tree of a rule file, after includes and macros.
///
/// It says what was written, and no more: names are not yet looked up, and a variant holds only
/// its own sections. Where only a look-up can tell two readings apart, as in `(create a b)`, the
/// tree keeps the words as they came. Every name and string has a [`Span`], which
/// also knows the macro calls that it came through.
///
/// ```
/// let file = zrf::RuleFile::open("zrf-samples/chess.zrf")?;
/// let game = file.default_variant().syntax()?;
/// let knight = game.pieces.iter().find(|piece| piece.name.as_str() == "Knight").unwrap();
/// assert_eq!(knight.moves.len(), 8);
///
/// let call = knight.moves[0].span.macro_calls().next().unwrap();
/// assert_eq!(call.name(), "leap");
/// # Ok::<(), zrf::Error>(())
/// ```
pub mod ast {
    pub use zrf_syntax::ast::*;
}

/// Pieces of sentences, as the library's own messages use them.
pub mod wording {
    pub use zrf_base::diagnostic::{
        counted, did_you_mean, grouped, joined_lines, listed, printable, shortened,
    };
    pub use zrf_session::{counter_text, goal_text, sum_text};
}
