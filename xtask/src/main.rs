//! The project's chores, run as `cargo xtask CHORE`. `docs/testing.md` says when each is due.

mod baseline;
mod fuzz;
mod shell;
mod site;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;

use self::shell::{Result, cargo, command, release_binary, root, run};

/// The benchmarks that compare with other programs, or with the targets in `docs/performance.md`.
const BENCHMARKS: [&str; 6] = ["load", "perft", "playouts", "opponent", "equiv", "convert"];
/// The arguments with which the figures for `equiv` are measured.
const EQUIV_SUITES: [&[&str]; 4] = [
    &["pairs"],
    &["personalities", "--jobs", "2", "--time", "10"],
    &["rewrites", "--count", "300", "--jobs", "2", "--seed", "7"],
    &["mutants", "--count", "60", "--jobs", "2", "--seed", "7", "--oracle-time", "5"],
];

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The project's chores")]
enum Chore {
    /// Rewrite the generated files: the native format's schema and the page's types
    Generate,
    /// Check that every crate packages, and that `cargo install --git` gives a working program
    Package,
    /// Build the static page, with the engine as WebAssembly
    Site(site::Site),
    /// Run the benchmarks. It fails if any of them misses a target
    Bench {
        /// The folder of rule files
        corpus: PathBuf,
        /// Which to run [default: all]
        #[arg(value_parser = BENCHMARKS)]
        names: Vec<String>,
    },
    /// Compare build time, perft and loading with an earlier commit, in one run
    Baseline(baseline::Baseline),
    /// Run the checks that are too long for CI
    Sweep {
        /// The folder of rule files
        corpus: PathBuf,
    },
    /// Fuzz the readers and the engines. It needs cargo-fuzz and a nightly toolchain
    Fuzz(fuzz::Fuzz),
}

fn main() -> ExitCode {
    let result = match Chore::parse() {
        Chore::Generate => generate(),
        Chore::Package => package(),
        Chore::Site(site) => site.run(),
        Chore::Bench { corpus, names } => bench(&corpus, &names),
        Chore::Baseline(baseline) => baseline.run(),
        Chore::Sweep { corpus } => sweep(&corpus),
        Chore::Fuzz(fuzz) => fuzz.run(),
    };
    if let Err(error) = result {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Each generated file has a unit test that compares it, or with this variable rewrites it.
fn generate() -> Result<()> {
    run(cargo(&["test", "up_to_date"]).env("UPDATE_GENERATED", "1"))
}

fn package() -> Result<()> {
    run(&mut cargo(&["package", "--workspace", "--locked", "--allow-dirty"]))?;
    let prefix = root().join("target/install");
    let url = format!("file://{}", root().display());
    run(cargo(&["install", "--locked", "--debug", "--force", "--git", &url, "--root"]).arg(&prefix))?;
    // Away from the source, only the built-in copy of the sample can be found.
    run(command(prefix.join("bin/zrf"), &["perft", "zrf-samples/chess.zrf", "3"]).current_dir(&prefix))
}

fn bench(corpus: &Path, names: &[String]) -> Result<()> {
    let corpus = std::path::absolute(corpus)?;
    let corpus_argument = corpus.to_string_lossy();
    let is_wanted = |name: &&str| names.is_empty() || names.iter().any(|own| own == name);
    let mut failed = Vec::new();
    for name in BENCHMARKS.into_iter().filter(is_wanted) {
        let runs: &[&[&str]] = if name == "equiv" { &EQUIV_SUITES } else { &[&[&corpus_argument]] };
        for arguments in runs {
            let mut bench = cargo(&["bench", "--bench", name, "--"]);
            bench.args(*arguments).env("ZRF_SHARED", corpus.parent().unwrap_or(&corpus));
            if run(&mut bench).is_err() {
                failed.push(name);
            }
        }
    }
    failed.dedup();
    if failed.is_empty() {
        Ok(())
    } else {
        Err(format!("failed or missed a target: {}", failed.join(", ")).into())
    }
}

fn sweep(corpus: &Path) -> Result<()> {
    let (corpus, zrf) = (std::path::absolute(corpus)?, release_binary()?);
    let long_tests = [("ZRF_TRIALS", "20"), ("ZRF_POSITIONS", "50000")];
    run(cargo(&["test", "--release", "--test", "suite"]).envs(long_tests))?;
    run(&mut cargo(&["test", "--release", "--test", "suite", "--", "--ignored", "long_proof"]))?;
    run(command(&zrf, &["debug", "compare", "--time", "100"]).arg(&corpus))?;
    run(command(&zrf, &["debug", "compare", "--time", "15", "--eager"]).arg(&corpus))?;
    run(command("python3", &["tests/outside/every_command.py"]).args([&zrf, &corpus]))
}
