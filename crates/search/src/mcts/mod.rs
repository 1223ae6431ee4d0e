//! Monte Carlo tree search, with RAVE and MCTS-Solver (proved wins and losses are backed up the tree). Each player
//! maximises its own reward.

mod tree;

use fastrand::Rng;
use rustc_hash::FxHashSet;
use zrf_engine::fast::{MoveSummary, Try};
use zrf_rules::{Id, Player, interpreter::Ending};

use self::tree::Tree;
use super::{
    STRONGEST, Score, SearchResult,
    context::{Abort, SearchContext},
    evaluate::Evaluator,
    params::EvalParams,
};

/// The most steps in a playout that plays for the result.
const LONG_PLAYOUT: usize = 400;
/// The steps in a playout that ends with the static evaluation.
const SHORT_PLAYOUT: usize = 6;
/// The lead at which a game is taken to be won three times in four.
const GOOD_LEAD: f32 = 300.0;
/// The share of the time that is kept to make sure that the chosen step does not lose at once.
const SAFETY_CHECK_SHARE: f64 = 0.12;
/// A playout that has taken this share of the time stops, if there is an evaluation to stop with.
const MAX_PLAYOUT_SHARE: f64 = 0.005;
/// How many times the best line is reported in the course of a full budget.
const REPORTS: f64 = 10.0;
/// RAVE is trusted for long where steps place pieces, since their order hardly matters, and only briefly elsewhere.
const PLACEMENT_RAVE_EQUIVALENCE: f32 = 400.0;
const MOVEMENT_RAVE_EQUIVALENCE: f32 = 12.0;

pub(super) struct Mcts<'a, 'w> {
    context: &'a mut SearchContext<'w>,
    params: &'a EvalParams,
    random: &'a mut Rng,
    evaluator: Evaluator<'a>,
    tree: Tree,
    /// The inner nodes on the path of this simulation, each with the player who chose there.
    path: Vec<(usize, Player)>,
    /// All its steps, in the tree and in the playout, by player and id.
    played: Vec<(Player, u32)>,
    later_steps: FxHashSet<(Player, u32)>,
    rewards: Vec<f32>,
    steps: Vec<MoveSummary>,
    deepest: usize,
}

impl<'a, 'w> Mcts<'a, 'w> {
    pub fn new(context: &'a mut SearchContext<'w>, params: &'a EvalParams, random: &'a mut Rng) -> Self {
        let (path, played, later_steps, steps) = Default::default();
        let tree = Tree::new(if params.style.is_placement {
            PLACEMENT_RAVE_EQUIVALENCE
        } else {
            MOVEMENT_RAVE_EQUIVALENCE
        });
        let (evaluator, rewards) =
            (Evaluator::new(context.rules, params), vec![0.0; context.rules.roles.len()]);
        Self {
            context,
            params,
            random,
            evaluator,
            tree,
            path,
            played,
            later_steps,
            rewards,
            steps,
            deepest: 1,
        }
    }

    /// Reports its answer from time to time. `roots` are the steps to choose from.
    pub fn run(
        mut self,
        roots: &[MoveSummary],
        is_forced: bool,
        report: &mut dyn FnMut(SearchResult),
    ) -> Result<(), Abort> {
        self.tree.expand(0, roots.iter().map(|step| step.id));
        self.context.time_limit = 1.0 - SAFETY_CHECK_SHARE;
        let grown = self.find_endings(roots).and_then(|()| self.run_simulations(is_forced, report));
        if let Err(Abort::LimitExceeded) = grown {
            return grown;
        }
        self.context.rewind();
        self.context.time_limit = 1.0;
        let ranked = self.tree.ranked(self.context.rules, 0, self.context.player());
        let mut choice = ranked[0];
        for &child in ranked.iter().filter(|_| self.context.limits.strength > 2) {
            match self.loses_at_once(&roots[child - 1]) {
                Ok(true) => continue,
                Err(Abort::LimitExceeded) => return Err(Abort::LimitExceeded),
                Ok(false) | Err(Abort::Time) => choice = child,
            }
            break;
        }
        self.result_for(choice).map(report)
    }

