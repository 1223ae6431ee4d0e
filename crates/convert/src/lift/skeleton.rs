//! Lifts the part of a definition that is the same for every guess.

use std::collections::BTreeSet;

use zrf_definition::{Definition, LinkId, Zone};
use zrf_engine::ground::Usage;
use zrf_rules::{Player, Region, Rules};

use super::{Lifted, board, names::NameAllocator, players::Players, turns::TurnOrder};
use crate::{Feature, Unsupported, correspondence::Correspondence};

/// The board, the players and the turns. Also the links that moves may follow.
pub(super) fn skeleton(
    rules: &Rules,
    usage: &Usage,
    players: &Players,
    names: &mut NameAllocator,
    mut unsupported: Vec<Unsupported>,
) -> Result<(Lifted, Vec<LinkId>), Feature> {
    let (mut board, cells) = board::lay_out(rules, usage)?;
    let seats = board::seat_players(rules, players, &mut board, &cells);
    let links = board::add_directions(rules, usage, &seats, &mut board, &cells);
    let mut definition = Definition::new(rules.title().into(), board);
    definition.description = description(rules);
    definition.players = seats.iter().map(|&player| names.allocate(&rules.names.players[player])).collect();
    for zone in rules.names.zones.ids() {
        let cells_of = |&player: &Player| {
            rules.board.squares_in(Region::Zone(zone), player).filter_map(|square| cells[square]).collect()
        };
        definition
            .zone_names
            .push((rules.names.zones[zone].into(), seats.iter().map(cells_of).collect::<Zone>()));
    }

    let turn_order = TurnOrder::new(rules, usage, &seats);
    let move_kinds = turn_order.move_kinds(names);
    turn_order.write_to(&mut definition, &move_kinds);
    unsupported.extend(turn_order.unsupported_feature().map(Unsupported::from));

    let on_board = cells.ids().filter(|&square| cells[square].is_some());
    let owners =
        on_board.flat_map(|square| usage.occupancy.contents(square).flatten()).map(|piece| piece.owner);
    let neutrals: BTreeSet<_> = owners.filter(|owner| !seats.contains(owner)).collect();
    unsupported.extend((neutrals.len() > 1).then(|| Feature::SeveralNeutralPlayers.into()));
    let correspondence = Correspondence {
        neutral: neutrals.first().copied(),
        move_kinds,
        moving_types: usage.live_moves.iter().map(|trip| (trip.owner, trip.kind)).collect(),
        ..Correspondence::of_board(seats, cells)
    };
    Ok((Lifted { unsupported, ..Lifted::new(definition, correspondence) }, links))
}

pub(super) fn description(rules: &Rules) -> Option<String> {
    rules.presentation.description.as_ref().map(|text| text.displayed()).filter(|text| !text.is_empty())
}
