//! Random games of every variant on both engines: `cargo bench --bench playouts -- FOLDER [MS]`.
//!
//! Each variant gets as many positions as the reference interpreter plays in `MS` milliseconds.
//! It fails if a target in `docs/performance.md` is missed.

use std::{
    env,
    error::Error,
    process::{Command, ExitCode},
};

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The targets for the fast engine's speed over the reference interpreter's.
const MEDIAN_RATIO: f64 = 5.0;
const LEAST_RATIO: f64 = 1.0;
/// The least of thousands of single timings is mostly noise, so each of the lowest is the median of more runs.
const LOWEST: usize = 20;
const RERUNS: usize = 5;

struct Timing {
    /// The reference interpreter's time over the fast engine's.
    ratio: f64,
    variant: String,
}

fn main() -> Result<ExitCode> {
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let (folder, time) =
        (arguments.next().unwrap_or("zrf-samples".into()), arguments.next().unwrap_or("250".into()));
    let mut timings = sorted(measure(&[&folder], &time)?);
    timings.first().ok_or("no variant was played")?;
    let [tenth, median, ninetieth] =
        [10, 50, 90].map(|share| timings[(timings.len() - 1) * share / 100].ratio);
    println!("variants  {}", timings.len());
    println!("tenth     {tenth:.1}\nmedian    {median:.1}\nninetieth {ninetieth:.1}");

    for timing in timings.iter_mut().take(LOWEST) {
        let (file, number) = timing.variant.rsplit_once(' ').ok_or("a variant has no number")?;
        let mut reruns = Vec::new();
        for _ in 0..RERUNS {
            reruns.extend(measure(&[file, "--variant", number], &time)?);
        }
        timing.ratio = sorted(reruns).get(RERUNS / 2).ok_or("a variant was not played again")?.ratio;
    }
    let timings = sorted(timings);
    timings.iter().take(5).for_each(|Timing { ratio, variant }| println!("{ratio:.2}  {variant}"));
    let mut status = ExitCode::SUCCESS;
    for (name, ratio, target) in [("median", median, MEDIAN_RATIO), ("least", timings[0].ratio, LEAST_RATIO)]
    {
        if ratio < target {
            eprintln!("target missed: the {name} ratio is {ratio:.2}, below {target}");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

fn sorted(mut timings: Vec<Timing>) -> Vec<Timing> {
    timings.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    timings
}

fn measure(selection: &[&str], time: &str) -> Result<Vec<Timing>> {
    let output = Command::new(env!("CARGO_BIN_EXE_zrf"))
        .args(["debug", "compare", "--timings", "--threads", "1", "--positions", "10000000", "--time", time])
        .args(selection)
        .output()?;
    if !output.status.success() {
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        return Err("the comparison failed".into());
    }
    let mut timings = Vec::new();
    for line in String::from_utf8(output.stdout)?.lines() {
        let row: Value = serde_json::from_str(line)?;
        let seconds = |engine: &str| row[engine].as_f64().ok_or("a time is missing");
        // A menu, or a game that is over at the start, has nothing to play.
        if row["steps"] != 0 {
            let variant = row["variant"].as_str().ok_or("a name is missing")?.into();
            timings.push(Timing { ratio: seconds("reference")? / seconds("fast")?, variant });
        }
    }
    Ok(timings)
}
