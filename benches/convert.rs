//! How much of the corpus converts to `native`, and how fast: `cargo bench --bench convert -- CORPUS`.
//!
//! It fails if a target of `docs/performance.md` is missed.

use std::{
    borrow::Cow, cmp::Reverse, collections::BTreeMap, env, error::Error, fs, path::Path, process::ExitCode,
    time::Duration,
};

use zrf::{
    Budget, Catalog, RuleFile, Rules,
    convert::{Discrepancy, Format, Mode, Options, convert},
    source::Location,
};

const TIME_PER_GAME: Duration = Duration::from_secs(10);
/// The folder of the corpus whose chess variants the first target is about.
const CHESS_VARIANTS: &str = "winther";
const TARGET_SHARE: f64 = 0.6;
const TARGET_MEDIAN: Duration = Duration::from_secs(2);

struct Measurement {
    is_chess_variant: bool,
    /// The time of an exact conversion, with loading and the proof, or else the reason why there is none.
    result: Result<Duration, Cow<'static, str>>,
}

fn measure(corpus: &Location, file: &Location) -> Measurement {
    let budget = Budget::new(TIME_PER_GAME);
    let conversion = RuleFile::read(file).and_then(|file| {
        let options = Options::new(Format::Native).with_mode(Mode::VerdictOnly);
        convert(&Rules::load(file.default_variant())?, options, budget)
    });
    let result = match conversion {
        Ok(conversion) => {
            conversion.discrepancies().first().map(Discrepancy::summary).map_or(Ok(budget.elapsed()), Err)
        }
        Err(_) => Err("it cannot be loaded or played".into()),
    };
    let has_checkmate =
        String::from_utf8_lossy(&fs::read(file.path()).unwrap_or_default()).contains("checkmated");
    Measurement {
        is_chess_variant: has_checkmate && file.path().starts_with(corpus.path().join(CHESS_VARIANTS)),
        result,
    }
}

fn print_reasons(measurements: &[Measurement]) {
    let mut counts = BTreeMap::<_, usize>::new();
    for reason in measurements.iter().filter_map(|measurement| measurement.result.as_ref().err()) {
        *counts.entry(reason).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    for (reason, count) in counts {
        println!("| {count} | {reason} |");
    }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let path = env::args().skip(1).find(|argument| argument != "--bench").ok_or("name the corpus")?;
    let corpus = zrf::locate(Path::new(&path))?;
    let files = Catalog::of(corpus.clone()).entry_points();
    let measurements: Vec<_> = files.iter().map(|file| measure(&corpus, file)).collect();

    let mut times: Vec<_> =
        measurements.iter().filter_map(|measurement| measurement.result.clone().ok()).collect();
    times.sort();
    let median = *times.get(times.len() / 2).ok_or("nothing was converted")?;
    let variants: Vec<_> = measurements.iter().filter(|measurement| measurement.is_chess_variant).collect();
    let converted = variants.iter().filter(|measurement| measurement.result.is_ok()).count();
    println!("Exact: {} of {} files, in a median of {median:.1?}.", times.len(), files.len());
    println!("Of those in {CHESS_VARIANTS} with a checkmate: {converted} of {}.\n", variants.len());
    print_reasons(&measurements);

    let mut status = ExitCode::SUCCESS;
    if variants.is_empty() || (converted as f64) < TARGET_SHARE * variants.len() as f64 {
        eprintln!("Missed: at least {:.0}% of the chess variants must convert.", 100.0 * TARGET_SHARE);
        status = ExitCode::FAILURE;
    }
    if median >= TARGET_MEDIAN {
        eprintln!("Missed: the median must be under {TARGET_MEDIAN:?}.");
        status = ExitCode::FAILURE;
    }
    Ok(status)
}
