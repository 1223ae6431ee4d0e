//! What a caller asks of a conversion.

use zrf_definition::formats::Format;
use zrf_rules::Ignored;

/// A text that is not proved has agreed with its source in this many seeded random games.
pub const TESTED_GAMES: usize = 2_000;

/// What to convert to, and what to do if the result is not the same game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The format to write.
    pub format: Format,
    /// What to do about a game that does not convert exactly.
    pub mode: Mode,
    /// The kinds of rule that may differ. All else is still proved, and the text's header names them.
    pub ignored: Ignored,
    /// Whether a text may be written without a proof, if it agrees with its source in [`TESTED_GAMES`] random games.
    /// Half of the budget is then kept for those.
    pub allows_unproved: bool,
    /// A number to add to the game's name, so that it differs from another that goes in the same file.
    pub name_suffix: Option<usize>,
}

/// What to do about a game that does not convert exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Refuse it and explain why: prove that the rest is the same, and search for a game that shows the difference.
    #[default]
    Exact,
    /// Refuse it as soon as one loss is known. This is faster, for converting many games.
    VerdictOnly,
    /// Write the nearest game, with the differences listed in its header.
    Lossy,
}

impl Options {
    /// An exact conversion, in which no rule is ignored.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            mode: Mode::default(),
            ignored: Ignored::default(),
            allows_unproved: false,
            name_suffix: None,
        }
    }

    /// Sets [`mode`](Self::mode).
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Sets [`ignored`](Self::ignored).
    pub fn ignoring(self, ignored: Ignored) -> Self {
        Self { ignored, ..self }
    }

    /// Sets [`allows_unproved`](Self::allows_unproved).
    pub fn allowing_unproved(self, allows_unproved: bool) -> Self {
        Self { allows_unproved, ..self }
    }

    /// Sets [`name_suffix`](Self::name_suffix).
    pub fn with_name_suffix(self, name_suffix: Option<usize>) -> Self {
        Self { name_suffix, ..self }
    }
}
