//! Recognises the rules that a definition has a key for: forced captures, en passant and castling.
//!
//! What is recognised here is taken out of the move tables, or rewritten in them, so that no path has to spell it out.

use std::{collections::BTreeSet, ops::ControlFlow};

use zrf_definition::{
    Board, CAPTURE, Castling, Cell, Cells, ChainPromotion, Contents, Definition, Effect, Fact, MoveKind,
    ORDINARY, PieceId, PieceSet, SourceSpan, Vector,
};

use super::{
    condition::{Condition, Disjunction, Domain},
    move_table::{Domains, Guard, MoveEffect, MoveTable},
};
use crate::correspondence::MoveKinds;

/// Replaces two priorities with `must_capture`, if the higher has all the captures and nothing else.
pub(super) fn recognize_forced_captures(
    definition: &mut Definition,
    tables: &mut [MoveTable],
    move_kinds: &mut MoveKinds,
) {
    let moves = || tables.iter().flat_map(|table| &table.moves);
    let Some(higher) = definition.turns.priority.first().cloned() else { return };
    let used_kinds: BTreeSet<_> = moves().map(|(effect, _)| &effect.kind).collect();
    if used_kinds.len() != 2
        || !definition.turns.opening.is_empty()
        || definition.turns.order.iter().any(|turn| turn.kind.is_some())
        || moves().any(|(effect, _)| effect.side_effects.is_some())
        || !moves().all(|(effect, guard)| captures_just_if_of_kind(effect, guard, &higher))
    {
        return;
    }
    definition.turns.must_capture = true;
    definition.turns.priority.clear();
    for kind in move_kinds.values_mut() {
        *kind = if *kind == higher { CAPTURE.into() } else { ORDINARY.into() };
    }
    for table in tables {
        table.map_effects(|effect| MoveEffect {
            kind: ORDINARY.into(),
            then: effect.then.map(|_| CAPTURE.into()),
            ..effect
        });
    }
}

/// Whether the move always captures if it is of this kind, never does otherwise, and goes on with no other kind.
fn captures_just_if_of_kind(effect: &MoveEffect, guard: &Guard, kind: &MoveKind) -> bool {
    if effect.then.as_ref().is_some_and(|next| next != kind) {
        return false;
    }
    let on_landing = |condition: &Condition| {
        effect.landing.map_or(Contents::EMPTY, |cell| condition.test_on(cell).contents)
    };
    let mut targets = guard.conditions.iter().map(on_landing);
    let captures_elsewhere = effect.cell_with(Effect::Capture).is_some();
    if effect.kind == *kind {
        captures_elsewhere || targets.all(|target| Contents::ENEMY.includes(target))
    } else {
        !captures_elsewhere && targets.all(|target| !target.meets(Contents::ENEMY))
    }
}

/// A promotion stops a chain if the game has both, and no promoting move goes on.
pub(super) fn promotion_in_chain(tables: &[MoveTable]) -> ChainPromotion {
    let (mut has_chains, mut has_promotions) = (false, false);
    for (piece, table) in tables.iter().enumerate() {
        for effect in table.moves.keys() {
            let (goes_on, promotes) = (effect.then.is_some(), effect.becomes != piece);
            if goes_on && promotes {
                return ChainPromotion::GoesOn;
            }
            has_chains |= goes_on;
            has_promotions |= promotes;
        }
    }
    if has_chains && has_promotions { ChainPromotion::Stops } else { ChainPromotion::GoesOn }
}

/// Removes every capture that depends on the last move, and returns their steps. It is only a guess that they are the
/// standard en passant.
pub(super) fn extract_en_passant(table: &mut MoveTable, board: &Board) -> Vec<Vector> {
    let mut steps = BTreeSet::new();
    table.moves.retain(|effect, guard| {
        let step = en_passant_step(effect, guard, board);
        steps.extend(step);
        step.is_none()
    });
    steps.into_iter().collect()
}

