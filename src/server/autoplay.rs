//! The thread that plays whatever needs no human.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::Ordering,
    time::Duration,
};

use zrf::{
    Budget, Error,
    app::{Due, protocol::Stamp},
};

use super::shared::Shared;

/// The least time between two reports of a search.
const REPORT_INTERVAL: Duration = Duration::from_millis(150);
/// The wait when nothing is due. Any change ends it.
const IDLE_TIMEOUT: Duration = Duration::from_secs(3_600);

pub(super) fn run(shared: &Shared) {
    loop {
        let Due { stamp, is_search, .. } = wait_until_due(shared);
        let work =
            || if is_search { search(shared, stamp) } else { shared.update(|state| state.perform(stamp)) };
        // If this thread died, the page would wait for a move for ever.
        if catch_unwind(AssertUnwindSafe(work)).is_err() {
            shared.update(|state| state.fail(stamp, Error::io("zrf failed while it worked out a move")));
        }
    }
}

fn wait_until_due(shared: &Shared) -> Due {
    let mut state = shared.lock();
    loop {
        match state.due() {
            Some(due) if due.wait.is_zero() => return due,
            due => state = shared.wait(state, due.map_or(IDLE_TIMEOUT, |due| due.wait)),
        }
    }
}

/// Searches without holding the lock. Any change to the game stops the search and discards its result.
fn search(shared: &Shared, stamp: Stamp) {
    let Some(mut running) = shared.lock().begin_search(stamp) else { return };
    let is_stopped = || running.stop.load(Ordering::Relaxed);
    let budget = Budget::new(Duration::MAX).cancelled_by(&is_stopped);
    let mut next_report = Duration::ZERO;
    running.search.run(budget, &mut |result| {
        if budget.elapsed() >= next_report {
            next_report = budget.elapsed() + REPORT_INTERVAL;
            shared.update(|state| state.report_progress(stamp, result));
        }
    });
    shared.update(|state| state.finish_search(running));
}
