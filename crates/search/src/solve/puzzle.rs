//! A search of all the positions of a puzzle, each once.
//!
//! It starts breadth first, so that a small puzzle gets its shortest solution. Then it takes turns between that,
//! and the positions that look nearest to the goal.

use std::{cmp::Reverse, collections::BinaryHeap};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use zrf_rules::{
    Square, Verdict,
    interpreter::{Move, Piece, Position},
};

use super::{Obstacle, Progress, Solution, distance::Gauge};
use crate::{
    study::Geometry,
    walk::{Halt, Walk},
};

const BREADTH_FIRST: usize = 60_000;
const MOST_BYTES: usize = 1 << 30;
/// What a position takes when it has been seen, and what more once it has been opened, with room for growth.
const SEEN_BYTES: usize = 70;
const OPENED_BYTES: usize = 260;
const REPORT_INTERVAL: usize = 1 << 10;

/// A position that has been seen, as a step from one that has been opened.
#[derive(Clone, Copy)]
struct Seen {
    parent: u32,
    id: u32,
    is_opened: bool,
}

struct Opened {
    /// Its place among the seen, unless it is the start.
    seen: Option<u32>,
    depth: u32,
    /// The squares that differ from the start, each with its place in `contents`.
    changes: Box<[(Square, u32)]>,
    /// All but the squares.
    rest: Position,
}

struct Search<'a, 'w> {
    walk: &'a mut Walk<'w>,
    gauge: Gauge<'a>,
    start: Position,
    keys: FxHashSet<u64>,
    contents: IndexSet<Option<Piece>, FxBuildHasher>,
    seen: Vec<Seen>,
    opened: Vec<Opened>,
    /// The seen positions by the distance of their parents, and then the newest first.
    nearest: BinaryHeap<(Reverse<u32>, u32)>,
    bytes: usize,
}

pub(super) fn solve(
    walk: &mut Walk,
    geometry: &Geometry,
    report: &mut dyn FnMut(Progress),
) -> Result<Solution, Halt> {
    let (gauge, start) =
        (Gauge { rules: walk.rules, geometry, player: walk.player() }, walk.engine.position());
    let may_win_by_repetition = walk.rules.repetition_verdicts().any(|verdict| match verdict {
        Verdict::Loss => walk.rules.sides().count() > 1,
        verdict => verdict != Verdict::Draw,
    });
    let (keys, contents, seen, opened, nearest) = Default::default();
    let mut search = Search { walk, gauge, start, keys, contents, seen, opened, nearest, bytes: 0 };
    let (mut oldest, mut next, mut progress) = (0, None, Progress::default());
    search.keys.insert(search.walk.engine.identity(true));
    loop {
        let is_shortest = search.opened.len() <= BREADTH_FIRST && !may_win_by_repetition;
        if let Some(last) = search.open(next)? {
            return search.line_to(last).map(|line| Solution::Found { line, is_shortest });
        }
        progress.positions = search.seen.len() as u64;
        if search.opened.len() < REPORT_INTERVAL || search.opened.len().is_multiple_of(REPORT_INTERVAL) {
            report(progress);
        }
        if search.bytes > MOST_BYTES {
            report(progress);
            return Ok(Solution::Undecided(Obstacle::Memory));
        }
        let is_greedy = search.opened.len() > BREADTH_FIRST && !search.opened.len().is_multiple_of(4);
        let is_waiting = |&seen: &u32| !search.seen[seen as usize].is_opened;
        next = match is_greedy {
            true => std::iter::from_fn(|| search.nearest.pop()).map(|(_, seen)| seen).find(is_waiting),
            false => (oldest..search.seen.len() as u32).find(is_waiting).inspect(|&seen| oldest = seen),
        };
        match next {
            // Each position is opened once, so a win by coming back to one is never seen.
            None if may_win_by_repetition => return Ok(Solution::Undecided(Obstacle::Repetition)),
            None => return Ok(Solution::Impossible),
            Some(seen) if is_shortest => {
                progress.excluded = search.opened[search.seen[seen as usize].parent as usize].depth as usize;
            }
            Some(_) => {}
        }
    }
}

impl Search<'_, '_> {
    /// Notes the positions one step on from a seen one, or from the start. Gives one that is solved, if any is.
    fn open(&mut self, seen: Option<u32>) -> Result<Option<u32>, Halt> {
        self.walk.tick()?;
        let depth = seen.map_or(Ok(0), |seen| self.go_to(seen))?;
        let mut position = self.walk.engine.position();
        let distance = self.gauge.distance(&position);
        let squares = std::mem::take(&mut position.squares);
        let changed = squares.iter().filter(|&(square, &content)| content != self.start.squares[square]);
        let changes: Box<[_]> =
            changed.map(|(square, &content)| (square, self.contents.insert_full(content).0 as u32)).collect();
        self.bytes +=
            OPENED_BYTES + size_of_val(&*changes) + if position.stores.is_empty() { 0 } else { OPENED_BYTES };
        self.opened.push(Opened { seen, depth, changes, rest: position });

        let engine = &mut *self.walk.engine;
        let steps = engine.summaries(&[])?;
        for step in steps {
            engine.enter(Some(step.step))?;
            let mut ending = engine.ending(false)?;
            let is_new = ending.is_some() || self.keys.insert(engine.identity(true));
            if is_new && ending.is_none() && engine.branch()?.is_empty() {
                ending = Some(engine.stalemate()?);
            }
            engine.leave();
            if is_new && ending.is_none_or(|ending| ending.sign_for(self.gauge.player) > 0) {
                let number = self.seen.len() as u32;
                self.seen.push(Seen { parent: self.opened.len() as u32 - 1, id: step.id, is_opened: false });
                self.nearest.push((Reverse(distance), number));
                self.bytes += SEEN_BYTES;
                if ending.is_some() {
                    return Ok(Some(number));
                }
            }
        }
        Ok(None)
    }

    /// Puts a seen position on the engine, and gives its depth.
    fn go_to(&mut self, seen: u32) -> Result<u32, Halt> {
        let seen = &mut self.seen[seen as usize];
        seen.is_opened = true;
        let parent = &self.opened[seen.parent as usize];
        let mut position = Position { squares: self.start.squares.clone(), ..parent.rest.clone() };
        for &(square, content) in &parent.changes {
            position.squares[square] = self.contents[content as usize];
        }
        let engine = &mut *self.walk.engine;
        engine.load(&position)?;
        let steps = engine.summaries(&[])?;
        engine.enter(Some(steps.iter().find(|step| step.id == seen.id).ok_or(Halt::LimitExceeded)?.step))?;
        Ok(parent.depth + 1)
    }

    fn line_to(&mut self, last: u32) -> Result<Vec<Move>, Halt> {
        let way = std::iter::successors(Some(self.seen[last as usize]), |seen| {
            self.opened[seen.parent as usize].seen.map(|seen| self.seen[seen as usize])
        });
        let ids: Vec<_> = way.map(|seen| seen.id).collect();
        self.walk.engine.load(&self.start)?;
        Ok(self.walk.line(ids.into_iter().rev())?)
    }
}
