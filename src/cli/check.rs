use std::path::PathBuf;

use clap::Args;

use super::{Status, output};
use crate::{
    diagnostic::{Error, ErrorKind, Result, counted, shortened},
    game::{Engine, Game},
    limits,
    rules::Rules,
    source::Location,
    syntax::{Catalog, RuleFile},
};

/// Load every variant of rule files, packages and folders, and report what is wrong
#[derive(Args)]
pub(super) struct Check {
    /// Rule files (.zrf), packages (.zip) and folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let mut tally =
            Tally { status: Status::Yes, files: 0, variants: 0, errors: 0, warnings: 0, runaways: 0 };
        for path in &self.paths {
            match Location::open(path) {
                Ok(folder) if folder.is_folder() => tally.folder(folder),
                Ok(file) => tally.file(&file),
                Err(error) => tally.error(&error),
            }
        }
        output::line(format_args!(
            "{}, {}: {}, {}",
            counted(tally.files, "file"),
            counted(tally.variants, "variant"),
            counted(tally.errors, "error"),
            counted(tally.warnings, "warning")
        ))?;
        Ok(tally.status)
    }
}

struct Tally {
    status: Status,
    files: usize,
    variants: usize,
    errors: usize,
    warnings: usize,
    /// The errors that are limits. Each has cost up to seconds.
    runaways: usize,
}

impl Tally {
    fn folder(&mut self, folder: Location) {
        let zips = folder.files_below(&["zip"]);
        let catalog = Catalog::of(folder.clone());
        let files = catalog.entry_points();
        if files.is_empty() && zips.is_empty() {
            self.error(&catalog.empty());
        }
        self.files(&folder, &files);
        for zip in zips {
            match zip.unzipped() {
                Ok(package) if package.is_folder() => {
                    self.files(&package, &Catalog::of(package.clone()).entry_points());
                }
                Ok(inner) => {
                    self.warning(Error::io(format!("{inner} is a zip within a zip, and is not checked")))
                }
                Err(error) => self.error(&error),
            }
        }
    }

    /// A small zip can hold thousands of files that each run into a limit, so there the first ends it.
    fn files(&mut self, folder: &Location, files: &[Location]) {
        let (runaways_before, is_zip) = (self.runaways, !folder.is_on_disk());
        for file in files {
            if is_zip && self.runaways > runaways_before {
                return output::note(format_args!("The other files of {folder} are not checked."));
            }
            self.file(file);
        }
    }

    fn file(&mut self, location: &Location) {
        self.files += 1;
        let file = match RuleFile::read(location) {
            Ok(file) => file,
            Err(error) => return self.error(&error),
        };
        // A fault in the game shows in every variant, and is reported for the first.
        let mut reported: Vec<Error> = Vec::new();
        let (runaways_before, mut fruitless) = (self.runaways, 0);
        for variant in file.variants() {
            if self.runaways > runaways_before || fruitless == limits::FRUITLESS_VARIANTS {
                return output::note(format_args!("The other variants of {location} are not checked."));
            }
            self.variants += 1;
            let Err(error) = Rules::load(variant).and_then(start) else { continue };
            let is_plug_in = error.kind() == ErrorKind::PlugIn;
            let is_new = |error: &Error| !reported.iter().any(|known| known.repeats(error));
            let new: Vec<_> = error.split().filter(is_new).collect();
            if new.is_empty() {
                fruitless += usize::from(!is_plug_in);
            } else if file.variants().len() > 1 {
                output::note(format_args!("In `{}`:", shortened(variant.title())));
            }
            for error in new {
                if is_plug_in {
                    self.warning(error.clone())
                } else {
                    self.error(&error)
                }
                reported.push(error);
            }
        }
    }

    fn error(&mut self, error: &Error) {
        output::report(error);
        self.errors += error.iter().count();
        self.runaways += error.iter().filter(|error| error.kind() == ErrorKind::Limit).count();
        self.status = self.status.max(Status::of(error));
    }

    fn warning(&mut self, warning: Error) {
        output::report(&warning.into_warning());
        self.warnings += 1;
    }
}

/// Only the reference interpreter runs every block, and holds it to Zillions' count of instructions.
fn start(rules: Rules) -> Result<Game> {
    Game::with_engine(rules, Engine::Reference)
}
