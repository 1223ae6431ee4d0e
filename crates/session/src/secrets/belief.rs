//! How the computer chooses a step without knowing the secrets of others.
//!
//! A particle filter finds games that would have looked to it as this one has. It searches a few of those as if each
//! were the true one, and plays the step that most of them prefer. This is perfect-information Monte Carlo, so the
//! computer neither bluffs nor probes.

use fastrand::Rng;
use zrf_base::Budget;
use zrf_engine::game::Game;
use zrf_rules::interpreter::{Move, Position};
use zrf_search::{Computer, Score, SearchLimits, SearchResult};

use super::{Mask, Perspective, has_same_board, mask::looks_the_same};
use crate::{
    Viewer,
    offers::{Offers, ends},
};

/// The possible games that are followed at once.
const MAX_PARTICLES: usize = 32;
/// How many of them are searched. An odd number makes for fewer ties, and each one takes depth from the others.
const SEARCHED_PARTICLES: usize = 3;
/// The most unseen steps that are supposed between two that were seen.
const MAX_UNSEEN_STEPS: usize = 4;
/// The share of the time that finding the possible games may take.
const FILTER_SHARE: f64 = 0.5;

/// All that the player to move knows. It holds nothing of the true game.
pub(crate) struct Belief {
    pub perspective: Perspective,
    /// The number of true events, by which the perspective is indexed.
    pub events: usize,
    /// The start, if it is the setup and so known to all.
    pub setup: Option<Game>,
    pub offered: Vec<Move>,
    pub seed: u64,
}

impl Belief {
    pub fn search(&self, computer: &mut Computer, limits: &SearchLimits) -> Option<SearchResult> {
        let mut rng = Rng::with_seed(self.seed);
        let apparent = self.perspective.game(self.events);
        let mut particles = self.particles(&mut rng, limits.budget.share(FILTER_SHARE));
        particles.retain(|game| game.position().turn == apparent.position().turn && game.outcome().is_none());
        rng.shuffle(&mut particles);
        particles.truncate(SEARCHED_PARTICLES);
        if particles.is_empty() {
            particles.push(apparent.clone());
        }

        let mut votes: Vec<SearchResult> = Vec::new();
        for (index, particle) in particles.iter().enumerate() {
            let budget = limits.budget.share(1.0 / (particles.len() - index) as f64);
            let result = computer.search(particle, &SearchLimits { budget, ..*limits }, &mut |_| {});
            votes.extend(result.and_then(|result| self.as_offered(particle, result)));
        }
        let support = |vote: &&SearchResult| votes.iter().filter(|other| other.line == vote.line).count();
        let mut best = match votes.iter().rev().max_by_key(support) {
            Some(vote) => SearchResult { nodes: votes.iter().map(|vote| vote.nodes).sum(), ..vote.clone() },
            None => {
                let line = vec![rng.choice(&self.offered)?.clone()];
                SearchResult { line, depth: 0, nodes: 0, score: Score::Unknown }
            }
        };
        // A choice that the search would always make is no secret.
        best.line[0] = rng.choice(self.indistinguishable_from(&best.line[0]))?.clone();
        Some(best)
    }

    /// The rest of the line is dropped, since it is of a game that may not be the true one.
    fn as_offered(&self, particle: &Game, result: SearchResult) -> Option<SearchResult> {
        let apparent = self.perspective.game(self.events);
        let offers = Offers::with_secrets(particle, apparent, &self.perspective.mask);
        let record = offers.shown[offers.index_of(particle, &result.line[0])?].record();
        let step = self.offered.iter().find(|step| step.record() == record)?;
        Some(SearchResult { line: vec![step.clone()], ..result })
    }

    /// The offered steps that others cannot tell from this one, itself included.
    fn indistinguishable_from(&self, chosen: &Move) -> Vec<&Move> {
        let position = self.perspective.game(self.events).position();
        let others = Mask::new(self.perspective.mask.rules.clone(), Viewer::Spectator);
        let seen = |step: &Move| others.moved(position, step).map(|after| (after.squares, after.stores));
        let wanted = (seen(chosen), chosen.continuation);
        self.offered.iter().filter(|step| (seen(step), step.continuation) == wanted).collect()
    }

    /// There are none if the time runs out, or if all that were followed have been ruled out.
    fn particles(&self, rng: &mut Rng, budget: Budget) -> Vec<Game> {
        let perspective = &self.perspective;
        let mut particles = vec![self.setup.clone().unwrap_or_else(|| perspective.game(0).clone())];
        for index in 0..perspective.seen_among(self.events) {
            if budget.is_spent() {
                return Vec::new();
            }
            if perspective.move_list[index].player.is_none() {
                particles = vec![perspective.game(perspective.observations[index].event + 1).clone()];
                continue;
            }
            let mut successors = Vec::new();
            for particle in particles {
                self.explain(particle, index, MAX_UNSEEN_STEPS, &mut successors);
            }
            if successors.len() > MAX_PARTICLES {
                rng.shuffle(&mut successors);
                successors.truncate(MAX_PARTICLES);
            }
            particles = successors;
        }
        particles
    }

    /// Adds each continuation of `game` that looks like the observation at `index`.
    fn explain(&self, game: Game, index: usize, unseen_left: usize, successors: &mut Vec<Game>) {
        let Perspective { mask, observations, move_list, .. } = &self.perspective;
        let observation = &observations[index];
        let [before, after] = [0, 1].map(|later| self.perspective.game(observation.event + later).position());
        let leaves = |step: &Move, board: &Position| {
            let moved = mask.moved(game.position(), step);
            moved.is_some_and(|moved| has_same_board(&mask.rules, &moved, board))
        };
        let played = |mut next: Game, step: &Move| next.play(step.clone()).is_ok().then_some(next);

        if unseen_left > 0 && !looks_the_same(&mask.position(game.position().clone()), before) {
            for step in game.legal_moves().iter().filter(|step| leaves(step, before)) {
                if let Some(next) = played(game.clone(), step) {
                    self.explain(next, index, unseen_left - 1, successors);
                }
            }
        }
        if Some(game.to_move()) != move_list[index].player {
            return;
        }
        let has_same_ends =
            |step: &Move| observation.step.as_ref().is_none_or(|seen| ends(seen) == ends(step));
        let fitting = game.legal_moves().iter().filter(|step| has_same_ends(step) && leaves(step, after));
        let mut fitting: Vec<_> = fitting.take(MAX_PARTICLES).cloned().collect();
        // The last needs no copy of the game, and usually it is the only one.
        let last = fitting.pop();
        successors.extend(fitting.iter().filter_map(|step| played(game.clone(), step)));
        successors.extend(last.and_then(|step| played(game, &step)));
    }
}
