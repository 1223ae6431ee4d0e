//! The interpreter of flat code, for blocks that are not unrolled.

use super::{Engine, Set, Stuck, Try, pieces::Code, tables::Body};
use crate::{
    engine::{Effect, Piece},
    ground::{Address, Class, Op},
    limits,
    rules::{
        Flag, Id, Square,
        program::{Landmark, Test},
    },
};

/// An instruction can be several ops, and a block that Zillions allows must not be cut short.
const MOST_OPS: usize = 4 * limits::BLOCK_INSTRUCTIONS as usize;
const MOST_POSITION_FLAGS: usize = 1 << 24;
/// What starting a block costs, in ops.
const START_COST: usize = 4;

/// What becomes of the moves that a block adds.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// They join the batch of general moves.
    Collect,
    /// The first that lands or captures on this square ends the run.
    Strike(Square),
    /// The first of all ends it.
    FindAny,
}

/// What a block is run for.
pub(super) struct Run {
    pub piece: Piece,
    pub code: Code,
    pub start: Square,
    pub is_drop: bool,
    /// Inside an attack test, `attacked?` and `defended?` are false.
    pub is_attack_test: bool,
    pub purpose: Purpose,
}

/// Where a run's own legs and effects begin. An attack test starts further runs above them.
#[derive(Clone, Copy)]
pub(super) struct Base {
    pub legs: usize,
    pub effects: usize,
}

pub(super) struct Scratch<const N: usize> {
    pub legs: Vec<(Square, Square)>,
    pub effects: Vec<(Square, Effect)>,
    /// The squares whose contents have been tested.
    pub reads: Set<N>,
    /// Whether a test has looked at the last move, or at attacks.
    pub reads_everything: bool,
    /// For runs outside and inside an attack test: the number of the run that has set each flag on each square.
    position_flags: [Vec<u64>; 2],
    runs: u64,
}

impl<const N: usize> Scratch<N> {
    pub fn new() -> Self {
        let (legs, effects, position_flags) = Default::default();
        Self { legs, effects, reads: Set::EMPTY, reads_everything: false, position_flags, runs: 0 }
    }

    pub fn clear(&mut self) {
        self.legs.clear();
        self.effects.clear();
    }
}

