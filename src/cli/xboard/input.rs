//! XBoard's commands, read on a thread of their own so that a running search can see that one is waiting.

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

/// What a command does to a search that is running when it arrives. Each level includes the ones before it.
#[derive(Clone, Copy)]
pub(super) enum Interrupt {
    /// It ends an analysis, but waits for the search for a move.
    EndAnalysis,
    /// It ends the search, whose best move so far is played.
    MoveNow,
    /// It ends the search, and no move is played.
    Abort,
}

pub(super) struct CommandQueue {
    lines: Receiver<(Interrupt, String)>,
    /// The number of queued commands at each level of [`Interrupt`].
    pending: Arc<[AtomicUsize; 3]>,
}

impl CommandQueue {
    pub fn from_stdin() -> Self {
        let (sender, lines) = mpsc::channel();
        let queue = Self { lines, pending: Arc::default() };
        let pending = queue.pending.clone();
        thread::spawn(move || {
            for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
                let line = printable(String::from_utf8_lossy(&line).trim()).into_owned();
                let interrupt = match line.split(' ').next() {
                    // `.` asks for a status line during analysis, which an engine may ignore.
                    Some("" | ".") => continue,
                    Some("?") => Interrupt::MoveNow,
                    Some("quit" | "force" | "new" | "result") => Interrupt::Abort,
                    _ => Interrupt::EndAnalysis,
                };
                pending[interrupt as usize].fetch_add(1, Ordering::Relaxed);
                _ = sender.send((interrupt, line));
            }
            // The end of the input ends an analysis too.
            pending[Interrupt::EndAnalysis as usize].fetch_add(1, Ordering::Relaxed);
        });
        queue
    }

    /// Waits for the next command. `None` at the end of the input.
    pub fn next(&self) -> Option<String> {
        let (interrupt, line) = self.lines.recv().ok()?;
        self.pending[interrupt as usize].fetch_sub(1, Ordering::Relaxed);
        Some(line)
    }

    /// Whether a command of this level or a higher one is waiting.
    pub fn has_pending(&self, level: Interrupt) -> bool {
        self.pending[level as usize..].iter().any(|count| count.load(Ordering::Relaxed) > 0)
    }
}
