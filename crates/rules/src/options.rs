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
}

/// When a player may pass.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Passing {
    /// Not at all.
    #[default]
    Never,
    /// Only with no other move.
    Forced,
    /// In any turn, unless in check.
    Always,
}
