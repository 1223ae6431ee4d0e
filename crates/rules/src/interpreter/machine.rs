//! One run of one move block.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use zrf_base::{
    diagnostic::{Error, Result, Span, grouped},
    limits,
};

use super::{
    Effect, GoalContext, Interpreter, Leg, Move, Piece, Position,
    trace::{Operand, Trace, TraceEntry},
    view::Asker,
};
use crate::{
    Flag, Id, Square,
    intrinsic::{Intrinsic, IntrinsicInput},
    program::{Add, Block, Condition, GoTarget, Instruction, Place, Test},
};

/// The work charged for emitting a move, and for each of its legs and effects. This bounds the memory that they take.
const MOVE_WORK: usize = 10;
const PART_WORK: usize = 4;
const TRACE_ENTRY_WORK: usize = 20;

/// Takes each move that a block adds, and may stop the run.
pub(super) type Sink<'s> = dyn FnMut(Move) -> Result<ControlFlow<()>> + 's;

/// The inputs of one run of a block.
#[derive(Clone, Copy)]
pub struct BlockRun<'a> {
    /// The position that it reads.
    pub position: &'a Position,
    /// The piece that moves or is dropped. The code runs as its owner.
    pub piece: Piece,
    /// Where the cursor starts.
    pub start: Square,
    /// Whether the piece comes from the store.
    pub is_drop: bool,
    /// Inside an attack test, `attacked?` and `defended?` are false.
    pub is_attack_test: bool,
}

impl<'r> Interpreter<'r> {
    /// Gives each move of a block to `sink`, and tells whether the sink stopped it.
    pub(super) fn run(&self, block: &'r Block, run: BlockRun, sink: &mut Sink) -> Result<ControlFlow<()>> {
        self.run_traced(block, run, sink, None)
    }

    /// The first move of a block that is `wanted`. The conditions on the way to it are recorded in `trace`.
    pub fn trace(
        &self,
        block: &'r Block,
        run: BlockRun,
        wanted: impl Fn(&Move) -> bool,
        trace: &mut Trace<'r>,
    ) -> Result<Option<Move>> {
        let mut found = None;
        let mut sink = |step| {
            found = Some(step).filter(&wanted);
            Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        self.run_traced(block, run, &mut sink, Some(trace)).map(|_| found)
    }

    fn run_traced(
        &self,
        block: &'r Block,
        run: BlockRun,
        sink: &mut Sink,
        trace: Option<&mut Trace<'r>>,
    ) -> Result<ControlFlow<()>> {
        self.work.enter(&block.span);
        let mut machine = Machine {
            interpreter: self,
            run,
            sink,
            trace,
            path: SmallVec::new(),
            innermost: &block.span,
            instructions: 0,
            cursor: run.start,
            mark: run.start,
            from: run.start,
            to: None,
            stored_legs: SmallVec::new(),
            effects: Vec::new(),
            flags: 0,
            position_flags: FxHashSet::default(),
        };
        match machine.execute_all(&block.body, 0) {
            Ok(()) | Err(Halt::BlockEnded) => Ok(ControlFlow::Continue(())),
            Err(Halt::SinkIsDone) => Ok(ControlFlow::Break(())),
            Err(Halt::Fault(error)) => Err(error),
        }
    }
}

enum Halt {
    BlockEnded,
    SinkIsDone,
    Fault(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

struct Machine<'a, 'r, 's> {
    interpreter: &'a Interpreter<'r>,
    run: BlockRun<'a>,
    sink: &'a mut Sink<'s>,
    trace: Option<&'a mut Trace<'r>>,
    /// While tracing, the way to the current instruction.
    path: SmallVec<[u32; 4]>,
    /// The loop to blame if the run does not end, or else the block.
    innermost: &'r Span,
    instructions: u32,

    cursor: Square,
    mark: Square,
    from: Square,
    /// Without a `to`, the leg ends at the cursor.
    to: Option<Square>,
    /// The ends of the legs that `cascade` has stored.
    stored_legs: SmallVec<[(Square, Square); 2]>,
    effects: Vec<(Square, Effect)>,
    flags: u128,
    position_flags: FxHashSet<(Square, Flag)>,
}

impl<'r> Machine<'_, 'r, '_> {
    /// `first_index` is that of the first instruction among the children of the one around it.
    fn execute_all(&mut self, instructions: &'r [Instruction], first_index: usize) -> Result<(), Halt> {
        if self.trace.is_none() {
            return instructions.iter().try_for_each(|instruction| self.execute(instruction));
        }
        for (index, instruction) in (first_index as u32..).zip(instructions) {
            self.path.push(index);
            self.execute(instruction)?;
            self.path.pop();
        }
        Ok(())
    }

