mod json;
mod map;
mod matching;
mod pair;
mod text;
mod uci;
pub(super) mod wording;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use zrf::{
    Budget, Error, Result,
    internals::equiv::{Difference, EquivalenceCheck, Stage, Verdict},
    source::make_folder,
    wording::grouped,
};

pub(super) use self::{pair::PairArgs, text::unproved};
use super::{
    Status, output,
    overwrite::{Force, OutputFiles},
    progress,
};

/// Prove that two rule sets are the same game, or show a game in which they part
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
        let games = match self.pair.games() {
            Ok(games) => games,
            // Status 1 would say that they differ.
            Err(error) => {
                output::report(&error);
                return Ok(Status::Unusable);
            }
        };
        let rules = games.each_ref().map(|game| &**game.rules());
        let pins = self.pair.pins(rules)?;
        if let Some(folder) = self.output.as_ref().filter(|folder| folder.exists() && !folder.is_dir()) {
            return Err(Error::usage(format!("{} is no folder", folder.display())));
        }
        let (files, ignored) = (self.force.for_command("equiv"), self.pair.ignore.kinds());
        self.output.iter().flat_map(|folder| paths(folder, 1)).try_for_each(|path| files.check(&path))?;

        let spinner = progress::spinner();
        spinner.enable_steady_tick(Duration::from_millis(200));
        let inquiry = EquivalenceCheck {
            games: &games.each_ref().map(|game| game.state().clone()),
            pins: &pins,
            ignored,
            seed: self.seed,
            budget,
        };
        let comparison = inquiry.run(&|stage| {
            spinner.set_message(match stage {
                Stage::Matching => "matching".into(),
                Stage::Proving => "proving".into(),
                Stage::Searching { positions } => format!("searching, {} positions", grouped(positions)),
                Stage::Shortening => "they differ; listing the rules and shortening the games".into(),
            });
        });
        drop(spinner);

        let (status, differences) = match &comparison.verdict {
            Verdict::Equivalent { .. } => (Status::Yes, &[][..]),
            Verdict::Different { differences, .. } => (Status::No, &differences[..]),
            Verdict::Unmodelled { .. } | Verdict::Undecided { .. } => (Status::Undecided, &[][..]),
        };
        let saved = self.output.as_ref().map(|folder| save(&games, folder, differences, files)).transpose();
        let saves = saved.as_ref().ok().and_then(Option::as_deref).unwrap_or_default();
        if self.json {
            output::line(json::report(rules, &comparison, ignored, saves))?;
        } else {
            output::line(text::report(rules, &comparison, ignored, saves))?;
        }
        saved.map(|_| status)
    }
}

/// The first difference goes to `a.zsg` and `b.zsg`, the second to `a-2.zsg` and `b-2.zsg`, and so on.
fn paths(folder: &Path, number: usize) -> [PathBuf; 2] {
    let suffix = if number == 1 { String::new() } else { format!("-{number}") };
    ["a", "b"].map(|side| folder.join(format!("{side}{suffix}.zsg")))
}

/// It writes all the games or, if a file is in the way, none.
fn save(
    games: &[zrf::Game; 2],
    folder: &Path,
    differences: &[Difference],
    files: OutputFiles,
) -> Result<Vec<[PathBuf; 2]>> {
    let all: Vec<_> = (1..=differences.len()).map(|number| paths(folder, number)).collect();
    all.iter().flatten().try_for_each(|path| files.check(path))?;
    for (difference, paths) in differences.iter().zip(&all) {
        make_folder(folder)?;
        for ((start, end), path) in games.iter().zip(&difference.games).zip(paths) {
            files.save(path, &zrf::Game::from_state(start.rules().clone(), end.clone()), true)?;
        }
    }
    Ok(all)
}
