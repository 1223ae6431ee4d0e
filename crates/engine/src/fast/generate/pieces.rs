//! The legal moves and drops of the pieces: all steps but passes, before the rule of maximal captures.
//!
//! Most come from [`bulk`]. The pieces that it leaves are taken one by one here. Their general moves are collected in
//! a batch, which is then filtered for legality.

use zrf_rules::{Id, Square, interpreter::Piece};

use super::{
    Mode, MoveGenerator,
    bulk::{self, BulkInput, BulkOutput},
    check::CheckInfo,
};
use crate::fast::{
    Try,
    attacks::AttackDetector,
    blocks::{Mover, Purpose, Run, Selector, Selectors},
    board::SquareKind,
    moves::PackedMove,
};

/// The work of a position, apart from its blocks and attack tests.
const POSITION_WORK: usize = 100;

/// What one selector has yielded so far, besides the list and the batch.
pub(super) struct Found {
    /// The legal steps that were counted and not listed.
    pub counted: u64,
    /// Whether there is a pseudo-legal step.
    pub has_move: bool,
}

impl<const N: usize> MoveGenerator<N> {
    /// The legal steps of the highest priority that has any, each once.
    #[inline(always)]
    pub(super) fn piece_steps(&mut self, mode: Mode) -> Try<u64> {
        if self.has_restrictions() { self.permitted_steps(mode) } else { self.check_free_steps(mode) }
    }

    /// [`Self::piece_steps`], restrictions aside. A step that one could forbid is listed, whatever the mode.
    #[inline(always)]
    pub(super) fn check_free_steps(&mut self, mode: Mode) -> Try<u64> {
        self.first_selected_steps(mode, &mut self.selectors(), true)
    }

    /// Restrictions are tested once a list is complete, since they may generate moves themselves.
    #[inline(never)]
    fn permitted_steps(&mut self, mode: Mode) -> Try<u64> {
        let (first, mut selectors) = (self.moves.list.len(), self.selectors());
        // A later step of a chain is judged by the first, so the tables cannot tell that it is permitted.
        let inner_mode = if self.board.mailbox.state.chain.is_some() { Mode::List } else { mode };
        loop {
            let mut counted = self.first_selected_steps(inner_mode, &mut selectors, true)?;
            let had_step = self.moves.list.len() > first;
            counted += self.remove_forbidden(first, mode)?;
            let has_lost_all = had_step && counted == 0 && self.moves.list.len() == first;
            if !(has_lost_all && self.board.mailbox.rules.options.forces_only_legal_moves) {
                return Ok(counted);
            }
        }
    }

    #[inline(always)]
    pub(super) fn selectors(&self) -> Selectors {
        let mailbox = &self.board.mailbox;
        let wanted = mailbox.state.chain.map_or(mailbox.turn().move_type, |chain| chain.move_type);
        Selector::sequence(&mailbox.rules, wanted)
    }

    /// Tries selectors until one has a move that excludes the rest, and yields those that leave no royal piece attacked.
    #[inline(never)]
    fn first_selected_steps(
        &mut self,
        mode: Mode,
        selectors: &mut Selectors,
        may_skip_diagrams: bool,
    ) -> Try<u64> {
        self.runner.work.charge(POSITION_WORK + if N == 0 { self.board.mailbox.squares.len() } else { 0 })?;
        let (turn, chain) = (self.board.mailbox.turn(), self.board.mailbox.state.chain);
        let mut attacks = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
        let check = CheckInfo::new(&mut attacks, &mut self.runner, &mut self.pins)?;
        let (view, first) = (self.board.view(turn.owner), self.moves.list.len());
        let mut pieces = self.board.mobile_pieces(1 << turn.owner.index());
        if let Some(chain) = chain {
            pieces = pieces.only(chain.square);
        }

        while let Some(selector) = selectors.next() {
            let input =
                BulkInput { check: &check, view: &view, selector, pieces: pieces.squares, may_skip_diagrams };
            let BulkOutput { counted, has_move, remaining, skipped_diagrams } =
                bulk::generate(mode, &self.tables, &self.board, &input, &mut self.moves.list);
            let mut found = Found { counted, has_move };

            self.moves.begin_batch();
            let mut remaining = pieces.within(remaining);
            while let Some(from) = remaining.next(&self.board.mailbox) {
                self.steps_of_piece(&input, from, mode, &mut found)?;
            }
            if self.has_shared_pieces {
                self.collect_shared(selector)?;
            }
            if chain.is_none() && !self.drops.kinds.is_empty() {
                found = self.drop_steps(&check, selector, &view, mode, found)?;
            }

            if !self.moves.batch().is_empty() {
                // One piece's block can move another piece, perhaps just as that piece's own skipped block does.
                if !skipped_diagrams.is_empty() && self.moves.batch_moves_any_of(&skipped_diagrams.resized())
                {
                    self.moves.list.truncate(first);
                    selectors.repeat_last();
                    return self.first_selected_steps(mode, selectors, false);
                }
                found.counted += self.filter_batch(&check, selector, found.has_move, mode)?;
            } else if !found.has_move {
                continue;
            }
            let has_legal_move = found.counted > 0 || self.moves.list.len() > first;
            if has_legal_move || !self.board.mailbox.rules.options.forces_only_legal_moves {
                return Ok(found.counted);
            }
        }
        Ok(0)
    }