    fn execute(&mut self, instruction: &'r Instruction) -> Result<(), Halt> {
        self.count_instruction()?;
        let mover = self.run.piece.owner;
        match instruction {
            Instruction::MoveCursor(place) => self.cursor = self.locate(*place).ok_or(Halt::BlockEnded)?,
            Instruction::Go(go_target) => self.cursor = self.go_target(*go_target).ok_or(Halt::BlockEnded)?,
            Instruction::Verify(condition) => {
                if !self.decide(instruction, condition)? {
                    return Err(Halt::BlockEnded);
                }
            }
            Instruction::If(branches) => {
                if self.decide(instruction, &branches.condition)? {
                    self.execute_all(&branches.then, 0)?;
                } else {
                    self.execute_all(&branches.otherwise, branches.then.len())?;
                }
            }
            Instruction::While(repeated) => {
                // An endless loop may hold finite ones, so the blame goes to the one that has run longest.
                let (outer, entered_at) = (self.innermost, self.instructions);
                while self.decide(instruction, &repeated.condition)? {
                    if self.instructions - entered_at > limits::BLOCK_INSTRUCTIONS / 2 {
                        self.innermost = &repeated.span;
                    }
                    self.count_instruction()?;
                    self.execute_all(&repeated.body, 0)?;
                }
                self.innermost = outer;
            }
            Instruction::Mark(place) => self.mark = self.locate(*place).unwrap_or(self.mark),
            Instruction::From => self.from = self.cursor,
            Instruction::To => self.to = Some(self.cursor),
            Instruction::Cascade => self.cascade()?,
            Instruction::Capture(place) => self.queue(*place, Effect::Capture),
            Instruction::Flip(place) => self.queue(*place, Effect::Flip),
            Instruction::ChangeOwner(place) => self.queue(*place, Effect::ChangeOwner(mover)),
            Instruction::ChangeType(kind, place) => self.queue(*place, Effect::ChangeType(*kind)),
            Instruction::Create(owner, kind, place) => {
                self.queue(*place, Effect::Create(owner.unwrap_or(mover), *kind))
            }
            Instruction::SetAttribute(attribute, value) => {
                self.queue(Place::Cursor, Effect::SetAttribute(*attribute, self.holds(value)?));
            }
            Instruction::SetFlag(flag, value) => {
                let value = self.decide(instruction, value)?;
                self.flags = self.flags & !(1 << flag.index()) | u128::from(value) << flag.index();
            }
            Instruction::SetPositionFlag(flag, value, place) => {
                match (self.locate(*place), self.holds(value)?) {
                    (Some(square), true) => _ = self.position_flags.insert((square, *flag)),
                    (Some(square), false) => _ = self.position_flags.remove(&(square, *flag)),
                    (None, _) => {}
                }
            }
            Instruction::Add(add) => {
                if let Some(trace) = &mut self.trace {
                    trace.record(TraceEntry {
                        instruction,
                        cursor: self.cursor,
                        operands: Vec::new(),
                        path: self.path.clone(),
                    });
                }
                self.add(add)?;
            }
        }
        Ok(())
    }

    fn count_instruction(&mut self) -> Result<()> {
        self.instructions += 1;
        if self.instructions > limits::BLOCK_INSTRUCTIONS {
            return Err(self.endless());
        }
        self.interpreter.work.charge(1)
    }

    fn locate(&self, place: Place) -> Option<Square> {
        match place {
            Place::Cursor => Some(self.cursor),
            Place::Step(step) => self.interpreter.rules.board.step(self.cursor, step, self.run.piece.owner),
            Place::Square(square) => Some(square),
        }
    }

