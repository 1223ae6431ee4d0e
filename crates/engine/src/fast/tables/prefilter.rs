//! Quick tests that rule out most general moves without walking their diagrams.

use zrf_rules::Square;

use crate::{
    fast::{
        bitboard::{Bitboard, WIDEST},
        blocks::{Body, Runnable},
        board::{SquareKind, View},
    },
    ground::{Atom, Diagrams, Node, NodeId},
};

/// A square that must be of one of some kinds before a block can add anything.
pub struct Precondition {
    pub square: Square,
    pub kinds: Vec<SquareKind>,
}

/// The tests at the top of a block's diagram that end it if they fail, the least likely to pass first.
pub fn preconditions(diagrams: &Diagrams, block: Runnable) -> Vec<Precondition> {
    let mut found = Vec::new();
    let Body::Diagram(mut id) = block.body else { return found };
    loop {
        id = match diagrams[id] {
            Node::Queue { next, .. } => next,
            Node::Test { atom, yes, no } if yes == NodeId::END || no == NodeId::END => {
                let answer = no == NodeId::END;
                match atom {
                    Atom::LastFrom(square) | Atom::LastTo(square) if answer => {
                        found.push(Precondition { square, kinds: vec![SquareKind::LastMove] });
                    }
                    Atom::Holds(square, class) => {
                        let kinds = SquareKind::of_colours(class.colours_if(answer)).collect();
                        found.push(Precondition { square, kinds });
                    }
                    _ => {}
                }
                if answer { yes } else { no }
            }
            _ => break,
        };
    }
    // Each kind is taken to be twice as common as the one before it.
    found.sort_by_key(|precondition| precondition.kinds.iter().map(|&kind| 1 << kind as u8).sum::<u8>());
    found
}

/// One precondition of each of some blocks. Unless one of these squares is of its kind, none of them has a move.
pub struct Prefilter<const N: usize>(View<N>);

impl Prefilter<WIDEST> {
    pub fn new(diagrams: &Diagrams, blocks: &[Runnable]) -> Self {
        let mut squares = View::EMPTY;
        for &block in blocks {
            match preconditions(diagrams, block).first() {
                Some(first) => first.kinds.iter().for_each(|&kind| squares[kind].insert(first.square)),
                // This always passes, since the piece itself is a friend.
                None => squares[SquareKind::Friend] = Bitboard::ALL,
            }
        }
        Self(squares)
    }

    pub fn resized<const N: usize>(&self) -> Prefilter<N> {
        Prefilter(self.0.resized())
    }
}

impl<const N: usize> Prefilter<N> {
    /// Whether any of the blocks may have a move.
    #[inline(always)]
    pub fn passes(&self, view: &View<N>) -> bool {
        self.0.intersects(view)
    }
}
