//! Random games of every variant on both engines: `cargo bench --bench playouts -- FOLDER [MS]`.
//!
//! Each variant gets as many positions as the reference interpreter plays in `MS` milliseconds.
//! The exit status tells whether the targets in `docs/performance.md` are met.

use std::{
    env,
    error::Error,
    process::{Command, ExitCode, Stdio},
};

use serde_json::Value;

const MEDIAN_RATIO: f64 = 5.0;
const LEAST_RATIO: f64 = 1.0;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let (folder, time) =
        (arguments.next().unwrap_or("zrf-samples".into()), arguments.next().unwrap_or("100".into()));
    let output = Command::new(env!("CARGO_BIN_EXE_zrf"))
        .args(["debug", "compare", &folder, "--timings", "--time", &time, "--positions", "10000000"])
        .args(["--threads", "1"])
        .stderr(Stdio::inherit())
        .output()?;

    let mut ratios = Vec::new();
    for line in String::from_utf8(output.stdout)?.lines() {
        let row: Value = serde_json::from_str(line)?;
        let seconds = |engine: &str| row[engine].as_f64().ok_or("a time is missing");
        // A menu, or a game that is over at the start, has nothing to play.
        if row["steps"] != 0 {
            ratios.push((seconds("reference")? / seconds("fast")?, row["variant"].to_string()));
        }
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (least, _) = ratios.first().ok_or("no variant was played")?;
    let at = |share: usize| ratios[(ratios.len() - 1) * share / 100].0;
    println!(
        "variants  {}\ntenth     {:.1}\nmedian    {:.1}\nninetieth {:.1}",
        ratios.len(),
        at(10),
        at(50),
        at(90)
    );
    ratios.iter().take(5).for_each(|(ratio, variant)| println!("{ratio:.2}  {variant}"));
    let are_met = output.status.success() && at(50) >= MEDIAN_RATIO && *least >= LEAST_RATIO;
    Ok(if are_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
