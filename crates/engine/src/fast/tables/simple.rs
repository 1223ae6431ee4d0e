//! Simple moves as bitboard masks: to an empty square or onto an enemy, over squares that must be empty.
//!
//! Leapers, riders, lame leapers and bent riders all come to this, however their code is written. So do hoppers, for
//! which one of the squares holds a screen.

use zrf_rules::{Square, interpreter::Effect, program::Add};

use super::line::{Line, Passage};
use crate::{
    fast::{
        bitboard::{Bitboard, WIDEST, WideBitboard},
        moves::ArrivalEffects,
    },
    ground::{Colours, Diagrams, Node, NodeId},
};

/// The nodes on all the paths of a diagram that are looked at before it is left as a general one.
pub const MOST_PATH_NODES: usize = 600;
/// A move with more choices of promotion than this is left as a general one.
const MOST_PROMOTIONS: usize = 16;

/// One way for a piece to reach one square.
#[derive(Clone)]
pub struct Route {
    pub target: Square,
    pub passage: Passage,
    pub is_capture: bool,
}

/// The routes of the simple moves that change their piece in one way.
pub struct RouteGroup {
    pub arrival: ArrivalEffects,
    pub routes: Vec<Route>,
}

/// Simple moves, grouped by what they do to the piece. An optional promotion is in two groups.
#[derive(Default)]
pub struct SimpleRoutes {
    pub groups: Vec<RouteGroup>,
}

impl SimpleRoutes {
    /// `None` unless all moves of the diagram are simple moves from `start`.
    pub fn of(diagrams: &Diagrams, root: NodeId, start: Square) -> Option<Self> {
        let mut found = Self::default();
        diagrams.paths(root, MOST_PATH_NODES, |path, node| {
            let Node::Add { step, .. } = node else { return None };
            let step = diagrams.ground_move(step);
            let &[(from, target)] = &step.legs[..] else { return None };
            let colours = path.colours_of(target);
            if from != start || target == start || colours.includes(Colours::FRIEND) {
                return None;
            }
            let passage = Passage::of(path, target)?;
            for arrival in arrivals(&step.add, &path.effects, target)? {
                let routes = found.routes_mut(arrival);
                for (colour, is_capture) in [(Colours::EMPTY, false), (Colours::ENEMY, true)] {
                    if colours.includes(colour) {
                        routes.push(Route { target, passage: passage.clone(), is_capture });
                    }
                }
            }
            Some(())
        })?;
        Some(found)
    }

    pub fn append(&mut self, other: Self) {
        other.groups.into_iter().for_each(|group| self.routes_mut(group.arrival).extend(group.routes));
    }

    fn routes_mut(&mut self, arrival: ArrivalEffects) -> &mut Vec<Route> {
        let index = self.groups.iter().position(|group| group.arrival == arrival).unwrap_or_else(|| {
            self.groups.push(RouteGroup { arrival, routes: Vec::new() });
            self.groups.len() - 1
        });
        &mut self.groups[index].routes
    }
}

/// What each move of an `add` does to the piece that lands on `target`. `None` if one does anything else, or goes on.
pub fn arrivals(add: &Add, effects: &[(Square, Effect)], target: Square) -> Option<Vec<ArrivalEffects>> {
    let changes_piece = |&(square, effect): &(Square, Effect)| {
        square == target && matches!(effect, Effect::ChangeType(_) | Effect::SetAttribute(..))
    };
    let is_plain = !add.is_copy && add.continuation.is_none() && add.promotions.len() <= MOST_PROMOTIONS;
    if !is_plain || !effects.iter().all(changes_piece) {
        return None;
    }
    let with =
        |promotion: Option<Effect>| effects.iter().map(|&(_, effect)| effect).chain(promotion).collect();
    Some(match add.promotions[..] {
        [] => vec![with(None)],
        _ => add.promotions.iter().map(|&kind| with(Some(Effect::ChangeType(kind)))).collect(),
    })
}

/// Whether an arrival changes the type of its piece.
pub fn promotes(arrival: &[Effect]) -> bool {
    arrival.iter().any(|effect| matches!(effect, Effect::ChangeType(_)))
}

/// Where a piece may go if the square is empty, and where if it holds an enemy.
#[derive(Clone, Copy)]
pub struct Targets<const N: usize> {
    pub quiet: Bitboard<N>,
    pub captures: Bitboard<N>,
}

impl<const N: usize> Targets<N> {
    pub const NONE: Self = Self { quiet: Bitboard::EMPTY, captures: Bitboard::EMPTY };

    /// Adds those of `other` that are `within` a mask.
    #[inline(always)]
    pub fn add(&mut self, other: Self, within: Bitboard<N>) {
        self.quiet |= other.quiet & within;
        self.captures |= other.captures & within;
    }

    /// The squares that it can in fact move to.
    #[inline(always)]
    pub fn open(self, empty: Bitboard<N>, enemies: Bitboard<N>) -> Bitboard<N> {
        self.quiet & empty | self.captures & enemies
    }

