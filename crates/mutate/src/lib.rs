//! Mutation testing for the equivalence check: edits of rule files whose effect is known, and an independent oracle.
//!
//! - A [`Rewrite`] preserves the semantics of a game, so the check must never call the result different.
//! - A [`Mutation`] makes one small mistake. Most mutants are another game, but some are equivalent to the original.
//! - The [`Oracle`] tells which, as far as playing both games can. The check must never prove a mutant equivalent that
//!   the oracle has shown to differ.
//!
//! The edits work on S-expressions, after [`flatten`] has made a variant stand alone. This crate uses `zrf` only to load
//! and play games. It must not use `zrf::equiv` or the resolved rules, so that it shares no mistake with what it tests.

mod flatten;
mod mutation;
mod names;
mod normalise;
mod oracle;
mod rewrite;
mod sexpr;

pub use self::{
    flatten::{expand, flatten},
    mutation::{Mutant, Mutation},
    oracle::{Oracle, OracleVerdict},
    rewrite::{OldNames, Rewrite, Rewritten, validate_rewrite},
    sexpr::Node,
};

/// Starts the game that a tree describes.
pub fn start(game: &Node) -> zrf::Result<zrf::Game> {
    let file = zrf::RuleFile::from_text("edited.zrf", &game.to_string())?;
    zrf::Game::new(zrf::Rules::load(file.default_variant())?)
}
