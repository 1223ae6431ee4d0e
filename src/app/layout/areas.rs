//! The zones of a ZRF game that its missing picture would have marked.

use std::collections::BTreeSet;

use super::Frame;
use crate::ir::{Goal, Owner, Player, Region, Rules, Square, Verdict, Zone};

/// Connection games have a zone for every square, and those are no markings.
const MAX_ZONES: usize = 64;
/// A goal covers at most this share of the board, or marking it would tell nothing.
const MAX_GOAL_SHARE: f64 = 0.3;

/// For each side, the squares that it wins by reaching.
pub(in crate::app) fn goal_areas(rules: &Rules) -> Vec<(Player, BTreeSet<Square>)> {
    let most = (MAX_GOAL_SHARE * rules.board.live_squares().count() as f64) as usize;
    let area = |side: Player| {
        let mut squares = BTreeSet::new();
        for condition in &rules.end_conditions {
            for &player in &condition.players {
                let wanted = match condition.verdict {
                    Verdict::Win if player == side => Owner::Own,
                    Verdict::Loss
                        if rules
                            .rivals()
                            .filter(|rival| !rules.is_referee(*rival) && *rival != player)
                            .eq([side]) =>
                    {
                        Owner::Opponent
                    }
                    _ => continue,
                };
                add_regions(rules, &condition.goal, wanted, player, &mut squares);
            }
        }
        if squares.len() > most {
            squares.clear();
        }
        squares.extend(opposite_edge(rules, side, &squares));
        (side, squares)
    };
    rules.sides().map(area).filter(|(_, squares)| !squares.is_empty()).collect()
}

fn add_regions(rules: &Rules, goal: &Goal, owner: Owner, player: Player, squares: &mut BTreeSet<Square>) {
    match goal {
        Goal::And(goals) | Goal::Or(goals) => {
            goals.iter().for_each(|part| add_regions(rules, part, owner, player, squares))
        }
        Goal::AbsoluteConfig(occupants, regions) => {
            let presentation = &rules.presentation;
            if occupants
                .iter()
                .any(|one| one.owner == owner && !one.is_negated && !presentation.is_scaffolding(one.piece))
            {
                squares.extend(regions.iter().flat_map(|&region| rules.board.squares_in(region, player)));
            }
        }
        _ => {}
    }
}

/// Where pieces are only placed, a goal on one edge is reached by a chain from the other, for which the side has a zone.
fn opposite_edge(rules: &Rules, side: Player, goal: &BTreeSet<Square>) -> Vec<Square> {
    let has_movers = rules
        .pieces
        .iter()
        .any(|(kind, piece)| !piece.moves.is_empty() && !rules.presentation.pieces[kind].is_dummy);
    if has_movers || goal.len() < 2 {
        return Vec::new();
    }
    let centre = |squares: &[Square]| {
        let frames = squares.iter().map(|&square| Frame::of(rules, square));
        let (x, y) = frames.fold((0.0, 0.0), |(x, y), frame| (x + frame.x, y + frame.y));
        (x / squares.len() as f64, y / squares.len() as f64)
    };
    let board: Vec<_> =
        rules.board.live_squares().filter(|&square| !rules.presentation.is_hidden(square)).collect();
    let goal: Vec<_> = goal.iter().copied().collect();
    let (middle, near, tolerance) = (centre(&board), centre(&goal), Frame::of(rules, goal[0]).width);
    let is_opposite = |zone: &Vec<Square>| {
        let far = centre(zone);
        zone.len() == goal.len()
            && *zone != goal
            && (near.0.midpoint(far.0) - middle.0).hypot(near.1.midpoint(far.1) - middle.1) < tolerance
    };
    let sorted = |zone| squares_of(rules, zone, side).into_iter().collect::<Vec<_>>();
    rules.names.zones.ids().take(MAX_ZONES).map(sorted).find(is_opposite).unwrap_or_default()
}

/// The zones that are the same for all sides. Their names may be those of the colours of their squares.
pub(in crate::app) fn shared_zones(rules: &Rules) -> Vec<(Zone, BTreeSet<Square>)> {
    let shared = |zone: Zone| {
        let mut of_sides = rules.sides().map(|side| squares_of(rules, zone, side));
        let first = of_sides.next()?;
        of_sides.all(|other| other == first).then_some((zone, first))
    };
    rules.names.zones.ids().take(MAX_ZONES).filter_map(shared).collect()
}

fn squares_of(rules: &Rules, zone: Zone, player: Player) -> BTreeSet<Square> {
    rules.board.squares_in(Region::Zone(zone), player).collect()
}
