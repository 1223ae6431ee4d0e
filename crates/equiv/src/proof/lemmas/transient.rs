//! Lemma: a *transient attribute* is set only within a chain of partial moves, and never on the mover's own pieces.
//!
//! In draughts a jumped piece stays on the board until the chain ends, and rule files flag it with an attribute.
//! Without the lemma, the invariant would allow a flagged piece anywhere at any time, and two files that treat such
//! impossible states differently could not be proved equivalent.
//!
//! Pairing [assumes](assumption) the lemma, and [`require_inductive`] raises the obligations that justify it. No piece
//! starts flagged. No move flags a piece of its own player. A move after which any piece is flagged is a partial
//! move whose piece can move again, so its chain goes on. The sides flag alike, so all this is stated of A only.

use zrf_base::Budget;
use zrf_rules::{Attribute, Rules};

use super::last_move::LastMove;
use crate::{
    SIDES, Side, Topic,
    proof::{
        Cause, StopReason,
        limits::Limits,
        moves::{self, SymbolicMove, precondition::WeakestPrecondition},
        obligations::{Obligation, Obligations},
        product::{MovePair, Mover, ProductSystem, turns::TurnContext},
        symbolic::{
            Bit, Content, Input, Predicate, SymbolicPiece, SymbolicState,
            sat::{self, Effort},
        },
    },
};

/// An attribute of A and one of B that may be transient. Neither rule set then has a way to end a chain early, such
/// as `pass partial` or check.
pub fn candidates(rules: [&Rules; 2]) -> Option<[Attribute; 2]> {
    // A flagged piece could be moved if it were shared, and the lemma rests on that about the last move.
    let is_beyond_lemma = |rules: &Rules| {
        rules.options.stays_keep_last_move || rules.pieces.values().any(|piece| piece.is_shared)
    };
    if rules.into_iter().any(is_beyond_lemma) {
        return None;
    }
    Some([rules[Side::A].chain_marker()?, rules[Side::B].chain_marker()?])
}

/// A's transient attribute, if the method uses one.
fn flag(state: &SymbolicState) -> Option<Attribute> {
    state.transient.map(|flags| flags[Side::A])
}

/// By the lemma a flagged piece never gets to move, so its moves need no partners.
pub fn is_flagged(state: &SymbolicState, content: &Content) -> bool {
    flag(state).zip(content[Side::A]).is_some_and(|(flag, piece)| piece.has(flag))
}

/// What the lemma says of a state in which this mover is to move.
pub fn assumption(state: &mut SymbolicState, mover: &Mover, context: TurnContext) -> Bit {
    let Some(flag) = flag(state) else { return Bit::TRUE };
    let mut facts = Vec::new();
    for place in state.matching.squares.all() {
        let may_not_be_flagged =
            if context.is_chain { state.holds(place, Predicate::Owner(context.owner)) } else { Bit::TRUE };
        let is_flagged = state.has_attribute(Side::A, place, flag);
        facts.push(!state.circuit.and(may_not_be_flagged, is_flagged));
    }
    // A chain goes on from where its last move ended. Saying so brings in the lemma about that move.
    if let Some(place) = mover.place.filter(|_| context.is_chain) {
        facts.push(state.circuit.input(Input::LastTo(place)));
    }
    state.circuit.all(facts)
}

/// If a pair always flags some piece: that one of the places which it may flag is flagged.
pub(super) fn postcondition(
    state: &mut SymbolicState,
    system: &ProductSystem,
    pair: &MovePair,
    budget: Budget,
) -> Bit {
    let Some(flag) = flag(state) else { return Bit::TRUE };
    let (mut flags_before, mut flagged_after) = (Vec::new(), Vec::new());
    for (place, cases) in &system.moves_of(pair)[Side::A].updates {
        for case in cases.iter().filter(|case| case.piece.sets(flag)) {
            let is_flagged = case.piece.has_attribute(state, Side::A, flag);
            flags_before.push(state.circuit.and(case.condition, is_flagged));
            flagged_after.push(state.has_attribute(Side::A, *place, flag));
        }
    }
    let flags_some = state.circuit.any(flags_before);
    let flags_none = state.circuit.and(pair.guard, !flags_some);
    if sat::solve(state, flags_none, Effort::FULL, budget).is_unsat() {
        state.circuit.any(flagged_after)
    } else {
        Bit::TRUE
    }
}

