//! Chooses a legal step uniformly at random. Where a turn has nothing but drops, it does so without listing them.

use fastrand::Rng;
use zrf_rules::{Id, Passing, Rules, interpreter::Piece};

use super::{Mode, MoveGenerator};
use crate::fast::{Try, attacks::AttackDetector, blocks::Selector, moves::PackedMove, piece_index};

/// The work of choosing a drop, apart from its block.
const CHOICE_WORK: usize = 20;

/// Whether every drop that a block adds is legal, and while there is one no pass is.
pub(super) fn has_free_drops(rules: &Rules) -> bool {
    let options = rules.options;
    rules.roles.values().all(|role| role.royal.is_empty())
        && rules.pieces.values().all(|piece| !piece.is_shared)
        && rules.restrictions.is_empty()
        && options.pass_turn != Passing::Always
        && !options.maximal_captures
        && !options.selection_screen
}

impl<const N: usize> MoveGenerator<N> {
    /// `None` if there is no legal step. The step is valid until the stack of moves is popped.
    #[inline(always)]
    pub fn random_step(&mut self, random: &mut Rng) -> Try<Option<PackedMove>> {
        if self.has_free_drops
            && let Some(step) = self.random_drop(random)?
        {
            return Ok(Some(step));
        }
        self.random_listed_step(random)
    }

    #[inline(never)]
    fn random_listed_step(&mut self, random: &mut Rng) -> Try<Option<PackedMove>> {
        let first = self.moves.list.len();
        self.legal_steps(Mode::List)?;
        Ok(random.choice(&self.moves.list[first..]).copied())
    }

    /// The piece that is dropped, if the turn has no other to drop or to move.
    #[inline(always)]
    fn only_piece_to_drop(&self) -> Option<Piece> {
        let (mailbox, owner) = (&self.board.mailbox, self.board.mailbox.turn().owner);
        if mailbox.state.chain.is_some() || !self.board.mobile_pieces(1 << owner.index()).squares.is_empty() {
            return None;
        }
        let is_stored = |&&kind: &&_| mailbox.stores[piece_index(&mailbox.rules, owner, kind)] > 0;
        let mut kinds = self.drops.kinds.iter().filter(is_stored);
        let kind = *kinds.next()?;
        kinds.next().is_none().then(|| Piece::new(&mailbox.rules, owner, kind))
    }

    /// A drop of the highest priority. With `None`, the steps have to be listed.
    #[inline(always)]
    fn random_drop(&mut self, random: &mut Rng) -> Try<Option<PackedMove>> {
        let Some((piece, selector)) = self.only_piece_to_drop().zip(self.selectors().next()) else {
            return Ok(None);
        };
        self.runner.work.charge(CHOICE_WORK)?;
        let (mailbox, templates) = (&mut self.board.mailbox, &mut self.tables.templates);
        let alike = piece_index(&mailbox.rules, piece.owner, piece.kind);
        match self.drop_sets.find(mailbox, &mut self.runner.cache, templates, piece)? {
            Some(sets) if sets.len() == 1 => {
                let targets = self.drop_sets.targets(sets.start, &self.board, alike, selector);
                Ok(targets
                    .random_square(random)
                    .map(|to| PackedMove::Drop { to, template: sets.start as u32 }))
            }
            Some(_) => Ok(None),
            None => self.random_general_drop(piece, selector, random),
        }
    }

    #[inline(never)]
    fn random_general_drop(
        &mut self,
        piece: Piece,
        selector: Selector,
        random: &mut Rng,
    ) -> Try<Option<PackedMove>> {
        let view = self.board.view(piece.owner);
        let mut host = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
        let Some(drop) = self.drops.only_single_drop(&mut host, &mut self.runner, piece, selector)? else {
            return Ok(None);
        };
        let mut untried = drop.admitted_starts(&view);
        self.moves.begin_batch();
        while let Some(start) = untried.random_square(random) {
            untried.toggle_if(start, true);
            drop.run_on(start, &mut host, &mut self.runner, &mut self.moves)?;
            if let Some(index) = self.moves.batch().next() {
                return Ok(Some(PackedMove::General(index as u32)));
            }
        }
        Ok(None)
    }
}
