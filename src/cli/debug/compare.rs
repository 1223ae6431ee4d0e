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
    internals::engine::fast::Grounding,
    wording::{counted, shortened},
};

use super::{
    playout::{Disagreement, Plan, Playouts},
    timing::fast_time,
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

/// The variants compared, those in which the engines differ, and the positions compared.
type Tally = [usize; 3];

impl Compare {
    pub fn run(self) -> Result<Status> {
        let mut files = Vec::new();
        for path in &self.paths {
            let location = zrf::locate(path)?;
            let zips = if location.is_folder() { location.files_below(&["zip"]) } else { Vec::new() };
            for place in [location].into_iter().chain(zips.into_iter().filter_map(|zip| zip.unzipped().ok()))
            {
                files.extend(if place.is_folder() { Catalog::of(place).entry_points() } else { vec![place] });
            }
        }
        let next = AtomicUsize::new(0);
        let tallies = self.threads.on_each(|| {
            let mut tally = Tally::default();
            while let Some(location) = files.get(next.fetch_add(1, Ordering::Relaxed)) {
                let Ok(file) = RuleFile::read(location) else {
                    output::note(format_args!("{location}: not compared, as it does not load"));
                    continue;
                };
                let variants: Vec<_> = match &self.variant {
                    Some(title) => file.variant(title).into_iter().collect(),
                    None => file.variants().collect(),
                };
                variants.into_iter().try_for_each(|variant| self.compare(&file, variant, &mut tally))?;
            }
            Ok(tally)
        })?;
        let [variants, differing, positions] =
            [0, 1, 2].map(|index| tallies.iter().map(|tally| tally[index]).sum());
        if variants == 0 {
            return Err(match &self.variant {
                Some(title) => Error::usage(format!("no variant `{}` could be played", shortened(title))),
                None => Error::invalid("no variant could be played").hint("`zrf check` says why"),
            });
        }
        let summary = format!(
            "{}, {}: the engines differ in {differing}",
            counted(variants, "variant"),
            counted(positions, "position")
        );
        if self.timings {
            output::note(summary)
        } else {
            output::line(summary)?
        }
        Ok(if differing == 0 { Status::Yes } else { Status::No })
    }

    fn compare(
        &self,
        file: &RuleFile,
        variant: Variant,
        [variants, differing, positions]: &mut Tally,
    ) -> Result<()> {
        let name = format!("{} #{}", file.name(), variant.number());
        let Some(rules) = Rules::load(variant).ok().filter(|rules| rules.plug_in.is_none()) else {
            output::note(format_args!("{name}: not compared, as it cannot be played"));
            return Ok(());
        };
        let grounding = if self.eager { Grounding::Eager } else { Grounding::Lazy };
        let plan = Plan {
            seed: self.seed,
            steps: self.positions.get(),
            time: Duration::from_millis(self.time.get()),
            grounding,
        };
        *variants += 1;
        match Playouts::new(&rules, plan) {
            Ok(playouts) => {
                *positions += playouts.positions;
                if playouts.faulty > 0 {
                    output::note(format_args!(
                        "{name}: a fault of the rules cut short {}",
                        counted(playouts.faulty, "game")
                    ));
                }
                if playouts.stuck > 0 {
                    output::note(format_args!(
                        "{name}: the fast engine left {} to the reference interpreter",
                        counted(playouts.stuck, "position")
                    ));
                }
                if self.timings {
                    output::line(json!({
                        "variant": name,
                        "steps": playouts.steps(),
                        "reference": playouts.reference_time.as_secs_f64(),
                        "fast": fast_time(&rules, grounding, &playouts.games)?.as_secs_f64(),
                    }))?;
                }
            }
            Err(Disagreement { steps, what }) => {
                *differing += 1;
                let steps: String = steps.iter().map(|step| format!("\n  {step}")).collect();
                output::note(format_args!("{name}: {what}, after these steps:{steps}"));
            }
        }
        Ok(())
    }
}
