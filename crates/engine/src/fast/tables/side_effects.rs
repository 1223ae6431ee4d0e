//! Moves that would be simple but for their side effects, such as on a counter on a hidden square.
//!
//! While those side effects cannot matter to check, perft can count such moves from a bitboard without making them.

use zrf_rules::{PieceType, Rules, interpreter::Effect};

use super::{
    prefilter::Prefilter,
    routes::{Route, RouteGroup, SimpleRoutes},
    simple::SimpleMoves,
};
use crate::{
    fast::{
        bitboard::{Bitboard, WIDEST, WideBitboard},
        blocks::{Body, Mover, Runnable},
    },
    ground::{Diagrams, Node},
};

/// The moves of one piece from one square, with their side effects left out.
pub struct CountableMoves<const N: usize> {
    /// The simple moves, and those that are simple but for side effects.
    pub moves: SimpleMoves<N>,
    /// The squares of the side effects.
    pub touched: Bitboard<N>,
    /// Those on which a piece may change sides.
    pub flipped: Bitboard<N>,
    /// The prefilter of the general blocks that are not included.
    pub other_blocks: Prefilter<N>,
}

/// The squares on which a block has each harmless kind of side effect.
#[derive(Clone, Copy)]
struct SideEffects {
    created: WideBitboard,
    captured: WideBitboard,
    flipped: WideBitboard,
}

impl SideEffects {
    const NONE: Self = Self { created: Bitboard::EMPTY, captured: Bitboard::EMPTY, flipped: Bitboard::EMPTY };
}

impl CountableMoves<WIDEST> {
    /// `routes` are the piece's simple moves, and `general` its other blocks. `None` if nothing is gained.
    pub fn new(
        rules: &Rules,
        diagrams: &mut Diagrams,
        mover: Mover,
        mut routes: Vec<Route>,
        general: &[Runnable],
    ) -> Option<Self> {
        let royal = &rules.roles[mover.piece.owner].royal;
        if royal.contains(&mover.piece.kind) || rules.options.recycle_promotions {
            return None;
        }
        let (mut all, mut other_blocks) = (SideEffects::NONE, Vec::new());
        for &block in general {
            let Some((found, effects)) = split_off_side_effects(diagrams, mover, royal, block, &routes)
            else {
                other_blocks.push(block);
                continue;
            };
            routes.extend(found);
            all.created |= effects.created;
            all.captured |= effects.captured;
            all.flipped |= effects.flipped;
        }
        let SideEffects { created, captured, flipped } = all;
        let touched = created | captured | flipped;
        // A flip is allowed only on immobile pieces, so it must not be able to make one of those royal.
        let has_immobile_royal = royal.iter().any(|&kind| rules.pieces[kind].moves.is_empty());
        if touched.is_empty() || created.intersects(flipped) || !flipped.is_empty() && has_immobile_royal {
            return None;
        }
        let other_blocks = Prefilter::new(diagrams, &other_blocks);
        Some(Self { moves: SimpleMoves::new(&routes), touched, flipped, other_blocks })
    }

    pub fn resized<const N: usize>(&self) -> CountableMoves<N> {
        CountableMoves {
            moves: self.moves.resized(),
            touched: self.touched.resized(),
            flipped: self.flipped.resized(),
            other_blocks: self.other_blocks.resized(),
        }
    }
}

/// The routes and side effects of a block, if it has side effects, they are harmless, and the rest is simple.
fn split_off_side_effects(
    diagrams: &mut Diagrams,
    mover: Mover,
    royal: &[PieceType],
    block: Runnable,
    known_routes: &[Route],
) -> Option<(Vec<Route>, SideEffects)> {
    let Body::Diagram(root) = block.body else { return None };
    let nodes: Vec<_> = diagrams.reachable(root).into_iter().map(|id| diagrams[id]).collect();
    let mut move_ends = WideBitboard::of(mover.start);
    for node in &nodes {
        if let Node::Add { step, .. } = *node {
            diagrams.ground_move(step).legs.iter().for_each(|&(_, to)| move_ends.insert(to));
        }
    }
    let bare = diagrams.without_effects(root, |square| !move_ends.contains(square));
    if bare == root {
        return None;
    }
    let [RouteGroup { arrival, routes }] =
        SimpleRoutes::of(diagrams, bare, mover.start)?.groups.try_into().ok()?;
    let becomes_royal =
        arrival.iter().any(|effect| matches!(effect, Effect::ChangeType(kind) if royal.contains(kind)));
    // Two routes to one square could be two moves that differ in their side effects.
    let has_rival = |route: &Route| {
        let is_alike = |other: &&Route| (other.target, other.is_capture) == (route.target, route.is_capture);
        routes.iter().chain(known_routes).filter(is_alike).count() > 1
    };
    if becomes_royal || routes.iter().any(has_rival) {
        return None;
    }

    let mut effects = SideEffects::NONE;
    for node in nodes {
        let Node::Queue { square, effect, .. } = node else { continue };
        match effect {
            _ if move_ends.contains(square) => {}
            Effect::Create(owner, kind) if owner == mover.piece.owner && !royal.contains(&kind) => {
                effects.created.insert(square);
            }
            Effect::Capture => effects.captured.insert(square),
            Effect::Flip | Effect::ChangeOwner(_) => effects.flipped.insert(square),
            _ => return None,
        }
    }
    Some((routes, effects))
}
