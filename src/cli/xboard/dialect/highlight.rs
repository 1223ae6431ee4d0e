//! Answers to `lift` and `put`, by which XBoard lets a person enter moves whose rules it does not know.

use indexmap::IndexMap;
use zrf::formats::Coordinates;

use super::{Dialect, GuiBoard, GuiMove};

/// The answer to `lift`.
pub(in crate::cli::xboard) struct Lift {
    /// Where the move that is being entered began.
    pub origin: Coordinates,
    /// The `highlight` command, which marks where the piece may go next.
    pub command: String,
}

/// How a target is marked. Where several moves end on one square, the first of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Marker {
    /// XBoard waits for a second leg.
    EndOfFirstLeg,
    /// XBoard asks what to promote to.
    Promotion,
    Capture,
    Quiet,
}

impl Marker {
    /// The initial of its colour: cyan, magenta, red or yellow.
    fn letter(self) -> char {
        match self {
            Self::EndOfFirstLeg => 'C',
            Self::Promotion => 'M',
            Self::Capture => 'R',
            Self::Quiet => 'Y',
        }
    }
}

impl Dialect {
    /// `held` is the origin of the last lift. XBoard lifts a piece again at the end of its first leg, so `square`
    /// continues that move if it can, and otherwise starts a new one.
    pub fn lift(
        &self,
        board: &GuiBoard,
        moves: &[GuiMove],
        held: Option<Coordinates>,
        square: Coordinates,
    ) -> Lift {
        let passes_through = |origin: &Coordinates| {
            moves.iter().any(|&one| matches!(one, GuiMove::Normal { from, via, .. } if from == *origin && via == Some(square)))
        };
        let (origin, passed) = match held.filter(passes_through) {
            Some(origin) => (origin, Some(square)),
            None => (square, None),
        };
        let markers = self.grid.placement(|target| {
            moves
                .iter()
                .filter_map(|&one| marker(board, one, origin, passed, target))
                .min()
                .map(Marker::letter)
        });
        Lift { origin, command: format!("highlight {markers}") }
    }
}

impl GuiBoard {
    /// The `choice` command for a piece that is put down, if any move between these squares promotes.
    pub fn promotion_choices(
        &self,
        moves: &[GuiMove],
        origin: Coordinates,
        target: Coordinates,
    ) -> Option<String> {
        let mut promotes_by_letter = IndexMap::new();
        for &gui_move in moves {
            if let GuiMove::Normal { from, to, promotion, .. } = gui_move
                && (from, to) == (origin, target)
                && let Some(letter) = promotion.or(self.symbol_at(from))
            {
                promotes_by_letter.insert(letter.to_ascii_uppercase(), promotion.is_some());
            }
        }
        let has_promotion = promotes_by_letter.values().any(|&promotes| promotes);
        has_promotion.then(|| format!("choice {}", String::from_iter(promotes_by_letter.keys())))
    }
}

/// What one move puts on `target`, for a piece from `origin` that may have made a first leg to `passed`.
fn marker(
    board: &GuiBoard,
    gui_move: GuiMove,
    origin: Coordinates,
    passed: Option<Coordinates>,
    target: Coordinates,
) -> Option<Marker> {
    let GuiMove::Normal { from, via, to, promotion } = gui_move else { return None };
    let is_occupied = board.colour_at(target).is_some();
    if from != origin {
        None
    } else if passed.is_none() && via == Some(target) && is_occupied {
        Some(Marker::EndOfFirstLeg)
    } else if to != target || via != passed {
        None
    } else if promotion.is_some() {
        Some(Marker::Promotion)
    } else {
        Some(if is_occupied { Marker::Capture } else { Marker::Quiet })
    }
}
