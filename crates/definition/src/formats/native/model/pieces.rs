//! The keys of a piece.

use super::{
    List, Located, Map, MoveEntry, Name, Optional, PerPlayer, PieceCount, ScalarOrTable, SideEffect, Trigger,
    Zone,
};

tables! {
    /// A type of piece.
    #[derive(Default)]
    pub struct Piece {
        pub letter: Optional<Letter>,
        /// The figure that is drawn for it, such as "queen", or the name of the piece as which it is disguised.
        pub look: Optional<String>,
        /// Whether opponents cannot tell it from the piece that `look` names.
        pub secret: Optional<bool>,
        /// A line on how it moves.
        pub help: Option<String>,
        /// Whether it may not be left attacked.
        pub royal: Option<bool>,
        /// Whether any side may move a neutral piece of this type.
        pub shared: Option<bool>,
        /// Whether it cannot be captured, as for a wall.
        pub immune: Option<bool>,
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
        pub drop_limits: Optional<super::DropLimits>,
        /// What it is in the captor's hand, if not itself.
        pub captured_as: Optional<Name>,
        /// A zone in which it may come from the hand onto the square that a piece leaves with its first move.
        pub enters: Optional<Zone>,
        pub stack: Optional<super::Stack>,
        pub sow: Optional<super::Sowing>,
        pub castling: Optional<List<Castling>>,
        /// The first that fits a move counts.
        pub promotion: Optional<List<Promotion>>,
        /// Side effects of its moves.
        pub effects: Optional<List<SideEffect>>,
    }

    /// A change of type on moving.
    pub struct Promotion {
        /// The zone. The default is anywhere.
        #[serde(rename = "in")]
        pub zone: Optional<Zone>,
        pub when: Option<Crossing>,
        /// The moves that promote. The default is all but drops.
        pub on: Option<Trigger>,
        /// What it may become. With the piece itself among them, the promotion is optional.
        pub to: Located<List<Name>>,
        /// Whether the piece may also stay as it is.
        pub optional: Option<bool>,
        /// The zone on landing in which it must promote. Elsewhere the promotion is then optional.
        pub forced: Optional<Zone>,
        /// A type may be chosen only while the side has fewer than so many on the board: one number, or one for each type.
        pub limit: Optional<ScalarOrTable<PieceCount, Map<PieceCount>>>,
    }

    /// A move of two unmoved pieces along one rank, over empty squares.
    pub struct Castling {
        /// The only player who has it. Otherwise both do, mirrored.
        pub side: Optional<Name>,
        /// The squares that the piece may stand on. The default is its starting square.
        pub from: Optional<String>,
        /// Where the piece goes.
        pub to: Located<String>,
        /// Where the partner stands, or "east" or "west" for any square on that side of the piece.
        pub partner: Located<String>,
        /// Where the partner goes. The default is the last square that the piece crosses.
        pub partner_to: Optional<String>,
        /// What the partner may be. The default is the type that starts on its square.
        pub with: Optional<List<Name>>,
        /// The squares that must not be attacked. For a royal piece, the default is its own and those it crosses.
        pub safe: Optional<String>,
        /// The kind of move with which the piece must go on, if it has one.
        pub then: Optional<Name>,
        /// What must hold of the side before the move.
        pub requires: Optional<super::Condition>,
    }
}

keywords! {
    /// How a move must lie with respect to the zone. The default is that it ends there.
    pub enum Crossing { Ends, StartsOrEnds, Enters, Leaves }
}

same_variants!(Crossing, Crossing: Ends, StartsOrEnds, Enters, Leaves);

strings! {
    /// The piece's capital letter in FEN. Otherwise one is chosen by its moves and its name.
    Letter = "^[A-Z]$";
}
