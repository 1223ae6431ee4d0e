//! `zrf equiv`: runs [`zrf::equiv::compare`], prints its result and saves its counterexamples.

mod arguments;
mod json;
mod overrides;
mod text;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use zrf::{
    Budget, Error, Result,
    equiv::{self, Comparison, SIDES, Stage, Verdict},
    source::make_folder,
    wording::grouped,
};

pub(super) use self::{arguments::PairArgs, text::list_unproved};
use super::{
    Status, output,
    overwrite::{Force, OutputFiles},
    progress,
};

const SPINNER_TICK: Duration = Duration::from_millis(200);

/// Prove that two rule sets are the same game, or show a game in which they differ
///
/// Exit status: 0 equivalent, 1 different, 2 a rule set cannot be used, 3 undecided.
#[derive(Args)]
pub(super) struct Equiv {
    #[command(flatten)]
    pair: PairArgs,

    /// If they differ, write the game that shows it to DIR/a.zsg and DIR/b.zsg
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,

    /// The seed of the search
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    force: Force,
}

impl Equiv {
    pub fn run(self) -> Result<Status> {
        let budget = Budget::new(self.pair.time);
        let [a, b] = match self.pair.load() {
            Ok(rules) => rules,
            // Status 1 would say that they differ.
            Err(error) => {
                output::report(&error);
                return Ok(Status::Unusable);
            }
        };
        let mut options = self.pair.options([&a, &b])?;
        options.seed = self.seed;
        let files = self.force.for_command("equiv");
        if let Some(folder) = &self.output {
            check_output_folder(folder, files)?;
        }

        let spinner = progress::spinner();
        spinner.enable_steady_tick(SPINNER_TICK);
        let show_stage = |stage| spinner.set_message(stage_message(stage));
        let comparison = equiv::compare_with_progress(&a, &b, &options, budget, &show_stage)?;
        drop(spinner);

        // The verdict is printed even if its games cannot be saved.
        let saved = match &self.output {
            Some(folder) => save_counterexamples(&comparison, folder, files),
            None => Ok(Vec::new()),
        };
        let saves = saved.as_deref().unwrap_or_default();
        if self.json {
            output::line(json::report(&comparison, options.ignored, saves))?;
        } else {
            output::line(text::report(&comparison, options.ignored, saves))?;
        }
        saved?;
        Ok(match comparison.verdict {
            Verdict::Equivalent { .. } => Status::Yes,
            Verdict::Different { .. } => Status::No,
            Verdict::Undecided { .. } => Status::Undecided,
        })
    }
}

fn stage_message(stage: Stage) -> String {
    match stage {
        Stage::Matching => "matching".into(),
        Stage::Proving => "proving".into(),
        Stage::Searching { positions } => format!("searching, {} positions", grouped(positions)),
        Stage::Shrinking => "they differ; listing the rules and shortening the games".into(),
    }
}

/// Fails before the comparison, and not after it, if the first counterexample could not be saved.
fn check_output_folder(folder: &Path, files: OutputFiles) -> Result<()> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::usage(format!("{} is not a folder", folder.display())));
    }
    save_paths(folder, 1).iter().try_for_each(|path| files.check(path))
}

/// The first counterexample goes to `a.zsg` and `b.zsg`, the second to `a-2.zsg` and `b-2.zsg`, and so on.
fn save_paths(folder: &Path, number: usize) -> [PathBuf; 2] {
    let suffix = if number == 1 { String::new() } else { format!("-{number}") };
    ["a", "b"].map(|side| folder.join(format!("{side}{suffix}.zsg")))
}

/// Writes all the games or, if a file is in the way, none. Returns their paths.
fn save_counterexamples(
    comparison: &Comparison,
    folder: &Path,
    files: OutputFiles,
) -> Result<Vec<[PathBuf; 2]>> {
    let counterexamples = comparison.counterexamples();
    let all_paths: Vec<_> = (1..=counterexamples.len()).map(|number| save_paths(folder, number)).collect();
    all_paths.iter().flatten().try_for_each(|path| files.check(path))?;
    for (counterexample, paths) in counterexamples.iter().zip(&all_paths) {
        make_folder(folder)?;
        for side in SIDES {
            files.save(&paths[side], &comparison.game(counterexample, side), true)?;
        }
    }
    Ok(all_paths)
}
