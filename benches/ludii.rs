//! Has Ludii judge what `convert --to ludii` writes. `docs/ludii.md` has the method.
//!
//! ```sh
//! cargo bench --bench ludii -- samples             # rewrites the table of judged samples
//! cargo bench --bench ludii -- corpus FOLDER [N]   # the targets, on every file or on every Nth
//! cargo bench --bench ludii -- files FILE…
//! ```

#[path = "../tests/suite/convert/ludii_samples.rs"]
mod samples;
mod support;
#[path = "support/trials.rs"]
mod trials;

use std::{env, error::Error, fs, path::Path, process::ExitCode, sync::Arc, time::Duration};

use zrf::{
    Budget, Catalog, Game, RuleFile, Rules,
    convert::{Conversion, Discrepancy, Format, Mode, Options, convert},
    source::Location,
};

use self::{
    support::{Reason, on_every_core, print_reasons, report_share},
    trials::{Trial, Trials},
};

const TIME_TO_CONVERT: Duration = Duration::from_secs(10);
const TARGET_AGREED: f64 = 0.7;
const TARGET_IDIOMATIC: f64 = 0.4;
const TARGET_MEDIAN_COMPILE: Duration = Duration::from_secs(5);
const TARGET_LONGEST_COMPILE: Duration = Duration::from_secs(60);

enum Verdict {
    Agreed { is_idiomatic: bool, trial: Trial },
    Disagreed,
    Refused(Reason),
}

fn verdict(trials: &Trials, name: &str, conversion: &Conversion) -> Verdict {
    let Some((text, translation)) = conversion.text().zip(conversion.translation()) else {
        let reason = conversion.discrepancies().first().map(Discrepancy::summary).unwrap_or_default();
        eprintln!("refused\t{name}\t{reason}");
        return Verdict::Refused(reason);
    };
    match trials.run(&format!("{} {name}", samples::hash(text)), text, &translation.encoding) {
        Ok(trial @ Trial { compile_time, steps }) => {
            let is_idiomatic = translation.is_idiomatic();
            let way = if is_idiomatic { "ludemes" } else { "ground" };
            eprintln!("agreed\t{name}\t{way}, compiled in {compile_time:.1?}, {steps} steps");
            Verdict::Agreed { is_idiomatic, trial }
        }
        Err(difference) => {
            eprintln!("DISAGREED\t{name}\t{difference}");
            Verdict::Disagreed
        }
    }
}

/// `None` if the game cannot be played.
fn verdict_on_file(trials: &Trials, file: &Location) -> Option<Verdict> {
    let rules = Arc::new(Rules::load(RuleFile::read(file).ok()?.default_variant()).ok()?);
    Game::new(rules.clone()).ok().filter(|_| !rules.options.selection_screen)?;
    let options = Options::new(Format::Ludii).with_mode(Mode::VerdictOnly);
    let conversion = convert(&rules, options, Budget::new(TIME_TO_CONVERT)).ok()?;
    Some(verdict(trials, &file.path().display().to_string(), &conversion))
}

/// The table is written only if Ludii agrees on every sample that converts.
fn judge_samples(trials: &Trials) -> Result<bool, Box<dyn Error>> {
    let names = samples::names();
    let mut rows = on_every_core(&names, |name| {
        let conversion = samples::converted(name);
        let is_accepted = !matches!(verdict(trials, name, &conversion), Verdict::Disagreed);
        is_accepted.then(|| samples::row(name, &conversion))
    });
    rows.sort();
    if rows.len() == names.len() {
        fs::write(samples::TABLE, rows.concat())?;
    }
    Ok(rows.len() == names.len())
}

fn judge_corpus(trials: &Trials, corpus: &str, stride: usize) -> Result<bool, Box<dyn Error>> {
    let files: Vec<_> = Catalog::of(Location::open(Path::new(corpus))?)
        .entry_points()
        .into_iter()
        .step_by(stride.max(1))
        .collect();
    let verdicts = on_every_core(&files, |file| verdict_on_file(trials, file));
    let (mut times, mut idiomatic, mut all_steps, mut disagreed, mut reasons) =
        (Vec::new(), 0, 0, 0, Vec::new());
    for verdict in &verdicts {
        match verdict {
            Verdict::Agreed { is_idiomatic, trial: Trial { compile_time, steps } } => {
                times.push(*compile_time);
                idiomatic += usize::from(*is_idiomatic);
                all_steps += steps;
            }
            Verdict::Disagreed => disagreed += 1,
            Verdict::Refused(reason) => reasons.push(reason),
        }
    }
    times.sort();
    let (median, longest) = times.get(times.len() / 2).zip(times.last()).ok_or("Ludii agreed on nothing")?;
    let has_enough = report_share("Written, and Ludii agrees", times.len(), verdicts.len(), TARGET_AGREED);
    let is_idiomatic = report_share("In ludemes alone", idiomatic, verdicts.len(), TARGET_IDIOMATIC);
    println!("Those games had {all_steps} steps. Ludii disagrees on {disagreed} files, and must on none.");
    println!("It compiles in a median of {median:.1?}, which must be under {TARGET_MEDIAN_COMPILE:?}.");
    println!("The longest takes {longest:.1?}, and must be under {TARGET_LONGEST_COMPILE:?}.\n");
    print_reasons(reasons.into_iter());
    Ok(has_enough
        && is_idiomatic
        && disagreed == 0
        && *median < TARGET_MEDIAN_COMPILE
        && *longest < TARGET_LONGEST_COMPILE)
}

fn judge_files(trials: &Trials, paths: &[&str]) -> Result<bool, Box<dyn Error>> {
    let files = paths.iter().map(|path| Location::open(Path::new(path))).collect::<Result<Vec<_>, _>>()?;
    let verdicts = on_every_core(&files, |file| verdict_on_file(trials, file));
    Ok(verdicts.iter().filter(|verdict| matches!(verdict, Verdict::Agreed { .. })).count() == files.len())
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let trials = Trials::new(Path::new(env!("CARGO_TARGET_TMPDIR")).join("ludii-agreed.tsv"))?;
    let has_passed = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["samples"] => judge_samples(&trials)?,
        ["corpus", folder] => judge_corpus(&trials, folder, 1)?,
        ["corpus", folder, stride] => judge_corpus(&trials, folder, stride.parse()?)?,
        ["files", ref paths @ ..] => judge_files(&trials, paths)?,
        _ => return Err("give `samples`, `corpus FOLDER [N]` or `files FILE…`".into()),
    };
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
