//! Whether a piece could be taken: the tests `attacked?` and `defended?`, and check.

use std::ops::ControlFlow;

use zrf_base::diagnostic::Result;

use super::{Move, Piece, Position, context::Interpreter, first, machine::Run};
use crate::{MoveType, PieceType, Player, Square, program::Block};

/// A search among the first steps of `moves` blocks.
struct Search<'a> {
    position: &'a Position,
    owners: &'a dyn Fn(Player) -> bool,
    blocks: &'a dyn Fn(&Block) -> bool,
    is_attack_test: bool,
}

/// A move that would take a piece, with its block.
pub type Threat<'r> = Option<(&'r Block, Move)>;

impl<'r> Interpreter<'r> {
    /// `attacked?`: how an opponent could take a piece of the mover's on `square`.
    pub fn attacker(
        &self,
        position: &Position,
        square: Square,
        mover: Piece,
        only: Option<MoveType>,
    ) -> Result<Threat<'r>> {
        let decoy = Piece::new(self.rules, mover.owner, mover.kind);
        let victim = position.squares[square].filter(|piece| piece.owner == mover.owner).unwrap_or(decoy);
        self.would_be_taken(position, square, victim, only, &|owner| self.is_opponent(owner, mover.owner))
    }

    /// `defended?`: how the mover's side could take an opponent's piece on `square`.
    pub fn defender(
        &self,
        position: &Position,
        square: Square,
        mover: Piece,
        only: Option<MoveType>,
    ) -> Result<Threat<'r>> {
        let decoy = self.rules.foe_of(mover.owner).map(|owner| Piece::new(self.rules, owner, mover.kind));
        first(position.squares[square].filter(|piece| piece.owner != mover.owner).or(decoy), |victim| {
            self.would_be_taken(position, square, victim, only, &|owner| owner == mover.owner)
        })
    }

    pub fn is_in_check(&self, position: &Position, player: Player, kinds: &[PieceType]) -> Result<bool> {
        Ok(self.checker(position, player, kinds)?.is_some())
    }

    /// How an opponent could take one of `player`'s pieces of these types.
    pub fn checker(&self, position: &Position, player: Player, kinds: &[PieceType]) -> Result<Threat<'r>> {
        self.charge(position.size() + kinds.len())?;
        let royals =
            position.pieces().filter(|(_, piece)| piece.owner == player && kinds.contains(&piece.kind));
        first(royals, |(square, _)| {
            let opponents = self.rules.roles.ids().filter(|&owner| self.is_opponent(owner, player));
            first(opponents, |opponent| self.gives_check(position, opponent, square))
        })
    }

    /// Unlike in `attacked?`, the attacker's own attack tests count. And a move of a type that
    /// `move-priorities` leaves out is no threat while the attacker has a listed move: authors use
    /// such moves, which can never be played, to make a piece's gaze visible to `attacked?`.
    fn gives_check(&self, position: &Position, attacker: Player, target: Square) -> Result<Threat<'r>> {
        let is_listed = |block: &Block| self.rules.rank(block.move_type) < self.rules.priorities.len();
        let owners = &|owner| owner == attacker;
        let listed = Search { position, owners, blocks: &is_listed, is_attack_test: false };
        let unlisted = Search { blocks: &|block| !is_listed(block), ..listed };
        let mut has_listed_move = false;
        if !self.rules.priorities.is_empty() {
            let threat = self.search(&listed, |step| {
                has_listed_move = true;
                step.strikes(target)
            })?;
            if has_listed_move {
                return Ok(threat);
            }
        }
        self.search(&unlisted, |step| step.strikes(target))
    }

    fn is_opponent(&self, owner: Player, of: Player) -> bool {
        owner != of && self.rules.roles[owner].pieces_move
    }

    fn would_be_taken(
        &self,
        position: &Position,
        square: Square,
        victim: Piece,
        only: Option<MoveType>,
        owners: &dyn Fn(Player) -> bool,
    ) -> Result<Threat<'r>> {
        let mut position = position.clone();
        position.squares[square] = Some(victim);
        let search =
            Search { position: &position, owners, blocks: &|block| block.is_of(only), is_attack_test: true };
        self.search(&search, |step| step.strikes(square))
    }

    /// The first move found that is `wanted`.
    fn search(&self, search: &Search, mut wanted: impl FnMut(&Move) -> bool) -> Result<Threat<'r>> {
        let Search { position, owners, blocks, is_attack_test } = *search;
        self.charge(position.size())?;
        let pieces = position
            .pieces()
            .filter(|&(square, piece)| owners(piece.owner) && self.rules.board.is_live(square));
        first(pieces, |(start, piece)| {
            let run = Run { position, piece, start, is_drop: false, is_attack_test };
            let all_blocks = &self.rules.pieces[piece.kind].moves;
            self.charge(all_blocks.len())?;
            first(all_blocks.iter().filter(|block| blocks(block)), |block| {
                let mut found = None;
                let _ = self.run(block, run, &mut |step| {
                    found = wanted(&step).then_some((block, step));
                    Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
                })?;
                Ok(found)
            })
        })
    }
}
