//! The shortest forced win, by iterative deepening over every step.
//!
//! A shortest win never repeats a position, so only the game's own history can make a repetition. A bound that is
//! stored for a position therefore holds on every path to it. The exception is where a counter can gain from a
//! repetition. Each path is then searched by itself.

use rustc_hash::FxHashMap;
use zrf_base::limits::SOLVED_STEPS;
use zrf_engine::fast::{Detail, MoveSummary};
use zrf_rules::{
    Player, Rules,
    interpreter::{Ending, Move},
};

use super::{Progress, Solution, StopReason};
use crate::{
    context::{Abort, Earlier, SearchContext},
    history::{can_gain_by_repeating, has_chasing},
};

/// About 400 MB. The table is emptied when it is full.
const MAX_ENTRIES: usize = 14_000_000;
const NEVER: u16 = u16::MAX;
/// The positions that the search for the opponent's win may take, beyond its share.
const OPPONENT_NODES: u64 = 200_000;
const REPORT_INTERVAL: u64 = 1 << 14;

/// Bounds on the steps that a win takes.
#[derive(Clone, Copy)]
struct Bounds {
    at_least: u16,
    at_most: u16,
    /// The id of the step that last caused a cutoff here.
    best_step: u32,
}

/// The search for the win of one player, or of that player's team.
struct WinSearch {
    winner: Player,
    /// The positions that count towards a repetition.
    earlier: Earlier,
    table: FxHashMap<u64, Bounds>,
    /// For each ply, the id of the step that last caused a cutoff there.
    killers: Vec<u32>,
}

impl WinSearch {
    fn new(rules: &Rules, winner: Player) -> Self {
        let earlier = if can_gain_by_repeating(rules) { Earlier::All } else { Earlier::InGame };
        Self { winner, earlier, table: FxHashMap::default(), killers: vec![0; usize::from(SOLVED_STEPS) + 1] }
    }
}

struct Solver<'a, 'w> {
    context: &'a mut SearchContext<'w>,
    report: &'a mut dyn FnMut(Progress),
    search: &'a mut WinSearch,
    /// The steps within which the player to move has no win.
    excluded: usize,
}

pub(super) fn solve(
    context: &mut SearchContext,
    report: &mut dyn FnMut(Progress),
) -> Result<Solution, Abort> {
    // Wins by repetition are not looked for, so where there are any, none can be ruled out.
    let is_complete = !context.rules.is_repetition_decisive();
    let mut own = WinSearch::new(context.rules, context.player());
    let first_opponent = context.rules.sides().find(|&side| !context.is_to_move(side));
    let mut opponent = first_opponent.map(|side| WinSearch::new(context.rules, side));
    let (mut opponent_depth, mut opponent_nodes, mut opponent_is_exhausted) = (0, 0, opponent.is_none());
    for depth in 1..=SOLVED_STEPS {
        let mut solver = Solver { context, report, search: &mut own, excluded: usize::from(depth) - 1 };
        let steps = solver.steps_to_win(depth)?;
        (solver.report)(Progress { positions: solver.context.nodes, excluded: depth.into() });
        match steps {
            NEVER if is_complete => return Ok(Solution::Impossible),
            NEVER if opponent_is_exhausted => return Ok(Solution::Undecided(StopReason::Repetition)),
            steps if steps <= depth => {
                return solver
                    .main_line(depth)
                    .map(|line| Solution::Found { line, is_shortest: is_complete });
            }
            _ => {}
        }
        // A forced win for the opponent is also an answer. That search gets a small share of the nodes.
        if let Some(search) =
            opponent.as_mut().filter(|_| opponent_nodes <= OPPONENT_NODES + context.nodes / 8)
        {
            let before = context.nodes;
            opponent_depth += 1;
            let mut solver = Solver { context, report, search, excluded: depth.into() };
            let steps = solver.steps_to_win(opponent_depth)?;
            opponent_is_exhausted = steps == NEVER;
            if steps <= opponent_depth {
                return Ok(Solution::Lost { winner: search.winner, steps: opponent_depth.into() });
            }
            opponent_nodes += context.nodes - before;
        }
    }
    Ok(Solution::Undecided(StopReason::Depth))
}

