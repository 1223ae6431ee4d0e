//! Quick tests that rule out most general moves without walking their diagrams.

use std::ops::Index;

use zrf_rules::Square;

use super::{
    Set,
    tables::{Body, Runnable},
};
use crate::ground::{Atom, Colours, Diagrams, Node, NodeId};

/// A kind of square as the mover sees it. The rarest come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// An end of the last move.
    Last,
    Enemy,
    Friend,
    Empty,
}

const COLOURS: [(Kind, Colours); 3] =
    [(Kind::Enemy, Colours::ENEMY), (Kind::Friend, Colours::FRIEND), (Kind::Empty, Colours::EMPTY)];

/// A set of squares for each kind.
#[derive(Clone, Copy)]
pub(super) struct View<const N: usize>(pub [Set<N>; 4]);

impl<const N: usize> View<N> {
    /// The board once a friend has moved, and the `vacated` squares are empty. They include `from`.
    #[inline(always)]
    pub fn after(&self, from: Square, to: Square, vacated: Set<N>) -> Self {
        let empty = (self[Kind::Empty] | vacated) & !Set::of(to);
        let friends = self[Kind::Friend] & !vacated | Set::of(to);
        Self([Set::of(from) | Set::of(to), !(empty | friends), friends, empty])
    }

    pub fn of_colours(&self, colours: Colours) -> Set<N> {
        let kinds = COLOURS.into_iter().filter(|&(_, colour)| colours.includes(colour));
        kinds.fold(Set::EMPTY, |squares, (kind, _)| squares | self[kind])
    }
}

impl<const N: usize> Index<Kind> for View<N> {
    type Output = Set<N>;

    #[inline(always)]
    fn index(&self, kind: Kind) -> &Set<N> {
        &self.0[kind as usize]
    }
}

/// Some blocks have no move unless one of these squares is of its kind.
pub(super) struct Gate<const N: usize>(View<N>);

impl<const N: usize> Gate<N> {
    pub const SHUT: Self = Self(View([Set::EMPTY; 4]));

    pub fn new(diagrams: &Diagrams, blocks: &[Runnable]) -> Self {
        let mut gate = Self::SHUT;
        for &block in blocks {
            match needs(diagrams, block).first() {
                Some((kinds, square)) => {
                    kinds.iter().for_each(|&kind| gate.0.0[kind as usize].insert(*square))
                }
                // The piece itself is a friend.
                None => gate.0.0[Kind::Friend as usize] = Set::ALL,
            }
        }
        gate
    }

    #[inline(always)]
    pub fn is_open(&self, view: &View<N>) -> bool {
        !(0..4).fold(Set::EMPTY, |open, kind| open | self.0.0[kind] & view.0[kind]).is_empty()
    }
}

/// Squares that must each be of one of some kinds before a block can add anything, the least likely first.
pub(super) fn needs(diagrams: &Diagrams, block: Runnable) -> Vec<(Vec<Kind>, Square)> {
    let mut needs: Vec<(Vec<Kind>, Square)> = Vec::new();
    let Body::Diagram(mut id) = block.body else { return needs };
    loop {
        id = match diagrams[id] {
            Node::Queue { next, .. } => next,
            Node::Test { atom, yes, no } if yes == NodeId::END || no == NodeId::END => {
                let answer = no == NodeId::END;
                match atom {
                    Atom::LastFrom(square) | Atom::LastTo(square) if answer => {
                        needs.push((vec![Kind::Last], square))
                    }
                    Atom::Holds(square, class) => {
                        let colours = if answer { class.colours().0 } else { class.colours().1 };
                        let kinds = COLOURS.into_iter().filter(|&(_, colour)| colours.includes(colour));
                        needs.push((kinds.map(|(kind, _)| kind).collect(), square));
                    }
                    _ => {}
                }
                if answer { yes } else { no }
            }
            _ => break,
        };
    }
    needs.sort_by_key(|(kinds, _)| kinds.iter().map(|&kind| 1 << kind as u8).sum::<u8>());
    needs
}
