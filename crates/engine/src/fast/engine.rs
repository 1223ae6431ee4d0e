//! Joins the move generator, the goals and the activity analysis behind [`FastEngine`].

use std::{ops::Range, sync::Arc};

use fastrand::Rng;
use zrf_rules::{
    Cycle, Id, Player, Rules, Square, Sum, Turn,
    interpreter::{Ending, GoalContext, Move, Piece, Position},
};

use super::{
    Detail, FastEngine, Grounding, KeyHistory, MOST_RECURSION, MoveSummary, PieceActivity, Playout,
    PlayoutEnd, Policy, Try,
    activity::ActivityAnalyser,
    board::{Checkpoint, Mailbox},
    endings::EndingTester,
    ensure,
    generate::{Mode, MoveGenerator},
    goal_view::GoalView,
    hash::Hasher,
    moves::{Frame, PackedMove},
    reads::LastMoveReads,
};

/// A playout looks at the clock after so much work, which takes some tens of microseconds.
const WORK_BETWEEN_CLOCKS: u64 = 20_000;

pub struct Engine<const N: usize> {
    generator: MoveGenerator<N>,
    endings: EndingTester<N>,
    activity: ActivityAnalyser<N>,
    /// For each step made since the position was loaded, what it takes to unmake it.
    undo_stack: Vec<(Checkpoint<N>, Frame)>,
    work_done: u64,
    /// The work at which a playout next looks at the clock.
    next_clock: u64,
    /// It is found out when first asked.
    last_move_reads: Option<LastMoveReads>,
}

impl<const N: usize> Engine<N> {
    pub fn new(rules: Arc<Rules>, grounding: Grounding) -> Self {
        Self {
            endings: EndingTester::new(&rules),
            activity: ActivityAnalyser::new(rules.roles.len()),
            undo_stack: Vec::new(),
            work_done: 0,
            next_clock: 0,
            last_move_reads: None,
            generator: MoveGenerator::new(rules, grounding),
        }
    }

    #[inline(always)]
    fn mailbox(&self) -> &Mailbox {
        &self.generator.board.mailbox
    }

    /// Books the work so far, and gives the next position a fresh limit.
    #[inline]
    fn begin_position(&mut self) {
        self.work_done += self.generator.runner.work.reset() as u64;
    }

    #[inline(always)]
    fn meets_goal(&mut self) -> Try<bool> {
        self.endings.is_goal_met(&mut self.generator)
    }

    /// Plays until the playout stops, and counts its whole moves.
    #[inline(always)]
    fn play_steps(&mut self, playout: &mut Playout, moves: &mut u32) -> Try<PlayoutEnd> {
        let frame = self.generator.moves.frame();
        let may_repeat = !self.generator.only_fills_squares();
        if may_repeat {
            playout.keys.truncate(0);
            self.repetition(&mut playout.keys)?;
        }
        while *moves < playout.most_moves {
            self.begin_position();
            if self.work_done >= self.next_clock {
                self.next_clock = self.work_done + WORK_BETWEEN_CLOCKS;
                if playout.budget.is_spent() {
                    return Ok(PlayoutEnd::Stopped);
                }
            }
            if let Some(end) = self.play_step(&mut playout.policy)? {
                return Ok(end);
            }
            self.generator.moves.pop_to(frame);
            if !self.is_in_chain() {
                *moves += 1;
                let cycle = if may_repeat { self.repetition(&mut playout.keys)? } else { None };
                if let Some(ending) = self.ending(cycle)? {
                    return Ok(PlayoutEnd::Over(ending));
                }
            }
        }
        let has_step = self.generator.has_legal_step()?;
        if has_step { Ok(PlayoutEnd::MoveLimit) } else { self.stalemate().map(PlayoutEnd::Over) }
    }

    /// Plays the step that the policy chooses. If there is none, it gives the end of the playout.
    #[inline(always)]
    fn play_step(&mut self, policy: &mut Policy) -> Try<Option<PlayoutEnd>> {
        let step = match policy {
            Policy::Uniform(random) => match self.generator.random_plain_drop(random) {
                // A call of its own is compiled for drops alone, and keeps the step in registers.
                Some(drop) => return self.generator.play(drop).map(|()| None),
                None => self.generator.random_other_step(random)?,
            },
            Policy::Listed(choose) => match self.generate()? {
                steps if steps.is_empty() => None,
                steps => match choose(self, steps) {
                    Some(index) => Some(self.generator.moves.list[index]),
                    None => return Ok(Some(PlayoutEnd::Stopped)),
                },
            },
        };
        match step {
            Some(step) => self.generator.play(step).map(|()| None),
            None => Ok(Some(PlayoutEnd::Over(self.stalemate()?))),
        }
    }

