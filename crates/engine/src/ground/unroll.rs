//! Symbolic execution of one block from one square.
//!
//! The machine runs concretely for as long as it can, and forks at each test that depends on the position. States at
//! forks are memoised, so paths that reach the same state share the rest of their diagram.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use zrf_base::limits;
use zrf_rules::{
    BlockId, Flag, Id, PieceType, Player, Rules, Square,
    interpreter::Effect,
    program::{GoTarget, Test},
};

use super::{
    Assumptions, Atom, Class, Diagrams, NodeId,
    diagram::{Legs, MoveKey},
};
use crate::bytecode::{
    Address, Code, Op,
    liveness::{self, Live},
};

/// The fuel for one op, for a state at a fork, for each position flag or leg in that state, and for the two kinds of
/// output.
const OP_COST: usize = 6;
const STATE_COST: usize = 200;
const STATE_ITEM_COST: usize = 10;
const EFFECT_COST: usize = STATE_COST / 4;
const MOVE_COST: usize = STATE_COST / 2;
/// The forks on one path. It bounds the recursion here.
const MOST_NESTED_FORKS: usize = 600;

/// A deterministic limit on work. One unit takes about as long as one op of the fast engine's interpreter.
pub struct Fuel(pub usize);

impl Fuel {
    /// Enough to unroll one block from one square: about 5,000 states.
    pub const BLOCK: Self = Self(5_000 * (STATE_COST + 5 * OP_COST));
    /// Enough for the [`Occupancy`](super::Occupancy) of most games. It lasts a few seconds.
    pub const ANALYSIS: Self = Self(1_500_000_000);

    /// `None` if there is not enough. Nothing is left then.
    pub(super) fn spend(&mut self, cost: usize) -> Option<()> {
        let left = self.0.checked_sub(cost);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}

/// A block's code for one owner, with the variables that are live at each address.
pub(super) struct CompiledBlock {
    block: BlockId,
    owner: Player,
    code: Code,
    live: Vec<Live>,
    /// For each [`MoveEnd`], the highest address at which the cursor goes there.
    last_go: [Option<Address>; 2],
}

impl CompiledBlock {
    pub fn new(rules: &Rules, block: BlockId, owner: Player) -> Self {
        let code = Code::compile(rules, rules.block(block), owner);
        let last_go = [GoTarget::LastFrom, GoTarget::LastTo].map(|wanted| {
            let address = code.ops().iter().rposition(|op| matches!(*op, Op::Go(target) if target == wanted));
            address.map(|address| address as Address)
        });
        Self { block, owner, last_go, live: liveness::of_block(code.ops()), code }
    }

    pub fn len(&self) -> usize {
        self.code.ops().len()
    }
}

/// All of the machine but its queue of effects.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    address: Address,
    cursor: Square,
    mark: Square,
    from: Square,
    to: Option<Square>,
    flags: u128,
    /// Sorted.
    position_flags: Vec<(Square, Flag)>,
    legs: Legs,
    /// For each [`MoveEnd`], the square that this path has found it to be.
    last_move: [Option<Square>; 2],
    /// The type that the latest fork has found on a square. It settles a run of tests for one type after another,
    /// which would otherwise double the states at each.
    found_type: Option<(Square, PieceType)>,
}

/// An end of the last move.
#[derive(Clone, Copy)]
enum MoveEnd {
    From,
    To,
}

impl MoveEnd {
    fn is_on(self, square: Square) -> Atom {
        match self {
            Self::From => Atom::LastFrom(square),
            Self::To => Atom::LastTo(square),
        }
    }
}

/// What a straight run of ops emits.
enum Output {
    Effect(Square, Effect),
    Move(MoveKey),
}

/// Why a straight run of ops has stopped.
enum Halt {
    End,
    /// The branch at the state's address jumps to `target` if "any of these holds" comes out as `when`.
    Fork {
        atoms: SmallVec<[Atom; 1]>,
        when: bool,
        target: Address,
    },
    /// The cursor goes to an end of the last move, which could be any square.
    GoToLast(MoveEnd),
}

pub(super) struct Unroller<'u> {
    rules: &'u Rules,
    compiled: &'u CompiledBlock,
    diagrams: &'u mut Diagrams,
    start: Square,
    known: Assumptions<'u>,
    fuel: &'u mut Fuel,
    /// The node of each state at a fork. It is `None` while being built, so meeting it again means an endless loop.
    visited: FxHashMap<State, Option<NodeId>>,
    depth: usize,
}

