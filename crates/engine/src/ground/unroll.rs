//! Symbolic execution of one block from one square.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use zrf_base::limits;
use zrf_rules::{
    Flag, Id, Player, Rules, Square,
    interpreter::Effect,
    program::{Landmark, Test},
};

use super::{Address, Atom, Class, Diagrams, NodeId, Op, Programs, code::Whole, diagram::GroundMove};

/// The cost of an op, and of a state at which paths part, in ops of the fast interpreter.
const OP_COST: usize = 6;
const STATE_COST: usize = 200;
/// Tests on one path. It bounds the recursion here.
const DEEPEST: usize = 400;

/// What is left to spend on unrolling.
pub struct Fuel(pub usize);

impl Fuel {
    /// Enough for one block from one square: about 5,000 states.
    pub const BLOCK: Self = Self(5_000 * (STATE_COST + 5 * OP_COST));
    /// For working out what can stand where. It is a few seconds' worth.
    pub const ANALYSIS: Self = Self(1_500_000_000);

    pub(super) fn spend(&mut self, cost: usize) -> Option<()> {
        let left = self.0.checked_sub(cost);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}

/// What a block is unrolled for.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub code: Address,
    pub owner: Player,
    pub start: Square,
    /// The answer to a question about a square, where it is the same in every position that matters.
    pub known: &'a dyn Fn(Square, Class) -> Option<bool>,
}

impl<'r> Diagrams<'r> {
    /// `None` if the block is over budget, or could run for ever.
    pub fn unroll(
        &mut self,
        rules: &'r Rules,
        programs: &mut Programs<'r>,
        subject: Subject,
        budget: &mut Fuel,
    ) -> Option<NodeId> {
        let code = programs.whole(rules, subject.code, subject.owner)?;
        let start = subject.start;
        let state = State {
            address: 0,
            cursor: start,
            mark: start,
            from: start,
            to: None,
            flags: 0,
            position_flags: Vec::new(),
            legs: SmallVec::new(),
        };
        Unroller { rules, code, diagrams: self, subject, budget, seen: FxHashMap::default(), depth: 0 }
            .run(state)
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
    legs: SmallVec<[(Square, Square); 2]>,
}

enum Output<'r> {
    Effect(Square, Effect),
    Move(GroundMove<'r>),
}

/// Why a straight run of ops has stopped.
enum Stop {
    End,
    /// The branch at the state's address jumps to `target` if "any of these holds" comes out as `when`.
    Fork {
        atoms: SmallVec<[Atom; 1]>,
        when: bool,
        target: Address,
    },
    /// The cursor goes to an end of the last move, which could be any square.
    GoToLast(fn(Square) -> Atom),
}

struct Unroller<'u, 'r> {
    rules: &'u Rules,
    code: &'u Whole<'r>,
    diagrams: &'u mut Diagrams<'r>,
    subject: Subject<'u>,
    budget: &'u mut Fuel,
    /// The node of each state at which paths part, or `None` while it is being worked out.
    seen: FxHashMap<State, Option<NodeId>>,
    depth: usize,
}

impl<'r> Unroller<'_, 'r> {
    fn run(&mut self, mut state: State) -> Option<NodeId> {
        let mut outputs = Vec::new();
        let tail = match self.advance(&mut state, &mut outputs)? {
            Stop::End => NodeId::END,
            stop => self.part(state, stop)?,
        };
        Some(outputs.into_iter().rev().fold(tail, |next, output| match output {
            Output::Effect(square, effect) => self.diagrams.queue(square, effect, next),
            Output::Move(step) => self.diagrams.add(step, next),
        }))
    }

    fn part(&mut self, mut state: State, stop: Stop) -> Option<NodeId> {
        self.forget_dead_variables(&mut state);
        if let Some(&known) = self.seen.get(&state) {
            return known;
        }
        self.budget.spend(STATE_COST + 10 * (state.position_flags.len() + state.legs.len()))?;
        (self.depth < DEEPEST).then_some(())?;
        self.seen.insert(state.clone(), None);
        self.depth += 1;

        let next = state.address + 1;
        let mut node = NodeId::END;
        match stop {
            Stop::End => {}
            Stop::Fork { atoms, when, target } => {
                let [yes, no] = if when { [target, next] } else { [next, target] };
                let yes = self.run(State { address: yes, ..state.clone() })?;
                node = self.run(State { address: no, ..state.clone() })?;
                node = atoms.into_iter().rev().fold(node, |no, atom| self.diagrams.test(atom, yes, no));
            }
            // A test for each square would be slower than the code that it stands for, and is the last resort.
            Stop::GoToLast(is_last) => {
                for cursor in self.rules.names.squares.ids() {
                    self.budget.spend(STATE_COST)?;
                    let there = self.run(State { address: next, cursor, ..state.clone() })?;
                    if there != NodeId::END {
                        node = self.diagrams.test(is_last(cursor), there, node);
                    }
                }
            }
        }
        self.depth -= 1;
        self.seen.insert(state, Some(node));
        Some(node)
    }

