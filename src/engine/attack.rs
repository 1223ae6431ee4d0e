//! Whether a piece could be taken.

use std::ops::ControlFlow;

use super::{Move, Piece, Position, any, machine::Run, referee::Referee};
use crate::{
    diagnostic::Result,
    rules::{MoveType, PieceType, Player, Square},
};

impl Referee<'_> {
    /// `attacked?`: whether an opponent could take a piece of the mover's on `square`.
    pub fn would_be_attacked(
        &self,
        position: &Position,
        square: Square,
        mover: Piece,
        only: Option<MoveType>,
    ) -> Result<bool> {
        let decoy = Piece::new(self.rules, mover.owner, mover.kind);
        let victim = position.squares[square].filter(|piece| piece.owner == mover.owner).unwrap_or(decoy);
        let position = self.with_piece(position, square, victim)?;
        self.is_struck(&position, square, only, |owner| self.is_opponent(owner, mover.owner))
    }

    /// `defended?`: whether the mover's side could take an opponent's piece on `square`.
    pub fn would_be_defended(
        &self,
        position: &Position,
        square: Square,
        mover: Piece,
        only: Option<MoveType>,
    ) -> Result<bool> {
        let others = self.rules.roles.ids().filter(|&player| player != mover.owner);
        let opponent = others.min_by_key(|&player| !self.is_opponent(player, mover.owner));
        let decoy = opponent.map(|owner| Piece::new(self.rules, owner, mover.kind));
        any(position.squares[square].filter(|piece| piece.owner != mover.owner).or(decoy), |victim| {
            self.is_struck(&self.with_piece(position, square, victim)?, square, only, |owner| {
                owner == mover.owner
            })
        })
    }

    /// Whether any of `player`'s pieces of these types is attacked.
    pub fn is_any_attacked(&self, position: &Position, player: Player, kinds: &[PieceType]) -> Result<bool> {
        self.charge(position.size() + kinds.len())?;
        let pieces =
            position.pieces().filter(|(_, piece)| piece.owner == player && kinds.contains(&piece.kind));
        any(pieces, |(square, _)| {
            self.is_struck(position, square, None, |owner| self.is_opponent(owner, player))
        })
    }

    fn is_opponent(&self, owner: Player, of: Player) -> bool {
        owner != of && self.rules.roles[owner].pieces_move
    }

    fn with_piece(&self, position: &Position, square: Square, piece: Piece) -> Result<Position> {
        self.charge(position.size())?;
        let mut position = position.clone();
        position.squares[square] = Some(piece);
        Ok(position)
    }

    /// Whether the first step of a move by one of the `attackers` takes what stands on `target`.
    fn is_struck(
        &self,
        position: &Position,
        target: Square,
        only: Option<MoveType>,
        attackers: impl Fn(Player) -> bool,
    ) -> Result<bool> {
        self.charge(position.size())?;
        let mut stop_at_target = |step: Move| {
            Ok(if step.strikes(target) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        let pieces = position
            .pieces()
            .filter(|&(square, piece)| attackers(piece.owner) && self.rules.board.is_live(square));
        any(pieces, |(start, piece)| {
            let run = Run { position, piece, start, is_drop: false, is_attack_test: true };
            let blocks = &self.rules.pieces[piece.kind].moves;
            self.charge(blocks.len())?;
            let blocks = blocks.iter().filter(|block| block.is_of(only));
            any(blocks, |block| Ok(self.run(block, run, &mut stop_at_target)?.is_break()))
        })
    }
}
