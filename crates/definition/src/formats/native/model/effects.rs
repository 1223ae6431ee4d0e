//! The keys of side effects, and of the rules that many moves share.

use super::{Effect, Leg, List, Located, Map, Name, Optional, Symmetry, Zone};

tables! {
    /// What a move does to other squares once its piece has landed. Each route that matches has its effects.
    #[derive(Default, PartialEq)]
    pub struct SideEffect {
        pub on: Option<Trigger>,
        /// The types of piece whose moves have it. The default is all.
        pub by: Optional<List<Name>>,
        /// The only kind of move that has it.
        pub kind: Optional<Name>,
        /// The only player whose moves have it.
        pub side: Optional<Name>,
        /// The zone in which a move must land to have it.
        #[serde(rename = "in")]
        pub zone: Optional<Zone>,
        /// Whether a move is possible only if some route matches.
        pub required: Option<bool>,
        /// The leaps and slides from the landing square to the squares that it acts on. Without `betza`, `legs` or
        /// `routes`, it acts on the landing square.
        pub betza: Optional<String>,
        /// What such a square must hold.
        pub onto: Optional<String>,
        /// What happens there.
        #[serde(rename = "do")]
        pub effects: Optional<List<Effect>>,
        /// A route from the landing square.
        pub legs: Optional<List<Leg>>,
        pub symmetry: Option<Symmetry>,
        /// Several routes from the landing square.
        pub routes: Optional<List<Route>>,
    }

    /// One route of a side effect.
    #[derive(PartialEq)]
    pub struct Route {
        /// They are walked from the landing square.
        pub legs: Located<List<Leg>>,
        pub symmetry: Option<Symmetry>,
        /// The only player who has it.
        pub side: Optional<Name>,
    }

    /// What every move of one kind has besides its own keys.
    pub struct Kind {
        /// As `if` in a move. Drops are exempt.
        #[serde(rename = "if")]
        pub conditions: Option<Map<String>>,
        /// As `unless` in a move. Drops are exempt.
        pub unless: Optional<List<Map<String>>>,
        /// As `then` in a move, for those that have none.
        pub then: Optional<Name>,
    }
}

keywords! {
    /// The moves to which it applies: all, all but drops, drops, captures, or moves that are neither drops nor captures.
    pub enum Trigger { Any, Move, Drop, Capture, Quiet }

    /// Whether a piece is attacked by every move that would capture it (the default), or only by one that lands on it.
    pub enum Attacks { Capture, Landing }
}

same_variants!(Trigger, Trigger: Any, Move, Drop, Capture, Quiet);