    fn go_target(&self, go_target: GoTarget) -> Option<Square> {
        match go_target {
            GoTarget::From => Some(self.from),
            GoTarget::To => Some(self.to.unwrap_or(self.cursor)),
            GoTarget::Mark => Some(self.mark),
            GoTarget::LastFrom => self.run.position.last_from,
            GoTarget::LastTo => self.run.position.last_to,
        }
    }

    fn queue(&mut self, place: Place, effect: Effect) {
        self.effects.extend(self.locate(place).map(|square| (square, effect)));
    }

    fn cascade(&mut self) -> Result<()> {
        self.stored_legs.push((self.from, self.to.take().unwrap_or(self.cursor)));
        self.from = self.cursor;
        if self.stored_legs.len() > limits::LEGS {
            let error = Error::limit(format!("a move has more than {} legs", grouped(limits::LEGS)));
            return Err(error.at(self.innermost, "this keeps cascading"));
        }
        Ok(())
    }

    fn add(&mut self, add: &Add) -> Result<(), Halt> {
        let to = self.to.take().unwrap_or(self.cursor);
        let last = self.leg(self.from, to, add.is_copy);
        let stored = self.stored_legs.iter().filter_map(|&(from, to)| self.leg(from, to, false));
        let mut step = Move {
            legs: stored.chain(last).collect(),
            effects: std::mem::take(&mut self.effects),
            promotion: None,
            continuation: add.continuation,
        };
        let work = MOVE_WORK + PART_WORK * (self.stored_legs.len() + step.effects.len());
        self.interpreter.work.charge(work.saturating_mul(add.promotions.len().max(1)))?;
        self.from = self.run.start;
        if self.interpreter.rules.options.discard_cascades {
            self.stored_legs.clear();
        }

        let is_allowed =
            add.intrinsic.as_ref().map_or(Ok(true), |code| self.apply_intrinsic(code, &mut step))?;
        if step.legs.is_empty() || !is_allowed {
            Ok(())
        } else if add.promotions.is_empty() {
            self.emit(step)
        } else {
            add.promotions
                .iter()
                .try_for_each(|&kind| self.emit(Move { promotion: Some(kind), ..step.clone() }))
        }
    }

    /// Appends the effects of an intrinsic to a step, and tells whether it allows the step.
    fn apply_intrinsic(&self, intrinsic: &Intrinsic, step: &mut Move) -> Result<bool> {
        let Some(&leg) = step.legs.last() else { return Ok(false) };
        let position = self.run.position;
        self.interpreter.work.charge(position.size())?;
        let input = IntrinsicInput {
            piece_at: &|square| position.squares[square],
            mover: self.run.piece,
            leg,
            last_single_capture: position.last_to.filter(|_| position.taken.len() == 1),
        };
        let Some(effects) = intrinsic.effects(self.interpreter.rules, &input) else { return Ok(false) };
        step.effects.extend(effects);
        Ok(true)
    }

    /// A leg from an empty square is no leg.
    fn leg(&self, from: Square, to: Square, is_copy: bool) -> Option<Leg> {
        let squares = &self.run.position.squares;
        let (piece, from) =
            if self.run.is_drop { (self.run.piece, None) } else { (squares[from]?, Some(from)) };
        Some(Leg { piece, from, to, is_copy, meets_piece: squares[to].is_some() })
    }

    fn emit(&mut self, step: Move) -> Result<(), Halt> {
        if (self.sink)(step)?.is_break() { Err(Halt::SinkIsDone) } else { Ok(()) }
    }

    /// The value of a condition that steers the run.
    fn decide(&mut self, instruction: &'r Instruction, condition: &Condition) -> Result<bool> {
        if self.trace.is_none() {
            return self.holds(condition);
        }
        let mut entry =
            TraceEntry { instruction, cursor: self.cursor, operands: Vec::new(), path: self.path.clone() };
        self.interpreter.work.charge(TRACE_ENTRY_WORK)?;
        let value = self.evaluate_traced(condition, &mut entry.operands)?;
        Ok(value != self.trace.as_mut().is_some_and(|trace| trace.record(entry)))
    }

