//! Lemma: the last move was one of the pairs, and the postcondition of that pair still holds.
//!
//! It is what shows, say, that the square behind a pawn which has just made a double step is empty. Stating it for
//! every move would swamp the solver, so it is added lazily: when a model supposes a last move, the lemma for moves
//! with those ends is conjoined, and the solver is asked again. A postcondition is weaker than the truth, never
//! stronger.

use rustc_hash::FxHashMap;
use zrf_base::Budget;
use zrf_rules::MoveType;

use super::transient;
use crate::{
    matching::{PlayerSet, ProductSquare},
    proof::{
        moves::{self, MoveKey},
        product::{MovePair, PairId, ProductSystem, turns::TurnContext},
        symbolic::{
            Bit, Circuit, Cube, Input, Predicate, SymbolicState,
            sat::{self, Effort, SatResult},
        },
    },
};

/// Each lemma that is added raises the limit on gates by this many times the limit for the bare formula.
const GATE_ALLOWANCE_PER_LEMMA: usize = 20;

/// What an obligation knows of the last move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LastMove {
    /// Whose piece may have made it.
    pub owners: PlayerSet,
    /// The move types with which it went on, if it is known to have been a partial move.
    pub continuation: Option<[Option<MoveType>; 2]>,
    /// A place on which an attack test may have put a hypothetical victim since.
    pub overwritten: Option<ProductSquare>,
}

impl LastMove {
    pub const ANY: Self = Self { owners: PlayerSet::ALL, continuation: None, overwritten: None };

    /// What is known when moves are generated in a context.
    pub fn in_context(state: &SymbolicState, system: &ProductSystem, context: TurnContext) -> Self {
        // It is true of every chain, but only the lemma of the transient attribute needs it.
        let uses_continuation = context.is_chain && state.transient.is_some();
        Self {
            owners: system.contexts.last_owners(context),
            continuation: if uses_continuation { Some(context.move_types) } else { None },
            overwritten: None,
        }
    }

    fn may_be(self, system: &ProductSystem, pair: &MovePair) -> bool {
        self.owners.contains(system.movers[pair.mover].owner)
            && (self.continuation.is_none() || self.continuation == pair.continuation)
    }
}

/// The ends of the last move, as far as a model gives them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ends {
    from: Option<ProductSquare>,
    to: Option<ProductSquare>,
}

impl Ends {
    fn in_model(model: &Cube) -> Self {
        let mut ends = Self { from: None, to: None };
        for &(input, value) in model {
            match input {
                Input::LastFrom(Some(place)) if value => ends.from = Some(place),
                Input::LastTo(place) if value => ends.to = Some(place),
                _ => {}
            }
        }
        ends
    }

    fn is_unconstrained(self) -> bool {
        self.from.is_none() && self.to.is_none()
    }

    /// Whether every move with the other's ends also has these.
    fn includes(self, other: Self) -> bool {
        (self.from.is_none() || self.from == other.from) && (self.to.is_none() || self.to == other.to)
    }

    fn includes_key(self, key: MoveKey) -> bool {
        self.includes(Self { from: key.from, to: Some(key.to) })
    }

    fn to_bit(self, circuit: &mut Circuit) -> Bit {
        let from = self.from.map(|place| circuit.input(Input::LastFrom(Some(place))));
        let to = self.to.map(|place| circuit.input(Input::LastTo(place)));
        circuit.all(from.into_iter().chain(to))
    }
}

/// The SAT solver, with the lemma added on demand.
#[derive(Default)]
pub struct LemmaSolver {
    lemmas: FxHashMap<(Ends, LastMove), Bit>,
    /// The size of the invariant and the number of pairs that `lemmas` is valid for. Both only grow.
    version: (usize, usize),
}