    /// Lists or counts the legal simple moves of the piece on `from`, and adds its other moves to the batch.
    #[inline(always)]
    fn steps_of_piece(
        &mut self,
        input: &BulkInput<N>,
        from: Square,
        mode: Mode,
        found: &mut Found,
    ) -> Try<()> {
        let BulkInput { check, view, selector, .. } = *input;
        let Some(first_entry) = self.entry_or_interpret(selector, from)? else { return Ok(()) };
        for index in self.tables.with_further_arrivals(first_entry) {
            let entry = &self.tables.entries[index];
            let targets = entry.simple.targets(view[SquareKind::Empty], view[SquareKind::Enemy]);
            if targets.is_empty() {
                continue;
            }
            found.has_move = true;
            let may_count = mode == Mode::Count && !entry.may_be_restricted;
            let targets = self.legal_targets(check, from, index, targets)?;
            if may_count {
                found.counted += u64::from(targets.len());
            } else {
                for to in targets {
                    self.moves.list.push(PackedMove::Simple { from, to, entry: index as u32 });
                }
            }
        }
        if self.tables.entries[first_entry].may_have_general_move(view) {
            self.collect_general(first_entry, from)?;
        }
        Ok(())
    }

    /// The table entry of the piece on `from`. If it has none yet, its blocks are interpreted into the batch instead.
    #[inline(always)]
    fn entry_or_interpret(&mut self, selector: Selector, from: Square) -> Try<Option<usize>> {
        match self.tables.find(self.board.mailbox.squares[from], selector, from) {
            None => self.build_entry_or_interpret(selector, from),
            entry => Ok(entry),
        }
    }

    #[inline(never)]
    fn build_entry_or_interpret(&mut self, selector: Selector, from: Square) -> Try<Option<usize>> {
        let mover = Mover::at(&self.board.mailbox, from)?;
        let entry = self.tables.build_if_hot(
            &mut self.board,
            &mut self.runner.cache,
            &self.restrictions,
            mover,
            selector,
        )?;
        if entry.is_none() {
            self.interpret_blocks(mover, &|rules, block| selector.selects(rules, block))?;
        }
        Ok(entry)
    }

    #[inline(never)]
    fn collect_general(&mut self, entry: usize, from: Square) -> Try<()> {
        let mover = Mover::at(&self.board.mailbox, from)?;
        let mut run = Run { mover, purpose: Purpose::CollectMoves(&mut self.moves), is_attack_test: false };
        let mut host = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
        self.runner.run_all(&mut host, &self.tables.entries[entry].general, &mut run)
    }

    /// Adds the moves of the shared pieces that other players own to the batch. They are interpreted, since the tables
    /// take the moving piece for a friend.
    #[inline(never)]
    fn collect_shared(&mut self, selector: Selector) -> Try<()> {
        let (turn, chain) = (self.board.mailbox.turn(), self.board.mailbox.state.chain);
        let everyone = u64::MAX >> (u64::BITS as usize - self.board.mailbox.rules.roles.len());
        let mut pieces = self.board.mobile_pieces(everyone & !(1 << turn.owner.index()));
        if let Some(chain) = chain {
            pieces = pieces.only(chain.square);
        }
        while let Some(start) = pieces.next(&self.board.mailbox) {
            let mailbox = &mut self.board.mailbox;
            let piece = Mover::at(mailbox, start)?.piece;
            if mailbox.rules.moves_in(turn, piece) && mailbox.rules.board.is_live(start) {
                let code = mailbox.intern(Piece { owner: turn.owner, ..piece })?;
                let mover = Mover::new(mailbox, code, start)?;
                self.interpret_blocks(mover, &|rules, block| selector.selects(rules, block))?;
            }
        }
        Ok(())
    }
}
