//! Rewrites goals for stacks: where they count pieces, a stack counts as its height.

use std::cmp::Ordering;

use zrf_base::diagnostic::{Error, Result, Span};
use zrf_rules::{
    AttackRelation, Goal, Material, MoveTest, Occupant, Pattern, PieceFilter, PieceType, Rules, Score, Sum,
    Term, Verdict, Whose,
};

/// `types` are those of one stack, by height. `pending` are goals that the rules do not have yet.
pub(super) fn count_heights(
    rules: &mut Rules,
    pending: Vec<&mut Goal>,
    types: &[PieceType],
    span: &Span,
) -> Result<()> {
    let heights =
        rules.presentation.pieces.values().map(|look| look.stack.map_or(1, |(_, height)| height as i32));
    let mut rewriter = Rewriter { types, heights: heights.collect(), has_pattern: false };

    pending.into_iter().for_each(|goal| rewriter.goal(goal));
    for update in &mut rules.updates {
        rewriter.sum(&mut update.value);
        rewriter.goal(&mut update.when);
    }
    let predicates =
        rules.restrictions.iter_mut().chain(rules.predicates.values_mut()).chain(&mut rules.extra_turn);
    let endings = rules.end_conditions.iter_mut().map(|condition| &mut condition.goal);
    for goal in
        predicates.map(|predicate| &mut predicate.goal).chain(endings).chain(&mut rules.repetition.rights)
    {
        rewriter.goal(goal);
    }
    if let Some(score) = &mut rules.score {
        rewriter.sum(&mut score.sum);
    } else if let Some(count) =
        rules.end_conditions.iter().find(|condition| condition.verdict == Verdict::Count)
    {
        rules.score =
            Some(Score { span: count.span.clone(), sum: rewriter.pieces(Whose::Own, None), scale: 1 });
    }
    if rewriter.has_pattern {
        let error = Error::invalid("a piece that stacks cannot be part of a line or a pattern");
        return Err(error.at(span, "").hint("name the pieces that count with `of`"));
    }
    Ok(())
}

struct Rewriter<'r> {
    /// The type of each height of one stack.
    types: &'r [PieceType],
    /// For every type, the number of pieces that it stands for.
    heights: zrf_rules::Table<PieceType, i32>,
    /// Whether a pattern has named the stack. An item of a pattern can name only one type.
    has_pattern: bool,
}

impl Rewriter<'_> {
    fn goal(&mut self, goal: &mut Goal) {
        let single = self.types[0];
        match goal {
            Goal::Checkmated(kinds) | Goal::Captured(kinds) | Goal::Moved(MoveTest::Piece(kinds)) => {
                if kinds.contains(&single) {
                    kinds.extend(&self.types[1..]);
                }
            }
            Goal::PiecesRemaining(count, kind) if kind.is_none_or(|kind| kind == single) => {
                *goal = Goal::Compare(self.pieces(Whose::Own, *kind).plus(-(*count as i32)), Ordering::Equal);
            }
            Goal::TotalPieceCount(count, kind) if kind.is_none_or(|kind| kind == single) => {
                *goal =
                    Goal::Compare(self.pieces(Whose::Anyone, *kind).plus(-(*count as i32)), Ordering::Equal);
            }
            Goal::AbsoluteConfig(occupants, _) => {
                let named: Vec<_> =
                    occupants.iter().copied().filter(|occupant| occupant.piece == single).collect();
                self.has_pattern |= named.iter().any(|occupant| occupant.is_negated);
                let taller =
                    |occupant| self.types[1..].iter().map(move |&piece| Occupant { piece, ..occupant });
                occupants.extend(named.into_iter().flat_map(taller));
            }
            Goal::RelativeConfig(pattern) => {
                let is_stack =
                    |item: &Pattern| matches!(item, Pattern::Occupant(occupant) if occupant.piece == single);
                self.has_pattern |= pattern.iter().any(is_stack);
            }
            Goal::Compare(sum, _) => self.sum(sum),
            Goal::Connected(connection) => self.filter(&mut connection.pieces),
            Goal::And(goals) | Goal::Or(goals) => goals.iter_mut().for_each(|goal| self.goal(goal)),
            Goal::Not(goal) | Goal::Opponent(goal) | Goal::CanMove(goal) => self.goal(goal),
            Goal::PiecesRemaining(..) | Goal::TotalPieceCount(..) | Goal::Moved(_) => {}
            Goal::Stalemated | Goal::Repetition | Goal::ToMove | Goal::Is(_) | Goal::Chasing => {}
        }
    }

    /// The number of pieces on the board: of this stack if `kind` is given, and otherwise of all types.
    fn pieces(&self, whose: Whose, kind: Option<PieceType>) -> Sum {
        let weight = |(own, &height)| if kind.is_none() || self.types.contains(&own) { height } else { 0 };
        Sum::of(Term::OnBoard(Material { whose, weights: self.heights.iter().map(weight).collect() }.into()))
    }

    fn sum(&self, sum: &mut Sum) {
        for (_, term) in &mut sum.terms {
            match term {
                Term::OnBoard(filter) => self.filter(filter),
                Term::InStore(material) | Term::Captured(material) => self.material(material),
                Term::Counter(..) | Term::Territory(..) | Term::CycleLength | Term::Origin | Term::Target => {
                }
            }
        }
    }

    fn filter(&self, filter: &mut PieceFilter) {
        self.material(&mut filter.material);
        if let Some(AttackRelation::AttackedBy(others) | AttackRelation::Attacks(others)) = &mut filter.attack
        {
            self.filter(others);
        }
    }

    fn material(&self, material: &mut Material) {
        let weights = &mut material.weights;
        while weights.len() < self.heights.len() {
            weights.push(0);
        }
        for &kind in &self.types[1..] {
            weights[kind] = weights[self.types[0]].saturating_mul(self.heights[kind]);
        }
    }
}
