//! Obligation: at every turn boundary, both sides end the game in the same way, or neither ends it.
//!
//! Whether the player has a move, and whether the position has repeated, are not worked out from the board. The other
//! obligations show that the sides agree on both, so the goals are compared for each combination of answers.

use zrf_base::Budget;
use zrf_engine::ground::GroundRules;
use zrf_rules::{Goal, Passing, Rules, interpreter::GoalContext, program::Block};

use super::{
    Obligation, Obligations,
    outcomes::{OutcomeCase, outcome_cases},
};
use crate::{
    RepetitionMode, SIDES, Side,
    matching::PlayerSet,
    proof::{
        StopReason,
        conditions::{
            GoalEncoder, Moment,
            counters::{CounterClasses, CounterValues},
        },
        lemmas::{last_move::LastMove, piece_count},
        limits::Limits,
        product::{
            ProductSystem,
            turns::{TurnBoundary, TurnOrder},
        },
        symbolic::{Bit, Circuit, Input, SymbolicState},
    },
};

/// What the goals read besides the pieces and the turn.
#[derive(Clone, Copy)]
struct Scenario {
    has_no_move: bool,
    is_repeated: bool,
}

impl Scenario {
    /// Those that can arise and are to be compared.
    fn all(rules: [&Rules; 2], system: &ProductSystem, repetition: RepetitionMode) -> Vec<Self> {
        let mut scenarios = vec![
            Self { has_no_move: false, is_repeated: false },
            Self { has_no_move: true, is_repeated: false },
        ];
        if repetition != RepetitionMode::Ignored && rules.iter().any(|rules| rules.repetition.times.is_some())
        {
            scenarios.push(Self { has_no_move: false, is_repeated: true });
            // If the board alone decides the moves, a position without a move ended the game when it first came.
            if system.reserves.are_read() || rules.into_iter().any(has_moves_beyond_board) {
                scenarios.push(Self { has_no_move: true, is_repeated: true });
            }
        }
        scenarios
    }

    fn at(self, boundary: TurnBoundary) -> Moment {
        let context = GoalContext {
            last_mover: boundary.last_mover,
            stalemated: if self.has_no_move { Some(boundary.to_move) } else { None },
            repeated: if self.is_repeated { boundary.last_mover } else { None },
            ..GoalContext::default()
        };
        Moment { context, to_move: Some(boundary.to_move), has_move: false }
    }
}

/// Whether two positions that count as the same for repetition may have different legal moves, reserves aside.
fn has_moves_beyond_board(rules: &Rules) -> bool {
    rules.reads_last_move()
        || !rules.predicates.is_empty()
        || !rules.restrictions.is_empty()
        || rules.repetition.ignored_attributes != 0 && rules.blocks().any(Block::tests_attributes)
}

/// What the end conditions of both sides are compared with.
pub struct Endings<'e> {
    pub system: &'e ProductSystem,
    pub ground: &'e [GroundRules; 2],
    pub counters: &'e CounterClasses,
    pub repetition: RepetitionMode,
}

impl Endings<'_> {
    pub fn require_equal_results(
        &self,
        state: &mut SymbolicState,
        turn_order: &TurnOrder,
        obligations: &mut Obligations,
        limits: Limits,
    ) -> Result<(), StopReason> {
        let Self { system, ground, .. } = *self;
        let scenarios = Scenario::all(state.rules, system, self.repetition);
        let counters = SIDES.map(|side| self.counters.values(state, side));
        for boundaries in &turn_order.boundaries {
            for &scenario in &scenarios {
                limits.check(state, obligations)?;
                let [a, b] = SIDES.map(|side| {
                    let moment = scenario.at(boundaries[side]);
                    let mut encoder =
                        GoalEncoder::new(state, &system.reserves, &counters[side], side, moment);
                    outcome_cases(&mut encoder, &ground[side])
                });
                let mut raised = miter(&mut state.circuit, &[a?, b?]);
                if raised.is_empty() {
                    continue;
                }
                let boundary = boundaries[Side::A];
                let (mut assumption, last_move) = turn_assumption(state, system, boundary, scenario);
                if scenario.has_no_move {
                    let (ground, counters) = (&ground[Side::A], &counters[Side::A]);
                    let lemma = piece_count_lemma(state, system, ground, counters, boundary, limits.budget);
                    assumption = state.circuit.and(assumption, lemma);
                }
                Obligation::assume(&mut raised, &mut state.circuit, assumption);
                obligations.raise(state.atoms.order_axioms(&mut state.circuit), last_move, raised);
            }
        }
        Ok(())
    }
}

