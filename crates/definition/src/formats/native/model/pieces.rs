//! The keys of a piece.

use super::{List, Located, MoveEntry, Name, Optional, PerPlayer, PieceCount, Zone};

tables! {
    /// A type of piece.
    #[derive(Default)]
    pub struct Piece {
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
    pub struct Promotion {
        /// The zone.
        #[serde(rename = "in")]
        pub zone: Located<Zone>,
        /// What it may become. With the piece itself among them, the promotion is optional.
        pub to: Located<List<Name>>,
    }

    /// A move of two unmoved pieces along one rank, over empty squares.
    pub struct Castling {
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
}

strings! {
    /// The piece's capital letter in FEN. Otherwise one is chosen by its moves and its name.
    Letter = "^[A-Z]$";
}
