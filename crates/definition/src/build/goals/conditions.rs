//! Lowers a [`Condition`] to a [`Goal`].

use std::cmp::Ordering;

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::{Goal, Id, PieceType, Term};

use super::super::{RulesBuilder, player};
use crate::{Comparison, Condition, Connection, MoveTest, PieceCount, PieceSet, Relation, Whose};

pub(super) const NEVER: Goal = Goal::Or(Vec::new());

/// When a goal is tested, which decides what the engines can tell it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    /// In an end condition, where it is known whether the player to move has a move.
    End,
    /// The same, beside a test that the side has no move.
    EndWithoutMove,
    /// For the mover after a whole move, or for a move that could be made. That move is known.
    AfterMove,
    /// At any other time, when only the position is known.
    BeforeMove,
}

pub(super) fn all(mut goals: Vec<Goal>) -> Goal {
    if goals.len() == 1 { goals.remove(0) } else { Goal::And(goals) }
}

pub(super) fn any(mut goals: Vec<Goal>) -> Goal {
    goals.retain(|goal| *goal != NEVER);
    if goals.len() == 1 { goals.remove(0) } else { Goal::Or(goals) }
}

pub(super) fn not(goal: Goal) -> Goal {
    Goal::Not(Box::new(goal))
}

pub(super) fn of_opponent(goal: Goal) -> Goal {
    Goal::Opponent(Box::new(goal))
}

pub(super) fn is_positive(term: Term) -> Goal {
    Goal::Compare(zrf_rules::Sum::of(term), Ordering::Greater)
}

impl RulesBuilder<'_> {
    pub(super) fn goal(&mut self, condition: &Condition, moment: Moment, span: &Span) -> Result<Goal> {
        self.charge_nodes(1, span)?;
        Ok(match condition {
            Condition::And(parts) => self.conjunction(parts, moment, span)?,
            Condition::Or(parts) => {
                any(parts.iter().map(|part| self.goal(part, moment, span)).collect::<Result<_>>()?)
            }
            Condition::Not(inner) => not(self.goal(inner, moment, span)?),
            Condition::Opponent(inner) => {
                let is_end = matches!(moment, Moment::End | Moment::EndWithoutMove);
                of_opponent(self.goal(inner, if is_end { Moment::End } else { Moment::BeforeMove }, span)?)
            }
            Condition::Meets(objective, of) => self.objective(objective, of, span)?,
            Condition::Compare(comparison) => self.comparison(comparison, span)?,
            Condition::Patterns(patterns) => self.patterns(patterns, span)?,
            Condition::Connected(connection) => self.connection(connection),
            Condition::InCheck => self.in_check(moment, span)?,
            Condition::NoMove => match moment {
                Moment::End | Moment::EndWithoutMove => Goal::Stalemated,
                _ => Goal::And(vec![Goal::ToMove, not(Goal::CanMove(Box::new(Goal::ALWAYS)))]),
            },
            Condition::Repeated => Goal::Repetition,
            Condition::ToMove => Goal::ToMove,
            Condition::Is(seat) => Goal::Is(player(*seat)),
            Condition::Moved(test) if moment == Moment::AfterMove => self.move_test(test),
            Condition::Moved(test) => is_positive(self.last_move_flag(test, span)),
            Condition::CanMove(wanted) => {
                Goal::CanMove(Box::new(self.goal(wanted, Moment::AfterMove, span)?))
            }
        })
    }

    /// A side without a move that is in check is checkmated, which ZRF can say.
    fn conjunction(&mut self, parts: &[Condition], moment: Moment, span: &Span) -> Result<Goal> {
        let has_no_move = moment == Moment::End && parts.contains(&Condition::NoMove);
        let is_checkmate = has_no_move && parts.contains(&Condition::InCheck);
        let moment = if has_no_move { Moment::EndWithoutMove } else { moment };
        let needed = parts.iter().filter(|&part| !(is_checkmate && *part == Condition::NoMove));
        Ok(all(needed.map(|part| self.goal(part, moment, span)).collect::<Result<_>>()?))
    }

    fn in_check(&mut self, moment: Moment, span: &Span) -> Result<Goal> {
        let (royal, mut alternatives) = (self.royal_types(), Vec::new());
        if !royal.is_empty() {
            alternatives.push(if moment == Moment::EndWithoutMove {
                Goal::Checkmated(royal)
            } else {
                let attacked = PieceCount::own(royal.into_iter().map(Id::index)).attacked();
                self.goal(&Condition::exists(attacked), moment, span)?
            });
        }
        if let Some(check) = &self.definition.check {
            let goal = self.goal(&check.condition, moment, span)?;
            let is_mate = moment == Moment::EndWithoutMove;
            alternatives.push(if is_mate { Goal::And(vec![Goal::Stalemated, goal]) } else { goal });
        }
        Ok(any(alternatives))
    }

    fn comparison(&mut self, comparison: &Comparison, span: &Span) -> Result<Goal> {
        if let Some(goal) = self.comparison_in_zrf(comparison, span)? {
            return Ok(goal);
        }
        let difference = self.sum(&(comparison.left.clone() - comparison.right.clone()), span)?;
        Ok(match comparison.relation {
            Relation::Less => Goal::Compare(difference, Ordering::Less),
            Relation::AtMost => Goal::Compare(difference.plus(-1), Ordering::Less),
            Relation::Equal => Goal::Compare(difference, Ordering::Equal),
            Relation::Unequal => not(Goal::Compare(difference, Ordering::Equal)),
            Relation::AtLeast => Goal::not_negative(difference),
            Relation::Greater => Goal::Compare(difference, Ordering::Greater),
        })
    }

    fn connection(&mut self, Connection { zones, along, of }: &Connection) -> Goal {
        Goal::Connected(Box::new(zrf_rules::Connection {
            pieces: self.material(Whose::Friend, PieceSet::listed_or_all(of)).into(),
            steps: along.iter().map(|&heading| self.board.step(heading)).collect(),
            zones: zones.iter().map(|zone| self.board.zone(zone, "goal")).collect(),
        }))
    }

    pub(super) fn move_test(&mut self, test: &MoveTest) -> Goal {
        use zrf_rules::MoveTest as Lowered;
        Goal::Moved(match test {
            MoveTest::Any => return Goal::ALWAYS,
            MoveTest::Pass => Lowered::Pass,
            MoveTest::Drop => Lowered::Drop,
            MoveTest::Capture => Lowered::Capture,
            MoveTest::EnPassant => Lowered::EnPassant,
            MoveTest::Promotion => Lowered::Promotion,
            MoveTest::Castling => Lowered::Castling,
            MoveTest::By(pieces) => {
                Lowered::Piece(pieces.iter().copied().map(PieceType::from_index).collect())
            }
            MoveTest::From(zone) => Lowered::From(self.board.zone(zone, "origin")),
            MoveTest::To(zone) => Lowered::To(self.board.zone(zone, "landing")),
            MoveTest::Along(headings) => {
                Lowered::Along(headings.iter().map(|&heading| self.board.step(heading)).collect())
            }
        })
    }
}
