//! Tests as ZRF conditions. `None` is the condition that always holds.

use super::UNMOVED;
use crate::{Contents, Definition, Fact, PieceSet, Test};

/// The square that is tested.
#[derive(Clone, Copy)]
pub(super) struct Subject<'s> {
    pub definition: &'s Definition,
    /// A direction or square, or else the cursor.
    pub place: Option<&'s str>,
    /// Whether it can be the square that the piece has left, which has the mark and counts as empty.
    pub may_be_origin: bool,
}

pub(super) fn all(conditions: impl IntoIterator<Item = String>) -> Option<String> {
    joined("and", conditions.into_iter().collect())
}

fn joined(operator: &str, mut operands: Vec<String>) -> Option<String> {
    if operands.len() < 2 { operands.pop() } else { Some(format!("({operator} {})", operands.join(" "))) }
}

impl Subject<'_> {
    pub fn ask(self, question: &str) -> String {
        match self.place {
            Some(place) => format!("({question} {place})"),
            None if question.contains(' ') => format!("({question})"),
            None => question.into(),
        }
    }

    /// All of these must hold.
    pub fn passes(self, test: Test) -> Vec<String> {
        let fact = |(fact, answer)| {
            let question = match fact {
                Fact::Attacked => "attacked?",
                Fact::Defended => "defended?",
                Fact::Entered => "last-to?",
                Fact::Left => "last-from?",
            };
            self.ask(&format!("{}{question}", if answer { "" } else { "not-" }))
        };
        self.holds(test.contents).into_iter().chain(test.each_fact().map(fact)).collect()
    }

    fn holds(self, contents: Contents) -> Option<String> {
        let plain = self.holds_plainly(contents)?;
        Some(match (self.may_be_origin, contents.is_empty) {
            (true, true) if contents.friends != PieceSet::ALL => {
                format!("(or {plain} {})", self.ask("marked?"))
            }
            (true, false) if contents.friends != PieceSet::NONE => {
                format!("(and {plain} {})", self.ask("not-marked?"))
            }
            _ => plain,
        })
    }

    /// Off the board a question is false, and its `not-` form is true.
    fn holds_plainly(self, contents: Contents) -> Option<String> {
        let others = !contents & Contents::ANY;
        if contents.is_edge || self.place.is_none() {
            match others {
                Contents::NONE => return None,
                Contents::EMPTY => return Some(self.ask("not-empty?")),
                Contents::FRIEND => return Some(self.ask("not-friend?")),
                Contents::ENEMY => return Some(self.ask("not-enemy?")),
                Contents::ANY if contents.is_edge => return Some(self.ask("not-on-board?")),
                _ if contents.is_edge => return Some(format!("(not {})", self.holds_plainly(others)?)),
                _ => {}
            }
        }
        if others == Contents::NONE {
            return Some(self.ask("on-board?"));
        }
        let sides = [("friend?", contents.friends), ("enemy?", contents.enemies)];
        let count = self.definition.pieces.len();
        let pieces =
            match contents.friends == contents.enemies && contents.friends.exceptions(count).is_none() {
                true => self.kinds(contents.friends).into_iter().collect(),
                false => (sides.into_iter().filter(|&(_, kinds)| kinds.members(count).next().is_some()))
                    .filter_map(|(side, kinds)| all([self.ask(side)].into_iter().chain(self.kinds(kinds))))
                    .collect::<Vec<_>>(),
            };
        let choices = contents.is_empty.then(|| self.ask("empty?")).into_iter().chain(pieces).collect();
        Some(joined("or", choices).unwrap_or("false".into()))
    }

    /// For a square that holds a piece.
    fn kinds(self, kinds: PieceSet) -> Option<String> {
        let pieces = &self.definition.pieces;
        if let Some(lacking) = kinds.exceptions(pieces.len()) {
            return all(lacking.iter().map(|&piece| self.ask(&format!("not-piece? {}", pieces[piece].name))));
        }
        let member = |(piece, is_unmoved): (usize, Option<bool>)| {
            let state = is_unmoved.map(|is_unmoved| match is_unmoved {
                true => self.ask(UNMOVED),
                false => format!("(not {})", self.ask(UNMOVED)),
            });
            all([self.ask(&format!("piece? {}", pieces[piece].name))].into_iter().chain(state))
        };
        joined("or", kinds.members(pieces.len()).filter_map(member).collect())
    }
}
