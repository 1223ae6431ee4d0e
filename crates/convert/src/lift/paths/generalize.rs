//! Generalises a path that fits one move, so that it covers as many as it soundly can.
//!
//! Each leg gets the widest range of lengths that is sound. A path that is unsound on some squares can be restricted
//! to a zone, at its origin or at its landing.

use std::collections::BTreeMap;

use zrf_definition::{Cell, Motion, Path, Range, Seat, Zone};

use super::coverage::{Coverage, RouteStatus};
use crate::lift::move_table::Mover;

/// A sound path that covers something new.
pub(super) struct ScoredPath {
    pub path: Path,
    /// To how many moves of the table it adds coverage.
    pub gain: usize,
}

/// The place in a path that a zone restricts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ZoneAt {
    Origin,
    Landing,
    /// The end of a leg that jumps, and on which the piece does not land.
    Jump(usize),
}

/// Generalises a path without adding a zone.
pub(super) fn everywhere(coverage: &Coverage, mut path: Path) -> Option<Path> {
    if !coverage.is_sound(&path) {
        return None;
    }
    for (leg, range) in extensible_legs(&path) {
        let range = widest_sound_range(coverage, &mut path, leg, range);
        path.legs[leg].set_range(range);
    }
    Some(path)
}

/// Generalises a path, and restricts it to the squares where it is sound.
pub(super) fn within_zone(coverage: &Coverage, mut path: Path, zone_at: ZoneAt) -> Option<ScoredPath> {
    for (leg, range) in extensible_legs(&path) {
        path.legs[leg].set_range(Range::ANY);
        let statistics = RouteStatistics::collect(coverage, &path, Some(leg), zone_at);
        path.legs[leg]
            .set_range(statistics.map_or(range, |statistics| statistics.best_range(range, zone_at)));
    }
    let zone = RouteStatistics::collect(coverage, &path, None, zone_at)?.sound_zone();
    match zone_at {
        ZoneAt::Origin => path.from = Some(zone),
        ZoneAt::Landing => path.legs[path.landing?].zone = Some(zone),
        ZoneAt::Jump(leg) => path.legs[leg].zone = Some(zone),
    }
    score(coverage, path)
}

/// Generalises a path that lands by a jump to one square, so that it may jump to others too.
///
/// There are two readings: the piece jumps from anywhere to some zone, or from some zone to the targets that `example`
/// has.
pub(super) fn jump_targets(coverage: &Coverage, path: &Path, example: Mover) -> Vec<ScoredPath> {
    let Some(landing) = path.landing.filter(|&leg| path.legs[leg].motion == Motion::Jump) else {
        return Vec::new();
    };
    let board = &coverage.definition.board;
    let mut to_anywhere = path.clone();
    to_anywhere.legs[landing].zone = Some(board.common_zone(board.cells().collect()));
    let from_zone = example.origin.and_then(|origin| {
        let from = board.zone_by(|seat| {
            let first = board.cells().find(|&cell| board.image(cell, example.seat) == Some(origin));
            first
                .and_then(|cell| board.image(cell, seat))
                .into_iter()
                .chain((seat == example.seat).then_some(origin))
                .collect()
        });
        let to_targets =
            within_zone(coverage, Path { from: Some(from), ..to_anywhere.clone() }, ZoneAt::Landing)?;
        within_zone(coverage, Path { from: None, ..to_targets.path }, ZoneAt::Origin)
    });
    let from_anywhere = coverage
        .is_sound(&Path { side: Some(example.seat), ..path.clone() })
        .then(|| within_zone(coverage, to_anywhere, ZoneAt::Landing));
    from_anywhere.flatten().into_iter().chain(from_zone).collect()
}

/// Generalises a path that jumps to one square to act on it, so that it may act on others too.
pub(super) fn jumped_squares(coverage: &Coverage, path: &Path, example: Mover) -> Option<ScoredPath> {
    let leg = (0..path.legs.len())
        .find(|&leg| path.legs[leg].motion == Motion::Jump && path.landing != Some(leg))?;
    if !coverage.is_sound(&Path { side: Some(example.seat), ..path.clone() }) {
        return None;
    }
    let board = &coverage.definition.board;
    let mut to_anywhere = path.clone();
    to_anywhere.legs[leg].zone = Some(board.common_zone(board.cells().collect()));
    within_zone(coverage, to_anywhere, ZoneAt::Jump(leg))
}

pub(super) fn score(coverage: &Coverage, path: Path) -> Option<ScoredPath> {
    let gain = coverage.gain(&path).filter(|&gain| gain > 0)?;
    Some(ScoredPath { path, gain })
}

