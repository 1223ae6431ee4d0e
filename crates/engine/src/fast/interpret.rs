//! The interpreter of flat code, for blocks that are not unrolled.

use std::ops::ControlFlow;

use zrf_base::limits;
use zrf_rules::{
    Id, Square,
    interpreter::{Effect, Piece},
    program::{Landmark, Test},
};

use super::{
    Engine, LimitExceeded, Set, Try,
    lower::{NO_HOLDER, Quick},
    pieces::Code,
    tables::Body,
};
use crate::ground::{Address, Class, Op};

/// An instruction can be several ops, and a block that Zillions allows must not be cut short.
const MOST_OPS: usize = 4 * limits::BLOCK_INSTRUCTIONS as usize;
const MOST_POSITION_FLAGS: usize = 1 << 24;
/// What starting a block costs, in ops.
const START_COST: usize = 16;
/// What an op earns towards unrolling. Attack tables save far more than they cost, and other tables less surely.
const CREDIT_PER_ATTACK_OP: isize = 2;
const CREDIT_PER_OP: isize = 1;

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
    pub notes_reads: bool,
    /// Whether a test has looked at the last move, or at attacks.
    pub reads_everything: bool,
    /// For runs outside and inside an attack test: the number of the run that has set each flag on each square.
    position_flags: [Vec<u64>; 2],
    runs: u64,
}

impl<const N: usize> Scratch<N> {
    pub fn new() -> Self {
        let (legs, effects, position_flags) = Default::default();
        Self {
            legs,
            effects,
            reads: Set::EMPTY,
            notes_reads: false,
            reads_everything: false,
            position_flags,
            runs: 0,
        }
    }

    pub fn clear(&mut self) {
        self.notes_reads = false;
        self.legs.clear();
        self.effects.clear();
    }
}

/// The variables of one run.
struct Machine {
    next: Address,
    cursor: Square,
    mark: Square,
    from: Square,
    to: Option<Square>,
    flags: u128,
    ops: usize,
    /// What a position flag holds when this run has set it.
    number: u64,
}

