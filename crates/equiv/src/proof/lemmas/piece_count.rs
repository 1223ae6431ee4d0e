//! Lemma: a count of a player's pieces that ends the game does not hold just after that player's own move.
//!
//! It applies if no move of the player changes their count, and the count does not hold at the start. Had it held
//! after the move, it would have held before it, and the game would already have been over.

use zrf_base::Budget;
use zrf_engine::ground::{GroundGoal, GroundRules, PieceCount};
use zrf_rules::{Player, interpreter::Position};

use super::last_move::{LastMove, LemmaSolver};
use crate::{
    Side,
    proof::{
        product::{MovePair, ProductSystem},
        symbolic::{Bit, SymbolicState, sat::Effort},
    },
};

/// The counts in the goals of A that cannot hold for a player who has just moved. `ground` is A's.
pub fn excluded_counts(
    state: &mut SymbolicState,
    system: &ProductSystem,
    ground: &GroundRules,
    player: Player,
    budget: Budget,
) -> Vec<PieceCount> {
    let rules = state.rules[Side::A];
    let moves_own_pieces = rules.turns.iter().all(|turn| turn.player == turn.owner);
    if !system.lists_every_move() || !moves_own_pieces {
        return Vec::new();
    }
    let initial = Position::start(rules).pieces().filter(|(_, piece)| piece.owner == player).count();
    let mut counts = Vec::new();
    for goal in rules.end_condition_ids().filter_map(|id| ground.goal(id, player)) {
        // A count of zero needs no lemma, since the goals encode it exactly.
        if let GroundGoal::Count(count) = *goal
            && let PieceCount { owner: Some(_), kind: None, with_stores: false, equals: 1.. } = count
            && count.equals as usize != initial
        {
            counts.push(count);
        }
    }
    if !counts.is_empty() && preserves_count(state, system, player, budget) { counts } else { Vec::new() }
}

/// Whether no move of a player changes how many pieces they have on the board. It errs towards no.
fn preserves_count(
    state: &mut SymbolicState,
    system: &ProductSystem,
    player: Player,
    budget: Budget,
) -> bool {
    let (owner, mut solver) = (state.matching.players.of(Side::A, player), LemmaSolver::default());
    system.pairs.values().filter(|pair| pair.context.owner == owner).all(|pair| {
        let changes = changes_count(state, system, pair, player);
        solver.solve(state, system, changes, LastMove::ANY, Effort::FULL, budget).is_unsat()
    })
}

fn changes_count(state: &mut SymbolicState, system: &ProductSystem, pair: &MovePair, player: Player) -> Bit {
    let owner = state.matching.players.of(Side::A, player);
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for (place, cases) in &system.moves_of(pair)[Side::A].updates {
        before.push(state.is_owned_by(Side::A, *place, player));
        for case in cases {
            let is_own = case.piece.has_owner(state, Side::A, owner);
            after.push(state.circuit.and(case.condition, is_own));
        }
    }
    let is_unchanged = state.circuit.same_count(before, after);
    state.circuit.all([system.movers[pair.mover].is_present, pair.guard, !is_unchanged])
}
