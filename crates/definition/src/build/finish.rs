//! Generates the end of a move: landing the piece, promoting it, and adding the move.

use zrf_rules::{
    Id, PieceType,
    program::{Add, Condition, Continuation, Instruction, Place::Cursor},
};

use super::{
    block::{BlockBuilder, OnFailure},
    code::Code,
    condition::{NEVER, conjunction, disjunction, is_constant, negation},
    flags::FlagMeaning,
    plan::FixedPromotion,
    waypoint::Waypoint,
};
use crate::{ChainPromotion, Crossing, PieceId, Promotion};

impl BlockBuilder<'_, '_> {
    /// After the last leg: goes to the landing square and adds the move. The cursor stays there, unless the path itself
    /// moves other pieces.
    pub fn finish(&mut self, on_failure: OnFailure) -> Code {
        let code = self.go(Waypoint::before(self.path.legs.len()), Waypoint::end_of(self.path.landing));
        code.append(self.finish_on_landing_square(on_failure))
    }

    pub fn finish_on_landing_square(&mut self, on_failure: OnFailure) -> Code {
        let (plan, mut code) = (self.plan, Code::new());
        // Nothing may be queued before these tests: in a loop it would pass to the next move if they failed.
        let mut conditions =
            plan.promotion.as_ref().map_or(Vec::new(), |promotion| self.is_outcome(promotion));
        if let Some((search, has_matched)) = self.required_side_effects() {
            code = code.append(search);
            conditions.push(has_matched);
        }
        let condition = conjunction(conditions);
        if is_constant(&condition, false) {
            return code;
        }
        code.append(on_failure.guard(Some(condition), self.land()))
    }

    fn land(&mut self) -> Code {
        let path = self.path;
        let mut code = self.effects_on_nearest();
        // A copy is written as a drop, and moves that are written alike are one. An effect that does nothing parts them.
        if path.is_drop && self.definition.pieces[self.piece].paths.iter().any(|other| other.leaves_copy) {
            code = code.push(Instruction::ChangeType(PieceType::from_index(self.piece), Cursor));
        }
        if self.rules.tracks_unmoved[self.piece] && !path.keeps_unmoved {
            code = code.append(self.clear_unmoved());
        }
        if let Some(mark) = path.once {
            code = code.append(self.set_mark(mark, false));
        }
        let continues_if_promoted = self.definition.chains.crowning != ChainPromotion::Stops;
        code.append(match (&self.plan.promotion, &path.becomes) {
            (Some(promotion), _) => self.add_as(promotion.becomes, continues_if_promoted),
            (None, Some(choices)) => self.add(choices, continues_if_promoted || *choices == [self.piece]),
            (None, None) if path.landing.is_none() => self.add(&[], true),
            (None, None) => self.add_with_promotions(true, continues_if_promoted),
        })
    }

    /// The conditions under which a move to the cursor can have this outcome.
    fn is_outcome(&mut self, promotion: &FixedPromotion) -> Vec<Condition> {
        let rules = &self.definition.pieces[self.piece].promotions;
        let mut conditions: Vec<_> =
            rules[..promotion.rules_passed].iter().map(|rule| negation(self.fits(rule))).collect();
        if promotion.is_by_rule {
            conditions.push(self.fits(&rules[promotion.rules_passed]));
        }
        conditions.extend(promotion.is_within_limit.clone());
        conditions
    }

    /// Whether a promotion rule fits the move to the cursor.
    fn fits(&mut self, rule: &Promotion) -> Condition {
        if self.path.is_drop && rule.crossing != Crossing::Ends {
            return NEVER;
        }
        let ends_inside = self.in_zone(&rule.zone, "promotion");
        let mut starts_inside = || Condition::Flag(self.flags.get(FlagMeaning::StartsIn(rule.zone.clone())));
        let crosses = match rule.crossing {
            Crossing::Ends => ends_inside,
            Crossing::StartsOrEnds => disjunction(vec![starts_inside(), ends_inside]),
            Crossing::Enters => conjunction(vec![negation(starts_inside()), ends_inside]),
            Crossing::Leaves => conjunction(vec![starts_inside(), negation(ends_inside)]),
        };
        conjunction(vec![crosses, self.is_triggered(rule.on)])
    }

    /// Lands the piece on the cursor as this type, with the move's side effects and the other pieces that it moves.
    fn add_as(&mut self, becomes: PieceId, continues_if_promoted: bool) -> Code {
        let (path, plan) = (self.path, self.plan);
        let is_promoted = becomes != self.piece;
        let mut code = self.mark_promoted(&[becomes]);
        if is_promoted {
            code = code.push(Instruction::ChangeType(PieceType::from_index(becomes), Cursor));
        }
        if !self.adds_at_cursor() {
            code = code.push(Instruction::To);
        }
        let landing = Waypoint::end_of(path.landing);
        code = code.append(self.side_effects_in_place());
        code = code.append(self.move_other_pieces(landing, path.landing.is_some()));
        if plan.side_effects_move_pieces() {
            if path.moves_other_pieces() {
                code = code.append(self.go(Waypoint::Unknown, landing));
            }
            code = code.append(self.side_effects_that_move_pieces());
        }
        code.append(self.add(&[], continues_if_promoted || !is_promoted))
    }

    /// Adds the move to the cursor, with the choices of the first promotion rule that fits it.
    pub fn add_with_promotions(&mut self, continues: bool, continues_if_promoted: bool) -> Code {
        let mut code = self.add(&[], continues);
        for rule in self.definition.pieces[self.piece].promotions.iter().rev() {
            code = Code::new().choose(self.fits(rule), self.add(&rule.choices, continues_if_promoted), code);
        }
        code
    }

    /// Adds the move to the cursor, once for each type in `choices`. If it `continues`, the path's chain goes on.
    pub fn add(&mut self, choices: &[PieceId], continues: bool) -> Code {
        let choices = if choices == [self.piece] { &[] } else { choices };
        let next_kind = self.path.then.as_deref().filter(|_| continues);
        let add = Add {
            span: self.span.clone(),
            promotions: choices.iter().copied().map(PieceType::from_index).collect(),
            is_copy: self.path.leaves_copy,
            intrinsic: None,
            continuation: next_kind
                .map(|kind| Continuation { move_type: Some(self.rules.move_types.intern(kind)) }),
        };
        self.mark_promoted(choices).push(Instruction::Add(Box::new(add)))
    }

    /// The plan sees to it that either all of the choices get the mark, or none.
    fn mark_promoted(&self, choices: &[PieceId]) -> Code {
        let is_marked = choices.iter().any(|&choice| self.definition.marks_promotion(self.piece, choice));
        let attribute = self.rules.promoted_attribute().filter(|_| is_marked);
        attribute.map_or(Code::new(), |promoted| Code::new().set_attribute(promoted, true))
    }
}
