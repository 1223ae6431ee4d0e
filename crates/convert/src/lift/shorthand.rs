//! Takes out of a table what a definition has a word for: promotion, castling, en passant and forced captures.

use std::collections::{BTreeMap, BTreeSet};

use zrf_definition::{
    Board, CAPTURE, Castling, Cells, Contents, Crowning, Definition, Effect, Fact, Kinds, ORDINARY, PieceId,
    Promotion, SEATS, Source, Vector, Zone,
};

use super::{
    cube::Cube,
    table::{Conditions, Domains, MoveEffect, Table},
    tabulate::domain_of,
};
use crate::bridge::Bridge;

/// Two priorities, of which the first has all the captures and no other move, become one kind of move.
pub(super) fn forced_captures(definition: &mut Definition, tables: &mut [Table], bridge: &mut Bridge) {
    let all = || tables.iter().flat_map(|table| &table.deeds);
    let kinds: BTreeSet<_> = all().map(|(deed, _)| deed.kind.clone()).collect();
    let Some(first) = definition
        .turns
        .priority
        .first()
        .cloned()
        .filter(|_| kinds.len() == 2 && definition.turns.opening.is_empty())
    else {
        return;
    };
    let is_right = |(deed, conditions): (&MoveEffect, &Conditions)| {
        let mut targets = conditions
            .cubes
            .iter()
            .map(|cube| deed.landing.map_or(Contents::EMPTY, |cell| cube.test(cell).contents));
        let takes = deed.cell_with(Effect::Capture).is_some();
        deed.then.as_ref().is_none_or(|then| *then == first)
            && match deed.kind == first {
                true => takes || targets.all(|target| Contents::ENEMY.includes(target)),
                false => !takes && targets.all(|target| !target.meets(Contents::ENEMY)),
            }
    };
    if all().all(is_right) {
        (definition.turns.must_capture, definition.turns.priority) = (true, Vec::new());
        bridge
            .kinds
            .values_mut()
            .for_each(|kind| *kind = if *kind == first { CAPTURE } else { ORDINARY }.into());
        for table in tables {
            table.rewrite(|deed| MoveEffect {
                kind: ORDINARY.into(),
                then: deed.then.map(|_| CAPTURE.into()),
                ..deed
            });
        }
    }
}

/// Whether chains end where a piece promotes.
pub(super) fn crowning(tables: &[Table]) -> Crowning {
    let promoting = || {
        tables
            .iter()
            .enumerate()
            .flat_map(|(piece, table)| table.deeds.keys().filter(move |deed| deed.becomes != piece))
    };
    let has_chains = tables.iter().flat_map(|table| table.deeds.keys()).any(|deed| deed.then.is_some());
    if has_chains && promoting().next().is_some() && promoting().all(|deed| deed.then.is_none()) {
        Crowning::Stops
    } else {
        Crowning::GoesOn
    }
}

/// On each square, what most of the moves to it make of the piece.
pub(super) fn promotions(table: &Table, piece: PieceId, board: &Board) -> Vec<Promotion> {
    let mut moves = BTreeMap::<_, BTreeSet<_>>::new();
    for deed in table.deeds.keys().filter(|deed| deed.mover.origin.is_some()) {
        moves.entry((deed.mover, deed.landing, &deed.effects, &deed.kind)).or_default().insert(deed.becomes);
    }
    let mut votes = BTreeMap::<_, BTreeMap<Vec<_>, usize>>::new();
    for ((mover, landing, ..), choices) in moves {
        landing.into_iter().for_each(|cell| {
            *votes
                .entry((mover.seat, cell))
                .or_default()
                .entry(choices.iter().copied().collect())
                .or_default() += 1
        });
    }
    let mut zones = BTreeMap::<_, Zone>::new();
    for (&(seat, cell), votes) in &votes {
        let winner = votes
            .iter()
            .max_by_key(|(choices, count)| (**count, **choices == [piece]))
            .map(|(choices, _)| choices);
        winner
            .into_iter()
            .filter(|choices| **choices != [piece])
            .for_each(|choices| _ = zones.entry(choices.clone()).or_default()[seat].insert(cell));
    }
    let whole_ranks = |zone: Zone| {
        SEATS.map(|seat| {
            let is_fit = |rank: &Cells| {
                !rank.is_disjoint(&zone[seat])
                    && rank
                        .iter()
                        .all(|&cell| zone[seat].contains(&cell) || !votes.contains_key(&(seat, cell)))
            };
            (0..board.height())
                .map(|north| board.rank(north))
                .filter(is_fit)
                .flatten()
                .chain(zone[seat].iter().copied())
                .collect()
        })
    };
    zones.into_iter().map(|(choices, zone)| Promotion { zone: whole_ranks(zone), choices }).collect()
}

