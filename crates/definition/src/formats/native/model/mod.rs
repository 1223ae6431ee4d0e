//! The keys of a native definition and their types: the one model behind the reader, the writer and the schema.
//!
//! Names, squares and directions are still text here. Fields are in the order in which they are written, and the
//! doc comments are the descriptions in the schema, so they address the author of a definition.

use super::value::{Bounded, CountOrLabels, Decimal, List, Located, Map, ScalarOrTable};

/// The newest version of the format. Every earlier one must stay readable.
pub(super) const VERSION: u32 = 2;
const MAX_LINES: u32 = crate::Board::MAX_LINES as u32;

/// A key that may be left out.
pub(super) type Optional<T> = Option<Located<T>>;
/// One value for all players, or a table with a value for each.
pub(super) type PerPlayer<T> = ScalarOrTable<T, Map<T>>;
pub(super) type Zone = PerPlayer<String>;
/// XBetza, or a table.
pub(super) type MoveEntry = ScalarOrTable<String, Move>;
pub(super) type Lines = CountOrLabels<MAX_LINES>;
pub(super) type PieceCount = Bounded<0, 1_000_000>;
pub(super) type StepCount = Bounded<1, MAX_LINES>;

/// Declares tables. Their keys are in kebab case, and an unknown key is an error.
macro_rules! tables {
    ($($table:item)*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case", deny_unknown_fields, expecting = "a table")]
        $table
    )*};
}

/// Declares values that are one of a few words.
macro_rules! keywords {
    ($($keyword:item)*) => {$(
        #[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case")]
        $keyword
    )*};
}

/// Declares strings that have a syntax. The pattern is only for the schema: the reader checks more, and says why.
macro_rules! strings {
    ($($(#[$doc:meta])* $name:ident = $pattern:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(extend("pattern" = $pattern)))]
        pub struct $name(pub String);
    )*};
}

/// Converts in both directions between a keyword and the type with the same variants in a definition.
macro_rules! same_variants {
    ($keyword:ident, $meaning:ident: $($variant:ident),*) => {
        impl From<$keyword> for crate::$meaning {
            fn from(keyword: $keyword) -> Self {
                match keyword { $($keyword::$variant => Self::$variant),* }
            }
        }

        impl From<crate::$meaning> for $keyword {
            fn from(meaning: crate::$meaning) -> Self {
                match meaning { $(crate::$meaning::$variant => Self::$variant),* }
            }
        }
    };
}

// These follow the macros, which they use.
mod board;
mod effects;
mod goals;
mod hands;
mod look;
mod moves;
mod pieces;
mod stacks;
mod turns;

pub(super) use self::{
    board::*, effects::*, goals::*, hands::*, look::*, moves::*, pieces::*, stacks::*, turns::*,
};

tables! {
    /// A board game. Everything is written for the first player, who sits in the south.
    #[cfg_attr(test, schemars(title = "A native definition of zrf"))]
    pub(super) struct Document {
        /// The version of the format.
        pub format: Bounded<1, VERSION>,
        /// The name of the game.
        pub title: Located<String>,
        /// Any text about the game.
        pub description: Option<String>,
        /// From one to eight players, in the order in which they move and sit. The default is White and Black.
        #[cfg_attr(test, schemars(extend("minItems" = 1, "maxItems" = crate::MAX_PLAYERS, "uniqueItems" = true)))]
        pub players: Optional<List<Name>>,
        /// Named groups of players who win and lose together, and whose pieces are friends.
        pub teams: Option<Map<List<Name>>>,
        /// The result for a side that is in check and has no move. The default is a loss.
        pub checkmate: Optional<Verdict>,
        /// The result for a side that is not in check and has no move. The default is a draw.
        pub stalemate: Optional<Verdict>,
        /// The result for the side that brings a position about for the third time, or a table. The default is a draw.
        pub repetition: Optional<ScalarOrTable<RepetitionResult, Repetition>>,
        /// The moves by each player without progress that draw the game, or a table. The default is no limit.
        pub move_limit: Optional<ScalarOrTable<Times, MoveLimit>>,
        /// The sum that the result `score` compares, such as "Stone + territory". The default is the side's pieces.
        pub score: Optional<String>,
        /// What is added to the score of some players, in whole or half points.
        pub komi: Optional<Map<Decimal>>,
        /// A side is in check while this holds, as it is while a royal piece is attacked.
        pub check: Optional<Condition>,
        pub attacks: Option<Attacks>,
        pub board: Located<Board>,
        pub look: Option<Look>,
        /// Named sets of squares, such as "a1 c2-f3". They are mapped to the other players, unless each has their own.
        pub zones: Option<Map<Zone>>,
        /// Named directions, each as the squares that it leads through, with commas between separate runs.
        pub links: Option<Map<PerPlayer<String>>>,
        pub turns: Optional<Turns>,
        pub dice: Optional<Dice>,
        pub setup: Optional<Setup>,
        pub chains: Optional<Chains>,
        pub hands: Optional<Hands>,
        pub surround: Optional<Surround>,
        /// States that a piece carries with it, each with the types that have it at the start.
        pub marks: Option<Map<List<Name>>>,
        /// For a kind of move, what all such moves share.
        pub kinds: Option<Map<Kind>>,
        /// The types of piece, by name.
        #[cfg_attr(test, schemars(extend("minProperties" = 1, "maxProperties" = crate::MAX_PIECES)))]
        pub pieces: Located<Map<Piece>>,
        /// Moves that several types of piece have.
        pub moves: Optional<List<Move>>,
        /// Side effects of moves.
        pub effects: Optional<List<SideEffect>>,
        /// Whole numbers that belong to the position, by name.
        pub counters: Option<Map<Counter>>,
        /// A move after which one of these holds of the mover may not be played.
        pub illegal: Optional<List<Condition>>,
        /// Conditions with a `result`. They are tested in this order, and before checkmate, the move limit, repetition
        /// and stalemate.
        pub goals: Optional<List<Condition>>,
    }
}

strings! {
    /// One word of letters, digits and - _ + ' .
    Name = r#"^[^\s"();]+$"#;
    /// A compass letter for each square, as in "se" or "nne"; among hexagons a sum such as "n+ne"; or a link.
    Direction = r#"^[^"();]+$"#;
}
