//! The keys of `[turns]`.

use super::{List, Name, Optional};

tables! {
    /// Who moves when, and which moves are forced.
    pub struct Turns {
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
}

keywords! {
    /// When a side may pass. The default is never.
    pub enum Pass { Never, WhenStuck, Always }
}

same_variants!(Pass, Pass: Never, WhenStuck, Always);
