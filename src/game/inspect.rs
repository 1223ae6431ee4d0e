//! What a move does and what a position holds, by name.

use super::Game;
use crate::{
    Move, Result,
    ir::{
        Square,
        interpreter::{Leg, Piece},
    },
};

/// A piece, by the names that the rules use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceInfo<'g> {
    /// The player whose piece it is.
    pub owner: &'g str,
    /// Its type, such as `Knight`.
    pub kind: &'g str,
    /// The attributes that are set on it.
    pub attributes: Vec<&'g str>,
}

/// A piece on a square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedPiece<'g> {
    /// The square's name.
    pub square: &'g str,
    /// The piece.
    pub piece: PieceInfo<'g>,
}

/// A player's pieces of one type that are off the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reserve<'g> {
    /// The player whose pieces they are.
    pub owner: &'g str,
    /// Their type.
    pub kind: &'g str,
    /// How many there are. It is never 0.
    pub count: u32,
}

/// One piece's part in a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegInfo<'g> {
    /// The piece, as it is before the move.
    pub piece: PieceInfo<'g>,
    /// Where it starts. `None` if it is dropped.
    pub from: Option<&'g str>,
    /// Where it ends. That is where it starts, if it acts without moving.
    pub to: &'g str,
    /// Whether the piece also stays where it was.
    pub is_copy: bool,
}

/// A square whose content a move changes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SquareChange<'g> {
    /// The square's name.
    pub square: &'g str,
    /// What it holds before the move.
    pub before: Option<PieceInfo<'g>>,
    /// What it holds after.
    pub after: Option<PieceInfo<'g>>,
}

/// What a legal step does. [`Game::inspect`] gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveInfo<'g> {
    /// The pieces that move or are dropped. The first is the one that the move is known by, such as the king in
    /// castling. A pass has none.
    pub legs: Vec<LegInfo<'g>>,
    /// The pieces that it captures, each with the square on which it is captured.
    pub captures: Vec<PlacedPiece<'g>>,
    /// The type that the first leg's piece becomes, if it changes.
    pub promotion: Option<&'g str>,
    /// Every square whose content differs afterwards, in the order of the squares.
    pub changes: Vec<SquareChange<'g>>,
    /// Whether it is a partial move, after which the same piece moves again if it can.
    pub is_partial: bool,
    /// Whether the turn is over after it. A partial move ends the turn if nothing can follow it.
    pub ends_turn: bool,
}

impl<'g> MoveInfo<'g> {
    /// The piece that the move is known by. `None` in a pass.
    pub fn piece(&self) -> Option<&PieceInfo<'g>> {
        self.legs.first().map(|leg| &leg.piece)
    }

    /// Where that piece starts. `None` in a drop or a pass.
    pub fn from(&self) -> Option<&'g str> {
        self.legs.first()?.from
    }

    /// Where that piece ends. `None` in a pass.
    pub fn to(&self) -> Option<&'g str> {
        self.legs.first().map(|leg| leg.to)
    }

    /// Whether it brings a piece onto the board from the reserve.
    pub fn is_drop(&self) -> bool {
        self.legs.first().is_some_and(|leg| leg.from.is_none())
    }

    /// Whether it passes the turn, or stops a chain of partial moves.
    pub fn is_pass(&self) -> bool {
        self.legs.is_empty()
    }
}

impl Game {
    /// What one of the [legal moves](Self::legal_moves) would do. It fails if the move is not legal here.
    ///
    /// ```
    /// let mut game = zrf::Game::open("zrf-samples/chess.zrf")?;
    /// for text in ["Pawn e2 - e4", "Pawn a7 - a6", "Pawn e4 - e5", "Pawn d7 - d5"] {
    ///     game.play(game.find_move(text)?)?;
    /// }
    ///
    /// let en_passant = game.inspect(&game.matching_moves("exd6")[0])?;
    /// assert_eq!((en_passant.from(), en_passant.to()), (Some("e5"), Some("d6")));
    /// assert_eq!(en_passant.captures[0].square, "d5");
    /// assert_eq!(en_passant.captures[0].piece.owner, "Black");
    /// # Ok::<(), zrf::Error>(())
    /// ```
    pub fn inspect(&self, step: &Move) -> Result<MoveInfo<'_>> {
        let step = self.state.legal_move_like(step)?;
        let (before, after) = (self.position(), self.preview(step)?);

