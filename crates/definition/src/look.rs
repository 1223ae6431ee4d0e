//! How a definition asks to be drawn. No rule depends on it.

use std::collections::BTreeMap;

use zrf_rules::look::{BoardStyle, PieceStyle};

use crate::{Cell, Cells, PieceId, Seat};

/// The figures that the page can draw. A test of the page checks that it has them all.
pub const FIGURES: &str = "\
advisor amazon archbishop arrow banner bishop camel cannon centaur chancellor commoner crab crane cross dame disc \
dragon dragon-horse dragon-king duck eagle elephant fers gladiatrix gold king knight lance letter man mantis monkey \
nought panther pawn peg queen rook seed silver snake stone tiger wall warrior wazir wolf zebra";

/// The colours in which it can draw them.
pub const COLOURS: &str = "white black red blue yellow green purple orange cyan pink brown grey";

/// The style and the markings of the board, and the style of the pieces.
#[derive(Clone, Default)]
pub struct Look {
    /// Without one, the shape of the board decides.
    pub board: Option<BoardStyle>,
    pub pieces: PieceStyle,
    /// Each is one of `COLOURS`.
    pub colours: BTreeMap<Seat, &'static str>,
    /// The squares that are tinted in a player's colour, and under `None` those tinted in nobody's.
    pub shades: BTreeMap<Option<Seat>, Cells>,
    pub stars: Cells,
    pub river: Cells,
    /// Each passes through at least two squares.
    pub lines: Vec<Vec<Cell>>,
    /// A mark that is not among these is shown by its own name, on every piece that has it.
    pub marks: Vec<NamedMark>,
}

/// What players call a mark, and when they see it.
#[derive(Clone)]
pub struct NamedMark {
    /// Its name in the rules.
    pub mark: String,
    pub name: String,
    /// The types on which it has this name, or none for all.
    pub on: Vec<PieceId>,
    /// If there are any, it is shown only while another player has a piece of one of these types.
    pub while_present: Vec<PieceId>,
}
