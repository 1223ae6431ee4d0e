//! Chains that mark their victims and remove them at the end, as in most kinds of draughts.
//!
//! Each such jump looks ahead over much of the board. So only what all its ways share is read, and it is taken for a
//! plain jump that captures.

use zrf_definition::{Board, Crowning, Vector};
use zrf_engine::ground::{self, Colours};
use zrf_rules::{Rules, interpreter::Effect, program::Continuation};

use super::ground::Grounded;
use crate::bridge::Bridge;

/// What the jumps that can end in a promotion do when they go on.
pub(super) fn crowning(jumps: &[Grounded], bridge: &Bridge) -> Crowning {
    let goes_on =
        |one: &&Grounded| one.continuation.is_some_and(|then| bridge.kinds.contains_key(&then.move_type));
    let mut going_on = jumps.iter().filter(goes_on).filter(|one| promotions(jumps, one).is_some());
    match going_on.next() {
        Some(one) if one.promotions.is_empty() => Crowning::AtEnd,
        Some(_) => Crowning::GoesOn,
        None => Crowning::Stops,
    }
}

fn promotions<'j, 'r>(jumps: &'j [Grounded<'r>], one: &Grounded) -> Option<&'j Grounded<'r>> {
    jumps
        .iter()
        .find(|other| other.mover == one.mover && other.legs == one.legs && !other.promotions.is_empty())
}

/// One move for each square on which a jump that can begin a chain may find its victim.
pub(super) fn as_captures<'r>(
    jumps: &[Grounded<'r>],
    rules: &Rules,
    bridge: &Bridge,
    board: &Board,
) -> Vec<Grounded<'r>> {
    let (stops, mut captures) = (crowning(jumps, bridge) == Crowning::Stops, Vec::new());
    for one in jumps.iter().filter(|one| rules.rank(one.block.move_type) == 0) {
        let Some((from, to)) = bridge.cells[one.start].zip(bridge.cells[one.legs[0].1]) else { continue };
        let offset = board.offset(from, to).unwrap_or_default();
        let way = Vector::new(offset.east.signum(), offset.north.signum());
        let line: Vec<_> =
            (1..=offset.length()).filter_map(|steps| bridge.square(board.step(from, way * steps)?)).collect();
        let promotions = promotions(jumps, one).map_or(&[][..], |other| other.promotions);
        let continuation =
            (!stops || promotions.is_empty()).then_some(Continuation { move_type: one.block.move_type });
        for &victim in line.iter().filter(|&&square| one.way.colours_of(square).includes(Colours::ENEMY)) {
            let colours = line
                .iter()
                .map(|&square| (square, if square == victim { Colours::ENEMY } else { Colours::EMPTY }));
            let way = ground::Path {
                colours: colours.collect(),
                others: Vec::new(),
                effects: vec![(victim, Effect::Capture)],
            };
            captures.push(Grounded { promotions, continuation, way, ..one.clone() });
        }
    }
    captures
}
