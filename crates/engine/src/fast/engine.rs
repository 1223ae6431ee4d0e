//! Joins the move generator, the goals and the activity analysis behind [`FastEngine`].

use std::{ops::Range, sync::Arc};

use zrf_rules::{
    Rules, Square, Turn,
    interpreter::{Ending, GoalContext, Move, Piece, Position},
};

use super::{
    FastEngine, Grounding, MOST_RECURSION, MoveSummary, PieceActivity, Try,
    activity::ActivityAnalyser,
    board::{Checkpoint, Mailbox},
    ensure,
    generate::{Mode, MoveGenerator},
    goals::{GoalEvaluator, GoalTester},
    moves::{Frame, PackedMove},
};

pub struct Engine<const N: usize> {
    generator: MoveGenerator<N>,
    goals: GoalTester,
    activity: ActivityAnalyser<N>,
    /// For each step made since the position was loaded, what it takes to unmake it.
    undo_stack: Vec<(Checkpoint<N>, Frame)>,
    work_done: u64,
    /// Whether any block reads the last move. It is found out when first asked, as that takes a pass over all code.
    reads_last_move: Option<bool>,
}

impl<const N: usize> Engine<N> {
    pub fn new(rules: Arc<Rules>, grounding: Grounding) -> Self {
        Self {
            goals: GoalTester::new(&rules),
            activity: ActivityAnalyser::new(rules.roles.len()),
            undo_stack: Vec::new(),
            work_done: 0,
            reads_last_move: None,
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
        Ok(self.goals.may_be_met(self.mailbox()) && self.test_goals()?)
    }

    #[inline(never)]
    fn test_goals(&mut self) -> Try<bool> {
        let context = self.mailbox().goal_context(true, false);
        let is_met = self.goals.is_any_met(&mut evaluator(&mut self.generator, context, &[]))?;
        let mailbox = &mut self.generator.board.mailbox;
        mailbox.state.goals_tested_at = if is_met { None } else { Some(mailbox.journal.len() as u32) };
        mailbox.state.has_material_changed = false;
        Ok(is_met)
    }

    fn decide(&mut self, has_move: bool, is_repeated: bool) -> Try<Option<Ending>> {
        let checked = if has_move { Vec::new() } else { self.generator.checked_pieces()? };
        let context = self.mailbox().goal_context(has_move, is_repeated);
        evaluator(&mut self.generator, context, &checked).ending()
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

#[inline(always)]
fn evaluator<'e, const N: usize>(
    generator: &'e mut MoveGenerator<N>,
    context: GoalContext,
    checked: &'e [Piece],
) -> GoalEvaluator<'e> {
    let MoveGenerator { board, runner, .. } = generator;
    GoalEvaluator {
        ground: &runner.cache.ground,
        mailbox: &board.mailbox,
        counter: board,
        context,
        checked,
        work: &mut runner.work,
    }
}

impl<const N: usize> FastEngine for Engine<N> {
    fn load(&mut self, position: &Position) -> Try<()> {
        self.generator.runner.work.reset();
        self.generator.runner.reads.is_recording = false;
        self.generator.moves.clear();
        self.undo_stack.clear();
        self.generator.board.load(position)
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

    fn repetition_key(&self) -> Option<u64> {
        if self.is_in_chain() { None } else { Some(self.mailbox().repetition_key()) }
    }

    fn hash(&mut self, with_last_move: bool) -> u64 {
        let mailbox = &self.generator.board.mailbox;
        mailbox.hash(
            with_last_move && *self.reads_last_move.get_or_insert_with(|| mailbox.rules.reads_last_move()),
        )
    }

    #[inline(never)]
    fn generate(&mut self) -> Try<Range<usize>> {
        self.begin_position();
        let first = self.generator.moves.list.len();
        self.generator.legal_steps(Mode::List)?;
        Ok(first..self.generator.moves.list.len())
    }

    fn move_at(&self, index: usize) -> Move {
        self.generator.decoder().decode(self.generator.moves.list[index])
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
        self.generator.has_piece_step()
    }

    fn is_in_check(&mut self) -> Try<bool> {
        self.generator.is_in_check()
    }

    fn is_goal_met(&mut self) -> Try<bool> {
        self.meets_goal()
    }

    fn ending(&mut self, is_repeated: bool) -> Try<Option<Ending>> {
        if !self.meets_goal()? && !is_repeated {
            return Ok(None);
        }
        let conditions = &self.mailbox().rules.end_conditions;
        let mut has_move = true;
        if conditions.iter().any(|condition| condition.goal.depends_on_legal_moves()) {
            let frame = self.generator.moves.frame();
            has_move = !self.generate()?.is_empty();
            self.generator.moves.pop_to(frame);
        }
        self.decide(has_move, is_repeated)
    }

    fn stalemate(&mut self) -> Try<Ending> {
        Ok(self.decide(false, false)?.unwrap_or(Ending::Draw))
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
