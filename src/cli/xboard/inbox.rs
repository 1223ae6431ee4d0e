//! XBoard's commands, read on a thread of their own so that a search can tell when one waits.

use std::{
    io::{self, BufRead},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver},
    },
    thread,
};

use zrf::wording::printable;

/// What a command means for a search that is running when it comes.
#[derive(Clone, Copy)]
pub(super) enum Urgency {
    /// It waits for the move, though it ends an analysis.
    Patient,
    MoveNow,
    /// The move is no longer wanted.
    Abandon,
}

pub(super) struct Inbox {
    lines: Receiver<(Urgency, String)>,
    /// For each urgency, the commands that have not been taken.
    waiting: Arc<[AtomicUsize; 3]>,
}

impl Inbox {
    pub fn open() -> Self {
        let (sender, lines) = mpsc::channel();
        let inbox = Self { lines, waiting: Arc::default() };
        let waiting = inbox.waiting.clone();
        thread::spawn(move || {
            for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
                let line = printable(String::from_utf8_lossy(&line).trim()).into_owned();
                let urgency = match line.split(' ').next() {
                    Some("" | ".") => continue,
                    Some("?") => Urgency::MoveNow,
                    Some("quit" | "force" | "new" | "result") => Urgency::Abandon,
                    _ => Urgency::Patient,
                };
                waiting[urgency as usize].fetch_add(1, Ordering::Relaxed);
                _ = sender.send((urgency, line));
            }
            // The end of the input ends an analysis too.
            waiting[Urgency::Patient as usize].fetch_add(1, Ordering::Relaxed);
        });
        inbox
    }

    /// `None` at the end of the input.
    pub fn take(&self) -> Option<String> {
        let (urgency, line) = self.lines.recv().ok()?;
        self.waiting[urgency as usize].fetch_sub(1, Ordering::Relaxed);
        Some(line)
    }

    /// Whether a command waits that is at least so urgent.
    pub fn has(&self, urgency: Urgency) -> bool {
        self.waiting[urgency as usize..].iter().any(|count| count.load(Ordering::Relaxed) > 0)
    }
}
