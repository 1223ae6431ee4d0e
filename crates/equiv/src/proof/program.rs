//! Whether two blocks are the same program: given the same answers, they do the same things in the same order.
//!
//! How the loops, branches and conditions are written does not matter, nor do the names of flags.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use zrf_rules::Flag;

use crate::{SIDES, Side};

/// Pairs of addresses that a comparison may go through, for each op.
const PAIRS_PER_OP: usize = 64;

/// What an op does or asks, in terms that both sides share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Meaning {
    pub words: u32,
    /// The flag that it reads or sets, and whether that is a position flag.
    pub flag: Option<(Flag, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Instruction {
    Do {
        deed: Meaning,
        moves_cursor: bool,
    },
    /// Of the possible `answers`, one bit each, it jumps on those in `jumps`.
    Ask {
        question: Meaning,
        is_of_cursor: bool,
        answers: u8,
        jumps: u8,
        target: u32,
    },
    Jump(u32),
    End,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    addresses: [u32; 2],
    /// The colour of the cursor's square, which holds until the cursor moves.
    colour: Option<u8>,
    /// Answers that one side has had since the last deed, and that the other may yet ask for.
    known: SmallVec<[(Side, Meaning, u8); 2]>,
}

/// Flags of A with those of B. They are paired as they come up.
#[derive(Default)]
struct Flags([FxHashMap<(Flag, bool), (Flag, bool)>; 2]);

impl Flags {
    fn are_paired(&self, side: Side, own: Meaning, others: Meaning) -> bool {
        own.words == others.words
            && own.flag.map(|flag| self.0[side].get(&flag).copied()) == others.flag.map(Some)
    }

    /// Whether two ops mean the same, if need be by pairing two flags that are still free.
    fn agree(&mut self, [a, b]: [Meaning; 2]) -> bool {
        if let (Some(one), Some(other)) = (a.flag, b.flag)
            && a.words == b.words
            && !self.0[0].contains_key(&one)
            && !self.0[1].contains_key(&other)
        {
            self.0[0].insert(one, other);
            self.0[1].insert(other, one);
        }
        self.are_paired(Side::A, a, b)
    }
}

/// It errs only towards no.
pub(super) fn is_same_program(programs: [&[Instruction]; 2]) -> bool {
    if programs[0] == programs[1] {
        return true;
    }
    let (mut flags, mut met) = (Flags::default(), FxHashSet::default());
    let mut open = vec![State { addresses: [0, 0], colour: None, known: SmallVec::new() }];
    while let Some(mut state) = open.pop() {
        let [Some(a), Some(b)] = SIDES.map(|side| state.settle(side, programs[side], &flags)) else {
            return false;
        };
        if !met.insert(state.clone()) {
            continue;
        }
        if met.len() > PAIRS_PER_OP * (programs[0].len() + programs[1].len()) {
            return false;
        }
        match [a, b] {
            [Instruction::End, Instruction::End] => {}
            [Instruction::Do { deed: a, moves_cursor }, Instruction::Do { deed: b, .. }]
                if flags.agree([a, b]) =>
            {
                let (addresses, colour) =
                    (state.addresses.map(|at| at + 1), state.colour.filter(|_| !moves_cursor));
                open.push(State { addresses, colour, known: SmallVec::new() });
            }
            _ => {
                let Some(asker) =
                    SIDES.into_iter().find(|&side| matches!([a, b][side], Instruction::Ask { .. }))
                else {
                    return false;
                };
                state.branch(asker, [a, b], programs, &mut flags, &mut open);
            }
        }
    }
    true
}

impl State {
    /// Goes past jumps and known answers, to what a side does or asks next. `None` if it never gets there.
    fn settle(&mut self, side: Side, program: &[Instruction], flags: &Flags) -> Option<Instruction> {
        for _ in 0..=program.len() {
            let instruction = program[self.addresses[side] as usize];
            self.addresses[side] = match instruction {
                Instruction::Jump(target) => target,
                Instruction::Ask { question, is_of_cursor, jumps, target, .. } => {
                    let is_asked = |&&(asker, asked, _): &&(Side, Meaning, u8)| {
                        if asker == side {
                            asked == question
                        } else {
                            flags.are_paired(side, question, asked)
                        }
                    };
                    let answer = if is_of_cursor {
                        self.colour
                    } else {
                        self.known.iter().find(is_asked).map(|known| known.2)
                    };
                    let Some(answer) = answer else { return Some(instruction) };
                    if jumps & answer == 0 { self.addresses[side] + 1 } else { target }
                }
                _ => return Some(instruction),
            };
        }
        None
    }

    /// Follows each answer to one side's question.
    fn branch(
        &self,
        asker: Side,
        next: [Instruction; 2],
        programs: [&[Instruction]; 2],
        flags: &mut Flags,
        open: &mut Vec<Self>,
    ) {
        let Instruction::Ask { question, is_of_cursor, answers, .. } = next[asker] else { return };
        let is_shared = match next {
            [Instruction::Ask { question: a, .. }, Instruction::Ask { question: b, .. }] => {
                flags.agree([a, b])
            }
            _ => false,
        };
        for answer in (0..u8::BITS).map(|bit| 1 << bit).filter(|answer| answers & answer != 0) {
            let mut state = self.clone();
            if is_of_cursor {
                state.colour = Some(answer);
            } else {
                state.known.push((asker, question, answer));
                // An answer that both have used is forgotten, or the states would multiply.
                if is_shared && SIDES.iter().all(|&side| state.settle(side, programs[side], flags).is_some())
                {
                    state.known.pop();
                }
            }
            open.push(state);
        }
    }
}
