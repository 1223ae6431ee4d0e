//! Positions as FEN and moves as UCI.
//!
//! Both notations need a grid, a letter for each piece, and the notions of castling and en passant. ZRF has none of
//! these, so they are taken from the game's definition, which is lifted if the game was not written as one.

use std::{collections::BTreeMap, fmt, sync::Arc};

use zrf_base::{
    Budget,
    diagnostic::{Error, Result, shortened},
};
use zrf_definition::{
    Castling, Cell, Contents, Definition, Path, PieceId, Seat,
    formats::{FenPosition, Letters, castling_rights, xbetza},
};
use zrf_engine::game::{Event, Game};
use zrf_rules::{
    PieceType, Player, Rules, Square,
    geometry::Coordinates,
    interpreter::{Move, Piece, Position},
};

use crate::{
    correspondence::{Correspondence, PieceState},
    exact_definition,
    lift::Lifted,
};

const UCI_PASS: &str = "0000";

/// Translates the positions and moves of one game.
pub struct FenUciCodec {
    rules: Arc<Rules>,
    definition: Definition,
    correspondence: Correspondence,
    letters: Letters,
}

/// The moves of one piece in XBetza.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct XbetzaPiece {
    /// The game's types that are this piece. A rule file may have one for each colour, or one for before it moves.
    pub piece_types: Vec<PieceType>,
    /// Empty if the piece cannot move.
    pub moves: String,
}

impl FenUciCodec {
    /// Fails unless the game converts exactly and FEN can hold its positions.
    pub fn new(rules: &Arc<Rules>, definition: Option<&Definition>, budget: Budget) -> Result<Self> {
        let unsupported = |reason: &str| {
            Error::usage(format!("`{}` has no FEN or UCI: {reason}", shortened(rules.title())))
        };
        let Some(Lifted { definition, correspondence, .. }) = exact_definition(rules, definition, budget)?
        else {
            return Err(unsupported("it does not convert").hint("`zrf convert --to native` says why"));
        };
        let letters = Letters::new(&definition);
        if !letters.is_complete() {
            return Err(unsupported("it has more types of piece than there are letters"));
        }
        if !definition.board.extra.is_empty() {
            return Err(unsupported("it has squares beside the board"));
        }
        if definition.setup.values().any(|(owner, _)| owner.is_none()) {
            return Err(unsupported("it has pieces of neither side"));
        }
        Ok(Self { rules: rules.clone(), definition, correspondence, letters })
    }

    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    pub fn white(&self) -> Player {
        self.correspondence.seats[Seat::South]
    }

    /// Each square that a FEN shows, with its place there.
    pub fn squares(&self) -> impl Iterator<Item = (Square, Coordinates)> {
        self.correspondence.squares().filter_map(|(square, cell)| {
            let place = self.definition.board.coordinates(cell)?;
            Some((square, Coordinates::new(place.east as usize, place.north as usize)))
        })
    }

    /// Empty for a square that a FEN does not show.
    pub fn square_name(&self, square: Square) -> String {
        self.correspondence.cells[square]
            .map(|cell| self.definition.board.algebraic_name(cell))
            .unwrap_or_default()
    }

    /// `None` unless XBoard's dialect of XBetza expresses every move of the game.
    pub fn xboard_pieces(&self) -> Option<Vec<XbetzaPiece>> {
        let moves = xbetza::for_xboard(&self.definition)?;
        let mut pieces: Vec<_> =
            moves.into_iter().map(|moves| XbetzaPiece { piece_types: Vec::new(), moves }).collect();
        for (source, state) in &self.correspondence.piece_states {
            pieces[state.piece].piece_types.push(source.kind);
        }
        pieces.iter_mut().for_each(|piece| piece.piece_types.dedup());
        Some(pieces)
    }

    fn piece_on(&self, position: &Position, square: Square) -> Option<(Seat, PieceState)> {
        let piece = position.squares[square]?;
        self.correspondence.seat(piece.owner).zip(self.correspondence.piece_state(piece))
    }

    fn castlings(&self) -> impl Iterator<Item = (PieceId, &Castling)> {
        let pieces = self.definition.pieces.iter().enumerate();
        pieces.flat_map(|(id, piece)| piece.castlings.iter().map(move |castling| (id, castling)))
    }
}

