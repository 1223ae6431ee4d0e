//! What the threads share.

use std::{
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::sync::watch;

use super::{
    desk::AppState,
    library::Library,
    snapshot::{Snapshot, Stamp},
};

pub(super) struct Host {
    desk: Mutex<AppState>,
    changed: Condvar,
    /// Read without the desk's lock, so that slow rules hold up no picture.
    latest: watch::Sender<Arc<Snapshot>>,
    pub library: Library,
}

impl Host {
    pub fn new(desk: AppState, library: Library) -> Self {
        let latest = watch::Sender::new(Arc::new(Snapshot::of(&desk, None)));
        Self { desk: Mutex::new(desk), changed: Condvar::new(), latest, library }
    }

    /// The desk, to read. A panic elsewhere must not keep a game from being saved.
    pub fn desk(&self) -> MutexGuard<'_, AppState> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the desk, and tells the page and the automatic players.
    pub fn change<T>(&self, change: impl FnOnce(&mut AppState) -> T) -> T {
        let mut desk = self.desk();
        let result = change(&mut desk);
        let previous = self.latest.borrow().clone();
        self.latest.send_replace(Arc::new(Snapshot::of(&desk, Some(&previous))));
        self.changed.notify_all();
        result
    }

    /// Lets go of the desk until it changes, or until `patience` runs out.
    pub fn wait<'h>(&self, desk: MutexGuard<'h, AppState>, patience: Duration) -> MutexGuard<'h, AppState> {
        self.changed.wait_timeout(desk, patience).unwrap_or_else(PoisonError::into_inner).0
    }

    pub fn snapshots(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.latest.subscribe()
    }

    pub fn stamp(&self) -> Stamp {
        self.latest.borrow().stamp
    }
}
