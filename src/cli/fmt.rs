//! `zrf fmt`

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::Args;
use zrf::{
    Catalog, Error, Result, limits,
    source::{Charset, Location, Verbatim, write_file},
    syntax::{TokenKind, format_source, is_space, tokens},
    wording::counted,
};

use super::{Status, output};

/// Lay out rule files, in place
///
/// Only the white space between items changes. Comments, strings, the encoding and the kind of line end stay.
#[derive(Args)]
pub(super) struct Fmt {
    /// Rule files (.zrf) and folders, or - for standard input and output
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
        if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Err(Error::usage(format!("{} is a device or a pipe", path.display())));
        }
        let location = zrf::locate(path)?;
        if !location.is_on_disk() && !self.check {
            return Err(Error::usage(format!("cannot change {location} in place")).hint("unpack it first"));
        }
        // A shell pattern such as `*/*.zrf` goes through links too. An absolute path often begins with one.
        let mut parts = path.ancestors().take(if path.is_absolute() { 1 } else { usize::MAX });
        if let Some(link) = parts.find(|part| leads_out_of_its_folder(part)) {
            return Err(Error::usage(format!("{} is a link that leads out of its folder", link.display()))
                .hint("name the file or folder that it leads to"));
        }
        if !location.is_folder() && !is_zrf(&location) {
            return Err(Error::usage(format!("{location} is not a ZRF file")).hint(
                "`fmt` rewrites only files that end in .zrf; `zrf fmt -` lays out its standard input",
            ));
        }
        if !location.is_folder() {
            return Ok(vec![location]);
        }
        let (files, links): (Vec<_>, Vec<_>) = location
            .files_below(&["zrf"])
            .into_iter()
            .partition(|file| file.is_within(&location) && is_zrf(file));
        links.iter().for_each(|link| output::note(format_args!("{link} is a link, and is not followed.")));
        if files.is_empty() && links.is_empty() { Err(Catalog::of(location).empty()) } else { Ok(files) }
    }

    /// Whether the file is not as it should be.
    fn format(&self, file: &Location) -> Result<bool> {
        let before = file.read()?;
        if !begins_with_list(&before) {
            let error = Error::invalid(format!("{file} is left as it is"));
            return Err(error.hint("a rule file begins with a list, and this is other text"));
        }
        let after = formatted_bytes(&file.to_string(), &before)?;
        if after != before && !self.check {
            if file.path().metadata().is_ok_and(|file| file.permissions().readonly()) {
                return Err(Error::io(format!("{file} is read-only, and is left as it is")));
            }
            write_file(file.path(), &after)?;
        }
        Ok(after != before)
    }

    fn filter(&self) -> Result<Status> {
        let mut before = Vec::new();
        let read = io::stdin().take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut before);
        if read.map_err(|cause| Error::io(format!("cannot read the input: {cause}")))? > limits::FILE_BYTES {
            return Err(Error::io(format!("the input is larger than {} MB", limits::FILE_BYTES >> 20)));
        }
        let after = formatted_bytes("the input", &before)?;
        if !self.check {
            output::bytes(&after)?;
        }
        Ok(self.verdict(after != before))
    }

    fn verdict(&self, differs: bool) -> Status {
        if self.check && differs { Status::No } else { Status::Yes }
    }
}

fn leads_out_of_its_folder(path: &Path) -> bool {
    // Without a closing separator, which would have the link followed.
    let path = path.components().as_path();
    let folder = || Path::new(".").join(path.parent()?).canonicalize().ok();
    path.is_symlink()
        && path.canonicalize().ok().zip(folder()).is_none_or(|(target, folder)| !target.starts_with(folder))
}

/// By its name, or by that of the file that it links to.
fn is_zrf(file: &Location) -> bool {
    file.absolute_path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zrf"))
}

/// A failed download is often a web page under the name of the rule file.
fn begins_with_list(bytes: &[u8]) -> bool {
    let text = Charset::detect(bytes).decode(bytes).unwrap_or_default();
    tokens(&text)
        .find(|token| token.kind != TokenKind::Comment)
        .is_none_or(|first| first.kind == TokenKind::Open)
}

fn formatted_bytes(name: &str, before: &[u8]) -> Result<Vec<u8>> {
    let left_alone = |why: &str| Error::invalid(format!("{name} is left as it is")).hint(why);
    let file =
        Verbatim::of(before).ok_or_else(|| left_alone("it holds bytes that are not text in its encoding"))?;
    let after = file.bytes_with(&format_source(name, &file.text)?);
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
