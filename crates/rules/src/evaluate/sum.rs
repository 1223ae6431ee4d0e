//! The value of a sum.

use super::{Evaluator, PositionView};
use crate::{AttackRelation, Id, Material, PieceFilter, Player, Square, Sum, Term};

impl<V: PositionView + ?Sized> Evaluator<'_, V> {
    /// The value of a sum for `player`.
    pub fn value(&mut self, sum: &Sum, player: Player) -> Result<i64, V::Error> {
        let mut total = i64::from(sum.constant);
        for (factor, term) in &sum.terms {
            total = total.saturating_add(self.term(term, player)?.saturating_mul((*factor).into()));
        }
        Ok(total)
    }

    /// What [`Verdict::Count`](crate::Verdict::Count) compares: the score, or else the pieces on the board.
    pub fn score(&mut self, side: Player) -> Result<i64, V::Error> {
        let rules = self.rules;
        if let Some(score) = &rules.score {
            return self.value(&score.sum, side);
        }
        let pieces = rules.names.squares.ids().filter_map(|square| self.view.piece_at(square));
        Ok(pieces.filter(|piece| piece.owner == side).count() as i64)
    }

    fn term(&mut self, term: &Term, player: Player) -> Result<i64, V::Error> {
        let rules = self.rules;
        let number = |square: Option<Square>| square.map_or(0, |square| square.index() as i64 + 1);
        Ok(match term {
            Term::OnBoard(filter) => {
                self.view.charge(rules.board.size())?;
                let mut total = 0;
                for square in self.view.candidates(rules, &filter.material, player) {
                    total += i64::from(self.weight_on(square, filter, player)?);
                }
                total
            }
            Term::InStore(material) => self.weight_in_store(material, player)?,
            Term::Captured(material) => {
                let mut total = 0;
                self.view.for_each_captured(&mut |piece| {
                    total += i64::from(material.weight(rules, player, piece.owner, piece.kind));
                });
                total
            }
            Term::Counter(whose, counter) => rules
                .counter_slots(*counter, *whose, player)
                .map(|slot| i64::from(self.view.counter(slot)))
                .sum(),
            Term::Territory(whose, steps) => self.territory(*whose, steps, player)? as i64,
            Term::CycleLength => self.context.cycle.moves.into(),
            Term::Origin => number(self.context.step.and_then(|facts| facts.from)),
            Term::Target => number(self.context.step.and_then(|facts| facts.to)),
        })
    }

    fn weight_in_store(&mut self, material: &Material, player: Player) -> Result<i64, V::Error> {
        let mut total = 0_i64;
        for owner in material.whose.players(self.rules, player) {
            self.view.charge(material.weights.len())?;
            for (kind, &weight) in material.weights.iter() {
                total = total.saturating_add(i64::from(weight) * i64::from(self.view.in_store(owner, kind)));
            }
        }
        Ok(total)
    }

    /// What the piece on a square counts for, which is 0 if there is none or it fails the filter.
    #[inline]
    pub(super) fn weight_on(
        &mut self,
        square: Square,
        filter: &PieceFilter,
        player: Player,
    ) -> Result<i32, V::Error> {
        let Some(piece) = self.view.piece_at(square) else { return Ok(0) };
        let weight = filter.material.weight(self.rules, player, piece.owner, piece.kind);
        let passes = weight != 0
            && filter.zone.is_none_or(|zone| self.rules.board.is_in_zone(square, zone, player))
            && filter.attribute.is_none_or(|(attribute, value)| piece.has(attribute) == value)
            && filter
                .attack
                .as_ref()
                .map_or(Ok(true), |relation| self.is_in_attack(square, relation, player))?;
        Ok(if passes { weight } else { 0 })
    }

    fn is_in_attack(
        &mut self,
        square: Square,
        relation: &AttackRelation,
        player: Player,
    ) -> Result<bool, V::Error> {
        let (others, is_target) = match relation {
            AttackRelation::Attacked => return self.view.is_attacked(square, None),
            AttackRelation::AttackedBy(attackers) => (attackers, true),
            AttackRelation::Attacks(targets) => (targets, false),
        };
        self.view.charge(self.rules.board.size())?;
        self.any(self.view.candidates(self.rules, &others.material, player), |this, other| {
            let (target, from) = if is_target { (square, other) } else { (other, square) };
            Ok(this.weight_on(other, others, player)? != 0 && this.view.is_attacked(target, Some(from))?)
        })
    }
}
