//! Builds the rules by which captured pieces come into a hand.

use zrf_rules::{HandRule, Id, PieceType};

use super::RulesBuilder;
use crate::{Captures, PieceId};

impl RulesBuilder<'_> {
    /// What a piece of this type is in the captor's hand.
    pub(super) fn hand_rules(&self, id: PieceId) -> Vec<HandRule> {
        let definition = self.definition;
        if definition.hands.captures != Captures::ToCaptor {
            return Vec::new();
        }
        let rule = |attribute, piece| HandRule { attribute, piece: PieceType::from_index(piece) };
        match (definition.pieces[id].captured_as, definition.hands.demotes_to) {
            (Some(unpromoted), _) => vec![rule(None, unpromoted)],
            (None, Some(pawn)) if pawn != id => vec![rule(self.promoted_attribute(), pawn), rule(None, id)],
            (None, _) => vec![rule(None, id)],
        }
    }
}
