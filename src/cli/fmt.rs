use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::Args;

use super::{Status, output};
use crate::{
    diagnostic::{Error, Result, counted},
    limits,
    source::{Charset, Location, Verbatim, write_atomically},
    syntax::{
        Catalog, formatted,
        tokens::{is_space, tokens},
    },
};

const OTHER_FORMATS: [&str; 3] = ["toml", "ini", "zsg"];

/// Lay out rule files, in place
///
/// Only the white space between items changes. Comments, strings, the encoding and the kind of line end stay.
#[derive(Args)]
pub(super) struct Fmt {
    /// Rule files and folders, or - for standard input and output
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,

    /// Change nothing, list the files that would change, and exit 1 if there are any
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(self) -> Result<Status> {
        if self.paths == [Path::new("-")] {
            return self.filter();
        }
        let (mut status, mut seen, mut changed) = (Status::Yes, 0, 0);
        let mut fail = |error: Error| {
            output::report(&error);
            status = status.max(Status::of(&error));
        };
        for path in &self.paths {
            for file in self.files(path).map_err(&mut fail).unwrap_or_default() {
                seen += 1;
                if self.format(&file).map_err(&mut fail) == Ok(true) {
                    changed += 1;
                    output::line(&file)?;
                }
            }
        }
        let verb = if self.check { "would change" } else { "changed" };
        output::note(format_args!("{}: {changed} {verb}", counted(seen, "file")));
        Ok(status.max(self.verdict(changed > 0)))
    }

    fn files(&self, path: &Path) -> Result<Vec<Location>> {
        let location = Location::open(path)?;
        if !location.is_on_disk() && !self.check {
            return Err(Error::usage(format!("cannot change {location} in place")).hint("unpack it first"));
        }
        if OTHER_FORMATS.iter().any(|extension| location.has_extension(extension)) {
            return Err(Error::usage(format!("{location} is not a ZRF file")).hint("`fmt` lays out only ZRF"));
        }
        if !location.is_folder() {
            return Ok(vec![location]);
        }
        let files = location.files_below(&["zrf"]);
        if files.is_empty() { Err(Catalog::of(location).empty()) } else { Ok(files) }
    }

    /// Whether the file is not as it should be.
    fn format(&self, file: &Location) -> Result<bool> {
        let before = file.read()?;
        let after = laid_out(&file.to_string(), &before)?;
        if after != before && !self.check {
            write_atomically(file.path(), &after)?;
        }
        Ok(after != before)
    }

    fn filter(&self) -> Result<Status> {
        let mut before = Vec::new();
        let read = io::stdin().take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut before);
        if read.map_err(|cause| Error::io(format!("cannot read the input: {cause}")))? > limits::FILE_BYTES {
            return Err(Error::io(format!("the input is larger than {} MB", limits::FILE_BYTES >> 20)));
        }
        let after = laid_out("the input", &before)?;
        if !self.check {
            output::bytes(&after)?;
        }
        Ok(self.verdict(after != before))
    }

    fn verdict(&self, differs: bool) -> Status {
        if self.check && differs { Status::No } else { Status::Yes }
    }
}

fn laid_out(name: &str, before: &[u8]) -> Result<Vec<u8>> {
    let left_alone = |why: &str| Error::invalid(format!("{name} is left as it is")).hint(why);
    let file =
        Verbatim::of(before).ok_or_else(|| left_alone("it holds bytes that are not text in its encoding"))?;
    let after = file.bytes_with(&formatted(name, &file.text)?);
    if after.len() > limits::FILE_BYTES {
        return Err(left_alone("it would grow beyond the limit for a file"));
    }
    // An encoding is guessed from the whole file, so white space could tip the guess.
    if items(before) != items(&after) {
        return Err(left_alone("it would be taken for another encoding; save it as UTF-8 first"));
    }
    Ok(after)
}

/// As a rule file is read.
fn items(bytes: &[u8]) -> Vec<String> {
    let text = Charset::detect(bytes).decode(bytes).unwrap_or_default();
    tokens(&text).map(|token| token.text.trim_end_matches(is_space).into()).collect()
}
