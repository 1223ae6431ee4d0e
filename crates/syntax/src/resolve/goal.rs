//! Resolves end conditions.

use rustc_hash::FxHashSet;
use zrf_rules::{EndCondition, Goal, Occupant, Pattern, PieceType, program::Place};

use super::{Resolver, lookup::NameKind, resolve_all};
use crate::ast::{self, Owner, RelativeItem};

impl Resolver<'_> {
    pub(super) fn end_condition(&mut self, condition: &ast::EndCondition) -> Option<EndCondition> {
        // Without a list, the player who has just moved is meant, and that one is tested first.
        let players = match &condition.players {
            Some(names) => resolve_all(names, |name| self.player(name)),
            None => Some(self.names.players.ids().collect()),
        };
        let goal = self.goal(&condition.goal)?;
        let mut seen = FxHashSet::default();
        let players = players?.into_iter().filter(|player| seen.insert(*player)).collect();
        Some(EndCondition { span: condition.span.clone(), verdict: condition.verdict, players, goal })
    }

    fn goal(&mut self, goal: &ast::Goal) -> Option<Goal> {
        Some(match goal {
            ast::Goal::Stalemated => Goal::Stalemated,
            ast::Goal::Repetition => Goal::Repetition,
            ast::Goal::Checkmated(pieces) => {
                Goal::Checkmated(resolve_all(pieces, |name| self.piece_type(name))?)
            }
            ast::Goal::Captured(pieces) => Goal::Captured(resolve_all(pieces, |name| self.piece_type(name))?),
            ast::Goal::PiecesRemaining(count, piece) => {
                Goal::PiecesRemaining(*count, self.optional_piece(piece)?)
            }
            ast::Goal::TotalPieceCount(count, piece) => {
                Goal::TotalPieceCount(*count, self.optional_piece(piece)?)
            }
            ast::Goal::AbsoluteConfig(occupants, places) => {
                let occupants = resolve_all(occupants, |occupant| self.occupant(occupant));
                let regions = resolve_all(places, |name| {
                    self.known_region(name).or_else(|| self.unknown(NameKind::Region, name))
                });
                Goal::AbsoluteConfig(occupants?, regions?)
            }
            ast::Goal::RelativeConfig(items) => Goal::RelativeConfig(self.patterns(items)?),
            ast::Goal::And(goals) => Goal::And(resolve_all(goals, |goal| self.goal(goal))?),
            ast::Goal::Or(goals) => Goal::Or(resolve_all(goals, |goal| self.goal(goal))?),
            ast::Goal::Not(goal) => Goal::Not(Box::new(self.goal(goal)?)),
        })
    }

    /// `None` is an unknown piece, and `Some(None)` is no piece named.
    fn optional_piece(&mut self, name: &Option<ast::Name>) -> Option<Option<PieceType>> {
        name.as_ref().map_or(Some(None), |name| self.piece_type(name).map(Some))
    }

    fn occupant(&mut self, occupant: &ast::Occupant) -> Option<Occupant> {
        let piece = self.piece_type(&occupant.piece)?;
        Some(Occupant { is_negated: occupant.is_negated, owner: occupant.owner, piece })
    }

    /// A name that is both a piece and a direction is the direction only right after an occupant.
    fn patterns(&mut self, items: &[RelativeItem]) -> Option<Vec<Pattern>> {
        let mut follows_occupant = false;
        resolve_all(items, |item| {
            let pattern = match item {
                RelativeItem::Occupant(occupant) => Pattern::Occupant(self.occupant(occupant)?),
                RelativeItem::Word(word) => {
                    let is_bare = matches!(word, ast::Place::Named(_));
                    let piece = self.names.pieces.get(word.name().as_str()).filter(|_| is_bare);
                    match (self.known_place(word), piece) {
                        (Some(Place::Step(step)), _) if follows_occupant || piece.is_none() => {
                            Pattern::Step(step)
                        }
                        (_, Some(piece)) => {
                            Pattern::Occupant(Occupant { is_negated: false, owner: Owner::Own, piece })
                        }
                        _ => return self.unknown(NameKind::PieceOrDirection, word.name()),
                    }
                }
            };
            follows_occupant = matches!(pattern, Pattern::Occupant(_));
            Some(pattern)
        })
    }
}
