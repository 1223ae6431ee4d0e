//! The position editor. It can do what a saved game can record: put pieces on squares, and clear them.

use serde::Deserialize;
use zrf::{
    Game, Result, Rules,
    internals::engine::game::Edit,
    ir::{
        Id,
        interpreter::{Interpreter, Piece, Position, Squares},
    },
};

use super::desk::nth;

#[derive(Deserialize)]
#[serde(tag = "tool", rename_all = "camelCase")]
pub(super) enum Stroke {
    Put { square: usize, owner: usize, kind: usize },
    Erase { square: usize },
    Move { from: usize, to: usize },
    Clear,
    Reset,
}

/// The board as it is being edited.
pub(super) struct Draft(pub Squares);

impl Draft {
    pub fn apply(&mut self, rules: &Rules, stroke: Stroke) -> Result<()> {
        let square = |index| nth(rules.names.squares.ids(), index);
        match stroke {
            Stroke::Put { square: index, owner, kind } => {
                let piece = Piece::new(rules, nth(rules.roles.ids(), owner)?, nth(rules.pieces.ids(), kind)?);
                self.0[square(index)?] = Some(piece);
            }
            Stroke::Erase { square: index } => self.0[square(index)?] = None,
            Stroke::Move { from, to } => {
                let (from, to) = (square(from)?, square(to)?);
                self.0[to] = self.0[from].take();
            }
            Stroke::Clear => {
                // What is out of sight is the author's machinery, without which the rules may not work.
                let look = &rules.presentation;
                for square in self.0.ids().filter(|&square| !look.is_hidden(square)) {
                    self.0[square].take_if(|piece| !look.pieces[piece.kind].is_dummy);
                }
            }
            Stroke::Reset => self.0 = Position::start(rules).squares,
        }
        Ok(())
    }

    /// The indices of the sides that would be in check though it is not their turn.
    pub fn exposed(&self, game: &Game) -> Vec<usize> {
        let (rules, mut position) = (game.rules(), game.position().clone());
        position.squares.clone_from(&self.0);
        let is_in_check = |&side: &_| {
            Interpreter::new(rules).is_in_check(&position, side, &rules.roles[side].royal).unwrap_or(false)
        };
        rules.sides().filter(|&side| side != game.to_move()).filter(is_in_check).map(Id::index).collect()
    }

    /// What turns `position` into this. A piece that is put down is a new one, as it is in a save.
    pub fn edits(&self, rules: &Rules, position: &Position) -> Vec<Edit> {
        let changed = self.0.iter().filter(|&(square, piece)| *piece != position.squares[square]);
        changed
            .map(|(square, piece)| (square, piece.map(|old| Piece::new(rules, old.owner, old.kind))))
            .collect()
    }
}
