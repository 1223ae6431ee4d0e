//! Ctrl-C, for work that has something to show before its end.

use std::sync::atomic::{AtomicBool, Ordering};

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C is only noted, and the second ends the program. If it cannot be caught, the first does.
pub(super) fn catch() {
    _ = ctrlc::set_handler(|| {
        if IS_REQUESTED.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    });
}

pub(super) fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}
