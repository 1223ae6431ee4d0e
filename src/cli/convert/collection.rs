//! Converts every game of a folder or zip, into a folder with the same layout.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    path::{Component, Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
};

use zrf::{
    Catalog, Error, Result, RuleFile,
    source::{Location, make_folder},
    wording::{joined_lines, printable, shortened},
};

use super::{
    Convert, check_not_source,
    summary::{self, Summary},
};
use crate::cli::{Status, output, progress};

/// One rule file of a collection.
pub(super) struct Member {
    /// Relative to the collection.
    name: PathBuf,
    /// An error for a zip that cannot be opened.
    file: Result<Location>,
    /// The file to write, relative to the output folder.
    target: PathBuf,
}

impl Convert {
    /// The files to convert, if RULES is a collection. A folder of one game is that game, unless `-o` is a folder too.
    pub(super) fn collection(&self) -> Result<Option<Vec<Member>>> {
        let folder = self.rules.choice.assets.locate(&self.rules.rules)?;
        if !folder.is_folder() || self.rules.choice.is_made() {
            return Ok(None);
        }
        let files = rule_files(&folder);
        let writes_folder =
            self.output.as_deref().is_some_and(|path| path.is_dir() || path.extension().is_none());
        let is_zipped = |(path, _): &(PathBuf, _)| !path.exists();
        let is_collection =
            writes_folder || folder.is_on_disk() && (files.len() > 1 || files.iter().any(is_zipped));
        if !is_collection || files.is_empty() {
            return Ok(None);
        }
        if let Some(definition) = folder.files_below(&["toml", "ini"]).first() {
            output::note(format_args!(
                "Only ZRF files are converted. Name a file such as {definition} by itself."
            ));
        }
        let mut targets = TargetNames { extension: self.to.extension(), taken: BTreeSet::new() };
        let member = |(path, file): (PathBuf, _)| {
            let name = path.strip_prefix(folder.path()).unwrap_or(&path).to_owned();
            Member { target: targets.allocate(&name), name, file }
        };
        Ok(Some(files.into_iter().map(member).collect()))
    }

    pub(super) fn run_on_collection(&self, members: &[Member]) -> Result<Status> {
        self.check_targets(members)?;
        let summaries = self.convert_in_parallel(members)?;
        let mut rows = Vec::new();
        for (member, games) in members.iter().zip(&summaries) {
            let file = joined_lines(&printable(&member.name.to_string_lossy()));
            for (number, game) in (1..).zip(games) {
                let name = if self.all_variants {
                    format!("{file} #{number} {}", shortened(&game.title))
                } else {
                    file.clone()
                };
                rows.push((name, game));
            }
        }
        output::line(summary::table(&rows))?;
        if self.output.is_none() {
            output::note("Nothing was written. -o names a folder for the results.");
        }
        Ok(if rows.iter().all(|(_, game)| game.exit_status == Status::Yes) {
            Status::Yes
        } else {
            Status::No
        })
    }

    /// Fails before any work is done if a file would be overwritten.
    fn check_targets(&self, members: &[Member]) -> Result<()> {
        let Some(folder) = &self.output else { return Ok(()) };
        if folder.is_file() {
            return Err(Error::usage(format!("{} is no folder", folder.display()))
                .hint("choose one game with --file"));
        }
        for member in members {
            self.output_files().check(&folder.join(&member.target))?;
        }
        Ok(())
    }

    /// The games of each member, in the order of the members. Times vary widely, so each thread takes the next in turn.
    fn convert_in_parallel(&self, members: &[Member]) -> Result<Vec<Vec<Summary>>> {
        let (next, bar) = (AtomicUsize::new(0), progress::bar(members.len() as u64));
        let by_thread = self.threads.on_each(|| {
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(member) = members.get(index) else { return Ok(done) };
                done.push((index, self.convert_member(member)?));
                bar.inc(1);
            }
        })?;
        let in_order: BTreeMap<_, _> = by_thread.into_iter().flatten().collect();
        Ok(in_order.into_values().collect())
    }

    /// A game that cannot be read or converted gets a row like any other. Only a failure to write ends the run.
    fn convert_member(&self, member: &Member) -> Result<Vec<Summary>> {
        let file = match member.file.clone().and_then(|location| RuleFile::read(&location)) {
            Ok(file) => file,
            Err(error) => return Ok(vec![Summary::of_error("", &error)]),
        };
        let games = if self.all_variants {
            file.variants().map(|variant| self.summarize(variant)).collect()
        } else {
            vec![self.summarize(file.default_variant())]
        };
        if let Some((text, folder)) = summary::joined_text(&games).zip(self.output.as_ref()) {
            let target = folder.join(&member.target);
            make_folder(target.parent().unwrap_or(folder))?;
            check_not_source(&target, &file)?;
            self.write_file(&target, &text)?;
        }
        Ok(games)
    }
}

/// The rule files of a folder and of the zips in it, each with its path. Files that are only included are left out.
fn rule_files(folder: &Location) -> Vec<(PathBuf, Result<Location>)> {
    let entry_points = |package: Location| {
        Catalog::of(package).entry_points().into_iter().map(|file| (file.path().to_owned(), Ok(file)))
    };
    let mut files: Vec<_> = entry_points(folder.clone()).collect();
    for zip in folder.files_below(&["zip"]) {
        match zip.clone().unzipped() {
            Ok(package) => files.extend(entry_points(package)),
            Err(error) => files.push((zip.path().to_owned(), Err(error))),
        }
    }
    files
}

/// Names the output files so that no two collide, even on a file system that ignores case.
struct TargetNames {
    extension: &'static str,
    taken: BTreeSet<OsString>,
}

impl TargetNames {
    fn allocate(&mut self, source: &Path) -> PathBuf {
        let stem = without_extensions(source).into_os_string();
        let mut number = 1;
        loop {
            let mut name = stem.clone();
            if number > 1 {
                name.push(format!("-{number}"));
            }
            name.push(format!(".{}", self.extension));
            if self.taken.insert(name.to_ascii_lowercase()) {
                return name.into();
            }
            number += 1;
        }
    }
}

/// Drops `.zrf`, and `.zip` so that a zip becomes a folder. It also drops any part that could lead out of a folder.
fn without_extensions(source: &Path) -> PathBuf {
    let mut stem = PathBuf::new();
    for component in source.components() {
        let Component::Normal(part) = component else { continue };
        let extension = Path::new(part).extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("zip") || extension.eq_ignore_ascii_case("zrf") {
            stem.push(Path::new(part).with_extension(""));
        } else {
            stem.push(part);
        }
    }
    stem
}
