//! The options that change the rules. Those that change only the display are in `Presentation`.

/// Switches that change which moves are legal, or what a move does.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// When a player may pass a whole turn.
    pub pass_turn: Passing,
    /// A player may stop a chain of partial moves that could go on.
    pub pass_partial: bool,
    /// Only the moves that begin a longest chain are legal.
    pub maximal_captures: bool,
    /// A captured piece goes to its owner's store.
    pub recycle_captures: bool,
    /// A change of type takes a piece of the new type from the store, and is impossible without one.
    pub recycle_promotions: bool,
    /// `pieces-remaining` counts the store too.
    pub include_off_pieces: bool,
    /// An `add` forgets the legs that `cascade` has stored.
    pub discard_cascades: bool,
    /// The variant is a menu of other games, with no moves and no goals.
    pub selection_screen: bool,
    /// A move of a higher priority excludes the others only if it is legal. In ZRF it does so even if it leaves check.
    pub forces_only_legal_moves: bool,
    /// A move attacks only the squares that it lands on, and not those where an effect captures.
    pub attacks_only_by_landing: bool,
    /// A piece that an effect creates is taken from its owner's store, if there is one.
    pub creates_from_store: bool,
    /// A later step of a chain in which the piece stays where it is, such as placing a wall, is not the last move.
    pub stays_keep_last_move: bool,
}

/// When a player may pass.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Passing {
    /// Not at all.
    #[default]
    Never,
    /// Only with no other move, and only while some turn has one.
    Forced,
    /// Only with no other move, even if no turn has one.
    WhenStuck,
    /// In any turn, unless in check.
    Always,
}
