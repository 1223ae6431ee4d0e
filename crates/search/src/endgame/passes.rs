//! The passes over a group of tables.
//!
//! The first evaluates every entry. Each later one takes the entries at one distance, marks what may precede them, and
//! evaluates that again.

use std::{
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use zrf_engine::fast::LimitExceeded;
use zrf_rules::{Id, Square, interpreter::Position};

use super::{
    Resources, TableProgress, Tablebase,
    evaluate::{Evaluator, Link, Purpose, Status, Stop},
    marker::Marker,
    table::{Entry, MAX_DISTANCE},
    work::{BLOCK, CHUNK, Edge, Group, NO_DISTANCE, Origins, Work, locked, origins_index},
};

pub struct Passes<'p> {
    pub base: &'p Tablebase,
    pub group: &'p Group,
    pub statuses: &'p [Status],
    pub resources: Resources<'p>,
    pub name: &'p str,
}

impl Passes<'_> {
    /// Evaluates each entry once, and notes its moves. It goes on where it was stopped.
    pub fn first(&self, spare_bytes: u64) -> Result<(), Stop> {
        let Self { base, group, statuses, .. } = *self;
        // A vector that grows may take twice its length.
        let (rules, room) = (&*base.engines.rules, spare_bytes as usize / (2 * size_of::<Edge>()));
        let added = AtomicUsize::new(0);
        self.for_each_chunk(0, |member, entries| {
            let (work, chunk) = (&group.members[member], entries.start / CHUNK);
            if work.is_noted[chunk].load(Relaxed) {
                return Ok(());
            }
            let (table, mut edges) = (&base.tables[work.id], Vec::new());
            with_evaluator(base, statuses, work.id, |evaluator| {
                for index in entries {
                    let mut note = |link| match link {
                        Link::Shift { turn, slot, from, to } => {
                            let flag = &work.shifts[origins_index(rules, table, turn, slot, to)
                                * rules.board.size()
                                + from.index()];
                            // A write would take the cache line from the other threads.
                            if !flag.load(Relaxed) {
                                flag.store(true, Relaxed);
                            }
                        }
                        Link::Other { table, index: target } => {
                            edges.push(Edge {
                                target: (table as u32, target as u32),
                                source: (work.id as u32, index as u32),
                            });
                        }
                    };
                    let is_legal = evaluator.is_legal(index)?;
                    let entry = if is_legal {
                        evaluator.evaluate(index, Purpose::First, &mut note)?
                    } else {
                        Entry::Illegal
                    };
                    work.record(table, index, entry);
                }
                Ok(())
            })?;
            if added.fetch_add(edges.len(), Relaxed) + edges.len() > room {
                return Err(Stop::OutOfMemory);
            }
            locked(&group.edges).append(&mut edges);
            work.is_noted[chunk].store(true, Relaxed);
            Ok(())
        })
    }

    pub fn later(&self) -> Result<(), Stop> {
        let Self { base, group, statuses, .. } = *self;
        let mut edges = std::mem::take(&mut *locked(&group.edges));
        edges.sort_unstable();
        let origins = |work: &Work| {
            let squares = |flags: &[AtomicBool]| {
                (0..flags.len()).filter(|&from| flags[from].load(Relaxed)).map(Square::from_index).collect()
            };
            work.shifts.chunks(base.engines.rules.board.size()).map(squares).collect()
        };
        let origins: Vec<Origins> = group.members.iter().map(origins).collect();
        let blocks = || group.members.iter().flat_map(|work| &work.blocks);
        while let Some(distance) = blocks()
            .map(|block| block.next_distance.load(Relaxed))
            .min()
            .filter(|&least| least != NO_DISTANCE)
        {
            if distance + 1 >= MAX_DISTANCE {
                return Err(Stop::TooLong);
            }
            self.for_each_chunk(distance + 1, |member, entries| {
                let marker = Marker {
                    base,
                    group,
                    work: &group.members[member],
                    origins: &origins[member],
                    edges: &edges,
                    distance,
                };
                entries.step_by(BLOCK).for_each(|first| marker.mark_before_block(first));
                Ok(())
            })?;
            self.for_each_chunk(distance + 1, |member, entries| {
                let work = &group.members[member];
                let marked = |first: &usize| {
                    let block = &work.blocks[first / BLOCK];
                    block.attack.load(Relaxed) | block.defence.load(Relaxed) != 0
                };
                let mut firsts = entries.step_by(BLOCK).filter(marked).peekable();
                if firsts.peek().is_none() {
                    return Ok(());
                }
                with_evaluator(base, statuses, work.id, |evaluator| {
                    firsts.try_for_each(|first| {
                        work.evaluate_block(&base.tables[work.id], first, distance, evaluator)
                    })
                })
            })?;
        }
        Ok(())
    }

    /// Shares out the entries of the group, each chunk with the index of its member, until one fails.
    fn for_each_chunk(
        &self,
        distance: u32,
        job: impl Fn(usize, Range<usize>) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let chunks_of = |(member, work): (usize, &Work)| {
            let len = self.base.tables[work.id].layout.len();
            (0..len).step_by(CHUNK).map(move |first| (member, first..len.min(first + CHUNK)))
        };
        let chunks: Vec<_> = self.group.members.iter().enumerate().flat_map(chunks_of).collect();
        let (next, stop, report, table) =
            (AtomicUsize::new(0), Mutex::new(None), self.resources.report, self.name);
        (self.resources.on_each_thread)(&|| {
            while locked(&stop).is_none() {
                let number = next.fetch_add(1, Relaxed);
                let Some((member, entries)) = chunks.get(number).cloned() else { break };
                report(TableProgress { table, distance, done: number as u64, total: chunks.len() as u64 });
                if let Err(reason) = job(member, entries) {
                    locked(&stop).get_or_insert(reason);
                }
            }
        });
        locked(&stop).take().map_or(Ok(()), Err)
    }
}

fn with_evaluator(
    base: &Tablebase,
    statuses: &[Status],
    id: usize,
    job: impl FnOnce(&mut Evaluator) -> Result<(), Stop>,
) -> Result<(), Stop> {
    base.engines.with_fast(&Position::start(&base.engines.rules), |engine| {
        match Evaluator::new(base, statuses, id, engine).and_then(|mut evaluator| job(&mut evaluator)) {
            Err(Stop::LimitExceeded) => Err(LimitExceeded),
            other => Ok(other),
        }
    })?
}
