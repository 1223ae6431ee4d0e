//! Builds the players, the turn order and the priorities among moves.

use zrf_base::diagnostic::Result;
use zrf_rules::{EndCondition, Goal, Id, MoveType, Names, PieceType, Player, Predicate};

use super::{RulesBuilder, player};
use crate::{CAPTURE, Definition, ORDINARY, Team, Turn};

/// The player who owns the pieces that belong to no side, and who never chooses a move.
const NEUTRAL: &str = "neutral";

/// The turns of a game.
pub(super) struct TurnOrder {
    pub turns: Vec<zrf_rules::Turn>,
    /// The index of the first turn of the cycle.
    pub repeat_from: usize,
}

impl Definition {
    /// The owner of neutral pieces in the rules, who comes after the seats [if needed](Self::has_neutral_player).
    pub fn neutral_player(&self) -> Player {
        Player::from_index(self.players.len())
    }

    /// Whether there can be neutral pieces, or turns for them.
    pub fn has_neutral_player(&self) -> bool {
        self.has_neutral_pieces() || self.has_neutral_turn()
    }

    pub(crate) fn has_neutral_turn(&self) -> bool {
        self.turns.listed().any(|turn| turn.owner.is_none())
    }
}

impl RulesBuilder<'_> {
    pub(super) fn player_names(&self) -> Names<Player> {
        let definition = self.definition;
        let mut names = Names::default();
        for (seat, name) in definition.seats().zip(&definition.players) {
            // It is the `?` that makes a player of the rules random.
            names.push(&if definition.turns.random.contains(&seat) {
                format!("?{name}")
            } else {
                name.clone()
            });
        }
        if definition.has_neutral_player() {
            names.push(NEUTRAL);
        }
        for name in definition.random_players() {
            names.push(name);
        }
        names
    }

    pub(super) fn teams(&self) -> Vec<zrf_rules::Team> {
        let team = |team: &Team| zrf_rules::Team {
            name: team.name.clone(),
            members: team.members.iter().copied().map(player).collect(),
        };
        self.definition.teams.iter().map(team).collect()
    }

    /// The highest first. They are numbered from the lowest.
    pub(super) fn priorities(&mut self) -> Vec<MoveType> {
        let turns = &self.definition.turns;
        let kinds: Vec<&str> = if turns.must_capture {
            vec![CAPTURE, ORDINARY]
        } else {
            turns.priority.iter().map(|kind| &**kind).collect()
        };
        let mut priorities: Vec<_> = kinds.iter().rev().map(|kind| self.move_types.intern(kind)).collect();
        priorities.reverse();
        priorities
    }

    /// Any shuffle, the opening, and then the cycle with a roll of any dice before each of its turns.
    pub(super) fn turn_order(&mut self) -> TurnOrder {
        let mut turns = self.shuffle_turns();
        for turn in &self.definition.turns.opening {
            turns.push(self.turn(turn));
        }
        let repeat_from = turns.len();
        for turn in &self.definition.cycle() {
            turns.extend(self.roll_turn());
            turns.push(self.turn(turn));
        }
        TurnOrder { turns, repeat_from }
    }

    /// Where the turn order lets a royal piece be captured, that has the result of checkmate.
    pub(super) fn royal_captured(&self) -> Option<EndCondition> {
        let definition = self.definition;
        let royal = definition.pieces.iter().enumerate().filter(|(_, piece)| piece.is_royal);
        let (_, first) = royal.clone().next().filter(|_| definition.can_capture_royals())?;
        let span = self.span_or_default(definition.spans.checkmate.as_ref().or(first.span.as_ref()));
        let goal = Goal::Captured(royal.map(|(id, _)| PieceType::from_index(id)).collect());
        Some(self.end_condition(definition.checkmate, None, goal, span))
    }

    pub(super) fn extra_turn(&mut self) -> Result<Option<Predicate>> {
        let Some(rule) = &self.definition.turns.again else { return Ok(None) };
        let span = self.span_or_default(rule.span.as_ref());
        Ok(Some(Predicate { goal: self.goal_after_move(&rule.condition, &span)?, span }))
    }

    fn turn(&mut self, turn: &Turn) -> zrf_rules::Turn {
        let turns = &self.definition.turns;
        // Without priorities, a kind that has a turn of its own must be kept out of the other turns.
        let is_restricted = !turns.has_forced_moves() && turns.listed().any(|turn| turn.kind.is_some());
        let kind =
            turn.kind.as_deref().or(is_restricted.then_some(ORDINARY)).filter(|&kind| kind != Turn::ANY_KIND);
        zrf_rules::Turn {
            player: player(turn.seat),
            owner: turn.owner.map_or(self.definition.neutral_player(), player),
            move_type: kind.map(|kind| self.move_types.intern(kind)),
        }
    }
}
