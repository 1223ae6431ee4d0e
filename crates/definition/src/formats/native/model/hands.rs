//! The keys of hands and drops.

use super::{Bounded, Name, Optional};

tables! {
    /// What becomes of captured pieces, and the rules for all drops.
    #[derive(Default)]
    pub struct Hands {
        /// Whose hand a captured piece goes to. Each such type that has no drops of its own may be dropped anywhere.
        pub captures: Optional<Captures>,
        /// The type that a promoted piece turns back into when it is captured, unless it has `captured-as`.
        pub demote: Optional<Name>,
        /// Whether a piece may be dropped only where it could move on.
        pub mobile: Option<bool>,
        /// Whether a side that can drop a piece must do so.
        pub must_drop: Optional<bool>,
        /// Whether a piece that a move creates is taken from its owner's hand, if there is one.
        pub create: Option<bool>,
    }

    /// Drops of one type that are not allowed.
    #[derive(Default)]
    pub struct DropLimits {
        /// It may not be dropped on a file where the side already has so many of it.
        pub per_file: Option<Bounded<1, 100>>,
        /// Whether the drop may give check. The default is true.
        pub check: Option<bool>,
        /// Whether the drop may give checkmate. The default is true.
        pub mate: Option<bool>,
    }
}

keywords! {
    /// Whose hand a captured piece goes to.
    pub enum Captures { Captor, Owner }
}