/// Any capture that asks about the last move is taken for the usual one. The proof shows whether it is.
pub(super) fn take_en_passant(table: &mut Table, board: &Board) -> Vec<Vector> {
    let mut steps = BTreeSet::new();
    table.deeds.retain(|deed, conditions| {
        let recalls =
            |cube: &Cube| cube.0.iter().any(|(_, test)| test.facts[Fact::Left as usize] == Some(true));
        let is_meant = matches!(deed.effects[..], [(_, Effect::Capture)])
            && &*deed.kind == ORDINARY
            && conditions.cubes.iter().all(recalls);
        let step = deed
            .mover
            .origin
            .zip(deed.landing)
            .and_then(|(from, to)| board.offset(from, to))
            .filter(|_| is_meant);
        steps.extend(step.map(|step| step.seen_by(deed.mover.seat)));
        step.is_none()
    });
    steps.into_iter().collect()
}

pub(super) fn take_castlings(
    table: &mut Table,
    piece: PieceId,
    definition: &Definition,
    domains: &Domains,
) -> Vec<Castling> {
    let mut castlings = Vec::new();
    table.deeds.retain(|deed, conditions| {
        let found = castling(deed, conditions, definition, domains).filter(|_| deed.becomes == piece);
        found.map(|castling| castlings.push(castling)).is_none()
    });
    castlings.sort_by_key(|castling| (castling.seat, castling.from, castling.partner < castling.from));
    castlings
}

fn castling(
    deed: &MoveEffect,
    conditions: &Conditions,
    definition: &Definition,
    domains: &Domains,
) -> Option<Castling> {
    let (board, seat, domain) = (&definition.board, deed.mover.seat, domain_of(domains, deed.mover.seat));
    let (from, to, partner, partner_to) =
        (deed.mover.origin?, deed.landing?, deed.cell_with(Effect::Lift)?, deed.cell_with(Effect::Put)?);
    let is_plain =
        deed.mover.is_unmoved && !deed.keeps_unmoved && &*deed.kind == ORDINARY && deed.then.is_none();
    let only_moves =
        deed.effects.iter().all(|(_, effect)| matches!(effect, Effect::Lift | Effect::Put | Effect::Disturb));
    let cubes: Vec<_> = conditions.cubes.iter().filter(|cube| cube.is_possible(&domain)).collect();
    let safe: Cells = cubes
        .first()?
        .0
        .iter()
        .filter(|(_, test)| test.facts[Fact::Attacked as usize] == Some(false))
        .map(|item| item.0)
        .collect();
    let is_on_rank = [to, partner, partner_to]
        .iter()
        .chain(&safe)
        .all(|&cell| board.offset(from, cell).is_some_and(|offset| offset.north == 0));
    (is_plain && only_moves && is_on_rank && partner_to != to).then_some(())?;
    let partners = cubes
        .iter()
        .fold(Kinds::NONE, |all, cube| all | (cube.test(partner).contents & domain(partner)).friends);
    let with = partners.members(definition.pieces.len()).map(|(piece, _)| piece).collect();
    let castling = Castling {
        seat,
        from,
        to,
        partner,
        partner_to,
        with,
        safe,
        source: Source(Some(conditions.span.clone())),
    };

    let mut own = Cube::default();
    let _ = castling.path(board).routes(board, seat, Some(from), |route| {
        for &(cell, test) in &route.needs {
            own.require_of_move(Some(from), cell, test);
        }
        std::ops::ControlFlow::Break(())
    });
    (own.is_within(&cubes, &domain) && cubes.iter().all(|cube| cube.is_within(&[&own], &domain)))
        .then_some(castling)
}
