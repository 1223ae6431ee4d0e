//! Moves that bit sets can generate: to an empty square or onto an enemy, over squares that must be empty.
//!
//! Leapers, riders, lame leapers and bent riders all come to this, however their code is written.

use std::collections::BTreeMap;

use smallvec::SmallVec;
use zrf_rules::{Square, interpreter::Effect};

use super::Set;
use crate::ground::{Colours, Diagrams, Node, NodeId, Path};

/// The nodes on all the paths of a diagram that are looked at before it is taken to be no simple one.
pub(super) const MOST_PATH_NODES: usize = 600;

/// What happens to the piece on its new square: changes of type and of attributes.
pub(super) type Arrival = SmallVec<[Effect; 2]>;

/// One way to one square.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    pub target: Square,
    /// Sorted.
    pub over: Vec<Square>,
    pub is_capture: bool,
}

/// The routes of a block's diagram and their common arrival, if all its moves are simple.
pub(super) fn routes(
    diagrams: &Diagrams,
    root: NodeId,
    start: Square,
) -> Option<(Vec<Route>, Option<Arrival>)> {
    let (mut routes, mut common) = (Vec::new(), None);
    diagrams.paths(root, MOST_PATH_NODES, |path, node| {
        let Node::Add { step, .. } = node else { return None };
        let step = diagrams.step(step);
        let &[(from, target)] = &step.legs[..] else { return None };
        let is_plain = !step.add.is_copy && step.add.continuation.is_none() && step.add.promotions.len() <= 1;
        let colours = path.colours_of(target);
        (is_plain && from == start && target != start && !colours.includes(Colours::FRIEND)).then_some(())?;

        let changes = path.effects.iter().map(|&(square, effect)| {
            (square == target && matches!(effect, Effect::ChangeType(_) | Effect::SetAttribute(..)))
                .then_some(effect)
        });
        let promotion = step.add.promotions.iter().map(|&kind| Some(Effect::ChangeType(kind)));
        let arrival: Arrival = changes.chain(promotion).collect::<Option<_>>()?;
        (*common.get_or_insert_with(|| arrival.clone()) == arrival).then_some(())?;

        let over = squares_to_pass(path, target)?;
        for (colour, is_capture) in [(Colours::EMPTY, false), (Colours::ENEMY, true)] {
            routes.extend(colours.includes(colour).then(|| Route { target, over: over.clone(), is_capture }));
        }
        Some(())
    })?;
    Some((routes, common))
}

/// The sets of squares of which one must be empty for a strike, if nothing else matters to it.
pub(super) fn lines_of_fire<const N: usize>(
    diagrams: &Diagrams,
    root: NodeId,
    target: Square,
) -> Option<Vec<Set<N>>> {
    let mut lines = Vec::new();
    diagrams.paths(root, MOST_PATH_NODES, |path, _| {
        lines.push(squares_to_pass(path, target)?.into_iter().collect());
        Some(())
    })?;
    Some(lines)
}

fn squares_to_pass(path: &Path, target: Square) -> Option<Vec<Square>> {
    let others = path.colours.iter().filter(|&&(square, _)| square != target);
    let mut over: Vec<_> = others
        .map(|&(square, colours)| (colours == Colours::EMPTY).then_some(square))
        .collect::<Option<_>>()?;
    over.sort_unstable();
    path.others.is_empty().then_some(over)
}

#[derive(Clone, Copy)]
struct Targets<const N: usize> {
    quiet: Set<N>,
    captures: Set<N>,
}

impl<const N: usize> Targets<N> {
    const NONE: Self = Self { quiet: Set::EMPTY, captures: Set::EMPTY };

    fn insert(&mut self, route: &Route) {
        *(if route.is_capture { &mut self.captures } else { &mut self.quiet }) |= Set::of(route.target);
    }

    #[inline(always)]
    fn add(&mut self, other: Self, within: Set<N>) {
        self.quiet |= other.quiet & within;
        self.captures |= other.captures & within;
    }
}

/// Squares that block, and the targets that they can cut off.
struct Line<const N: usize> {
    squares: Set<N>,
    targets: Targets<N>,
}

/// The simple moves of one piece from one square.
pub(super) struct Simple<const N: usize> {
    leaps: Targets<N>,
    /// Lines whose squares come in the order of their numbers. The first piece on one is the last target.
    rising: Box<[Line<N>]>,
    falling: Box<[Line<N>]>,
    /// Lines in no such order, which must be wholly empty.
    crooked: Box<[Line<N>]>,
}

impl<const N: usize> Simple<N> {
    pub fn new(mut routes: Vec<Route>) -> Self {
        let mut leaps = Targets::NONE;
        let (mut rising, mut falling) = (Vec::new(), Vec::new());
        let mut crooked = BTreeMap::new();
        // The longest route makes a line, and the shorter ones along it join that.
        routes.sort_unstable_by_key(|route| usize::MAX - route.over.len());
        for route in &routes {
            let (over, target) = (route.over.iter().copied().collect::<Set<N>>(), Set::of(route.target));
            let (lines, side) = match route.over[..] {
                [] => {
                    leaps.insert(route);
                    continue;
                }
                [.., last] if last < route.target => (&mut rising, target.up_to_first()),
                [first, ..] if first > route.target => (&mut falling, target.down_to_last()),
                _ => {
                    crooked
                        .entry(&route.over)
                        .or_insert(Line { squares: over, targets: Targets::NONE })
                        .targets
                        .insert(route);
                    continue;
                }
            };
            let index = lines
                .iter()
                .position(|line: &Line<N>| line.squares & side & !target == over)
                .unwrap_or_else(|| {
                    lines.push(Line { squares: over, targets: Targets::NONE });
                    lines.len() - 1
                });
            lines[index].targets.insert(route);
        }
        Self {
            leaps,
            rising: rising.into(),
            falling: falling.into(),
            crooked: crooked.into_values().collect(),
        }
    }

    #[inline(always)]
    pub fn targets(&self, empty: Set<N>, enemies: Set<N>) -> Set<N> {
        let (quiet, captures) = self.reach(empty);
        quiet & empty | captures & enemies
    }

    /// The squares that it could move to if they were empty, and those on which it could take an enemy.
    #[inline(always)]
    pub fn reach(&self, empty: Set<N>) -> (Set<N>, Set<N>) {
        let mut open = self.leaps;
        for line in &self.rising {
            open.add(line.targets, (line.squares & !empty).up_to_first());
        }
        for line in &self.falling {
            open.add(line.targets, (line.squares & !empty).down_to_last());
        }
        for line in &self.crooked {
            if !line.squares.meets(!empty) {
                open.add(line.targets, Set::ALL);
            }
        }
        (open.quiet, open.captures)
    }
}