impl<const N: usize> Engine<'_, N> {
    #[inline]
    pub(super) fn run_from(&self, start: Square, purpose: Purpose, is_attack_test: bool) -> Try<Run> {
        let code = self.board.cells[start];
        Ok(Run {
            piece: self.pieces[code].piece.ok_or(Stuck)?,
            code,
            start,
            is_drop: false,
            is_attack_test,
            purpose,
        })
    }

    /// Tells whether the run found what it was for.
    #[inline(always)]
    pub(super) fn run(&mut self, body: Body, run: &Run) -> Try<bool> {
        let base = Base { legs: self.scratch.legs.len(), effects: self.scratch.effects.len() };
        let is_found = match body {
            Body::Diagram(root) => self.walk(root, run, base),
            Body::Code(address) => self.interpret(address, run, base),
        };
        self.scratch.legs.truncate(base.legs);
        self.scratch.effects.truncate(base.effects);
        is_found
    }

    #[inline(never)]
    fn interpret(&mut self, address: Address, run: &Run, base: Base) -> Try<bool> {
        self.scratch.runs += 1;
        let this_run = self.scratch.runs;
        let (mut cursor, mut mark, mut from, mut to) = (run.start, run.start, run.start, None);
        let (mut next, mut flags, mut ops) = (address as usize, 0_u128, START_COST);
        let is_found = loop {
            let op = self.tables.programs.ops[next];
            (next, ops) = (next + 1, ops + 1);
            match op {
                Op::End => break false,
                Op::Move(place) => match place.locate(cursor) {
                    Some(square) => cursor = square,
                    None => break false,
                },
                Op::Go(Landmark::From) => cursor = from,
                Op::Go(Landmark::To) => cursor = to.unwrap_or(cursor),
                Op::Go(Landmark::Mark) => cursor = mark,
                Op::Go(last) => match self.last(last) {
                    Some(square) => cursor = square,
                    None => break false,
                },
                Op::Mark(place) => mark = place.locate(cursor).unwrap_or(mark),
                Op::From => from = cursor,
                Op::To => to = Some(cursor),
                Op::Cascade => {
                    self.scratch.legs.push((from, to.take().unwrap_or(cursor)));
                    from = cursor;
                    if self.scratch.legs.len() - base.legs > limits::LEGS {
                        return Err(Stuck);
                    }
                }
                Op::Queue(place, effect) => {
                    if let Some(square) = place.locate(cursor) {
                        self.scratch.effects.push((square, effect));
                    }
                }
                Op::SetFlag(flag, value) => {
                    flags = flags & !(1 << flag.index()) | u128::from(value) << flag.index()
                }
                Op::SetPositionFlag(flag, value, place) => {
                    if let Some(square) = place.locate(cursor) {
                        *self.position_flag(run, flag, square)? = if value { this_run } else { 0 };
                    }
                }
                Op::Add(add) => {
                    self.scratch.legs.push((from, to.take().unwrap_or(cursor)));
                    if self.add(add, run, base)? {
                        break true;
                    }
                    let stored = if self.rules.options.discard_cascades {
                        base.legs
                    } else {
                        self.scratch.legs.len() - 1
                    };
                    self.scratch.legs.truncate(stored);
                    from = run.start;
                }
                Op::Jump(_) if ops > MOST_OPS => return Err(Stuck),
                Op::Jump(target) => next = target as usize,
                Op::BranchOnFlag { flag, when, target } => {
                    if (flags >> flag.index() & 1 == 1) == when {
                        next = target as usize;
                    }
                }
                Op::Branch { test, place, when, target } => {
                    let answer = match (test, place.locate(cursor)) {
                        (_, None) => false,
                        (Test::Marked, Some(square)) => square == mark,
                        (Test::PositionFlag(flag), Some(square)) => {
                            *self.position_flag(run, flag, square)? == this_run
                        }
                        (_, Some(square)) => self.passes(test, square, run)?,
                    };
                    if answer == when {
                        next = target as usize;
                    }
                }
            }
        };
        self.tables.credit += ops as isize;
        self.charge(ops).map(|()| is_found)
    }

    #[inline(always)]
    fn position_flag(&mut self, run: &Run, flag: Flag, square: Square) -> Try<&mut u64> {
        let (flags, squares) =
            (&mut self.scratch.position_flags[usize::from(run.is_attack_test)], self.board.cells.len());
        let index = flag.index() * squares + square.index();
        if index >= flags.len() {
            (index < MOST_POSITION_FLAGS).then_some(()).ok_or(Stuck)?;
            flags.resize((flag.index() + 1) * squares, 0);
        }
        Ok(&mut flags[index])
    }

    /// Any test that does not read the run's own variables.
    #[inline(always)]
    fn passes(&mut self, test: Test, square: Square, run: &Run) -> Try<bool> {
        let rules = self.rules;
        Ok(match test {
            Test::Empty => self.holds(square, Class::Empty, run),
            Test::Friend => self.holds(square, Class::Friend, run),
            Test::Enemy => self.holds(square, Class::Enemy, run),
            Test::Neutral => self.holds(square, Class::Neutral, run),
            Test::Piece(kind) => self.holds(square, Class::Type(kind), run),
            Test::Attribute(attribute) => self.holds(square, Class::Attribute(attribute), run),
            Test::AdjacentToEnemy => {
                self.charge(rules.names.directions.len())?;
                rules.board.neighbours(square).any(|neighbour| self.holds(neighbour, Class::Enemy, run))
            }
            Test::LastFrom => self.last(Landmark::LastFrom) == Some(square),
            Test::LastTo => self.last(Landmark::LastTo) == Some(square),
            Test::GoalPosition => rules.goal_squares[square],
            Test::InZone(zone) => rules.board.is_in_zone(square, zone, run.piece.owner),
            Test::Position(named) => square == named,
            Test::Attacked(only) => self.attack_test(run, square, only, false)?,
            Test::Defended(only) => self.attack_test(run, square, only, true)?,
            Test::OnBoard | Test::Marked | Test::PositionFlag(_) => true,
        })
    }

    #[inline(always)]
    pub(super) fn holds(&mut self, square: Square, class: Class, run: &Run) -> bool {
        let code = self.read(square);
        match class {
            Class::Empty => code == Code::EMPTY,
            _ => class.has(self.pieces[code].piece, run.piece.owner, self.rules),
        }
    }

    #[inline(always)]
    pub(super) fn read(&mut self, square: Square) -> Code {
        self.scratch.reads.insert(square);
        self.board.cells[square]
    }

    #[inline(always)]
    pub(super) fn last(&mut self, end: Landmark) -> Option<Square> {
        self.scratch.reads_everything = true;
        if matches!(end, Landmark::LastFrom) { self.board.state.last_from } else { self.board.state.last_to }
    }
}
