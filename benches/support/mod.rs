//! What the benchmarks over the corpus share.

use std::{borrow::Cow, cmp::Reverse, collections::BTreeMap, sync::Mutex, thread};

/// Why a game is not converted, in words that many games share.
pub type Reason = Cow<'static, str>;

pub fn on_every_core<Item: Sync, Output: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Option<Output> + Sync,
) -> Vec<Output> {
    let (pending, outputs) = (Mutex::new(items.iter()), Mutex::new(Vec::new()));
    let next = || pending.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                let own: Vec<_> = std::iter::from_fn(next).filter_map(&work).collect();
                outputs.lock().expect("no thread panics while it holds the lock").extend(own);
            });
        }
    });
    outputs.into_inner().unwrap_or_default()
}

pub fn print_reasons<'r>(reasons: impl Iterator<Item = &'r Reason>) {
    let mut counts = BTreeMap::<_, usize>::new();
    reasons.for_each(|reason| *counts.entry(reason).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    for (reason, count) in counts {
        println!("| {count} | {reason} |");
    }
}

/// Prints a share, and returns whether it meets its target.
pub fn report_share(what: &str, count: usize, total: usize, target: f64) -> bool {
    let share = count as f64 / total as f64;
    let verdict = if share >= target { "met" } else { "MISSED" };
    println!(
        "{what}: {count} of {total}, or {:.0}%. The target of {:.0}% is {verdict}.",
        100.0 * share,
        100.0 * target
    );
    share >= target
}