    fn insert(&mut self, route: &Route) {
        let squares = if route.is_capture { &mut self.captures } else { &mut self.quiet };
        squares.insert(route.target);
    }

    fn resized<const M: usize>(self) -> Targets<M> {
        Targets { quiet: self.quiet.resized(), captures: self.captures.resized() }
    }
}

/// Squares that can block, and the targets that they cut off.
struct Ray<const N: usize> {
    blockers: Bitboard<N>,
    targets: Targets<N>,
}

/// The simple moves of one piece from one square.
pub struct SimpleMoves<const N: usize> {
    /// The targets that nothing can block.
    leaps: Targets<N>,
    /// Rays that run through rising or falling square numbers, so that a bit scan finds the first blocker.
    rising: Box<[Ray<N>]>,
    falling: Box<[Ray<N>]>,
    /// Hops, and rays in no such order. Each is open or blocked as a whole.
    lines: Box<[(Line<N>, Targets<N>)]>,
}

impl SimpleMoves<WIDEST> {
    pub fn new(routes: &[Route]) -> Self {
        let (mut leaps, mut rising, mut falling) = (Targets::NONE, Vec::new(), Vec::new());
        let mut others = Vec::new();
        // The longest route makes a ray, and the shorter ones along it join that.
        let mut routes: Vec<_> = routes.iter().collect();
        routes.sort_unstable_by_key(|route| usize::MAX - route.passage.over.len());
        for route in routes {
            let Passage { over, screen } = &route.passage;
            let target = Bitboard::of(route.target);
            let new_ray = Ray { blockers: over.iter().copied().collect(), targets: Targets::NONE };
            match (&over[..], screen) {
                ([], _) => leaps.insert(route),
                (&[.., last], None) if last < route.target => {
                    join_ray(&mut rising, new_ray, target.up_to_first() & !target).insert(route);
                }
                (&[first, ..], None) if first > route.target => {
                    join_ray(&mut falling, new_ray, target.down_to_last() & !target).insert(route);
                }
                _ => others.push(route),
            }
        }
        Self { leaps, rising: rising.into(), falling: falling.into(), lines: lines_of(others).into() }
    }

    pub fn resized<const N: usize>(&self) -> SimpleMoves<N> {
        SimpleMoves {
            leaps: self.leaps.resized(),
            rising: resized_rays(&self.rising),
            falling: resized_rays(&self.falling),
            lines: self.lines.iter().map(|(line, targets)| (line.resized(), targets.resized())).collect(),
        }
    }
}

/// Each line that some routes take, with the targets that it leads to.
fn lines_of(mut routes: Vec<&Route>) -> Vec<(Line<WIDEST>, Targets<WIDEST>)> {
    let end = |route: &&Route| (route.target, route.is_capture);
    routes.sort_unstable_by_key(end);
    let mut lines: Vec<(Line<WIDEST>, Targets<WIDEST>)> = Vec::new();
    for alike in routes.chunk_by(|a, b| end(a) == end(b)) {
        for line in Line::merged(alike.iter().map(|route| &route.passage)) {
            let index = lines.iter().position(|(known, _)| *known == line).unwrap_or_else(|| {
                lines.push((line, Targets::NONE));
                lines.len() - 1
            });
            lines[index].1.insert(alike[0]);
        }
    }
    lines
}

/// The targets of the ray whose blockers `before_target` are just those of `new`. If there is none, `new` is added.
fn join_ray(
    rays: &mut Vec<Ray<WIDEST>>,
    new: Ray<WIDEST>,
    before_target: WideBitboard,
) -> &mut Targets<WIDEST> {
    let found = rays.iter().position(|ray| ray.blockers & before_target == new.blockers);
    let index = found.unwrap_or_else(|| {
        rays.push(new);
        rays.len() - 1
    });
    &mut rays[index].targets
}

fn resized_rays<const N: usize>(rays: &[Ray<WIDEST>]) -> Box<[Ray<N>]> {
    rays.iter().map(|ray| Ray { blockers: ray.blockers.resized(), targets: ray.targets.resized() }).collect()
}

impl<const N: usize> SimpleMoves<N> {
    /// The squares that the piece can move to.
    #[inline(always)]
    pub fn targets(&self, empty: Bitboard<N>, enemies: Bitboard<N>) -> Bitboard<N> {
        self.unblocked(empty).open(empty, enemies)
    }

    /// The targets to which the way is clear, whatever stands on them.
    #[inline(always)]
    pub fn unblocked(&self, empty: Bitboard<N>) -> Targets<N> {
        let mut targets = self.leaps;
        for ray in &self.rising {
            targets.add(ray.targets, (ray.blockers & !empty).up_to_first());
        }
        for ray in &self.falling {
            targets.add(ray.targets, (ray.blockers & !empty).down_to_last());
        }
        for (line, beyond) in &self.lines {
            if line.is_open(!empty) {
                targets.add(*beyond, Bitboard::ALL);
            }
        }
        targets
    }
}