/// Raises the obligations that every pair of moves preserves the lemma.
pub fn require_inductive(
    state: &mut SymbolicState,
    system: &ProductSystem,
    obligations: &mut Obligations,
    limits: Limits,
) -> Result<(), StopReason> {
    let Some(flags) = state.transient else { return Ok(()) };
    // The moves of flagged pieces have not been generated, but an attack test would run them.
    if !sides_flag_alike(state, flags) || !system.attack_tests.is_empty() {
        obligations.fail(Topic::Setup.into(), Cause::TooHard);
    }
    let pairs: Vec<_> = system.pairs.values().collect();
    for batch in pairs.chunk_by(|one, other| (one.mover, one.context) == (other.mover, other.context)) {
        limits.check(state, obligations)?;
        let (mover, context) = (&system.movers[batch[0].mover], batch[0].context);
        let mut raised = Vec::new();
        for pair in batch {
            let violation = breaks_lemma(state, system, pair, flags[Side::A]);
            let rule = moves::rule_of(state.rules, Side::A, system.moves_of(pair)[Side::A].block);
            raised.push(Obligation { violation, rule });
        }
        let hypothesis = assumption(state, mover, context);
        Obligation::assume(&mut raised, &mut state.circuit, hypothesis);
        obligations.raise(mover.is_present, LastMove::in_context(state, system, context), raised);
    }
    Ok(())
}

fn sides_flag_alike(state: &SymbolicState, flags: [Attribute; 2]) -> bool {
    let shared_places = state.invariant.places().filter(|&place| state.is_shared(place));
    shared_places.flat_map(|place| state.invariant.domain(place)).all(|(_, content)| {
        let [a, b] = SIDES.map(|side| content[side].is_some_and(|piece| piece.has(flags[side])));
        a == b
    })
}

/// When a pair flags a piece of its own player, or leaves a flagged piece and no move to continue the chain.
fn breaks_lemma(state: &mut SymbolicState, system: &ProductSystem, pair: &MovePair, flag: Attribute) -> Bit {
    let played = system.moves_of(pair)[Side::A];
    let (mut own_flagged, mut any_flagged) = (Vec::new(), Vec::new());
    for place in state.matching.squares.all() {
        for case in played.value_after(place) {
            let has_flag = case.piece.has_attribute(state, Side::A, flag);
            let is_flagged = state.circuit.and(case.condition, has_flag);
            // By the hypothesis, a piece that is left alone is flagged only in a chain, and is not the player's own.
            let is_changed = case.piece != SymbolicPiece::on(place);
            if is_changed || pair.context.is_chain {
                any_flagged.push(is_flagged);
            }
            if is_changed {
                let is_own = case.piece.has_owner(state, Side::A, pair.context.owner);
                own_flagged.push(state.circuit.and(is_flagged, is_own));
            }
        }
    }
    let continues = chain_continues(state, system, &system.movers[pair.mover], system.moves_of(pair));
    let circuit = &mut state.circuit;
    let (own_flagged, any_flagged) = (circuit.any(own_flagged), circuit.any(any_flagged));
    let outlives_chain = circuit.and(any_flagged, !continues);
    let is_broken = circuit.or(own_flagged, outlives_chain);
    circuit.and(pair.guard, is_broken)
}

/// When, in the state before a move of A, its piece will have a move to continue with. It errs towards no.
fn chain_continues(
    state: &mut SymbolicState,
    system: &ProductSystem,
    mover: &Mover,
    both: [&SymbolicMove; 2],
) -> Bit {
    let played = both[Side::A];
    let Some(continuation) = played.continuation else { return Bit::FALSE };
    let Some(next_mover) = mover_after(state, system, mover, played) else { return Bit::FALSE };
    let mut precondition = WeakestPrecondition::of_pair(state, both);
    let next_moves = next_mover.moves[Side::A].iter().filter(|next| next.is_of(continuation.move_type));
    let guards: Vec<_> = next_moves.filter_map(|next| precondition.of(next.guard)).collect();
    state.circuit.any(guards)
}

/// The mover that the moving piece is after a move, if that is certain and it has the same owner.
fn mover_after<'s>(
    state: &SymbolicState,
    system: &'s ProductSystem,
    mover: &Mover,
    played: &SymbolicMove,
) -> Option<&'s Mover> {
    let [landed] = played.value_after(played.key.to)[..] else { return None };
    let before = mover.content[Side::A]?;
    let after = landed.piece.evaluate(Some(before), state.rules[Side::A])?;
    if landed.piece.origin() != mover.place || after.owner != before.owner {
        return None;
    }
    system
        .movers
        .values()
        .find(|next| next.place == Some(played.key.to) && next.content[Side::A] == Some(after))
}
