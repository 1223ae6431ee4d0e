use std::path::PathBuf;

use clap::Args;

use super::{Status, output};
use crate::{
    diagnostic::{Error, ErrorKind, Result, counted, shortened},
    engine::Game,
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
        let mut tally = Tally { status: Status::Yes, files: 0, variants: 0, errors: 0, warnings: 0 };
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
}

impl Tally {
    fn folder(&mut self, folder: Location) {
        let zips = folder.files_below(&["zip"]);
        let catalog = Catalog::of(folder);
        let files = catalog.entry_points();
        if files.is_empty() && zips.is_empty() {
            self.error(&catalog.empty());
        }
        files.iter().for_each(|file| self.file(file));
        for zip in zips {
            match zip.unzipped() {
                Ok(package) if package.is_folder() => {
                    Catalog::of(package).entry_points().iter().for_each(|file| self.file(file));
                }
                Ok(inner) => {
                    self.warning(Error::io(format!("{inner} is a zip within a zip, and is not checked")))
                }
                Err(error) => self.error(&error),
            }
        }
    }

    fn file(&mut self, location: &Location) {
        self.files += 1;
        let file = match RuleFile::read(location).0 {
            Ok(file) => file,
            Err(error) => return self.error(&error),
        };
        // A fault in the game shows in every variant, and is reported for the first.
        let mut reported: Vec<Error> = Vec::new();
        for variant in file.variants() {
            self.variants += 1;
            let (error, is_loaded) = match Rules::load(variant).map(Game::new) {
                Ok(Ok(_)) => continue,
                Ok(Err(error)) => (error, true),
                Err(error) => (error, false),
            };
            let is_runaway = error.iter().any(|error| error.kind() == ErrorKind::Limit);
            let is_new = |error: &Error| !reported.iter().any(|known| known.repeats(error));
            let new: Vec<_> = error.split().filter(is_new).collect();
            if !new.is_empty() && file.variants().len() > 1 {
                output::note(format_args!("In `{}`:", shortened(variant.title())));
            }
            for error in new {
                if is_loaded {
                    self.warning(error.clone())
                } else {
                    self.error(&error)
                }
                reported.push(error);
            }
            if is_runaway && variant.number() < file.variants().len() && !is_loaded {
                return output::note(format_args!("The other variants of {location} are not checked."));
            }
        }
    }

    fn error(&mut self, error: &Error) {
        output::report(error);
        self.errors += error.iter().count();
        self.status = self.status.max(Status::of(error));
    }

    fn warning(&mut self, warning: Error) {
        output::report(&warning.into_warning());
        self.warnings += 1;
    }
}
