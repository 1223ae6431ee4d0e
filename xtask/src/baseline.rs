//! `cargo xtask baseline`: measures the working tree and an earlier commit in turn, on the same machine.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use clap::Args;
use walkdir::WalkDir;

use crate::shell::{Result, binary_in, cargo, command, read, root, run};

/// The most that a clean build or test run may take, as a ratio to the baseline.
const BUILD_TARGET: f64 = 0.5;
/// The same for perft and loading.
const SPEED_TARGET: f64 = 1.05;
/// Each program is timed so many times, in turn with the other, and its best time counts.
const ROUNDS: usize = 5;
/// Samples, with depths that take a second or two.
const PERFT_CASES: [(&str, &str); 3] = [("chess.zrf", "6"), ("draughts.zrf", "10"), ("kungfu.zrf", "4")];

#[derive(Args)]
pub struct Baseline {
    /// The commit to compare with
    revision: String,
    /// The folder of rule files, for the time of loading
    corpus: PathBuf,
    /// Keep earlier builds, and compare only the programs' speed
    #[arg(long)]
    speed_only: bool,
}

/// A source tree, and a target folder of its own.
struct Checkout {
    source: PathBuf,
    target: PathBuf,
}

impl Checkout {
    fn seconds_of_cargo(&self, arguments: &[&str]) -> Result<f64> {
        let start = Instant::now();
        run(cargo(arguments).current_dir(&self.source).env("CARGO_TARGET_DIR", &self.target))?;
        Ok(start.elapsed().as_secs_f64())
    }
}

struct Row {
    what: String,
    /// Of the baseline, and then of the working tree.
    seconds: [f64; 2],
    target: f64,
}

impl Row {
    fn ratio(&self) -> f64 {
        self.seconds[1] / self.seconds[0]
    }
}

impl Baseline {
    pub fn run(self) -> Result<()> {
        let checkouts = self.check_out()?;
        let mut rows = Vec::new();
        let build = |what: &str, arguments: &[&str]| -> Result<Row> {
            let seconds =
                [checkouts[0].seconds_of_cargo(arguments)?, checkouts[1].seconds_of_cargo(arguments)?];
            Ok(Row { what: what.into(), seconds, target: BUILD_TARGET })
        };
        let release = build("Clean `cargo build --release`", &["build", "--quiet", "--release"])?;
        if !self.speed_only {
            rows.extend([release, build("Clean `cargo test`", &["test", "--quiet"])?]);
        }
        let programs = checkouts.map(|checkout| binary_in(&checkout.target));
        for (sample, depth) in PERFT_CASES {
            rows.push(perft(&programs, sample, depth)?);
        }
        rows.push(loading(&programs, &std::path::absolute(&self.corpus)?)?);
        self.report(&rows)
    }

    fn check_out(&self) -> Result<[Checkout; 2]> {
        let folder = root().join("target/baseline");
        if !self.speed_only && folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        // Outside the workspace, since Cargo would take a package below it for a member.
        let source = std::env::temp_dir().join("zrf-baseline");
        if !source.exists() {
            run(command("git", &["clone", "--quiet", "--no-checkout", "."]).arg(&source))?;
        }
        run(command("git", &["checkout", "--quiet", "--detach", &self.revision]).current_dir(&source))?;
        let checkouts = [
            Checkout { source, target: folder.join("old") },
            Checkout { source: root().into(), target: folder.join("new") },
        ];
        for checkout in &checkouts {
            checkout.seconds_of_cargo(&["fetch", "--quiet"])?;
        }
        Ok(checkouts)
    }

    fn report(&self, rows: &[Row]) -> Result<()> {
        println!("| seconds | `{}` | now | ratio | target |\n|---|---:|---:|---:|---:|", self.revision);
        for row in rows {
            let [old, new] = row.seconds;
            println!("| {} | {old:.2} | {new:.2} | {:.2} | {} |", row.what, row.ratio(), row.target);
        }
        if rows.iter().all(|row| row.ratio() <= row.target) {
            Ok(())
        } else {
            Err("a target is missed".into())
        }
    }
}

fn perft(programs: &[PathBuf; 2], sample: &str, depth: &str) -> Result<Row> {
    let arguments = ["perft", &format!("zrf-samples/{sample}"), depth, "--threads", "1"];
    let (seconds, counts) = best_times(programs.each_ref().map(|program| command(program, &arguments)))?;
    if counts[0] != counts[1] {
        return Err(format!("the counts for {sample} differ: {counts:?}").into());
    }
    Ok(Row { what: format!("Perft {depth} of `{sample}`"), seconds, target: SPEED_TARGET })
}

/// The total time to open each rule file and list its first moves. Files that either program refuses are left out.
fn loading(programs: &[PathBuf; 2], corpus: &Path) -> Result<Row> {
    let (mut seconds, mut files) = ([0.0; 2], 0);
    for entry in WalkDir::new(corpus) {
        let path = entry?.into_path();
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zrf")) {
            continue;
        }
        let name = path.to_string_lossy();
        if let Ok((best, _)) =
            best_times(programs.each_ref().map(|program| command(program, &["moves", &name])))
        {
            seconds = [seconds[0] + best[0], seconds[1] + best[1]];
            files += 1;
        }
    }
    if files == 0 {
        return Err(format!("no rule file in {} loads", corpus.display()).into());
    }
    Ok(Row { what: format!("Loading {files} files"), seconds, target: SPEED_TARGET })
}

/// The best time of each command, and what it printed.
fn best_times(mut commands: [Command; 2]) -> Result<([f64; 2], [String; 2])> {
    let (mut best, mut outputs) = ([f64::INFINITY; 2], <[String; 2]>::default());
    for _ in 0..ROUNDS {
        for (index, command) in commands.iter_mut().enumerate() {
            let start = Instant::now();
            outputs[index] = read(command)?;
            best[index] = best[index].min(start.elapsed().as_secs_f64());
        }
    }
    Ok((best, outputs))
}
