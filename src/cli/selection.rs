//! The arguments by which commands name their rules, variant and position.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{STACK_BYTES, output};
use crate::{
    diagnostic::{Error, Result},
    engine::Game,
    notation::{Replay, SavedGame},
    rules::Rules,
    source::Location,
    syntax::{Catalog, RuleFile, Variant},
};

#[derive(Args)]
pub(super) struct Choice {
    /// The rule file to use, where a package or folder holds several
    #[arg(long, value_name = "NAME")]
    file: Option<String>,

    /// The variant, by its title or as #N
    #[arg(long, value_name = "TITLE")]
    variant: Option<String>,
}

impl Choice {
    pub fn open(&self, path: &Path) -> Result<RuleFile> {
        let location = Location::open(path)?;
        match &self.file {
            name if location.is_folder() => Catalog::of(location).choose(name.as_deref()),
            None => RuleFile::read(&location),
            Some(_) => {
                Err(Error::usage(format!("--file chooses within a zip or folder, and {location} is neither")))
            }
        }
    }

    /// Like `open`, but within a package the save's own word chooses the file.
    pub fn open_for(&self, path: &Path, saved: &SavedGame) -> Result<RuleFile> {
        let package =
            Location::open(path).ok().filter(|location| location.is_folder() && self.file.is_none());
        let named = package.and_then(|package| saved.rules_within(&package).next());
        named.map_or_else(|| self.open(path), |file| RuleFile::read(&file))
    }

    /// The variant that was asked for, if one was.
    pub fn variant<'f>(&self, file: &'f RuleFile) -> Result<Option<Variant<'f>>> {
        self.variant.as_deref().map(|title| file.variant(title)).transpose()
    }

    /// Replays a save as far as it goes, and shows its warnings.
    pub fn replay(&self, saved: &SavedGame, file: &RuleFile, is_lenient: bool) -> Result<Replay> {
        let replay = saved.replay(file, self.variant(file)?, is_lenient)?;
        replay.warnings.iter().for_each(output::report);
        Ok(replay)
    }
}

#[derive(Args)]
pub(super) struct RulesArgs {
    /// A rule file (.zrf), a package (.zip) or a folder
    pub rules: PathBuf,

    #[command(flatten)]
    pub choice: Choice,
}

impl RulesArgs {
    pub fn open(&self) -> Result<RuleFile> {
        self.choice.open(&self.rules)
    }
}

#[derive(Args)]
pub(super) struct PositionArgs {
    #[command(flatten)]
    pub rules: RulesArgs,

    /// Start from the end of a saved game
    #[arg(long, value_name = "SAVE.zsg")]
    pub from: Option<PathBuf>,

    /// In a saved game, accept a move that differs only in dummy pieces or hidden squares
    #[arg(long)]
    pub lenient: bool,
}

impl PositionArgs {
    pub fn game(&self) -> Result<Game> {
        let RulesArgs { rules, choice } = &self.rules;
        if self.from.is_none()
            && rules.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zsg"))
        {
            let saved = SavedGame::open(rules)?;
            return choice.replay(&saved, &saved.find_rules()?, self.lenient)?.finished();
        }
        if let Some(save) = &self.from {
            let saved = SavedGame::open(save)?;
            return choice.replay(&saved, &choice.open_for(rules, &saved)?, self.lenient)?.finished();
        }
        let file = choice.open(rules)?;
        Game::new(Rules::load(choice.variant(&file)?.unwrap_or(file.default_variant()))?)
    }
}

#[derive(Args)]
pub(super) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        pool.map_err(|cause| Error::usage(format!("cannot start the threads: {cause}")))?.install(work)
    }
}
