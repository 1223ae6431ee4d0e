//! The bytecode interpreter, for blocks that are not unrolled.

use std::ops::ControlFlow;

use zrf_base::limits;
use zrf_rules::{
    Id, Square,
    program::{GoTarget, Test},
};

use super::{AttackTest, Base, BlockRunner, Host, Purpose, Run, emit, intrinsic, lower::FastOp};
use crate::{
    bytecode::{Address, Op},
    fast::{
        LimitExceeded, Try,
        board::{Mailbox, NO_TEAM},
        ensure,
    },
    ground::Class,
};

/// An instruction can be several ops, and a block that the reference interpreter allows must not be cut short.
const MOST_OPS: usize = 4 * limits::BLOCK_INSTRUCTIONS as usize;
/// Flags times squares.
const MOST_POSITION_FLAGS: usize = 1 << 24;
/// What starting a block costs, in ops.
const START_COST: usize = 16;
/// What an op earns towards building tables. Attack tables save far more than they cost, and others less surely.
const CREDIT_PER_ATTACK_OP: usize = 2;
const CREDIT_PER_OP: usize = 1;

/// The position flags of all runs. A flag is set if it holds the number of the current run, so none needs clearing.
#[derive(Default)]
pub(super) struct PositionFlags {
    /// For runs outside and inside an attack test, an entry for each flag and square.
    levels: [Vec<u64>; 2],
    runs: u64,
}

impl PositionFlags {
    /// Both levels grow together, since an attack test may compile code that the block around it then runs.
    #[inline(always)]
    fn grow_to(&mut self, entries: usize) -> Try<()> {
        if self.levels[0].len() < entries {
            ensure(entries < MOST_POSITION_FLAGS)?;
            self.levels.iter_mut().for_each(|level| level.resize(entries, 0));
        }
        Ok(())
    }
}

/// The variables of one run.
struct Machine {
    /// The program counter.
    next: Address,
    cursor: Square,
    mark: Square,
    from: Square,
    to: Option<Square>,
    flags: u128,
    ops_run: usize,
    run_number: u64,
}

impl BlockRunner {
    #[inline(never)]
    pub(super) fn interpret(
        &mut self,
        host: &mut dyn Host,
        address: Address,
        run: &mut Run,
        base: Base,
    ) -> Try<bool> {
        self.position_flags.grow_to(self.cache.lowered.flag_entries)?;
        self.position_flags.runs += 1;
        let start = run.mover.start;
        let mut machine = Machine {
            next: address,
            cursor: start,
            mark: start,
            from: start,
            to: None,
            flags: 0,
            ops_run: START_COST,
            run_number: self.position_flags.runs,
        };
        let mut mailbox = host.mailbox();
        let is_found = loop {
            let is_at_slow_op = if self.reads.is_recording {
                self.run_fast_ops::<true>(mailbox, &mut machine, run)?
            } else {
                self.run_fast_ops::<false>(mailbox, &mut machine, run)?
            };
            if !is_at_slow_op {
                break false;
            }
            // Attack tests and predicates need the host, and no other op does.
            if let Op::Branch {
                test: test @ (Test::Attacked(_) | Test::Defended(_) | Test::Predicate(_)),
                place,
                when,
                target,
            } = self.cache.code.ops()[machine.next as usize - 1]
                && let Some(square) = place.locate(&mailbox.rules.board, machine.cursor)
            {
                if self.ask_host(host, run, test, square)? == when {
                    machine.next = target;
                }
                mailbox = host.mailbox();
            } else if let ControlFlow::Break(is_found) = self.run_slow_op(mailbox, &mut machine, run, base)? {
                break is_found;
            }
        };
        let rate =
            if matches!(run.purpose, Purpose::FindAttack(_)) { CREDIT_PER_ATTACK_OP } else { CREDIT_PER_OP };
        self.cache.budget.earn(rate * machine.ops_run);
        self.work.charge(machine.ops_run)?;
        Ok(is_found)
    }