fn en_passant_step(effect: &MoveEffect, guard: &Guard, board: &Board) -> Option<Vector> {
    let tests_last_origin = |condition: &Condition| {
        condition.tests().iter().any(|(_, test)| test.facts[Fact::Left.index()] == Some(true))
    };
    let captures_one_other = matches!(effect.leg_effects[..], [(_, Effect::Capture)]);
    if !captures_one_other || &*effect.kind != ORDINARY || !guard.conditions.iter().all(tests_last_origin) {
        return None;
    }
    Some(board.as_seen_by(board.offset(effect.mover.origin?, effect.landing?)?, effect.mover.seat))
}

/// Removes the moves that are exactly a castling, and returns them.
pub(super) fn extract_castlings(
    table: &mut MoveTable,
    piece: PieceId,
    definition: &Definition,
    domains: &Domains,
) -> Vec<Castling> {
    let mut castlings = Vec::new();
    table.moves.retain(|effect, guard| {
        let domain = domains.seen_by(effect.mover.seat);
        match as_castling(effect, guard, definition, &domain) {
            Some(castling) if effect.becomes == piece => {
                castlings.push(castling);
                false
            }
            _ => true,
        }
    });
    castlings.sort_by_key(|castling| (castling.seat, castling.from, castling.partner < castling.from));
    castlings
}

fn as_castling(
    effect: &MoveEffect,
    guard: &Guard,
    definition: &Definition,
    domain: Domain,
) -> Option<Castling> {
    let (from, to) = (effect.mover.origin?, effect.landing?);
    let (partner, partner_to) = (effect.cell_with(Effect::Lift)?, effect.cell_with(Effect::Put)?);
    let is_ordinary_first_move = effect.mover.is_unmoved
        && !effect.keeps_unmoved
        && &*effect.kind == ORDINARY
        && effect.then.is_none();
    let only_moves_pieces = (effect.leg_effects.iter())
        .all(|(_, side_effect)| matches!(side_effect, Effect::Lift | Effect::Put | Effect::Disturb));
    if !is_ordinary_first_move || !only_moves_pieces || partner_to == to {
        return None;
    }

    let conditions: Disjunction =
        guard.conditions.iter().filter(|condition| condition.is_satisfiable(domain)).collect();
    let safe = unattacked_squares(conditions.first()?);
    let is_on_rank =
        |&cell: &Cell| definition.board.offset(from, cell).is_some_and(|offset| offset.north == 0);
    if ![to, partner, partner_to].iter().chain(&safe).all(is_on_rank) {
        return None;
    }
    let mut partners = PieceSet::NONE;
    for condition in &conditions {
        partners = partners | (condition.test_on(partner).contents & domain(partner)).friends;
    }
    let with = partners.members(definition.pieces.len()).map(|(piece, _)| piece).collect();
    let source = SourceSpan(Some(guard.span.clone()));
    let castling = Castling {
        requires: None,
        then: None,
        seat: effect.mover.seat,
        from,
        to,
        partner,
        partner_to,
        with,
        safe,
        source,
    };

    let standard = standard_condition(&castling, &definition.board)?;
    let is_equivalent = standard.implies_any(&conditions, domain)
        && conditions.iter().all(|condition| condition.implies_any(&[&standard], domain));
    is_equivalent.then_some(castling)
}

fn unattacked_squares(condition: &Condition) -> Cells {
    let tests = condition.tests().iter();
    tests
        .filter(|(_, test)| test.facts[Fact::Attacked.index()] == Some(false))
        .map(|&(cell, _)| cell)
        .collect()
}

/// When a definition allows this castling.
fn standard_condition(castling: &Castling, board: &Board) -> Option<Condition> {
    let (origin, mut condition) = (Some(castling.from), None);
    // A castling has only one route.
    let _ = castling.path(board).routes(board, castling.seat, origin, Contents::EMPTY, |route| {
        condition = Condition::for_move(origin, route.needs.iter().copied());
        ControlFlow::Break(())
    });
    condition
}
