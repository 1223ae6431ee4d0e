//! The attributes that pieces carry: "has not moved", "has been jumped", "has been promoted", and the game's marks.

use zrf_rules::{Attribute, Id, Names};

use super::RulesBuilder;
use crate::{Definition, MarkId, PieceId};

/// The attribute of a piece that turns back into another type when it is captured to the hand.
pub const PROMOTED: &str = "promoted?";

/// The attribute of a mark is its name with a `?`. That must not be another attribute, or one of ZRF's own tests.
const RESERVED_MARKS: [&str; 14] = [
    "jumped",
    "promoted",
    "marked",
    "flag",
    "position",
    "position-flag",
    "in-zone",
    "on-board",
    "last-from",
    "last-to",
    "goal-position",
    "adjacent-to-enemy",
    "true",
    "false",
];

pub(crate) fn is_reserved_mark(name: &str) -> bool {
    RESERVED_MARKS.contains(&name) || name.starts_with("not-")
}

/// Adds the attributes for promotion and for the marks, and returns the index of that of the first mark.
pub(super) fn declare_marks(definition: &Definition, attributes: &mut Names<Attribute>) -> usize {
    if definition.marks_promotions() {
        attributes.intern(PROMOTED);
    }
    let first_mark = attributes.len();
    for mark in &definition.marks {
        attributes.intern(&format!("{}?", mark.name));
    }
    first_mark
}

impl RulesBuilder<'_> {
    /// `None` if the game does not tell promoted pieces from others.
    pub(super) fn promoted_attribute(&self) -> Option<Attribute> {
        self.attributes.get(PROMOTED)
    }

    pub(super) fn mark_attribute(&self, mark: MarkId) -> Attribute {
        Attribute::from_index(self.first_mark + mark)
    }

    /// One bit for the attribute of each mark that a type starts with.
    pub(super) fn initial_marks(&self, piece: PieceId) -> u64 {
        let marks = self.definition.marks.iter().enumerate();
        let own = marks.filter(|(_, mark)| mark.starts_on.contains(&piece));
        own.map(|(mark, _)| 1 << self.mark_attribute(mark).index()).sum()
    }
}