    fn ask_host(&mut self, host: &mut dyn Host, run: &Run, test: Test, square: Square) -> Try<bool> {
        match test {
            Test::Attacked(move_type) | Test::Defended(move_type) => {
                let is_defence = matches!(test, Test::Defended(_));
                self.test_attack(host, run, AttackTest { square, move_type, is_defence })
            }
            Test::Predicate(id) => {
                self.reads.is_unbounded = true;
                host.test_predicate(self, run.mover.piece.owner, id, run.is_attack_test)
            }
            _ => Err(LimitExceeded),
        }
    }

    /// Runs lowered ops. It gives `true` just after one that is [`FastOp::Slow`], and `false` if the block ends.
    #[inline(always)]
    fn run_fast_ops<const RECORDS_READS: bool>(
        &mut self,
        mailbox: &Mailbox,
        machine: &mut Machine,
        run: &Run,
    ) -> Try<bool> {
        let (code, mover) = (&self.cache.lowered, run.mover.team);
        let flags = &mut self.position_flags.levels[usize::from(run.is_attack_test)];
        let (mut next, mut cursor, mut ops_run) =
            (machine.next, machine.cursor.index() as u32, machine.ops_run);
        let mut team_at = |square: u32| {
            if RECORDS_READS && square != code.off_board {
                self.reads.squares.insert(Square::from_index(square as usize));
            }
            mailbox.teams[square as usize]
        };
        let piece_at = |square: u32| mailbox.piece_at(Square::from_index(square as usize));
        let is_at_slow_op = loop {
            let op = &code.ops[next as usize];
            (next, ops_run) = (next + 1, ops_run + 1);
            let (answer, branch) = match *op {
                FastOp::End => break false,
                FastOp::Slow => break true,
                FastOp::Move(at) => {
                    let square = code.locate(at, cursor);
                    if square == code.off_board {
                        break false;
                    }
                    cursor = square;
                    continue;
                }
                // Every loop has an unconditional jump, so this is the one place to test the limit.
                FastOp::Jump(_) if ops_run > MOST_OPS => return Err(LimitExceeded),
                FastOp::Jump(target) => {
                    next = target;
                    continue;
                }
                FastOp::SetPositionFlag(at, row, value) => {
                    let square = code.locate(at, cursor);
                    let is_set = value && square != code.off_board;
                    flags[(row + square) as usize] = if is_set { machine.run_number } else { 0 };
                    continue;
                }
                FastOp::IfTeam(at, wanted, branch) => (team_at(code.locate(at, cursor)) == wanted, branch),
                FastOp::IfEnemy(at, branch) => {
                    let team = team_at(code.locate(at, cursor));
                    (team < NO_TEAM && team != mover, branch)
                }
                FastOp::IfType(at, kind, branch) => {
                    let square = code.locate(at, cursor);
                    let is_occupied = team_at(square) < NO_TEAM;
                    (is_occupied && piece_at(square).is_some_and(|piece| piece.kind == kind), branch)
                }
                FastOp::IfAttribute(at, attribute, branch) => {
                    let square = code.locate(at, cursor);
                    let is_occupied = team_at(square) < NO_TEAM;
                    (is_occupied && piece_at(square).is_some_and(|piece| piece.has(attribute)), branch)
                }
                FastOp::IfInZone(at, row, branch) => (code.is_in_zone(row, code.locate(at, cursor)), branch),
                FastOp::IfSquare(at, square, branch) => (code.locate(at, cursor) == square, branch),
                FastOp::IfPositionFlag(at, row, branch) => {
                    (flags[(row + code.locate(at, cursor)) as usize] == machine.run_number, branch)
                }
            };
            if answer == branch.when {
                // As a branch this is predicted. As a conditional move it would hold up every op after it.
                next = std::hint::black_box(branch.target);
            }
        };
        (machine.next, machine.cursor, machine.ops_run) =
            (next, Square::from_index(cursor as usize), ops_run);
        Ok(is_at_slow_op)
    }