/// Writing FEN.
impl FenUciCodec {
    /// The halfmove clock is always 0, since no rule reads it.
    pub fn fen(&self, game: &Game) -> String {
        let position = game.position();
        let pieces = self.correspondence.squares().filter_map(|(square, cell)| {
            let (seat, state) = self.piece_on(position, square)?;
            Some((cell, (seat, state.piece)))
        });
        let available = self.castlings().filter(|&(king, castling)| {
            self.can_castle(position, castling.from, castling.seat, &[king])
                && self.can_castle(position, castling.partner, castling.seat, &castling.with)
        });
        let fen = FenPosition {
            pieces: pieces.collect(),
            holes: self.definition.board.holes.clone(),
            hands: self.hands(position),
            side_to_move: self.correspondence.seat(game.to_move()).unwrap_or_default(),
            castling_rights: castling_rights(available.map(|(_, castling)| castling)),
            en_passant: self.en_passant_cells(position).unwrap_or_default(),
            halfmove_clock: 0,
            fullmove_number: 1 + self.moves_by_black(game),
        };
        fen.to_fen(&self.definition.board, &self.letters).to_string()
    }

    /// Whether one of `pieces` stands on `cell` for `seat`, and has not moved as far as the rules can tell.
    fn can_castle(&self, position: &Position, cell: Cell, seat: Seat, pieces: &[PieceId]) -> bool {
        let occupant = self.correspondence.square(cell).and_then(|square| self.piece_on(position, square));
        occupant.is_some_and(|(owner, state)| {
            owner == seat
                && pieces.contains(&state.piece)
                && (state.is_unmoved || !self.correspondence.tracks_unmoved(state.piece))
        })
    }

    /// Leaves out the types that no side starts with in hand, since those are never dropped.
    fn hands(&self, position: &Position) -> BTreeMap<(Seat, PieceId), u32> {
        let mut hands = BTreeMap::new();
        for (&(owner, piece_type), &count) in &position.stores {
            if let Some(state) = self.correspondence.piece_state(Piece::new(&self.rules, owner, piece_type))
                && let Some(seat) = self.correspondence.seat(owner)
                && self.definition.pieces[state.piece].starts_in_hand()
            {
                hands.insert((seat, state.piece), count);
            }
        }
        hands
    }