    /// In slow rules there may be too few playouts to try each step, so a win is looked for first.
    fn find_endings(&mut self, roots: &[MoveSummary]) -> Result<(), Abort> {
        for (child, step) in self.tree.children(0).zip(roots) {
            self.context.check_time()?;
            self.context.make(Some(step.step))?;
            self.tree.nodes[child].proof = self.context.ending()?;
            self.context.unmake();
        }
        self.tree.prove(self.context.rules, 0, Some(self.context.player()));
        Ok(())
    }

    fn run_simulations(
        &mut self,
        is_forced: bool,
        report: &mut dyn FnMut(SearchResult),
    ) -> Result<(), Abort> {
        let playouts = match self.context.limits.strength {
            _ if is_forced => 8,
            STRONGEST.. => u32::MAX,
            strength => 3_u32.pow(u32::from(strength) + 1),
        };
        let mut reports = 1.0;
        while self.tree.nodes[0].visits.count < playouts && self.tree.nodes[0].proof.is_none() {
            let depth = self.deepest;
            self.simulate()?;
            let is_due = self.context.limits.budget.fraction_used() * REPORTS > reports;
            // A caller that limits the depth stops the search when it hears of that depth.
            if is_due || self.deepest > depth {
                reports += f64::from(is_due);
                report(self.result_for(self.tree.ranked(self.context.rules, 0, self.context.player())[0])?);
            }
        }
        Ok(())
    }

    fn loses_at_once(&mut self, step: &MoveSummary) -> Result<bool, Abort> {
        let (player, mut is_lost) = (self.context.player(), false);
        self.context.make(Some(step.step))?;
        let is_opponent =
            !self.context.is_to_move(player) && !self.context.rules.is_random(self.context.player());
        match self.context.ending()? {
            Some(ending) => is_lost = ending.sign_for(self.context.rules, player) < 0,
            None if is_opponent => {
                for answer in self.context.engine.generate()? {
                    self.context.check_time()?;
                    self.context.make(Some(answer))?;
                    is_lost |= self
                        .context
                        .ending()?
                        .is_some_and(|ending| ending.sign_for(self.context.rules, player) < 0);
                    self.context.unmake();
                }
            }
            None => {}
        }
        self.context.unmake();
        Ok(is_lost)
    }

    /// One iteration: selection, expansion, playout and backpropagation.
    fn simulate(&mut self) -> Result<(), Abort> {
        self.path.clear();
        self.played.clear();
        let leaf = self.select_leaf()?;
        self.deepest = self.deepest.max(self.path.len());
        match self.tree.nodes[leaf].proof {
            Some(ending) => self.reward(ending),
            None => self.play_out()?,
        }
        self.context.rewind();
        self.backpropagate(leaf);
        Ok(())
    }

    fn backpropagate(&mut self, leaf: usize) {
        self.later_steps.clear();
        self.later_steps.extend(self.played.drain(self.path.len()..));
        let mut child = leaf;
        for (&(node, player), &step) in self.path.iter().zip(&self.played).rev() {
            let (reward, is_proved) = (self.rewards[player.index()], self.tree.nodes[child].proof.is_some());
            self.tree.nodes[child].visits.add(reward);
            self.later_steps.insert(step);
            for sibling in self.tree.children(node) {
                let sibling = &mut self.tree.nodes[sibling];
                if self.later_steps.contains(&(player, sibling.id)) {
                    sibling.amaf.add(reward);
                }
            }
            if is_proved {
                self.tree.prove(
                    self.context.rules,
                    node,
                    Some(player).filter(|&player| !self.context.rules.is_random(player)),
                );
            }
            child = node;
        }
        self.tree.nodes[0].visits.add(0.5);
    }

