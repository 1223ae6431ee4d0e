//! The keys that say how a game is drawn.

use super::{List, Located, Map, Name, Optional, Zone};

tables! {
    /// How the game is drawn. Squares are not mirrored here, and a named zone means that of every player.
    pub struct Look {
        pub board: Option<BoardStyle>,
        pub pieces: Option<PieceStyle>,
        /// For a player: white, black, red, blue, yellow, green, purple, orange, cyan, pink, brown or grey.
        pub colours: Option<Map<String>>,
        /// Squares to tint. In a table, those of a player are tinted in its colour, and `neutral` ones in nobody's.
        pub shade: Optional<Zone>,
        /// Squares with a rosette, or on a board of points with a dot.
        pub stars: Optional<String>,
        /// Squares that are water. On a board of points, those along both banks.
        pub river: Optional<String>,
        /// Lines to draw, each through the centres of some squares, as in "d1 f3".
        pub lines: Optional<List<String>>,
        /// What players call the marks.
        pub marks: Optional<List<NamedMark>>,
    }

    /// What players call a mark, and when they see it.
    pub struct NamedMark {
        /// A key of `[marks]`.
        pub mark: Located<String>,
        /// Its name on the page. A move that spends it is called so too.
        pub name: String,
        /// The pieces on which it has this name. The default is all.
        pub on: Optional<List<Name>>,
        /// It is shown only while another player has one of these pieces.
        #[serde(rename = "while")]
        pub while_present: Optional<List<Name>>,
    }
}

keywords! {
    /// The surface of the board. The default is points for a graph, and otherwise chequered.
    pub enum BoardStyle { Chequered, Plain, Points, Pits }

    /// What carries the figures of the pieces: nothing (the default), wedges as in shogi, or discs as in xiangqi.
    pub enum PieceStyle { Figures, Wedges, Discs }
}

same_variants!(BoardStyle, BoardStyle: Chequered, Plain, Points, Pits);
same_variants!(PieceStyle, PieceStyle: Figures, Wedges, Discs);
