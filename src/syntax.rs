//! Tools for ZRF as text, such as a formatter or an editor needs. They work on files that do not load.
//!
//! For the typed tree of a file that does load, see [`Variant::syntax`](crate::Variant::syntax). To get ZRF text from
//! loaded rules, see [`Rules::to_zrf`](crate::Rules::to_zrf).
//!
//! ```
//! use zrf::syntax::{TokenKind, format_source, keywords_in, tokens};
//!
//! let text = "(game\n(players   White Black)) ; unfinished";
//! assert_eq!(format_source("new.zrf", text)?, "(game\n  (players White Black))  ; unfinished\n");
//!
//! let names = tokens(text).filter(|token| token.kind == TokenKind::Name).map(|token| token.text);
//! assert_eq!(names.collect::<Vec<_>>(), ["game", "players", "White", "Black"]);
//!
//! assert!(keywords_in(["board", "game"].into_iter()).contains(&"grid"));
//! # Ok::<(), zrf::Error>(())
//! ```

pub use zrf_syntax::{
    Fingerprint, IncludeTree, SourceFile, Token, TokenKind, format_source, is_space, keywords_in, tokens,
};
