//! How often `zrf equiv` gives the right verdict: `cargo bench --bench equiv -- SUITE [OPTIONS]`.
//!
//! The program under test is `$ZRF`, or else the one just built. The corpus is in `$ZRF_SHARED`, or
//! else in `../shared`. The run fails on a wrong verdict, on a save that does not replay, and if the suite misses
//! its target in `docs/performance.md`.

mod case;
mod evaluate;
mod generated;
mod program;
mod real_pairs;
mod table;
mod targets;

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, ValueEnum};
use rayon::prelude::*;

use self::{case::Case, evaluate::Record, generated::Generator};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const DEFAULT_COUNT: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Suite {
    /// Games against rewrites that preserve their semantics
    Rewrites,
    /// Games against copies with one mutation
    Mutants,
    /// Each "personality B" in the folder `winther` against its plain variant
    Personalities,
    /// Our Gladiatrix Chess and chess against their originals
    Pairs,
    /// Check the rewrites themselves, by perft and random play, without `equiv`
    ValidateRewrites,
}

#[derive(Parser)]
struct Options {
    suite: Suite,
    /// How many cases to draw [default: 100, or all personalities]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// What the cases are drawn with
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The seconds that `equiv` gets for a case
    #[arg(long, value_name = "S", default_value_t = 20)]
    time: u64,
    /// The seconds that the oracle gets to check a verdict
    #[arg(long, value_name = "S", default_value_t = 10)]
    oracle_time: u64,
    /// How many cases run at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    jobs: usize,
    /// Leave a numbered folder here for each case that is not as expected
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Write every case, and run none
    #[arg(long, requires = "keep")]
    write_only: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    rayon::ThreadPoolBuilder::new().num_threads(options.jobs).build_global()?;
    let count = options.count.unwrap_or(DEFAULT_COUNT);
    let has_passed = match options.suite {
        Suite::Rewrites => {
            let generator = Generator::new(options.seed)?;
            run(&options, count, |number| generator.rewrite(number))?
        }
        Suite::Mutants => {
            let generator = Generator::new(options.seed)?;
            run(&options, count, |number| generator.mutant(number))?
        }
        Suite::Personalities => run_all(&options, &real_pairs::personalities(options.count, options.seed)?)?,
        Suite::Pairs => run_all(&options, &real_pairs::pairs()?)?,
        Suite::ValidateRewrites => Generator::new(options.seed)?.validate_rewrites(count),
    };
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn run_all(options: &Options, cases: &[Case]) -> Result<bool> {
    run(options, cases.len(), |number| Ok(cases[number].clone()))
}

/// Returns whether every target was met.
fn run(options: &Options, count: usize, case: impl Fn(usize) -> Result<Case> + Sync) -> Result<bool> {
    let scratch = tempfile::tempdir()?;
    let root = std::path::absolute(options.keep.as_deref().unwrap_or(scratch.path()))?;
    let records = (0..count)
        .par_bridge()
        .map(|number| run_one(options, &case(number)?, &root.join(format!("{number:04}"))));
    let records: Vec<_> = records.filter_map(Result::transpose).collect::<Result<_>>()?;
    if options.write_only {
        println!("{count} cases are in {}", root.display());
        return Ok(true);
    }
    table::print(&records, options.suite == Suite::Mutants);
    let misses = targets::misses(options.suite, &records);
    misses.iter().for_each(|miss| println!("MISSED: {miss}"));
    Ok(misses.is_empty())
}

fn run_one(options: &Options, case: &Case, folder: &Path) -> Result<Option<Record>> {
    case.write(folder)?;
    if options.write_only {
        return Ok(None);
    }
    let record = evaluate::evaluate(case, folder, options)?;
    if !record.is_as_expected || options.suite == Suite::Pairs {
        let is_kept = options.keep.is_some() && !record.is_as_expected;
        let folder = if is_kept { format!(" | {}", folder.display()) } else { String::new() };
        let Record { verdict, seconds, remark, .. } = &record;
        let mark = if record.is_wrong { "WRONG " } else { "" };
        println!("{mark}{case} | {} | {seconds:.1} s{folder}{remark}", verdict.name());
    }
    if record.is_as_expected {
        fs::remove_dir_all(folder)?;
    }
    Ok(Some(record))
}

fn corpus() -> Result<PathBuf> {
    let shared = env::var_os("ZRF_SHARED").unwrap_or_else(|| "../shared".into());
    let corpus = std::path::absolute(Path::new(&shared).join("corpus"))?;
    if corpus.is_dir() {
        Ok(corpus)
    } else {
        Err("set ZRF_SHARED to the folder that holds the corpus".into())
    }
}

fn samples() -> PathBuf {
    let beside = Path::new("zrf-samples").canonicalize();
    beside.unwrap_or_else(|_| Path::new(env!("CARGO_MANIFEST_DIR")).join("zrf-samples"))
}

/// In a fixed order, so that a seed draws the same cases everywhere.
fn rule_files(folder: &Path) -> Vec<PathBuf> {
    let paths = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zrf")))
        .collect()
}
