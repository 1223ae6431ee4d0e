//! The state that the server's threads share, and how they learn of a change.

use std::{
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::sync::watch;

use zrf::app::{AppState, Client, Library, Snapshot};

pub(super) struct Shared {
    pub library: Library,
    state: Mutex<AppState>,
    /// Wakes the autoplay thread.
    changed: Condvar,
    /// Read without the lock on `state`, so that slow rules do not hold up polls and pictures. The host's
    /// comes first, and then each guest's.
    snapshots: Vec<(Client, watch::Sender<Arc<Snapshot>>)>,
}

impl Shared {
    pub fn new(state: AppState, library: Library, guests: usize) -> Self {
        let clients = [Client::Host].into_iter().chain((0..guests).map(Client::Guest));
        let snapshots =
            clients.map(|client| (client, watch::Sender::new(Snapshot::new(&state, client, None).into())));
        Self { snapshots: snapshots.collect(), library, state: Mutex::new(state), changed: Condvar::new() }
    }

    /// Reads all the files of the library that are still unread.
    pub fn scan_library(&self) {
        while self.library.scan_next() {}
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
        for (client, sender) in &self.snapshots {
            sender.send_replace(Snapshot::new(&state, *client, Some(&self.snapshot(*client))).into());
        }
        self.changed.notify_all();
        result
    }

    /// Releases the lock until the state changes or `timeout` passes.
    pub fn wait<'s>(&self, state: MutexGuard<'s, AppState>, timeout: Duration) -> MutexGuard<'s, AppState> {
        self.changed.wait_timeout(state, timeout).unwrap_or_else(PoisonError::into_inner).0
    }

    pub fn subscribe(&self, client: Client) -> watch::Receiver<Arc<Snapshot>> {
        self.snapshots[if let Client::Guest(seat) = client { 1 + seat } else { 0 }].1.subscribe()
    }

    pub fn snapshot(&self, client: Client) -> Arc<Snapshot> {
        self.subscribe(client).borrow().clone()
    }
}
