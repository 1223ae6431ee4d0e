//! The position editor. It can do what a saved game can record: put pieces on squares, and clear them.

use zrf::{
    Edit, Result,
    ir::{
        Player, Rules,
        interpreter::{Interpreter, Piece, Position, Squares},
    },
    session::View,
};

use super::protocol::{EditAction, by_index};

/// The board as it is being edited.
pub(super) struct Draft {
    pub squares: Squares,
}

impl Draft {
    pub fn new(position: &Position) -> Self {
        Self { squares: position.squares.clone() }
    }

    pub fn apply(&mut self, rules: &Rules, action: EditAction) -> Result<()> {
        let square_at = |index| by_index(rules.names.squares.ids(), index);
        match action {
            EditAction::Put { square, owner, kind } => {
                let (owner, kind) =
                    (by_index(rules.roles.ids(), owner)?, by_index(rules.pieces.ids(), kind)?);
                self.squares[square_at(square)?] = Some(Piece::new(rules, owner, kind));
            }
            EditAction::Erase { square } => self.squares[square_at(square)?] = None,
            EditAction::Move { from, to } => {
                let (from, to) = (square_at(from)?, square_at(to)?);
                self.squares[to] = self.squares[from].take();
            }
            EditAction::Clear => {
                // Hidden squares and dummy pieces hold the author's state, without which the rules may not work.
                let presentation = &rules.presentation;
                for square in self.squares.ids().filter(|&square| !presentation.is_hidden(square)) {
                    self.squares[square].take_if(|piece| !presentation.pieces[piece.kind].is_dummy);
                }
            }
            EditAction::Reset => self.squares = Position::start(rules).squares,
        }
        Ok(())
    }

    /// The sides that would be in check though it is not their turn.
    pub fn checked_out_of_turn(&self, view: View) -> Vec<Player> {
        let rules = view.rules();
        let position = Position { squares: self.squares.clone(), ..view.position().clone() };
        let is_in_check = |side: Player| {
            Interpreter::new(rules).is_in_check(&position, side, &rules.roles[side].royal).unwrap_or(false)
        };
        rules.sides().filter(|&side| side != view.to_move() && is_in_check(side)).collect()
    }

    /// The edits that turn the viewed board into this one. A piece that is put down gets the attributes of a new one,
    /// since a save cannot record any others.
    pub fn edits(&self, view: View) -> Vec<Edit> {
        let as_new = |piece: Piece| Piece::new(view.rules(), piece.owner, piece.kind);
        let changed =
            self.squares.iter().filter(|&(square, piece)| *piece != view.position().squares[square]);
        changed.map(|(square, piece)| (square, piece.map(as_new))).collect()
    }
}
