//! Guesses the promotion of shogi, in which each type has one that it becomes.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{super::promotion::ChessPromotion, Guesses, union};
use crate::{PieceId, Promotion, Trigger};

impl Guesses {
    /// It is for the pieces that the one promotion of chess cannot serve.
    pub(super) fn guess_promoted_types(&mut self) {
        let pieces = self.rest.pieces.clone();
        let targets = |id: PieceId| -> BTreeSet<_> {
            pieces[id]
                .promotions
                .iter()
                .flat_map(|rule| &rule.choices)
                .copied()
                .filter(|&to| to != id)
                .collect()
        };
        let mut promoting: Vec<_> =
            (0..pieces.len()).filter(|&id| !targets(id).is_empty() && !pieces[id].is_royal).collect();
        promoting.sort_by_key(|&id| Reverse(targets(id).len()));
        let chess = ChessPromotion::of(&self.rest, &promoting);
        let is_served = |id: PieceId| {
            chess.serves(&self.rest, id)
                && pieces[id].promotions.iter().all(Promotion::is_plain)
                && targets(id).iter().all(|&to| self.letters.unpromoted(to).is_none())
        };
        let others = promoting.iter().copied().filter(|&id| targets(id).len() == 1 && !is_served(id));
        self.promoted_types = others.flat_map(|id| targets(id).into_iter().map(move |to| (id, to))).collect();
        if self.promoted_types.is_empty() {
            return;
        }

        self.set_zone(
            "promotionRegion",
            &union(promoting.iter().flat_map(|&id| &pieces[id].promotions).map(|rule| &rule.zone)),
        );
        let ids: Vec<_> = self.promoted_types.iter().map(|&(id, _)| id).collect();
        let rules = || ids.iter().flat_map(|&id| pieces[id].promotions.iter().map(move |rule| (id, rule)));
        let may_stay = |(id, rule): (PieceId, &Promotion)| rule.choices.contains(&id);
        if !rules().any(may_stay) {
            self.set("mandatoryPiecePromotion", true);
        } else if !rules().all(may_stay) {
            self.set("immobilityIllegal", true);
        }
        if rules().all(|(_, rule)| rule.on == Trigger::Capture) {
            self.set("piecePromotionOnCapture", true);
        }
        ids.iter().for_each(|&id| self.rest.pieces[id].promotions.clear());
    }
}
