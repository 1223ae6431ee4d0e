//! Rays: routes that run through rising or falling square numbers, so that a bit scan finds the first piece on them.

use zrf_rules::Square;

use super::{routes::Route, simple::Targets};
use crate::fast::bitboard::{Bitboard, WIDEST, WideBitboard};

/// The way in which the square numbers run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Rising,
    Falling,
}

impl Order {
    /// `None` unless the route passes over squares, and its target is beyond them all.
    pub fn of(route: &Route) -> Option<Self> {
        match route.passage.over[..] {
            [.., last] if last < route.target => Some(Self::Rising),
            [first, ..] if first > route.target => Some(Self::Falling),
            _ => None,
        }
    }

    /// The squares up to and including the first of `squares` in this order, or all if there is none.
    #[inline(always)]
    fn through_first<const N: usize>(self, squares: Bitboard<N>) -> Bitboard<N> {
        match self {
            Self::Rising => squares.up_to_first(),
            Self::Falling => squares.down_to_last(),
        }
    }

    fn before(self, square: Square) -> WideBitboard {
        self.through_first(Bitboard::of(square)) & !Bitboard::of(square)
    }
}

/// Squares that can block, and the targets that they cut off.
#[derive(Clone)]
pub struct Ray<const N: usize> {
    blockers: Bitboard<N>,
    targets: Targets<N>,
}

impl Ray<WIDEST> {
    const EMPTY: Self = Self { blockers: Bitboard::EMPTY, targets: Targets::NONE };

    /// Adds a route to the ray that it runs along, or else to a new one.
    pub fn join(rays: &mut Vec<Self>, order: Order, route: &Route) {
        let over = route.passage.over.iter().copied().collect();
        if !rays.iter_mut().any(|ray| ray.try_add(order, route, over)) {
            let mut ray = Self::EMPTY;
            ray.try_add(order, route, over);
            rays.push(ray);
        }
    }

    /// Adds a route's target, if the ray is empty or has just the squares `over` before it.
    fn try_add(&mut self, order: Order, route: &Route, over: WideBitboard) -> bool {
        if (self.targets.quiet | self.targets.captures).is_empty() {
            self.blockers = over;
        }
        let fits = self.blockers & order.before(route.target) == over;
        if fits {
            self.targets.insert(route);
        }
        fits
    }

    pub fn resized<const N: usize>(&self) -> Ray<N> {
        Ray { blockers: self.blockers.resized(), targets: self.targets.resized() }
    }
}

impl<const N: usize> Ray<N> {
    /// Adds the targets up to the first occupied blocker.
    #[inline(always)]
    pub fn add_targets(&self, targets: &mut Targets<N>, order: Order, occupied: Bitboard<N>) {
        targets.add(self.targets, order.through_first(self.blockers & occupied));
    }
}

/// A ray on which the first piece is a hopper's screen.
pub struct HopRay<const N: usize> {
    order: Order,
    squares: Bitboard<N>,
    /// For each of those squares in order, the ray that goes on from a screen on it.
    beyond: Vec<Ray<N>>,
}

impl HopRay<WIDEST> {
    /// Adds a route to the ray that it runs along, or else to a new one. It fails if it turns off beyond the screen.
    pub fn join(rays: &mut Vec<Self>, order: Order, route: &Route, screen: Square) -> bool {
        let over: WideBitboard = route.passage.over.iter().copied().collect();
        let to_screen = order.through_first(Bitboard::of(screen));
        let runs_along = |ray: &Self| ray.order == order && ray.squares & to_screen == over & to_screen;
        let index = rays.iter().position(runs_along).unwrap_or_else(|| {
            rays.push(Self { order, squares: over, beyond: vec![Ray::EMPTY; route.passage.over.len()] });
            rays.len() - 1
        });
        rays[index].beyond[(over & to_screen).len() as usize - 1].try_add(order, route, over & !to_screen)
    }

    pub fn resized<const N: usize>(&self) -> HopRay<N> {
        HopRay {
            order: self.order,
            squares: self.squares.resized(),
            beyond: self.beyond.iter().map(Ray::resized).collect(),
        }
    }
}

impl<const N: usize> HopRay<N> {
    /// Adds the targets beyond the screen, if there is one.
    #[inline(always)]
    pub fn add_targets(&self, targets: &mut Targets<N>, occupied: Bitboard<N>) {
        let pieces = self.squares & occupied;
        if !pieces.is_empty() {
            let to_screen = self.squares & self.order.through_first(pieces);
            self.beyond[to_screen.len() as usize - 1].add_targets(targets, self.order, occupied);
        }
    }
}
