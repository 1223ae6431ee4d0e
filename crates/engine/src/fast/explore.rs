//! What a search asks of the engine: to go down a step and come back, and to tell how things stand.

use std::ops::Range;

use zrf_rules::{
    Id, Rules, Square, Turn,
    interpreter::{Ending, Move, Piece, Situation},
};

use super::{
    Engine, Placed, Summary, Try,
    board::Undo,
    interpret::Purpose,
    pieces::{mixed, scrambled},
    steps::{Frame, Step},
};

/// A step is known by its number in `branch`, which holds until the step that led there is taken back.
pub trait Explore {
    /// Lists the steps that are legal unless the game is over.
    fn branch(&mut self) -> Try<Range<usize>>;
    /// `worth` has a value for each tally.
    fn summarise(&self, steps: Range<usize>, worth: &[i32], summaries: &mut Vec<Summary>);
    /// Both of those at once, for callers that keep no list of their own.
    fn summaries(&mut self, worth: &[i32]) -> Try<Vec<Summary>> {
        let (steps, mut summaries) = (self.branch()?, Vec::new());
        self.summarise(steps, worth, &mut summaries);
        Ok(summaries)
    }
    /// Plays a step, or with `None` hands on the turn whether or not the rules allow it.
    fn enter(&mut self, step: Option<usize>) -> Try<()>;
    /// Takes back the last step entered.
    fn leave(&mut self);
    fn turn(&self) -> Turn;
    fn is_in_chain(&self) -> bool;
    /// A hash of the position without the last move, or else of all that the rules can see.
    fn identity(&mut self, is_whole: bool) -> u64;
    fn is_checked(&mut self) -> Try<bool>;
    /// How the game has ended by a goal, or by repetition. Having no move is found out by `branch`.
    fn ending(&mut self, is_repeated: bool) -> Try<Option<Ending>>;
    /// How the game ends for a player who has no move.
    fn stalemate(&mut self) -> Try<Ending>;
    /// Lists the pieces on the board. `is_light` tells for each tally whether others should fear a trade with it.
    fn survey(&mut self, is_light: &[bool], pieces: &mut Vec<Placed>);
    /// The count for each tally.
    fn stores(&self) -> &[u32];
    /// What a piece could do in its turns if it stood on a square, with check and priorities left aside.
    fn probe(&mut self, piece: Piece, square: Square) -> Try<Vec<Move>>;
    /// The work of all the steps listed and pieces probed so far. A unit is about one instruction.
    fn work_done(&self) -> u64;
}

/// The way back to the position that was loaded.
pub(super) struct Trail<const N: usize> {
    steps: Vec<(Undo<N>, Frame)>,
    work_done: u64,
    uses_stores: bool,
    /// Known once it has been asked.
    reads_last_move: Option<bool>,
}

impl<const N: usize> Trail<N> {
    pub fn new(rules: &Rules) -> Self {
        let has_drops = rules.pieces.values().any(|piece| !piece.drops.is_empty());
        let uses_stores = has_drops || rules.options.recycle_promotions || rules.options.include_off_pieces;
        Self { steps: Vec::new(), work_done: 0, uses_stores, reads_last_move: None }
    }

    pub fn clear(&mut self) {
        self.steps.clear();
    }

    pub fn depth(&self) -> usize {
        self.steps.len()
    }
}

impl<const N: usize> Engine<'_, N> {
    fn situation(&self, has_move: bool, is_repeated: bool) -> Situation {
        let last_mover = self.board.state.last_mover;
        Situation {
            last_mover,
            stalemated: (!has_move).then(|| self.turn().player),
            repeated: last_mover.filter(|_| is_repeated),
        }
    }

    /// Starts the budget of a new position.
    fn book_work(&mut self) {
        self.trail.work_done += std::mem::take(&mut self.work) as u64;
    }
}

