mod collection;
mod findings;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use clap::Args;
use zrf::{
    Budget, Error, Game, Result, RuleFile, Rules, Variant,
    internals::{
        convert::{Request, convert},
        definition::formats::Format,
    },
    wording::{counted, shortened},
};

use self::findings::Findings;
use super::{
    Status, clock, output,
    overwrite::{Force, OutputFiles},
    progress,
    selection::{Ignore, RulesArgs, Threads, check_playable},
};

/// Write a game in another format, with a proof that it is still the same game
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
        if self.all_variants && !matches!(self.to, Format::FairyStockfish | Format::Sjaak) {
            let error = Error::usage(format!("a file in the format `{}` holds one game", self.to.name()));
            return Err(error
                .hint("--all-variants goes with fairy-stockfish and sjaak; choose a game with --variant"));
        }
        if let Some(files) = self.collection()? {
            return self.convert_collection(&files);
        }
        let file = self.rules.open()?;
        if let Some(target) = &self.output {
            check_not_source(target, &file)?;
            self.files().check_with_folder(target)?;
        }
        let spinner = progress::spinner();
        spinner.enable_steady_tick(Duration::from_millis(200));
        let games = self.convert_file(&file, !self.all_variants, &|title| {
            spinner.set_message(format!("converting {}", shortened(title)))
        })?;
        drop(spinner);

        if self.all_variants {
            games.iter().for_each(|game| {
                output::note(format_args!(
                    "{:9} {}{}",
                    game.verdict(),
                    shortened(&game.title),
                    game.reason().map_or(String::new(), |why| format!(": {why}"))
                ))
            });
            let written = games.iter().filter(|game| game.text.is_some()).count();
            output::note(format_args!("{written} of {} converted.", counted(games.len(), "variant")));
        } else {
            games.iter().for_each(Findings::report);
        }
        match (joined(&games), &self.output) {
            (Some(text), Some(target)) => self.write(target, &text)?,
            (Some(text), None) => {
                // With its checksum, so that a file which it is sent to is known as a conversion.
                let bytes =
                    self.files().with_checksum(text.as_bytes(), |line| self.to.comment(&[line.into()]));
                output::line(String::from_utf8_lossy(&bytes).trim_end())?;
            }
            (None, _) => {}
        }
        Ok(games.iter().map(|game| game.status).max().unwrap_or(Status::Yes))
    }

    fn files(&self) -> OutputFiles {
        self.force.for_command("convert")
    }

    fn write(&self, target: &Path, text: &str) -> Result<()> {
        self.files().write(target, text.as_bytes(), |line| self.to.comment(&[line.into()]))
    }

    /// The variants that were asked for.
    fn convert_file(
        &self,
        file: &RuleFile,
        is_detailed: bool,
        on_start: &dyn Fn(&str),
    ) -> Result<Vec<Findings>> {
        let chosen = self.rules.choice.variant(file)?.unwrap_or(file.default_variant());
        let variants: Vec<_> = if self.all_variants { file.variants().collect() } else { vec![chosen] };
        let one = |&variant: &Variant| {
            on_start(variant.title());
            let has_namesake =
                variants.iter().filter(|other| Format::is_same_name(other.title(), variant.title())).count()
                    > 1;
            let number = has_namesake.then_some(variant.number());
            let request = Request {
                format: self.to,
                number,
                is_lossy: self.lossy,
                wants_example: is_detailed && !self.lossy,
                ignored: self.ignore.kinds(),
            };
            self.convert_variant(variant, request)
                .unwrap_or_else(|error| Findings::faulty(variant.title(), error))
        };
        Ok(variants.iter().map(one).collect())
    }

    fn convert_variant(&self, variant: Variant, request: Request) -> Result<Findings> {
        let (budget, rules) = (Budget::new(self.time), Arc::new(Rules::load(variant)?));
        check_playable(&Game::new(rules.clone())?)?;
        let conversion = convert(rules.ir(), rules.definition(), request, budget)?;
        Ok(Findings::new(&rules, &conversion, request, budget.elapsed()))
    }
}

fn joined(games: &[Findings]) -> Option<String> {
    Some(games.iter().filter_map(|game| game.text.as_deref()).collect::<Vec<_>>().join("\n"))
        .filter(|text| !text.is_empty())
}

/// A conversion has no pictures and only one variant, so not even `--force` lets it take the place of what it is made from.
fn check_not_source(target: &Path, file: &RuleFile) -> Result<()> {
    let Ok(real) = target.canonicalize() else { return Ok(()) };
    // The path of a file within a zip goes on from that of the zip.
    match file.sources().any(|source| source.absolute_path().starts_with(&real)) && !real.is_dir() {
        true => Err(Error::usage(format!("{} is part of what is being converted", target.display()))
            .hint("give -o another name")),
        false => Ok(()),
    }
}
