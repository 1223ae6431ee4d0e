//! Replays a finding as a real game.

use std::mem::discriminant;

use zrf_engine::game::{Engine, Game};
use zrf_rules::{
    Square,
    interpreter::{Move, Piece, Position, PositionStatus},
};

use super::{Citation, Finding, Gap, Lockstep};
use crate::{Rule, SIDES, Topic};

/// A game that the reference interpreter has played on both sides, up to where they part.
pub struct Difference {
    pub rule: Rule,
    pub games: [Game; 2],
    pub gap: Gap,
    /// Where the boards differ: at the start, or after two moves between the same squares.
    pub squares: Vec<[(Square, Option<Piece>); 2]>,
    pub citations: Vec<Citation>,
    pub is_shortest: bool,
}

impl Lockstep {
    fn replayed(mut games: [Game; 2], finding: &Finding) -> Option<[Game; 2]> {
        for (side, steps) in finding.line.iter().flat_map(|steps| SIDES.map(|side| (side, steps))) {
            games[side].play(steps[side].clone()).ok()?;
        }
        (games.each_ref().map(Game::is_repeated) == finding.gap.is_repeated()).then_some(games)
    }

    /// The positions before each step, and after the last.
    pub(super) fn pairs(&self, line: &[[Move; 2]]) -> Option<Vec<[Position; 2]>> {
        let mut pairs = vec![self.start()];
        for steps in line {
            pairs.push(self.play(pairs.last()?, steps.each_ref())?);
        }
        Some(pairs)
    }

    /// Whether no repetition gets in the way.
    pub(super) fn can_replay(&self, finding: &Finding) -> bool {
        Self::replayed(self.games.clone(), finding).is_some()
    }

    /// Plays the game on the reference interpreter, and finds the gap anew from what that says.
    pub fn confirm(&self, finding: &Finding) -> Option<Difference> {
        let [a, b] =
            self.games.each_ref().map(|game| Game::with_engine(game.rules().clone(), Engine::Reference).ok());
        let games = Self::replayed([a?, b?], finding)?;
        let pair = games.each_ref().map(|game| game.position().clone());
        let standing = |game: &Game| PositionStatus {
            moves: game.legal_moves().to_vec(),
            outcome: game.outcome().cloned(),
        };
        let is_same = |gap: &Gap| match (gap, &finding.gap) {
            (Gap::Move { side, step, .. }, Gap::Move { side: found, step: own, .. }) => {
                side == found && self.label(*side, &pair[*side], step) == self.label(*side, &pair[*side], own)
            }
            (Gap::Result, Gap::Repetition(_)) => true,
            (gap, found) => discriminant(gap) == discriminant(found),
        };
        let gap = self.fork_of(&pair, games.each_ref().map(standing)).gaps.into_iter().find(is_same)?;
        let gap = if matches!(finding.gap, Gap::Repetition(_)) { finding.gap.clone() } else { gap };
        let (rule, mut citations) = self.blame(&pair, &gap);
        let mut shown = pair.clone();
        if let Gap::Move { side, step, instead } = &gap {
            let pairs = self.pairs(&finding.line)?;
            for number in self.partings(&pairs, &finding.line, *side, step) {
                citations.extend(self.cite_step(&pairs[number], &finding.line[number], number));
            }
            shown = instead
                .as_ref()
                .and_then(|other| self.play(&pair, side.ordered(step, other)))
                .unwrap_or(shown);
        }
        let held =
            |squares: [Square; 2]| SIDES.map(|side| (squares[side], shown[side].squares[squares[side]]));
        let squares = self.mismatches(shown.each_ref()).map(held).collect();
        Some(Difference { rule, games, gap, squares, citations, is_shortest: false })
    }
}

impl Difference {
    /// Whether it names this rule, as the cause or beside it.
    pub(crate) fn covers(&self, rule: &Rule) -> bool {
        let (Topic::Moves(side, _) | Topic::Goal(side), Some(span)) = (rule.topic, &rule.span) else {
            return self.rule == *rule;
        };
        self.citations.iter().any(|citation| citation.side == side && citation.span.starts_with(span))
    }
}
