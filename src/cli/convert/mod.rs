mod collection;
mod findings;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use clap::Args;

use self::findings::Findings;
use super::{
    Status, clock, output, progress,
    selection::{RulesArgs, Threads, check_playable},
};
use crate::{
    convert::{Request, convert},
    diagnostic::{Error, Result, counted, shortened},
    equiv::Deadline,
    formats::Format,
    game::Game,
    rules::Rules,
    source::{Location, write_atomically},
    syntax::{RuleFile, Variant},
};

/// Enough to hold the first line of a header.
const HEADER_BYTES: usize = 1_024;

/// Write a game in another format, with a proof that it is still the same game
///
/// Exit status: 0 written, 1 the format cannot hold the game, 2 wrong usage, 3 the proof did not finish.
#[derive(Args)]
pub(super) struct Convert {
    #[command(flatten)]
    rules: RulesArgs,

    /// The format to write
    #[arg(long, value_enum, value_name = "FORMAT")]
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
        self.output.as_deref().map_or(Ok(()), output::check_folder)?;
        let file = self.rules.open()?;
        self.output.as_deref().map_or(Ok(()), |target| check_target(target, &file, true))?;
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
            (Some(text), Some(target)) => write_atomically(target, text.as_bytes())?,
            (Some(text), None) => output::line(text.trim_end())?,
            (None, _) => {}
        }
        Ok(games.iter().map(|game| game.status).max().unwrap_or(Status::Yes))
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
            };
            self.convert_variant(variant, request)
                .unwrap_or_else(|error| Findings::faulty(variant.title(), error))
        };
        Ok(variants.iter().map(one).collect())
    }

    fn convert_variant(&self, variant: Variant, request: Request) -> Result<Findings> {
        let (begun, rules) = (Instant::now(), Arc::new(Rules::load(variant)?));
        check_playable(&Game::new(rules.clone())?)?;
        let elapsed = || begun.elapsed();
        let conversion = convert(&rules, request, Deadline::new(&elapsed, self.time))?;
        Ok(Findings::new(&rules, &conversion, request, elapsed()))
    }
}

fn joined(games: &[Findings]) -> Option<String> {
    Some(games.iter().filter_map(|game| game.text.as_deref()).collect::<Vec<_>>().join("\n"))
        .filter(|text| !text.is_empty())
}

/// A conversion has no pictures and only one variant, so it must never take the place of its source, or of a rule file
/// that the source may include. Nor does it replace somebody's own definitions, or a file whose name nobody typed,
/// unless that is an earlier conversion.
fn check_target(target: &Path, source: &RuleFile, is_typed: bool) -> Result<()> {
    let own = source.location().map(|location| location.absolute_path());
    let is_source = target.canonicalize().ok().zip(own).is_some_and(|(target, own)| own.starts_with(target));
    let is_rule_file = target.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zrf"));
    let bytes = Location::open(target).ok().filter(Location::is_file).and_then(|file| file.read().ok());
    let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
    let is_foreign = target.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
        && text.find(findings::SIGNATURE).is_none_or(|at| at > HEADER_BYTES);
    let has_definitions = text.lines().any(|line| line.starts_with('[') || line.starts_with("Variant:"));
    let refusal =
        |what: &str| Err(Error::usage(format!("{} {what}", target.display())).hint("give -o another name"));
    match () {
        () if is_source => refusal("is the file that is being converted"),
        () if is_foreign && (is_rule_file || has_definitions || !is_typed) => {
            refusal("is there already, and is no earlier conversion")
        }
        () => Ok(()),
    }
}
