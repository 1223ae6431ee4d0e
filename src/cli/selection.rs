//! The arguments by which commands name their rules, variant and position.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use clap::{Args, builder::RangedU64ValueParser};
use zrf::{
    Budget, Catalog, Error, Game, Result, RuleFile, Rules, Variant,
    formats::FenUciCodec,
    ir::{Id, Ignored, Names, Player, RuleKind},
    saved_game::{Replay, ReplayOptions, SavedGame},
    selection_screen,
    source::Location,
    wording::{did_you_mean, listed, shortened},
};

use super::{STACK_BYTES, output};
use crate::cli::data_folder::data_folder;

const MAX_THREADS: usize = 1_024;
pub(super) const CONVERSION_TIME: Duration = Duration::from_secs(60);

#[derive(Args, Clone)]
pub(super) struct Choice {
    /// The rule file to use, where a package or folder holds several
    #[arg(long, value_name = "NAME")]
    file: Option<String>,

    /// The variant, by its title or as #N
    #[arg(long, value_name = "TITLE")]
    variant: Option<String>,

    #[command(flatten)]
    pub assets: Assets,
}

impl Choice {
    pub fn new(file: Option<String>, variant: Option<String>, assets: Assets) -> Self {
        Self { file, variant, assets }
    }

    pub fn is_made(&self) -> bool {
        self.file.is_some() || self.variant.is_some()
    }

    pub fn open(&self, path: &Path) -> Result<RuleFile> {
        let location = self.assets.locate(path)?;
        match &self.file {
            name if location.is_folder() => Catalog::of(location).choose(name.as_deref()),
            None => RuleFile::read(&location),
            Some(_) => {
                Err(Error::usage(format!("--file chooses within a zip or folder, and {location} is neither")))
            }
        }
    }

    /// The rules of a saved game: those that the user names, or else those that it names itself.
    pub fn open_for(&self, named: Option<&Path>, saved: &SavedGame) -> Result<RuleFile> {
        let Some(path) = named else { return saved.find_rules(data_folder().known_rules(saved)) };
        // Within a package, the file name in the save chooses the file.
        let package =
            Some(self.assets.locate(path)?).filter(|named| named.is_folder() && self.file.is_none());
        let same_name: Vec<_> = package.iter().flat_map(|package| saved.rules_within(package)).collect();
        let own =
            same_name.iter().filter_map(|file| RuleFile::read(file).ok()).find(|file| saved.is_for(file));
        own.map_or_else(|| same_name.first().map_or_else(|| self.open(path), RuleFile::read), Ok)
    }

    pub fn open_save(&self, path: &Path) -> Result<SavedGame> {
        SavedGame::read(self.assets.locate(path)?)
    }

    /// The variant that was asked for, if one was.
    pub fn variant<'f>(&self, file: &'f RuleFile) -> Result<Option<Variant<'f>>> {
        self.variant.as_deref().map(|title| file.variant(title)).transpose()
    }

    /// Replays a save as far as it goes, and shows its warnings.
    pub fn replay(
        &self,
        saved: &SavedGame,
        file: &RuleFile,
        replay_options: ReplayOptions,
    ) -> Result<Replay> {
        let replay = saved.replay(file, self.variant(file)?, replay_options)?;
        replay.warnings.iter().for_each(output::report);
        Ok(replay)
    }
}

#[derive(Args)]
pub(super) struct RulesArgs {
    /// A rule file (.zrf), a package (.zip), a folder, or a definition (.toml, .ini)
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

    /// If RULES is a saved game, the rules to use instead of those that it names
    #[arg(long = "rules", value_name = "RULES", conflicts_with = "from")]
    pub rules_of_save: Option<PathBuf>,

    /// Start from a position, in a game that converts
    #[arg(long, conflicts_with = "from")]
    pub fen: Option<String>,

    #[command(flatten)]
    pub replay: ReplayArgs,
}

impl PositionArgs {
    /// The saved game to start from, given with `--from` or in place of the rules.
    pub fn save(&self) -> Option<&Path> {
        let rules = &*self.rules.rules;
        let is_save = rules.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zsg"));
        self.from.as_deref().or(is_save.then_some(rules))
    }

    pub fn game(&self) -> Result<Game> {
        let game = self.game_so_far()?;
        let Some(fen) = &self.fen else { return Ok(game) };
        game.starting_from(fen_uci_codec(game.rules())?.position(fen)?)
    }

    fn game_so_far(&self) -> Result<Game> {
        let RulesArgs { rules, choice } = &self.rules;
        if let Some(save) = self.save() {
            let saved = choice.open_save(save)?;
            let named = if self.from.is_some() { Some(&**rules) } else { self.rules_of_save.as_deref() };
            return choice
                .replay(&saved, &choice.open_for(named, &saved)?, self.replay.options())?
                .finished();
        }
        if self.rules_of_save.is_some() {
            return Err(Error::usage(format!(
                "--rules goes with a saved game, and {} is none",
                rules.display()
            )));
        }
        let file = choice.open(rules)?;
        Game::with_engine(
            Rules::load(choice.variant(&file)?.unwrap_or(file.default_variant()))?,
            self.replay.options().engine,
        )
    }
}

