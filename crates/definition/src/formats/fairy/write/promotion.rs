//! Writes the promotion of chess, of which the program has one rule for each side, and that of shogi.

use super::Writer;
use crate::{
    Cells, Definition, PieceId, SEATS, Seat,
    formats::{
        fairy::{COLOURS, built_in::PAWN},
        loss::LEFT_OUT,
    },
};

const ONE_RULE: &str = "has one promotion zone and one list of choices";

/// The first promotion rule that a piece has for one side.
#[derive(Default, PartialEq)]
struct SideRule {
    zone: Cells,
    /// Without the piece itself.
    choices: Vec<PieceId>,
    is_optional: bool,
    has_further_rules: bool,
}

impl SideRule {
    fn of(definition: &Definition, id: PieceId, seat: Seat) -> Self {
        let mut rules = definition.pieces[id].promotions.iter().filter(|rule| !rule.zone[seat].is_empty());
        let Some(first) = rules.next() else { return Self::default() };
        Self {
            zone: first.zone[seat].clone(),
            choices: first.choices.iter().copied().filter(|&choice| choice != id).collect(),
            is_optional: first.choices.contains(&id),
            has_further_rules: rules.next().is_some(),
        }
    }
}

/// The one promotion with a choice that each side has.
pub(super) struct ChessPromotion([SideRule; 2]);

impl ChessPromotion {
    /// For each side, the rule of the first of these pieces that has one.
    pub fn of(definition: &Definition, promoting: &[PieceId]) -> Self {
        Self(SEATS.map(|seat| {
            let mut rules = promoting.iter().map(|&id| SideRule::of(definition, id, seat));
            rules.find(|rule| !rule.zone.is_empty()).unwrap_or_default()
        }))
    }

    /// Whether it is the rule of a piece, for each side that can have the piece.
    pub fn serves(&self, definition: &Definition, id: PieceId) -> bool {
        SEATS.into_iter().all(|seat| {
            let can_occur = !definition.starts(Some(seat), id).is_empty()
                || definition.has_hands()
                || self.0[seat].choices.contains(&id);
            let own = SideRule::of(definition, id, seat);
            own == self.0[seat] || own.zone.is_empty() && !can_occur
        })
    }
}

impl Writer {
    pub(super) fn write_promoted_types(&mut self, promotions: &[(PieceId, PieceId)]) {
        let pair = |&(piece, target): &(PieceId, PieceId)| {
            format!("{}:{}", self.letters(&[piece]), self.letters(&[target]))
        };
        if !promotions.is_empty() {
            self.set("promotedPieceType", promotions.iter().map(pair).collect::<Vec<_>>().join(" "));
        }
    }

    /// The rule is that of the built-in pawn, or else of the first piece that promotes.
    pub(super) fn write_promotion(&mut self, king: Option<PieceId>) {
        let definition = self.definition().clone();

        let pawn = self.piece_of_type(PAWN);
        let mut promoting: Vec<_> =
            (0..definition.pieces.len()).filter(|&id| !definition.pieces[id].promotions.is_empty()).collect();
        for id in promoting.extract_if(.., |id| Some(*id) == king) {
            self.legalizer.lose_rule_of_piece("the promotion", id, "never promotes a king", LEFT_OUT);
        }
        promoting.sort_by_key(|&id| Some(id) != pawn);
        let Some(&first) = promoting.first() else { return };

        let promotion = ChessPromotion::of(&definition, &promoting);
        let shared = &promotion.0;
        for id in promoting.extract_if(.., |id| !promotion.serves(&definition, *id)) {
            self.legalizer.lose_rule_of_piece("the promotion", id, ONE_RULE, LEFT_OUT);
        }
        if shared.iter().any(|rule| rule.has_further_rules) {
            self.legalizer.lose_rule_of_piece(
                "the promotion",
                first,
                ONE_RULE,
                "only its first zone is kept",
            );
        }

        self.set_zone("promotionRegion", &shared.each_ref().map(|rule| rule.zone.clone()).into());
        if promoting.iter().any(|&id| Some(id) != pawn) {
            self.set("promotionPawnTypes", self.letters(&promoting));
        }
        let choices = shared.each_ref().map(|rule| self.letters(&rule.choices));
        if choices[Seat::South] == choices[Seat::North] {
            self.set("promotionPieceTypes", &choices[Seat::South]);
        } else {
            for seat in SEATS {
                self.set(&format!("promotionPieceTypes{}", COLOURS[seat]), &choices[seat]);
            }
        }
        if shared.iter().any(|rule| rule.is_optional) {
            self.set("mandatoryPawnPromotion", false);
        }
    }
}