/// The legs whose length is worth varying, the last first, each with the range that it has.
fn extensible_legs(path: &Path) -> Vec<(usize, Range)> {
    let mut legs = Vec::new();
    for (index, leg) in path.legs.iter().enumerate().rev() {
        // If a leg only looks at a square that may be empty, its shortest length allows all that a longer one would.
        let only_looks = path.landing.is_none_or(|landing| index > landing)
            && leg.effects.is_empty()
            && leg.probes.is_empty()
            && leg.test.contents.is_empty
            && !leg.test.has_facts();
        if !only_looks && let Some((_, range)) = leg.heading() {
            legs.push((index, range));
        }
    }
    legs
}

/// Widens a leg's range one length at a time, since an unsound length fails at once. It leaves the leg's range changed.
fn widest_sound_range(coverage: &Coverage, path: &mut Path, leg: usize, known: Range) -> Range {
    let longest =
        path.legs[leg].heading().map_or(0, |(heading, _)| coverage.definition.board.max_steps(heading));
    // How many routes have this length. `None` if one is unsound.
    let mut count_routes = |length: u8| {
        path.legs[leg].set_range(Range::exactly(length));
        let mut count = 0;
        let is_sound = coverage.all_routes(path, |route| {
            count += 1;
            route.is_sound()
        });
        is_sound.then_some(count)
    };
    let mut range = known;
    while range.min > 1 && count_routes(range.min - 1).is_some() {
        range.min -= 1;
    }
    for length in known.max + 1..=longest {
        match count_routes(length) {
            None => return range,
            Some(0) => {}
            Some(_) => range.max = length,
        }
    }
    // Every length that fits on the board is sound, so a slide needs no limit.
    if range.min < range.max { without_limit(range) } else { range }
}

fn without_limit(range: Range) -> Range {
    Range { max: Range::ANY.max, ..range }
}

#[derive(Clone, Copy, Default)]
struct RouteCounts {
    total: usize,
    new: usize,
    has_unsound: bool,
}

impl RouteCounts {
    fn sum(counts: impl Iterator<Item = Self>) -> Self {
        counts.fold(Self::default(), |sum, counts| Self {
            total: sum.total + counts.total,
            new: sum.new + counts.new,
            has_unsound: sum.has_unsound || counts.has_unsound,
        })
    }
}

/// The routes of a path, counted by the side and square at the zone's end, and then by the length of one leg.
struct RouteStatistics(BTreeMap<(Seat, Option<Cell>), BTreeMap<u8, RouteCounts>>);

impl RouteStatistics {
    /// `None` if the path has too many routes.
    fn collect(coverage: &Coverage, path: &Path, leg: Option<usize>, zone_at: ZoneAt) -> Option<Self> {
        let mut statistics = Self(BTreeMap::new());
        let is_complete = coverage.all_routes(path, |route| {
            let cell = match zone_at {
                ZoneAt::Origin => route.mover.origin,
                ZoneAt::Landing => route.landing,
                ZoneAt::Jump(leg) => Some(route.route.ends[leg]),
            };
            let length = leg.map_or(1, |leg| route.route.lengths[leg]);
            let counts = statistics.0.entry((route.mover.seat, cell)).or_default().entry(length).or_default();
            counts.total += 1;
            counts.new += usize::from(route.status == RouteStatus::New);
            counts.has_unsound |= !route.is_sound();
            true
        });
        is_complete.then_some(statistics)
    }

    /// The squares at which every route with a length in the range is sound, each with the counts of those routes.
    fn sound_squares(&self, range: Range) -> impl Iterator<Item = ((Seat, Option<Cell>), RouteCounts)> {
        let squares = self.0.iter().map(move |(&square, by_length)| {
            (square, RouteCounts::sum(by_length.range(range.min..=range.max).map(|(_, &counts)| counts)))
        });
        squares.filter(|(_, counts)| !counts.has_unsound)
    }

    fn sound_zone(&self) -> Zone {
        let mut zone = Zone::default();
        for ((seat, cell), _) in self.sound_squares(Range::ANY) {
            zone[seat].extend(cell);
        }
        zone
    }

    /// The range around `known` that covers most. A slide into a zone is as long as it soundly can be. One from a
    /// zone, such as a pawn's double step, is no longer than it needs to be.
    fn best_range(&self, known: Range, zone_at: ZoneAt) -> Range {
        let counts = |range| RouteCounts::sum(self.sound_squares(range).map(|(_, counts)| counts));
        let merit = |&range: &Range| {
            let RouteCounts { new, total, .. } = counts(range);
            let breadth = if zone_at == ZoneAt::Landing { total } else { 0 };
            (new, breadth, range.min, std::cmp::Reverse(range.max))
        };
        let longest =
            self.0.values().flat_map(BTreeMap::keys).fold(known.max, |longest, &length| longest.max(length));
        let ranges = (1..=known.min).flat_map(|min| (known.max..=longest).map(move |max| Range { min, max }));
        let best = ranges.max_by_key(merit).unwrap_or(known);

        let (limited, unlimited) = (counts(best), counts(without_limit(best)));
        let limit_matters = (limited.new, limited.total) != (unlimited.new, unlimited.total);
        if best.min == best.max || limit_matters { best } else { without_limit(best) }
    }
}
