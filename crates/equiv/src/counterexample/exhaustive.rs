//! Breadth-first search over pairs of positions. It finds the shortest counterexample, and can prove equivalence.
//!
//! If it visits every pair that matching steps lead to, and none has a mismatch, those pairs are a bisimulation. That
//! leaves repetition, which depends on the path to a position and which the search therefore never meets.
//! [`RepetitionEvidence`] gathers what is needed to rule out a difference there too.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use zrf_base::Budget;
use zrf_rules::interpreter::Move;

use super::{
    Search,
    encoding::PositionCodec,
    lockstep::{Line, Lockstep},
    repetition_evidence::RepetitionEvidence,
    step_pairing::StepPairing,
};
use crate::{Coverage, Side};

const MAX_BYTES: usize = 400 << 20;
/// What a pair costs in memory beyond its encoding.
const PAIR_OVERHEAD_BYTES: usize = 120;

/// The search can be resumed: each [`run`](Self::run) goes on where the last one stopped.
pub(crate) struct ExhaustiveSearch {
    codec: PositionCodec,
    /// Every pair found, in breadth-first order. So it is both the visited set and the queue.
    pairs: IndexSet<Box<[u8]>, FxBuildHasher>,
    /// How each of those was reached.
    nodes: Vec<Node>,
    /// How many of the pairs have been compared, and how many have had their successors queued. Comparing runs ahead,
    /// so that a mismatch is found before memory is spent on the next level.
    compared: usize,
    expanded: usize,
    pair_bytes: usize,
    /// Whether anything has come up that keeps this from being a proof, even if it was no confirmed counterexample.
    is_proof_ruled_out: bool,
    repetition: RepetitionEvidence,
}

struct Node {
    parent: u32,
    depth: u32,
}

impl ExhaustiveSearch {
    pub fn new(lockstep: &Lockstep) -> Self {
        let mut codec = PositionCodec::new(lockstep);
        Self {
            pairs: [codec.encode(&lockstep.start())].into_iter().collect(),
            codec,
            nodes: vec![Node { parent: 0, depth: 0 }],
            compared: 0,
            expanded: 0,
            pair_bytes: 0,
            is_proof_ruled_out: false,
            repetition: RepetitionEvidence::new(lockstep),
        }
    }

    pub fn is_proof(&self) -> bool {
        let repetition_agrees = !self.repetition.may_differ() || self.repetition.is_impossible();
        self.is_finished() && !self.is_proof_ruled_out && repetition_agrees
    }

    /// Whether no other strategy could find more. Only a repetition needs a game that visits a position twice.
    pub fn has_nothing_left_to_find(&self) -> bool {
        self.is_finished() && !self.repetition.may_differ()
    }

    pub fn repetition_timing_may_differ(&self) -> bool {
        self.repetition.timing_may_differ
    }

    pub fn positions_compared(&self) -> usize {
        self.compared
    }

    pub fn coverage(&self) -> Coverage {
        let next_to_compare = self.nodes.get(self.compared).map(|node| node.depth);
        let next_to_queue = self.nodes.get(self.expanded).map(|node| node.depth + 1);
        next_to_compare
            .or(next_to_queue)
            .map_or(Coverage::Everything, |depth| Coverage::ShorterThan(depth as usize))
    }

    fn is_finished(&self) -> bool {
        self.expanded == self.pairs.len()
    }

    /// Compares up to this many more pairs. It stops once the shortest finding is known to be the shortest there is.
    pub fn run(&mut self, search: &mut Search, positions: usize, budget: Budget) {
        let end = self.compared.saturating_add(positions);
        while self.compared < end && self.is_worth_continuing(search) && !budget.is_spent() {
            if self.compared < self.pairs.len() {
                self.compare_next(search);
            } else {
                self.expand_next(&search.lockstep);
            }
        }
    }

    fn is_worth_continuing(&self, search: &Search) -> bool {
        let shortest = search.shortest_finding().map(|finding| finding.line.len());
        let has_shortest = shortest.is_some_and(|steps| self.coverage().includes_games_shorter_than(steps));
        !self.is_finished() && !has_shortest && self.pair_bytes + self.repetition.bytes < MAX_BYTES
    }

    fn compare_next(&mut self, search: &mut Search) {
        let index = self.compared;
        let pair = self.codec.decode(&self.pairs[index]);
        let pairing =
            search.visit(&pair, self.nodes[index].depth as usize, &|lockstep| self.line_to(lockstep, index));
        let lockstep = &search.lockstep;

        // The chances of a random player are only known to agree if each step has exactly one counterpart.
        let is_random = lockstep.mover(Side::A, &pair[Side::A]).is_random;
        let agrees =
            |pairing: &StepPairing| pairing.mismatches.is_empty() && (!is_random || pairing.is_one_to_one());
        self.is_proof_ruled_out |= !pairing.as_ref().is_some_and(agrees);

        let is_terminal = pairing.is_some_and(|pairing| pairing.pairs.is_empty());
        self.repetition.add_position(&mut self.codec, lockstep, &pair, is_terminal);
        self.compared += 1;
    }

    fn expand_next(&mut self, lockstep: &Lockstep) {
        let pair = self.codec.decode(&self.pairs[self.expanded]);
        let depth = self.nodes[self.expanded].depth + 1;
        let pairing = StepPairing::of(lockstep, &pair).unwrap_or_default();
        for &steps in &pairing.pairs {
            let Some(next) = lockstep.play_both(&pair, pairing.steps(steps)) else {
                self.is_proof_ruled_out = true;
                continue;
            };
            // Matched squares are compared exactly when `next` is visited. This does the same for unmatched ones.
            self.is_proof_ruled_out |= lockstep.changes_unmatched_square(&pair, &next);
            self.repetition.add_step(&pair, &next);
            let encoded = self.codec.encode(&next);
            let bytes = encoded.len() + PAIR_OVERHEAD_BYTES;
            if self.pairs.insert(encoded) {
                self.pair_bytes += bytes;
                self.nodes.push(Node { parent: self.expanded as u32, depth });
            }
        }
        self.expanded += 1;
    }

    /// The game that leads to a pair. Steps are not stored, to save memory, so each is found again.
    fn line_to(&self, lockstep: &Lockstep, index: usize) -> Line {
        let parent = |&index: &usize| (index > 0).then(|| self.nodes[index].parent as usize);
        let mut path: Vec<_> = std::iter::successors(Some(index), parent).collect();
        path.reverse();
        let mut codec = self.codec.clone();
        path.windows(2).map_while(|edge| self.steps_between(&mut codec, lockstep, edge[0], edge[1])).collect()
    }

    fn steps_between(
        &self,
        codec: &mut PositionCodec,
        lockstep: &Lockstep,
        from: usize,
        to: usize,
    ) -> Option<[Move; 2]> {
        let pair = codec.decode(&self.pairs[from]);
        let pairing = StepPairing::of(lockstep, &pair)?;
        let mut candidates = pairing.pairs.iter().map(|&steps| pairing.steps(steps));
        let steps = candidates.find(|&steps| {
            lockstep.play_both(&pair, steps).is_some_and(|next| codec.encode(&next) == self.pairs[to])
        })?;
        Some(steps.map(Move::clone))
    }
}