impl Solver<'_, '_> {
    /// At most `depth` if there is a win within that. Otherwise a number of steps that it takes at least.
    fn steps_to_win(&mut self, depth: u16) -> Result<u16, Abort> {
        if self.context.nodes.is_multiple_of(REPORT_INTERVAL) {
            (self.report)(Progress { positions: self.context.nodes, excluded: self.excluded });
        }
        self.context.check_time()?;
        let cycle = self.context.repetition(self.search.earlier).filter(|_| self.context.ply() > 0);
        if cycle.is_some() && has_chasing(self.context.rules) {
            return Ok(NEVER);
        }
        if let Some(ending) = self.context.engine.ending(cycle)? {
            return Ok(self.steps_after(ending));
        }
        let key = self.key();
        let mut bounds = Bounds { at_least: 0, at_most: NEVER, best_step: 0 };
        if depth > 0 {
            bounds = self.search.table.get(&key).copied().unwrap_or(bounds);
        }
        if bounds.at_most <= depth || bounds.at_least > depth {
            return Ok(if bounds.at_most <= depth { bounds.at_most } else { bounds.at_least });
        }
        let listed = self.context.engine.generate()?;
        if listed.is_empty() {
            let ending = self.context.engine.stalemate()?;
            return Ok(self.steps_after(ending));
        }
        if depth == 0 {
            return Ok(1);
        }

        let (ply, is_winner, mut steps) =
            (self.context.ply(), self.context.is_to_move(self.search.winner), Vec::new());
        self.context.engine.summarise(listed, &[], &mut steps);
        steps.sort_by_key(|step| (step.id != bounds.best_step, step.id != self.search.killers[ply]));
        let mut needed = if is_winner { NEVER } else { 0 };
        for step in steps {
            let after = self.steps_after_step(&step, depth - 1)?.saturating_add(1);
            needed = if is_winner { needed.min(after) } else { needed.max(after) };
            if (needed <= depth) == is_winner {
                (bounds.best_step, self.search.killers[ply]) = (step.id, step.id);
                break;
            }
        }
        if needed <= depth {
            bounds.at_most = needed;
        } else {
            bounds.at_least = needed;
        }
        if self.search.table.len() == MAX_ENTRIES {
            self.search.table.clear();
        }
        self.search.table.insert(key, bounds);
        Ok(needed)
    }

    /// The key of the current position in the table.
    fn key(&mut self) -> u64 {
        let path = if self.search.earlier == Earlier::All { self.context.path_key() } else { 0 };
        self.context.engine.hash(Detail::Exact) ^ path
    }

    fn steps_after_step(&mut self, step: &MoveSummary, depth: u16) -> Result<u16, Abort> {
        self.context.make(Some(step.step))?;
        let steps = self.steps_to_win(depth)?;
        self.context.unmake();
        Ok(steps)
    }

    /// With more than two sides or teams, another's loss is no win.
    fn steps_after(&self, ending: Ending) -> u16 {
        let rules = self.context.rules;
        let is_won = ending.sign_for(rules, self.search.winner) > 0
            && (matches!(ending, Ending::Win(_)) || rules.rivals().count() == 2);
        if is_won { 0 } else { NEVER }
    }

    /// The principal variation of a win in exactly `depth` steps: the winner's steps keep the win, and the defender's
    /// delay it most.
    fn main_line(&mut self, depth: u16) -> Result<Vec<Move>, Abort> {
        self.context.time_limit = f64::INFINITY;
        let mut ids = Vec::new();
        for left in (0..depth).rev() {
            let (is_winner, mut steps) =
                (self.context.is_to_move(self.search.winner), self.context.engine.summaries(&[])?);
            let key = self.key();
            steps.sort_by_key(|step| {
                self.search.table.get(&key).is_none_or(|table| table.best_step != step.id)
            });
            for step in steps {
                let is_best = match is_winner {
                    true => self.steps_after_step(&step, left)? <= left,
                    false => left == 0 || self.steps_after_step(&step, left - 1)? >= left,
                };
                if is_best {
                    ids.push(step.id);
                    self.context.make(Some(step.step))?;
                    break;
                }
            }
        }
        Ok(self.context.line(ids)?)
    }
}
