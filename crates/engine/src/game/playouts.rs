//! Uniformly random games from one position, as fast as the engine can play them.

use std::{ops::Range, time::Duration};

use fastrand::Rng;
use zrf_base::{Budget, diagnostic::Result};
use zrf_rules::{
    Player,
    interpreter::{Move, Outcome, Position},
};

use super::Game;
use crate::fast::{FastEngine, KeyHistory, LimitExceeded, Playout, PlayoutEnd, Policy, Try, hash_u64};

/// What some random games have come to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayoutCounts {
    /// The games that have reached their end, or the limit on moves.
    pub games: u64,
    /// The whole moves of all games, with the one that the time may have cut short. A chain of steps is one move.
    pub moves: u64,
    /// How often each outcome has come about. A game that has reached the limit has none.
    pub outcomes: Vec<(Outcome, u64)>,
}

impl PlayoutCounts {
    fn count(&mut self, outcome: Outcome, games: u64) {
        match self.outcomes.iter_mut().find(|(known, _)| *known == outcome) {
            Some((_, count)) => *count += games,
            None => self.outcomes.push((outcome, games)),
        }
    }
}

/// When [`Game::playouts`] stops.
#[derive(Clone, Copy)]
pub struct PlayoutLimits<'c> {
    /// The most games in all.
    pub games: u64,
    /// The most whole moves in one game.
    pub moves: u32,
    /// The time for all games.
    pub budget: Budget<'c>,
}

/// A position in a [random game](Game::random_game), in which a step is to be chosen.
pub struct Decision<'d> {
    engine: &'d dyn FastEngine,
    /// The number of legal steps.
    pub choices: usize,
}

impl Decision<'_> {
    /// The player who chooses.
    pub fn player(&self) -> Player {
        self.engine.turn().player
    }

    /// Whether a chain of partial moves is in progress.
    pub fn is_in_chain(&self) -> bool {
        self.engine.is_in_chain()
    }

    /// The whole position, which takes longer than a step.
    pub fn position(&self) -> Position {
        self.engine.position()
    }
}

impl Game {
    /// Plays one random game on the fast engine, and gives its steps and its outcome. `draw` gives a random number for each
    /// step, or stops the game. The same numbers always give the same game.
    ///
    /// `None` if the engine cannot play it: in a game with a history or a rule against chasing, or at one of its limits.
    pub fn random_game(
        &self,
        mut draw: impl FnMut(&Decision) -> Option<u64>,
    ) -> Option<(Vec<Move>, Option<Outcome>)> {
        if !self.past.is_empty() || !self.suits_fast_playouts() {
            return None;
        }
        let (mut steps, mut summaries) = (Vec::new(), Vec::new());
        let mut choose = |engine: &dyn FastEngine, listed: Range<usize>| {
            let number = draw(&Decision { engine, choices: listed.len() })?;
            summaries.clear();
            engine.summarise(listed, &[], &mut summaries);
            // The order of the list depends on the engine's tables, and the ids do not.
            let chosen = summaries.iter().min_by_key(|step| hash_u64(number ^ u64::from(step.id)))?.step;
            steps.push(engine.move_at(chosen));
            Some(chosen)
        };
        let (policy, budget) =
            (Policy::Listed(&mut choose), Budget::with_clock(&|| Duration::ZERO, Duration::MAX));
        let mut playout = Playout { policy, most_moves: u32::MAX, budget, keys: KeyHistory::default() };
        let (end, _) =
            self.engines.with_fast(self.position(), |engine| engine.play_out(&mut playout)).ok()?;
        Some((
            steps,
            if let PlayoutEnd::Over(ending) = end { Some(Outcome::new(self.rules(), ending)) } else { None },
        ))
    }

    /// Only a game's history tells who has chased.
    fn suits_fast_playouts(&self) -> bool {
        self.rules().repetition.chase.is_none() && self.outcome().is_none()
    }

    /// Plays random games from the current position, which counts as the first for repetition. Every legal step has the
    /// same chance. The same seed need not give the same games, since the order of moves depends on the engine's tables.
    pub fn playouts(&self, limits: PlayoutLimits, seed: u64) -> Result<PlayoutCounts> {
        let (mut playouts, mut random) = (PlayoutCounts::default(), Rng::with_seed(seed));
        let is_declined =
            !self.suits_fast_playouts() || self.fast_playouts(limits, &mut random, &mut playouts).is_err();
        while is_declined && playouts.games < limits.games && !limits.budget.is_spent() {
            self.slow_playout(limits, &mut random, &mut playouts)?;
        }
        Ok(playouts)
    }

    fn fast_playouts(
        &self,
        limits: PlayoutLimits,
        random: &mut Rng,
        playouts: &mut PlayoutCounts,
    ) -> Try<()> {
        let mut endings = Vec::new();
        let mut playout = Playout {
            policy: Policy::Uniform(random),
            most_moves: limits.moves,
            budget: limits.budget,
            keys: KeyHistory::default(),
        };
        let result = self.engines.with_fast(self.position(), |engine| {
            while playouts.games < limits.games {
                let (end, moves) = engine.play_out(&mut playout)?;
                playouts.moves += u64::from(moves);
                match end {
                    PlayoutEnd::Stopped => break,
                    PlayoutEnd::MoveLimit => {}
                    PlayoutEnd::Over(ending) => {
                        match endings.iter_mut().find(|(known, _)| *known == ending) {
                            Some((_, count)) => *count += 1,
                            None => endings.push((ending, 1)),
                        }
                    }
                }
                playouts.games += 1;
            }
            Ok::<_, LimitExceeded>(())
        });
        endings
            .into_iter()
            .for_each(|(ending, games)| playouts.count(Outcome::new(self.rules(), ending), games));
        result
    }

    fn slow_playout(
        &self,
        limits: PlayoutLimits,
        random: &mut Rng,
        playouts: &mut PlayoutCounts,
    ) -> Result<()> {
        let (mut game, last_move) =
            (self.starting_from(self.position().clone())?, playouts.moves + u64::from(limits.moves));
        while let Some(step) =
            random.choice(game.legal_moves()).filter(|_| playouts.moves < last_move).cloned()
        {
            if limits.budget.is_spent() {
                return Ok(());
            }
            game.play(step)?;
            playouts.moves += u64::from(game.position().chain.is_none());
        }
        playouts.games += 1;
        game.outcome().into_iter().for_each(|outcome| playouts.count(outcome.clone(), 1));
        Ok(())
    }
}
