//! How much of the corpus converts to `native`, and how fast: `cargo bench --bench convert -- CORPUS [TABLE]`.
//!
//! With a table that `zrf convert CORPUS --to native` has printed, that is counted and nothing is run. The exit status
//! tells whether the targets are met.

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs,
    path::Path,
    process::{Command, ExitCode},
};

const LEAST_SHARE: f64 = 0.6;
const MOST_MEDIAN_SECONDS: f64 = 2.0;

struct Row<'t> {
    file: &'t str,
    is_exact: bool,
    seconds: f64,
    reason: &'t str,
}

fn row(line: &str) -> Option<Row<'_>> {
    let find = |verdict| line.split_once(&format!("  {verdict} ")).map(|(file, rest)| (file, verdict, rest));
    let (file, verdict, rest) = ["exact", "refused", "unproved"].into_iter().find_map(find)?;
    let (seconds, reason) = rest.split_once(" s")?;
    Some(Row {
        file: file.trim_end(),
        is_exact: verdict == "exact",
        seconds: seconds.trim().parse().ok()?,
        reason: reason.trim(),
    })
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let corpus = arguments.first().ok_or("name the corpus")?;
    let table = match arguments.get(1) {
        Some(table) => fs::read(table)?,
        None => {
            Command::new(env!("CARGO_BIN_EXE_zrf"))
                .args(["convert", corpus, "--to", "native", "--time", "10"])
                .output()?
                .stdout
        }
    };
    let table = String::from_utf8(table)?;
    let rows: Vec<_> = table.lines().filter_map(row).collect();

    let has_mate = |row: &&Row| {
        let text = fs::read(Path::new(corpus).join(row.file)).unwrap_or_default();
        row.file.starts_with("winther") && String::from_utf8_lossy(&text).contains("checkmated")
    };
    let mating: Vec<_> = rows.iter().filter(has_mate).collect();
    let converted = mating.iter().filter(|row| row.is_exact).count();
    let mut times: Vec<_> = rows.iter().filter(|row| row.is_exact).map(|row| row.seconds).collect();
    times.sort_by(f64::total_cmp);
    let median = *times.get(times.len() / 2).ok_or("nothing was converted")?;
    println!("Exact: {} of {} files, in a median of {median:.1} s.", times.len(), rows.len());
    println!("Of those in winther with a checkmate: {converted} of {}.\n", mating.len());

    let mut reasons = BTreeMap::<_, usize>::new();
    rows.iter().filter(|row| !row.is_exact).for_each(|row| *reasons.entry(row.reason).or_default() += 1);
    let mut reasons: Vec<_> = reasons.into_iter().collect();
    reasons.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    reasons.iter().for_each(|(reason, count)| println!("| {count} | {reason} |"));
    let is_met = converted as f64 >= LEAST_SHARE * mating.len() as f64 && median < MOST_MEDIAN_SECONDS;
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
