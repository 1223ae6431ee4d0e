//! Reads what a move does to other squares: explosions, petrifying and the flipping of enemy pieces.

use zrf_base::diagnostic::Result;

use super::{
    Reader,
    enclosing_drops::{NEIGHBOURS, probes},
};
use crate::{
    Contents, Effect, Leg, Motion, Owner, Path, PieceId, PieceSet, Range, SideEffect, SourceSpan, Trigger,
    Vector,
    formats::fairy::built_in::{KING, PAWN},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flipping {
    None,
    /// The lines of enemies between the landing square and a friend.
    Reversi,
    /// The enemies next to the landing square.
    Ataxx,
    /// The same, but after a drop only if a friend is next to it too.
    Quadwrangle,
}

const FLIPPINGS: [(&str, Flipping); 4] = [
    ("none", Flipping::None),
    ("reversi", Flipping::Reversi),
    ("ataxx", Flipping::Ataxx),
    ("quadwrangle", Flipping::Quadwrangle),
];

impl Reader<'_> {
    pub(super) fn read_side_effects(&mut self) -> Result<()> {
        let has_king = self.piece_of_type(KING).is_some();
        let has_royal_pieces = has_king || self.flag("extinctionPseudoRoyal", false)?;
        for key in ["blastImmuneTypes", "mutuallyImmuneTypes"] {
            if has_royal_pieces && !self.listed_pieces(key).is_empty() {
                return Err(self.not_modelled(key, "with a king or a pseudo-royal piece"));
            }
        }
        if has_king && self.flag("blastOnCapture", false)? {
            let error = self.not_modelled("blastOnCapture", "with a royal king");
            return Err(error.hint("Fairy-Stockfish does not allow it either; inherit from `atomic`"));
        }
        if !self.defers_side_effects()? {
            let after_captures = self.capture_effects()?.into_iter();
            self.definition
                .side_effects
                .extend(after_captures.map(|effect| SideEffect { on: Trigger::Capture, ..effect }));
        }
        self.read_flipping()
    }

    /// Whether a capture can leave a wall behind.
    pub(super) fn petrifies(&self) -> Result<bool> {
        Ok(!self.listed_pieces("petrifyOnCaptureTypes").is_empty()
            || self.flag("blastOnCapture", false)? && self.flag("petrifyBlastPieces", false)?)
    }

    /// What follows a capture: the blast around it, and the end of the capturing piece.
    pub(super) fn capture_effects(&self) -> Result<Vec<SideEffect>> {
        let blasts = self.flag("blastOnCapture", false)?;
        let immune = if blasts { self.listed_pieces("blastImmuneTypes") } else { Vec::new() };
        let petrified = self.petrified_capturers(blasts)?;
        let to_wall = self.wall.map(|piece| Effect::Create { piece, owner: Owner::Neutral });
        let effect = |key: &str, routes, by| SideEffect {
            by,
            source: SourceSpan(Some(self.span_or_name(key))),
            ..SideEffect::new(routes)
        };
        let acting_on = |step: Vector, contents: Contents, effect: Effect| {
            Path::route(vec![Leg { effects: vec![effect], ..Leg::step(step, contents) }])
        };

        let mut effects = Vec::new();
        let mortal = (0..self.forms.len()).filter(|id| !immune.contains(id));
        let (petrifying, exploding): (Vec<_>, Vec<_>) = mortal.clone().partition(|id| petrified.contains(id));
        if blasts {
            let victims =
                Contents::piece(PieceSet::any_of(mortal.filter(|&id| self.type_of(id) != Some(PAWN))));
            let petrifies_victims = self.flag("petrifyBlastPieces", false)?;
            let fate = to_wall.filter(|_| petrifies_victims).unwrap_or(Effect::Capture);
            let routes = NEIGHBOURS.map(|step| acting_on(step, victims, fate));
            effects.push(effect("blastOnCapture", routes.into(), Vec::new()));
            if !exploding.is_empty() {
                let route = acting_on(Vector::ZERO, Contents::ANY, Effect::Capture);
                effects.push(effect("blastOnCapture", vec![route], exploding));
            }
        }
        if let Some(to_wall) = to_wall.filter(|_| !petrifying.is_empty()) {
            let route = acting_on(Vector::ZERO, Contents::ANY, to_wall);
            effects.push(effect("petrifyOnCaptureTypes", vec![route], petrifying));
        }
        Ok(effects)
    }

    /// The program looks at a piece's type both before and after it promotes, and a side effect only before.
    fn petrified_capturers(&self, blasts: bool) -> Result<Vec<PieceId>> {
        let petrified = self.listed_pieces("petrifyOnCaptureTypes");
        for (id, piece) in self.definition.pieces.iter().enumerate() {
            let is_petrified = petrified.contains(&id);
            let mut choices = piece.promotions.iter().flat_map(|rule| &rule.choices);
            if is_petrified && piece.is_royal {
                return Err(self.not_modelled("petrifyOnCaptureTypes", "with a royal king"));
            }
            if (is_petrified || blasts) && choices.any(|choice| petrified.contains(choice) != is_petrified) {
                return Err(self
                    .not_modelled("petrifyOnCaptureTypes", "with a piece but not all that it promotes to"));
            }
        }
        Ok(petrified)
    }

    fn read_flipping(&mut self) -> Result<()> {
        let flipping = self.choice("flipEnclosedPieces", &FLIPPINGS, Flipping::None)?;
        if flipping == Flipping::None {
            return Ok(());
        }
        let pieces = &self.definition.pieces;
        let has_promoted_pieces = self.definition.hands.demotes_to.is_some()
            || self.forms.iter().any(|form| form.unpromoted.is_some());
        if has_promoted_pieces || pieces.iter().any(|piece| piece.is_royal || !piece.castlings.is_empty()) {
            return Err(
                self.not_modelled("flipEnclosedPieces", "with a king, castling or pieces that demote")
            );
        }
        // The program flips before the piece has left its square, which can therefore close a line.
        if flipping == Flipping::Reversi
            && pieces.iter().flat_map(|piece| &piece.paths).any(|path| !path.is_drop)
        {
            return Err(self.not_modelled("flipEnclosedPieces", "as in Reversi, with pieces that move,"));
        }

        let enemy = self.enemy_pieces();
        let leg = |step: Vector| match flipping {
            Flipping::Reversi => Leg {
                over: enemy.into(),
                along: vec![Effect::Convert],
                ..Leg::new(Motion::Line(step.into(), Range { min: 2, ..Range::ANY }), Contents::FRIEND)
            },
            _ => Leg { effects: vec![Effect::Convert], ..Leg::step(step, enemy) },
        };
        let routes = NEIGHBOURS.map(|step| Path::route(vec![leg(step)]));
        let source = SourceSpan(Some(self.span_or_name("flipEnclosedPieces")));
        let flips = SideEffect { source, ..SideEffect::new(routes.into()) };
        if flipping == Flipping::Quadwrangle {
            self.flip_beside_friends(&flips);
            self.definition.side_effects.push(SideEffect { on: Trigger::Move, ..flips });
        } else {
            self.definition.side_effects.push(flips);
        }
        Ok(())
    }

    /// Splits each drop into one next to a friend, which flips, and one that is not.
    fn flip_beside_friends(&mut self, flips: &SideEffect) {
        let no_friend = probes(&NEIGHBOURS, !Contents::FRIEND);
        for piece in &mut self.definition.pieces {
            let mut flipping = Vec::new();
            for drop in piece.paths.iter_mut().filter(|path| path.is_drop) {
                let mut beside_friend = Path { side_effects: vec![flips.clone()], ..drop.clone() };
                beside_friend.legs[0].exclusions.push(no_friend.clone());
                drop.legs[0].probes.extend(&no_friend);
                flipping.push(beside_friend);
            }
            piece.paths.extend(flipping);
        }
    }

    /// The opponent's pieces. A wall is an enemy to a definition, but not to the program.
    pub(super) fn enemy_pieces(&self) -> Contents {
        Contents::enemy(!PieceSet::any_of(self.wall))
    }
}
