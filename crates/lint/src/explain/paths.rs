//! Finds the execution path through a piece's blocks that comes nearest to adding a move.
//!
//! It reruns each block with the outcomes of more and more conditions flipped (*overruled*), breadth first. The fewest
//! that make the block add the move are the reason why it does not.

use zrf_engine::game::Game;
use zrf_rules::{
    interpreter::{self, BlockRun, Interpreter, Move, Trace},
    program::{Block, Instruction},
};

use super::{TraceStep, phrases::Phrases};

/// The most reruns for one query.
const MAX_RUNS: usize = 20_000;
/// Conditions later in a trace than this are not overruled.
const MAX_TRACE_LENGTH: usize = 400;
const MAX_OVERRULED: usize = 12;
/// Another block is reported if it needs at most this many more overruled conditions than the nearest.
const EXTRA_OVERRULED: usize = 2;

pub(super) struct BlockPath<'g> {
    pub block: &'g Block,
    pub run: BlockRun<'g>,
    pub step: Move,
    trail: Trace<'g>,
}

/// The conditions that a search may overrule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overridable {
    /// Those that depend on the position.
    Variable,
    /// Also a `verify` that can never hold.
    AlsoConstant,
}

/// The nearest path of each block and start, the nearest of all first, and whether the search was complete.
pub(super) fn nearest<'g>(
    game: &'g Game,
    starts: &[(&'g Block, BlockRun<'g>)],
    is_wanted: &dyn Fn(&Move) -> bool,
    overridable: Overridable,
) -> (Vec<BlockPath<'g>>, bool) {
    let interpreter = Interpreter::new(game.rules());
    let may_overrule = |stop: &interpreter::TraceEntry| {
        stop.is_open()
            || overridable == Overridable::AlsoConstant && matches!(stop.instruction, Instruction::Verify(_))
    };
    let mut tries: Vec<_> = (0..starts.len()).map(|start| (start, Vec::new())).collect();
    let (mut paths, mut has_path) = (Vec::<BlockPath>::new(), vec![false; starts.len()]);
    let (mut runs_left, mut is_complete) = (MAX_RUNS, true);
    for depth in 0..=MAX_OVERRULED {
        let mut next = Vec::new();
        for (start, overruled) in tries {
            if has_path[start] {
                continue;
            }
            let ((block, run), mut trail) = (starts[start], Trace { overruled, entries: Vec::new() });
            let traced = interpreter.trace(block, run, is_wanted, &mut trail);
            // An overruled loop may well not end.
            is_complete &= traced.is_ok() && trail.entries.len() <= MAX_TRACE_LENGTH;
            if let Ok(Some(step)) = traced {
                has_path[start] = true;
                paths.push(BlockPath { block, run, step, trail });
                continue;
            }
            let later =
                trail.overruled.last().map_or(0, |last| last + 1)..trail.entries.len().min(MAX_TRACE_LENGTH);
            // The latest first, so that a path follows the real run as far as it can.
            for stop in later.rev().filter(|&stop| may_overrule(&trail.entries[stop])) {
                is_complete &= runs_left > 0;
                if let Some(left) = runs_left.checked_sub(1) {
                    runs_left = left;
                    next.push((start, [&trail.overruled[..], &[stop]].concat()));
                }
            }
        }
        let has_enough = |nearest: &BlockPath| {
            nearest.is_real() || depth == nearest.trail.overruled.len() + EXTRA_OVERRULED
        };
        if paths.first().is_some_and(has_enough) || next.is_empty() {
            return (paths, is_complete);
        }
        tries = next;
    }
    (paths, false)
}

/// The path by which a block really adds this very move, if it does.
pub(super) fn direct<'g>(
    interpreter: &Interpreter<'g>,
    (block, run): (&'g Block, BlockRun<'g>),
    wanted: &Move,
) -> Option<BlockPath<'g>> {
    let mut trail = Trace::default();
    let step = interpreter.trace(block, run, |step| step.record() == wanted.record(), &mut trail).ok()??;
    Some(BlockPath { block, run, step, trail })
}

impl BlockPath<'_> {
    /// Whether the block really adds the move.
    pub fn is_real(&self) -> bool {
        self.trail.overruled.is_empty()
    }

    /// The block, each condition that was tested, and the `add`.
    pub fn trace(&self, phrases: Phrases) -> Vec<TraceStep> {
        let Self { block, run, trail, .. } = self;
        let start = format!(
            "runs for {} {} {}",
            phrases.piece(run.piece),
            if run.is_drop { "dropped at" } else { "on" },
            phrases.square(run.start)
        );
        let stops = trail.entries.iter().enumerate().filter_map(|(index, stop)| {
            let text = match stop.instruction {
                Instruction::Add(_) if index + 1 < trail.entries.len() => return None,
                Instruction::Add(_) if self.is_real() => format!("adds {}", phrases.step(&self.step)),
                Instruction::Add(_) => {
                    format!("would add a move, with the cursor on {}", phrases.square(stop.cursor))
                }
                _ if !stop.is_open() && !trail.overruled.contains(&index) => return None,
                _ => phrases.facts(&stop.operands, run.piece),
            };
            let span = stop.span(block).clone();
            Some(TraceStep { span, text, is_obstacle: trail.overruled.contains(&index) })
        });
        [TraceStep::new(&block.span, start)].into_iter().chain(stops).collect()
    }
}
