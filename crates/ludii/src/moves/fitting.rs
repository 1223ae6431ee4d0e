//! Finds the directions, distances and regions with which one of Ludii's ludemes makes just the moves of a family.
//!
//! Every fit is checked: what the ludeme reaches on the [model of the board](crate::board) must be what the moves reach.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{
    patterns::{Pattern, Shape},
    scope::Scope,
};
use crate::{board::Vector, text::expression::TRUE, unroll::Anchor};

/// The geometry of a ludeme.
#[derive(Clone, PartialEq)]
pub enum Reach {
    Slide {
        min: usize,
        max: Option<usize>,
    },
    /// Whether any number of empty sites may come before the hurdle, and after it.
    Hop {
        is_long_before: bool,
        is_long_after: bool,
    },
    Leap(Vec<Vector>),
    /// To any of the sites that [`Fit::of_target`] admits.
    Anywhere,
}

#[derive(Clone, PartialEq)]
pub struct Fit {
    pub reach: Reach,
    pub directions: BTreeSet<usize>,
    /// Tests that `(from)` and `(to)` are in their regions.
    pub of_origin: String,
    pub of_target: String,
}

/// A move between two sites, with the number of sites before its hurdle.
type Route = (usize, usize, usize);

fn direction_of(shape: Shape) -> Option<usize> {
    match shape {
        Shape::Slide { direction, .. } | Shape::Hop { direction, .. } => Some(direction),
        _ => None,
    }
}

impl Scope<'_, '_> {
    /// Fits as many of the patterns at once as it can. It gives the fits, and the patterns that have none.
    pub fn fits<'p, 'm>(&self, patterns: &[&'p Pattern<'m>]) -> (Vec<Fit>, Vec<&'p Pattern<'m>>) {
        if let Some(fit) = self.fit(patterns) {
            return (vec![fit], Vec::new());
        }
        let is_diagonal = |direction: usize| {
            self.writer.board.compass.get(direction).is_some_and(|compass| compass.is_diagonal)
        };
        let keys: [&dyn Fn(&Pattern) -> Shape; 3] = [
            &|pattern| Shape::Leap((direction_of(pattern.shape).is_some_and(is_diagonal).into(), 0)),
            &|pattern| Shape::Leap((direction_of(pattern.shape).map_or(0, |direction| direction as i32), 0)),
            &|pattern| pattern.shape,
        ];
        let split = |key: &dyn Fn(&Pattern) -> Shape| {
            let values: BTreeSet<_> = patterns.iter().map(|pattern| key(pattern)).collect();
            let part =
                |value| patterns.iter().copied().filter(|pattern| key(pattern) == value).collect::<Vec<_>>();
            Some(values.into_iter().map(part).collect::<Vec<_>>()).filter(|parts| parts.len() > 1)
        };
        let Some(parts) = keys.into_iter().find_map(split) else { return (Vec::new(), patterns.into()) };
        let (mut fits, mut unfit) = (Vec::<Fit>::new(), Vec::new());
        for (found, left) in parts.iter().map(|part| self.fits(part)) {
            unfit.extend(left);
            for fit in found {
                let differs_only_in_direction =
                    |known: &&mut Fit| Fit { directions: fit.directions.clone(), ..(*known).clone() } == fit;
                match fits.iter_mut().find(differs_only_in_direction) {
                    Some(known) => known.directions.extend(fit.directions),
                    None => fits.push(fit),
                }
            }
        }
        (fits, unfit)
    }

    fn fit(&self, patterns: &[&Pattern]) -> Option<Fit> {
        let directions: BTreeSet<_> =
            patterns.iter().filter_map(|pattern| direction_of(pattern.shape)).collect();
        let before =
            |pattern: &Pattern| if let Shape::Hop { before, .. } = pattern.shape { before } else { 0 };
        let wanted: FxHashSet<Route> = patterns
            .iter()
            .flat_map(|pattern| pattern.pairs.iter().map(|&(from, to)| (from, to, before(pattern))))
            .collect();
        let fits = self.reaches(patterns).into_iter().filter_map(|reach| {
            let (of_origin, of_target) = self.regions(&wanted, self.routes(&reach, &directions, patterns[0]))?;
            // Ludii applies the test of a long hop's target to the sites on the way too.
            let is_long_hop = matches!(reach, Reach::Hop { is_long_before, is_long_after } if is_long_before || is_long_after);
            let is_testable = !is_long_hop || of_target == TRUE || !patterns[0].target.may_be_empty();
            is_testable.then(|| Fit { reach, directions: directions.clone(), of_origin, of_target })
        });
        fits.min_by_key(|fit| fit.of_origin.len() + fit.of_target.len())
    }