impl<'u> Unroller<'u> {
    pub fn new(
        rules: &'u Rules,
        compiled: &'u CompiledBlock,
        diagrams: &'u mut Diagrams,
        start: Square,
        known: Assumptions<'u>,
        fuel: &'u mut Fuel,
    ) -> Self {
        Self { rules, compiled, diagrams, start, known, fuel, visited: FxHashMap::default(), depth: 0 }
    }

    /// `None` if the fuel runs out, if the block could run for ever, or if it comes to a predicate or an intrinsic.
    pub fn unroll(mut self) -> Option<NodeId> {
        self.run(State {
            address: 0,
            cursor: self.start,
            mark: self.start,
            from: self.start,
            to: None,
            flags: 0,
            position_flags: Vec::new(),
            legs: Legs::new(),
            last_move: [None; 2],
            found_type: None,
        })
    }

    fn run(&mut self, mut state: State) -> Option<NodeId> {
        let mut outputs = Vec::new();
        let tail = match self.advance(&mut state, &mut outputs)? {
            Halt::End => NodeId::END,
            halt => self.fork(state, halt)?,
        };
        Some(outputs.into_iter().rev().fold(tail, |next, output| match output {
            Output::Effect(square, effect) => self.diagrams.queue(square, effect, next),
            Output::Move(key) => {
                let add = self.compiled.code.add(key.add);
                self.diagrams.add(key, add, next)
            }
        }))
    }

    fn fork(&mut self, mut state: State, halt: Halt) -> Option<NodeId> {
        self.forget_dead_variables(&mut state);
        if let Some(&known) = self.visited.get(&state) {
            return known;
        }
        self.fuel.spend(STATE_COST + STATE_ITEM_COST * (state.position_flags.len() + state.legs.len()))?;
        if self.depth >= MOST_NESTED_FORKS {
            return None;
        }
        self.visited.insert(state.clone(), None);
        self.depth += 1;

        let next = state.address + 1;
        let mut node = NodeId::END;
        match halt {
            Halt::End => {}
            Halt::Fork { atoms, when, target } => {
                let [yes, no] = if when { [target, next] } else { [next, target] };
                let found_type = match atoms[..] {
                    [Atom::Holds(square, Class::Type(kind))] => Some((square, kind)),
                    _ => None,
                };
                let yes = self.run(State { address: yes, found_type, ..state.clone() })?;
                node = self.run(State { address: no, ..state.clone() })?;
                node = atoms.into_iter().rev().fold(node, |no, atom| self.diagrams.test(atom, yes, no));
            }
            // There is no symbolic cursor, so this takes one case for each square.
            Halt::GoToLast(end) => {
                for cursor in self.rules.names.squares.ids() {
                    self.fuel.spend(STATE_COST)?;
                    let mut case = State { address: next, cursor, ..state.clone() };
                    case.last_move[end as usize] = Some(cursor);
                    let there = self.run(case)?;
                    if there != NodeId::END {
                        node = self.diagrams.test(end.is_on(cursor), there, node);
                    }
                }
            }
        }
        self.depth -= 1;
        self.visited.insert(state, Some(node));
        Some(node)
    }

    fn forget_dead_variables(&self, state: &mut State) {
        let live = self.compiled.live[state.address as usize];
        state.flags &= live.flags;
        state.found_type = None;
        // A loop may go there again, which then only takes its cases anew.
        for (square, last_go) in state.last_move.iter_mut().zip(self.compiled.last_go) {
            if last_go.is_none_or(|address| address < state.address) {
                *square = None;
            }
        }
        if !live.mark {
            state.mark = self.start;
        }
        if !live.position_flags {
            state.position_flags.clear();
        }
    }

