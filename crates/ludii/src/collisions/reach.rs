//! The moves that a block may add if any test of the position can come out either way.
//!
//! Unlike unrolling, this keeps no conditions and no flags, so it ends for a flood fill too.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use zrf_engine::{
    bytecode::{AddId, Code, Op, liveness},
    ground::Origin,
};
use zrf_rules::{
    Rules, Square,
    interpreter::Effect,
    program::{GoTarget, Test},
};

use super::outline::{Leg, Written};

const MAX_LEGS: usize = 4;

#[derive(Default)]
pub struct Reach {
    pub moves: Vec<(AddId, Vec<Leg>)>,
    /// What any of them may have.
    pub effects: BTreeSet<Written>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    address: usize,
    cursor: Square,
    mark: Square,
    from: Square,
    to: Option<Square>,
    legs: Vec<Leg>,
}

impl Reach {
    /// `None` if it takes more steps than `fuel` has left, or a move has too many legs. Unless it
    /// `wants_journeys`, it may leave out moves that have [journeys](super::outline::Outline::journeys).
    pub fn of(
        rules: &Rules,
        code: &Code,
        Origin { start, piece, .. }: Origin,
        wants_journeys: bool,
        fuel: &mut usize,
    ) -> Option<Self> {
        *fuel = fuel.checked_sub(code.ops().len())?;
        let (board, live, mut reach) = (&rules.board, liveness::of_block(code.ops()), Self::default());
        let (mut visited, mut added) = (FxHashSet::default(), FxHashSet::default());
        let mut pending =
            vec![State { address: 0, cursor: start, mark: start, from: start, to: None, legs: Vec::new() }];
        while let Some(mut state) = pending.pop() {
            *fuel = fuel.checked_sub(1)?;
            let (op, cursor) = (code.ops()[state.address], state.cursor);
            state.address += 1;
            match op {
                Op::End => continue,
                Op::Stub(_) => return None,
                Op::Move(place) => match place.locate(board, cursor) {
                    Some(square) => state.cursor = square,
                    None => continue,
                },
                Op::Go(GoTarget::From) => state.cursor = state.from,
                Op::Go(GoTarget::To) => state.cursor = state.to.unwrap_or(cursor),
                Op::Go(GoTarget::Mark) => state.cursor = state.mark,
                Op::Go(GoTarget::LastFrom | GoTarget::LastTo) => {
                    pending.extend(rules.names.squares.ids().map(|cursor| State { cursor, ..state.clone() }));
                    continue;
                }
                Op::Mark(place) => state.mark = place.locate(board, cursor).unwrap_or(state.mark),
                Op::From => state.from = cursor,
                Op::To => state.to = Some(cursor),
                Op::Cascade => {
                    let to = state.to.take().unwrap_or(cursor);
                    // Every later move has this leg too.
                    if !wants_journeys
                        && state.from == start
                        && to != start
                        && !rules.options.discard_cascades
                    {
                        continue;
                    }
                    state.legs.push((state.from, to));
                    state.from = cursor;
                    if state.legs.len() > MAX_LEGS {
                        return None;
                    }
                }
                Op::Queue(place, effect) => {
                    reach.effects.extend(place.locate(board, cursor).map(|square| (effect, Some(square))));
                }
                Op::SetFlag(..) | Op::SetPositionFlag(..) => {}
                Op::Add(add) => {
                    let last = (state.from, state.to.take().unwrap_or(cursor));
                    let step = (add, state.legs.iter().copied().chain([last]).collect::<Vec<_>>());
                    reach.moves.extend(added.insert(step.clone()).then_some(step));
                    reach.effects.extend(code.add(add).intrinsic.as_ref().map(|_| (Effect::Capture, None)));
                    state.from = start;
                    state.legs.retain(|_| !rules.options.discard_cascades);
                }
                Op::Jump(target) => state.address = target as usize,
                Op::Branch { when, target, .. } | Op::BranchOnFlag { when, target, .. } => {
                    if !live[state.address - 1].mark {
                        state.mark = start;
                    }
                    if !visited.insert(state.clone()) {
                        continue;
                    }
                    let answer = match op {
                        Op::Branch { test, place, .. } => {
                            place.locate(board, cursor).map_or(Some(false), |square| match test {
                                Test::OnBoard => Some(true),
                                Test::Marked => Some(square == state.mark),
                                Test::InZone(zone) => Some(board.is_in_zone(square, zone, piece.owner)),
                                Test::Position(named) => Some(square == named),
                                _ => None,
                            })
                        }
                        _ => None,
                    };
                    if answer != Some(!when) {
                        pending.push(State { address: target as usize, ..state.clone() });
                    }
                    if answer == Some(when) {
                        continue;
                    }
                }
            }
            pending.push(state);
        }
        Some(reach)
    }
}
