//! Chooses a legal step uniformly at random. Where a turn has nothing but drops, it does so without listing them.

use fastrand::Rng;
use zrf_rules::{Id, Passing, Player, Rules, interpreter::Piece};

use super::{Mode, MoveGenerator};
use crate::fast::{
    Try, attacks::AttackDetector, blocks::Selector, moves::PackedMove, piece_index, tables::PlainDrops,
};

/// The work of choosing a drop, apart from its block.
const CHOICE_WORK: usize = 20;

/// What is known of the turns in which a drop can be drawn.
pub(super) struct DropTurns<const N: usize> {
    /// Whether every drop that a block adds is legal, and while there is one no pass is.
    are_drops_free: bool,
    /// Whether no piece moves and nobody passes.
    is_drop_game: bool,
    /// For each turn, in a game that has one type to drop, once its drops are known to be plain.
    plain: Vec<Option<PlainTurn<N>>>,
}

#[derive(Clone, Copy)]
struct PlainTurn<const N: usize> {
    owner: Player,
    piece_index: usize,
    template: u32,
    drops: PlainDrops<N>,
}

impl<const N: usize> DropTurns<N> {
    pub fn new(rules: &Rules) -> Self {
        let options = rules.options;
        Self {
            are_drops_free: N > 0
                && rules.roles.values().all(|role| role.royal.is_empty())
                && rules.pieces.values().all(|piece| !piece.is_shared)
                && rules.restrictions.is_empty()
                && options.pass_turn != Passing::Always
                && !options.maximal_captures
                && !options.selection_screen,
            is_drop_game: options.pass_turn == Passing::Never
                && rules.priorities.is_empty()
                && rules.pieces.values().all(|piece| piece.moves.is_empty()),
            plain: vec![None; rules.turns.len()],
        }
    }
}

impl<const N: usize> MoveGenerator<N> {
    /// `None` if there is no legal step. The step is valid until the stack of moves is popped.
    #[inline(always)]
    pub fn random_step(&mut self, random: &mut Rng) -> Try<Option<PackedMove>> {
        match self.random_plain_drop(random) {
            None => self.random_other_step(random),
            step => Ok(step),
        }
    }

    /// Whether every step is known to fill an empty square, so that no position can come about twice.
    #[inline]
    pub fn only_fills_squares(&self) -> bool {
        self.drop_turns.is_drop_game && self.drop_turns.plain.iter().all(Option::is_some)
    }

    /// A random step, if the turn is known to have plain drops and nothing else.
    #[inline(always)]
    pub fn random_plain_drop(&mut self, random: &mut Rng) -> Option<PackedMove> {
        let (board, mailbox) = (&self.board, &self.board.mailbox);
        let turn = self.drop_turns.plain[mailbox.state.turn as usize].as_ref()?;
        if mailbox.stores[turn.piece_index] == 0 || !self.has_only_drops(turn.owner) {
            return None;
        }
        self.runner.work.0 += CHOICE_WORK;
        Some(PackedMove::Drop {
            to: turn.drops.targets(board.empty()).random_square(random)?,
            template: turn.template,
        })
    }

    #[inline(always)]
    fn has_only_drops(&self, owner: Player) -> bool {
        self.board.mailbox.state.chain.is_none()
            && self.board.mobile_pieces(1 << owner.index()).squares.is_empty()
    }

    /// [`Self::random_step`] where there is no [plain drop](Self::random_plain_drop).
    #[inline(never)]
    pub fn random_other_step(&mut self, random: &mut Rng) -> Try<Option<PackedMove>> {
        if self.drop_turns.are_drops_free
            && let Some(step) = self.random_drop(random)?
        {
            return Ok(Some(step));
        }
        let first = self.moves.list.len();
        self.legal_steps(Mode::List)?;
        Ok(random.choice(&self.moves.list[first..]).copied())
    }

    /// The piece that is dropped, if the turn has no other to drop or to move.
    #[inline(always)]
    fn only_piece_to_drop(&self) -> Option<Piece> {
        let (mailbox, owner) = (&self.board.mailbox, self.board.mailbox.turn().owner);
        if !self.has_only_drops(owner) {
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
                let (mailbox, template) = (&self.board.mailbox, sets.start as u32);
                if self.drops.kinds.len() == 1 {
                    let turn = |drops| PlainTurn { owner: piece.owner, piece_index: alike, template, drops };
                    self.drop_turns.plain[mailbox.state.turn as usize] =
                        self.drop_sets.as_plain(sets.start, &mailbox.rules, selector).map(turn);
                }
                let targets = self.drop_sets.targets(sets.start, &self.board, alike, selector);
                Ok(targets.random_square(random).map(|to| PackedMove::Drop { to, template }))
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
