//! The tree of a Monte Carlo search: its counts, what has been proved, and which step to try next.

use std::ops::Range;

use zrf_rules::{Player, Rules, interpreter::Ending};

/// About 70 MB. A full tree stops growing, and play goes on from its leaves.
const MAX_NODES: usize = 2_000_000;
const EXPLORATION: f32 = 0.45;

/// A mean reward, from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Mean {
    pub count: u32,
    total: f32,
}

impl Mean {
    pub fn add(&mut self, reward: f32) {
        self.count += 1;
        self.total += reward;
    }

    /// The mean, with a prior of one draw.
    pub fn get(self) -> f32 {
        (self.total + 0.5) / (self.count as f32 + 1.0)
    }
}

#[derive(Clone, Default)]
pub(super) struct Node {
    /// The id of the step that leads here.
    pub id: u32,
    /// The rewards of the player who made that step.
    pub visits: Mean,
    /// That player's rewards when the step was made at any time from here on (all moves as first, for RAVE).
    pub amaf: Mean,
    /// How the game ends from here with best play.
    pub proof: Option<Ending>,
    children: Range<u32>,
}

/// The root is node 0.
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// The number of visits at which a step's own mean and its AMAF mean have equal weight.
    rave_equivalence: f32,
}

impl Tree {
    pub fn new(rave_equivalence: f32) -> Self {
        Self { nodes: vec![Node::default()], rave_equivalence }
    }

    pub fn children(&self, node: usize) -> Range<usize> {
        let children = &self.nodes[node].children;
        children.start as usize..children.end as usize
    }

    pub fn expand(&mut self, node: usize, ids: impl ExactSizeIterator<Item = u32>) {
        let first = self.nodes.len();
        if first + ids.len() <= MAX_NODES || node == 0 {
            self.nodes.extend(ids.map(|id| Node { id, ..Node::default() }));
            self.nodes[node].children = first as u32..self.nodes.len() as u32;
        }
    }

    /// The child that `player` should try next.
    pub fn select(&self, rules: &Rules, node: usize, player: Player) -> Option<usize> {
        let log_visits = (self.nodes[node].visits.count as f32 + 1.0).ln();
        let uct = |child: &Node| match child.proof.map(|ending| ending.sign_for(rules, player)) {
            Some(sign @ (-1 | 1)) => 10.0 * sign as f32,
            Some(_) => 0.5,
            None => {
                self.estimate(child) + EXPLORATION * (log_visits / (child.visits.count as f32 + 1.0)).sqrt()
            }
        };
        let scores = self.children(node).map(|child| (child, uct(&self.nodes[child])));
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(child, _)| child)
    }

    /// The children, from the one that `player` should play to the worst.
    pub fn ranked(&self, rules: &Rules, node: usize, player: Player) -> Vec<usize> {
        let merit = |&child: &usize| {
            let child = &self.nodes[child];
            let sign = child.proof.map_or(0, |ending| ending.sign_for(rules, player));
            // Of two proved wins, the one that took fewer visits to prove is the nearer.
            let visits = child.visits.count as f32 * if sign > 0 { -1.0 } else { 1.0 };
            (sign, visits + 2.0 * self.estimate(child))
        };
        let mut children: Vec<_> = self.children(node).collect();
        children.sort_by(|a, b| merit(b).0.cmp(&merit(a).0).then(merit(b).1.total_cmp(&merit(a).1)));
        children
    }

    /// Derives a node's proved result from those of its children. `chooser` is `None` at a chance node.
    pub fn prove(&mut self, rules: &Rules, node: usize, chooser: Option<Player>) {
        let mut proofs = self.children(node).map(|child| self.nodes[child].proof);
        self.nodes[node].proof = match chooser {
            None => proofs.next().flatten().filter(|&first| proofs.all(|proof| proof == Some(first))),
            Some(player) => {
                let best = proofs.clone().flatten().max_by_key(|ending| ending.sign_for(rules, player));
                best.filter(|best| best.sign_for(rules, player) > 0 || proofs.all(|proof| proof.is_some()))
            }
        };
    }

    fn estimate(&self, node: &Node) -> f32 {
        let beta = (self.rave_equivalence / (3.0 * node.visits.count as f32 + self.rave_equivalence)).sqrt();
        beta * node.amaf.get() + (1.0 - beta) * node.visits.get()
    }
}
