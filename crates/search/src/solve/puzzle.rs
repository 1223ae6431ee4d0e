//! Graph search for puzzles, which expands each position once.
//!
//! It starts breadth first, so that a small puzzle gets its shortest solution. Then it alternates between
//! breadth-first and greedy best-first expansion.

use std::{cmp::Reverse, collections::BinaryHeap};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use zrf_engine::fast::Detail;
use zrf_rules::{
    Square, Verdict,
    interpreter::{Move, Piece, Position},
};

use super::{Progress, Solution, StopReason, heuristic::Heuristic};
use crate::{
    context::{Abort, SearchContext},
    params::Distances,
};

/// The expansions that are purely breadth first.
const BREADTH_FIRST: usize = 60_000;
const MAX_BYTES: usize = 1 << 30;
/// The memory that a generated position takes, and what more once it is expanded, with room for the tables to grow.
const GENERATED_BYTES: usize = 70;
const EXPANDED_BYTES: usize = 260;
const REPORT_INTERVAL: usize = 1 << 10;

/// A generated position, stored as a step from an expanded one.
#[derive(Clone, Copy)]
struct Generated {
    parent: u32,
    id: u32,
    is_expanded: bool,
}

struct Expanded {
    /// Its index in `generated`, unless it is the start.
    generated: Option<u32>,
    depth: u32,
    /// The squares that differ from the start, each with its place in `contents`.
    changes: Box<[(Square, u32)]>,
    /// All but the squares.
    rest: Position,
}

struct Search<'a, 'w> {
    context: &'a mut SearchContext<'w>,
    heuristic: Heuristic<'a>,
    start: Position,
    keys: FxHashSet<u64>,
    contents: IndexSet<Option<Piece>, FxBuildHasher>,
    generated: Vec<Generated>,
    expanded: Vec<Expanded>,
    /// The open list: generated positions by their parent's heuristic distance, and then the newest first.
    nearest: BinaryHeap<(Reverse<u32>, u32)>,
    bytes: usize,
}

pub(super) fn solve(
    context: &mut SearchContext,
    distances: &Distances,
    report: &mut dyn FnMut(Progress),
) -> Result<Solution, Abort> {
    let (heuristic, start) =
        (Heuristic { rules: context.rules, distances, player: context.player() }, context.engine.position());
    let may_win_by_repetition = context.rules.repetition_verdicts().any(|verdict| match verdict {
        Verdict::Loss => context.rules.sides().count() > 1,
        verdict => verdict != Verdict::Draw,
    });
    let (keys, contents, generated, expanded, nearest) = Default::default();
    let mut search =
        Search { context, heuristic, start, keys, contents, generated, expanded, nearest, bytes: 0 };
    let (mut oldest, mut next, mut progress) = (0, None, Progress::default());
    search.keys.insert(search.context.engine.hash(Detail::Exact));
    loop {
        let is_shortest = search.expanded.len() <= BREADTH_FIRST && !may_win_by_repetition;
        if let Some(last) = search.expand(next)? {
            return search.line_to(last).map(|line| Solution::Found { line, is_shortest });
        }
        progress.positions = search.generated.len() as u64;
        if search.expanded.len() < REPORT_INTERVAL || search.expanded.len().is_multiple_of(REPORT_INTERVAL) {
            report(progress);
        }
        if search.bytes > MAX_BYTES {
            report(progress);
            return Ok(Solution::Undecided(StopReason::Memory));
        }
        let is_greedy = search.expanded.len() > BREADTH_FIRST && !search.expanded.len().is_multiple_of(4);
        let is_waiting = |&generated: &u32| !search.generated[generated as usize].is_expanded;
        next = match is_greedy {
            true => {
                std::iter::from_fn(|| search.nearest.pop()).map(|(_, generated)| generated).find(is_waiting)
            }
            false => (oldest..search.generated.len() as u32)
                .find(is_waiting)
                .inspect(|&generated| oldest = generated),
        };
        match next {
            // Each position is expanded once, so a win by coming back to one is never seen.
            None if may_win_by_repetition => return Ok(Solution::Undecided(StopReason::Repetition)),
            None => return Ok(Solution::Impossible),
            Some(generated) if is_shortest => {
                progress.excluded =
                    search.expanded[search.generated[generated as usize].parent as usize].depth as usize;
            }
            Some(_) => {}
        }
    }
}

impl Search<'_, '_> {
    /// Generates the successors of a position, or of the start. Returns one that is solved, if any is.
    fn expand(&mut self, generated: Option<u32>) -> Result<Option<u32>, Abort> {
        self.context.check_time()?;
        let depth = generated.map_or(Ok(0), |generated| self.go_to(generated))?;
        let mut position = self.context.engine.position();
        let distance = self.heuristic.distance(&position);
        let squares = std::mem::take(&mut position.squares);
        let changed = squares.iter().filter(|&(square, &content)| content != self.start.squares[square]);
        let changes: Box<[_]> =
            changed.map(|(square, &content)| (square, self.contents.insert_full(content).0 as u32)).collect();
        self.bytes += EXPANDED_BYTES
            + size_of_val(&*changes)
            + if position.stores.is_empty() { 0 } else { EXPANDED_BYTES };
        self.expanded.push(Expanded { generated, depth, changes, rest: position });

        let engine = &mut *self.context.engine;
        let steps = engine.summaries(&[])?;
        for step in steps {
            engine.make(Some(step.step))?;
            let mut ending = engine.ending(None)?;
            let is_new = ending.is_some() || self.keys.insert(engine.hash(Detail::Exact));
            if is_new && ending.is_none() && engine.generate()?.is_empty() {
                ending = Some(engine.stalemate()?);
            }
            engine.unmake();
            if is_new
                && ending
                    .is_none_or(|ending| ending.sign_for(self.heuristic.rules, self.heuristic.player) > 0)
            {
                let number = self.generated.len() as u32;
                self.generated.push(Generated {
                    parent: self.expanded.len() as u32 - 1,
                    id: step.id,
                    is_expanded: false,
                });
                self.nearest.push((Reverse(distance), number));
                self.bytes += GENERATED_BYTES;
                if ending.is_some() {
                    return Ok(Some(number));
                }
            }
        }
        Ok(None)
    }

    /// Loads a generated position into the engine, and returns its depth.
    fn go_to(&mut self, generated: u32) -> Result<u32, Abort> {
        let generated = &mut self.generated[generated as usize];
        generated.is_expanded = true;
        let parent = &self.expanded[generated.parent as usize];
        let mut position = Position { squares: self.start.squares.clone(), ..parent.rest.clone() };
        for &(square, content) in &parent.changes {
            position.squares[square] = self.contents[content as usize];
        }
        let engine = &mut *self.context.engine;
        engine.load(&position)?;
        let steps = engine.summaries(&[])?;
        engine.make(Some(
            steps.iter().find(|step| step.id == generated.id).ok_or(Abort::LimitExceeded)?.step,
        ))?;
        Ok(parent.depth + 1)
    }

    fn line_to(&mut self, last: u32) -> Result<Vec<Move>, Abort> {
        let path = std::iter::successors(Some(self.generated[last as usize]), |generated| {
            self.expanded[generated.parent as usize]
                .generated
                .map(|generated| self.generated[generated as usize])
        });
        let ids: Vec<_> = path.map(|generated| generated.id).collect();
        self.context.engine.load(&self.start)?;
        Ok(self.context.line(ids.into_iter().rev())?)
    }
}
