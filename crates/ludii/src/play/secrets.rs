//! Secret pieces. Ludii cannot show one piece as another, so it hides the type of the secret ones and of their disguises.

use std::collections::BTreeSet;

use crate::{
    Writer,
    equipment::{Store, View},
    text::expression::together,
};

impl Writer<'_> {
    /// For each side, the sites whose piece it may not tell, and the others.
    fn secret_sites(&self) -> Vec<(String, [String; 2])> {
        let (rules, presentation) = (self.rules, &self.rules.presentation);
        let of_side = |&side| {
            let is_secret = |owner, kind| {
                !rules.are_allies(side, owner)
                    && (presentation.pieces[kind].seen_as.is_some() || presentation.is_disguise(kind))
            };
            let secrets = Some(self.pieces.matching(is_secret)).filter(|secrets| !secrets.is_none())?;
            let sites = |contents| {
                format!("(forEach (sites Board) if:{})", self.holds(View::absolute(side), "(site)", contents))
            };
            Some((self.seats.fixed_role(side), [sites(&secrets), sites(&!&secrets)]))
        };
        self.seats.sides.iter().filter_map(of_side).collect()
    }

    pub fn hide_secrets_at_start(&self) -> Vec<String> {
        let presentation = &self.rules.presentation;
        let is_hidden = |kind| presentation.pieces[kind].seen_as.is_some() || presentation.is_disguise(kind);
        let in_hand = self
            .pieces
            .ids()
            .filter(|&id| self.hands.store(id) != Store::Unused)
            .map(|id| self.pieces[id].kind);
        if in_hand.filter(|&kind| is_hidden(kind)).collect::<BTreeSet<_>>().len() > 1 {
            self.refuse_rule("secret pieces in a hand", "Ludii would show which type is dropped", None);
        }
        self.secret_sites()
            .into_iter()
            .map(|(role, [hidden, _])| format!("(set Hidden {{What State}} {hidden} to:{role})"))
            .collect()
    }

    pub(super) fn hide_secrets(&self) -> String {
        let update = |(role, [hidden, shown]): (String, [String; 2])| {
            [
                format!("(set Hidden {{What State}} {hidden} to:{role})"),
                format!("(set Hidden {{What State}} {shown} False to:{role})"),
            ]
        };
        let body = together(self.secret_sites().into_iter().flat_map(update));
        self.define(
            "HideSecrets",
            "Hides the type of each secret piece from the opponents, and of the pieces that it looks like.",
            &body,
            &[],
        )
    }
}
