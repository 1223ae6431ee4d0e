//! The keys of a native definition and their types: the one model behind the reader, the writer and the schema.
//!
//! Names, squares and directions are still text here. Fields are in the order in which they are written, and the
//! doc comments are the descriptions in the schema, so they address the author of a definition.

use serde::{Deserialize, Serialize};

use super::value::{Bounded, CountOrLabels, List, Located, Map, ScalarOrTable};

/// The newest version of the format. Every earlier one must stay readable.
pub(super) const VERSION: u32 = 1;
const MAX_LINES: u32 = crate::Board::MAX_LINES as u32;

/// A key that may be left out.
pub(super) type Optional<T> = Option<Located<T>>;
/// One value for both players, or a table with a value for each.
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
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case", deny_unknown_fields, expecting = "a table")]
        $table
    )*};
}

/// Declares values that are one of a few words.
macro_rules! keywords {
    ($($keyword:item)*) => {$(
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case")]
        $keyword
    )*};
}

/// Declares strings that have a syntax. The pattern is only for the schema: the reader checks more, and says why.
macro_rules! strings {
    ($($(#[$doc:meta])* $name:ident = $pattern:literal;)*) => {$(
        $(#[$doc])*
        #[derive(PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(extend("pattern" = $pattern)))]
        pub(super) struct $name(pub String);
    )*};
}

tables! {
    /// A board game for two players on a rectangle. Everything is written for the first player, who sits in the south.
    #[cfg_attr(test, schemars(title = "A native definition of zrf"))]
    pub(super) struct Document {
        /// The version of the format.
        pub format: Bounded<1, VERSION>,
        /// The name of the game.
        pub title: Located<String>,
        /// Any text about the game.
        pub description: Option<String>,
        /// The two players, the south first. The default is White and Black.
        #[cfg_attr(test, schemars(extend("type" = "array", "minItems" = 2, "maxItems" = 2, "uniqueItems" = true)))]
        pub players: Optional<List<Name>>,
        /// The result for a side that is in check and has no move. The default is a loss.
        pub checkmate: Optional<Verdict>,
        /// The result for a side that is not in check and has no move. The default is a draw.
        pub stalemate: Optional<Verdict>,
        /// The result for the side that brings a position about for the third time. The default is a draw.
        pub repetition: Optional<Verdict>,
        pub board: Located<Board>,
        /// Named sets of squares, such as "a1 c2-f3". They are mirrored for the second player, unless each has their own.
        pub zones: Option<Map<Zone>>,
        pub turns: Optional<Turns>,
        pub chains: Optional<Chains>,
        /// The types of piece, by name.
        #[cfg_attr(test, schemars(extend("minProperties" = 1, "maxProperties" = crate::MAX_PIECES)))]
        pub pieces: Located<Map<Piece>>,
        /// Tested in this order, and before checkmate, repetition and stalemate.
        pub goals: Optional<List<Goal>>,
    }

    /// The squares.
    pub(super) struct Board {
        /// The number of files, or their labels from the west.
        pub files: Located<Lines>,
        /// The number of ranks, or their labels from the south.
        pub ranks: Located<Lines>,
        /// Squares that are not there. They are not mirrored.
        pub holes: Optional<String>,
        /// The names of squares beside the board, such as "x1 x2". Only a jump reaches one.
        pub extra: Optional<String>,
    }

    /// Who moves when, and which moves are forced.
    pub(super) struct Turns {
        /// Turns that are played once: each is a player, and may add the only kind of move allowed.
        pub opening: Optional<List<String>>,
        /// Who moves first, after any opening.
        pub first: Optional<Name>,
        /// Whether captures are forced. They then have the kind `capturing`.
        pub must_capture: Optional<bool>,
        /// Kinds of move. A side must play a move of the first kind of which it has one.
        pub priority: Optional<List<Name>>,
        pub pass: Option<Pass>,
    }

    /// The rules for moves with `then`, after which the same piece moves again.
    pub(super) struct Chains {
        /// Whether only the chains with the most steps may be played.
        pub longest: Option<bool>,
        /// Whether a chain may be broken off.
        pub may_stop: Option<bool>,
        pub remove: Option<Removal>,
        pub promotion: Option<PromotionInChain>,
        /// Whether a jump must land where the chain can go on, if it can anywhere.
        pub must_go_on: Option<bool>,
    }

    /// A type of piece.
    #[derive(Default)]
    pub(super) struct Piece {
        pub letter: Optional<Letter>,
        /// Whether it may not be left attacked.
        pub royal: Option<bool>,
        /// Where such pieces start. A table may have `neutral`, for pieces that never move and are enemies to both.
        pub start: Optional<Zone>,
        /// How many each side holds at the start.
        pub hand: Optional<PerPlayer<PieceCount>>,
        /// XBetza, or moves as tables.
        pub moves: Optional<List<MoveEntry>>,
        /// The zone on whose empty squares it may be put from the hand, or "anywhere".
        pub drops: Optional<Zone>,
        /// A zone from which it may bring a friend onto the square that it leaves with its first move.
        pub gating: Optional<Zone>,
        pub castling: Optional<List<Castling>>,
        /// The first whose zone it lands in counts.
        pub promotion: Optional<List<Promotion>>,
    }

    /// A change of type on landing in a zone.
    pub(super) struct Promotion {
        /// The zone.
        #[serde(rename = "in")]
        pub zone: Located<Zone>,
        /// What it may become. With the piece itself among them, the promotion is optional.
        pub to: Located<List<Name>>,
    }

    /// A move of two unmoved pieces along one rank, over empty squares.
    pub(super) struct Castling {
        /// The only player who has it. Otherwise both do, mirrored.
        pub side: Optional<Name>,
        /// Where the piece stands. The default is its starting square.
        pub from: Optional<String>,
        /// Where the piece goes.
        pub to: Located<String>,
        /// Where the partner stands.
        pub partner: Located<String>,
        /// Where the partner goes. The default is the last square that the piece crosses.
        pub partner_to: Optional<String>,
        /// What the partner may be. The default is the type that starts on its square.
        pub with: Optional<List<Name>>,
        /// The squares that must not be attacked. For a royal piece, the default is its own and those it crosses.
        pub safe: Optional<String>,
    }

    /// A move with conditions or effects.
    #[derive(Default, PartialEq)]
    #[cfg_attr(test, schemars(transform = super::schema::one_key_of(&Move::SHAPES)))]
    pub(super) struct Move {
        /// Its shape in XBetza.
        pub betza: Optional<String>,
        /// Its shape as legs, which are walked in order with the piece picked up.
        pub legs: Optional<List<Leg>>,
        pub symmetry: Option<Symmetry>,
        /// The only player who has it.
        pub side: Optional<Name>,
        /// The zone in which it must start.
        pub from: Optional<Zone>,
        /// Whether the piece must be unmoved (true) or must have moved (false).
        pub first: Option<bool>,
        /// For a direction from where it stands, an extra square or `here`: what that must hold.
        #[serde(rename = "if")]
        pub conditions: Option<Map<String>>,
        /// What it may become, in place of its promotions.
        pub becomes: Optional<List<Name>>,
        /// Whether the piece still counts as unmoved afterwards.
        pub keeps_unmoved: Option<bool>,
        /// Whether it leaves a copy behind.
        pub copy: Option<bool>,
        /// Whether it comes from the hand by its first leg, which is a jump.
        pub drop: Optional<bool>,
        /// A label by which turns and chains refer to it. The default is `ordinary`.
        pub kind: Optional<Name>,
        /// The kind of move with which the piece must go on, if it has one.
        pub then: Optional<Name>,
        /// Whether the piece stays where it is.
        pub stay: Optional<bool>,
        /// The zone in which it must land.
        #[serde(rename = "in")]
        pub zone: Optional<Zone>,
    }

    /// One straight part of a move.
    #[derive(Default, PartialEq)]
    pub(super) struct Leg {
        pub start: Optional<LegStart>,
        /// A direction in which it goes once.
        pub step: Optional<Direction>,
        /// A direction in which it goes repeatedly, over empty squares.
        pub slide: Optional<Direction>,
        /// A zone to any square of which it goes, or "anywhere".
        pub jump: Optional<Zone>,
        /// The fewest steps of a slide.
        pub min: Option<StepCount>,
        /// The most steps of a slide.
        pub max: Option<StepCount>,
        /// The zone in which it must end.
        #[serde(rename = "in")]
        pub zone: Optional<Zone>,
        /// What its end must hold. The default is "empty", and for the landing "empty or enemy".
        pub onto: Optional<String>,
        /// For a direction from its end, an extra square or `here`: what that must hold.
        #[serde(rename = "if")]
        pub conditions: Option<Map<String>>,
        /// Whether the piece is put down here, and not at the end of the last leg.
        pub land: Option<bool>,
        #[serde(rename = "do")]
        pub effects: Optional<List<Effect>>,
    }

    /// A condition that ends the game.
    #[cfg_attr(test, schemars(transform = super::schema::one_key_of(&Goal::OBJECTIVES)))]
    pub(super) struct Goal {
        /// The result for the side of which the condition holds.
        pub result: Verdict,
        /// The only player to whom it applies.
        pub side: Optional<Name>,
        /// Holds of a side that has exactly so many pieces left: of one of the types in `of`, or else in all.
        pub left: Optional<PieceCount>,
        /// Holds of a side that has just lost such a piece.
        pub captured: Optional<List<Name>>,
        /// Holds of a side that has a piece in this zone.
        pub reach: Optional<Zone>,
        /// Holds of a side that has a piece on every square of this zone.
        pub fill: Optional<Zone>,
        /// Holds of a side that has so many pieces of one type in a row.
        pub line: Optional<Bounded<2, MAX_LINES>>,
        /// The directions of a `line`. The default is all four.
        pub along: Optional<List<Direction>>,
        /// The types of piece that count. The default is all.
        pub of: Optional<List<Name>>,
    }
}

impl Move {
    /// The keys of which a move has exactly one.
    pub const SHAPES: [&str; 2] = ["betza", "legs"];
}

impl Goal {
    /// The keys of which a goal has exactly one.
    pub const OBJECTIVES: [&str; 5] = ["left", "captured", "reach", "fill", "line"];
}

keywords! {
    /// How a game ends for one side.
    pub(super) enum Verdict { Win, Loss, Draw }

    /// When a side may pass. The default is never.
    pub(super) enum Pass { Never, WhenStuck, Always }

    /// When captured pieces leave the board. Until then they are in the way. The default is at once.
    pub(super) enum Removal { AtOnce, AtEnd }

    /// Whether a chain goes on after a promotion (the default), stops there, or promotes only where it ends.
    pub(super) enum PromotionInChain { GoesOn, Stops, AtEnd }

    /// Adds all eight rotations and reflections of the move, or its mirror image. Zones stay as they are.
    pub(super) enum Symmetry { Full, LeftRight, None }

    /// Where the leg starts, if not where the last one ended. Without a motion, the leg is that square.
    pub(super) enum LegStart { Origin, Landing }
}

strings! {
    /// One word of letters, digits and - _ + ' .
    Name = r#"^[^\s"();]+$"#;
    /// The piece's capital letter in FEN. Otherwise one is chosen by its moves and its name.
    Letter = "^[A-Z]$";
    /// A compass letter for each square, as in "n", "se", or "nne" for a knight's leap.
    Direction = "^[nsew]+$";
    /// What happens at the end of a leg.
    Effect = r"^(capture|lift|put|convert|disturb|(change|create|create enemy) \S+)$";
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

same_variants!(Verdict, Verdict: Win, Loss, Draw);
same_variants!(Pass, Pass: Never, WhenStuck, Always);
same_variants!(PromotionInChain, ChainPromotion: GoesOn, Stops, AtEnd);

impl Symmetry {
    pub fn transformations(self) -> &'static [crate::Symmetry] {
        match self {
            Self::Full => &crate::SYMMETRIES,
            Self::LeftRight => &crate::SYMMETRIES[..2],
            Self::None => &crate::SYMMETRIES[..1],
        }
    }
}
