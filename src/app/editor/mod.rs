//! The position editor.

mod castling;
mod warnings;

use std::collections::BTreeMap;

use self::{castling::Castling, warnings::Plausibility};
use super::protocol::{self, EditAction, StoredPieces, by_index, not_on_offer};
use crate::{
    Edit, Game, Result,
    ir::{
        Id, PieceType, Player, Rules, Square,
        interpreter::{Piece, Position},
    },
};

/// The position as it is being edited.
pub(super) struct Draft {
    pub position: Position,
    /// As the user saw it at first. Only what differs from this is changed, so the secrets of others stay as they are.
    original: Position,
    /// For each piece that has only been moved, where it stood. What it is may be a secret.
    origins: BTreeMap<Square, Square>,
    /// Whether more than the board has been set. A saved game can record that only of its first position.
    needs_new_start: bool,
    castlings: Vec<Castling>,
    plausibility: Plausibility,
}

/// What accepting a draft comes to.
pub(super) enum Accepted {
    /// The game goes on after these.
    Edits(Vec<Edit>),
    NewStart(Box<Position>),
}

impl Draft {
    pub fn new(game: &Game, seen: &Position) -> Self {
        Self {
            position: seen.clone(),
            original: seen.clone(),
            origins: seen.pieces().map(|(square, _)| (square, square)).collect(),
            needs_new_start: false,
            castlings: Castling::all(game),
            plausibility: Plausibility::new(game),
        }
    }

    pub fn apply(&mut self, rules: &Rules, action: EditAction) -> Result<()> {
        let square_at = |index| by_index(rules.names.squares.ids(), index);
        let piece_at = |owner, kind| {
            Result::Ok((by_index(rules.roles.ids(), owner)?, by_index(rules.pieces.ids(), kind)?))
        };
        let Position { squares, stores, turn, .. } = &mut self.position;
        self.needs_new_start |= matches!(
            action,
            EditAction::Turn { .. } | EditAction::Store { .. } | EditAction::Castling { .. }
        );
        match action {
            EditAction::Put { square, owner, kind } => {
                let (owner, kind) = piece_at(owner, kind)?;
                self.origins.remove(&square_at(square)?);
                squares[square_at(square)?] = Some(Piece::new(rules, owner, kind));
            }
            EditAction::Erase { square } => squares[square_at(square)?] = None,
            EditAction::Move { from, to } => {
                let (from, to) = (square_at(from)?, square_at(to)?);
                squares[to] = squares[from].take();
                let origin = self.origins.remove(&from);
                self.origins.remove(&to);
                self.origins.extend(origin.map(|origin| (to, origin)));
            }
            EditAction::Turn { player } => {
                *turn =
                    first_turn_of(rules, by_index(rules.roles.ids(), player)?).ok_or_else(not_on_offer)?;
            }
            EditAction::Store { owner, kind, count: 0 } => _ = stores.remove(&piece_at(owner, kind)?),
            EditAction::Store { owner, kind, count } => _ = stores.insert(piece_at(owner, kind)?, count),
            EditAction::Castling { index, is_on } => {
                by_index(self.castlings.iter(), index)?.set(&self.castlings, squares, is_on)
            }
            EditAction::Clear => {
                // Hidden squares and dummy pieces hold the author's state, without which the rules may not work.
                let presentation = &rules.presentation;
                for square in squares.ids().filter(|&square| !presentation.is_hidden(square)) {
                    squares[square].take_if(|piece| !presentation.is_scaffolding(piece.kind));
                }
            }
            EditAction::Reset => {
                self.position = Position::start(rules);
                self.origins.clear();
                self.needs_new_start |= (self.position.turn, &self.position.stores)
                    != (self.original.turn, &self.original.stores);
            }
        }
        Ok(())
    }

    /// `game` is the true one, at the position that is being edited.
    pub fn accepted(&self, game: &Game) -> Accepted {
        let changed = self.position.squares.iter().filter_map(|(square, &piece)| {
            let origin =
                self.origins.get(&square).copied().filter(|&origin| piece == self.original.squares[origin]);
            match origin {
                Some(origin) => (origin != square).then_some((square, game.position().squares[origin])),
                None => (piece != self.original.squares[square]).then_some((square, piece)),
            }
        });
        if !self.needs_new_start {
            // A save records no attributes of a piece that is put down.
            let as_new = |piece: Piece| Piece::new(game.rules(), piece.owner, piece.kind);
            return Accepted::Edits(changed.map(|(square, piece)| (square, piece.map(as_new))).collect());
        }
        let (mut squares, mut stores) = (game.position().squares.clone(), game.position().stores.clone());
        changed.for_each(|(square, piece)| squares[square] = piece);
        if self.position.stores != self.original.stores {
            stores = self.position.stores.clone();
        }
        Accepted::NewStart(Box::new(Position {
            squares,
            stores,
            turn: self.position.turn,
            ..Position::start(game.rules())
        }))
    }

    /// The game as it would be if the draft were accepted.
    pub fn game(&self, mut game: Game) -> Result<Game> {
        match self.accepted(&game) {
            Accepted::Edits(edits) => game.edit(edits).map(|()| game),
            Accepted::NewStart(position) => game.starting_from(*position),
        }
    }

    pub fn description(&self, rules: &Rules) -> protocol::Editor {
        let stored = |(owner, kind): (Player, PieceType)| StoredPieces {
            owner: owner.index(),
            kind: kind.index(),
            count: self.position.stores.get(&(owner, kind)).copied().unwrap_or(0),
            is_internal: false,
        };
        let is_droppable = |&kind: &PieceType| {
            !rules.pieces[kind].drops.is_empty()
                && !rules.presentation.pieces[kind].is_dummy
                && !rules.presentation.is_generated(kind)
        };
        let owners = rules.sides().filter(|&side| rules.roles[side].pieces_move);
        let stores =
            owners.flat_map(|side| rules.pieces.ids().filter(is_droppable).map(move |kind| (side, kind)));
        protocol::Editor {
            castlings: self
                .castlings
                .iter()
                .map(|castling| castling.right(rules, &self.position.squares))
                .collect(),
            stores: stores.map(stored).collect(),
            warnings: self.plausibility.warnings(rules, &self.position),
        }
    }
}

/// The index of a player's first turn once the opening ones are over.
fn first_turn_of(rules: &Rules, player: Player) -> Option<usize> {
    (rules.repeat_from..rules.turns.len())
        .chain(0..rules.repeat_from)
        .find(|&turn| rules.turns[turn].player == player)
}
