//! Guesses `flipEnclosedPieces` and `blastOnCapture`.

use super::Guesses;
use crate::{Castling, Condition, Effect, Objective, SideEffect, Trigger};

/// Both options act in this many directions.
const NEIGHBOURS: usize = 8;

impl Guesses {
    pub(super) fn guess_flipping(&mut self) {
        let is_flip =
            |effect: &mut SideEffect| has_only(effect, Effect::Convert) && effect.routes.len() == NEIGHBOURS;
        let flips: Vec<_> = self.rest.side_effects.extract_if(.., is_flip).collect();
        let Some(first) = flips.first() else { return };
        let mut legs = first.routes.iter().flat_map(|route| &route.legs);
        let encloses = legs.any(|leg| !leg.along.is_empty());
        self.set("flipEnclosedPieces", if encloses { "reversi" } else { "ataxx" });
        if encloses && first.is_required {
            self.set("enclosingDrop", "reversi");
        }
    }

    pub(super) fn guess_blast(&mut self) {
        let is_blast =
            |effect: &SideEffect| effect.on == Trigger::Capture && has_only(effect, Effect::Capture);
        if !self.rest.side_effects.iter().any(|effect| is_blast(effect) && effect.routes.len() >= NEIGHBOURS)
        {
            return;
        }
        self.rest.side_effects.retain(|effect| !is_blast(effect));
        self.set("blastOnCapture", true);
        self.rest.attacks_only_by_landing = false;

        // Where there is check, the piece whose capture loses is a pseudo-royal king, as in atomic chess.
        let rest = &mut self.rest;
        let captured = rest.goals.iter().find_map(|goal| match &goal.condition {
            Condition::Meets(Objective::Captured, pieces) => Some((goal.condition.clone(), pieces.clone())),
            _ => None,
        });
        let Some((is_captured, kings)) = captured.filter(|_| rest.check.is_some()) else { return };
        rest.check = None;
        rest.goals.retain(|goal| goal.condition != is_captured);
        rest.illegal.retain(|rule| rule.condition != is_captured);
        for &king in &kings {
            let piece = &mut rest.pieces[king];
            piece.is_royal = true;
            piece.castlings.retain(Castling::is_plain);
        }
        self.pseudo_royals = kings;
    }
}

fn has_only(side_effect: &SideEffect, wanted: Effect) -> bool {
    side_effect.routes.iter().all(|route| route.effects().all(|effect| effect == wanted))
}
