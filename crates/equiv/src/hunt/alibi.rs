//! Play in step pairs single steps, and sometimes guesses. This looks for other ways to play the same whole moves.

use rustc_hash::FxHashSet;
use zrf_base::{Budget, limits};
use zrf_rules::{Player, interpreter::Position};

use super::{Finding, Gap, Lockstep};
use crate::{
    SIDES, Side,
    matching::{Finish, Group},
};

/// Positions that may be gone through to find another way to play the same whole moves.
const MOST_POSITIONS: usize = 20_000;
/// Ways to end a chain that are tried.
const ENDINGS: usize = 4;

/// What players see between two whole moves: the board, and the result or else who is to move.
type Scene = (u64, Result<Finish, (Group<Player>, bool)>);

impl Lockstep {
    /// Whether the other side can play the same whole moves after all: by other steps of a chain, or
    /// by a step that looks like the one that was guessed to be the partner.
    pub(super) fn explains_away(
        &self,
        finding: &Finding,
        has_guessed: bool,
        dice: &mut fastrand::Rng,
        budget: Budget,
    ) -> bool {
        let Some(pairs) = self.pairs(&finding.line) else { return true };
        let is_guess = |pair| self.fork(pair).is_none_or(|fork| fork.is_ambiguous);
        let has_guessed = has_guessed && pairs[..pairs.len() - 1].iter().any(is_guess);
        let leaders = match &finding.gap {
            Gap::Board | Gap::Repetition([true, true]) => return false,
            Gap::Chances | Gap::Repetition(_) => return has_guessed,
            Gap::Move { side, .. } => vec![*side],
            Gap::Turn | Gap::Result => SIDES.into(),
        };
        let is_between_moves = |pair: &[Position; 2]| pair.iter().all(|position| position.chain.is_none());
        let last_stop = pairs[..pairs.len() - 1].iter().rposition(is_between_moves).unwrap_or(0);
        let pairs = &pairs[if has_guessed { 0 } else { last_stop }..];
        !leaders.into_iter().any(|side| {
            (0..ENDINGS).any(|_| {
                let scenes = self.scenes(
                    side,
                    pairs.iter().map(|pair| pair[side].clone()).collect(),
                    &finding.gap,
                    dice,
                );
                let is_shown = scenes.and_then(|scenes| self.is_shown(side, pairs, &scenes, budget));
                is_shown.unwrap_or(!has_guessed && !budget.is_spent())
            })
        })
    }

    /// Whether the other side has no game through these scenes, or else stands where this side never does:
    /// unable to reach the last. `None` if there are too many games to try.
    fn is_shown(
        &self,
        side: Side,
        pairs: &[[Position; 2]],
        scenes: &[Scene],
        budget: Budget,
    ) -> Option<bool> {
        let followers =
            |side: Side, start: &Position, scenes: &[Scene]| self.followers(side, start, scenes, budget);
        if followers(side.other(), &pairs[0][side.other()], scenes)?.is_empty() {
            return Some(true);
        }
        let (stop, last_two) = (&pairs.last()?[side.other()], &scenes[scenes.len().saturating_sub(2)..]);
        if stop.chain.is_some() || last_two.len() < 2 || self.scene(side.other(), stop)? != last_two[0] {
            return Some(false);
        }
        let mut is_shown = followers(side.other(), stop, last_two)?.is_empty();
        for position in followers(side, &pairs[0][side], &scenes[..scenes.len() - 1])? {
            is_shown = is_shown && !followers(side, &position, last_two)?.is_empty();
        }
        Some(is_shown)
    }

    /// The scenes of one side's game, with the step of the gap and a random end to its chain.
    fn scenes(
        &self,
        side: Side,
        mut positions: Vec<Position>,
        gap: &Gap,
        dice: &mut fastrand::Rng,
    ) -> Option<Vec<Scene>> {
        if let Gap::Move { step, .. } = gap {
            positions.push(self.after(side, positions.last()?, step)?);
        }
        while let Some(last) = positions.last().filter(|last| last.chain.is_some()) {
            let moves = self.standing(side, last, false)?.moves;
            positions.push(self.after(side, last, dice.choice(&moves)?)?);
        }
        positions
            .iter()
            .filter(|position| position.chain.is_none())
            .map(|position| self.scene(side, position))
            .collect()
    }

    fn board(&self, side: Side, position: &Position) -> u64 {
        position.pieces().fold(0, |board, (square, piece)| board ^ self.sight(side, square, Some(piece)))
    }

    fn scene(&self, side: Side, position: &Position) -> Option<Scene> {
        let finish = self.finish(side, &self.standing(side, position, false)?);
        Some((self.board(side, position), finish.ok_or(self.mover(side, position))))
    }

    /// The ends of all games of this side that go through these scenes.
    fn followers(
        &self,
        side: Side,
        start: &Position,
        scenes: &[Scene],
        budget: Budget,
    ) -> Option<Vec<Position>> {
        let mut open = Vec::from_iter((self.scene(side, start)? == scenes[0]).then(|| start.clone()));
        let mut room = MOST_POSITIONS;
        for scene in &scenes[1..] {
            let (mut arrived, mut met) = (Vec::new(), FxHashSet::default());
            while let Some(position) = open.pop() {
                room = room.checked_sub(1).filter(|_| !budget.is_spent())?;
                let board = self.board(side, &position);
                for step in self.standing(side, &position, false)?.moves {
                    if step.continuation.is_none() && board ^ self.label(side, &position, &step) != scene.0 {
                        continue;
                    }
                    let mut next = self.after(side, &position, &step)?;
                    // So that a chain which goes in circles is met again.
                    next.chain.iter_mut().for_each(|chain| chain.steps = 1);
                    if !self.reads_last_move {
                        (next.last_from, next.last_to) = (None, None);
                    }
                    if !met.insert(next.clone()) {
                        continue;
                    }
                    (met.len() * next.size() < limits::HELD_SQUARES).then_some(())?;
                    if next.chain.is_some() {
                        open.push(next);
                    } else if self.board(side, &next) == scene.0 && self.scene(side, &next)? == *scene {
                        arrived.push(next);
                    }
                }
            }
            open = arrived;
        }
        Some(open)
    }
}