    /// Adds the position to the history, and gives the cycle by which it is repeated.
    #[inline(always)]
    fn repetition(&mut self, keys: &mut KeyHistory) -> Try<Option<Cycle>> {
        let rule = &self.mailbox().rules.repetition;
        let Some(times) = rule.times else { return Ok(None) };
        let rights = if rule.rights.is_empty() { 0 } else { self.rights_key()? };
        keys.push(self.repetition_key().map(|key| key ^ rights));
        let moves = keys.cycle_length(times, usize::MAX).filter(|&moves| moves <= self.repetition_horizon());
        Ok(moves.map(|moves| Cycle { moves, chasers: 0 }))
    }

    #[inline(never)]
    fn decide(&mut self, cycle: Option<Cycle>) -> Try<Option<Ending>> {
        let has_move = !self.endings.reads_legal_moves || self.generator.has_legal_step()?;
        self.endings.decide(&mut self.generator, has_move, cycle)
    }

    /// Perft. The last ply is counted in bulk, and not played.
    fn count_sequences(&mut self, depth: u32, recursion: usize) -> Try<u64> {
        ensure(recursion < MOST_RECURSION)?;
        self.generator.runner.work.reset();
        if self.meets_goal()? {
            return Ok(0);
        }
        let frame = self.generator.moves.frame();
        let mut sequences = self.generator.legal_steps(if depth == 1 { Mode::Count } else { Mode::List })?;
        for index in frame.list..self.generator.moves.list.len() {
            let checkpoint = self.generator.board.checkpoint();
            self.generator.play(self.generator.moves.list[index])?;
            sequences += match depth - u32::from(!self.is_in_chain()) {
                0 => 1,
                depth => self.count_sequences(depth, recursion + 1)?,
            };
            self.generator.board.restore_inline(&checkpoint);
        }
        self.generator.moves.pop_to(frame);
        Ok(sequences)
    }
}

impl<const N: usize> FastEngine for Engine<N> {
    fn load(&mut self, position: &Position) -> Try<()> {
        self.undo_stack.clear();
        self.generator.load(position, position.squares.ids())
    }

    fn reload(&mut self, position: &Position, changed: [&[Square]; 2]) -> Try<()> {
        self.undo_stack.clear();
        self.generator.load(position, changed.into_iter().flatten().copied())
    }

    fn position(&self) -> Position {
        self.mailbox().to_position()
    }

    fn turn(&self) -> Turn {
        self.mailbox().turn()
    }

    #[inline]
    fn is_in_chain(&self) -> bool {
        self.mailbox().state.chain.is_some()
    }

    fn stores(&self) -> &[u32] {
        &self.mailbox().stores
    }

    fn repetition_horizon(&self) -> u32 {
        let mailbox = self.mailbox();
        mailbox.rules.repetition.horizon.map_or(u32::MAX, |counter| {
            mailbox.counters[mailbox.rules.counter_slot(counter, mailbox.turn().player)].max(0) as u32
        })
    }

    fn repetition_key(&self) -> Option<u64> {
        if self.is_in_chain() { None } else { Some(self.mailbox().repetition_key()) }
    }

    fn rights_key(&mut self) -> Try<u64> {
        let (rules, mut hasher) = (self.mailbox().rules_handle(), Hasher::new(0));
        let mut view = GoalView::Game(&mut self.generator);
        let mut evaluator = view.evaluator(&rules, GoalContext::default());
        for right in &rules.repetition.rights {
            for side in rules.sides() {
                hasher.add(evaluator.holds(right, side)?.into());
            }
        }
        Ok(hasher.finish())
    }

    fn hash(&mut self, detail: Detail) -> u64 {
        let (board, mailbox) = (&self.generator.board, &self.generator.board.mailbox);
        let mut hasher = mailbox.hasher(detail);
        board.hash_ignored_attributes(&mut hasher);
        if detail == Detail::Exact {
            let reads = *self.last_move_reads.get_or_insert_with(|| LastMoveReads::of(&mailbox.rules));
            for end in [mailbox.state.last_from, mailbox.state.last_to].into_iter().filter(|_| reads.squares)
            {
                hasher.add(end.map_or(0, |end| end.index() + 1));
            }
            if reads.captures {
                mailbox.hash_captures(&mut hasher);
            }
        }
        hasher.finish()
    }

