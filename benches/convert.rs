//! How much converts, and how fast: `cargo bench --bench convert -- CORPUS [native] [round-trip]`.
//!
//! It fails if a target of `docs/performance.md` is missed.

mod support;

use std::{
    collections::BTreeMap, env, error::Error, path::Path, process::ExitCode, sync::Arc, time::Duration,
};

use zrf::{
    Budget, Catalog, Game, RuleFile, Rules,
    convert::{Conversion, Discrepancy, Format, Mode, Options, Status, convert},
    ir::{Ignored, RuleKind},
    source::Location,
};

use self::support::{Reason, on_every_core, print_reasons, report_share};

/// For the proof. The random games get as much again.
const TIME_PER_GAME: Duration = Duration::from_secs(10);
const TARGET_EXACT: f64 = 0.55;
const TARGET_WRITTEN: f64 = 0.7;
const TARGET_MEDIAN: Duration = Duration::from_secs(2);
const TARGET_ROUND_TRIP: f64 = 0.9;

enum Measurement {
    /// With its time, from loading to the end of the proof.
    Exact(Duration),
    Tested,
    NotWritten(Reason),
}

fn options(format: Format) -> Options {
    Options::new(format).with_mode(Mode::VerdictOnly)
}

fn reason(conversion: &Conversion) -> Reason {
    conversion.discrepancies().first().map(Discrepancy::summary).unwrap_or_default()
}

/// `None` if the game cannot be played.
fn measure(file: &Location) -> Option<Measurement> {
    let budget = Budget::new(2 * TIME_PER_GAME);
    let rules = Arc::new(Rules::load(RuleFile::read(file).ok()?.default_variant()).ok()?);
    Game::new(rules.clone()).ok()?;
    let conversion = convert(&rules, options(Format::Native).allowing_unproved(true), budget).ok()?;
    let measurement = match conversion.status() {
        Status::Exact => Measurement::Exact(budget.elapsed()),
        Status::Tested => Measurement::Tested,
        _ => Measurement::NotWritten(reason(&conversion)),
    };
    eprintln!("{:?} {:.1?} {}", conversion.status(), budget.elapsed(), file.path().display());
    Some(measurement)
}

fn to_native(corpus: &Location) -> Result<bool, Box<dyn Error>> {
    let measurements = on_every_core(&Catalog::of(corpus.clone()).entry_points(), measure);
    let (mut times, mut tested, mut reasons) = (Vec::new(), 0, Vec::new());
    for measurement in &measurements {
        match measurement {
            Measurement::Exact(time) => times.push(*time),
            Measurement::Tested => tested += 1,
            Measurement::NotWritten(reason) => reasons.push(reason),
        }
    }
    times.sort();
    let median = *times.get(times.len() / 2).ok_or("nothing was converted")?;
    let has_enough_exact = report_share("Exact", times.len(), measurements.len(), TARGET_EXACT);
    let has_enough_written =
        report_share("Exact or tested", times.len() + tested, measurements.len(), TARGET_WRITTEN);
    println!("The median time of the exact is {median:.1?}, and must be under {TARGET_MEDIAN:?}.\n");
    print_reasons(reasons.into_iter());
    Ok(has_enough_exact && has_enough_written && median < TARGET_MEDIAN)
}

/// The text with meaningless names for its players, pieces, zones and move types.
fn scrambled(text: &str) -> zrf::Result<String> {
    let rules = Rules::load(RuleFile::from_text("game.zrf", text)?.default_variant())?;
    let names = &rules.ir().names;
    let all = names
        .players
        .iter()
        .chain(names.pieces.iter())
        .chain(names.zones.iter())
        .chain(names.move_types.iter());
    let replacements: BTreeMap<_, _> =
        all.enumerate().map(|(index, name)| (name, format!("name-{index}"))).collect();
    let is_separator = |character: char| character.is_whitespace() || "()".contains(character);
    let scramble = |token: &str| {
        let word = token.trim_end_matches(is_separator);
        replacements.get(word).map_or(token.into(), |name| format!("{name}{}", &token[word.len()..]))
    };
    Ok(text.split_inclusive(is_separator).map(scramble).collect())
}

/// Each section of the corpus's `variants.ini` that ZRF can express is written as ZRF, and converted back.
fn round_trip(corpus: &Location) -> Result<bool, Box<dyn Error>> {
    let file = RuleFile::open(corpus.path().join("ini/variants.ini"))?;
    let (mut count, mut reasons) = (0, Vec::new());
    for rules in file.variants().filter_map(|variant| Rules::load(variant).ok()) {
        let to_zrf = options(Format::Zrf).ignoring(Ignored::default().with(RuleKind::MoveLimit));
        let written = convert(&rules, to_zrf, Budget::new(TIME_PER_GAME))?;
        let Some(text) = written.text() else { continue };
        let zrf = Rules::load(RuleFile::from_text("game.zrf", &scrambled(text)?)?.default_variant())?;
        let back = convert(&zrf, options(Format::FairyStockfish), Budget::new(TIME_PER_GAME))?;
        count += 1;
        if back.status() != Status::Exact {
            reasons.push(format!("{}: {}", rules.title(), reason(&back)).into());
        }
    }
    let is_met = report_share("Round trip", count - reasons.len(), count, TARGET_ROUND_TRIP);
    print_reasons(reasons.iter());
    Ok(is_met)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let (path, parts) = arguments.split_first().ok_or("name the corpus")?;
    let corpus = zrf::locate(Path::new(path))?;
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    let mut is_met = !is_wanted("round-trip") || round_trip(&corpus)?;
    is_met &= !is_wanted("native") || to_native(&corpus)?;
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