    /// The cells that the last move passed over, if it was a double step.
    fn en_passant_cells(&self, position: &Position) -> Option<Vec<Cell>> {
        let (seat, mover) = self.piece_on(position, position.last_to?)?;
        if self.definition.pieces[mover.piece].en_passant.is_empty() {
            return None;
        }
        let (from, to) =
            (self.correspondence.cells[position.last_from?]?, self.correspondence.cells[position.last_to?]?);
        self.definition.double_steps().into_keys().find_map(|direction| {
            let ray: Vec<_> = self.definition.board.ray(from, direction.seen_by(seat)).collect();
            let distance = ray.iter().position(|&cell| cell == to)?;
            Some(ray[..distance].to_vec())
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

/// Reading FEN.
impl FenUciCodec {
    pub fn parse_fen(&self, text: &str) -> Result<Position> {
        let (rules, board) = (&*self.rules, &self.definition.board);
        let fen = FenPosition::parse(text, board, &self.letters).map_err(|error| self.unreadable(error))?;
        let mut shown = fen.pieces.keys().chain(&fen.holes);
        if let Some(&cell) = shown.find(|cell| board.holes.contains(cell) != fen.holes.contains(cell)) {
            let name = board.algebraic_name(cell);
            return Err(
                self.unreadable(format!("{name} must be a hole if and only if the board has one there"))
            );
        }

        let mut position = Position::start(rules);
        for (square, cell) in self.correspondence.squares() {
            position.squares[square] = match fen.pieces.get(&cell) {
                Some(&(seat, piece)) => {
                    let is_unmoved = self.is_unmoved(&fen, cell, seat, piece);
                    Some(self.game_piece(seat, PieceState { piece, is_unmoved })?)
                }
                None => None,
            };
        }
        position.stores.retain(|&(owner, kind), _| {
            self.correspondence.piece_state(Piece::new(rules, owner, kind)).is_none()
        });
        for (&(seat, piece), &count) in &fen.hands {
            let held = self.game_piece(seat, PieceState { piece, is_unmoved: true })?;
            position.stores.insert((held.owner, held.kind), count);
        }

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

    /// On a cell from which a piece castles, the rights decide. Elsewhere a piece is unmoved where it starts.
    fn is_unmoved(&self, fen: &FenPosition, cell: Cell, seat: Seat, piece: PieceId) -> bool {
        let castlings = self.castlings().map(|(_, castling)| castling);
        let involved: Vec<_> = castlings
            .filter(|castling| castling.seat == seat && [castling.from, castling.partner].contains(&cell))
            .collect();
        if involved.is_empty() {
            self.definition.setup.get(&cell) == Some(&(Some(seat), piece))
        } else {
            involved.iter().any(|castling| fen.allows(castling, &self.definition.board))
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
        self.definition.double_steps().into_keys().find_map(|direction| {
            let forward = direction.seen_by(mover);
            let (from, to) = (beyond(-forward)?, beyond(forward)?);
            let has_arrived = fen.pieces.get(&to).is_some_and(|&(owner, _)| owner == mover);
            (has_arrived && !fen.pieces.contains_key(&from)).then_some((from, to))
        })
    }

    /// The help shows the starting position and the letters, which a user cannot guess.
    fn unreadable(&self, reason: impl fmt::Display) -> Error {
        let start = FenPosition::start(&self.definition).to_fen(&self.definition.board, &self.letters);
        let pieces = self.definition.pieces.iter().enumerate();
        let letters: Vec<_> = pieces
            .map(|(id, piece)| format!("{} {}", self.letters.of(Seat::South, id), piece.name))
            .collect();
        Error::usage(format!("the FEN cannot be read: {reason}"))
            .advice(format!("the start is {start}\nthe letters are {}", letters.join(", ")))
    }
}

/// Writing UCI.
impl FenUciCodec {
    pub fn to_uci(&self, before: &Position, step: &Move) -> String {
        let Some(leg) = step.primary_leg() else { return UCI_PASS.into() };
        let mover = self.correspondence.piece_state(leg.piece).map(|state| state.piece);
        let to = self.square_name(self.ambiguous_castling_partner(step).unwrap_or(leg.to));
        let Some(from) = leg.from else {
            return format!("{}@{to}", self.letters.of_all(Seat::South, mover.as_slice()));
        };
        let arrived = before.moved(&self.rules, step).and_then(|after| self.piece_on(&after, leg.to));
        let promotion = arrived.map(|(_, state)| state.piece).filter(|&piece| Some(piece) != mover);
        format!("{}{to}{}", self.square_name(from), self.letters.of_all(Seat::North, promotion.as_slice()))
    }

    pub fn uci_history(&self, game: &Game) -> Vec<String> {
        let steps = game.history().filter_map(|(before, event)| match event {
            Event::Step(step) => Some(self.to_uci(before, step)),
            Event::Edits(_) => None,
        });
        steps.collect()
    }

    pub fn promotion_letter(&self, piece: Piece) -> Option<char> {
        Some(self.letters.of(Seat::North, self.correspondence.piece_state(piece)?.piece))
    }

    /// The partner's square, if the step is a castling to a square that the king also reaches by an ordinary move.
    /// UCI writes such a castling as a move onto the partner, as in Chess960.
    fn ambiguous_castling_partner(&self, step: &Move) -> Option<Square> {
        let leg = step.primary_leg().filter(|_| step.legs.len() > 1)?;
        let (from, to) = (self.correspondence.cells[leg.from?]?, self.correspondence.cells[leg.to]?);
        let king = &self.definition.pieces[self.correspondence.piece_state(leg.piece)?.piece];
        let castling = king.castlings.iter().find(|castling| (castling.from, castling.to) == (from, to))?;
        let offset = self.definition.board.offset(from, to)?.seen_by(castling.seat);
        let is_ambiguous =
            king.paths.iter().filter_map(Path::plain_line).any(|(direction, range, target)| {
                target.includes(Contents::EMPTY)
                    && (range.min..=range.max).any(|steps| direction * i32::from(steps) == offset)
            });
        self.correspondence.square(castling.partner).filter(|_| is_ambiguous)
    }
}
