//! Text to a typed tree: the grammar, includes, macros and the AST.

pub mod ast;
mod balance;
mod catalog;
mod expand;
mod family;
mod fingerprint;
mod include;
mod layout;
mod macros;
mod mistakes;
mod node;
mod parse;
mod print;
mod read;
mod rule_file;
mod sections;
pub(crate) mod tokens;
mod variant;

pub(crate) use catalog::Catalog;
pub(crate) use family::Family;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use layout::formatted;
pub(crate) use macros::MacroUse;
pub(crate) use read::{CONDITION_KEYWORDS, INSTRUCTION_KEYWORDS, keywords_in};
pub use rule_file::RuleFile;
pub(crate) use sections::Sections;
pub use variant::Variant;
