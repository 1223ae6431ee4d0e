//! The keys of conditions, and of the rules that are made of them: goals, counters, the move limit and repetition.

use super::{
    Bounded, Direction, List, Located, MAX_LINES, Map, Name, Optional, PerPlayer, PieceCount, ScalarOrTable,
    Symmetry, Zone,
};
use crate::formats::native::value::Amount;

/// The most that a rule may count up to.
pub const MAX_COUNT: u32 = 1_000_000;

/// How often something has happened.
pub type Times = Bounded<1, MAX_COUNT>;

tables! {
    /// A statement about one side. All its keys must hold.
    #[derive(Default, PartialEq)]
    pub struct Condition {
        /// Only in a goal, which must have it: the result for the side of which the condition holds.
        pub result: Optional<Verdict>,
        /// The side is this player.
        pub side: Optional<Name>,
        /// Whether it is the side's turn.
        pub to_move: Optional<bool>,
        /// The side has just made one of these moves, such as "drop Pawn" or "capture to centre".
        #[serde(rename = "move")]
        pub last_move: Optional<List<String>>,
        /// Whether the side has just repeated a position as often as `repetition` asks. Only a goal can tell.
        pub repeated: Optional<bool>,
        /// At least the last so many moves were passes.
        pub passes: Optional<Times>,
        /// The side has given at least so many checks.
        pub checks: Optional<Times>,
        /// The side has exactly so many pieces left: of one of the types in `of`, or else in all.
        pub left: Optional<PieceCount>,
        /// The side has just lost such a piece.
        pub captured: Optional<List<Name>>,
        /// The side has a piece in this zone.
        pub reach: Optional<Zone>,
        /// The side has a piece on every square of this zone.
        pub fill: Optional<Zone>,
        /// The side has so many pieces of one type in a row.
        pub line: Optional<Bounded<2, MAX_LINES>>,
        /// One group of the side's pieces reaches each of these zones. With "all", its pieces are all in one group.
        pub connect: Optional<List<Zone>>,
        /// The directions of a `line`, or from a piece to its neighbours for `connect`. The default is all.
        pub along: Optional<List<Direction>>,
        /// Whether `connect` follows `along` only forwards from its first zone.
        pub one_way: Optional<bool>,
        /// Whether the pieces of a `line` may be of different types.
        pub mixed: Optional<bool>,
        /// The types that count for `left`, `reach`, `fill`, `line` and `connect`. The default is all.
        pub of: Optional<List<Name>>,
        /// Comparisons that all hold, such as "Pawn + 3 Knight in centre > enemy Pawn".
        pub count: Optional<List<String>>,
        /// One of these is somewhere on the board. Each says what `here` and the squares in some directions hold.
        pub pattern: Optional<List<Map<String>>>,
        /// Adds the rotations or reflections of each `pattern`.
        pub symmetry: Optional<Symmetry>,
        /// A piece of the side's of one of these types is attacked.
        pub attacked: Optional<List<Name>>,
        /// Whether the side is to move and has no legal move.
        pub no_move: Optional<bool>,
        /// Whether the side is in check.
        pub in_check: Optional<bool>,
        /// Whether an opponent is in check.
        pub gives_check: Optional<bool>,
        /// Whether the side has no move and is in check.
        pub checkmated: Optional<bool>,
        /// Whether the side has no move and is not in check.
        pub stalemated: Optional<bool>,
        /// The side is to move and has such a legal move: text as for `move`, or a condition on `move`.
        pub can_move: Optional<ScalarOrTable<List<String>, Box<Condition>>>,
        /// This holds of an opponent.
        pub opponent: Optional<Box<Condition>>,
        /// None of these holds.
        pub not: Optional<List<Condition>>,
        /// At least one of these holds.
        pub or: Optional<List<Condition>>,
        /// All of these hold.
        pub and: Optional<List<Condition>>,
    }

    /// A whole number that belongs to the position.
    pub struct Counter {
        /// Its value at the start: a number, or one for each player. The default is 0.
        pub start: Optional<PerPlayer<Amount>>,
        /// Whether there is one for the whole game, and not one for each player.
        pub shared: Option<bool>,
        /// Whether the players see it. The default is true.
        pub shown: Option<bool>,
        /// Whether positions in which it differs count as different for repetition. The default is true.
        pub compared: Option<bool>,
        /// They run in order after each move, with the mover as the side.
        pub updates: Optional<List<Update>>,
    }

    /// A change to a counter.
    #[cfg_attr(test, schemars(transform = crate::formats::native::schema::one_key_of(&Update::OPERATIONS)))]
    pub struct Update {
        /// When it applies. The default is after every move.
        pub when: Optional<Condition>,
        /// A number or a sum that is added.
        pub add: Optional<Amount>,
        /// A number or a sum that becomes its value.
        pub set: Optional<Amount>,
        /// Whose value is `set`. The default is the mover's own.
        #[serde(rename = "for")]
        pub whose: Optional<Whose>,
    }

    /// Ends the game after so many moves without progress.
    pub struct MoveLimit {
        /// The moves by each player.
        pub moves: Times,
        /// What counts as progress. The default is a capture, drop or promotion, or a move by a piece that only advances.
        pub reset: Optional<Condition>,
        /// The game goes on while this holds of the mover.
        pub unless: Optional<Condition>,
        /// The result for the side that has moved last. The default is a draw.
        pub result: Option<Verdict>,
        /// The halfmove clock at the start. The default is 0.
        pub start: Option<Bounded<0, { u32::MAX }>>,
    }

    /// Ends the game when a position comes about again.
    #[derive(Default)]
    pub struct Repetition {
        /// The occurrence that ends the game. The default is the third.
        pub times: Option<Bounded<2, MAX_COUNT>>,
        /// The result for the side that brings it about. The default is a draw.
        pub result: Option<Verdict>,
        /// The player whom the result is for, whoever has repeated the position.
        pub side: Optional<Name>,
        /// The result for a side that has given check with every move since the first occurrence.
        pub perpetual_check: Option<Verdict>,
        pub perpetual_chase: Optional<Chase>,
        pub compares: Option<Compared>,
        /// Occurrences before the last move of which this held do not count.
        pub since: Optional<Condition>,
    }

    /// Xiangqi's rule against threatening one piece with every move of a repetition.
    pub struct Chase {
        /// The result for the side that chases.
        pub result: Verdict,
        /// The types that can chase, from the most valuable. Types of one value share a string: "Horse Cannon".
        pub ranking: Located<List<String>>,
        /// More types that can chase, whose value is never compared.
        pub unranked: Optional<List<Name>>,
        /// Where a side's pieces of the other types cannot be chased.
        pub home: Optional<Zone>,
    }
}

