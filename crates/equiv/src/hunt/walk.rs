//! Goes through all pairs of positions, the nearest first. It finds shortest games, and if it ends it is a proof.

use std::cmp::Ordering;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use zrf_base::Budget;

use super::{
    Hunt, Line,
    fork::Fork,
    lockstep::{Lockstep, Pair},
    packing::Packer,
};
use crate::{Repetition, SIDES, Side};

const MOST_BYTES: usize = 400 << 20;
/// What a pair costs beyond its packed form.
const OVERHEAD_BYTES: usize = 120;
/// The same for a board.
const BOARD_OVERHEAD_BYTES: usize = 64;

pub(crate) struct Walk {
    packer: Packer,
    pairs: IndexSet<Box<[u8]>, FxBuildHasher>,
    /// For each pair, the one before it and its number of steps.
    origins: Vec<(u32, u32)>,
    /// The pairs that have been compared, and those whose successors have been listed.
    compared: usize,
    expanded: usize,
    bytes: usize,
    /// Whether something has come up that keeps the walk from being a proof.
    is_flawed: bool,
    differs_if_repeated: bool,
    /// How each step so far has changed the number of pieces. No board can repeat if all go one way.
    trends: Vec<Ordering>,
    /// For each side, by their packed forms.
    boards: [IndexMap<Box<[u8]>, Board, FxBuildHasher>; 2],
    minds_timing: bool,
    /// Whether a board of one side has gone with two of the other's.
    pub has_hidden_state: bool,
}

/// What counts for repetition on one side.
#[derive(Default)]
struct Board {
    /// The number of the other side's that first went with it.
    partner: Option<u32>,
    goes_on: bool,
    differs_if_repeated: bool,
}

impl Walk {
    pub fn new(lockstep: &Lockstep) -> Self {
        let mut packer = Packer::new(lockstep);
        Self {
            pairs: [packer.pack(&lockstep.start())].into_iter().collect(),
            packer,
            origins: vec![(0, 0)],
            compared: 0,
            expanded: 0,
            bytes: 0,
            is_flawed: false,
            differs_if_repeated: false,
            trends: Vec::new(),
            boards: Default::default(),
            minds_timing: lockstep.repetition == Repetition::ResultAndTiming,
            has_hidden_state: false,
        }
    }

    pub fn positions(&self) -> usize {
        self.compared
    }

    pub fn is_whole(&self) -> bool {
        self.expanded == self.pairs.len()
    }

    /// Whether no other search could find more. Only a repetition needs a game that goes through a position twice.
    pub fn has_seen_all(&self) -> bool {
        self.is_whole() && !self.doubts_repetition()
    }

    fn doubts_repetition(&self) -> bool {
        self.differs_if_repeated || self.minds_timing && self.has_hidden_state
    }

    pub fn can_go_on(&self) -> bool {
        !self.is_whole() && self.bytes < MOST_BYTES
    }

    pub fn is_proof(&self) -> bool {
        let cannot_repeat = self.trends.len() < 2 && !self.trends.contains(&Ordering::Equal);
        self.is_whole() && !self.is_flawed && (!self.doubts_repetition() || cannot_repeat)
    }

    /// Every game of fewer steps than this has been compared.
    pub fn depth(&self) -> usize {
        let next = self.origins.get(self.compared).map(|&(_, steps)| steps);
        let unlisted = self.origins.get(self.expanded).map(|&(_, steps)| steps + 1);
        next.or(unlisted).map_or(usize::MAX, |steps| steps as usize)
    }

    fn line_to(&self, lockstep: &Lockstep, number: usize) -> Line {
        let before = |&number: &usize| (number > 0).then(|| self.origins[number].0 as usize);
        let path: Vec<_> = std::iter::successors(Some(number), before).collect();
        let mut packer = self.packer.clone();
        let mut step = |from: usize, to: usize| {
            let pair = packer.unpack(&self.pairs[from]);
            let fork = lockstep.fork(&pair)?;
            let mut leads_there =
                |steps| lockstep.play(&pair, steps).is_some_and(|next| packer.pack(&next) == self.pairs[to]);
            (0..fork.links.len())
                .map(|link| fork.steps(link))
                .find(|&steps| leads_there(steps))
                .map(|s| s.map(Clone::clone))
        };
        path.windows(2).rev().map_while(|ends| step(ends[1], ends[0])).collect()
    }

