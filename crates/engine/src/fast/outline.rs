//! Moves that would be simple but for what they do elsewhere, such as to a counter on a hidden square.
//!
//! While those side effects cannot matter to check, such moves can be counted without being made.

use zrf_rules::{
    Rules, Square,
    interpreter::{Effect, Piece},
};

use super::{
    Set,
    gate::Gate,
    simple::{self, Route, Simple},
    tables::{Body, Runnable},
};
use crate::ground::{Diagrams, Node};

pub(super) struct Outline<const N: usize> {
    /// The simple moves, and these.
    pub moves: Simple<N>,
    /// The squares of the side effects.
    pub touched: Set<N>,
    /// Those on which a piece may change sides.
    pub flipped: Set<N>,
    /// The gate of the general blocks that have no outline.
    pub gate: Gate<N>,
}

impl<const N: usize> Outline<N> {
    /// `routes` are the piece's simple moves, and `general` its other blocks.
    pub fn new(
        rules: &Rules,
        diagrams: &mut Diagrams,
        (piece, start): (Piece, Square),
        mut routes: Vec<Route>,
        general: &[Runnable],
    ) -> Option<Self> {
        let is_royal = |kind| rules.roles[piece.owner].royal.contains(&kind);
        let (mut created, mut captured, mut flipped) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        let mut others = Vec::new();
        for &block in
            general.iter().filter(|_| N > 0 && !is_royal(piece.kind) && !rules.options.recycle_promotions)
        {
            let mut outlined = || {
                let Body::Diagram(root) = block.body else { return None };
                let nodes: Vec<_> = diagrams.below(root).into_iter().map(|id| diagrams[id]).collect();
                let mut path = Set::<N>::of(start);
                for node in &nodes {
                    if let Node::Add { step, .. } = *node {
                        diagrams.step(step).legs.iter().for_each(|&(_, to)| path.insert(to));
                    }
                }
                let bare = diagrams.without_effects(root, |square| !path.contains(square));
                let (found, arrival) = simple::routes(diagrams, bare, start).filter(|_| bare != root)?;
                let crowns = arrival?
                    .iter()
                    .any(|&effect| matches!(effect, Effect::ChangeType(kind) if is_royal(kind)));
                // With a second route to a square, there could be a second move to it.
                let is_only_route = |route: &Route| {
                    let same =
                        |other: &&Route| (other.target, other.is_capture) == (route.target, route.is_capture);
                    found.iter().chain(&routes).filter(same).count() == 1
                };
                (!crowns && found.iter().all(is_only_route)).then_some(())?;
                let mut sides = [Set::EMPTY; 3];
                for node in nodes {
                    match node {
                        Node::Queue { square, .. } if path.contains(square) => {}
                        Node::Queue { square, effect: Effect::Create(owner, kind), .. }
                            if owner == piece.owner && !is_royal(kind) =>
                        {
                            sides[0].insert(square)
                        }
                        Node::Queue { square, effect: Effect::Capture, .. } => sides[1].insert(square),
                        Node::Queue { square, effect: Effect::Flip | Effect::ChangeOwner(_), .. } => {
                            sides[2].insert(square)
                        }
                        Node::Queue { .. } => return None,
                        _ => {}
                    }
                }
                Some((found, sides))
            };
            match outlined() {
                Some((found, [creates, captures, flips])) => {
                    routes.extend(found);
                    (created, captured, flipped) = (created | creates, captured | captures, flipped | flips);
                }
                None => others.push(block),
            }
        }
        let touched = created | captured | flipped;
        // A piece with no moves that changes sides must not become a royal one.
        let has_idle_royal =
            rules.roles[piece.owner].royal.iter().any(|&kind| rules.pieces[kind].moves.is_empty());
        (!touched.is_empty() && !created.meets(flipped) && (flipped.is_empty() || !has_idle_royal)).then(
            || Self { moves: Simple::new(routes), touched, flipped, gate: Gate::new(diagrams, &others) },
        )
    }
}
