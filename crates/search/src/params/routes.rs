//! How far each piece is from a promotion or a goal, by its own moves on an empty board.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use zrf_rules::{Id, PieceType, Player, Square};

use super::{SquareSet, mobility::Mobility};

/// A piece on a square.
pub(super) type Placement = (Player, PieceType, Square);

/// The nearest destination, and the number of moves to it.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub distance: u32,
    pub end: Placement,
}

/// Breadth-first search backwards from `ends`: the nearest of them, for each placement from which one can be reached.
/// `is_open` tells which changes of type a route may include.
pub(super) fn routes_to(
    mobility_samples: &Mobility,
    ends: impl Iterator<Item = (Placement, Route)>,
    is_open: impl Fn(PieceType, PieceType) -> bool,
) -> FxHashMap<Placement, Route> {
    let mut origins: FxHashMap<Placement, Vec<Placement>> = FxHashMap::default();
    for (from, to) in moves(mobility_samples).filter(|(from, to)| is_open(from.1, to.1)) {
        origins.entry(to).or_default().push(from);
    }
    let (mut routes, mut open): (FxHashMap<_, _>, VecDeque<_>) = (FxHashMap::default(), ends.collect());
    while let Some((placement, route)) = open.pop_front() {
        if let std::collections::hash_map::Entry::Vacant(entry) = routes.entry(placement) {
            entry.insert(route);
            let further = Route { distance: route.distance + 1, ..route };
            open.extend(origins.get(&placement).into_iter().flatten().map(|&origin| (origin, further)));
        }
    }
    routes
}

/// Every move on an empty board.
pub(super) fn moves(mobility_samples: &Mobility) -> impl Iterator<Item = (Placement, Placement)> {
    mobility_samples.reach.iter().flat_map(|(&(owner, kind), reach)| {
        reach.iter().flat_map(move |(from, reach)| {
            reach.steps.iter().map(move |&(to, new)| ((owner, kind, from), (owner, new, to)))
        })
    })
}

/// The squares that a piece can reach while `goes_on` holds of it, and those that it attacks on the way.
pub(super) fn ahead(
    mobility_samples: &Mobility,
    start: Placement,
    goes_on: impl Fn(Placement) -> bool,
) -> (SquareSet, SquareSet) {
    let (mut path, mut attacks, mut open) = (SquareSet::default(), SquareSet::default(), vec![start]);
    while let Some((owner, kind, square)) = open.pop() {
        let Some(reach) = mobility_samples.reach.get(&(owner, kind)).map(|reach| &reach[square]) else {
            continue;
        };
        attacks = reach.attacks.iter().fold(attacks, |attacks, &square| attacks.with(square));
        for &(to, kind) in reach.steps.iter().filter(|step| step.0.index() < SquareSet::CAPACITY) {
            if !path.intersects(SquareSet::default().with(to)) {
                path = path.with(to);
                open.extend(Some((owner, kind, to)).filter(|&placement| goes_on(placement)));
            }
        }
    }
    (path, attacks)
}