    /// Runs the op before `machine.next`. If the run ends there, it tells whether it has found what it was for.
    #[inline(always)]
    fn run_slow_op(
        &mut self,
        mailbox: &Mailbox,
        machine: &mut Machine,
        run: &mut Run,
        base: Base,
    ) -> Try<ControlFlow<bool>> {
        let (cursor, board, pending) = (machine.cursor, &mailbox.rules.board, &mut self.pending);
        match self.cache.code.ops()[machine.next as usize - 1] {
            // These always have a lowered form.
            Op::End | Op::Move(_) | Op::Jump(_) | Op::SetPositionFlag(..) => return Err(LimitExceeded),
            Op::Stub(stub) => {
                machine.next -= 1;
                self.cache.expand_stub(stub, machine.next, run.mover.piece.owner);
                self.position_flags.grow_to(self.cache.lowered.flag_entries)?;
            }
            Op::Go(target) => {
                let square = match target {
                    GoTarget::From => Some(machine.from),
                    GoTarget::To => machine.to.or(Some(cursor)),
                    GoTarget::Mark => Some(machine.mark),
                    GoTarget::LastFrom => self.reads.last_from(mailbox),
                    GoTarget::LastTo => self.reads.last_to(mailbox),
                };
                let Some(square) = square else { return Ok(ControlFlow::Break(false)) };
                machine.cursor = square;
            }
            Op::Mark(place) => machine.mark = place.locate(board, cursor).unwrap_or(machine.mark),
            Op::From => machine.from = cursor,
            Op::To => machine.to = Some(cursor),
            Op::Cascade => {
                pending.legs.push((machine.from, machine.to.take().unwrap_or(cursor)));
                machine.from = cursor;
                ensure(pending.legs.len() - base.legs <= limits::LEGS)?;
            }
            Op::Queue(place, effect) => {
                if let Some(square) = place.locate(board, cursor) {
                    pending.effects.push((square, effect));
                }
            }
            Op::SetFlag(flag, value) => {
                machine.flags = machine.flags & !(1 << flag.index()) | u128::from(value) << flag.index();
            }
            Op::Add(add) => {
                pending.legs.push((machine.from, machine.to.take().unwrap_or(cursor)));
                let (add, legs, mut is_allowed) =
                    (self.cache.code.add(add), &pending.legs[base.legs..], true);
                if let Some(code) = &add.intrinsic {
                    self.reads.is_unbounded = true;
                    self.work.charge(board.size())?;
                    match intrinsic::effects(code, mailbox, run, legs, add.is_copy) {
                        Some(effects) => pending.effects.extend(effects),
                        None => is_allowed = false,
                    }
                }
                let effects = &pending.effects[base.effects..];
                if is_allowed && emit(mailbox, add, legs, effects, run, &mut self.reads, &mut self.work)? {
                    return Ok(ControlFlow::Break(true));
                }
                let kept_legs =
                    if mailbox.rules.options.discard_cascades { base.legs } else { pending.legs.len() - 1 };
                pending.legs.truncate(kept_legs);
                pending.effects.truncate(base.effects);
                machine.from = run.mover.start;
            }
            Op::BranchOnFlag { flag, when, target } => {
                if (machine.flags >> flag.index() & 1 == 1) == when {
                    machine.next = target;
                }
            }
            Op::Branch { test, place, when, target } => {
                let answer = match place.locate(board, cursor) {
                    Some(square) => self.slow_test(mailbox, test, square, machine.mark, run)?,
                    None => false,
                };
                if answer == when {
                    machine.next = target;
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The tests that have no lowered form, other than attack tests.
    #[inline(always)]
    fn slow_test(
        &mut self,
        mailbox: &Mailbox,
        test: Test,
        square: Square,
        mark: Square,
        run: &Run,
    ) -> Try<bool> {
        let (rules, reads) = (&mailbox.rules, &mut self.reads);
        Ok(match test {
            Test::Marked => square == mark,
            Test::Neutral => reads.holds(mailbox, square, Class::Neutral, &run.mover),
            Test::AdjacentToEnemy => {
                self.work.charge(rules.names.directions.len())?;
                let mut neighbours = rules.board.neighbours(square);
                neighbours.any(|neighbour| reads.holds(mailbox, neighbour, Class::Enemy, &run.mover))
            }
            Test::LastFrom => reads.last_from(mailbox) == Some(square),
            Test::LastTo => reads.last_to(mailbox) == Some(square),
            Test::GoalPosition => rules.goal_squares[square],
            Test::InZone(zone) => rules.board.is_in_zone(square, zone, run.mover.piece.owner),
            _ => return Err(LimitExceeded),
        })
    }
}
