//! Monte Carlo tree search, with RAVE and with proofs of won and lost lines. Each player seeks its own reward.

mod tree;

use fastrand::Rng;
use rustc_hash::FxHashSet;
use zrf_engine::fast::Summary;
use zrf_rules::{Id, Player, interpreter::Ending};

use self::tree::Tree;
use super::{
    STRONGEST, Score, SearchResult,
    evaluate::Evaluator,
    study::EvalParams,
    walk::{Halt, Walk},
};

/// The steps of a playout that goes for the result, and of one that goes for the evaluation.
const LONG_PLAYOUT: usize = 400;
const SHORT_PLAYOUT: usize = 6;
/// The lead at which a game is taken to be won three times in four.
const GOOD_LEAD: f32 = 300.0;
/// The share of the time that is kept to make sure that the chosen step does not lose at once.
const CAUTION: f64 = 0.12;
/// A playout that has taken this share of the time stops, if there is an evaluation to stop with.
const DEAREST_PLAYOUT: f64 = 0.005;
const REPORTS: f64 = 10.0;

pub(super) struct Mcts<'a, 'w> {
    walk: &'a mut Walk<'w>,
    study: &'a EvalParams,
    random: &'a mut Rng,
    evaluator: Evaluator<'a>,
    tree: Tree,
    /// The nodes of this playout that have been left, each with the player who chose there.
    path: Vec<(usize, Player)>,
    /// Its steps, in the tree and beyond, by player and id.
    played: Vec<(Player, u32)>,
    later: FxHashSet<(Player, u32)>,
    rewards: Vec<f32>,
    steps: Vec<Summary>,
    deepest: usize,
}

impl<'a, 'w> Mcts<'a, 'w> {
    pub fn new(walk: &'a mut Walk<'w>, study: &'a EvalParams, random: &'a mut Rng) -> Self {
        let (path, played, later, steps) = Default::default();
        let tree = Tree::new(if study.style.is_placement { 400.0 } else { 12.0 });
        let (evaluator, rewards) = (Evaluator::new(walk.rules, study), vec![0.0; walk.rules.roles.len()]);
        Self { walk, study, random, evaluator, tree, path, played, later, rewards, steps, deepest: 1 }
    }

    /// Reports its answer from time to time. `roots` are the steps to choose from.
    pub fn run(mut self, roots: &[Summary], report: &mut dyn FnMut(SearchResult)) -> Result<(), Halt> {
        self.tree.grow(0, roots.iter().map(|step| step.id));
        self.walk.until = 1.0 - CAUTION;
        let grown = self.find_endings(roots).and_then(|()| self.grow(roots.len(), report));
        if let Err(Halt::LimitExceeded) = grown {
            return grown;
        }
        self.walk.go_home();
        self.walk.until = 1.0;
        let ranked = self.tree.ranked(0, self.walk.player());
        let mut choice = ranked[0];
        for &child in ranked.iter().filter(|_| self.walk.effort.strength > 2) {
            match self.loses_at_once(&roots[child - 1]) {
                Ok(true) => continue,
                Err(Halt::LimitExceeded) => return Err(Halt::LimitExceeded),
                Ok(false) | Err(Halt::Time) => choice = child,
            }
            break;
        }
        self.thought(choice).map(report)
    }

    /// In slow rules there may be too few playouts to try each step, so a win is looked for first.
    fn find_endings(&mut self, roots: &[Summary]) -> Result<(), Halt> {
        for (child, step) in self.tree.children(0).zip(roots) {
            self.walk.tick()?;
            self.walk.enter(Some(step.step))?;
            self.tree.nodes[child].proof = self.walk.ending()?;
            self.walk.leave();
        }
        self.tree.prove(0, Some(self.walk.player()));
        Ok(())
    }

    fn grow(&mut self, choices: usize, report: &mut dyn FnMut(SearchResult)) -> Result<(), Halt> {
        let playouts = match self.walk.effort.strength {
            _ if choices == 1 => 8,
            STRONGEST.. => u32::MAX,
            strength => 3_u32.pow(u32::from(strength) + 1),
        };
        let mut reports = 1.0;
        while self.tree.nodes[0].own.count < playouts && self.tree.nodes[0].proof.is_none() {
            let depth = self.deepest;
            self.simulate()?;
            let is_due = self.walk.effort.budget.fraction_used() * REPORTS > reports;
            // A caller that limits the depth stops the search when it hears of that depth.
            if is_due || self.deepest > depth {
                reports += f64::from(is_due);
                report(self.thought(self.tree.ranked(0, self.walk.player())[0])?);
            }
        }
        Ok(())
    }

    fn loses_at_once(&mut self, step: &Summary) -> Result<bool, Halt> {
        let (player, mut is_lost) = (self.walk.player(), false);
        self.walk.enter(Some(step.step))?;
        let is_opponent = self.walk.player() != player && !self.walk.rules.is_random(self.walk.player());
        match self.walk.ending()? {
            Some(ending) => is_lost = ending.sign_for(player) < 0,
            None if is_opponent => {
                for answer in self.walk.engine.branch()? {
                    self.walk.tick()?;
                    self.walk.enter(Some(answer))?;
                    is_lost |= self.walk.ending()?.is_some_and(|ending| ending.sign_for(player) < 0);
                    self.walk.leave();
                }
            }
            None => {}
        }
        self.walk.leave();
        Ok(is_lost)
    }