impl<const N: usize> Engine<'_, N> {
    #[inline]
    pub(super) fn run_from(&self, start: Square, purpose: Purpose, is_attack_test: bool) -> Try<Run> {
        let code = self.board.cells[start];
        Ok(Run {
            piece: self.pieces[code].piece.ok_or(LimitExceeded)?,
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
            Body::Source(index) => {
                let address = self.tables.address(index as usize);
                self.interpret(address, run, base)
            }
        };
        self.scratch.legs.truncate(base.legs);
        self.scratch.effects.truncate(base.effects);
        is_found
    }

    #[inline(never)]
    fn interpret(&mut self, address: Address, run: &Run, base: Base) -> Try<bool> {
        self.make_room_for_flags()?;
        self.scratch.runs += 1;
        let start = run.start;
        let mut machine = Machine {
            next: address,
            cursor: start,
            mark: start,
            from: start,
            to: None,
            flags: 0,
            ops: START_COST,
            number: self.scratch.runs,
        };
        let is_found = loop {
            // Only the survey of checks needs to know what was read.
            let goes_on = match N > 0 && self.scratch.notes_reads {
                true => self.run_quick_ops::<true>(&mut machine, run)?,
                false => self.run_quick_ops::<false>(&mut machine, run)?,
            };
            if !goes_on {
                break false;
            }
            if let ControlFlow::Break(is_found) = self.run_other_op(&mut machine, run, base)? {
                break is_found;
            }
        };
        let rate =
            if matches!(run.purpose, Purpose::Strike(_)) { CREDIT_PER_ATTACK_OP } else { CREDIT_PER_OP };
        self.tables.credit += rate * machine.ops as isize;
        self.charge(machine.ops).map(|()| is_found)
    }

    /// Both levels grow together, since an attack test may compile code that the block around it then runs.
    #[inline(always)]
    fn make_room_for_flags(&mut self) -> Try<()> {
        let entries = self.tables.lowered.flag_entries;
        if self.scratch.position_flags[0].len() < entries {
            (entries < MOST_POSITION_FLAGS).then_some(()).ok_or(LimitExceeded)?;
            self.scratch.position_flags.iter_mut().for_each(|level| level.resize(entries, 0));
        }
        Ok(())
    }

    /// Runs up to an op that is not quick, and tells whether there is one before the block ends.
    #[inline(always)]
    fn run_quick_ops<const NOTES_READS: bool>(&mut self, machine: &mut Machine, run: &Run) -> Try<bool> {
        let (code, board, owner) = (&self.tables.lowered, &self.board, run.piece.owner.index() as u8);
        let (flags, reads) =
            (&mut self.scratch.position_flags[usize::from(run.is_attack_test)], &mut self.scratch.reads);
        let (mut next, mut cursor, mut ops) = (machine.next, machine.cursor.index() as u32, machine.ops);
        let mut holder = |square: u32| {
            if NOTES_READS && square != code.edge {
                reads.insert(Square::from_index(square as usize));
            }
            board.holders[square as usize]
        };
        let piece = |square: u32| self.pieces[board.cells[Square::from_index(square as usize)]].piece;
        let goes_on = loop {
            let op = &code.ops[next as usize];
            (next, ops) = (next + 1, ops + 1);
            let (answer, jump) = match *op {
                Quick::End => break false,
                Quick::Other => break true,
                Quick::Move(at) => {
                    let square = code.locate(at, cursor);
                    if square == code.edge {
                        break false;
                    }
                    cursor = square;
                    continue;
                }
                Quick::Jump(_) if ops > MOST_OPS => return Err(LimitExceeded),
                Quick::Jump(target) => {
                    next = target;
                    continue;
                }
                Quick::SetPositionFlag(at, row, value) => {
                    let square = code.locate(at, cursor);
                    flags[(row + square) as usize] =
                        if value && square != code.edge { machine.number } else { 0 };
                    continue;
                }
                Quick::IfHolder(at, wanted, jump) => (holder(code.locate(at, cursor)) == wanted, jump),
                Quick::IfEnemy(at, jump) => {
                    let holder = holder(code.locate(at, cursor));
                    (holder < NO_HOLDER && holder != owner, jump)
                }
                Quick::IfType(at, kind, jump) => {
                    let square = code.locate(at, cursor);
                    (
                        holder(square) < NO_HOLDER && piece(square).is_some_and(|piece| piece.kind == kind),
                        jump,
                    )
                }
                Quick::IfAttribute(at, attribute, jump) => {
                    let square = code.locate(at, cursor);
                    (
                        holder(square) < NO_HOLDER && piece(square).is_some_and(|piece| piece.has(attribute)),
                        jump,
                    )
                }
                Quick::IfListed(at, row, jump) => (code.is_listed(row, code.locate(at, cursor)), jump),
                Quick::IfSquare(at, square, jump) => (code.locate(at, cursor) == square, jump),
                Quick::IfPositionFlag(at, row, jump) => {
                    (flags[(row + code.locate(at, cursor)) as usize] == machine.number, jump)
                }
            };
            if answer == jump.when {
                // As a branch this is predicted. As a conditional move it would hold up every op after it.
                next = std::hint::black_box(jump.target);
            }
        };
        (machine.next, machine.cursor, machine.ops) = (next, Square::from_index(cursor as usize), ops);
        Ok(goes_on)
    }

    /// Runs the op before `machine.next`. If the run ends there, it tells whether it has found what it was for.
    #[inline(always)]
    fn run_other_op(&mut self, machine: &mut Machine, run: &Run, base: Base) -> Try<ControlFlow<bool>> {
        let cursor = machine.cursor;
        match self.tables.programs.ops[machine.next as usize - 1] {
            Op::End | Op::Move(_) | Op::Jump(_) | Op::SetPositionFlag(..) => return Err(LimitExceeded),
            Op::Stub(_) => {
                machine.next -= 1;
                self.tables.fill_in(machine.next, run.piece.owner);
                self.make_room_for_flags()?;
            }
            Op::Go(Landmark::From) => machine.cursor = machine.from,
            Op::Go(Landmark::To) => machine.cursor = machine.to.unwrap_or(cursor),
            Op::Go(Landmark::Mark) => machine.cursor = machine.mark,
            Op::Go(last) => match self.last(last) {
                Some(square) => machine.cursor = square,
                None => return Ok(ControlFlow::Break(false)),
            },
            Op::Mark(place) => machine.mark = place.locate(cursor).unwrap_or(machine.mark),
            Op::From => machine.from = cursor,
            Op::To => machine.to = Some(cursor),
            Op::Cascade => {
                self.scratch.legs.push((machine.from, machine.to.take().unwrap_or(cursor)));
                machine.from = cursor;
                (self.scratch.legs.len() - base.legs <= limits::LEGS).then_some(()).ok_or(LimitExceeded)?;
            }
            Op::Queue(place, effect) => {
                if let Some(square) = place.locate(cursor) {
                    self.scratch.effects.push((square, effect));
                }
            }
            Op::SetFlag(flag, value) => {
                machine.flags = machine.flags & !(1 << flag.index()) | u128::from(value) << flag.index()
            }
            Op::Add(add) => {
                self.scratch.legs.push((machine.from, machine.to.take().unwrap_or(cursor)));
                if self.add(add, run, base)? {
                    return Ok(ControlFlow::Break(true));
                }
                let stored =
                    if self.rules.options.discard_cascades { base.legs } else { self.scratch.legs.len() - 1 };
                self.scratch.legs.truncate(stored);
                machine.from = run.start;
            }
            Op::BranchOnFlag { flag, when, target } => {
                if (machine.flags >> flag.index() & 1 == 1) == when {
                    machine.next = target;
                }
            }
            Op::Branch { test, place, when, target } => {
                if place
                    .locate(cursor)
                    .map_or(Ok(false), |square| self.passes(test, square, machine.mark, run))?
                    == when
                {
                    machine.next = target;
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The tests that have no quick op.
    #[inline(always)]
    fn passes(&mut self, test: Test, square: Square, mark: Square, run: &Run) -> Try<bool> {
        let rules = self.rules;
        Ok(match test {
            Test::Marked => square == mark,
            Test::Neutral => self.holds(square, Class::Neutral, run),
            Test::AdjacentToEnemy => {
                self.charge(rules.names.directions.len())?;
                rules.board.neighbours(square).any(|neighbour| self.holds(neighbour, Class::Enemy, run))
            }
            Test::LastFrom => self.last(Landmark::LastFrom) == Some(square),
            Test::LastTo => self.last(Landmark::LastTo) == Some(square),
            Test::GoalPosition => rules.goal_squares[square],
            Test::InZone(zone) => rules.board.is_in_zone(square, zone, run.piece.owner),
            Test::Attacked(only) => self.attack_test(run, square, only, false)?,
            Test::Defended(only) => self.attack_test(run, square, only, true)?,
            _ => return Err(LimitExceeded),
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
