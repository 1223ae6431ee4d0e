//! The legal drops: as sets of squares where they are simple, and else by running their blocks into the batch.

use zrf_rules::interpreter::Piece;

use super::{Mode, MoveGenerator, check::CheckInfo, pieces::Found};
use crate::fast::{
    Try, attacks::AttackDetector, bitboard::Bitboard, blocks::Selector, board::View, moves::PackedMove,
    piece_index,
};

impl<const N: usize> MoveGenerator<N> {
    /// Generates the selected drops of the current turn, and adds them to `found`. The moves on the board are in the batch by now.
    #[inline(never)]
    pub(super) fn drop_steps(
        &mut self,
        check: &CheckInfo<N>,
        selector: Selector,
        view: &View<N>,
        mode: Mode,
        mut found: Found,
    ) -> Try<Found> {
        let owner = self.board.mailbox.turn().owner;
        // Only the batch can tell that a drop is the same as such a move.
        let may_use_sets = !self.moves.batch_resembles_drop();
        self.runner.work.charge(self.drops.kinds.len())?;
        for index in 0..self.drops.kinds.len() {
            let (mailbox, kind) = (&mut self.board.mailbox, self.drops.kinds[index]);
            let alike = piece_index(&mailbox.rules, owner, kind);
            if mailbox.stores[alike] == 0 {
                continue;
            }
            let piece = Piece::new(&mailbox.rules, owner, kind);
            let sets =
                self.drop_sets.find(mailbox, &mut self.runner.cache, &mut self.tables.templates, piece)?;
            let Some(sets) = sets.filter(|_| may_use_sets) else {
                let mut host = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
                let view = (N > 0).then(|| view.resized());
                self.drops.collect(
                    &mut host,
                    &mut self.runner,
                    &mut self.moves,
                    piece,
                    selector,
                    view.as_ref(),
                )?;
                continue;
            };
            for set in sets {
                let targets = self.drop_sets.targets(set, &self.board, alike, selector);
                found.has_move |= !targets.is_empty();
                let targets = self.legal_drop_targets(check, set, targets)?;
                if mode == Mode::Count && !self.restrictions.may_forbid_drop(kind) {
                    found.counted += u64::from(targets.len());
                } else {
                    self.runner.work.charge(targets.len() as usize)?;
                    self.moves.list.extend(targets.map(|to| PackedMove::Drop { to, template: set as u32 }));
                }
            }
        }
        Ok(found)
    }

    /// The `targets` of a set of drops that leave no royal piece attacked.
    #[inline(always)]
    fn legal_drop_targets(
        &mut self,
        check: &CheckInfo<N>,
        set: usize,
        mut targets: Bitboard<N>,
    ) -> Try<Bitboard<N>> {
        let Some(player) = check.player else { return Ok(targets) };
        let mut to_test = targets;
        if !check.must_test_all
            && !self.board.mailbox.pieces[self.tables.templates.drops[set].arrival.piece].is_royal
        {
            targets &= check.evasions;
            to_test = targets & check.read_squares;
        }
        for to in to_test {
            targets.toggle_if(to, self.leaves_check(PackedMove::Drop { to, template: set as u32 }, player)?);
        }
        Ok(targets)
    }
}
