//! Reads a FEN as a position.

use std::fmt;

use zrf_base::diagnostic::{Error, Result};
use zrf_definition::{
    Cell, Counter, Definition, SEATS, Seat,
    formats::{FenPosition, HandNotation, WALL_COUNTER},
};
use zrf_rules::{
    Id,
    interpreter::{Effect, Piece, Position},
};

use super::FenUciCodec;
use crate::correspondence::PieceState;

impl FenUciCodec {
    pub fn parse_fen(&self, text: &str) -> Result<Position> {
        let (rules, board) = (&*self.rules, &self.definition.board);
        let fen = FenPosition::parse(text, board, &self.letters).map_err(|error| self.unreadable(error))?;
        let mut position = Position::start(rules);
        self.place_pieces(&fen, &mut position)?;
        self.fill_hands(&fen, &mut position)?;
        self.set_counters(&fen, &mut position);

        let to_move = self.correspondence.seats[fen.side_to_move];
        let mut repeating_turns = rules.repeat_from..rules.turns.len();
        position.turn = repeating_turns.find(|&turn| rules.turns[turn].player == to_move).unwrap_or(0);
        position.last_mover = Some(self.correspondence.seats[fen.side_to_move.other()]);
        if !fen.en_passant.is_empty() {
            let Some((from, to)) = self.last_double_step(&fen) else {
                return Err(self.unreadable("no piece can just have passed its square for en passant"));
            };
            (position.last_from, position.last_to) =
                (self.correspondence.square(from), self.correspondence.square(to));
        }
        Ok(position)
    }

    /// Where a piece can have a right, the castling field says if it is unmoved. Elsewhere it is so where it starts.
    fn place_pieces(&self, fen: &FenPosition, position: &mut Position) -> Result<()> {
        let (rules, board) = (&*self.rules, &self.definition.board);
        let mut walls = fen.holes.difference(&board.holes).filter(|_| self.wall.is_none());
        if let Some(&cell) = walls.next().or(fen.pieces.keys().find(|cell| board.holes.contains(cell))) {
            let name = board.algebraic_name(cell);
            return Err(
                self.unreadable(format!("{name} must be a hole if and only if the board has one there"))
            );
        }
        let with_rights = SEATS.map(|seat| self.cells_with_rights(fen, seat));
        for (square, cell) in self.correspondence.squares() {
            let wall = self.wall.filter(|_| fen.holes.contains(&cell));
            position.squares[square] =
                wall.map(|wall| Piece::new(rules, self.definition.neutral_player(), wall));
            let Some(&(seat, piece)) = fen.pieces.get(&cell) else { continue };
            let is_unmoved = if self.can_have_right(cell, seat) {
                with_rights[seat].contains(&cell)
            } else {
                self.definition.setup.get(&cell) == Some(&(Some(seat), piece))
            };
            let mut piece = self.game_piece(seat, PieceState { piece, is_unmoved })?;
            if let Some(attribute) = self.promoted_attribute().filter(|_| fen.promoted.contains(&cell)) {
                piece = piece.changed(Effect::SetAttribute(attribute, true), rules.roles.len());
            }
            position.squares[square] = Some(piece);
        }
        Ok(())
    }

    fn fill_hands(&self, fen: &FenPosition, position: &mut Position) -> Result<()> {
        let Definition { notation, pieces, .. } = &self.definition;
        if notation.hands == HandNotation::Unlimited {
            return Ok(());
        }
        position.stores.retain(|&(owner, kind), _| {
            self.correspondence.piece_state(Piece::new(&self.rules, owner, kind)).is_none()
        });
        for (&(seat, piece), &count) in &fen.hands {
            // The program would drop it, and these rules have no such drop.
            if notation.hands == HandNotation::Always && !self.definition.can_be_in_hand(piece) {
                return Err(
                    self.unreadable(format!("no hand of this game ever holds a {}", pieces[piece].name))
                );
            }
            let held = self.game_piece(seat, PieceState { piece, is_unmoved: true })?;
            position.stores.insert((held.owner, held.kind), count);
        }
        Ok(())
    }

    /// A counter that the FEN does not show keeps its value from the start of the game.
    fn set_counters(&self, fen: &FenPosition, position: &mut Position) {
        let mut set = |name: &str, seat: Seat, value: i64| {
            if let Some(slot) = self.counter_slot(name, seat) {
                position.counters[slot] = value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            }
        };
        let (clock, limit) = (i64::from(fen.halfmove_clock), i64::from(fen.counting_limit.unwrap_or(0)));
        set(Counter::CLOCK, Seat::South, if limit > 0 { 0 } else { clock });
        set(Counter::COUNTING_LIMIT, Seat::South, limit);
        set(Counter::COUNTING_PLY, Seat::South, if limit > 0 { clock } else { 0 });
        if self.wall.is_some() {
            set(WALL_COUNTER, Seat::South, fen.holes.len() as i64);
        }
        for seat in SEATS {
            for piece in 0..self.definition.pieces.len() {
                let held = fen.hands.get(&(seat, piece)).copied().unwrap_or(0);
                set(&self.definition.held_counter_name(piece), seat, held.into());
            }
            if let Some((needed, left)) = self.definition.checks_to_end(seat).zip(fen.checks_left) {
                set(Counter::CHECKS, seat, i64::from(needed) - i64::from(left[seat]));
            }
        }
    }

    fn game_piece(&self, seat: Seat, state: PieceState) -> Result<Piece> {
        self.correspondence.source_piece(&self.rules, seat, state).ok_or_else(|| {
            let Definition { players, pieces, .. } = &self.definition;
            self.unreadable(format!("{} never has a {}", players[seat], pieces[state.piece].name))
        })
    }

    /// Where the move that passed over the cells for en passant began and ended.
    fn last_double_step(&self, fen: &FenPosition) -> Option<(Cell, Cell)> {
        let (mover, &passed) = (fen.side_to_move.other(), fen.en_passant.first()?);
        let beyond = |direction| {
            self.definition.board.ray(passed, direction).find(|cell| !fen.en_passant.contains(cell))
        };
        let lines = (0..self.definition.pieces.len()).flat_map(|piece| {
            self.definition.en_passant_lines(piece).into_iter().map(move |(step, _)| (piece, step))
        });
        let candidates = lines.filter_map(|(piece, step)| {
            let (from, to) = (beyond(-step.seen_by(mover))?, beyond(step.seen_by(mover))?);
            (fen.pieces.get(&to) == Some(&(mover, piece)) && !fen.pieces.contains_key(&from))
                .then_some((from, to))
        });
        // Where several pieces could have passed, Fairy-Stockfish also lists the square of the one that did.
        candidates.min_by_key(|(_, to)| Some(*to) != fen.en_passant_victim)
    }

    /// The help shows the starting position and the letters, which a user cannot guess.
    fn unreadable(&self, reason: impl fmt::Display) -> Error {
        let start = FenPosition::start(&self.definition).to_fen(&self.definition, &self.letters);
        let pieces = self.definition.pieces.iter().enumerate();
        let letters: Vec<_> = pieces
            .filter(|&(id, _)| self.wall.is_none_or(|wall| wall.index() != id))
            .map(|(id, piece)| format!("{} {}", self.letters.symbol(Seat::South, id), piece.name))
            .collect();
        Error::usage(format!("the FEN cannot be read: {reason}"))
            .advice(format!("the start is {start}\nthe letters are {}", letters.join(", ")))
    }
}