    /// Descends the tree to a node that is new or proved.
    fn select_leaf(&mut self) -> Result<usize, Abort> {
        let mut node = 0;
        while self.tree.nodes[node].proof.is_none() {
            self.context.check_time()?;
            self.steps.clear();
            if let Some(ending) = self.context.expand(&[], &mut self.steps)? {
                self.tree.nodes[node].proof = Some(ending);
                break;
            }
            if self.tree.children(node).is_empty() && self.tree.nodes[node].visits.count > 0 {
                self.random.shuffle(&mut self.steps);
                self.tree.expand(node, self.steps.iter().map(|step| step.id));
            }
            let (player, children) = (self.context.player(), self.tree.children(node));
            let child = match self.context.rules.is_random(player) {
                true => self.random.choice(children),
                false => self.tree.select(self.context.rules, node, player),
            };
            let step =
                child.and_then(|child| self.steps.iter().find(|step| step.id == self.tree.nodes[child].id));
            let Some((child, step)) = child.zip(step) else { break };
            self.path.push((node, player));
            self.played.push((player, step.id));
            self.context.make(Some(step.step))?;
            node = child;
        }
        Ok(node)
    }

    fn play_out(&mut self) -> Result<(), Abort> {
        let (is_long, started) =
            (self.params.style.prefers_full_playouts, self.context.limits.budget.fraction_used());
        for _ in 0..if is_long { LONG_PLAYOUT } else { SHORT_PLAYOUT } {
            self.context.check_time()?;
            if self.params.style.has_evaluation
                && self.context.limits.budget.fraction_used() - started > MAX_PLAYOUT_SHARE
            {
                break;
            }
            self.steps.clear();
            let Some(step) = (if is_long { self.random_step() } else { self.greedy_step() })? else {
                let ending = self.context.engine.stalemate()?;
                self.reward(ending);
                return Ok(());
            };
            self.played.push((self.context.player(), step.id));
            self.context.make(Some(step.step))?;
            if let Some(ending) = self.context.engine.ending(None)? {
                self.reward(ending);
                return Ok(());
            }
        }
        self.evaluator.accumulate(self.context.engine)?;
        for side in self.context.rules.sides() {
            let lead = self.evaluator.score_of(side) as f32;
            self.rewards[side.index()] = 0.5 + 0.45 * lead / (GOOD_LEAD + lead.abs());
        }
        Ok(())
    }

    fn random_step(&mut self) -> Try<Option<MoveSummary>> {
        let Some(index) = self.context.engine.random_step(self.random)? else { return Ok(None) };
        self.context.engine.summarise(index..index + 1, &[], &mut self.steps);
        Ok(self.steps.pop())
    }

    /// The largest capture, or else a random step. Where material decides, a playout that ignored captures would be noise.
    fn greedy_step(&mut self) -> Try<Option<MoveSummary>> {
        let listed = self.context.engine.generate()?;
        self.context.engine.summarise(listed, &self.params.worth, &mut self.steps);
        let any = self.random.choice(&self.steps);
        let best = self.steps.iter().filter(|step| step.gain > 0).max_by_key(|step| step.gain);
        Ok(best.filter(|_| !self.context.rules.is_random(self.context.player())).or(any).copied())
    }

    fn reward(&mut self, ending: Ending) {
        for (index, reward) in self.rewards.iter_mut().enumerate() {
            *reward = 0.5 + 0.5 * ending.sign_for(self.context.rules, Player::from_index(index)) as f32;
        }
    }

    fn result_for(&mut self, choice: usize) -> Result<SearchResult, Abort> {
        self.context.rewind();
        let (mut ids, mut next) = (Vec::new(), Some(choice));
        while let Some(node) = next {
            ids.push(self.tree.nodes[node].id);
            let visited = self.tree.children(node).filter(|&child| self.tree.nodes[child].visits.count > 1);
            next = visited.max_by_key(|&child| self.tree.nodes[child].visits.count);
        }
        let node = &self.tree.nodes[choice];
        let chance = node.proof.map_or(node.visits.get().clamp(0.01, 0.99), |ending| {
            0.5 + 0.5 * ending.sign_for(self.context.rules, self.context.player()) as f32
        });
        let (depth, nodes) = (self.deepest as u32, self.context.nodes);
        Ok(SearchResult { line: self.context.line(ids)?, depth, nodes, score: Score::Chance(chance) })
    }
}
