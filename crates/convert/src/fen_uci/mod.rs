//! Positions as FEN and moves as UCI.
//!
//! Both notations need a grid, a letter for each piece, and the notions of castling and en passant. ZRF has none of
//! these, so they are taken from the game's definition, which is lifted if the game was not written as one.

mod castling_rights;
mod read_fen;
mod uci;
mod write_fen;

use std::sync::Arc;

use zrf_base::{
    Budget,
    diagnostic::{Error, Result, shortened},
};
use zrf_definition::{
    Castling, Definition, PROMOTED, PieceId, Seat,
    formats::{Letters, xbetza},
};
use zrf_rules::{
    Attribute, Id, PieceType, Player, Rules, Square, geometry::Coordinates, interpreter::Position,
};

pub use self::uci::UciMove;
use crate::{
    correspondence::{Correspondence, PieceState},
    exact_definition,
    lift::Lifted,
};

/// Translates the positions and moves of one game.
pub struct FenUciCodec {
    rules: Arc<Rules>,
    definition: Definition,
    correspondence: Correspondence,
    letters: Letters,
    /// The type that FEN shows as `*`, if the game has one.
    wall: Option<PieceType>,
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
        if let Some(feature) = definition.unusual_features().first() {
            return Err(unsupported(&format!("it has {feature}")));
        }
        if !definition.marks.is_empty() || definition.pieces.iter().any(|piece| piece.stack.is_some()) {
            return Err(unsupported("its pieces have marks, or form stacks"));
        }
        let letters = Letters::new(&definition);
        if !letters.is_complete() {
            return Err(unsupported("it has more types of piece than there are letters"));
        }
        if !definition.board.extra.is_empty() {
            return Err(unsupported("it has squares beside the board"));
        }
        let wall = definition.wall();
        let is_other_neutral =
            |&(owner, piece): &(Option<Seat>, PieceId)| owner.is_none() && Some(piece) != wall;
        if definition.setup.values().any(is_other_neutral)
            || definition.has_neutral_pieces() && wall.is_none()
        {
            return Err(unsupported("it has pieces of neither side, other than walls"));
        }
        // No lifted game has a wall, and any other keeps the numbers of its definition's pieces.
        let wall = wall.map(PieceType::from_index);
        Ok(Self { rules: rules.clone(), definition, correspondence, letters, wall })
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

    /// The attribute of a promoted pawn, which FEN shows as `~`.
    fn promoted_attribute(&self) -> Option<Attribute> {
        self.rules.names.attributes.get(PROMOTED).filter(|_| self.definition.hands.demotes_to.is_some())
    }

    /// Where a position holds a side's value of a counter, if the game has that counter.
    fn counter_slot(&self, name: &str, seat: Seat) -> Option<usize> {
        Some(self.rules.counter_slot(self.rules.names.counters.get(name)?, self.correspondence.seats[seat]))
    }

    fn castlings(&self) -> impl Iterator<Item = (PieceId, &Castling)> {
        let pieces = self.definition.pieces.iter().enumerate();
        pieces.flat_map(|(id, piece)| piece.castlings.iter().map(move |castling| (id, castling)))
    }
}