    /// Runs ops for as long as they do not depend on the position.
    #[inline(never)]
    fn advance(&mut self, state: &mut State, outputs: &mut Vec<Output>) -> Option<Halt> {
        let board = &self.rules.board;
        loop {
            self.fuel.spend(OP_COST)?;
            let mut next = state.address + 1;
            match self.compiled.code.ops()[state.address as usize] {
                Op::End => return Some(Halt::End),
                Op::Move(place) => match place.locate(board, state.cursor) {
                    Some(square) => state.cursor = square,
                    None => return Some(Halt::End),
                },
                Op::Go(GoTarget::From) => state.cursor = state.from,
                Op::Go(GoTarget::To) => state.cursor = state.to.unwrap_or(state.cursor),
                Op::Go(GoTarget::Mark) => state.cursor = state.mark,
                Op::Go(target @ (GoTarget::LastFrom | GoTarget::LastTo)) => {
                    let end = if target == GoTarget::LastFrom { MoveEnd::From } else { MoveEnd::To };
                    match state.last_move[end as usize] {
                        Some(square) => state.cursor = square,
                        None => return Some(Halt::GoToLast(end)),
                    }
                }
                Op::Mark(place) => state.mark = place.locate(board, state.cursor).unwrap_or(state.mark),
                Op::From => state.from = state.cursor,
                Op::To => state.to = Some(state.cursor),
                Op::Cascade => {
                    state.legs.push((state.from, state.to.take().unwrap_or(state.cursor)));
                    state.from = state.cursor;
                    if state.legs.len() > limits::LEGS {
                        return None;
                    }
                }
                Op::Queue(place, effect) => {
                    self.fuel.spend(EFFECT_COST)?;
                    outputs.extend(
                        place.locate(board, state.cursor).map(|square| Output::Effect(square, effect)),
                    );
                }
                Op::SetFlag(flag, value) => {
                    state.flags = state.flags & !(1 << flag.index()) | u128::from(value) << flag.index();
                }
                Op::SetPositionFlag(flag, value, place) => {
                    if let Some(square) = place.locate(board, state.cursor) {
                        match (state.position_flags.binary_search(&(square, flag)), value) {
                            (Err(index), true) => state.position_flags.insert(index, (square, flag)),
                            (Ok(index), false) => _ = state.position_flags.remove(index),
                            _ => {}
                        }
                    }
                }
                Op::Add(add) if self.compiled.code.add(add).intrinsic.is_some() => return None,
                Op::Add(add) => {
                    self.fuel.spend(MOVE_COST + state.legs.len())?;
                    let mut legs = state.legs.clone();
                    legs.push((state.from, state.to.take().unwrap_or(state.cursor)));
                    outputs.push(Output::Move(MoveKey { block: self.compiled.block, add, legs }));
                    state.from = self.start;
                    if self.rules.options.discard_cascades {
                        state.legs.clear();
                    }
                }
                Op::Jump(target) => next = target,
                Op::Stub(_) => return None,
                Op::BranchOnFlag { flag, when, target } => {
                    if (state.flags >> flag.index() & 1 == 1) == when {
                        next = target;
                    }
                }
                Op::Branch { test, place, when, target } => {
                    let answer = match place.locate(board, state.cursor) {
                        Some(square) => self.answer(test, square, state)?,
                        None => Ok(false),
                    };
                    match answer {
                        Ok(answer) if answer == when => next = target,
                        Ok(_) => {}
                        Err(atoms) => return Some(Halt::Fork { atoms, when, target }),
                    }
                }
            }
            state.address = next;
        }
    }

    /// The answer to a test, or else the atoms of which one must hold for it to be true. `None` if no atom can
    /// express it.
    fn answer(&self, test: Test, square: Square, state: &State) -> Option<Result<bool, SmallVec<[Atom; 1]>>> {
        let (owner, known) = (self.compiled.owner, self.known);
        let unknown = |atom| Err([atom].into());
        let holds = |class| known(square, class).map_or_else(|| unknown(Atom::Holds(square, class)), Ok);
        Some(match test {
            Test::Empty => holds(Class::Empty),
            Test::Friend => holds(Class::Friend),
            Test::Enemy => holds(Class::Enemy),
            Test::Neutral => holds(Class::Neutral),
            Test::Piece(kind) => match state.found_type {
                Some((tested, found)) if tested == square => Ok(kind == found),
                _ => holds(Class::Type(kind)),
            },
            Test::Attribute(attribute) => holds(Class::Attribute(attribute)),
            Test::LastFrom => unknown(Atom::LastFrom(square)),
            Test::LastTo => unknown(Atom::LastTo(square)),
            Test::Attacked(move_type) => unknown(Atom::Attacked(square, move_type)),
            Test::Defended(move_type) => unknown(Atom::Defended(square, move_type)),
            Test::Predicate(_) => return None,
            Test::OnBoard => Ok(true),
            Test::Marked => Ok(square == state.mark),
            Test::GoalPosition => Ok(self.rules.goal_squares[square]),
            Test::InZone(zone) => Ok(self.rules.board.is_in_zone(square, zone, owner)),
            Test::Position(named) => Ok(square == named),
            Test::PositionFlag(flag) => Ok(state.position_flags.binary_search(&(square, flag)).is_ok()),
            Test::AdjacentToEnemy => {
                let candidates =
                    self.rules.board.neighbours(square).filter(|&s| known(s, Class::Enemy) != Some(false));
                let atoms: SmallVec<_> = candidates.map(|square| Atom::Holds(square, Class::Enemy)).collect();
                if atoms.is_empty() { Ok(false) } else { Err(atoms) }
            }
        })
    }
}
