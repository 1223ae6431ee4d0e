//! The keys of a goal.

use super::{Bounded, Direction, List, MAX_LINES, Name, Optional, PieceCount, Zone};

tables! {
    /// A condition that ends the game.
    #[cfg_attr(test, schemars(transform = crate::formats::native::schema::one_key_of(&Goal::OBJECTIVES)))]
    pub struct Goal {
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

impl Goal {
    /// The keys of which a goal has exactly one.
    pub const OBJECTIVES: [&str; 5] = ["left", "captured", "reach", "fill", "line"];
}

keywords! {
    /// How a game ends for one side.
    pub enum Verdict { Win, Loss, Draw }
}

same_variants!(Verdict, Verdict: Win, Loss, Draw);
