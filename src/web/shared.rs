//! The state that the server's threads share, and how they learn of a change.

use std::{
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::sync::watch;

use super::{app_state::AppState, library::Library, protocol::Stamp, snapshot::Snapshot};

pub(super) struct Shared {
    pub library: Library,
    state: Mutex<AppState>,
    /// Wakes the autoplay thread.
    changed: Condvar,
    /// Read without the lock on `state`, so that slow rules do not hold up polls and pictures.
    snapshot: watch::Sender<Arc<Snapshot>>,
}

impl Shared {
    pub fn new(state: AppState, library: Library) -> Self {
        let snapshot = watch::Sender::new(Arc::new(Snapshot::new(&state, None)));
        Self { library, state: Mutex::new(state), changed: Condvar::new(), snapshot }
    }

    /// For anything that changes what the page shows, use [`update`](Self::update) instead.
    ///
    /// Poisoning is ignored, so that a game can still be saved after a panic.
    pub fn lock(&self) -> MutexGuard<'_, AppState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the state, publishes a snapshot of it, and wakes the autoplay thread.
    pub fn update<T>(&self, change: impl FnOnce(&mut AppState) -> T) -> T {
        let mut state = self.lock();
        let result = change(&mut state);
        self.snapshot.send_replace(Arc::new(Snapshot::new(&state, Some(&self.snapshot()))));
        self.changed.notify_all();
        result
    }

    /// Releases the lock until the state changes or `timeout` passes.
    pub fn wait<'s>(&self, state: MutexGuard<'s, AppState>, timeout: Duration) -> MutexGuard<'s, AppState> {
        self.changed.wait_timeout(state, timeout).unwrap_or_else(PoisonError::into_inner).0
    }

    pub fn subscribe(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.snapshot.subscribe()
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshot.borrow().clone()
    }

    pub fn stamp(&self) -> Stamp {
        self.snapshot.borrow().stamp
    }
}
