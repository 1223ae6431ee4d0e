//! Captures to the hand: what a move brings into the captor's reserve. It must mean just what `Rules::to_hand` does.

use std::collections::BTreeMap;

use zrf_rules::{HandRule, PieceType, Player, Rules, interpreter::Piece};

use super::reserves::VisiblePiece;
use crate::{
    SIDES, Side,
    matching::{Group, Matching},
    observed::has_hands,
    proof::{
        moves::{Event, EventKind, SymbolicMove},
        symbolic::{Bit, SymbolicState},
    },
};

/// All that the capture of a piece may bring into a reserve, whoever captures it and whatever its attributes.
pub fn possible_gains(rules: &Rules, captured: Piece) -> Vec<Piece> {
    let mut gains = Vec::new();
    for rule in &rules.pieces[captured.kind].captured_as {
        for captor in rules.roles.ids().filter(|&captor| rules.roles[captor].pieces_move) {
            let owner = if captured.owner == captor { rules.first_opponent(captor) } else { Some(captor) };
            gains.extend(owner.map(|owner| Piece::new(rules, owner, rule.piece)));
        }
    }
    gains
}

/// Whether capturing the same piece has the same effect on both sides, wherever matched attributes are equal.
pub fn have_same_rules(rules: [&Rules; 2], matching: &Matching) -> bool {
    let hand_rules = |side: Side, kind: PieceType| -> Vec<_> {
        let in_shared_terms = |&HandRule { attribute, piece }: &HandRule| {
            (
                attribute.map(|attribute| matching.attributes.of(side, attribute)),
                matching.pieces.of(side, piece),
            )
        };
        rules[side].pieces[kind].captured_as.iter().map(in_shared_terms).collect()
    };
    let first_opponent = |side: Side, captor| {
        rules[side].first_opponent(captor).map(|opponent| matching.players.of(side, opponent))
    };
    let mut captors = matching.players.pairs().filter(|&[a, _]| rules[Side::A].roles[a].pieces_move);
    !rules.into_iter().any(has_hands)
        || matching.pieces.pairs().all(|[a, b]| hand_rules(Side::A, a) == hand_rules(Side::B, b))
            && captors.all(|[a, b]| first_opponent(Side::A, a) == first_opponent(Side::B, b))
}

/// When two moves bring as many pieces into each reserve.
pub fn same_gains(state: &mut SymbolicState, captor: Group<Player>, moves: [&SymbolicMove; 2]) -> Bit {
    // A `create` that draws on the reserve comes after the landing, and before the captures by effect.
    let draws_on_reserve = moves.iter().any(|each| each.has_event(EventKind::CreatedFromReserve));
    let mut conditions = BTreeMap::<_, [Vec<Bit>; 2]>::new();
    for side in SIDES {
        for event in moves[side].events.iter().filter(|event| event.kind.is_capture()) {
            let phase = draws_on_reserve.then_some(event.kind);
            for (piece, condition) in gains(state, side, captor, event) {
                conditions.entry((phase, piece)).or_default()[side].push(condition);
            }
        }
    }
    let equalities: Vec<_> = conditions.into_values().map(|[a, b]| state.circuit.same_count(a, b)).collect();
    state.circuit.all(equalities)
}

/// Each reserve that a capture may add to, and when it does.
fn gains(
    state: &mut SymbolicState,
    side: Side,
    captor: Group<Player>,
    event: &Event,
) -> Vec<(VisiblePiece, Bit)> {
    let (rules, matching) = (state.rules[side], state.matching);
    let opponent = matching.players.member(captor, side).and_then(|captor| rules.first_opponent(captor));
    let is_own = event.piece.has_owner(state, side, captor);
    let mut gains = Vec::new();
    for (kind, piece) in rules.pieces.iter().filter(|(_, piece)| !piece.captured_as.is_empty()) {
        let has_type = event.piece.has_type(state, side, kind);
        let mut is_undecided = state.circuit.and(event.condition, has_type);
        for rule in &piece.captured_as {
            let applies =
                rule.attribute.map_or(Bit::TRUE, |needed| event.piece.has_attribute(state, side, needed));
            let (decides, group) =
                (state.circuit.and(is_undecided, applies), matching.pieces.of(side, rule.piece));
            gains.push(((captor, group), state.circuit.and(decides, !is_own)));
            if let Some(opponent) = opponent {
                gains
                    .push(((matching.players.of(side, opponent), group), state.circuit.and(decides, is_own)));
            }
            is_undecided = state.circuit.and(is_undecided, !applies);
        }
    }
    gains.retain(|&(_, condition)| condition != Bit::FALSE);
    gains
}
