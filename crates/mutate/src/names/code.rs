//! Visits the names in move blocks.

use super::{NameKind, NameVisitor};
use crate::sexpr::Node;

#[rustfmt::skip]
const BARE_INSTRUCTIONS: [&str; 14] = [
    "else", "back", "mark", "from", "to", "cascade", "capture", "flip", "change-owner", "create",
    "add", "add-copy", "add-partial", "add-copy-partial",
];

#[rustfmt::skip]
const TESTS: [&str; 17] = [
    "empty?", "friend?", "enemy?", "neutral?", "on-board?", "marked?", "last-from?", "last-to?",
    "goal-position?", "adjacent-to-enemy?", "piece?", "in-zone?", "position?", "position-flag?",
    "attacked?", "defended?", "flag?",
];

impl super::Declarations {
    /// The directions that can stand alone as a step, since no instruction has their name.
    pub fn steps(&self) -> Vec<&str> {
        self.directions.iter().map(String::as_str).filter(|word| !BARE_INSTRUCTIONS.contains(word)).collect()
    }
}

impl NameVisitor<'_> {
    pub fn block(&mut self, block: &mut Node, is_drop: bool) {
        if block.head() == "move-type" {
            return self.words(NameKind::MoveType, block.arguments_mut());
        }
        let first = block.head();
        let has_region = is_drop
            && !BARE_INSTRUCTIONS.contains(&first)
            && (self.names.squares.contains(first) || self.names.zones.contains(first));
        for (index, statement) in block.items_mut().iter_mut().enumerate() {
            if index == 0 && has_region { self.region(statement) } else { self.statement(statement) }
        }
    }

    fn statement(&mut self, statement: &mut Node) {
        match (statement.head().to_owned().as_str(), statement.arguments_mut()) {
            ("if" | "while" | "verify", [condition, body @ ..]) => {
                self.condition(condition);
                body.iter_mut().for_each(|inner| self.statement(inner));
            }
            ("opposite" | "mark" | "capture" | "flip" | "change-owner", [place]) => self.place(place),
            ("change-type", [piece, place @ ..]) => {
                self.word(NameKind::Piece, piece);
                self.places(place);
            }
            ("create", words) => self.create(words),
            (head @ ("set-attribute" | "set-flag" | "set-position-flag"), [variable, value, place @ ..]) => {
                self.word(
                    if head == "set-attribute" { NameKind::Attribute } else { NameKind::Flag },
                    variable,
                );
                self.condition(value);
                self.places(place);
            }
            ("add" | "add-copy" | "add-partial" | "add-copy-partial", words) => {
                for word in words {
                    let is_piece = self.names.pieces.contains(word.head());
                    self.word(if is_piece { NameKind::Piece } else { NameKind::MoveType }, word);
                }
            }
            (head, []) if !BARE_INSTRUCTIONS.contains(&head) => self.place(statement),
            _ => {}
        }
    }

    /// Each of the owner, type and place may be left out. Where a word fits two, the earlier wins.
    fn create(&mut self, words: &mut [Node]) {
        const ROLES: [NameKind; 3] = [NameKind::Player, NameKind::Piece, NameKind::Square];
        let fits = |(role, word): (&NameKind, &Node)| match role {
            NameKind::Player => self.names.players.contains(word.head()),
            NameKind::Piece => self.names.pieces.contains(word.head()),
            _ => self.is_place(word),
        };
        // Each subset of the roles, as three bits, in order of preference.
        let reading = (0..8)
            .rev()
            .map(|bits| {
                (0..3).filter(|role| bits & 4 >> role != 0).map(|role| ROLES[role]).collect::<Vec<_>>()
            })
            .find(|roles| roles.len() == words.len() && roles.iter().zip(&*words).all(fits));
        for (role, word) in reading.into_iter().flatten().zip(words) {
            if role == NameKind::Square { self.place(word) } else { self.word(role, word) }
        }
    }

    fn condition(&mut self, condition: &mut Node) {
        let head = condition.head().to_owned();
        let test = head.strip_prefix("not-").filter(|test| TESTS.contains(test)).unwrap_or(&head);
        let (kind, arguments) = match (test, condition.arguments_mut()) {
            ("true" | "false" | "not" | "and" | "or", operands) => {
                return operands.iter_mut().for_each(|operand| self.condition(operand));
            }
            ("piece?", arguments) => (NameKind::Piece, arguments),
            ("in-zone?", arguments) => (NameKind::Zone, arguments),
            ("position?", arguments) => (NameKind::Square, arguments),
            ("flag?" | "position-flag?", arguments) => (NameKind::Flag, arguments),
            ("attacked?" | "defended?", [place]) if self.is_place(place) => return self.place(place),
            ("attacked?" | "defended?", arguments) => (NameKind::MoveType, arguments),
            (_, place) => {
                self.places(place);
                if !TESTS.contains(&test) {
                    self.attribute_test(condition);
                }
                return;
            }
        };
        if let [subject, place @ ..] = arguments {
            self.word(kind, subject);
            self.places(place);
        }
    }

    fn attribute_test(&mut self, test: &mut Node) {
        let Node::Name(word) = test else { return self.attribute_test(&mut test.list()[0]) };
        match word.strip_prefix("not-").filter(|_| !self.names.attributes.contains(word)) {
            Some(attribute) => {
                let mut attribute = attribute.to_owned();
                (self.visit)(NameKind::Attribute, &mut attribute);
                *word = format!("not-{attribute}");
            }
            None => (self.visit)(NameKind::Attribute, word),
        }
    }

    fn places(&mut self, places: &mut [Node]) {
        places.iter_mut().for_each(|place| self.place(place));
    }
}
