//! The capture of surrounded groups, as `enclose`.

use zrf_rules::intrinsic::Intrinsic;

use super::BlockForm;
use crate::{
    Writer,
    equipment::View,
    play::{CAPTURED, CAPTURED_NOW, LAST_TO},
    text::expression::{TRUE, and, followed_by, length_of, not, var, when},
};

impl Writer<'_> {
    pub(super) fn with_surround(
        &self,
        form: &BlockForm,
        intrinsic: &Intrinsic,
        view: View,
        moves: &str,
    ) -> String {
        let Intrinsic::Surround(rule) = intrinsic else { return moves.into() };
        // Ludii's groups are of one component, and it would also enclose the groups of two opponents together.
        let has_one_type = |&side| self.pieces.matching(|owner, _| owner == side).pieces().count() == 1;
        let is_plain = self.seats.sides.len() == 2
            && self.seats.sides.iter().all(has_one_type)
            && self.needs.moves_only_own_pieces;
        let directions = self.board.class_of_steps(self.rules, &rule.steps, form.owner).filter(|_| is_plain);
        let Some(directions) = directions else {
            self.refuse_move(form.kind(), "it captures surrounded groups, other than of one type for each of two sides on a plain board");
            return String::new();
        };
        let is_enemy = self.holds(
            view,
            "(between)",
            &self.pieces.matching(|owner, _| owner != form.owner && self.rules.is_side(owner)),
        );
        let enclose = format!(
            "(enclose (from (last To)) {directions} (between if:{is_enemy} (apply {})))",
            self.capture(view, "(between)")
        );
        let has_liberty = format!("(< 0 (count Liberties {directions}))");
        let takes_back = and([
            format!("(= {} 1)", length_of(CAPTURED_NOW)),
            format!("(= {} 1)", length_of(CAPTURED)),
            format!("(is Empty {})", var(LAST_TO)),
        ]);
        let is_legal = and([
            if rule.allows_suicide { TRUE.into() } else { has_liberty.clone() },
            if rule.has_ko { not(&takes_back) } else { TRUE.into() },
        ]);

        let mut moves = followed_by(moves, &enclose);
        if is_legal != TRUE {
            moves = format!("(do {moves} ifAfterwards:{is_legal})");
        }
        let suicide = format!(
            "(forEach Site (sites Group at:(last To) {directions}) {})",
            self.capture(view, "(site)")
        );
        if rule.allows_suicide { followed_by(&moves, &when(&not(&has_liberty), &suicide)) } else { moves }
    }
}
