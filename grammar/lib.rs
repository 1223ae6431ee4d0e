//! The parser that pest generates from `zrf.pest`.
//!
//! It is a crate of its own because a packaged crate cannot reach files outside its folder.

/// Reads nested lists of names and strings. It knows no keywords, since a macro may stand for any run of items.
#[derive(pest_derive::Parser)]
#[grammar = "zrf.pest"]
pub struct Grammar;
