//! `zrf debug compare`: the fast engine against the reference interpreter, on random games.

use std::{
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use clap::Args;
use serde_json::json;
use zrf::{
    Catalog, Error, Result, RuleFile, Rules, Variant,
    ground::{Grounding, PlayoutOptions, compare_engines},
    source::Location,
    wording::{counted, shortened},
};

use crate::cli::{Status, output, selection::Threads};

/// Play random games of every variant on both engines, and report where they differ
#[derive(Args)]
pub(in crate::cli) struct Compare {
    /// Rule files (.zrf), packages (.zip) and folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Only the variant of each file that has this title, or is #N
    #[arg(long, value_name = "TITLE")]
    variant: Option<String>,

    /// The positions to compare in each variant
    #[arg(long, value_name = "N", default_value = "1000")]
    positions: NonZeroUsize,

    /// Leave a variant when the reference interpreter has taken this long
    #[arg(long, value_name = "MS", default_value = "1000")]
    time: NonZeroU64,

    /// Unroll each block at its first use, so that the tables are tried and not the interpreter
    #[arg(long)]
    eager: bool,

    /// Print a line of JSON for each variant, with what the games took on each engine
    #[arg(long)]
    timings: bool,

    /// The seed of the random games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Default)]
struct Totals {
    variants: usize,
    /// The variants in which the engines differ.
    differing: usize,
    positions: usize,
}

impl Compare {
    pub fn run(self) -> Result<Status> {
        let (files, next_file) = (self.rule_files()?, AtomicUsize::new(0));
        let by_thread = self.threads.on_each(|| {
            let mut totals = Totals::default();
            while let Some(location) = files.get(next_file.fetch_add(1, Ordering::Relaxed)) {
                self.compare_file(location, &mut totals)?;
            }
            Ok(totals)
        })?;
        let sum = |field: fn(&Totals) -> usize| by_thread.iter().map(field).sum::<usize>();
        let (variants, differing) = (sum(|totals| totals.variants), sum(|totals| totals.differing));
        if variants == 0 {
            return Err(match &self.variant {
                Some(title) => Error::usage(format!("no variant `{}` could be played", shortened(title))),
                None => Error::invalid("no variant could be played").hint("`zrf check` says why"),
            });
        }
        let summary = format!(
            "{}, {}: the engines differ in {differing}",
            counted(variants, "variant"),
            counted(sum(|totals| totals.positions), "position")
        );
        if self.timings {
            output::note(summary);
        } else {
            output::line(summary)?;
        }
        Ok(if differing == 0 { Status::Yes } else { Status::No })
    }

    /// The files named, and the entry points of the folders and zips.
    fn rule_files(&self) -> Result<Vec<Location>> {
        let mut files = Vec::new();
        for path in &self.paths {
            let location = zrf::locate(path)?;
            let zips = if location.is_folder() { location.files_below(&["zip"]) } else { Vec::new() };
            for place in [location].into_iter().chain(zips.into_iter().filter_map(|zip| zip.unzipped().ok()))
            {
                files.extend(if place.is_folder() { Catalog::of(place).entry_points() } else { vec![place] });
            }
        }
        Ok(files)
    }

    fn compare_file(&self, location: &Location, totals: &mut Totals) -> Result<()> {
        let Ok(file) = RuleFile::read(location) else {
            output::note(format_args!("{location}: not compared, as it does not load"));
            return Ok(());
        };
        let variants: Vec<_> = match &self.variant {
            Some(title) => file.variant(title).into_iter().collect(),
            None => file.variants().collect(),
        };
        variants.into_iter().try_for_each(|variant| self.compare_variant(&file, variant, totals))
    }

    fn compare_variant(&self, file: &RuleFile, variant: Variant, totals: &mut Totals) -> Result<()> {
        let name = format!("{} #{}", file.name(), variant.number());
        let Some(rules) = Rules::load(variant).ok().filter(|rules| rules.plug_in.is_none()) else {
            output::note(format_args!("{name}: not compared, as it cannot be played"));
            return Ok(());
        };
        let options = PlayoutOptions {
            seed: self.seed,
            positions: self.positions.get(),
            reference_time: Duration::from_millis(self.time.get()),
            grounding: if self.eager { Grounding::Eager } else { Grounding::Lazy },
        };
        totals.variants += 1;
        let playouts = match compare_engines(rules.ir(), options) {
            Ok(playouts) => playouts,
            Err(disagreement) => {
                totals.differing += 1;
                let steps: String = disagreement.steps.iter().map(|step| format!("\n  {step}")).collect();
                output::note(format_args!("{name}: {}, after these steps:{steps}", disagreement.mismatch));
                return Ok(());
            }
        };
        totals.positions += playouts.positions;
        if playouts.faulty > 0 {
            let games = counted(playouts.faulty, "game");
            output::note(format_args!("{name}: a fault of the rules cut short {games}"));
        }
        if playouts.declined > 0 {
            let positions = counted(playouts.declined, "position");
            output::note(format_args!(
                "{name}: the fast engine left {positions} to the reference interpreter"
            ));
        }
        if self.timings {
            output::line(json!({
                "variant": name,
                "steps": playouts.steps(),
                "reference": playouts.reference_time.as_secs_f64(),
                "fast": playouts.time_fast_engine()?.as_secs_f64(),
            }))?;
        }
        Ok(())
    }
}
