//! How far each piece is from a promotion or a goal, by its own moves on an empty board.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use zrf_rules::{Id, PieceType, Player, Square};

use super::powers::Powers;

/// A piece on a square.
pub(super) type Stand = (Player, PieceType, Square);

/// Some of the first 256 squares. On a larger board there are none.
#[derive(Clone, Copy, Default)]
pub struct Squares([u64; 4]);

impl Squares {
    pub(super) const ROOM: usize = 256;

    #[inline]
    pub fn with(mut self, square: Square) -> Self {
        if let Some(word) = self.0.get_mut(square.index() / 64) {
            *word |= 1 << (square.index() % 64);
        }
        self
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (0..4).fold(0, |all, word| all | self.0[word] & other.0[word]) != 0
    }

    pub fn len(self) -> u32 {
        self.0.into_iter().map(u64::count_ones).sum()
    }
}

/// The nearest of some ends.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub distance: u32,
    pub end: Stand,
}

/// For each stand from which one of `ends` can be reached, the nearest. `is_open` tells which changes of type count.
pub(super) fn routes_to(
    powers: &Powers,
    ends: impl Iterator<Item = (Stand, Route)>,
    is_open: impl Fn(PieceType, PieceType) -> bool,
) -> FxHashMap<Stand, Route> {
    let mut origins: FxHashMap<Stand, Vec<Stand>> = FxHashMap::default();
    for (from, to) in moves(powers).filter(|(from, to)| is_open(from.1, to.1)) {
        origins.entry(to).or_default().push(from);
    }
    let (mut routes, mut open): (FxHashMap<_, _>, VecDeque<_>) = (FxHashMap::default(), ends.collect());
    while let Some((stand, route)) = open.pop_front() {
        if let std::collections::hash_map::Entry::Vacant(entry) = routes.entry(stand) {
            entry.insert(route);
            let further = Route { distance: route.distance + 1, ..route };
            open.extend(origins.get(&stand).into_iter().flatten().map(|&origin| (origin, further)));
        }
    }
    routes
}

/// Every move on an empty board.
pub(super) fn moves(powers: &Powers) -> impl Iterator<Item = (Stand, Stand)> {
    powers.reach.iter().flat_map(|(&(owner, kind), reach)| {
        reach.iter().flat_map(move |(from, reach)| {
            reach.steps.iter().map(move |&(to, new)| ((owner, kind, from), (owner, new, to)))
        })
    })
}

/// The squares that a piece can come to while `goes_on` holds of it, and those that it attacks on the way.
pub(super) fn ahead(powers: &Powers, start: Stand, goes_on: impl Fn(Stand) -> bool) -> (Squares, Squares) {
    let (mut path, mut attacks, mut open) = (Squares::default(), Squares::default(), vec![start]);
    while let Some((owner, kind, square)) = open.pop() {
        let Some(reach) = powers.reach.get(&(owner, kind)).map(|reach| &reach[square]) else { continue };
        attacks = reach.attacks.iter().fold(attacks, |attacks, &square| attacks.with(square));
        for &(to, kind) in reach.steps.iter().filter(|step| step.0.index() < Squares::ROOM) {
            if !path.meets(Squares::default().with(to)) {
                path = path.with(to);
                open.extend(Some((owner, kind, to)).filter(|&stand| goes_on(stand)));
            }
        }
    }
    (path, attacks)
}
