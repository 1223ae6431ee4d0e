//! The keys of stacks, sowing and surrounding.

use super::{Bounded, Direction, List, Located, Map, Optional, ScalarOrTable, Zone};

pub type Height = Bounded<1, { crate::MAX_HEIGHT }>;

tables! {
    /// Pieces of this type and of one owner may stand on one square.
    pub struct Stack {
        /// The height of each stack at the start, or a table from squares to heights. The default is 1.
        pub start: Optional<ScalarOrTable<Height, Map<Height>>>,
        /// The greatest height. The default is all the pieces that there are at the start.
        pub max: Optional<Height>,
        /// Whether a move takes the whole stack, and not its top piece.
        pub whole: Option<bool>,
        /// The height from which no enemy stack can land on it.
        pub safe: Option<Height>,
    }

    /// A move that lifts a stack, and puts its pieces one by one on the squares that follow.
    pub struct Sowing {
        /// The direction, which is usually a link that runs in a circle.
        pub along: Located<Direction>,
        /// The zone that the stack must be in.
        pub from: Optional<Zone>,
        /// Whether the emptied square is passed over when the sowing comes round to it.
        pub skip_origin: Option<bool>,
        /// The side moves again if the last piece lands in this zone.
        pub again: Optional<Zone>,
        /// A further condition for that, which is tested after the move.
        pub again_if: Optional<super::Condition>,
        pub capture: Optional<SowingCapture>,
    }

    /// What the last piece of a sowing captures.
    pub struct SowingCapture {
        /// The zone that it must land in.
        #[serde(rename = "in")]
        pub zone: Located<Zone>,
        /// The heights of which it must make one. That stack is captured.
        pub at: Located<List<Height>>,
        /// Whether the stacks sown before it are captured too, for as long as they meet `in` and `at`.
        pub run: Optional<bool>,
        /// A direction in which there must be another stack, which is captured too.
        pub opposite: Optional<Direction>,
        /// Whether a capture that would empty the zone takes nothing.
        pub spare_last: Option<bool>,
        /// The square on which the side's captures are stacked.
        pub to: Located<Zone>,
    }

    /// A move captures the enemy groups next to its landing square that have no empty neighbour.
    pub struct Surround {
        /// The directions in which squares are neighbours. The default is across each edge.
        pub along: Optional<List<Direction>>,
        /// Whether a move may leave its own group surrounded, which is then removed. The default is false.
        pub suicide: Option<bool>,
        /// Whether a single piece that has just captured a single piece is safe from being captured alone at once.
        pub ko: Option<bool>,
    }
}
