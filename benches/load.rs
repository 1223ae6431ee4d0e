//! What it costs to open a file and start one variant: `cargo bench --bench load -- [FOLDER]`.
//!
//! Each variant is loaded in a process of its own, so that nothing is cached and the peak memory
//! is its own. The exit status tells whether the targets in `docs/performance.md` are met.

use std::{
    env,
    error::Error,
    fmt::Write,
    fs,
    path::Path,
    process::{Command, ExitCode},
    time::Instant,
};

use zrf::{Game, RuleFile, Rules};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MEDIAN_MS: f64 = 20.0;
const SLOWEST_MS: f64 = 1_000.0;
const LARGEST_MB: f64 = 300.0;
/// How much more a file of ten times the size may cost.
const TENFOLD_COST: f64 = 15.0;

struct Cost {
    milliseconds: f64,
    /// Known only on Linux.
    megabytes: f64,
    what: String,
}

fn main() -> Result<ExitCode> {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [mode, file, variant] = &arguments[..]
        && mode == "--child"
    {
        return load_one(file, variant).map(|()| ExitCode::SUCCESS);
    }
    let folder = arguments.first().map_or("zrf-samples", String::as_str);
    let are_met = [measure_folder(Path::new(folder))?, measure_growth()?];
    Ok(if are_met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn load_one(file: &str, variant: &str) -> Result<()> {
    let start = Instant::now();
    let file = RuleFile::open(file)?;
    // A shell for a plug-in loads, but cannot be started.
    let _game = Game::new(Rules::load(file.variant(variant)?)?);
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    println!("{milliseconds} {}", peak.unwrap_or("NaN"));
    Ok(())
}

/// `None` if the variant does not load.
fn cost(file: &Path, number: usize) -> Result<Option<Cost>> {
    let child =
        Command::new(env::current_exe()?).arg("--child").arg(file).arg(format!("#{number}")).output()?;
    let output = String::from_utf8(child.stdout)?;
    let Some((milliseconds, kilobytes)) = output.trim().split_once(' ') else { return Ok(None) };
    let what = format!("{} #{number}", file.display());
    Ok(Some(Cost {
        milliseconds: milliseconds.parse()?,
        megabytes: kilobytes.parse::<f64>()? / 1024.0,
        what,
    }))
}

fn measure_folder(folder: &Path) -> Result<bool> {
    let mut costs = Vec::new();
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zrf")) {
            for number in 1..=RuleFile::open(&path).map_or(0, |file| file.variants().len()) {
                costs.extend(cost(&path, number)?);
            }
        }
    }
    costs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    let slowest = costs.last().ok_or("no variant loads")?;
    let largest = costs.iter().max_by(|a, b| a.megabytes.total_cmp(&b.megabytes)).unwrap_or(slowest);
    let median = costs[costs.len() / 2].milliseconds;
    println!("variants  {}", costs.len());
    println!("median    {median:.1} ms");
    println!("slowest   {:.0} ms, {}", slowest.milliseconds, slowest.what);
    println!("largest   {:.0} MB, {}", largest.megabytes, largest.what);
    Ok(median < MEDIAN_MS
        && slowest.milliseconds < SLOWEST_MS
        && (largest.megabytes.is_nan() || largest.megabytes < LARGEST_MB))
}

fn measure_growth() -> Result<bool> {
    let folder = tempfile::tempdir()?;
    let mut times = Vec::new();
    for scale in [1, 10, 100] {
        let (file, text) = (folder.path().join(format!("{scale}.zrf")), generated(scale)?);
        fs::write(&file, &text)?;
        let mut best = f64::INFINITY;
        for _ in 0..9 {
            best = best.min(cost(&file, 1)?.ok_or("the generated file does not load")?.milliseconds);
        }
        println!("{scale:>3} times  {:>5} KB, {best:.1} ms", text.len() / 1024);
        times.push(best);
    }
    Ok(times.windows(2).all(|pair| pair[1] / pair[0] < TENFOLD_COST))
}

/// A game whose squares, macros and pieces all grow with `scale`. At 1 it is of a usual size.
fn generated(scale: usize) -> Result<String> {
    let ranks: Vec<_> = (1..=8 * scale).map(|rank| rank.to_string()).collect();
    let mut text = format!(
        r#"(game (title "Generated") (players A B) (turn-order A B) (board-setup (A (P0 a1)) (B (P0 h2)))
           (board (grid (dimensions ("a/b/c/d/e/f/g/h" (9 0)) ("{}" (0 9)))
                        (directions (n 0 1) (e 1 0) (s 0 -1) (w -1 0))))"#,
        ranks.join("/")
    );
    for piece in 0..100 * scale {
        writeln!(
            text,
            "(define ride{piece} ($1 (while empty? add $1) (verify (and enemy? (not-piece? P{piece}))) add))"
        )?;
        writeln!(text, r#"(piece (name P{piece}) (help "Slides along a rank or file.")"#)?;
        writeln!(text, "  (moves (ride{piece} n) (ride{piece} e) (ride{piece} s) (ride{piece} w)))")?;
    }
    Ok(text + ")")
}
