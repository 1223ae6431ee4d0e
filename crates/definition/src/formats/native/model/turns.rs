//! The keys of `[turns]`, `[dice]` and `[setup]`.

use super::{Bounded, Condition, List, Located, Map, Name, Optional, ScalarOrTable};

/// The limit on the turns of an opening, and on those of an order.
pub const MAX_TURNS: u32 = 1_000;
const MAX_TOTAL: u32 = crate::Dice::MAX_TOTAL;

/// A turn such as "White", "White place" or "White neutral", or turns that are repeated.
pub type TurnEntry = ScalarOrTable<String, RepeatedTurns>;
pub type DiceTotal = Bounded<0, MAX_TOTAL>;

tables! {
    /// Who moves when, and which moves are forced.
    #[derive(Default)]
    pub struct Turns {
        /// Turns that are played once. Each is a player, then perhaps whose pieces move, and the only kind of move allowed.
        pub opening: Optional<List<TurnEntry>>,
        /// The turns that are repeated, written as in `opening`. The default is one for each player.
        pub order: Optional<List<TurnEntry>>,
        /// Who moves first, after any opening.
        pub first: Optional<Name>,
        /// The players whose moves are chosen by chance, each as likely as any other. They cannot win or lose.
        pub random: Optional<List<Name>>,
        /// After a move of which this holds, the same player moves again.
        pub again: Optional<Condition>,
        /// Whether captures are forced. They then have the kind `capturing`.
        pub must_capture: Optional<bool>,
        /// Kinds of move. A side must play a move of the first kind of which it has one.
        pub priority: Optional<List<Name>>,
        pub forced: Option<Forced>,
        pub pass: Option<Pass>,
    }

    /// Turns that are played several times over.
    pub struct RepeatedTurns {
        /// The turns.
        pub turns: Located<List<String>>,
        /// How often they are played.
        pub times: Bounded<1, MAX_TURNS>,
    }

    /// Dice that are rolled before each turn after the opening. Moves use the roll with `roll` and `steps`.
    pub struct Dice {
        /// The number of faces, from 1 up, or the number on each. The default is 6.
        pub faces: Optional<List<DiceTotal>>,
        /// How many dice are rolled and added up. The default is 1.
        pub count: Option<Bounded<1, 10>>,
    }

    /// A random starting array.
    pub struct Setup {
        /// The first player's squares whose pieces are shuffled.
        pub shuffle: Located<String>,
        /// The pieces that start on squares of different colours.
        pub opposite_colours: Optional<List<Name>>,
        /// For a piece, the type of which it must have one on either side.
        pub between: Option<Map<Name>>,
        /// Whether each player's array is shuffled by itself. Otherwise the others get the image of the first.
        pub independent: Option<bool>,
    }
}

keywords! {
    /// When a side may pass. The default is never, and with dice when stuck.
    pub enum Pass { Never, WhenStuck, Always }

    /// Which moves of a higher kind exclude the others: legal ones (the default), or as in ZRF also those that would
    /// leave a royal piece attacked.
    pub enum Forced { Legal, PseudoLegal }

    /// The roll of the dice is the number of steps in the move's first step or slide.
    pub enum Steps { Roll }
}

same_variants!(Pass, Pass: Never, WhenStuck, Always);