keywords! {
    /// How a game ends for one side. With `score`, the highest score wins.
    pub enum Verdict { Win, Loss, Draw, Score }

    /// The result for the side that brings a position about for the third time, or `none` for no such rule.
    pub enum RepetitionResult { Win, Loss, Draw, Score, None }

    /// What positions must share besides pieces and turn: hands and all `rights` (the default), hands and the rights to
    /// `castling` and en passant, or only the `board` with which pieces have moved.
    pub enum Compared { Board, Rights, Castling }

    /// Some players, as the side sees them.
    pub enum Whose { Own, Friend, Enemy, Neutral, All }
}

same_variants!(Verdict, Verdict: Win, Loss, Draw, Score);
same_variants!(Compared, Compared: Board, Rights, Castling);
same_variants!(Whose, Whose: Own, Friend, Enemy, Neutral, All);

impl RepetitionResult {
    const VERDICTS: [(Self, Verdict); 4] = [
        (Self::Win, Verdict::Win),
        (Self::Loss, Verdict::Loss),
        (Self::Draw, Verdict::Draw),
        (Self::Score, Verdict::Score),
    ];

    pub fn of(verdict: Verdict) -> Self {
        Self::VERDICTS[verdict as usize].0
    }

    pub fn verdict(self) -> Option<Verdict> {
        Self::VERDICTS.get(self as usize).map(|&(_, verdict)| verdict)
    }
}

impl Update {
    /// The keys of which an update has exactly one.
    #[cfg(test)]
    const OPERATIONS: [&str; 2] = ["add", "set"];
}
