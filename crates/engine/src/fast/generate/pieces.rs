//! The legal moves and drops of the pieces: all steps but passes, before the rule of maximal captures.
//!
//! Most come from [`bulk`]. The pieces that it leaves are taken one by one here. Their general moves are collected in
//! a batch, which is then filtered for legality.

use zrf_rules::{Id, Player, Square};

use super::{
    Mode, MoveGenerator,
    bulk::{self, BulkInput, BulkOutput},
    check::{CheckInfo, cannot_cause_check, is_step_into_check},
};
use crate::fast::{
    Try,
    attacks::AttackDetector,
    bitboard::Bitboard,
    blocks::{Mover, Purpose, Run, Selector},
    board::{SquareKind, View},
    moves::{GeneralMove, PackedMove},
};

/// The work of a position, apart from its blocks and attack tests.
const POSITION_WORK: usize = 100;

impl<const N: usize> MoveGenerator<N> {
    /// The steps of the highest priority that has any, each once, that leave no royal piece attacked.
    #[inline(never)]
    pub(super) fn piece_steps(&mut self, mode: Mode, may_skip_diagrams: bool) -> Try<u64> {
        self.runner.work.charge(POSITION_WORK + if N == 0 { self.board.mailbox.squares.len() } else { 0 })?;
        let (turn, chain) = (self.board.mailbox.turn(), self.board.mailbox.state.chain);
        let mut attacks = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
        let check = CheckInfo::new(&mut attacks, &mut self.runner, &mut self.pins)?;
        let (view, first) = (self.board.view(turn.owner), self.moves.list.len());
        let mut pieces = self.board.mobile_pieces(1 << turn.owner.index());
        if let Some(chain) = chain {
            pieces = pieces.only(chain.square);
        }

        let wanted = chain.map_or(turn.move_type, |chain| chain.move_type);
        for selector in Selector::sequence(&self.board.mailbox.rules, wanted) {
            let input =
                BulkInput { check: &check, view: &view, selector, pieces: pieces.squares, may_skip_diagrams };
            let BulkOutput { mut counted, mut has_move, remaining, skipped_diagrams } =
                bulk::generate(mode, &self.tables, &self.board, &input, &mut self.moves.list);

            self.moves.begin_batch();
            let mut remaining = pieces.within(remaining);
            while let Some(from) = remaining.next(&self.board.mailbox) {
                let Some(index) = self.entry_or_interpret(selector, from)? else { continue };
                let entry = &self.tables.entries[index];
                let may_have_general_move = entry.may_have_general_move(&view);
                let targets = entry.simple.targets(view[SquareKind::Empty], view[SquareKind::Enemy]);
                if !targets.is_empty() {
                    has_move = true;
                    let targets = self.legal_targets(&check, from, index, targets)?;
                    if mode == Mode::Count {
                        counted += u64::from(targets.len());
                    } else {
                        for to in targets {
                            self.moves.list.push(PackedMove::Simple { from, to, entry: index as u32 });
                        }
                    }
                }
                if may_have_general_move {
                    self.collect_general(index, from)?;
                }
            }
            if chain.is_none() && self.drops.has_drops(turn.owner) {
                self.collect_drops(selector, &view)?;
            }

            if !self.moves.batch().is_empty() {
                // One piece's block can move another piece, perhaps just as that piece's own skipped block does.
                if !skipped_diagrams.is_empty() && self.moves.batch_moves_any_of(&skipped_diagrams.resized())
                {
                    self.moves.list.truncate(first);
                    return self.piece_steps(mode, false);
                }
                return Ok(counted + self.filter_batch(&check, selector, has_move, mode)?);
            } else if has_move {
                return Ok(counted);
            }
        }
        Ok(0)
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
        let entry = self.tables.build_if_hot(&mut self.board, &mut self.runner.cache, mover, selector)?;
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

    #[inline(never)]
    fn collect_drops(&mut self, selector: Selector, view: &View<N>) -> Try<()> {
        let mut host = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
        let view = (N > 0).then(|| view.resized());
        self.drops.collect(&mut host, &mut self.runner, &mut self.moves, selector, view.as_ref())
    }

    /// The `targets` of a piece's simple moves that leave no royal piece attacked.
    #[inline(always)]
    fn legal_targets(
        &mut self,
        check: &CheckInfo<N>,
        from: Square,
        entry: usize,
        mut targets: Bitboard<N>,
    ) -> Try<Bitboard<N>> {
        let Some(player) = check.player else { return Ok(targets) };
        let mut to_test = targets;
        if !check.must_test_all && !self.tables.entries[entry].is_royal {
            targets &= check.evasions;
            for pin in self.pins.iter().filter(|pin| pin.square == from) {
                targets &= pin.allowed;
            }
            to_test = if check.read_squares.contains(from) { targets } else { targets & check.read_squares };
        }
        let is_lone_royal = self.board.royals & self.board.owned_by(player) == Bitboard::of(from)
            && self.board.mailbox.pieces[self.tables.templates.arrivals[entry].piece].is_royal;
        for to in to_test {
            let mut attacks = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
            let is_illegal = if is_lone_royal
                && let Some(is_check) = is_step_into_check(&mut attacks, &mut self.runner, from, to, player)?
            {
                is_check
            } else {
                self.leaves_check(PackedMove::Simple { from, to, entry: entry as u32 }, player)?
            };
            targets.toggle_if(to, is_illegal);
        }
        Ok(targets)
    }

    /// Lists or counts the legal moves of the batch that repeat no simple move.
    #[inline(never)]
    fn filter_batch(
        &mut self,
        check: &CheckInfo<N>,
        selector: Selector,
        has_simple_moves: bool,
        mode: Mode,
    ) -> Try<u64> {
        let (sensitive, mut counted) = (check.sensitive_squares().resized(), 0);
        let must_test = check.must_test_all || check.is_in_check;
        for index in self.moves.batch() {
            let (general, step) = (&self.moves.general[index], PackedMove::General(index as u32));
            if has_simple_moves && self.is_also_simple(general, selector) {
                continue;
            }
            if let Some(player) = check.player
                && (must_test
                    || !cannot_cause_check(&self.board.mailbox, &self.moves, general, player, &sensitive))
                && self.leaves_check(step, player)?
            {
                continue;
            }
            if mode == Mode::Count && self.surely_ends_turn(step) {
                counted += 1;
            } else {
                self.moves.list.push(step);
            }
        }
        Ok(counted)
    }

    /// Whether the tables have given the same move as a simple one.
    #[inline(always)]
    fn is_also_simple(&self, step: &GeneralMove, selector: Selector) -> bool {
        let (board, leg) = (&self.board, self.moves.primary_leg(step));
        let own = board.owned_by(board.mailbox.turn().owner);
        let Some(from) = leg.from.filter(|&from| own.contains(from)) else { return false };
        let Some(entry) = self.tables.find(leg.piece, selector, from) else { return false };
        let arrival = self.tables.templates.arrivals[entry].effects.iter().map(|&effect| (leg.to, effect));
        self.moves.all_effects_of(step).eq(arrival)
            && self.tables.entries[entry]
                .simple
                .targets(board.empty(), !(board.empty() | own))
                .contains(leg.to)
            && !leg.is_copy
            && step.continuation.is_none()
            && self.moves.legs_of(step).iter().filter(|leg| leg.is_active()).count() == 1
            && board.mailbox.state.chain.is_none_or(|chain| chain.square == from)
    }

    /// Makes a move, tests for check and unmakes it.
    #[inline(never)]
    fn leaves_check(&mut self, step: PackedMove, player: Player) -> Try<bool> {
        let checkpoint = self.board.checkpoint();
        self.move_pieces(step)?;
        let mut attacks = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
        let is_in_check = attacks.is_in_check(&mut self.runner, player)?;
        self.board.restore(&checkpoint);
        Ok(is_in_check)
    }
}
