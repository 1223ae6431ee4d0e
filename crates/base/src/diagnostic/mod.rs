//! Places in source text, and the errors that point at them.

mod error;
mod errors;
mod excerpt;
mod span;
mod wording;

pub use error::{Error, ErrorKind};
pub use errors::Errors;
pub use span::{MacroCall, Span};
pub use span::{Origin, SourceText};
pub use wording::{counted, did_you_mean, grouped, joined_lines, listed, printable, shortened};

pub type Result<T, E = Error> = std::result::Result<T, E>;
