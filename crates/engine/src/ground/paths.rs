//! The paths through a diagram to each of its moves.

use std::collections::BTreeMap;

use zrf_rules::{
    Player, Rules, Square,
    interpreter::{Effect, Piece},
};

use super::{Atom, Class, Colours, Diagrams, MoveId, Node, NodeId};

/// A path condition: what must hold for a move, with the effects that it then has.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path {
    /// The colours that each tested square may still have.
    pub colours: Vec<(Square, Colours)>,
    /// The tests that ask about more than colour, with their answers.
    pub others: Vec<(Atom, bool)>,
    /// The effects in the queue.
    pub effects: Vec<(Square, Effect)>,
}

impl Path {
    /// The colours that a square may have on this path.
    pub fn colours_of(&self, square: Square) -> Colours {
        self.colours.iter().find(|(named, _)| *named == square).map_or(Colours::ANY, |&(_, colours)| colours)
    }

    /// Whether the path can be taken, for all that it asks about one square, if that holds `content`.
    pub fn allows(&self, square: Square, content: Option<Piece>, mover: Player, rules: &Rules) -> bool {
        let colour = [Class::Empty, Class::Friend, Class::Enemy]
            .into_iter()
            .find(|class| class.has(content, mover, rules));
        colour.is_some_and(|colour| self.colours_of(square).includes(colour.colours_if(true)))
            && self.others.iter().all(|&(atom, answer)| match atom {
                Atom::Holds(tested, class) if tested == square => class.has(content, mover, rules) == answer,
                _ => true,
            })
    }

    /// Adds an answer, and tells whether the path can still be taken.
    fn assume(&mut self, atom: Atom, answer: bool) -> bool {
        if let Atom::Holds(square, class) = atom {
            let before = self.colours_of(square);
            let colours = before.and(class.colours_if(answer));
            match self.colours.iter_mut().find(|(named, _)| *named == square) {
                Some(entry) => entry.1 = colours,
                None => self.colours.push((square, colours)),
            }
            if colours == Colours::NONE || class.is_colour() || before == Colours::EMPTY {
                return colours != Colours::NONE;
            }
        }
        if !self.others.contains(&(atom, answer)) {
            self.others.push((atom, answer));
        }
        !self.others.contains(&(atom, !answer))
    }

    /// Keeps only what holds on the other path too.
    fn join(&mut self, other: &Self) {
        self.colours
            .iter_mut()
            .for_each(|(square, colours)| *colours = colours.or(other.colours_of(*square)));
        self.colours.retain(|&(_, colours)| colours != Colours::ANY);
        self.others.retain(|answer| other.others.contains(answer));
        self.effects.retain(|effect| other.effects.contains(effect));
    }
}

impl Diagrams {
    /// Calls `visit` at each `Add` and `Hit`, once for every path to it that is not plainly impossible.
    ///
    /// It gives up with `None` when `visit` does, or after `most_nodes`: paths can be exponentially many.
    pub fn paths(
        &self,
        root: NodeId,
        mut most_nodes: usize,
        mut visit: impl FnMut(&Path, Node) -> Option<()>,
    ) -> Option<()> {
        let mut pending = vec![(root, Path::default())];
        while let Some((mut id, mut path)) = pending.pop() {
            while id != NodeId::END {
                most_nodes = most_nodes.checked_sub(1)?;
                id = match self[id] {
                    Node::End => NodeId::END,
                    Node::Hit => visit(&path, Node::Hit).map(|()| NodeId::END)?,
                    Node::Queue { square, effect, next } => {
                        path.effects.push((square, effect));
                        next
                    }
                    node @ Node::Add { next, .. } => {
                        visit(&path, node)?;
                        path.effects.clear();
                        next
                    }
                    Node::Test { atom, yes, no } => {
                        let (next, answer) = if yes == NodeId::END { (no, false) } else { (yes, true) };
                        if answer && no != NodeId::END {
                            let mut other = path.clone();
                            pending.extend(other.assume(atom, false).then_some((no, other)));
                        }
                        if path.assume(atom, answer) { next } else { NodeId::END }
                    }
                };
            }
        }
        Some(())
    }

    /// Each move of a diagram once, with what all the paths to it have in common.
    pub fn common_paths(&self, root: NodeId) -> BTreeMap<MoveId, Path> {
        fn join_at<Key: Ord>(paths: &mut BTreeMap<Key, Path>, key: Key, path: Path) {
            paths.entry(key).and_modify(|known| known.join(&path)).or_insert(path);
        }
        let (mut pending, mut moves) = (BTreeMap::from([(root, Path::default())]), BTreeMap::new());
        while let Some((id, mut path)) = pending.pop_last() {
            match self[id] {
                Node::End | Node::Hit => {}
                Node::Queue { square, effect, next } => {
                    path.effects.push((square, effect));
                    join_at(&mut pending, next, path);
                }
                Node::Add { step, next } => {
                    join_at(&mut moves, step, path.clone());
                    join_at(&mut pending, next, Path { effects: Vec::new(), ..path });
                }
                Node::Test { atom, yes, no } => {
                    for (next, answer, mut path) in [(yes, true, path.clone()), (no, false, path)] {
                        if path.assume(atom, answer) {
                            join_at(&mut pending, next, path);
                        }
                    }
                }
            }
        }
        moves
    }
}
