//! The thread that plays whatever needs no person: the computer, dice, and a solution.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

use zrf::{
    Error, Game, Rules,
    internals::{
        engine::notation::shown_text,
        search::{Computer, Effort, Method, SearchResult},
    },
    ir::Id,
};

use super::{
    desk::AppState,
    host::Host,
    sitting::{GameSession, Report, Task},
    snapshot::Stamp,
};

/// How long a step stays on the board before the next, so that the eye can follow.
const STEP_PACE: Duration = Duration::from_millis(300);
/// The same among throws of dice and after dummy moves, of which some games have dozens in a row.
const QUICK_PACE: Duration = Duration::from_millis(25);
const SOLUTION_PACE: Duration = Duration::from_millis(600);
const LEVEL_PACE: Duration = Duration::from_secs(2);
/// The least time between two reports of the search.
const REPORT_PACE: Duration = Duration::from_millis(150);
const IDLE: Duration = Duration::from_secs(3_600);
/// Steps of the expected line that are shown.
const SHOWN_STEPS: usize = 6;

/// A computer, and the rules that it has studied.
type Studied = (Arc<Rules>, Computer);

pub(super) fn run(host: &Host) {
    let mut computer = None;
    loop {
        let (task, stamp) = next_task(host);
        // If this thread died, the page would wait for a move for ever.
        if catch_unwind(AssertUnwindSafe(|| perform(host, task, stamp, &mut computer))).is_err() {
            computer = None;
            let fault = Error::io("zrf failed while it worked out a move");
            while_at(host, stamp, |desk| desk.sitting_mut().ok().map(|sitting| sitting.fail(fault)));
        }
    }
}

fn perform(host: &Host, task: Task, stamp: Stamp, computer: &mut Option<Studied>) -> Option<()> {
    match task {
        Task::Think | Task::Advise => think(host, stamp, computer),
        Task::AnyStep => while_at(host, stamp, |desk| {
            let mut dice = desk.dice.fork();
            let sitting = desk.sitting_mut().ok()?;
            sitting.play_unattended(dice.choice(sitting.game().legal_moves())?.clone());
            Some(())
        }),
        Task::Redo => {
            while_at(host, stamp, |desk| desk.sitting_mut().ok().map(GameSession::continue_solution))
        }
        Task::NextLevel => while_at(host, stamp, |desk| {
            let fault = desk.open_variant(desk.sitting().ok()?.next_level()?).err()?;
            desk.sitting_mut().ok().map(|sitting| sitting.fail(fault))
        }),
    }
}

/// Waits until a task is due, and gives it with the position that it is for.
fn next_task(host: &Host) -> (Task, Stamp) {
    let mut desk = host.desk();
    loop {
        let mut patience = IDLE;
        if let Ok(sitting) = desk.sitting()
            && let Some(task) = sitting.task()
        {
            patience = pace(sitting, task).saturating_sub(sitting.moment().began.elapsed());
            if patience.is_zero() {
                return (task, sitting.stamp());
            }
        }
        desk = host.wait(desk, patience);
    }
}

fn pace(sitting: &GameSession, task: Task) -> Duration {
    let (rules, game) = (sitting.rules(), sitting.game());
    let follows_dice = game.position().last_mover.is_none_or(|mover| rules.is_random(mover));
    let follows_dummy = sitting.timeline().past().last().is_some_and(|line| line.is_dummy);
    match task {
        Task::AnyStep if follows_dice && rules.is_random(game.to_move()) => QUICK_PACE,
        Task::AnyStep | Task::Think | Task::Redo if follows_dummy => QUICK_PACE,
        Task::AnyStep | Task::Think => STEP_PACE,
        Task::Advise => Duration::ZERO,
        Task::Redo => SOLUTION_PACE,
        Task::NextLevel => LEVEL_PACE,
    }
}

/// Makes a change, unless a person has got in first.
fn while_at(host: &Host, stamp: Stamp, change: impl FnOnce(&mut AppState) -> Option<()>) -> Option<()> {
    host.change(|desk| {
        desk.sitting().ok()?.at(stamp).ok()?;
        change(desk)
    })
}

/// Searches with the desk unlocked. Any change to the position stops the search and voids its result.
fn think(host: &Host, stamp: Stamp, kept: &mut Option<Studied>) -> Option<()> {
    let mut desk = host.desk();
    let sitting = desk.sitting().ok()?.at(stamp).ok()?;
    let (game, stop, task) = (sitting.game().clone(), sitting.moment().stop.clone(), sitting.task()?);
    let (strength, move_time) = (desk.settings.strength(), desk.settings.move_time());
    let seed = desk.dice.u64(..);
    drop(desk);

    let rules = game.rules();
    kept.take_if(|(studied, _)| !Arc::ptr_eq(studied, rules));
    let (_, computer) =
        kept.get_or_insert_with(|| (rules.clone(), Computer::new(rules.ir().clone(), Method::Auto, seed)));

    let (began, mut next_report) = (Instant::now(), Duration::ZERO);
    let must_stop = || stop.load(Ordering::Relaxed);
    let budget = zrf::Budget::new(move_time).cancelled_by(&must_stop);
    let thought = computer.think(&game, &Effort { strength, budget }, &mut |thought| {
        if began.elapsed() >= next_report {
            next_report = began.elapsed() + REPORT_PACE;
            let report = Some(report(&game, thought));
            while_at(host, stamp, |desk| desk.sitting_mut().ok().map(|sitting| sitting.report = report));
        }
    });

    let report = thought.as_ref().map(|thought| report(&game, thought));
    while_at(host, stamp, |desk| {
        let sitting = desk.sitting_mut().ok()?;
        sitting.report = report;
        match thought.and_then(|thought| thought.line.into_iter().next()) {
            Some(step) if task == Task::Advise => sitting.give_hint(&step),
            Some(step) => sitting.play_unattended(step),
            None => sitting.fail(Error::limit("the computer could not find a move")),
        }
        Some(())
    })
}

fn report(game: &Game, thought: &SearchResult) -> Report {
    let mut ahead = game.clone();
    let line = thought.line.iter().take(SHOWN_STEPS).map_while(|step| {
        let text = shown_text(game.rules(), ahead.position(), step);
        ahead.play(step.clone()).ok().map(|()| text)
    });
    Report {
        player: game.to_move().index(),
        depth: thought.depth,
        nodes: thought.nodes,
        score: thought.score.to_string(),
        line: line.collect(),
    }
}