    fn note_boards(&mut self, pair: &Pair, is_over: bool, differs_if_repeated: bool) {
        if pair[0].chain.is_some() {
            return;
        }
        let numbers = SIDES.map(|side| {
            let (packed, known) = (self.packer.pack_board(&pair[side]), self.boards[side].len());
            let bytes = packed.len() + BOARD_OVERHEAD_BYTES;
            let entry = self.boards[side].entry(packed);
            let number = entry.index();
            entry.or_default();
            self.bytes += if number == known { bytes } else { 0 };
            number
        });
        for side in SIDES {
            let (board, partner) = (&mut self.boards[side][numbers[side]], numbers[side.other()] as u32);
            board.goes_on |= !is_over;
            board.differs_if_repeated |= differs_if_repeated;
            self.has_hidden_state |= *board.partner.get_or_insert(partner) != partner;
            // A board that always ends the game cannot come again.
            self.differs_if_repeated |= board.goes_on && board.differs_if_repeated;
        }
    }

    fn expand(&mut self, lockstep: &Lockstep) {
        let (pair, steps) = (self.packer.unpack(&self.pairs[self.expanded]), self.origins[self.expanded].1);
        let fork = lockstep.fork(&pair).unwrap_or_default();
        for link in 0..fork.links.len() {
            let Some(next) = lockstep.play(&pair, fork.steps(link)) else {
                self.is_flawed = true;
                continue;
            };
            self.is_flawed |= lockstep.changes_unmatched(&pair, &next);
            for side in SIDES {
                let trend = next[side].pieces().count().cmp(&pair[side].pieces().count());
                self.trends.extend(Some(trend).filter(|trend| !self.trends.contains(trend)));
            }
            let packed = self.packer.pack(&next);
            let bytes = packed.len() + OVERHEAD_BYTES;
            if self.pairs.insert(packed) {
                self.bytes += bytes;
                self.origins.push((self.expanded as u32, steps + 1));
            }
        }
        self.expanded += 1;
    }
}

/// Whether each step has one partner, which the chances of a random player need.
fn is_one_to_one(fork: &Fork) -> bool {
    fork.moves.iter().all(|moves| moves.len() == fork.links.len())
}

impl Hunt<'_> {
    /// Goes on for this many positions, or until it has found a game or a shorter one.
    pub fn walk(&mut self, walk: &mut Walk, positions: usize, budget: Budget) {
        let (end, has_repetition_goal) = (walk.compared + positions, self.lockstep.has_repetition_goal());
        let shortest = |hunt: &Self| hunt.shortest().map_or(usize::MAX, |finding| finding.line.len());
        while walk.can_go_on() && walk.compared < end && walk.depth() < shortest(self) && !budget.is_spent() {
            if walk.compared == walk.pairs.len() {
                walk.expand(&self.lockstep);
                continue;
            }
            let (number, pair) = (walk.compared, walk.packer.unpack(&walk.pairs[walk.compared]));
            let fork =
                self.look(&pair, walk.origins[number].1 as usize, &|lockstep| walk.line_to(lockstep, number));
            let is_chance = self.lockstep.mover(Side::A, &pair[0]).1;
            walk.is_flawed |=
                fork.as_ref().is_none_or(|fork| !fork.gaps.is_empty() || is_chance && !is_one_to_one(fork));
            let is_over = fork.is_some_and(|fork| fork.links.is_empty());
            walk.note_boards(
                &pair,
                is_over,
                (has_repetition_goal || is_over) && self.lockstep.results_differ(&pair, [true, true]),
            );
            walk.compared += 1;
        }
    }
}