    fn forget_dead_variables(&self, state: &mut State) {
        let live = self.code.live[state.address as usize];
        state.flags &= live.flags;
        if !live.mark {
            state.mark = self.subject.start;
        }
        if !live.position_flags {
            state.position_flags.clear();
        }
    }

    /// Runs ops for as long as they do not depend on the position.
    #[inline(never)]
    fn advance(&mut self, state: &mut State, outputs: &mut Vec<Output<'r>>) -> Option<Stop> {
        loop {
            self.budget.spend(OP_COST)?;
            let mut next = state.address + 1;
            match self.code.ops[state.address as usize] {
                Op::End => return Some(Stop::End),
                Op::Move(place) => match place.locate(state.cursor) {
                    Some(square) => state.cursor = square,
                    None => return Some(Stop::End),
                },
                Op::Go(Landmark::From) => state.cursor = state.from,
                Op::Go(Landmark::To) => state.cursor = state.to.unwrap_or(state.cursor),
                Op::Go(Landmark::Mark) => state.cursor = state.mark,
                Op::Go(Landmark::LastFrom) => return Some(Stop::GoToLast(Atom::LastFrom)),
                Op::Go(Landmark::LastTo) => return Some(Stop::GoToLast(Atom::LastTo)),
                Op::Mark(place) => state.mark = place.locate(state.cursor).unwrap_or(state.mark),
                Op::From => state.from = state.cursor,
                Op::To => state.to = Some(state.cursor),
                Op::Cascade => {
                    state.legs.push((state.from, state.to.take().unwrap_or(state.cursor)));
                    state.from = state.cursor;
                    (state.legs.len() <= limits::LEGS).then_some(())?;
                }
                Op::Queue(place, effect) => {
                    self.budget.spend(STATE_COST / 4)?;
                    outputs.extend(place.locate(state.cursor).map(|square| Output::Effect(square, effect)));
                }
                Op::SetFlag(flag, value) => {
                    state.flags = state.flags & !(1 << flag.index()) | u128::from(value) << flag.index();
                }
                Op::SetPositionFlag(flag, value, place) => {
                    if let Some(square) = place.locate(state.cursor) {
                        match (state.position_flags.binary_search(&(square, flag)), value) {
                            (Err(index), true) => state.position_flags.insert(index, (square, flag)),
                            (Ok(index), false) => _ = state.position_flags.remove(index),
                            _ => {}
                        }
                    }
                }
                Op::Add(add) => {
                    self.budget.spend(STATE_COST / 2 + state.legs.len())?;
                    let mut legs = state.legs.clone();
                    legs.push((state.from, state.to.take().unwrap_or(state.cursor)));
                    outputs.push(Output::Move(GroundMove { legs, add }));
                    state.from = self.subject.start;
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
                    match place
                        .locate(state.cursor)
                        .map_or(Ok(false), |square| self.answer(test, square, state))
                    {
                        Ok(answer) if answer == when => next = target,
                        Ok(_) => {}
                        Err(atoms) => return Some(Stop::Fork { atoms, when, target }),
                    }
                }
            }
            state.address = next;
        }
    }

    /// The answer to a test, or else the atoms of which one must hold for it to be true.
    fn answer(&self, test: Test, square: Square, state: &State) -> Result<bool, SmallVec<[Atom; 1]>> {
        let Subject { owner, known, .. } = self.subject;
        let open = |atom| Err([atom].into());
        let holds = |class| known(square, class).map_or_else(|| open(Atom::Holds(square, class)), Ok);
        match test {
            Test::Empty => holds(Class::Empty),
            Test::Friend => holds(Class::Friend),
            Test::Enemy => holds(Class::Enemy),
            Test::Neutral => holds(Class::Neutral),
            Test::Piece(kind) => holds(Class::Type(kind)),
            Test::Attribute(attribute) => holds(Class::Attribute(attribute)),
            Test::LastFrom => open(Atom::LastFrom(square)),
            Test::LastTo => open(Atom::LastTo(square)),
            Test::Attacked(move_type) => open(Atom::Attacked(square, move_type)),
            Test::Defended(move_type) => open(Atom::Defended(square, move_type)),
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
        }
    }
}
