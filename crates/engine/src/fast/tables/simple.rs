//! Simple moves as bitboard masks: to an empty square or onto an enemy, over squares that must be empty.
//!
//! Leapers, riders, lame leapers and bent riders all come to this, however their code is written.

use std::collections::BTreeMap;

use zrf_rules::{Square, interpreter::Effect};

use crate::{
    fast::{
        bitboard::{Bitboard, WIDEST, WideBitboard},
        moves::ArrivalEffects,
    },
    ground::{Colours, Diagrams, Node, NodeId, Path},
};

/// The nodes on all the paths of a diagram that are looked at before it is left as a general one.
pub const MOST_PATH_NODES: usize = 600;

/// One way for a piece to reach one square.
#[derive(Clone)]
pub struct Route {
    pub target: Square,
    /// The squares that must be empty, sorted.
    pub over: Vec<Square>,
    pub is_capture: bool,
}

/// The moves of a block of which all are simple.
pub struct SimpleBlock {
    pub routes: Vec<Route>,
    /// What every one of them does to the piece. `None` if there is no move.
    pub arrival: Option<ArrivalEffects>,
}

impl SimpleBlock {
    /// `None` unless all moves of the diagram are simple moves from `start` with the same arrival.
    pub fn of(diagrams: &Diagrams, root: NodeId, start: Square) -> Option<Self> {
        let mut block = Self { routes: Vec::new(), arrival: None };
        diagrams.paths(root, MOST_PATH_NODES, |path, node| {
            let Node::Add { step, .. } = node else { return None };
            let step = diagrams.ground_move(step);
            let &[(from, target)] = &step.legs[..] else { return None };
            let is_plain =
                !step.add.is_copy && step.add.continuation.is_none() && step.add.promotions.len() <= 1;
            let colours = path.colours_of(target);
            if !is_plain || from != start || target == start || colours.includes(Colours::FRIEND) {
                return None;
            }

            let mut arrival = ArrivalEffects::new();
            for &(square, effect) in &path.effects {
                if square != target || !matches!(effect, Effect::ChangeType(_) | Effect::SetAttribute(..)) {
                    return None;
                }
                arrival.push(effect);
            }
            arrival.extend(step.add.promotions.iter().map(|&kind| Effect::ChangeType(kind)));
            if *block.arrival.get_or_insert_with(|| arrival.clone()) != arrival {
                return None;
            }

            let over = required_empty_squares(path, target)?;
            for (colour, is_capture) in [(Colours::EMPTY, false), (Colours::ENEMY, true)] {
                if colours.includes(colour) {
                    block.routes.push(Route { target, over: over.clone(), is_capture });
                }
            }
            Some(())
        })?;
        Some(block)
    }
}

/// The squares other than `target` that a path tests, sorted, if it only asks that they be empty.
pub fn required_empty_squares(path: &Path, target: Square) -> Option<Vec<Square>> {
    let tested = path.colours.iter().filter(|&&(square, _)| square != target);
    if !path.others.is_empty() || tested.clone().any(|&(_, colours)| colours != Colours::EMPTY) {
        return None;
    }
    let mut squares: Vec<_> = tested.map(|&(square, _)| square).collect();
    squares.sort_unstable();
    Some(squares)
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
    /// Rays in no such order, which must be wholly empty.
    unordered: Box<[Ray<N>]>,
}

impl SimpleMoves<WIDEST> {
    pub fn new(mut routes: Vec<Route>) -> Self {
        let mut leaps = Targets::NONE;
        let (mut rising, mut falling, mut unordered) = (Vec::new(), Vec::new(), BTreeMap::new());
        // The longest route makes a ray, and the shorter ones along it join that.
        routes.sort_unstable_by_key(|route| usize::MAX - route.over.len());
        for route in &routes {
            let blockers: WideBitboard = route.over.iter().copied().collect();
            let target = Bitboard::of(route.target);
            let new_ray = Ray { blockers, targets: Targets::NONE };
            let targets = match route.over[..] {
                [] => &mut leaps,
                [.., last] if last < route.target => {
                    join_ray(&mut rising, new_ray, target.up_to_first() & !target)
                }
                [first, ..] if first > route.target => {
                    join_ray(&mut falling, new_ray, target.down_to_last() & !target)
                }
                _ => &mut unordered.entry(&route.over).or_insert(new_ray).targets,
            };
            targets.insert(route);
        }
        Self {
            leaps,
            rising: rising.into(),
            falling: falling.into(),
            unordered: unordered.into_values().collect(),
        }
    }

    pub fn resized<const N: usize>(&self) -> SimpleMoves<N> {
        SimpleMoves {
            leaps: self.leaps.resized(),
            rising: resized_rays(&self.rising),
            falling: resized_rays(&self.falling),
            unordered: resized_rays(&self.unordered),
        }
    }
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
        for ray in &self.unordered {
            if !ray.blockers.intersects(!empty) {
                targets.add(ray.targets, Bitboard::ALL);
            }
        }
        targets
    }
}