    #[inline(never)]
    fn generate(&mut self) -> Try<Range<usize>> {
        self.begin_position();
        let first = self.generator.moves.list.len();
        self.generator.legal_steps(Mode::List)?;
        Ok(first..self.generator.moves.list.len())
    }

    fn random_step(&mut self, random: &mut Rng) -> Try<Option<usize>> {
        self.begin_position();
        let step = self.generator.random_step(random)?;
        let list = &mut self.generator.moves.list;
        list.extend(step);
        Ok(step.map(|_| list.len() - 1))
    }

    fn play_out(&mut self, playout: &mut Playout) -> Try<(PlayoutEnd, u32)> {
        self.endings.test_at_root(&mut self.generator)?;
        let (checkpoint, frame, mut moves) =
            (self.generator.board.checkpoint(), self.generator.moves.frame(), 0);
        let end = self.play_steps(playout, &mut moves)?;
        self.generator.moves.pop_to(frame);
        self.generator.board.restore(&checkpoint);
        Ok((end, moves))
    }

    fn move_at(&self, index: usize) -> Move {
        self.generator.decoder().decode(self.generator.moves.list[index])
    }

    fn shift(&self, index: usize, is_ignored: &dyn Fn(Square) -> bool) -> Option<(Square, Square)> {
        self.generator.decoder().shift(self.generator.moves.list[index], is_ignored)
    }

    fn summarise(&self, steps: Range<usize>, values: &[i32], summaries: &mut Vec<MoveSummary>) {
        let attacked = self.activity.attacked_at(self.undo_stack.len()).resized();
        self.generator.decoder().summarise(steps, values, &attacked, summaries);
    }

    #[inline(never)]
    fn make(&mut self, step: Option<usize>) -> Try<()> {
        self.begin_position();
        let undo = (self.generator.board.checkpoint(), self.generator.moves.frame());
        self.generator.play(step.map_or(PackedMove::Pass, |index| self.generator.moves.list[index]))?;
        self.undo_stack.push(undo);
        Ok(())
    }

    fn unmake(&mut self) {
        if let Some((checkpoint, frame)) = self.undo_stack.pop() {
            self.generator.board.restore(&checkpoint);
            self.generator.moves.pop_to(frame);
        }
    }

    fn play(&mut self, step: usize) -> Try<()> {
        self.make(Some(step))?;
        self.generator.moves.clear();
        self.undo_stack.clear();
        Ok(())
    }

    fn can_continue(&mut self) -> Try<bool> {
        self.generator.can_continue()
    }

    fn is_in_check(&mut self) -> Try<bool> {
        self.generator.is_in_check()
    }

    fn is_goal_met(&mut self) -> Try<bool> {
        self.meets_goal()
    }

    #[inline(always)]
    fn ending(&mut self, cycle: Option<Cycle>) -> Try<Option<Ending>> {
        if self.meets_goal()? || cycle.is_some() { self.decide(cycle) } else { Ok(None) }
    }

    fn stalemate(&mut self) -> Try<Ending> {
        Ok(self.endings.decide(&mut self.generator, false, None)?.unwrap_or(Ending::Draw))
    }

    fn value(&mut self, sum: &Sum, player: Player) -> Try<i64> {
        let rules = self.mailbox().rules_handle();
        GoalView::Game(&mut self.generator).evaluator(&rules, GoalContext::default()).value(sum, player)
    }

    fn piece_activity(&mut self, is_light: &[bool], pieces: &mut Vec<PieceActivity>) {
        let MoveGenerator { board, tables, .. } = &self.generator;
        self.activity.analyse(board, tables, is_light, self.undo_stack.len(), pieces);
    }

    fn moves_from(&mut self, piece: Piece, square: Square) -> Try<Vec<Move>> {
        self.begin_position();
        self.generator.moves_from(piece, square)
    }

    fn perft(&mut self, depth: u32) -> Try<u64> {
        self.count_sequences(depth, 0)
    }

    fn work_done(&self) -> u64 {
        self.work_done
    }
}