    /// [`Self::holds`], which also appends the operands that decide the value to `deciding`.
    fn evaluate_traced(&self, condition: &Condition, deciding: &mut Vec<Operand>) -> Result<bool> {
        let (operands, short_circuit) = match condition {
            Condition::Not(inner) => return Ok(!self.evaluate_traced(inner, deciding)?),
            Condition::And(operands) => (operands, false),
            Condition::Or(operands) => (operands, true),
            leaf => {
                let value = self.holds(leaf)?;
                deciding.push(match *leaf {
                    Condition::Test(test, place) => match self.locate(place) {
                        Some(square) => Operand::Test(test, square, value),
                        None => Operand::OffBoard(self.cursor),
                    },
                    Condition::Flag(_) => Operand::Flag(value),
                    _ => Operand::Constant(value),
                });
                return Ok(value);
            }
        };
        let first = deciding.len();
        for operand in operands {
            let own = deciding.len();
            if self.evaluate_traced(operand, deciding)? == short_circuit {
                deciding.drain(first..own);
                return Ok(short_circuit);
            }
        }
        Ok(!short_circuit)
    }

    fn holds(&self, condition: &Condition) -> Result<bool> {
        self.interpreter.work.charge(1)?;
        Ok(match condition {
            Condition::Constant(value) => *value,
            Condition::Not(inner) => !self.holds(inner)?,
            Condition::And(operands) => !super::any(operands, |operand| Ok(!self.holds(operand)?))?,
            Condition::Or(operands) => super::any(operands, |operand| self.holds(operand))?,
            Condition::Flag(flag) => self.flags >> flag.index() & 1 == 1,
            // Off the board every test is false.
            Condition::Test(test, place) => {
                super::any(self.locate(*place), |square| self.passes(*test, square))?
            }
        })
    }

    fn passes(&self, test: Test, square: Square) -> Result<bool> {
        let BlockRun { position, piece: mover, is_attack_test, .. } = self.run;
        let rules = self.interpreter.rules;
        let piece = position.squares[square];
        let holds_enemy = |square: Square| {
            position.squares[square].is_some_and(|piece| !rules.are_allies(mover.owner, piece.owner))
        };
        Ok(match test {
            Test::Empty => piece.is_none(),
            Test::Friend => piece.is_some_and(|piece| rules.are_allies(mover.owner, piece.owner)),
            Test::Enemy => holds_enemy(square),
            Test::Neutral => piece.is_some_and(|piece| !rules.roles[piece.owner].has_turn),
            Test::OnBoard => true,
            Test::Marked => square == self.mark,
            Test::LastFrom => position.last_from == Some(square),
            Test::LastTo => position.last_to == Some(square),
            Test::GoalPosition => rules.goal_squares[square],
            Test::AdjacentToEnemy => {
                self.interpreter.work.charge(rules.names.directions.len())?;
                rules.board.neighbours(square).any(holds_enemy)
            }
            Test::Piece(kind) => piece.is_some_and(|piece| piece.kind == kind),
            Test::InZone(zone) => rules.board.is_in_zone(square, zone, mover.owner),
            Test::Position(named) => square == named,
            Test::PositionFlag(flag) => self.position_flags.contains(&(square, flag)),
            Test::Attribute(attribute) => piece.is_some_and(|piece| piece.has(attribute)),
            Test::Predicate(id) => {
                let asker = if is_attack_test { Asker::AttackTest } else { Asker::Block };
                self.interpreter.evaluate(position, GoalContext::default(), asker, |evaluator| {
                    evaluator.holds(&rules.predicates[id].goal, mover.owner)
                })?
            }
            Test::Attacked(_) | Test::Defended(_) if is_attack_test => false,
            Test::Attacked(move_type) => {
                self.interpreter.attacker(position, square, mover, move_type)?.is_some()
            }
            Test::Defended(move_type) => {
                self.interpreter.defender(position, square, mover, move_type)?.is_some()
            }
        })
    }

    #[cold]
    fn endless(&self) -> Error {
        let names = &self.interpreter.rules.names;
        let BlockRun { piece, start, .. } = self.run;
        let (owner, kind, square) =
            (&names.players[piece.owner], &names.pieces[piece.kind], &names.squares[start]);
        Error::limit(format!(
            "a move block runs for more than {} instructions",
            grouped(limits::BLOCK_INSTRUCTIONS)
        ))
        .at(self.innermost, "this does not end")
        .advice(format!("it was run for the {owner} {kind} on {square}"))
    }
}
