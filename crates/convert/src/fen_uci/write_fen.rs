//! Writes a position as FEN.

use std::collections::BTreeMap;

use zrf_definition::{Captures, Cell, Counter, PieceId, SEATS, Seat, formats::FenPosition};
use zrf_engine::game::{Event, Game};
use zrf_rules::interpreter::{Piece, Position};

use super::FenUciCodec;

impl FenUciCodec {
    /// The halfmove clock is 0 unless some rule reads it.
    pub fn fen(&self, game: &Game) -> String {
        let position = game.position();
        let counter =
            |name, seat| self.counter_slot(name, seat).map(|slot| position.counters[slot].max(0) as u32);
        let counting_limit = counter(Counter::COUNTING_LIMIT, Seat::South).filter(|&limit| limit > 0);
        let clock = if counting_limit.is_some() { Counter::COUNTING_PLY } else { Counter::CLOCK };
        let [white, black] = SEATS.map(|seat| {
            Some(self.definition.checks_to_end(seat)?.saturating_sub(counter(Counter::CHECKS, seat)?))
        });
        let mut fen = FenPosition {
            holes: self.definition.board.holes.clone(),
            hands: self.hands(position),
            side_to_move: self.correspondence.seat(game.to_move()).unwrap_or_default(),
            en_passant: self.en_passant_cells(position).unwrap_or_default(),
            counting_limit,
            checks_left: white.zip(black).map(<[u32; 2]>::from),
            halfmove_clock: counter(clock, Seat::South).unwrap_or(0),
            fullmove_number: 1 + self.moves_by_black(game),
            ..FenPosition::default()
        };
        for (square, cell) in self.correspondence.squares() {
            let Some(piece) = position.squares[square] else { continue };
            if Some(piece.kind) == self.wall {
                fen.holes.insert(cell);
            }
            fen.pieces
                .extend(self.piece_on(position, square).map(|(seat, state)| (cell, (seat, state.piece))));
            if self.promoted_attribute().is_some_and(|attribute| piece.has(attribute)) {
                fen.promoted.insert(cell);
            }
        }
        fen.castling_rights = self.castling_field(position, &fen);
        fen.to_fen(&self.definition, &self.letters).to_string()
    }

    /// Unless captures go to a hand, it leaves out the types that no side starts with, since those are never dropped.
    fn hands(&self, position: &Position) -> BTreeMap<(Seat, PieceId), u32> {
        let takes_captures = self.definition.hands.captures != Captures::Leave;
        let mut hands = BTreeMap::new();
        for (&(owner, piece_type), &count) in &position.stores {
            if let Some(state) = self.correspondence.piece_state(Piece::new(&self.rules, owner, piece_type))
                && let Some(seat) = self.correspondence.seat(owner)
                && (takes_captures || self.definition.pieces[state.piece].starts_in_hand())
            {
                hands.insert((seat, state.piece), count);
            }
        }
        hands
    }

    /// The empty cells that the last move passed over, if it was a double step.
    fn en_passant_cells(&self, position: &Position) -> Option<Vec<Cell>> {
        let (seat, mover) = self.piece_on(position, position.last_to?)?;
        let (from, to) =
            (self.correspondence.cells[position.last_from?]?, self.correspondence.cells[position.last_to?]?);
        let is_empty = |&cell: &Cell| {
            self.correspondence.square(cell).is_some_and(|own| position.squares[own].is_none())
        };
        self.definition.en_passant_lines(mover.piece).into_iter().find_map(|(direction, max_length)| {
            let ray: Vec<_> =
                self.definition.board.ray(from, direction.seen_by(seat)).take(max_length).collect();
            let distance = ray.iter().position(|&cell| cell == to)?;
            Some(ray[..distance].iter().copied().filter(is_empty).collect())
        })
    }

    /// A chain of steps counts as one move.
    fn moves_by_black(&self, game: &Game) -> usize {
        let black = self.correspondence.seats[Seat::North];
        let starts_move = |(before, event): &(&Position, &Event)| {
            matches!(event, Event::Step(_))
                && before.chain.is_none()
                && self.rules.turns[before.turn].player == black
        };
        game.history().filter(starts_move).count()
    }
}
