//! Decides whether two programs are bisimilar: given the same answers to their tests, they perform the same actions
//! in the same order.
//!
//! It runs both in step, and follows every answer to every test. Tests have no side effects, so between two actions
//! they may come in any order. Thus it does not matter how loops, branches and conditions are written, nor what the
//! flags are called. Tests are otherwise uninterpreted, so it errs only towards no.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use zrf_rules::Flag;

use crate::{SIDES, Side};

/// Bounds the search. Similar programs need only a few states for each instruction.
const MAX_STATES_PER_INSTRUCTION: usize = 64;

/// A set of answers to one test, one bit for each.
pub type Answers = u8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variable {
    Flag(Flag),
    PositionFlag(Flag),
}

/// What an instruction does or tests.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label {
    /// The op and its operands, as a number that both sides share.
    pub operation: u32,
    /// The variable that it reads or writes, in its own side's terms.
    pub variable: Option<Variable>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Instruction {
    Action { label: Label, moves_cursor: bool },
    Branch(Branch),
    Jump(u32),
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Branch {
    pub test: Label,
    /// Whether it tests if the cursor's square is empty, a friend or an enemy.
    pub reads_cursor: bool,
    /// All that the test can answer.
    pub answers: Answers,
    pub jumps_on: Answers,
    pub target: u32,
}

/// The operations among the actions of a program.
pub fn actions(program: &[Instruction]) -> BTreeSet<u32> {
    let operation = |instruction: &Instruction| match instruction {
        Instruction::Action { label, .. } => Some(label.operation),
        _ => None,
    };
    program.iter().filter_map(operation).collect()
}

pub fn are_bisimilar(programs: [&[Instruction]; 2]) -> bool {
    if programs[Side::A] == programs[Side::B] {
        return true;
    }
    let start = State { addresses: [0, 0], cursor_answer: None, answered: SmallVec::new() };
    Search { programs, renaming: Renaming::default(), stack: vec![start] }.run()
}

/// Where both programs are, and what is known of the position.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    addresses: [u32; 2],
    /// What stands on the cursor's square. It holds until the cursor moves, since effects wait for the move to be
    /// played.
    cursor_answer: Option<Answers>,
    /// The other tests since the last action, which either side may ask again.
    answered: SmallVec<[AnsweredTest; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct AnsweredTest {
    side: Side,
    test: Label,
    answer: Answers,
}

/// A one-to-one map between the variables of the two programs. They are paired as they come up, and never unpaired.
#[derive(Default)]
struct Renaming([FxHashMap<Variable, Variable>; 2]);

impl Renaming {
    /// Whether a label of one side is the same as one of the other.
    fn matches(&self, side: Side, own: Label, other: Label) -> bool {
        own.operation == other.operation
            && match (own.variable, other.variable) {
                (Some(own), Some(other)) => self.0[side].get(&own) == Some(&other),
                (own, other) => own.is_none() && other.is_none(),
            }
    }

    /// Whether a label of A and one of B are the same, if need be by pairing two variables that are still free.
    fn unify(&mut self, a: Label, b: Label) -> bool {
        if let (Some(of_a), Some(of_b)) = (a.variable, b.variable)
            && a.operation == b.operation
            && !self.0[Side::A].contains_key(&of_a)
            && !self.0[Side::B].contains_key(&of_b)
        {
            self.0[Side::A].insert(of_a, of_b);
            self.0[Side::B].insert(of_b, of_a);
        }
        self.matches(Side::A, a, b)
    }
}

/// A depth-first search of the product of two programs, for a state in which they disagree.
struct Search<'p> {
    programs: [&'p [Instruction]; 2],
    renaming: Renaming,
    stack: Vec<State>,
}

impl Search<'_> {
    /// Whether there is no such state.
    fn run(mut self) -> bool {
        let max_states = MAX_STATES_PER_INSTRUCTION * (self.programs[0].len() + self.programs[1].len());
        let mut visited = FxHashSet::default();
        while let Some(mut state) = self.stack.pop() {
            let [Some(a), Some(b)] = SIDES.map(|side| self.advance(&mut state, side)) else { return false };
            if !visited.insert(state.clone()) {
                continue;
            }
            if visited.len() > max_states {
                return false;
            }
            match (a, b) {
                (Instruction::End, Instruction::End) => {}
                (Instruction::Action { label: a, moves_cursor }, Instruction::Action { label: b, .. }) => {
                    if !self.renaming.unify(a, b) {
                        return false;
                    }
                    self.stack.push(State {
                        addresses: state.addresses.map(|address| address + 1),
                        cursor_answer: if moves_cursor { None } else { state.cursor_answer },
                        answered: SmallVec::new(),
                    });
                }
                (Instruction::Branch(a), Instruction::Branch(b)) => {
                    let is_common = self.renaming.unify(a.test, b.test);
                    self.split(&state, Side::A, a, is_common);
                }
                (Instruction::Branch(a), _) => self.split(&state, Side::A, a, false),
                (_, Instruction::Branch(b)) => self.split(&state, Side::B, b, false),
                _ => return false,
            }
        }
        true
    }

    /// Runs one side up to its next action, unanswered test or end. `None` if it loops without reaching one.
    fn advance(&self, state: &mut State, side: Side) -> Option<Instruction> {
        let program = self.programs[side];
        for _ in 0..=program.len() {
            let instruction = program[state.addresses[side] as usize];
            state.addresses[side] = match instruction {
                Instruction::Jump(target) => target,
                Instruction::Branch(branch) => match self.known_answer(state, side, branch) {
                    Some(answer) if branch.jumps_on & answer != 0 => branch.target,
                    Some(_) => state.addresses[side] + 1,
                    None => return Some(instruction),
                },
                Instruction::Action { .. } | Instruction::End => return Some(instruction),
            };
        }
        None
    }

    fn known_answer(&self, state: &State, side: Side, branch: Branch) -> Option<Answers> {
        if branch.reads_cursor {
            return state.cursor_answer;
        }
        let is_same_test = |earlier: &&AnsweredTest| {
            if earlier.side == side {
                earlier.test == branch.test
            } else {
                self.renaming.matches(side, branch.test, earlier.test)
            }
        };
        state.answered.iter().find(is_same_test).map(|earlier| earlier.answer)
    }

    /// Adds a state for each answer to one side's test. `is_common` tells whether the other side is at the same test.
    fn split(&mut self, state: &State, side: Side, branch: Branch, is_common: bool) {
        let answers = (0..Answers::BITS).map(|bit| 1 << bit).filter(|answer| branch.answers & answer != 0);
        for answer in answers {
            let mut next = state.clone();
            if branch.reads_cursor {
                next.cursor_answer = Some(answer);
            } else {
                next.answered.push(AnsweredTest { side, test: branch.test, answer });
                // An answer that both have used is forgotten, or the states would multiply. That only adds paths.
                if is_common && SIDES.iter().all(|&side| self.advance(&mut next, side).is_some()) {
                    next.answered.pop();
                }
            }
            self.stack.push(next);
        }
    }
}
