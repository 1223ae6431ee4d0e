//! Recognises simple moves: to an empty square or onto an enemy, over squares that must be empty.
//!
//! Leapers, riders, lame leapers and bent riders all come to this, however their code is written. So do hoppers, for
//! which one of the squares holds a screen.

use zrf_rules::{Square, interpreter::Effect, program::Add};

use super::line::Passage;
use crate::{
    fast::moves::ArrivalEffects,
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
            // Other routes with a screen are many and share no ray, so their diagram is quicker.
            let passage = Passage::of(path, target)
                .filter(|passage| passage.screen.is_none() || passage.is_straight(start, target))?;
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
