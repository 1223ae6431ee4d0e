//! A model of XBoard's own board. XBoard does not know the rules, so its board misses every effect that the text of
//! a move does not state, and gains those of its `quirks`.

use std::collections::BTreeMap;

use zrf::{
    formats::{Colour, Coordinates, HOLE},
    ir::interpreter::Position,
};

use super::{
    Dialect, GuiMove,
    quirks::{DoubleStep, SideEffect},
};

/// XBoard stores the sixteenth rank as `@`, and so takes a move from there for a drop.
const MISREAD_RANK: usize = 15;

#[derive(Clone)]
pub(in crate::cli::xboard) struct GuiBoard {
    /// As in a FEN. XBoard keeps a hole as if it were a piece, and may even castle with one.
    symbols: BTreeMap<Coordinates, char>,
    /// The last move, if XBoard allows a capture en passant after it.
    pub(super) double_step: Option<DoubleStep>,
}

impl GuiBoard {
    pub(super) fn new(symbols: BTreeMap<Coordinates, char>) -> Self {
        Self { symbols, double_step: None }
    }

    /// Whether each side holds the same squares on both boards, whatever the types of the pieces.
    pub fn has_same_occupancy(&self, other: &Self) -> bool {
        let mut places = self.symbols.keys().chain(other.symbols.keys());
        places.all(|&place| self.colour_at(place) == other.colour_at(place))
    }

    pub(super) fn symbol_at(&self, place: Coordinates) -> Option<char> {
        self.symbols.get(&place).copied()
    }

    pub(super) fn is_empty_at(&self, place: Coordinates) -> bool {
        self.symbol_at(place).is_none()
    }

    pub(super) fn colour_at(&self, place: Coordinates) -> Option<Colour> {
        self.symbol_at(place).filter(|&symbol| symbol != HOLE).map(Colour::of_letter)
    }

    fn set(&mut self, place: Coordinates, symbol: Option<char>) {
        match symbol {
            Some(symbol) => self.symbols.insert(place, symbol),
            None => self.symbols.remove(&place),
        };
    }
}

impl Dialect {
    /// The board that XBoard has when it is up to date with a position.
    pub fn board(&self, position: &Position) -> GuiBoard {
        let mut board = GuiBoard::new(self.placement(position).symbols);
        let [from, to] = [position.last_from, position.last_to].map(|square| self.grid.coordinates(square?));
        if let (Some(from), Some(to)) = (from, to) {
            board.double_step = board.symbol_at(to).and_then(|mover| self.double_step(mover, from, to));
        }
        board
    }

    /// The board after a move that XBoard accepts.
    pub fn board_after(&self, board: &GuiBoard, gui_move: GuiMove, colour: Colour) -> GuiBoard {
        let mut next = GuiBoard::new(board.symbols.clone());
        match gui_move {
            GuiMove::Null => {}
            GuiMove::Drop { letter, to } => next.set(to, Some(colour.cased(letter))),
            GuiMove::Normal { from, via, to, promotion } => {
                let mover = board.symbol_at(from);
                for vacated in via.into_iter().chain([from]) {
                    next.set(vacated, None);
                }
                next.set(to, mover);
                match self.side_effect(board, from, via, to) {
                    Some(SideEffect::Castling { partner_from, partner_to }) => {
                        next.set(
                            partner_to,
                            board.symbol_at(partner_from).filter(|_| Some(partner_from) != via),
                        );
                        next.set(partner_from, None);
                        next.set(to, mover);
                    }
                    Some(SideEffect::Chess960Castling { mover_to, partner_to }) => {
                        next.set(to, None);
                        next.set(mover_to, mover);
                        next.set(partner_to, board.symbol_at(to));
                    }
                    Some(SideEffect::EnPassant { victim }) => next.set(victim, None),
                    Some(SideEffect::OutOfBounds) | None => {}
                }
                if let Some(letter) = promotion {
                    next.set(to, Some(colour.cased(letter)));
                }
                next.double_step = mover.and_then(|mover| self.double_step(mover, from, to));
            }
        }
        next
    }

    /// Whether XBoard takes a move from a side when its legality test is off, with a result that can be predicted.
    pub(super) fn is_accepted(&self, board: &GuiBoard, gui_move: GuiMove, colour: Colour) -> bool {
        match gui_move {
            GuiMove::Null => true,
            GuiMove::Drop { to, .. } => board.is_empty_at(to),
            GuiMove::Normal { from, via, to, .. } => {
                let has_valid_legs = match via {
                    // XBoard would take a move through a friendly piece for castling.
                    Some(via) => board.colour_at(via) != Some(colour),
                    None => from != to,
                };
                board.colour_at(from) == Some(colour)
                    && from.rank != MISREAD_RANK
                    && has_valid_legs
                    && self.side_effect(board, from, via, to) != Some(SideEffect::OutOfBounds)
            }
        }
    }
}
