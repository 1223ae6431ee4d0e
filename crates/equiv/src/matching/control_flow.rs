//! Properties of a block's control-flow graph that do not depend on how its loops and conditions are written.
//!
//! The *subject* of an instruction is the set of entities that it mentions: a direction, a zone, a piece type.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use zrf_engine::{
    bytecode::{Address, Op, Place},
    ground::Colours,
};

/// Whether an `add` can be reached without contradicting an earlier test of who occupies the cursor's square.
pub(super) fn can_reach_add(code: &[Op]) -> bool {
    let mut pending = vec![(0, Colours::ANY)];
    let mut visited = FxHashSet::default();
    while let Some((address, possible)) = pending.pop() {
        if possible == Colours::NONE || !visited.insert((address, possible)) {
            continue;
        }
        match code[address as usize] {
            Op::Add(_) => return true,
            Op::End => {}
            Op::Jump(target) => pending.push((target, possible)),
            Op::Move(_) | Op::Go(_) => pending.push((address + 1, Colours::ANY)),
            Op::Branch { test, place, when, target } => {
                let [if_true, if_false] = if when { [target, address + 1] } else { [address + 1, target] };
                let tested = Colours::of(test).filter(|_| matches!(place, Place::Cursor));
                pending.push((if_true, possible.and(tested.unwrap_or(Colours::ANY))));
                pending.push((if_false, possible.and(tested.map_or(Colours::ANY, Colours::others))));
            }
            Op::BranchOnFlag { target, .. } => pending.extend([(target, possible), (address + 1, possible)]),
            _ => pending.push((address + 1, possible)),
        }
    }
    false
}

/// For each reachable instruction, the fewest changes of subject on a path to it, by 0-1 breadth-first search.
pub(super) fn subject_depths(code: &[Op], subjects: &[Option<u64>]) -> Vec<Option<u32>> {
    let mut pending = VecDeque::from([(0 as Address, 0, None)]);
    let mut depths = vec![None; code.len()];
    while let Some((address, depth, subject)) = pending.pop_front() {
        if depths[address as usize].is_some() {
            continue;
        }
        depths[address as usize] = Some(depth);
        let successors = match code[address as usize] {
            Op::End => [None, None],
            Op::Jump(target) => [None, Some(target)],
            Op::Branch { target, .. } | Op::BranchOnFlag { target, .. } => [Some(address + 1), Some(target)],
            _ => [Some(address + 1), None],
        };
        let subject = subjects[address as usize].or(subject);
        for next in successors.into_iter().flatten() {
            match subjects[next as usize] {
                Some(new) if Some(new) != subject => pending.push_back((next, depth + 1, subject)),
                _ => pending.push_front((next, depth, subject)),
            }
        }
    }
    depths
}

/// After the instruction at `test` gets this `answer`, the first one with a subject is at `next`.
pub(super) struct BranchEdge {
    pub test: usize,
    pub answer: bool,
    pub next: usize,
}

/// The edges of all tests, but for those on which another test comes before the next subject.
pub(super) fn branch_successors(code: &[Op], subjects: &[Option<u64>]) -> Vec<BranchEdge> {
    let mut edges = Vec::new();
    for (address, &op) in code.iter().enumerate() {
        // A test of who occupies a square can be written in too many ways for its answer to mean anything.
        if let Op::Branch { test, when, target, .. } = op
            && Colours::of(test).is_none()
        {
            for (answer, start) in [(when, target as usize), (!when, address + 1)] {
                if let Some(next) = next_subject(code, subjects, start) {
                    edges.push(BranchEdge { test: address, answer, next });
                }
            }
        }
    }
    edges
}

fn next_subject(code: &[Op], subjects: &[Option<u64>], mut address: usize) -> Option<usize> {
    // Bounded, since jumps may form a loop.
    for _ in 0..code.len() {
        address = match code[address] {
            _ if subjects[address].is_some() => return Some(address),
            Op::Jump(target) => target as usize,
            Op::End | Op::Branch { .. } | Op::BranchOnFlag { .. } => return None,
            _ => address + 1,
        };
    }
    None
}
