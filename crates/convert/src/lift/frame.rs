//! The players, the turn order and the kinds of move.

use std::{cmp::Reverse, collections::BTreeMap};

use zrf_definition::{Board, Cell, Definition, Kind, ORDINARY, Pass, SEATS, Seat, Turns, formats::Loss};
use zrf_engine::ground::Usage;
use zrf_rules::{MoveType, Passing, PieceRules, Player, Rules, Square, Table, Turn};

use super::names::Namer;

pub(super) fn check_players(rules: &Rules) -> Result<(), Loss> {
    match rules.sides().count() {
        _ if rules.turns.iter().any(|turn| rules.is_random(turn.player)) => {
            Err(Loss::fatal("the random player", "a definition has no dice", None))
        }
        2 => Ok(()),
        _ => Err(Loss::fatal("the players", "a definition has exactly two", None)),
    }
}

/// The south is the side whose pieces start lower, or else the one that moves first.
pub(super) fn seats(rules: &Rules, board: &Board, cells: &Table<Square, Option<Cell>>) -> [Player; 2] {
    let first = rules.turns[0].player;
    let mut seats = [first, rules.sides().find(|&side| side != first).unwrap_or(first)];
    let height = |side: Player| {
        let squares = rules.setup.iter().filter(|own| own.owner == side).flat_map(|own| &own.squares);
        let norths: Vec<_> =
            squares.filter_map(|&square| Some(f64::from(board.place(cells[square]?)?.north))).collect();
        norths.iter().sum::<f64>() / norths.len() as f64
    };
    if height(seats[0]) > height(seats[1]) + 1.0 {
        seats.reverse();
    }
    seats
}

/// Sets the turns, and gives the kind of each move type that can be played.
pub(super) fn turns(
    rules: &Rules,
    usage: &Usage,
    seats: [Player; 2],
    (definition, namer): (&mut Definition, &mut Namer),
    losses: &mut Vec<Loss>,
) -> BTreeMap<Option<MoveType>, Kind> {
    let seat = |turn: &Turn| SEATS[usize::from(turn.player == seats[1])];
    let mut weights = BTreeMap::<_, usize>::new();
    let is_live = |block| seats.iter().any(|&owner| usage.blocks.contains(&(block, owner)));
    let blocks: Vec<_> =
        rules.pieces.values().flat_map(PieceRules::blocks).filter(|&block| is_live(block)).collect();
    blocks.iter().for_each(|block| *weights.entry(block.move_type).or_default() += 1);
    let weight = |wanted: Option<MoveType>| weights.get(&wanted).copied().unwrap_or(0);

    let (opening, cycle) = rules.turns.split_at(rules.repeat_from);
    let main = cycle
        .iter()
        .max_by_key(|turn| (weight(turn.move_type), Reverse(seat(turn))))
        .unwrap_or(&rules.turns[0]);
    let alternates = cycle.len() % 2 == 0 && cycle.windows(2).all(|pair| pair[0].player != pair[1].player);
    let is_plain = alternates && cycle.iter().all(|turn| turn.move_type == main.move_type);
    if !is_plain || rules.turns.iter().any(|turn| turn.player != turn.owner) {
        losses.push(Loss::new(
            "the turn order",
            "after its opening, a definition has the two sides move their own pieces by turns",
            "they do so",
            None,
        ));
    }

    let continued: Vec<_> = blocks.iter().flat_map(|block| block.continuations()).collect();
    let is_named = |own: Option<MoveType>| {
        own.is_some() && (opening.iter().any(|turn| turn.move_type == own) || continued.contains(&own))
    };
    let is_for_opening = |own: Option<MoveType>| opening.iter().any(|turn| turn.move_type == own);
    let usual = weights
        .keys()
        .copied()
        .max_by_key(|&own| (!is_for_opening(own), own.is_some() || rules.priorities.is_empty(), weight(own)));
    let ordinary = main.move_type.or(usual.flatten());
    let mut kinds = BTreeMap::from([(ordinary, Kind::from(ORDINARY))]);
    for &own in weights.keys().filter(|&&own| own != ordinary && (main.move_type.is_none() || is_named(own)))
    {
        let is_alike = |other: Option<MoveType>| {
            !is_named(own) && !is_named(other) && rules.rank(own) == rules.rank(other)
        };
        let kind = kinds.iter().find(|(other, _)| is_alike(**other)).map(|(_, kind)| kind.clone());
        let kind = kind
            .unwrap_or_else(|| namer.name(own.map_or("other", |own| &rules.names.move_types[own])).into());
        kinds.insert(own, kind);
    }

    let has_ranks =
        main.move_type.is_none() && kinds.keys().any(|&own| rules.rank(own) != rules.rank(ordinary));
    let mut priority: Vec<_> = rules
        .priorities
        .iter()
        .filter_map(|&own| kinds.get(&Some(own)).cloned())
        .filter(|_| has_ranks)
        .collect();
    priority.dedup();
    definition.turns = Turns {
        opening: opening
            .iter()
            .map(|turn| (seat(turn), turn.move_type.and_then(|own| kinds.get(&Some(own)).cloned())))
            .collect(),
        first: cycle.iter().find(|turn| turn.move_type == main.move_type).map_or(Seat::South, seat),
        must_capture: false,
        priority,
        pass: match rules.options.pass_turn {
            Passing::Never => Pass::Never,
            Passing::Forced => Pass::WhenStuck,
            Passing::Always => Pass::Always,
        },
    };
    if !continued.is_empty() {
        (definition.chains.may_stop, definition.chains.must_be_longest) =
            (rules.options.pass_partial, rules.options.maximal_captures);
    }
    let has_drops = rules.pieces.values().flat_map(|piece| &piece.drops).any(|drop| is_live(&drop.block));
    if rules.options.recycle_captures && has_drops || rules.options.recycle_promotions {
        losses.push(Loss::new(
            "recycled pieces",
            "in a definition a captured piece is gone",
            "none is recycled",
            None,
        ));
    }
    kinds
}
