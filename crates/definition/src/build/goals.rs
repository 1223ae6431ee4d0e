//! Builds the end conditions: the definition's goals, then checkmate, repetition and stalemate.

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::{EndCondition, Id, Occupant, Owner, Pattern, PieceType, Region};

use super::{RulesBuilder, player};
use crate::{Definition, Goal, Objective, Seat, Vector, Verdict};

impl RulesBuilder<'_> {
    pub(super) fn end_conditions(&mut self) -> Result<Vec<EndCondition>> {
        let definition = self.definition;
        let mut conditions = Vec::new();
        for goal in &definition.goals {
            let span = self.span_or_default(goal.span.as_ref());
            // A zone to fill is listed square by square, so each side needs a condition of its own.
            let sides = match (goal.side, &goal.aim) {
                (None, Objective::Fill(_)) => definition.seats().map(Some).collect(),
                (side, _) => vec![side],
            };
            for side in sides {
                let mut alternatives = self.alternatives(goal, side);
                self.charge_nodes(alternatives.iter().map(size).sum(), &span)?;
                let test = if alternatives.len() > 1 {
                    Some(zrf_rules::Goal::Or(alternatives))
                } else {
                    alternatives.pop()
                };
                conditions.extend(
                    test.map(|test| end_condition(definition, goal.verdict, side, test, span.clone())),
                );
            }
        }

        let spans = &definition.spans;
        let royal = definition.pieces.iter().enumerate().filter(|(_, piece)| piece.is_royal);
        if let Some((_, first)) = royal.clone().next() {
            let test = zrf_rules::Goal::Checkmated(royal.map(|(id, _)| PieceType::from_index(id)).collect());
            let span = self.span_or_default(spans.checkmate.as_ref().or(first.span.as_ref()));
            conditions.push(end_condition(definition, definition.checkmate, None, test, span));
        }
        // Repetition and stalemate are draws unless a condition says otherwise.
        if definition.repetition != Verdict::Draw {
            let span = self.span_or_default(spans.repetition.as_ref());
            conditions.push(end_condition(
                definition,
                definition.repetition,
                None,
                zrf_rules::Goal::Repetition,
                span,
            ));
        }
        // A game with no other end condition states that draw, so that its rules say how it ends.
        if definition.stalemate != Verdict::Draw || conditions.is_empty() {
            let span = self.span_or_default(spans.stalemate.as_ref());
            conditions.push(end_condition(
                definition,
                definition.stalemate,
                None,
                zrf_rules::Goal::Stalemated,
                span,
            ));
        }
        Ok(conditions)
    }

    /// The goal is reached if any of these holds. There is none if it can never be.
    fn alternatives(&mut self, goal: &Goal, side: Option<Seat>) -> Vec<zrf_rules::Goal> {
        let pieces: Vec<_> = if goal.of.is_empty() {
            (0..self.definition.pieces.len()).map(PieceType::from_index).collect()
        } else {
            goal.of.iter().copied().map(PieceType::from_index).collect()
        };
        let occupants = pieces.iter().copied().map(own).collect();
        match &goal.aim {
            Objective::Left(count) if goal.of.is_empty() => {
                vec![zrf_rules::Goal::PiecesRemaining(*count, None)]
            }
            Objective::Left(count) => pieces
                .into_iter()
                .map(|piece| zrf_rules::Goal::PiecesRemaining(*count, Some(piece)))
                .collect(),
            Objective::Captured => vec![zrf_rules::Goal::Captured(pieces)],
            Objective::Reach(zone) => {
                vec![zrf_rules::Goal::AbsoluteConfig(
                    occupants,
                    vec![Region::Zone(self.board.zone(zone, "goal"))],
                )]
            }
            Objective::Fill(zone) => {
                let cells = side.iter().flat_map(|&seat| &zone[seat]);
                let squares: Vec<_> = cells.map(|&cell| Region::Square(self.board.square(cell))).collect();
                if squares.is_empty() {
                    Vec::new()
                } else {
                    vec![zrf_rules::Goal::AbsoluteConfig(occupants, squares)]
                }
            }
            Objective::Line { length, along } => {
                let rows = pieces.iter().flat_map(|&piece| along.iter().map(move |&vector| (piece, vector)));
                rows.map(|(piece, vector)| self.row(piece, vector, *length)).collect()
            }
        }
    }

    fn row(&self, piece: PieceType, vector: Vector, length: usize) -> zrf_rules::Goal {
        let mut patterns = vec![Pattern::Occupant(own(piece))];
        for _ in 1..length {
            patterns.extend([Pattern::Step(self.board.step(vector)), Pattern::Occupant(own(piece))]);
        }
        zrf_rules::Goal::RelativeConfig(patterns)
    }
}

fn own(piece: PieceType) -> Occupant {
    Occupant { is_negated: false, owner: Owner::Own, piece }
}

/// What one alternative counts towards the size limit.
fn size(alternative: &zrf_rules::Goal) -> usize {
    match alternative {
        zrf_rules::Goal::AbsoluteConfig(occupants, regions) => occupants.len() + regions.len(),
        zrf_rules::Goal::RelativeConfig(patterns) => patterns.len(),
        zrf_rules::Goal::Captured(pieces) => pieces.len(),
        _ => 1,
    }
}

/// It is tested for one side, or else for both.
fn end_condition(
    definition: &Definition,
    verdict: Verdict,
    side: Option<Seat>,
    goal: zrf_rules::Goal,
    span: Span,
) -> EndCondition {
    EndCondition {
        span,
        verdict: match verdict {
            Verdict::Win => zrf_rules::Verdict::Win,
            Verdict::Loss => zrf_rules::Verdict::Loss,
            Verdict::Draw => zrf_rules::Verdict::Draw,
        },
        players: side.map_or(definition.seats().map(player).collect(), |seat| vec![player(seat)]),
        goal,
    }
}
