//! `zrf convert`: one game, all the variants of a file, or a whole collection.

mod collection;
mod refusal;
mod summary;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use clap::Args;
use zrf::{
    Budget, Error, Game, Result, RuleFile, Rules, Variant,
    convert::{self, Conversion, Format, Mode, Options},
    wording::{counted, shortened},
};

use self::summary::{Summary, exit_status};
use super::{
    Status, clock, output,
    overwrite::{Force, OutputFiles},
    progress,
    selection::{Ignore, RulesArgs, Threads, check_playable},
};

const SPINNER_TICK: Duration = Duration::from_millis(200);

/// Write a game in another format, with a proof that it is still the same game
///
/// A game for Ludii is translated even without a proof, and its header says what is proved.
///
/// Exit status: 0 written, 1 the format cannot hold the game, 2 wrong usage, 3 the proof did not finish.
#[derive(Args)]
pub(super) struct Convert {
    #[command(flatten)]
    rules: RulesArgs,

    /// The format to write
    #[arg(long, value_parser = crate::cli::values::format(), value_name = "FORMAT")]
    to: Format,

    /// The file to write, or the folder for a collection [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Write the nearest game that the format can hold, and list the differences
    #[arg(long)]
    lossy: bool,

    /// Where no proof is found, write the game if it agrees with its source in 2,000 random games
    ///
    /// The games get as many seconds again as --time gives the proof. The header says that nothing is proved.
    /// It changes nothing for ludii.
    #[arg(long)]
    allow_unproved: bool,

    /// Put all the variants that convert in one file (fairy-stockfish and sjaak)
    #[arg(long, conflicts_with = "variant")]
    all_variants: bool,

    /// Give up on a game after this many seconds
    #[arg(long, value_name = "S", default_value = "60", value_parser = clock::seconds)]
    time: Duration,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    ignore: Ignore,

    #[command(flatten)]
    force: Force,
}

impl Convert {
    pub fn run(self) -> Result<Status> {
        if self.all_variants && !convert::holds_several_games(self.to) {
            return Err(Error::usage(format!("a file in the format `{}` holds one game", self.to.name()))
                .hint("--all-variants goes with fairy-stockfish and sjaak; choose a game with --variant"));
        }
        if let Some(members) = self.collection()? {
            return self.run_on_collection(&members);
        }
        let file = self.rules.open()?;
        if let Some(target) = &self.output {
            check_not_source(target, &file)?;
            self.output_files().check_with_folder(target)?;
        }
        if self.all_variants { self.run_on_all_variants(&file) } else { self.run_on_one_variant(&file) }
    }

    fn run_on_one_variant(&self, file: &RuleFile) -> Result<Status> {
        let variant = self.chosen_variant(file)?;
        let spinner = progress::spinner();
        spinner.enable_steady_tick(SPINNER_TICK);
        spinner.set_message(format!("converting {}", shortened(variant.title())));
        let conversion = self.convert_variant(variant, Mode::Exact, self.budget())?;
        drop(spinner);

        match conversion.text() {
            Some(text) => {
                conversion.guarantees().iter().for_each(output::note);
                self.emit(text)?;
            }
            None => refusal::explain(variant.title(), &conversion),
        }
        Ok(exit_status(conversion.status()))
    }

    fn run_on_all_variants(&self, file: &RuleFile) -> Result<Status> {
        let spinner = progress::spinner();
        spinner.enable_steady_tick(SPINNER_TICK);
        let mut games = Vec::new();
        for variant in file.variants() {
            spinner.set_message(format!("converting {}", shortened(variant.title())));
            games.push(self.summarize(variant));
        }
        drop(spinner);

        for game in &games {
            let reason = game.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
            output::note(format_args!("{:10} {}{reason}", game.verdict(), shortened(&game.title)));
        }
        let written = games.iter().filter(|game| game.text.is_some()).count();
        output::note(format_args!("{written} of {} converted.", counted(games.len(), "variant")));
        if let Some(text) = summary::joined_text(&games) {
            self.emit(&text)?;
        }
        Ok(games.iter().map(|game| game.exit_status).max().unwrap_or(Status::Yes))
    }

    fn chosen_variant<'f>(&self, file: &'f RuleFile) -> Result<Variant<'f>> {
        Ok(self.rules.choice.variant(file)?.unwrap_or(file.default_variant()))
    }

    /// Converts one game of many, of which only the verdict is shown.
    fn summarize(&self, variant: Variant) -> Summary {
        let budget = self.budget();
        match self.convert_variant(variant, Mode::VerdictOnly, budget) {
            Ok(conversion) => Summary::new(variant.title(), &conversion, budget.elapsed()),
            Err(error) => Summary::of_error(variant.title(), &error),
        }
    }

    /// The library keeps half for the random games, and the proof should not get less for that.
    fn budget(&self) -> Budget<'static> {
        Budget::new(self.time.saturating_mul(if self.allow_unproved { 2 } else { 1 }))
    }

    /// `--lossy` overrides `exact_mode`.
    fn convert_variant(&self, variant: Variant, exact_mode: Mode, budget: Budget) -> Result<Conversion> {
        let rules = Arc::new(Rules::load(variant)?);
        check_playable(&Game::new(rules.clone())?)?;
        let options = Options::new(self.to)
            .with_mode(if self.lossy { Mode::Lossy } else { exact_mode })
            .ignoring(self.ignore.kinds())
            .allowing_unproved(self.allow_unproved)
            .with_name_suffix(if self.all_variants { convert::name_suffix(variant) } else { None });
        convert::convert(&rules, options, budget)
    }

    /// Writes to the file of `-o`, or else to standard output.
    fn emit(&self, text: &str) -> Result<()> {
        if let Some(target) = &self.output {
            return self.write_file(target, text);
        }
        // With its checksum, so that a file which it is redirected to is known as a conversion.
        let bytes =
            self.output_files().with_checksum(text.as_bytes(), |line| self.to.comment(&[line.into()]));
        output::line(String::from_utf8_lossy(&bytes).trim_end())
    }

    fn write_file(&self, target: &Path, text: &str) -> Result<()> {
        self.output_files().write(target, text.as_bytes(), |line| self.to.comment(&[line.into()]))
    }

    fn output_files(&self) -> OutputFiles {
        self.force.for_command("convert")
    }
}

/// A conversion has no pictures and only one variant, so not even `--force` lets it replace its source.
fn check_not_source(target: &Path, file: &RuleFile) -> Result<()> {
    let Ok(existing) = target.canonicalize() else { return Ok(()) };
    // The path of a file within a zip continues the path of the zip.
    if !existing.is_dir() && file.sources().any(|source| source.absolute_path().starts_with(&existing)) {
        return Err(Error::usage(format!("{} is part of what is being converted", target.display()))
            .hint("give -o another name"));
    }
    Ok(())
}
