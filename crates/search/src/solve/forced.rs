//! The shortest forced win, by iterative deepening over every step.
//!
//! A shortest win never comes back to a position, so only the game's own past can make a repetition. What is
//! known of a position therefore holds on every way to it.

use rustc_hash::FxHashMap;
use zrf_base::limits;
use zrf_engine::fast::Summary;
use zrf_rules::{
    Player,
    interpreter::{Ending, Move},
};

use super::{Obstacle, Progress, Solution};
use crate::walk::{Halt, Walk};

/// About 400 MB. The table is emptied when it is full.
const MOST_ENTRIES: usize = 14_000_000;
const NEVER: u16 = u16::MAX;
/// The positions that the search for the opponent's win may take, beyond its share.
const RIVAL_NODES: u64 = 200_000;
const REPORT_INTERVAL: u64 = 1 << 14;

/// Bounds on the steps that a win takes.
#[derive(Clone, Copy)]
struct Knowledge {
    at_least: u16,
    at_most: u16,
    /// The id of the step that last settled the question.
    decisive: u32,
}

/// The search for one player's win.
struct Quest {
    winner: Player,
    known: FxHashMap<u64, Knowledge>,
    /// For each ply, the id of the step that last settled a position there.
    killers: Vec<u32>,
}

impl Quest {
    fn new(winner: Player) -> Self {
        Self { winner, known: FxHashMap::default(), killers: vec![0; usize::from(limits::SOLVED_STEPS) + 1] }
    }
}

struct Prover<'a, 'w> {
    walk: &'a mut Walk<'w>,
    report: &'a mut dyn FnMut(Progress),
    quest: &'a mut Quest,
    /// The steps within which the player to move has no win.
    excluded: usize,
}

pub(super) fn solve(walk: &mut Walk, report: &mut dyn FnMut(Progress)) -> Result<Solution, Halt> {
    // Wins by repetition are not looked for, so where there are any, none can be ruled out.
    let is_complete = !walk.rules.is_repetition_decisive();
    let mut own = Quest::new(walk.player());
    let mut rival = walk.rules.sides().find(|&side| side != own.winner).map(Quest::new);
    let (mut rival_depth, mut rival_nodes, mut rival_is_exhausted) = (0, 0, rival.is_none());
    for depth in 1..=limits::SOLVED_STEPS {
        let mut prover = Prover { walk, report, quest: &mut own, excluded: usize::from(depth) - 1 };
        let steps = prover.steps_to_win(depth)?;
        (prover.report)(Progress { positions: prover.walk.nodes, excluded: depth.into() });
        match steps {
            NEVER if is_complete => return Ok(Solution::Impossible),
            NEVER if rival_is_exhausted => return Ok(Solution::Undecided(Obstacle::Repetition)),
            steps if steps <= depth => {
                return prover
                    .main_line(depth)
                    .map(|line| Solution::Found { line, is_shortest: is_complete });
            }
            _ => {}
        }
        // A win of the opponent settles it too, and gets a small share of the work.
        if let Some(quest) = rival.as_mut().filter(|_| rival_nodes <= RIVAL_NODES + walk.nodes / 8) {
            let before = walk.nodes;
            rival_depth += 1;
            let mut prover = Prover { walk, report, quest, excluded: depth.into() };
            let steps = prover.steps_to_win(rival_depth)?;
            rival_is_exhausted = steps == NEVER;
            if steps <= rival_depth {
                return Ok(Solution::Lost { winner: quest.winner, steps: rival_depth.into() });
            }
            rival_nodes += walk.nodes - before;
        }
    }
    Ok(Solution::Undecided(Obstacle::Depth))
}

impl Prover<'_, '_> {
    /// At most `depth` if there is a win within that. Otherwise a number of steps that it takes at least.
    fn steps_to_win(&mut self, depth: u16) -> Result<u16, Halt> {
        if self.walk.nodes.is_multiple_of(REPORT_INTERVAL) {
            (self.report)(Progress { positions: self.walk.nodes, excluded: self.excluded });
        }
        self.walk.tick()?;
        let is_repeated = self.walk.depth() > 0 && self.walk.repetitions().0 >= 2;
        if let Some(ending) = self.walk.engine.ending(is_repeated)? {
            return Ok(self.steps_after(ending));
        }
        let key = self.walk.engine.identity(true);
        let mut knowledge = Knowledge { at_least: 0, at_most: NEVER, decisive: 0 };
        if depth > 0 {
            knowledge = self.quest.known.get(&key).copied().unwrap_or(knowledge);
        }
        if knowledge.at_most <= depth || knowledge.at_least > depth {
            return Ok(if knowledge.at_most <= depth { knowledge.at_most } else { knowledge.at_least });
        }
        let listed = self.walk.engine.branch()?;
        if listed.is_empty() {
            let ending = self.walk.engine.stalemate()?;
            return Ok(self.steps_after(ending));
        }
        if depth == 0 {
            return Ok(1);
        }

        let (ply, is_winner, mut steps) =
            (self.walk.depth(), self.walk.player() == self.quest.winner, Vec::new());
        self.walk.engine.summarise(listed, &[], &mut steps);
        steps.sort_by_key(|step| (step.id != knowledge.decisive, step.id != self.quest.killers[ply]));
        let mut needed = if is_winner { NEVER } else { 0 };
        for step in steps {
            let after = self.steps_after_step(&step, depth - 1)?.saturating_add(1);
            needed = if is_winner { needed.min(after) } else { needed.max(after) };
            if (needed <= depth) == is_winner {
                (knowledge.decisive, self.quest.killers[ply]) = (step.id, step.id);
                break;
            }
        }
        *(if needed <= depth { &mut knowledge.at_most } else { &mut knowledge.at_least }) = needed;
        if self.quest.known.len() == MOST_ENTRIES {
            self.quest.known.clear();
        }
        self.quest.known.insert(key, knowledge);
        Ok(needed)
    }

    fn steps_after_step(&mut self, step: &Summary, depth: u16) -> Result<u16, Halt> {
        self.walk.enter(Some(step.step))?;
        let steps = self.steps_to_win(depth)?;
        self.walk.leave();
        Ok(steps)
    }

    /// With more than two sides, another's loss is no win.
    fn steps_after(&self, ending: Ending) -> u16 {
        let is_won = ending == Ending::Win(self.quest.winner)
            || ending.sign_for(self.quest.winner) > 0 && self.walk.rules.sides().count() == 2;
        if is_won { 0 } else { NEVER }
    }

    /// The win that takes exactly `depth` steps: the winner's always keep it, and the others' never shorten it.
    fn main_line(&mut self, depth: u16) -> Result<Vec<Move>, Halt> {
        self.walk.until = f64::INFINITY;
        let mut ids = Vec::new();
        for left in (0..depth).rev() {
            let (is_winner, mut steps) =
                (self.walk.player() == self.quest.winner, self.walk.engine.summaries(&[])?);
            let key = self.walk.engine.identity(true);
            steps
                .sort_by_key(|step| self.quest.known.get(&key).is_none_or(|known| known.decisive != step.id));
            for step in steps {
                let is_best = match is_winner {
                    true => self.steps_after_step(&step, left)? <= left,
                    false => left == 0 || self.steps_after_step(&step, left - 1)? >= left,
                };
                if is_best {
                    ids.push(step.id);
                    self.walk.enter(Some(step.step))?;
                    break;
                }
            }
        }
        Ok(self.walk.line(ids)?)
    }
}
