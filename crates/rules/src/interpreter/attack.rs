//! Whether a piece could be captured: the tests `attacked?` and `defended?`, and check.

use std::ops::ControlFlow;

use zrf_base::diagnostic::Result;

use super::{Interpreter, Move, Piece, Position, first, machine::BlockRun};
use crate::{MoveType, PieceType, Player, Square, program::Block};

/// Which first steps of move blocks a search goes through.
struct MoveSearch<'a> {
    position: &'a Position,
    owners: &'a dyn Fn(Player) -> bool,
    /// The only square whose piece is asked, if not all are.
    from: Option<Square>,
    blocks: &'a dyn Fn(&Block) -> bool,
    is_attack_test: bool,
}

/// A move that would capture a piece, with the block that adds it.
pub type Attack<'r> = (&'r Block, Move);

impl<'r> Interpreter<'r> {
    /// `attacked?`: how an opponent could capture a piece of the mover's on `square`.
    ///
    /// If none stands there, one of the mover's type is put there for the test. `only` restricts the move type.
    pub fn attacker(
        &self,
        position: &Position,
        square: Square,
        mover: Piece,
        only: Option<MoveType>,
    ) -> Result<Option<Attack<'r>>> {
        let stand_in = Piece::new(self.rules, mover.owner, mover.kind);
        let victim = position.squares[square]
            .filter(|piece| self.rules.are_allies(mover.owner, piece.owner))
            .unwrap_or(stand_in);
        self.attack_on(position, square, victim, only, &|owner| self.is_opponent(owner, mover.owner))
    }

    /// `defended?`: how the mover's side could capture an opponent's piece on `square`.
    pub fn defender(
        &self,
        position: &Position,
        square: Square,
        mover: Piece,
        only: Option<MoveType>,
    ) -> Result<Option<Attack<'r>>> {
        let stand_in =
            self.rules.first_opponent(mover.owner).map(|owner| Piece::new(self.rules, owner, mover.kind));
        let is_ally = |owner| self.rules.are_allies(mover.owner, owner);
        first(position.squares[square].filter(|piece| !is_ally(piece.owner)).or(stand_in), |victim| {
            self.attack_on(position, square, victim, only, &is_ally)
        })
    }

    /// Whether the piece on `target` is attacked, as `attacked?` means it: by an opponent's piece on `from`, or by any.
    pub fn is_piece_attacked(
        &self,
        position: &Position,
        target: Square,
        from: Option<Square>,
    ) -> Result<bool> {
        let Some(victim) = position.squares[target] else { return Ok(false) };
        let owners = &|owner| self.is_opponent(owner, victim.owner);
        let search = MoveSearch { position, owners, from, blocks: &|_| true, is_attack_test: true };
        Ok(self.search(&search, |step| step.threatens(self.rules, target))?.is_some())
    }

    /// Whether an opponent could capture one of `player`'s pieces of these types.
    pub fn is_in_check(&self, position: &Position, player: Player, kinds: &[PieceType]) -> Result<bool> {
        Ok(self.checker(position, player, kinds)?.is_some())
    }

    /// How an opponent could capture one of `player`'s pieces of these types.
    pub fn checker(
        &self,
        position: &Position,
        player: Player,
        kinds: &[PieceType],
    ) -> Result<Option<Attack<'r>>> {
        self.work.charge(position.size() + kinds.len())?;
        let royals =
            position.pieces().filter(|(_, piece)| piece.owner == player && kinds.contains(&piece.kind));
        first(royals, |(square, _)| {
            let opponents = self.rules.roles.ids().filter(|&owner| self.is_opponent(owner, player));
            first(opponents, |opponent| self.gives_check(position, opponent, square))
        })
    }

    /// Unlike in `attacked?`, the attacker's own attack tests count. And a move of a type that
    /// `move-priorities` leaves out is no attack while the attacker has a listed move: authors use
    /// such moves, which can never be played, to make `attacked?` true on squares that the piece cannot move to.
    fn gives_check(
        &self,
        position: &Position,
        attacker: Player,
        target: Square,
    ) -> Result<Option<Attack<'r>>> {
        let is_listed =
            |block: &Block| self.rules.priority_rank(block.move_type) < self.rules.priorities.len();
        let owners = &|owner| owner == attacker;
        let listed = MoveSearch { position, owners, from: None, blocks: &is_listed, is_attack_test: false };
        let unlisted = MoveSearch { blocks: &|block| !is_listed(block), ..listed };
        let mut has_listed_move = false;
        if !self.rules.priorities.is_empty() {
            let attack = self.search(&listed, |step| {
                has_listed_move = true;
                step.threatens(self.rules, target)
            })?;
            if has_listed_move {
                return Ok(attack);
            }
        }
        self.search(&unlisted, |step| step.threatens(self.rules, target))
    }

    fn is_opponent(&self, owner: Player, of: Player) -> bool {
        !self.rules.are_allies(of, owner) && self.rules.roles[owner].pieces_move
    }

    fn attack_on(
        &self,
        position: &Position,
        square: Square,
        victim: Piece,
        only: Option<MoveType>,
        owners: &dyn Fn(Player) -> bool,
    ) -> Result<Option<Attack<'r>>> {
        let mut position = position.clone();
        position.squares[square] = Some(victim);
        let search = MoveSearch {
            position: &position,
            owners,
            from: None,
            blocks: &|block| block.has_move_type(only),
            is_attack_test: true,
        };
        self.search(&search, |step| step.threatens(self.rules, square))
    }

    /// The first move found that is `wanted`.
    fn search(
        &self,
        search: &MoveSearch,
        mut wanted: impl FnMut(&Move) -> bool,
    ) -> Result<Option<Attack<'r>>> {
        let MoveSearch { position, owners, from, blocks, is_attack_test } = *search;
        self.work.charge(position.size())?;
        let pieces = position
            .pieces()
            .filter(|&(square, piece)| owners(piece.owner) && self.rules.board.is_live(square))
            .filter(|&(square, _)| from.is_none_or(|from| from == square));
        first(pieces, |(start, piece)| {
            let run = BlockRun { position, piece, start, is_drop: false, is_attack_test };
            let all_blocks = &self.rules.pieces[piece.kind].moves;
            self.work.charge(all_blocks.len())?;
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