    fn reaches(&self, patterns: &[&Pattern]) -> Vec<Reach> {
        let shapes = || patterns.iter().map(|pattern| pattern.shape);
        match patterns[0].shape {
            Shape::Slide { .. } => {
                let lengths = || {
                    shapes().filter_map(|shape| {
                        if let Shape::Slide { length, .. } = shape { Some(length) } else { None }
                    })
                };
                let (min, max) = (lengths().min().unwrap_or(1), lengths().max());
                let unbounded = (max != Some(min)).then_some(Reach::Slide { min, max: None });
                unbounded.into_iter().chain([Reach::Slide { min, max }]).collect()
            }
            Shape::Hop { .. } => {
                let is_long_before = shapes().any(|shape| matches!(shape, Shape::Hop { before: 1.., .. }));
                let is_long_after = shapes().any(|shape| matches!(shape, Shape::Hop { after: 1.., .. }));
                let is_short = !is_long_before && !is_long_after;
                if is_short || self.can_hop_far(patterns[0]) {
                    vec![Reach::Hop { is_long_before, is_long_after }]
                } else {
                    Vec::new()
                }
            }
            Shape::Leap(_) => {
                let offsets: BTreeSet<_> = shapes()
                    .filter_map(|shape| if let Shape::Leap(offset) = shape { Some(offset) } else { None })
                    .collect();
                vec![Reach::Leap(offsets.into_iter().collect())]
            }
            Shape::Jump | Shape::Drop => vec![Reach::Anywhere],
        }
    }

    /// Whether Ludii's long hop has room for the pattern's conditions and effects.
    fn can_hop_far(&self, pattern: &Pattern) -> bool {
        let ends_only_on_empty = pattern.rule.of_target.is_empty() && !pattern.target.may_be_occupied();
        pattern.rule.needs_hurdle && (!pattern.target.may_be_empty() || ends_only_on_empty)
    }

    /// What a ludeme reaches from the squares that the piece can be on.
    fn routes(&self, reach: &Reach, directions: &BTreeSet<usize>, pattern: &Pattern) -> Vec<Route> {
        let (board, shape, mut routes) = (&self.writer.board, pattern.shape, Vec::new());
        let walks = if let Reach::Leap(offsets) = reach { Some(self.writer.walks(offsets)) } else { None };
        for from in self.domains.of(Anchor::Start).ones() {
            let Some(first) =
                pattern.rule.corner.map_or(Some(from), |direction| board.ray(from, direction).next())
            else {
                continue;
            };
            let along = || {
                directions
                    .iter()
                    .flat_map(|&direction| board.radials(first, direction))
                    .flat_map(|radial| (1..).zip(radial))
            };
            match *reach {
                Reach::Slide { min, max } => {
                    routes.extend(
                        along()
                            .filter(|(length, _)| (min..=max.unwrap_or(usize::MAX)).contains(length))
                            .map(|(_, to)| (from, to, 0)),
                    );
                }
                Reach::Hop { is_long_before, is_long_after } => {
                    for (length, to) in along() {
                        let is_allowed = |&before: &usize| {
                            (is_long_before || before == 0) && (is_long_after || before + 2 == length)
                        };
                        routes.extend((0..length - 1).filter(is_allowed).map(|before| (from, to, before)));
                    }
                }
                Reach::Leap(_) => routes.extend(
                    walks.iter().flat_map(|walks| walks.targets(board, from)).map(|to| (from, to, 0)),
                ),
                Reach::Anywhere if shape == Shape::Drop => routes.push((from, from, 0)),
                Reach::Anywhere => routes.extend((0..board.size()).map(|to| (from, to, 0))),
            }
        }
        if shape == Shape::Drop {
            routes.extend((0..board.size()).map(|site| (site, site, 0)));
        }
        // The ludeme for a jump leaves out the piece's own square.
        if shape == Shape::Jump {
            routes.retain(|&(from, to, _)| from != to);
        }
        routes
    }

    /// The tests of the origin and the target that leave just the wanted routes.
    fn regions(&self, wanted: &FxHashSet<Route>, reached: Vec<Route>) -> Option<(String, String)> {
        let (writer, board) = (self.writer, &self.writer.board);
        let (found, unwanted): (Vec<_>, Vec<_>) =
            reached.into_iter().partition(|route| wanted.contains(route));
        if FxHashSet::from_iter(found).len() < wanted.len() {
            return None;
        }
        let unwanted: Vec<_> = unwanted.into_iter().map(|(from, to, _)| (from, to)).collect();
        let (origins, targets) = (
            board.set_of(wanted.iter().map(|route| route.0)),
            board.set_of(wanted.iter().map(|route| route.1)),
        );
        let is_drop = wanted.iter().all(|route| route.0 == route.1);
        let needs_origin = unwanted.iter().any(|&(_, to)| targets[to]);
        let needs_target = is_drop || unwanted.iter().any(|&(from, _)| origins[from]);
        if unwanted.iter().any(|&(from, to)| origins[from] && targets[to]) {
            return None;
        }
        let by_origin = |is_left: &dyn Fn(usize) -> bool| {
            let others = board.set_of(unwanted.iter().filter(|pair| is_left(pair.1)).map(|pair| pair.0));
            writer.is_inside(self.view, "(from)", &origins, &others)
        };
        let by_target = || {
            let others = board.set_of(unwanted.iter().map(|pair| pair.1).filter(|&to| !targets[to]));
            writer.is_inside(self.view, "(to)", &targets, &others)
        };
        Some(match (needs_origin, needs_target) {
            (true, true) => (by_origin(&|to| targets[to]), by_target()),
            (true, false) => (by_origin(&|_| true), TRUE.into()),
            (false, _) => (TRUE.into(), by_target()),
        })
    }
}
