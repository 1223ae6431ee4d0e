//! Text to a typed tree: the grammar, includes, macros and the AST.

pub mod ast;
mod balance;
mod expand;
mod family;
mod file;
mod fingerprint;
mod include;
mod layout;
mod macros;
mod mistakes;
mod node;
mod parse;
mod print;
mod read;
mod resolve;
mod sections;
pub mod tokens;
mod variant;

pub use family::Family;
pub use file::ZrfFile;
pub use fingerprint::Fingerprint;
pub use include::{included_by, read_text};
pub use layout::formatted;
pub use macros::MacroUse;
pub use mistakes::noting_smart_quotes;
pub use read::{CONDITION_KEYWORDS, INSTRUCTION_KEYWORDS, keywords_in};
pub use sections::Sections;
pub use variant::ZrfVariant;
