//! Lifts the rules by which captured pieces come into a hand, and shogi's limits on drops.

use zrf_definition::{
    Board, Captures, Cell, Compared, Contents, Definition, Illegal, PieceId, PieceSet, Test,
};
use zrf_rules::Rules;

use super::{
    condition::Condition,
    move_table::{Domains, MoveTable},
};
use crate::correspondence::{Correspondence, PieceState, SourceState};

pub(super) fn lift_captures_to_hand(
    rules: &Rules,
    correspondence: &Correspondence,
    definition: &mut Definition,
) {
    for (source, state) in &correspondence.piece_states {
        let Some(rule) = rules.pieces[source.kind].captured_as.first() else { continue };
        definition.hands.captures = Captures::ToCaptor;
        let in_hand = correspondence.pieces_of_types(&[rule.piece]).first().copied();
        let is_held_as_itself = |(other, its): (&SourceState, &PieceState)| {
            its.piece == state.piece
                && rules.pieces[other.kind].captured_as.iter().any(|rule| rule.piece == other.kind)
        };
        match in_hand.filter(|&other| other != state.piece) {
            None => {}
            pawn if correspondence.piece_states.iter().any(is_held_as_itself) => {
                definition.hands.demotes_to = pawn
            }
            unpromoted => definition.pieces[state.piece].captured_as = unpromoted,
        }
    }
    if rules.repetition.compares_stores {
        definition.repetition.compares = Compared::Rights;
    }
}

/// If no drop of a piece is allowed on a file where the side has such a piece, takes those tests out of the table.
pub(super) fn extract_file_limit(
    table: &mut MoveTable,
    piece: PieceId,
    board: &Board,
    domains: &Domains,
) -> Option<u32> {
    let twin = Contents::friend(PieceSet::of(piece));
    let rest_of_file = |landing: Cell| {
        let file_of = |cell| board.coordinates(cell).map(|place| (place.up, place.east));
        board.grid().filter(move |&cell| cell != landing && file_of(cell) == file_of(landing))
    };
    let drops = || table.moves.iter().filter(|(effect, _)| effect.mover.origin.is_none());
    let has_limit = drops().all(|(effect, guard)| {
        let cells = Vec::from_iter(effect.landing.into_iter().flat_map(rest_of_file));
        let domain = domains.seen_by(effect.mover.seat);
        let excludes_twin = |condition: &Condition| {
            cells.iter().all(|&cell| !condition.test_on(cell).contents.meets(twin & domain(cell)))
        };
        !cells.is_empty() && guard.conditions.iter().all(excludes_twin)
    });
    if !has_limit || drops().next().is_none() {
        return None;
    }
    for (effect, guard) in table.moves.iter_mut().filter(|(effect, _)| effect.mover.origin.is_none()) {
        for cell in effect.landing.into_iter().flat_map(rest_of_file) {
            for condition in &mut guard.conditions {
                // A test that asks for some other piece has nothing to do with the limit.
                let test = condition.test_on(cell);
                if test.admits_empty() {
                    condition.set_test(cell, Test { contents: test.contents | twin, ..test });
                }
            }
        }
    }
    Some(1)
}

/// Takes drops that ask about attacks for ones that may not give mate, which ZRF can only approximate in that way.
pub(super) fn extract_ban_on_mate(table: &mut MoveTable, piece: PieceId) -> Option<Illegal> {
    let mut span = None;
    for (effect, guard) in table.moves.iter_mut().filter(|(effect, _)| effect.mover.origin.is_none()) {
        if guard.conditions.iter().flat_map(Condition::tests).any(|(_, test)| test.has_facts()) {
            guard.conditions = vec![Condition::for_move(None, [(effect.landing?, Test::EMPTY)])?];
            span = Some(guard.span.clone());
        }
    }
    span.is_some().then(|| Illegal { span, ..Illegal::drop_giving_mate(piece) })
}
