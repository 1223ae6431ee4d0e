//! Text to a typed tree: the grammar, includes, macros and the AST.

pub mod ast;
mod balance;
mod catalog;
mod expand;
mod include;
mod macros;
mod node;
mod parse;
mod print;
mod read;
mod rule_file;
mod variant;

pub(crate) use catalog::Catalog;
pub(crate) use read::{CONDITION_KEYWORDS, INSTRUCTION_KEYWORDS};
pub use rule_file::RuleFile;
pub use variant::Variant;
