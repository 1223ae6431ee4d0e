//! Progress on standard error. It shows only on a terminal, and leaves nothing behind.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(super) fn bar(length: u64) -> ProgressBar {
    styled(ProgressBar::new(length), "{bar:30} {pos}/{len}  {msg}  {eta} left")
}

/// For work in passes whose number is not known.
pub(super) fn plain_bar() -> ProgressBar {
    styled(ProgressBar::new(1), "{bar:30} {elapsed}  {msg}")
}

pub(super) fn spinner() -> ProgressBar {
    styled(ProgressBar::new_spinner(), "{spinner} {elapsed}  {msg}")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
