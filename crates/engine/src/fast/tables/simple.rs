//! Simple moves as bitboard masks.

use super::{
    line::{Line, Passage},
    rays::{HopRay, Order, Ray},
    routes::Route,
};
use crate::fast::bitboard::{Bitboard, WIDEST};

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

    pub(super) fn insert(&mut self, route: &Route) {
        let squares = if route.is_capture { &mut self.captures } else { &mut self.quiet };
        squares.insert(route.target);
    }

    pub(super) fn resized<const M: usize>(self) -> Targets<M> {
        Targets { quiet: self.quiet.resized(), captures: self.captures.resized() }
    }
}

/// The simple moves of one piece from one square.
pub struct SimpleMoves<const N: usize> {
    /// The targets that nothing can block.
    leaps: Targets<N>,
    rising: Box<[Ray<N>]>,
    falling: Box<[Ray<N>]>,
    /// Most pieces have none of these.
    others: Option<Box<OtherMoves<N>>>,
}

struct OtherMoves<const N: usize> {
    hops: Box<[HopRay<N>]>,
    /// The routes whose squares are in no order. Each is open or blocked as a whole.
    lines: Box<[(Line<N>, Targets<N>)]>,
}

impl SimpleMoves<WIDEST> {
    pub fn new(routes: &[Route]) -> Self {
        let (mut leaps, mut rising, mut falling) = (Targets::NONE, Vec::new(), Vec::new());
        let (mut hops, mut unordered) = (Vec::new(), Vec::new());
        // The longest route makes a ray, and the shorter ones along it join that.
        let mut routes: Vec<_> = routes.iter().collect();
        routes.sort_unstable_by_key(|route| usize::MAX - route.passage.over.len());
        for route in routes {
            let Passage { over, screen } = &route.passage;
            match (Order::of(route), *screen) {
                _ if over.is_empty() => leaps.insert(route),
                (Some(Order::Rising), None) => Ray::join(&mut rising, Order::Rising, route),
                (Some(Order::Falling), None) => Ray::join(&mut falling, Order::Falling, route),
                (Some(order), Some(screen)) if HopRay::join(&mut hops, order, route, screen) => {}
                _ => unordered.push(route),
            }
        }
        let others = (!hops.is_empty() || !unordered.is_empty())
            .then(|| Box::new(OtherMoves { hops: hops.into(), lines: lines_of(unordered).into() }));
        Self { leaps, rising: rising.into(), falling: falling.into(), others }
    }

    pub fn resized<const N: usize>(&self) -> SimpleMoves<N> {
        let resized = |others: &OtherMoves<WIDEST>| OtherMoves {
            hops: others.hops.iter().map(HopRay::resized).collect(),
            lines: others.lines.iter().map(|(line, targets)| (line.resized(), targets.resized())).collect(),
        };
        SimpleMoves {
            leaps: self.leaps.resized(),
            rising: self.rising.iter().map(Ray::resized).collect(),
            falling: self.falling.iter().map(Ray::resized).collect(),
            others: self.others.as_deref().map(resized).map(Box::new),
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
            ray.add_targets(&mut targets, Order::Rising, !empty);
        }
        for ray in &self.falling {
            ray.add_targets(&mut targets, Order::Falling, !empty);
        }
        if let Some(others) = &self.others {
            for hop in &others.hops {
                hop.add_targets(&mut targets, !empty);
            }
            for (line, beyond) in &others.lines {
                if line.is_open(!empty) {
                    targets.add(*beyond, Bitboard::ALL);
                }
            }
        }
        targets
    }
}
