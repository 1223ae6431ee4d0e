//! Obligation: where a partial move is paired with a whole one, its chain cannot go on.
//!
//! The turn then ends on both sides. This is how rules that look ahead for the next jump match those that do not.

use std::collections::BTreeMap;

use super::{Obligation, Obligations};
use crate::{
    SIDES, Side,
    matching::ProductSquare,
    proof::{
        StopReason,
        lemmas::{last_move::LastMove, transient},
        limits::Limits,
        moves::{self, generator::block_runs, precondition::WeakestPrecondition},
        product::{MovePair, Mover, ProductSystem},
        symbolic::{Bit, Content, SymbolicState},
    },
};

/// The movers that stand on the board, and move for their owner.
type MoversByContent<'s> = BTreeMap<(ProductSquare, Content), &'s Mover>;

pub fn require_no_continuation(
    state: &mut SymbolicState,
    system: &ProductSystem,
    obligations: &mut Obligations,
    limits: Limits,
) -> Result<(), StopReason> {
    let partial_side = |pair: &MovePair| {
        let moves = system.moves_of(pair);
        SIDES.into_iter().find(|&side| pair.continuation.is_none() && moves[side].continuation.is_some())
    };
    let mixed: Vec<_> = system.pairs.values().filter_map(|pair| Some((pair, partial_side(pair)?))).collect();
    let own_movers = system.movers.values().filter(|mover| !mixed.is_empty() && mover.can_attack());
    let movers = own_movers.filter_map(|mover| Some((mover.known_content()?, mover))).collect();
    for batch in
        mixed.chunk_by(|(one, _), (other, _)| (one.mover, one.context) == (other.mover, other.context))
    {
        limits.check(state, obligations)?;
        let (mover, context) = (&system.movers[batch[0].0.mover], batch[0].0.context);
        let mut raised = Vec::new();
        for &(pair, side) in batch {
            let goes_on = may_go_on(state, system, &movers, pair, side).unwrap_or(Bit::TRUE);
            let rule = moves::rule_of(state.rules, side, system.moves_of(pair)[side].block);
            raised.push(Obligation { violation: state.circuit.and(pair.guard, goes_on), rule });
        }
        let lemma = transient::assumption(state, mover, context);
        Obligation::assume(&mut raised, &mut state.circuit, lemma);
        obligations.raise(mover.is_present, LastMove::in_context(state, system, context), raised);
    }
    Ok(())
}

/// When, in the state before a pair, the piece that the move of one side puts down will have a move to go on with.
/// `None` if that is not known.
fn may_go_on(
    state: &mut SymbolicState,
    system: &ProductSystem,
    movers: &MoversByContent,
    pair: &MovePair,
    side: Side,
) -> Option<Bit> {
    let (mover, played) = (&system.movers[pair.mover], system.moves_of(pair));
    let (landing, move_type) = (played[side].key.to, played[side].continuation?.move_type);
    let mut cases = Vec::new();
    for landed in moves::case_pairs(&played.map(|each| each.value_after(landing))) {
        let is_case = state.circuit.and(landed[Side::A].condition, landed[Side::B].condition);
        if is_case == Bit::FALSE {
            continue;
        }
        if landed.iter().any(|case| case.piece.origin().is_some_and(|origin| Some(origin) != mover.place)) {
            return None;
        }
        let content = SIDES.map(|each| landed[each].piece.evaluate(mover.content[each], state.rules[each]));
        if state.owner_of(&content).is_some_and(|owner| owner != pair.context.owner) {
            return None;
        }
        let Some(next) = movers.get(&(landing, state.invariant.abstraction(content))) else {
            if block_runs(state, None, Some(landing), content).is_empty() {
                continue;
            }
            return None;
        };
        let mut precondition = WeakestPrecondition::of_pair(state, played);
        let next_moves = next.moves[side].iter().filter(|next| next.is_of(move_type));
        let guards: Vec<_> = next_moves.map(|next| precondition.of(next.guard)).collect::<Option<_>>()?;
        let has_move = state.circuit.any(guards);
        cases.push(state.circuit.and(is_case, has_move));
    }
    Some(state.circuit.any(cases))
}
