//! The thread that plays whatever needs no human: the computer's moves, chance moves, and a solution.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::Ordering,
    time::Duration,
};

use zrf::{Budget, Error, Result};

use super::{
    app_state::AppState,
    open_game::OpenGame,
    protocol::{Stamp, Task},
    shared::Shared,
    view,
};

/// How long a position stays on the board before the next step, so that the eye can follow.
const STEP_DELAY: Duration = Duration::from_millis(300);
/// The same between chance moves and after invisible steps, of which some games have dozens in a row.
const SHORT_DELAY: Duration = Duration::from_millis(25);
const SOLUTION_DELAY: Duration = Duration::from_millis(600);
const NEXT_LEVEL_DELAY: Duration = Duration::from_secs(2);
/// The least time between two reports of a search.
const REPORT_INTERVAL: Duration = Duration::from_millis(150);
/// The wait when there is no task. Any change ends it.
const IDLE_TIMEOUT: Duration = Duration::from_secs(3_600);

pub(super) fn run(shared: &Shared) {
    loop {
        let (task, stamp) = wait_for_task(shared);
        // If this thread died, the page would wait for a move for ever.
        if catch_unwind(AssertUnwindSafe(|| perform(shared, task, stamp))).is_err() {
            update_if_current(shared, stamp, |_| Err(Error::io("zrf failed while it worked out a move")));
        }
    }
}

/// Waits until a task is due, and returns it with the revision that it is for.
fn wait_for_task(shared: &Shared) -> (Task, Stamp) {
    let mut state = shared.lock();
    loop {
        let mut timeout = IDLE_TIMEOUT;
        if let Ok(game) = state.game()
            && let Some(task) = game.task()
        {
            timeout = delay_before(task, game).saturating_sub(game.revision().created.elapsed());
            if timeout.is_zero() {
                return (task, game.revision().stamp);
            }
        }
        state = shared.wait(state, timeout);
    }
}

fn delay_before(task: Task, game: &OpenGame) -> Duration {
    let (view, rules) = (game.view(), game.rules());
    let follows_chance = view.position().last_mover.is_none_or(|mover| rules.is_random(mover));
    let follows_invisible_step = view.played().last().is_some_and(|entry| entry.is_invisible);
    match task {
        Task::AnyStep if follows_chance && rules.is_random(view.to_move()) => SHORT_DELAY,
        Task::AnyStep | Task::Think | Task::Solution if follows_invisible_step => SHORT_DELAY,
        Task::AnyStep | Task::Think => STEP_DELAY,
        Task::Advise => Duration::ZERO,
        Task::Solution => SOLUTION_DELAY,
        Task::NextLevel => NEXT_LEVEL_DELAY,
    }
}

fn perform(shared: &Shared, task: Task, stamp: Stamp) {
    match task {
        Task::Think | Task::Advise => search(shared, stamp),
        Task::AnyStep => update_if_current(shared, stamp, |state| state.game_mut()?.play_random()),
        Task::Solution => update_if_current(shared, stamp, |state| state.game_mut()?.continue_solution()),
        Task::NextLevel => update_if_current(shared, stamp, |state| match state.game()?.next_level() {
            Some(variant) => state.open_variant(variant),
            None => Ok(()),
        }),
    }
}

/// Searches without holding the lock. Any change to the game stops the search and discards its result.
fn search(shared: &Shared, stamp: Stamp) {
    let mut state = shared.lock();
    let settings = state.settings.clone();
    let Some(game) = state.game_at(stamp) else { return };
    let (mut search, stop) = (game.begin_search(&settings), game.revision().stop_search.clone());
    drop(state);

    let is_stopped = || stop.load(Ordering::Relaxed);
    let budget = Budget::new(Duration::MAX).cancelled_by(&is_stopped);
    let mut next_report = Duration::ZERO;
    search.run(budget, &mut |result| {
        if budget.elapsed() >= next_report {
            next_report = budget.elapsed() + REPORT_INTERVAL;
            shared.update(|state| {
                if let Some(game) = state.game_at(stamp) {
                    game.report = Some(view::search_report(game.view(), result));
                }
            });
        }
    });

    shared.update(|state| match state.game_mut() {
        Ok(game) if game.revision().stamp != stamp => game.cancel_search(search),
        Ok(game) => game.finish_search(search).unwrap_or_else(|error| game.fail(error)),
        Err(_) => {}
    });
}

/// Makes a change, unless the user has changed the game first. An error stops automatic play, and is shown on the page.
fn update_if_current(shared: &Shared, stamp: Stamp, change: fn(&mut AppState) -> Result<()>) {
    shared.update(|state| {
        if state.game_at(stamp).is_some()
            && let Err(error) = change(state)
            && let Ok(game) = state.game_mut()
        {
            game.fail(error);
        }
    });
}