impl LemmaSolver {
    /// Whether a formula holds in some state within the invariant that follows such a last move, or none.
    pub fn solve(
        &mut self,
        state: &mut SymbolicState,
        system: &ProductSystem,
        mut formula: Bit,
        last_move: LastMove,
        effort: Effort,
        budget: Budget,
    ) -> SatResult {
        let mut added: Vec<Ends> = Vec::new();
        loop {
            let max_gates = effort.max_gates.saturating_mul(1 + GATE_ALLOWANCE_PER_LEMMA * added.len());
            let result = sat::solve(state, formula, Effort { max_gates, ..effort }, budget);
            let SatResult::Sat(model) = &result else { return result };
            let ends = Ends::in_model(model);
            let obeys_lemma = ends.is_unconstrained() || added.iter().any(|added| added.includes(ends));
            if obeys_lemma || !system.knows_last_move() {
                return result;
            }
            if budget.is_spent() {
                return SatResult::Unknown;
            }
            added.push(ends);
            let lemma = self.lemma(state, system, ends, last_move, budget);
            formula = state.circuit.and(formula, lemma);
        }
    }

    /// If the last move had these ends, then the postcondition of some pair with these ends holds.
    fn lemma(
        &mut self,
        state: &mut SymbolicState,
        system: &ProductSystem,
        ends: Ends,
        last_move: LastMove,
        budget: Budget,
    ) -> Bit {
        let version = (state.invariant.size(), system.pairs.len());
        if version != self.version {
            self.lemmas.clear();
            self.version = version;
        }
        *self.lemmas.entry((ends, last_move)).or_insert_with(|| {
            let has_ends = ends.to_bit(&mut state.circuit);
            let mut any_pair = Bit::FALSE;
            for (id, pair) in system.pairs.iter() {
                if ends.includes_key(pair.key)
                    && last_move.may_be(system, pair)
                    && sat::may_be_satisfiable(state, pair.guard)
                {
                    let holds = postcondition(state, system, id, last_move.overwritten, budget);
                    any_pair = state.circuit.or(any_pair, holds);
                }
            }
            state.circuit.or(!has_ends, any_pair)
        })
    }
}

/// What holds just after a pair of moves, unless an attack test has `overwritten` the place that it is about.
fn postcondition(
    state: &mut SymbolicState,
    system: &ProductSystem,
    id: PairId,
    overwritten: Option<ProductSquare>,
    budget: Budget,
) -> Bit {
    let pair = &system.pairs[id];
    let mut conjuncts = vec![transient::postcondition(state, system, pair, budget)];
    for input in [Input::LastPair(id), Input::LastFrom(pair.key.from), Input::LastTo(pair.key.to)] {
        conjuncts.push(state.circuit.input(input));
    }
    let victims = overwritten.map_or(Vec::new(), |place| hypothetical_victims(state, system, place));
    let mut add_clause = |circuit: &mut Circuit, place, mut literals: Vec<Bit>| {
        if overwritten == Some(place) {
            literals.extend(&victims);
        }
        conjuncts.push(circuit.any(literals));
    };

    // The frame: what the pair required of a place that it does not write is still so.
    let written = moves::written_places(system.moves_of(pair));
    let precondition = system.precondition(&mut state.circuit, pair);
    for (input, value) in state.circuit.implied_cube(precondition) {
        if let Input::Holds(place, _) = input
            && !written.contains(&place)
        {
            let bit = state.circuit.input(input);
            add_clause(&mut state.circuit, place, vec![if value { bit } else { !bit }]);
        }
    }

    // A place that it writes holds an image of one of its transfers. An image that the invariant does not allow
    // cannot have come about: either that has been shown, or the fixpoint will add it and then ask again.
    for transfers in system.transfers_of(id).chunk_by(|one, other| one.place == other.place) {
        let (place, mut literals) = (transfers[0].place, Vec::new());
        for transfer in transfers {
            for image in transfer.images(state, system) {
                let content = state.invariant.id_of(place, image.content);
                literals
                    .extend(content.map(|id| state.circuit.input(Input::Holds(place, Predicate::Is(id)))));
            }
        }
        add_clause(&mut state.circuit, place, literals);
    }
    state.circuit.all(conjuncts)
}

/// For each victim that an attack test may put on a place: that it is there.
fn hypothetical_victims(state: &mut SymbolicState, system: &ProductSystem, place: ProductSquare) -> Vec<Bit> {
    let tests = system.attack_tests.iter().filter(|test| test.place == place);
    let victims = tests.filter_map(|test| state.invariant.id_of(place, test.victim?));
    victims.map(|id| state.circuit.input(Input::Holds(place, Predicate::Is(id)))).collect()
}
