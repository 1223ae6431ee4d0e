//! What a failed proof hands to the search for a counterexample. No verdict rests on it.
//!
//! A model of a failed obligation becomes a [`PartialState`] to head for, and the pairs of moves become a
//! [`PlanningDomain`] in which to plan a way there.

use indexmap::IndexSet;

use super::{
    Example,
    moves::{self, MoveKey},
    product::ProductSystem,
    symbolic::{ContentId, Cube, Input, Invariant, Predicate, SymbolicState, predicates_by_place},
};
use crate::{
    Side,
    matching::{Matching, ProductSquare},
};

/// Planning over more actions than this would take longer than playing at random.
const MAX_ACTIONS: usize = 300_000;

/// A place has one of these contents.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub place: ProductSquare,
    pub allowed: Vec<ContentId>,
}

/// The constraints of a cube, without those that every content meets.
fn constraints_of(state: &SymbolicState, cube: &Cube) -> Vec<Constraint> {
    let mut constraints = Vec::new();
    for (place, values) in predicates_by_place(cube) {
        let allowed: Vec<_> = state.contents_satisfying(place, &values).collect();
        if allowed.len() < state.invariant.domain_size(place) {
            constraints.push(Constraint { place, allowed });
        }
    }
    constraints
}

/// As much of a product state as it takes to violate an obligation. It may be unreachable.
#[derive(Clone)]
pub struct PartialState {
    pub constraints: Vec<Constraint>,
    /// If the last move matters, this is it, and the constraints are about the state before it.
    pub last_move: Option<MoveKey>,
}

impl PartialState {
    pub(super) fn from_model(state: &mut SymbolicState, system: &ProductSystem, mut model: Cube) -> Self {
        let last_pair = model.iter().find_map(|literal| match *literal {
            (Input::LastPair(pair), true) => Some(&system.pairs[pair]),
            _ => None,
        });
        // Regression through the last move: what that wrote gives way to what it required.
        if let Some(pair) = last_pair {
            let written = moves::written_places(system.moves_of(pair));
            model.retain(|(input, _)| !matches!(input, Input::Holds(place, _) if written.contains(place)));
            let precondition = system.precondition(&mut state.circuit, pair);
            model.extend(state.circuit.implied_cube(precondition));
        }
        Self { constraints: constraints_of(state, &model), last_move: last_pair.map(|pair| pair.key) }
    }

    pub(super) fn as_example(&self, state: &SymbolicState, side: Side) -> Example {
        let square = |place| state.matching.squares.member(place, side);
        let squares = self.constraints.iter().filter_map(|&Constraint { place, ref allowed }| {
            let pieces = allowed.iter().map(|&id| state.invariant.content(place, id)[side]);
            Some((square(place)?, pieces.collect()))
        });
        let last_move = self.last_move.and_then(|key| Some((key.from.and_then(square), square(key.to)?)));
        Example { squares: squares.collect(), last_move }
    }
}

/// The product system as a STRIPS domain with no delete effects, whose facts are the contents of places.
pub struct PlanningDomain {
    pub matching: Matching,
    pub invariant: Invariant,
    /// The preconditions of all actions, each once.
    pub constraints: IndexSet<Constraint>,
    pub actions: Vec<Action>,
}

/// A pair of moves, seen as a way to put contents on places. Its preconditions leave out all but plain conjuncts.
pub struct Action {
    /// Indices into the domain's constraints.
    pub preconditions: Vec<u32>,
    pub effects: Vec<(ProductSquare, ContentId)>,
}

impl PlanningDomain {
    pub(super) fn new(mut state: SymbolicState, system: &ProductSystem) -> Self {
        let (mut constraints, mut actions) = (IndexSet::new(), Vec::<Action>::new());
        for transfer in &system.transfers {
            if actions.len() > MAX_ACTIONS {
                break;
            }
            let mover = &system.movers[system.pairs[transfer.pair].mover];
            let condition = state.circuit.and(mover.is_present, transfer.condition);
            let required = state.circuit.implied_cube(condition);
            for image in transfer.images(&state, system) {
                let Some(id) = state.invariant.id_of(transfer.place, image.content) else { continue };
                let mut required = required.clone();
                for (origin, content) in image.origins.into_iter().flatten() {
                    required.push((Input::Holds(origin, Predicate::Is(content)), true));
                }
                let intern = |constraint| constraints.insert_full(constraint).0 as u32;
                let preconditions: Vec<_> =
                    constraints_of(&state, &required).into_iter().map(intern).collect();
                match actions.last_mut().filter(|last| last.preconditions == preconditions) {
                    Some(last) => last.effects.push((transfer.place, id)),
                    None => actions.push(Action { preconditions, effects: vec![(transfer.place, id)] }),
                }
            }
        }
        Self { matching: state.matching.clone(), invariant: state.invariant, constraints, actions }
    }
}
