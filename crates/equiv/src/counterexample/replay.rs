//! Confirms a finding by replaying it as a real game on the reference interpreter.
//!
//! The search uses the fast engine, and bare positions without a history. Nothing that it found is taken on trust here.

use std::mem::discriminant;

use zrf_engine::game::{Engine, Game};
use zrf_rules::{
    Square,
    interpreter::{Piece, PositionStatus},
};

use super::{
    Citation, Finding, Mismatch,
    attribution::rule_and_citations,
    lockstep::{Line, Lockstep, PositionPair},
    provenance::hidden_state_citations,
    step_pairing::StepPairing,
};
use crate::{Rule, SIDES, Topic};

/// A game that the reference interpreter has played on both sides, up to a position in which they do not match.
pub struct Counterexample {
    /// The rule that it shows to differ.
    pub rule: Rule,
    /// The game on each side, with its history.
    pub games: [Game; 2],
    /// What differs at its end.
    pub mismatch: Mismatch,
    /// Where the boards differ: at the start, or after two steps between the same squares that do different things.
    pub differing_squares: Vec<[SquareContent; 2]>,
    /// The source behind the mismatch.
    pub citations: Vec<Citation>,
    /// Whether it is known that no shorter game shows any difference.
    pub is_shortest: bool,
}

/// A square of one side, and what stands on it.
#[derive(Clone, Copy)]
pub struct SquareContent {
    /// The square.
    pub square: Square,
    /// `None` if it is empty.
    pub piece: Option<Piece>,
}

impl Counterexample {
    /// Whether it names this rule, as the cause or among its citations.
    pub(crate) fn accounts_for(&self, rule: &Rule) -> bool {
        let (side, Some(span)) = (rule.topic.side(), &rule.span) else { return self.rule == *rule };
        if rule.topic == Topic::Repetition {
            return self.rule == *rule;
        }
        self.citations.iter().any(|citation| citation.side == side && citation.span.starts_with(span))
    }
}

/// Whether a finding is a legal game. A repetition that the search did not count may end it early.
pub(super) fn is_playable(lockstep: &Lockstep, finding: &Finding) -> bool {
    play_out(lockstep.games.clone(), finding).is_some()
}

/// `None` unless the reference interpreter allows every step, and shows the same mismatch at the end.
pub(crate) fn confirm(lockstep: &Lockstep, finding: &Finding) -> Option<Counterexample> {
    let [a, b] =
        lockstep.games.each_ref().map(|game| Game::with_engine(game.rules().clone(), Engine::Reference));
    let games = play_out([a.ok()?, b.ok()?], finding)?;
    let pair = games.each_ref().map(|game| game.position().clone());
    let mismatch = find_again(lockstep, &games, &pair, &finding.mismatch)?;

    let (rule, mut citations) = rule_and_citations(lockstep, &games, &mismatch);
    if let Mismatch::Move { side, step, .. } = &mismatch {
        citations.extend(hidden_state_citations(lockstep, &finding.line, *side, step)?);
    }
    let differing_squares = differing_squares(lockstep, pair, &mismatch);
    Some(Counterexample { rule, games, mismatch, differing_squares, citations, is_shortest: false })
}

/// `None` if a step is not legal.
pub(super) fn play_line(mut games: [Game; 2], line: &Line) -> Option<[Game; 2]> {
    for steps in line {
        for side in SIDES {
            games[side].play(steps[side].clone()).ok()?;
        }
    }
    Some(games)
}

fn play_out(games: [Game; 2], finding: &Finding) -> Option<[Game; 2]> {
    let games = play_line(games, &finding.line)?;
    (games.each_ref().map(Game::is_repeated) == finding.mismatch.is_repeated()).then_some(games)
}

/// Compares the ends of the games by their own legal moves and outcomes, and picks out the expected mismatch.
fn find_again(
    lockstep: &Lockstep,
    games: &[Game; 2],
    pair: &PositionPair,
    expected: &Mismatch,
) -> Option<Mismatch> {
    let statuses = games
        .each_ref()
        .map(|game| PositionStatus { moves: game.legal_moves().to_vec(), outcome: game.outcome().cloned() });
    let mismatches = StepPairing::from_statuses(lockstep, pair, statuses).mismatches;
    mismatches.into_iter().find_map(|found| match (&found, expected) {
        (
            Mismatch::Move { side, step, .. },
            Mismatch::Move { side: expected_side, step: expected_step, .. },
        ) => {
            let label = |step| lockstep.label(*side, &pair[*side], step);
            let is_same = side == expected_side && label(step) == label(expected_step);
            is_same.then_some(found)
        }
        // A real game has counted the repetition, so it shows as a plain difference in the result.
        (Mismatch::Result, Mismatch::Repetition(_)) => Some(expected.clone()),
        _ => (discriminant(&found) == discriminant(expected)).then_some(found),
    })
}

fn differing_squares(
    lockstep: &Lockstep,
    mut pair: PositionPair,
    mismatch: &Mismatch,
) -> Vec<[SquareContent; 2]> {
    if let Mismatch::Move { side, step, instead: Some(other) } = mismatch
        && let Some(after) = lockstep.play_both(&pair, side.ordered(step, other))
    {
        pair = after;
    }
    let contents = |squares: [Square; 2]| {
        SIDES.map(|side| SquareContent { square: squares[side], piece: pair[side].squares[squares[side]] })
    };
    lockstep.differing_squares(&pair).map(contents).collect()
}
