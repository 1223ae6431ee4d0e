//! Replaces every name by a random one.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use super::OldNames;
use crate::{
    names::{Declarations, NameKind, NameVisitor, labels},
    sexpr::Node,
};

pub fn rename(game: &mut Node, rng: &mut Rng) -> OldNames {
    let names = Declarations::of(game);
    let mut generator = NameGenerator { rng, taken: HashSet::new(), new_names: HashMap::new() };
    let mut old_names: OldNames =
        names.squares.iter().map(|old| (generator.square(old), old.clone())).collect();
    let visit = &mut |kind, word: &mut String| {
        let new = match kind {
            NameKind::Number | NameKind::EndCondition => return,
            NameKind::Square => generator.square(word),
            NameKind::Player if word.starts_with('?') => format!("?{}", generator.word(kind, word)),
            _ => generator.word(kind, word),
        };
        old_names.insert(new.clone(), std::mem::replace(word, new));
    };
    NameVisitor { names: &names, visit }.game(game);

    for grid in game.parts_mut("board").flat_map(|board| board.parts_mut("grid")) {
        for dimension in grid.parts_mut("dimensions").flat_map(Node::arguments_mut) {
            let new: Vec<_> = labels(dimension).iter().map(|label| generator.square(label)).collect();
            dimension.list()[0] = Node::Text(new.join("/"));
        }
    }
    // These would give the old names away.
    for piece in game.parts_mut("piece") {
        piece.list().retain(|part| !["help", "description", "notation", "image"].contains(&part.head()));
    }
    old_names
}

struct NameGenerator<'r> {
    rng: &'r mut Rng,
    taken: HashSet<String>,
    new_names: HashMap<(NameKind, String), String>,
}

impl NameGenerator<'_> {
    /// Letter by letter, so that joined labels still spell the name of their square.
    fn square(&mut self, name: &str) -> String {
        name.chars().map(|letter| self.new_name(NameKind::Square, &letter.to_string(), 1)).collect()
    }

    /// Its length is odd, and that of a square is even, so that the two never collide.
    fn word(&mut self, kind: NameKind, name: &str) -> String {
        self.new_name(kind, name, 4)
    }

    /// A capital, which no keyword has, and `length` more letters.
    fn new_name(&mut self, kind: NameKind, old: &str, length: usize) -> String {
        let fresh = || loop {
            let mut new = self.rng.uppercase().to_string();
            new.extend((0..length).map(|_| self.rng.lowercase()));
            // No square may come to be called `Pass`.
            if new != "Pa" && self.taken.insert(new.clone()) {
                return new;
            }
        };
        self.new_names.entry((kind, old.into())).or_insert_with(fresh).clone()
    }
}