impl<const N: usize> Explore for Engine<'_, N> {
    fn branch(&mut self) -> Try<Range<usize>> {
        self.book_work();
        let first = self.steps.list.len();
        self.legal_steps::<false>()?;
        Ok(first..self.steps.list.len())
    }

    fn summarise(&self, steps: Range<usize>, worth: &[i32], summaries: &mut Vec<Summary>) {
        summaries.extend(steps.map(|index| self.summary(index, worth)));
    }

    fn enter(&mut self, step: Option<usize>) -> Try<()> {
        self.book_work();
        let frame = self.steps.frame();
        let undo = self.play(step.map_or(Step::Pass, |index| self.steps.list[index]))?;
        self.trail.steps.push((undo, frame));
        Ok(())
    }

    fn leave(&mut self) {
        if let Some((undo, frame)) = self.trail.steps.pop() {
            self.board.go_back(&self.pieces, undo);
            self.steps.pop_to(frame);
        }
    }

    fn turn(&self) -> Turn {
        self.rules.turns[self.board.state.turn as usize]
    }

    fn is_in_chain(&self) -> bool {
        self.board.state.chain.is_some()
    }

    fn identity(&mut self, is_whole: bool) -> u64 {
        let (state, mut hash) = (&self.board.state, self.board.key());
        let mut add = |part: usize| hash = mixed(hash ^ scrambled(part as u64), scrambled(0));
        if let Some(chain) = state.chain {
            add(chain.square.index());
            add(chain.move_type.map_or(0, |move_type| move_type.index() + 1));
            self.board.taken[state.taken_from as usize..].iter().for_each(|code| add(code.0 as usize));
        }
        if self.trail.uses_stores {
            add(self
                .board
                .stores
                .iter()
                .fold(0, |all, &count| all.wrapping_mul(0x0100_0193) ^ count as usize));
        }
        if is_whole && *self.trail.reads_last_move.get_or_insert_with(|| self.rules.reads_last_move()) {
            [state.last_from, state.last_to]
                .into_iter()
                .for_each(|end| add(end.map_or(0, |end| end.index() + 1)));
        }
        hash
    }

    fn is_checked(&mut self) -> Try<bool> {
        let player = self.turn().player;
        Ok(!self.rules.roles[player].royal.is_empty() && self.is_in_check(player)?)
    }

    fn ending(&mut self, is_repeated: bool) -> Try<Option<Ending>> {
        if !self.meets_goal()? && !is_repeated {
            return Ok(None);
        }
        let frame = self.steps.frame();
        let matters = self.rules.end_conditions.iter().any(|condition| condition.goal.asks_for_moves());
        let has_move = !matters || !self.branch()?.is_empty();
        self.steps.pop_to(frame);
        self.ending_in(self.situation(has_move, is_repeated))
    }

    fn stalemate(&mut self) -> Try<Ending> {
        Ok(self.ending_in(self.situation(false, false))?.unwrap_or(Ending::Draw))
    }

    fn survey(&mut self, is_light: &[bool], pieces: &mut Vec<Placed>) {
        self.look_over(is_light, pieces);
    }

    fn stores(&self) -> &[u32] {
        &self.board.stores
    }

    fn probe(&mut self, piece: Piece, square: Square) -> Try<Vec<Move>> {
        self.book_work();
        let (undo, frame, code) = (self.board.here(), self.steps.frame(), self.code(piece)?);
        self.board.put(&self.pieces, square, code);
        self.steps.batch = self.steps.general.len();
        self.steps.records.clear();
        let (run, rules) = (self.run_from(square, Purpose::Collect, false)?, self.rules);
        let turns = || rules.turns[rules.repeat_from..].iter().filter(|turn| turn.owner == piece.owner);
        for index in self.tables.blocks_of(code) {
            let block = self.tables.blocks[index];
            if turns().any(|turn| turn.move_type.is_none() || turn.move_type == block.move_type) {
                self.run(block.body, &run)?;
            }
        }
        let found = self.steps.batch..self.steps.general.len();
        let moves = found.map(|index| self.to_move(Step::General(index as u32))).collect();
        self.steps.pop_to(frame);
        self.board.go_back(&self.pieces, undo);
        Ok(moves)
    }

    fn work_done(&self) -> u64 {
        self.trail.work_done
    }
}