        let primary = step.primary_leg();
        let mut legs: Vec<_> = step.active_legs().map(|leg| self.leg_info(leg)).collect();
        if legs.is_empty() {
            legs.extend(primary.map(|leg| self.leg_info(leg)));
        }
        let promotion =
            primary.map(|leg| (leg.piece.kind, step.kind_on_arrival(leg))).filter(|(old, new)| old != new);
        let captures = before.captures(&self.rules, step).into_iter();
        let changed = before.squares.ids().filter(|&square| before.squares[square] != after.squares[square]);
        let change = |square: Square| SquareChange {
            square: &self.rules.names.squares[square],
            before: before.squares[square].map(|piece| self.piece_info(piece)),
            after: after.squares[square].map(|piece| self.piece_info(piece)),
        };
        Ok(MoveInfo {
            legs,
            captures: captures.map(|(square, piece)| self.placed_piece(square, piece)).collect(),
            promotion: promotion.map(|(_, new)| &self.rules.names.pieces[new]),
            changes: changed.map(change).collect(),
            is_partial: step.continuation.is_some(),
            ends_turn: after.chain.is_none(),
        })
    }

    /// The piece on the named square, if there is such a square and piece.
    ///
    /// ```
    /// let game = zrf::Game::open("zrf-samples/chess.zrf")?;
    /// let king = game.piece_at("e8").unwrap();
    /// assert_eq!((king.owner, king.kind), ("Black", "King"));
    /// assert_eq!(game.piece_at("e4"), None);
    /// # Ok::<(), zrf::Error>(())
    /// ```
    pub fn piece_at(&self, square: &str) -> Option<PieceInfo<'_>> {
        let piece = self.position().squares[self.rules.names.squares.get(square)?]?;
        Some(self.piece_info(piece))
    }

    /// The pieces on the board, in the order of their squares. Dummy pieces and those on hidden squares are included.
    pub fn placed_pieces(&self) -> impl Iterator<Item = PlacedPiece<'_>> {
        self.position().pieces().map(|(square, piece)| self.placed_piece(square, piece))
    }

    /// The pieces off the board.
    pub fn reserves(&self) -> impl Iterator<Item = Reserve<'_>> {
        let (names, stores) = (&self.rules.names, self.position().stores.iter());
        stores.map(|(&(owner, kind), &count)| Reserve {
            owner: &names.players[owner],
            kind: &names.pieces[kind],
            count,
        })
    }

    /// During a chain of partial moves, the square of the piece that is to move again.
    pub fn chain_square(&self) -> Option<&str> {
        self.position().chain.map(|chain| &self.rules.names.squares[chain.square])
    }

    fn piece_info(&self, piece: Piece) -> PieceInfo<'_> {
        let names = &self.rules.names;
        let attributes = names.attributes.ids().filter(|&attribute| piece.has(attribute));
        PieceInfo {
            owner: &names.players[piece.owner],
            kind: &names.pieces[piece.kind],
            attributes: attributes.map(|attribute| &names.attributes[attribute]).collect(),
        }
    }

    fn placed_piece(&self, square: Square, piece: Piece) -> PlacedPiece<'_> {
        PlacedPiece { square: &self.rules.names.squares[square], piece: self.piece_info(piece) }
    }

    fn leg_info(&self, leg: &Leg) -> LegInfo<'_> {
        let squares = &self.rules.names.squares;
        LegInfo {
            piece: self.piece_info(leg.piece),
            from: leg.from.map(|from| &squares[from]),
            to: &squares[leg.to],
            is_copy: leg.is_copy,
        }
    }
}
