//! Puts the guards of moves in a normal form, so that more equivalent guards are the same bit.
//!
//! Whether a square is empty, a friend or an enemy can be tested in many ways. One author writes a rider with one `add`
//! for an empty square and one for an enemy, and another with a single `add` for `not-friend?`. Here both become one
//! move with one guard, and pairing them needs no solver. The set of generated moves does not change.

use smallvec::SmallVec;
use zrf_engine::ground::{Colours, Diagrams};
use zrf_rules::Player;

use super::path_conditions::GuardedMove;
use crate::{
    matching::{Group, ProductSquare},
    proof::symbolic::{Bit, Circuit, Gate, Input, Predicate, SymbolicState},
};

/// A test of one square that is nested deeper than this is left as it is.
const MAX_DEPTH: usize = 4;
/// How many earlier moves a move is tried against, which keeps merging linear.
const MAX_MERGE_CANDIDATES: usize = 64;

/// Normalizes the guards of one block's moves, and merges moves that differ only in what they test of one square.
pub fn normalize(
    state: &mut SymbolicState,
    diagrams: &Diagrams,
    mover: Group<Player>,
    moves: Vec<GuardedMove>,
) -> Vec<GuardedMove> {
    let mut merged: Vec<(NormalGuard, GuardedMove)> = Vec::new();
    for new in moves {
        let guard = NormalGuard::new(&state.circuit, new.guard, mover);
        let mut candidates = merged.iter_mut().rev().take(MAX_MERGE_CANDIDATES);
        let is_absorbed = candidates.any(|(earlier_guard, earlier)| {
            may_merge(diagrams, earlier, &new) && earlier_guard.absorb(&guard)
        });
        if !is_absorbed {
            merged.push((guard, new));
        }
    }
    merged
        .into_iter()
        .map(|(guard, rest)| GuardedMove { guard: guard.into_bit(state, mover), ..rest })
        .collect()
}

/// Whether two moves do the same, and their place in the order of generation does not matter.
fn may_merge(diagrams: &Diagrams, one: &GuardedMove, other: &GuardedMove) -> bool {
    let (ground, other_ground) = (diagrams.ground_move(one.ground), diagrams.ground_move(other.ground));
    let (add, other_add) = (&ground.add, &other_ground.add);
    ground.legs == other_ground.legs
        && add.promotions == other_add.promotions
        && add.continuation == other_add.continuation
        && one.effects == other.effects
        // Order matters to a move whose notation leaves something out, as that of a copy or a stationary leg does.
        && !add.is_copy
        && !other_add.is_copy
        && ground.legs.iter().all(|(from, to)| from != to)
}

/// A guard as a conjunction. Both lists are sorted.
struct NormalGuard {
    /// Which of empty, friend and enemy it allows on some places.
    allowed: SmallVec<[(ProductSquare, Colours); 8]>,
    other_conjuncts: Vec<Bit>,
}

impl NormalGuard {
    fn new(circuit: &Circuit, guard: Bit, mover: Group<Player>) -> Self {
        let mut normal = Self { allowed: SmallVec::new(), other_conjuncts: Vec::new() };
        for conjunct in circuit.conjuncts([guard]) {
            let Some((place, allowed)) = as_square_test(circuit, conjunct, mover, MAX_DEPTH) else {
                normal.other_conjuncts.push(conjunct);
                continue;
            };
            match normal.allowed.binary_search_by_key(&place, |&(place, _)| place) {
                Ok(index) => normal.allowed[index].1 = normal.allowed[index].1.and(allowed),
                Err(index) => normal.allowed.insert(index, (place, allowed)),
            }
        }
        normal
    }

    /// Becomes the disjunction of itself and another guard, if they differ in what they allow on just one place.
    fn absorb(&mut self, other: &Self) -> bool {
        let place = |&(place, _): &(ProductSquare, Colours)| place;
        if self.other_conjuncts != other.other_conjuncts
            || !self.allowed.iter().map(place).eq(other.allowed.iter().map(place))
        {
            return false;
        }
        let mut differences =
            self.allowed.iter_mut().zip(&other.allowed).filter(|(own, other)| **own != **other);
        let (Some(((_, own), &(_, other))), None) = (differences.next(), differences.next()) else {
            return false;
        };
        *own = own.or(other);
        true
    }

    fn into_bit(self, state: &mut SymbolicState, mover: Group<Player>) -> Bit {
        let mut conjuncts = self.other_conjuncts;
        for (place, allowed) in self.allowed {
            let is_empty = state.holds(place, Predicate::Empty);
            let is_friend = state.holds(place, Predicate::Owner(mover));
            let allows = [Colours::EMPTY, Colours::FRIEND, Colours::ENEMY].map(|one| allowed.includes(one));
            conjuncts.push(match allows {
                [false, false, false] => return Bit::FALSE,
                [true, true, true] => Bit::TRUE,
                [true, false, false] => is_empty,
                [false, true, true] => !is_empty,
                [false, true, false] => is_friend,
                [true, false, true] => !is_friend,
                [false, false, true] => state.circuit.and(!is_empty, !is_friend),
                [true, true, false] => state.circuit.or(is_empty, is_friend),
            });
        }
        state.circuit.all(conjuncts)
    }
}

/// If a bit only asks whether one place is empty, a friend or an enemy: that place, and the answers that it accepts.
fn as_square_test(
    circuit: &Circuit,
    bit: Bit,
    mover: Group<Player>,
    depth: usize,
) -> Option<(ProductSquare, Colours)> {
    let (place, accepted) = match circuit.gate(bit) {
        Gate::Input(Input::Holds(place, Predicate::Empty)) => (place, Colours::EMPTY),
        Gate::Input(Input::Holds(place, Predicate::Owner(owner))) if owner == mover => {
            (place, Colours::FRIEND)
        }
        Gate::And(one, other) if depth > 0 => {
            let (place, by_one) = as_square_test(circuit, one, mover, depth - 1)?;
            let (other_place, by_other) = as_square_test(circuit, other, mover, depth - 1)?;
            if place != other_place {
                return None;
            }
            (place, by_one.and(by_other))
        }
        _ => return None,
    };
    Some((place, if bit.is_negated() { accepted.others() } else { accepted }))
}
