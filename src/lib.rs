//! Runs board games written in ZRF, the rule language of Zillions of Games.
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
//! No input makes it panic or run without end: what is faulty or too large gives an [`Error`].
//! The default feature `cli` builds the `zrf` program, and a library user can turn it off.

// Much that the library works out is so far shown only by the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod convert;
mod diagnostic;
mod engine;
mod equiv;
mod explain;
mod fast;
mod formats;
mod game;
mod ground;
mod limits;
mod lint;
mod notation;
mod rules;
mod search;
mod source;
mod syntax;
#[cfg(feature = "cli")]
mod user_data;
mod variant;
#[cfg(feature = "cli")]
mod web;

pub use diagnostic::{Error, ErrorKind, MacroCall, Span};
pub use engine::{Move, Outcome};
pub use game::{Engine, Game};
pub use rules::Rules;
pub use syntax::{RuleFile, Variant, ast};
