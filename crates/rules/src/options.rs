/// The options that change the rules. Those that change only the display are in `Presentation`.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub pass_turn: Passing,
    pub pass_partial: bool,
    pub maximal_captures: bool,
    pub recycle_captures: bool,
    pub recycle_promotions: bool,
    pub include_off_pieces: bool,
    pub discard_cascades: bool,
    /// The variant is a menu of other games, with no moves and no goals.
    pub selection_screen: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Passing {
    #[default]
    Never,
    /// Only with no move.
    Forced,
    Always,
}