/// For each end condition of either side: that it decides the game, and the other side has another outcome.
///
/// Where no condition decides on either side, both have the same default, which depends only on the turn order.
fn miter(circuit: &mut Circuit, outcomes: &[Vec<OutcomeCase>; 2]) -> Vec<Obligation> {
    let mut raised = Vec::new();
    for side in SIDES {
        for case in &outcomes[side] {
            let Some(rule) = &case.rule else { continue };
            let equal_cases = outcomes[side.other()].iter().filter(|other| other.outcome == case.outcome);
            let other_agrees = circuit.any(equal_cases.map(|other| other.condition));
            let violation = circuit.and(case.condition, !other_agrees);
            if violation != Bit::FALSE {
                raised.push(Obligation { violation, rule: rule.clone() });
            }
        }
    }
    raised
}

/// What follows from the turn in A, if nobody can pass and all move their own pieces: a player who has a move but no
/// drops has a piece on the board, and the last mover made the last move.
fn turn_assumption(
    state: &mut SymbolicState,
    system: &ProductSystem,
    boundary: TurnBoundary,
    scenario: Scenario,
) -> (Bit, LastMove) {
    let (rules, matching) = (state.rules[Side::A], state.matching);
    let (mut assumption, mut last_move) = (Bit::TRUE, LastMove::ANY);
    let moves_own_pieces = rules.turns.iter().all(|turn| turn.player == turn.owner)
        && rules.pieces.values().all(|piece| !piece.is_shared);
    if rules.options.pass_turn != Passing::Never || !moves_own_pieces {
        return (assumption, last_move);
    }
    let places = || rules.names.squares.ids().map(|square| matching.squares.of(Side::A, square));
    if !scenario.has_no_move && rules.pieces.values().all(|piece| piece.drops.is_empty()) {
        let owned: Vec<_> =
            places().map(|place| state.is_owned_by(Side::A, place, boundary.to_move)).collect();
        assumption = state.circuit.any(owned);
    }
    // Asserting a last move brings in its lemma, which is slow, and helps only a goal about losing the last piece.
    let tests_for_no_pieces = |rules: &&Rules| {
        rules.goal_leaves().iter().any(|(_, leaf)| matches!(leaf, Goal::PiecesRemaining(0, _)))
    };
    if let Some(last_mover) = boundary.last_mover
        && system.knows_last_move()
        && state.rules.iter().any(tests_for_no_pieces)
    {
        let ends: Vec<_> = places().map(|place| state.circuit.input(Input::LastTo(place))).collect();
        let has_last_move = state.circuit.any(ends);
        assumption = state.circuit.and(assumption, has_last_move);
        last_move.owners = PlayerSet::only(matching.players.of(Side::A, last_mover));
    }
    (assumption, last_move)
}

/// That none of the counts which [`piece_count`] excludes holds for the last mover.
fn piece_count_lemma(
    state: &mut SymbolicState,
    system: &ProductSystem,
    ground: &GroundRules,
    counters: &CounterValues,
    boundary: TurnBoundary,
    budget: Budget,
) -> Bit {
    let Some(last_mover) = boundary.last_mover else { return Bit::TRUE };

    let mut lemma = Bit::TRUE;
    for count in piece_count::excluded_counts(state, system, ground, last_mover, budget) {
        let is_met = GoalEncoder::new(state, &system.reserves, counters, Side::A, Moment::default())
            .count_equals(count);
        lemma = state.circuit.and(lemma, !is_met);
    }
    lemma
}
