//! Makes a path that is right for one move say as many as it can, by longer legs and by zones.

use std::collections::BTreeMap;

use zrf_definition::{Cell, Motion, Path, Range, SEATS, Seat, Zone};

use super::{
    judge::{Finding, Judge, Trial},
    table::Mover,
};

/// Which end of the path gets a zone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fence {
    None,
    Origin,
    Landing,
}

/// How the routes of one length fare, at one square of the fence.
#[derive(Clone, Copy, Default)]
struct Tally {
    is_wrong: bool,
    right: usize,
    new: usize,
}

type Tallies = BTreeMap<(Seat, Option<Cell>), BTreeMap<u8, Tally>>;

impl Judge<'_> {
    /// With the number of routes that it adds.
    pub fn stretch(&self, mut path: Path, fence: Fence) -> Option<(usize, Path)> {
        if fence == Fence::None {
            self.each_route(&path, is_right).then_some(())?;
        }
        for number in (0..path.legs.len()).rev() {
            let leg = &path.legs[number];
            // A longer look at squares that may be empty says no more than a shorter.
            let is_look = path.landing.is_none_or(|landing| number > landing)
                && leg.effects.is_empty()
                && leg.test.contents.is_empty;
            let Some((_, own)) =
                leg.line().filter(|_| !is_look || leg.test.has_facts() || !leg.probes.is_empty())
            else {
                continue;
            };
            path.legs[number].set_range(Range::ANY);
            let range = match fence {
                Fence::None => self.right_range(&mut path, number, own),
                _ => self
                    .tallies(&path, Some(number), fence)
                    .map_or(own, |tallies| best_range(&tallies, own, fence)),
            };
            path.legs[number].set_range(range);
        }
        if fence != Fence::None {
            let mut zone = Zone::default();
            for ((seat, cell), lengths) in self.tallies(&path, None, fence)? {
                zone[seat].extend(cell.filter(|_| !total(&lengths, Range::ANY).is_wrong));
            }
            *if fence == Fence::Origin { &mut path.from } else { &mut path.legs[path.landing?].zone } =
                Some(zone);
        }
        Some((self.gain(&path).filter(|&gain| gain > 0)?, path))
    }

    /// The lengths of a leg around its own for which every route is right. A wrong one is soon found.
    fn right_range(&self, path: &mut Path, number: usize, own: Range) -> Range {
        let reach = path.legs[number].line().map_or(0, |(vector, _)| self.definition.board.reach(vector));
        let mut routes = |length: u8| {
            let mut count = 0;
            path.legs[number].set_range(Range::exactly(length));
            self.each_route(path, |trial| {
                count += 1;
                is_right(trial)
            })
            .then_some(count)
        };
        let min = (1..own.min).rev().take_while(|&length| routes(length).is_some()).last().unwrap_or(own.min);
        let longer: Vec<_> =
            (own.max + 1..=reach).map_while(|length| Some((length, routes(length)?))).collect();
        let max = longer.iter().rfind(|(_, count)| *count > 0).map_or(own.max, |&(length, _)| length);
        let is_endless = min < max && usize::from(own.max) + longer.len() >= usize::from(reach);
        Range { min, max: if is_endless { u8::MAX } else { max } }
    }

    /// The same for a path that lands by a jump, which may then go to other squares too.
    pub fn stretch_jump(&self, path: &Path, seed: Mover) -> Vec<(usize, Path)> {
        let Some(landing) = path.landing.filter(|&leg| path.legs[leg].motion == Motion::Jump) else {
            return Vec::new();
        };
        let (mut open, board) = (path.clone(), &self.definition.board);
        open.legs[landing].zone = Some(SEATS.map(|_| board.cells().collect()));
        let from_seed = seed.origin.and_then(|origin| {
            let from =
                SEATS.map(|seat| [if seat == seed.seat { origin } else { board.mirror(origin) }].into());
            let (_, fenced) = self.stretch(Path { from: Some(from), ..open.clone() }, Fence::Landing)?;
            self.stretch(Path { from: None, ..fenced }, Fence::Origin)
        });
        self.stretch(open, Fence::Landing).into_iter().chain(from_seed).collect()
    }

    fn tallies(&self, path: &Path, leg: Option<usize>, fence: Fence) -> Option<Tallies> {
        let mut tallies = Tallies::new();
        let is_whole = self.each_route(path, |trial| {
            let post = match fence {
                Fence::Origin => (trial.mover.seat, trial.mover.origin),
                _ => (trial.mover.seat, trial.landing),
            };
            let tally = tallies
                .entry(post)
                .or_default()
                .entry(leg.map_or(1, |leg| trial.route.lengths[leg]))
                .or_default();
            tally.is_wrong |= trial.finding == Finding::Wrong;
            tally.right += 1;
            tally.new += usize::from(trial.finding == Finding::New);
            true
        });
        is_whole.then_some(tallies)
    }
}

fn is_right(trial: Trial) -> bool {
    trial.finding != Finding::Wrong
}

fn total(lengths: &BTreeMap<u8, Tally>, range: Range) -> Tally {
    lengths.range(range.min..=range.max).fold(Tally::default(), |all, (_, one)| Tally {
        is_wrong: all.is_wrong || one.is_wrong,
        right: all.right + one.right,
        new: all.new + one.new,
    })
}

/// A slide takes in all that it rightly can. One from a zone, as a double step is, takes no more than it needs.
fn best_range(tallies: &Tallies, own: Range, fence: Fence) -> Range {
    let open =
        |range| tallies.values().map(move |lengths| total(lengths, range)).filter(|tally| !tally.is_wrong);
    let counts =
        |range| open(range).fold((0, 0), |(new, right), tally| (new + tally.new, right + tally.right));
    let longest = tallies
        .values()
        .filter_map(|lengths| lengths.keys().next_back())
        .fold(own.max, |most, &one| most.max(one));
    let ranges = (1..=own.min).flat_map(|min| (own.max..=longest).map(move |max| Range { min, max }));
    let merit = |&range: &Range| {
        let (new, right) = counts(range);
        (new, if fence == Fence::Origin { 0 } else { right }, range.min, u8::MAX - range.max)
    };
    let best = ranges.max_by_key(merit).unwrap_or(own);
    let endless = Range { max: u8::MAX, ..best };
    if best.min < best.max && counts(endless) == counts(best) { endless } else { best }
}