#[derive(Args, Clone, Copy)]
pub(super) struct ReplayArgs {
    /// In a saved game, accept the one legal move that differs only in dummy pieces or hidden squares
    #[arg(long)]
    lenient: bool,

    /// The move generator
    #[arg(long, value_parser = super::values::engine(), default_value = "fast")]
    pub engine: zrf::Engine,
}

impl ReplayArgs {
    pub fn options(self) -> ReplayOptions {
        ReplayOptions { lenient: self.lenient, engine: self.engine }
    }
}

#[derive(Args, Clone)]
pub(super) struct Assets {
    /// A Zillions folder, from which includes, pictures and sounds may be taken
    #[arg(long, value_name = "DIR", env = "ZRF_ASSETS")]
    assets: Option<PathBuf>,
}

impl Assets {
    pub fn open(&self) -> Result<Option<Location>> {
        match self.assets.as_deref().map(zrf::locate).transpose()? {
            Some(file) if !file.is_folder() => {
                Err(Error::usage(format!("--assets names a folder, and {file} is none")))
            }
            folder => Ok(folder),
        }
    }

    /// A path that the user typed, with these assets.
    pub fn locate(&self, path: &Path) -> Result<Location> {
        Ok(zrf::locate(path)?.with_assets(self.open()?.as_ref()))
    }
}

#[derive(Args)]
pub(super) struct Ignore {
    /// Leave a kind of rule out. May be repeated
    #[arg(long, value_parser = crate::cli::values::rule_kind(), value_name = "KIND", value_delimiter = ',')]
    ignore: Vec<RuleKind>,
}

impl Ignore {
    pub fn kinds(&self) -> Ignored {
        self.ignore.iter().copied().collect()
    }
}

/// Converts the game, if it must, to learn its FEN and UCI.
pub(super) fn fen_uci_codec(rules: &Rules) -> Result<FenUciCodec> {
    FenUciCodec::new(rules, Budget::new(CONVERSION_TIME))
}

pub(super) fn check_playable(game: &Game) -> Result<()> {
    if game.rules().options.selection_screen {
        let message = format!("`{}` is a menu of other games", shortened(game.rules().title()));
        return Err(Error::usage(message).advice(listed(
            "choose one with --file or --variant:",
            selection_screen::targets(game.rules(), game.position()).iter().map(selection_screen::label),
        )));
    }
    Ok(())
}

/// The sides that a typed word means: one by its name, or `all`.
pub(super) fn sides(rules: &Rules, typed: &str) -> Result<Vec<Player>> {
    let matching: Vec<_> = rules.sides().filter(|&side| rules.is_named(side, typed)).collect();
    if matching.is_empty() {
        let names: Vec<_> = rules.sides().map(|side| &rules.names.players[side]).collect();
        let seats = format!("the seats are {}, or `all`", names.join(", "));
        return Err(Error::usage(format!("there is no seat `{}`", shortened(typed)))
            .advice(did_you_mean(typed, names).unwrap_or(seats)));
    }
    Ok(matching)
}

/// By its exact name, or else by the only one that is alike apart from case, hyphens and translation.
pub(super) fn look_up<I: Id>(rules: &Rules, names: &Names<I>, noun: &str, typed: &str) -> Result<I> {
    let folded = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
    let is_alike = |&id: &I| {
        [&names[id], rules.presentation.translated(&names[id])]
            .into_iter()
            .any(|name| folded(name) == folded(typed))
    };
    match (names.get(typed), &names.ids().filter(is_alike).collect::<Vec<_>>()[..]) {
        (Some(id), _) | (None, &[id]) => Ok(id),
        _ => {
            Err(Error::usage(format!("`{}` has no {noun} `{}`", shortened(rules.title()), shortened(typed)))
                .advice(
                    did_you_mean(typed, names.iter())
                        .unwrap_or_else(|| format!("`zrf info --json` lists each {noun}")),
                ))
        }
    }
}

#[derive(Args)]
pub(super) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    threads: Option<usize>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get))
    }

    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count()).stack_size(STACK_BYTES).build();
        pool.map_err(|cause| Error::usage(format!("cannot start the threads: {cause}")))
    }

    /// Runs `work` once on each thread.
    pub fn on_each<T: Send>(&self, work: impl Fn() -> Result<T> + Sync) -> Result<Vec<T>> {
        self.pool()?.broadcast(|_| work()).into_iter().collect()
    }
}

// A saved game, and the rules by which to read it.
#[derive(Args)]
pub(super) struct SaveArgs {
    /// The saved game
    #[arg(value_name = "SAVE.zsg")]
    save: PathBuf,

    /// The rules to use, instead of those that the save names
    #[arg(long)]
    rules: Option<PathBuf>,

    #[command(flatten)]
    choice: Choice,

    #[command(flatten)]
    replay: ReplayArgs,
}

impl SaveArgs {
    pub fn replay(&self) -> Result<Replay> {
        let saved = self.choice.open_save(&self.save)?;
        let file = self.choice.open_for(self.rules.as_deref(), &saved)?;
        self.choice.replay(&saved, &file, self.replay.options())
    }
}
