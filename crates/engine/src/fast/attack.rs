//! Whether a piece could be taken: the tests `attacked?` and `defended?`, and check.

use zrf_rules::{Id, MoveType, Player, Square, interpreter::Piece};

use super::{
    Engine, Try,
    interpret::{Purpose, Run},
    pieces::Code,
    tables::Runnable,
    threats::Aim,
};

/// The blocks that count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blocks {
    All,
    Of(MoveType),
    /// Those whose type `move-priorities` lists.
    Listed,
}

#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub target: Square,
    pub blocks: Blocks,
    pub is_attack_test: bool,
}

impl<const N: usize> Engine<'_, N> {
    /// One bit for each other owner whose pieces move.
    #[inline(always)]
    pub(super) fn opponents(&self, of: Player) -> u64 {
        self.board.moving_owners & !(1 << of.index())
    }

    #[inline(never)]
    pub(super) fn attack_test(
        &mut self,
        run: &Run,
        square: Square,
        only: Option<MoveType>,
        is_defence: bool,
    ) -> Try<bool> {
        if run.is_attack_test {
            return Ok(false);
        }
        self.scratch.reads_everything = true;
        let (mover, opponents) = (run.piece.owner, self.opponents(run.piece.owner));
        let (attackers, decoy_owner) = if is_defence {
            let others = self.rules.roles.ids().filter(|&player| player != mover);
            (1 << mover.index(), others.min_by_key(|player| opponents >> player.index() & 1 == 0))
        } else {
            (opponents, Some(mover))
        };
        let standing = self.board.cells[square];
        let victim = match (self.pieces[standing].piece, decoy_owner) {
            (Some(piece), _) if (piece.owner == mover) != is_defence => standing,
            (_, Some(owner)) => self.code(Piece::new(self.rules, owner, run.piece.kind))?,
            (_, None) => return Ok(false),
        };
        self.board.swap(&self.pieces, square, victim);
        let attack =
            Attack { target: square, blocks: only.map_or(Blocks::All, Blocks::Of), is_attack_test: true };
        let is_struck = self.is_struck(attack, attackers);
        self.board.swap(&self.pieces, square, standing);
        is_struck
    }

    pub(super) fn is_in_check(&mut self, player: Player) -> Try<bool> {
        let mut royals = self.board.royals_of(player);
        while let Some(target) = royals.next(&self.board) {
            if self.pieces[self.board.cells[target]].is_royal && self.is_checked_on(target, player)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    pub(super) fn is_checked_on(&mut self, target: Square, player: Player) -> Try<bool> {
        let attack = Attack { target, blocks: Blocks::All, is_attack_test: false };
        Ok(self.is_struck(attack, self.opponents(player))?
            && (self.rules.priorities.is_empty() || self.is_check_despite_priorities(attack, player)?))
    }

    /// A move of an unlisted type gives check only if its owner has no listed move.
    fn is_check_despite_priorities(&mut self, attack: Attack, player: Player) -> Try<bool> {
        let opponents = self.opponents(player);
        if self.is_struck(Attack { blocks: Blocks::Listed, ..attack }, opponents)? {
            return Ok(true);
        }
        for owner in self.rules.roles.ids().filter(|owner| opponents >> owner.index() & 1 == 1) {
            if !self.has_listed_move(owner)? && self.is_struck(attack, 1 << owner.index())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_listed_move(&mut self, owner: Player) -> Try<bool> {
        let mut squares = self.board.pieces_of(1 << owner.index());
        while let Some(start) = squares.next(&self.board) {
            let run = self.run_from(start, Purpose::FindAny, false)?;
            let blocks = self.tables.blocks_of(run.code);
            self.charge(blocks.len())?;
            for index in blocks.filter(|_| self.rules.board.is_live(start)) {
                let block = self.tables.blocks[index];
                if self.counts(Blocks::Listed, block) && self.run(block.body, &run)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn is_struck(&mut self, attack: Attack, attackers: u64) -> Try<bool> {
        self.charge(if N == 0 { self.board.cells.len() } else { 30 })?;
        let mut squares = self.suspects(attack.target, attackers);
        while let Some(start) = squares.next(&self.board) {
            let code = self.board.cells[start];
            let aim = self.aim(code, start, attack.target)?;
            if let Aim::Threat(threat) = aim {
                let is_wanted =
                    |move_type| !matches!(attack.blocks, Blocks::Of(wanted) if move_type != Some(wanted));
                let mut lines = self.tables.threats[threat].lines.iter();
                if lines.any(|&(line, move_type)| !line.meets(!self.board.empty()) && is_wanted(move_type)) {
                    return Ok(true);
                }
            }
            if self.strikes_otherwise(aim, code, start, attack)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a piece strikes in any way but along the lines of its threat.
    #[inline(always)]
    pub(super) fn strikes_otherwise(
        &mut self,
        aim: Aim,
        code: Code,
        start: Square,
        attack: Attack,
    ) -> Try<bool> {
        match aim {
            Aim::Never => Ok(false),
            Aim::Threat(threat) if self.tables.threats[threat].others.is_empty() => Ok(false),
            _ => self.run_attacks(aim, code, start, attack),
        }
    }

    #[inline(never)]
    fn run_attacks(&mut self, aim: Aim, code: Code, start: Square, attack: Attack) -> Try<bool> {
        let run = self.run_from(start, Purpose::Strike(attack.target), attack.is_attack_test)?;
        let mut own = self.tables.blocks_of(code);
        self.charge(own.len())?;
        for index in 0.. {
            let block = match aim {
                Aim::Threat(threat) => self.tables.threats[threat].others.get(index).copied(),
                Aim::Attacker(entry) => self.tables.attackers[entry].blocks.get(index).copied(),
                Aim::Cold | Aim::Never => own.next().map(|index| self.tables.blocks[index]),
            };
            let Some(block) = block else { break };
            if self.counts(attack.blocks, block) && self.run(block.body, &run)? {
                return Ok(true);
            }
        }
        // Running whole blocks earns the right to work out the threat.
        if let Aim::Attacker(entry) = aim {
            self.tables.credit += 8 * self.tables.attackers[entry].blocks.len() as isize;
        }
        Ok(false)
    }

    #[inline]
    fn counts(&self, blocks: Blocks, block: Runnable) -> bool {
        match blocks {
            Blocks::All => true,
            Blocks::Of(move_type) => block.move_type == Some(move_type),
            Blocks::Listed => (block.rank as usize) < self.rules.priorities.len(),
        }
    }
}
