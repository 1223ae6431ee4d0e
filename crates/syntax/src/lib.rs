//! The ZRF front end, and the printer that turns `Rules` back into ZRF.
//!
//! A [`ZrfFile`] goes through these stages, each a module:
//!
//! 1. `balance` checks parentheses, quotes and nesting, so that `parse` can run the pest grammar safely.
//! 2. `include` splices in other files, and `macros` collects the definitions.
//! 3. `expand` expands macros lazily, one variant at a time.
//! 4. `read` gives keywords their meaning, and builds the [`ast`].
//! 5. `sections` lays a variant over its game, and `resolve` looks names up and builds `Rules`.
//!
//! [`print_rules`] goes the other way. [`tokens`], [`format_source`] and [`IncludeTree`] serve editors, and work on
//! files that do not load.
//!
//! # Invariants
//!
//! - This is the only crate that knows ZRF's syntax. It knows no other format, and does not play games.
//! - Every stage is bounded by `zrf_base::limits`, and reports as many errors as it can before it stops.
//! - Printed rules load again as the same game, with the same moves in the same order.

pub mod ast;
mod balance;
mod directives;
mod expand;
mod file;
mod fingerprint;
mod format;
mod hints;
mod include;
mod include_tree;
mod macros;
mod node;
mod parse;
mod pretty;
mod printer;
mod read;
mod resolve;
mod sections;
mod tokens;
mod variant;

pub use file::ZrfFile;
pub use fingerprint::Fingerprint;
pub use format::format_source;
pub use hints::with_smart_quote_hints;
pub use include::{included_by, read_text};
pub use include_tree::{IncludeTree, SourceFile};
pub use macros::MacroUse;
pub use printer::print_rules;
pub use read::keywords_in;
pub use sections::Sections;
pub use tokens::{DIRECTIVE, Token, TokenKind, is_space, tokens};
pub use variant::ZrfVariant;
