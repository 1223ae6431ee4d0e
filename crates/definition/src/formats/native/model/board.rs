//! The keys of `[board]`.

use super::{Lines, Located, Optional};

tables! {
    /// The squares.
    pub struct Board {
        /// The number of files, or their labels from the west.
        pub files: Located<Lines>,
        /// The number of ranks, or their labels from the south.
        pub ranks: Located<Lines>,
        /// Squares that are not there. They are not mirrored.
        pub holes: Optional<String>,
        /// The names of squares beside the board, such as "x1 x2". Only a jump reaches one.
        pub extra: Optional<String>,
    }
}
