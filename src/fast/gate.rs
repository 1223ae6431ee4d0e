//! A quick test that rules out most general moves without walking their diagrams.

use super::{
    Set,
    tables::{Body, Runnable},
};
use crate::ground::{Atom, Colours, Diagrams, Node, NodeId};

/// The squares of each colour as one owner sees them, and the ends of the last move.
#[derive(Clone, Copy)]
pub(super) struct View<const N: usize> {
    pub empty: Set<N>,
    pub friends: Set<N>,
    pub enemies: Set<N>,
    pub last: Set<N>,
}

impl<const N: usize> View<N> {
    pub const NOTHING: Self =
        Self { empty: Set::EMPTY, friends: Set::EMPTY, enemies: Set::EMPTY, last: Set::EMPTY };
}

/// Some blocks have no move unless one of these squares is of that kind.
pub(super) struct Gate<const N: usize>(pub View<N>);

impl<const N: usize> Gate<N> {
    pub fn new(diagrams: &Diagrams, blocks: &[Runnable]) -> Self {
        let mut gate = View::NOTHING;
        for block in blocks {
            let need = if let Body::Diagram(root) = block.body { rarest_need(diagrams, root) } else { None };
            match need {
                Some((Atom::LastFrom(square) | Atom::LastTo(square), _)) => gate.last.insert(square),
                Some((Atom::Holds(square, _), colours)) => {
                    let sets = [
                        (Colours::EMPTY, &mut gate.empty),
                        (Colours::FRIEND, &mut gate.friends),
                        (Colours::ENEMY, &mut gate.enemies),
                    ];
                    sets.into_iter()
                        .filter(|(colour, _)| colours.includes(*colour))
                        .for_each(|(_, set)| set.insert(square));
                }
                // The piece itself is a friend.
                _ => gate.friends = Set::ALL,
            }
        }
        Self(gate)
    }

    #[inline(always)]
    pub fn is_open(&self, view: &View<N>) -> bool {
        let Self(gate) = self;
        !(gate.empty & view.empty
            | gate.friends & view.friends
            | gate.enemies & view.enemies
            | gate.last & view.last)
            .is_empty()
    }
}

/// Of the tests that a diagram must pass before it can add anything, the one least likely to pass.
fn rarest_need(diagrams: &Diagrams, mut id: NodeId) -> Option<(Atom, Colours)> {
    let mut needs = Vec::new();
    loop {
        id = match diagrams[id] {
            Node::Queue { next, .. } => next,
            Node::Test { atom, yes, no } if yes == NodeId::END || no == NodeId::END => {
                let answer = no == NodeId::END;
                match atom {
                    Atom::LastFrom(_) | Atom::LastTo(_) if answer => return Some((atom, Colours::ANY)),
                    Atom::Holds(_, class) => {
                        needs.push((atom, if answer { class.colours().0 } else { class.colours().1 }))
                    }
                    _ => {}
                }
                if answer { yes } else { no }
            }
            _ => break,
        };
    }
    let odds = [(Colours::ENEMY, 1), (Colours::FRIEND, 2), (Colours::EMPTY, 4)];
    needs.into_iter().min_by_key(|&(_, colours)| {
        odds.iter().filter(|(colour, _)| colours.includes(*colour)).map(|(_, odds)| odds).sum::<u8>()
    })
}