    fn simulate(&mut self) -> Result<(), Halt> {
        self.path.clear();
        self.played.clear();
        let leaf = self.descend()?;
        self.deepest = self.deepest.max(self.path.len());
        match self.tree.nodes[leaf].proof {
            Some(ending) => self.reward(ending),
            None => self.play_out()?,
        }
        self.walk.go_home();

        self.later.clear();
        self.later.extend(self.played.drain(self.path.len()..));
        let mut child = leaf;
        for (&(node, player), &step) in self.path.iter().zip(&self.played).rev() {
            let (reward, is_proved) = (self.rewards[player.index()], self.tree.nodes[child].proof.is_some());
            self.tree.nodes[child].own.add(reward);
            self.later.insert(step);
            for sibling in self.tree.children(node) {
                let sibling = &mut self.tree.nodes[sibling];
                if self.later.contains(&(player, sibling.id)) {
                    sibling.anywhere.add(reward);
                }
            }
            if is_proved {
                self.tree.prove(node, Some(player).filter(|&player| !self.walk.rules.is_random(player)));
            }
            child = node;
        }
        self.tree.nodes[0].own.add(0.5);
        Ok(())
    }

    /// Walks down to a node that is new or proved, and gives it.
    fn descend(&mut self) -> Result<usize, Halt> {
        let mut node = 0;
        while self.tree.nodes[node].proof.is_none() {
            self.walk.tick()?;
            self.steps.clear();
            if let Some(ending) = self.walk.open(&[], &mut self.steps)? {
                self.tree.nodes[node].proof = Some(ending);
                break;
            }
            if self.tree.children(node).is_empty() && self.tree.nodes[node].own.count > 0 {
                self.random.shuffle(&mut self.steps);
                self.tree.grow(node, self.steps.iter().map(|step| step.id));
            }
            let (player, children) = (self.walk.player(), self.tree.children(node));
            let child = match self.walk.rules.is_random(player) {
                true => self.random.choice(children),
                false => self.tree.select(node, player),
            };
            let step =
                child.and_then(|child| self.steps.iter().find(|step| step.id == self.tree.nodes[child].id));
            let Some((child, step)) = child.zip(step) else { break };
            self.path.push((node, player));
            self.played.push((player, step.id));
            self.walk.enter(Some(step.step))?;
            node = child;
        }
        Ok(node)
    }

    fn play_out(&mut self) -> Result<(), Halt> {
        let (is_long, begun) =
            (self.study.style.has_telling_playouts, self.walk.effort.budget.fraction_used());
        for _ in 0..if is_long { LONG_PLAYOUT } else { SHORT_PLAYOUT } {
            self.walk.tick()?;
            if self.study.style.has_evaluation
                && self.walk.effort.budget.fraction_used() - begun > DEAREST_PLAYOUT
            {
                break;
            }
            let listed = self.walk.engine.branch()?;
            if listed.is_empty() {
                let ending = self.walk.engine.stalemate()?;
                self.reward(ending);
                return Ok(());
            }
            self.steps.clear();
            let step = if is_long {
                let index = self.random.usize(listed);
                self.walk.engine.summarise(index..index + 1, &[], &mut self.steps);
                self.steps[0]
            } else {
                self.greedy_step(listed)
            };
            self.played.push((self.walk.player(), step.id));
            self.walk.enter(Some(step.step))?;
            if let Some(ending) = self.walk.engine.ending(false)? {
                self.reward(ending);
                return Ok(());
            }
        }
        self.evaluator.sum_up(self.walk.engine);
        for side in self.walk.rules.sides() {
            let lead = self.evaluator.score_of(side) as f32;
            self.rewards[side.index()] = 0.5 + 0.45 * lead / (GOOD_LEAD + lead.abs());
        }
        Ok(())
    }

    /// Where material decides, a playout that left pieces hanging would say nothing.
    fn greedy_step(&mut self, listed: std::ops::Range<usize>) -> Summary {
        self.walk.engine.summarise(listed, &self.study.worth, &mut self.steps);
        let any = self.steps[self.random.usize(..self.steps.len())];
        let best = self.steps.iter().filter(|step| step.gain > 0).max_by_key(|step| step.gain);
        best.copied().filter(|_| !self.walk.rules.is_random(self.walk.player())).unwrap_or(any)
    }

    fn reward(&mut self, ending: Ending) {
        for (index, reward) in self.rewards.iter_mut().enumerate() {
            *reward = 0.5 + 0.5 * ending.sign_for(Player::from_index(index)) as f32;
        }
    }

    fn thought(&mut self, choice: usize) -> Result<SearchResult, Halt> {
        self.walk.go_home();
        let (mut ids, mut next) = (Vec::new(), Some(choice));
        while let Some(node) = next {
            ids.push(self.tree.nodes[node].id);
            let visited = self.tree.children(node).filter(|&child| self.tree.nodes[child].own.count > 1);
            next = visited.max_by_key(|&child| self.tree.nodes[child].own.count);
        }
        let node = &self.tree.nodes[choice];
        let chance = node.proof.map_or(node.own.get().clamp(0.01, 0.99), |ending| {
            0.5 + 0.5 * ending.sign_for(self.walk.player()) as f32
        });
        let (depth, nodes) = (self.deepest as u32, self.walk.nodes);
        Ok(SearchResult { line: self.walk.line(ids)?, depth, nodes, score: Score::Chance(chance) })
    }
}
