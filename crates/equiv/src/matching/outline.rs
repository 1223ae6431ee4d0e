//! What can be said of a block however its loops and conditions are spelt.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use zrf_engine::ground::{Address, Colours, Op, Place};

/// Whether an `add` can be reached without contradicting an earlier test of the cursor's square.
pub(super) fn may_add(code: &[Op]) -> bool {
    let (mut open, mut met) = (vec![(0, Colours::ANY)], FxHashSet::default());
    while let Some((address, colours)) = open.pop() {
        if colours == Colours::NONE || !met.insert((address, colours)) {
            continue;
        }
        match code[address as usize] {
            Op::Add(_) => return true,
            Op::End => {}
            Op::Jump(target) => open.push((target, colours)),
            Op::Move(_) | Op::Go(_) => open.push((address + 1, Colours::ANY)),
            Op::Branch { test, place, when, target } => {
                let [yes, no] = if when { [target, address + 1] } else { [address + 1, target] };
                let asked = Colours::of(test).filter(|_| matches!(place, Place::Cursor));
                open.push((yes, colours.and(asked.unwrap_or(Colours::ANY))));
                open.push((no, colours.and(asked.map_or(Colours::ANY, Colours::others))));
            }
            Op::BranchOnFlag { target, .. } => open.extend([(target, colours), (address + 1, colours)]),
            _ => open.push((address + 1, colours)),
        }
    }
    false
}

/// For each op that can be reached, the fewest changes of subject on the way to it. An op without one changes nothing.
pub(super) fn depths(code: &[Op], subjects: &[Option<u64>]) -> Vec<Option<u32>> {
    let (mut open, mut depths) = (VecDeque::from([(0 as Address, 0, None)]), vec![None; code.len()]);
    while let Some((address, depth, subject)) = open.pop_front() {
        if depths[address as usize].is_some() {
            continue;
        }
        depths[address as usize] = Some(depth);
        let (next, target) = match code[address as usize] {
            Op::End => (None, None),
            Op::Jump(target) => (None, Some(target)),
            Op::Branch { target, .. } | Op::BranchOnFlag { target, .. } => (Some(address + 1), Some(target)),
            _ => (Some(address + 1), None),
        };
        let subject = subjects[address as usize].or(subject);
        for next in next.into_iter().chain(target) {
            match subjects[next as usize] {
                Some(new) if Some(new) != subject => open.push_back((next, depth + 1, subject)),
                _ => open.push_front((next, depth, subject)),
            }
        }
    }
    depths
}

/// Each test with each answer, and the next op with a subject, if no other test comes first.
pub(super) fn sequels(code: &[Op], subjects: &[Option<u64>]) -> Vec<(usize, bool, usize)> {
    let sequel = |mut address: usize| {
        for _ in 0..code.len() {
            address = match code[address] {
                _ if subjects[address].is_some() => return Some(address),
                Op::Jump(target) => target as usize,
                Op::End | Op::Branch { .. } | Op::BranchOnFlag { .. } => return None,
                _ => address + 1,
            };
        }
        None
    };
    let mut found = Vec::new();
    for (address, &op) in code.iter().enumerate() {
        // A test of colour has too many spellings for its answer to mean anything.
        if let Op::Branch { test, when, target, .. } = op
            && Colours::of(test).is_none()
        {
            let edges = [(when, target as usize), (!when, address + 1)];
            found.extend(
                edges.into_iter().filter_map(|(answer, next)| Some((address, answer, sequel(next)?))),
            );
        }
    }
    found
}
