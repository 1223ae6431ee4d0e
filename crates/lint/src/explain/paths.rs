//! The ways through a piece's blocks to a move, with as few conditions overruled as can be.

use rustc_hash::FxHashMap;
use zrf_engine::game::Game;
use zrf_rules::{
    interpreter::{self, Interpreter, Move, Run, Trail},
    program::{Block, Instruction},
};

use super::{Stop, words::Words};

/// Runs with something overruled, and the stops of one run at which that is tried.
const MOST_RUNS: usize = 20_000;
const MOST_STOPS: usize = 400;
const MOST_OVERRULED: usize = 12;
/// Another block is told of if it needs at most so many more than the nearest.
const FURTHER: usize = 2;

pub(super) struct Way<'g> {
    pub block: &'g Block,
    pub run: Run<'g>,
    pub step: Move,
    trail: Trail<'g>,
}

/// The conditions that a search may overrule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Latitude {
    Open,
    /// Also a `verify` that can never hold.
    SwitchedOff,
}

/// The nearest way of each block and start, the nearest of all first, and whether the search was complete.
pub(super) fn nearest<'g>(
    game: &'g Game,
    starts: &[(&'g Block, Run<'g>)],
    is_wanted: &dyn Fn(&Move) -> bool,
    latitude: Latitude,
) -> (Vec<Way<'g>>, bool) {
    let interpreter = Interpreter::new(game.rules());
    let may_overrule = |stop: &interpreter::Stop| {
        stop.is_open()
            || latitude == Latitude::SwitchedOff && matches!(stop.instruction, Instruction::Verify(_))
    };
    let mut tries: Vec<_> = (0..starts.len()).map(|start| (start, Vec::new())).collect();
    let (mut ways, mut has_way) = (Vec::<Way>::new(), vec![false; starts.len()]);
    let (mut runs_left, mut is_complete) = (MOST_RUNS, true);
    for depth in 0..=MOST_OVERRULED {
        let mut next = Vec::new();
        for (start, overruled) in tries {
            if has_way[start] {
                continue;
            }
            let ((block, run), mut trail) = (starts[start], Trail { overruled, stops: Vec::new() });
            let traced = interpreter.trace(block, run, is_wanted, &mut trail);
            // An overruled loop may well not end.
            is_complete &= traced.is_ok() && trail.stops.len() <= MOST_STOPS;
            if let Ok(Some(step)) = traced {
                has_way[start] = true;
                ways.push(Way { block, run, step, trail });
                continue;
            }
            let later = trail.overruled.last().map_or(0, |last| last + 1)..trail.stops.len().min(MOST_STOPS);
            // The latest first, so that a way follows the real run as far as it can.
            for stop in later.rev().filter(|&stop| may_overrule(&trail.stops[stop])) {
                is_complete &= runs_left > 0;
                if let Some(left) = runs_left.checked_sub(1) {
                    runs_left = left;
                    next.push((start, [&trail.overruled[..], &[stop]].concat()));
                }
            }
        }
        let has_enough =
            |nearest: &Way| nearest.is_open() || depth == nearest.trail.overruled.len() + FURTHER;
        if ways.first().is_some_and(has_enough) || next.is_empty() {
            return (ways, is_complete);
        }
        tries = next;
    }
    (ways, false)
}

/// The way by which a block really adds this very move, if it does.
pub(super) fn direct<'g>(
    interpreter: &Interpreter<'g>,
    (block, run): (&'g Block, Run<'g>),
    wanted: &Move,
) -> Option<Way<'g>> {
    let mut trail = Trail::default();
    let step = interpreter.trace(block, run, |step| step.record() == wanted.record(), &mut trail).ok()??;
    Some(Way { block, run, step, trail })
}

impl Way<'_> {
    /// Whether the block really adds the move.
    pub fn is_open(&self) -> bool {
        self.trail.overruled.is_empty()
    }

    /// The block, each condition that was asked, and the `add`.
    pub fn path(&self, words: Words) -> Vec<Stop> {
        let Self { block, run, trail, .. } = self;
        let places: FxHashMap<_, _> =
            block.instructions().map(std::ptr::from_ref).zip(&block.places).collect();
        let start = format!(
            "runs for {} {} {}",
            words.piece(run.piece),
            if run.is_drop { "dropped at" } else { "on" },
            words.square(run.start)
        );
        let stops = trail.stops.iter().enumerate().filter_map(|(index, stop)| {
            let text = match stop.instruction {
                Instruction::Add(_) if index + 1 < trail.stops.len() => return None,
                Instruction::Add(_) if self.is_open() => format!("adds {}", words.step(&self.step)),
                Instruction::Add(_) => {
                    format!("would add a move, with the cursor on {}", words.square(stop.cursor))
                }
                _ if !stop.is_open() && !trail.overruled.contains(&index) => return None,
                _ => words.facts(&stop.facts, run.piece),
            };
            let span = (*places.get(&std::ptr::from_ref(stop.instruction))?).clone();
            Some(Stop { span, text, is_obstacle: trail.overruled.contains(&index) })
        });
        [Stop::new(&block.span, start)].into_iter().chain(stops).collect()
    }
}
