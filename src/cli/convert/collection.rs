//! Converts every game of a folder, and tells how each fared.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
};

use unicode_width::UnicodeWidthStr;
use zrf::{
    Catalog, Error, Result, RuleFile,
    source::{Location, make_folder},
    wording::{counted, printable, shortened},
};

use super::{Convert, Findings, check_not_source, joined};
use crate::cli::{Status, output, progress};

const WIDEST_NAME: usize = 60;

pub(super) struct Member {
    /// From the folder.
    name: PathBuf,
    file: Result<Location>,
    /// The same, for what it is converted to.
    target: PathBuf,
}

impl Convert {
    /// The files to convert, if RULES is a collection. A folder of one game is that game, unless `-o` is a folder too.
    pub(super) fn collection(&self) -> Result<Option<Vec<Member>>> {
        let folder = self.rules.choice.assets.locate(&self.rules.rules)?;
        if !folder.is_folder() || self.rules.choice.is_made() {
            return Ok(None);
        }
        let mut files: Vec<_> = Catalog::of(folder.clone())
            .entry_points()
            .into_iter()
            .map(|file| (file.path().to_owned(), Ok(file)))
            .collect();
        for zip in folder.files_below(&["zip"]) {
            match zip.clone().unzipped() {
                Ok(package) => files.extend(
                    Catalog::of(package)
                        .entry_points()
                        .into_iter()
                        .map(|file| (file.path().to_owned(), Ok(file))),
                ),
                Err(error) => files.push((zip.path().to_owned(), Err(error))),
            }
        }
        let wants_folder =
            self.output.as_deref().is_some_and(|path| path.is_dir() || path.extension().is_none());
        let is_collection = wants_folder
            || folder.is_on_disk() && files.iter().any(|(path, _)| files.len() > 1 || !path.exists());
        let (mut members, mut taken) = (Vec::new(), BTreeSet::new());
        for (path, file) in files.into_iter().filter(|_| is_collection) {
            let name = path.strip_prefix(folder.path()).unwrap_or(&path).to_owned();
            let target =
                self.target_for(&name, |target| !taken.insert(target.as_os_str().to_ascii_lowercase()));
            members.push(Member { name, file, target });
        }
        Ok(Some(members).filter(|members| !members.is_empty()))
    }

    /// A zip becomes a folder. Nothing in a name can lead out of the output folder.
    fn target_for(&self, name: &Path, mut is_taken: impl FnMut(&Path) -> bool) -> PathBuf {
        let parts = name.components().filter_map(|part| {
            if let std::path::Component::Normal(part) = part { Some(Path::new(part)) } else { None }
        });
        let is_known = |part: &Path| {
            part.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case("zip") || own.eq_ignore_ascii_case("zrf"))
        };
        let stem: PathBuf =
            parts.map(|part| if is_known(part) { part.with_extension("") } else { part.into() }).collect();
        let numbered = |number: usize| {
            let mut name = stem.clone().into_os_string();
            name.push(format!(
                "{}.{}",
                if number > 1 { format!("-{number}") } else { String::new() },
                self.to.extension()
            ));
            PathBuf::from(name)
        };
        (1..).map(numbered).find(|target| !is_taken(target)).unwrap_or_default()
    }

    pub(super) fn convert_collection(&self, members: &[Member]) -> Result<Status> {
        if let Some(file) = self.output.as_ref().filter(|path| path.is_file()) {
            return Err(
                Error::usage(format!("{} is no folder", file.display())).hint("choose one game with --file")
            );
        }
        for (folder, member) in
            self.output.iter().flat_map(|folder| members.iter().map(move |member| (folder, member)))
        {
            self.files().check(&folder.join(&member.target))?;
        }
        let (next, bar) = (AtomicUsize::new(0), progress::bar(members.len() as u64));
        let shares = self.threads.on_each(|| {
            let turns = std::iter::from_fn(|| {
                Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < members.len())
            });
            turns
                .map(|at| Ok((at, self.convert_member(&members[at])?)))
                .inspect(|_| bar.inc(1))
                .collect::<Result<Vec<_>>>()
        })?;
        drop(bar);
        let done: BTreeMap<_, _> = shares.into_iter().flatten().collect();
        let mut rows = Vec::new();
        for (&at, games) in &done {
            let file = printable(&members[at].name.to_string_lossy()).replace('\n', " ");
            let name = |number, game: &Findings| {
                if self.all_variants {
                    format!("{file} #{number} {}", shortened(&game.title))
                } else {
                    file.clone()
                }
            };
            rows.extend((1..).zip(games).map(|(number, game)| (name(number, game), game)));
        }
        output::line(table(&rows))?;
        if self.output.is_none() {
            output::note("Nothing was written. -o names a folder for the results.");
        }
        Ok(if rows.iter().all(|(_, game)| game.status == Status::Yes) { Status::Yes } else { Status::No })
    }

    /// Only a failure to write ends the run.
    fn convert_member(&self, member: &Member) -> Result<Vec<Findings>> {
        let file = match member.file.clone().and_then(|file| RuleFile::read(&file)) {
            Ok(file) => file,
            Err(error) => return Ok(vec![Findings::faulty("", error)]),
        };
        let games = self.convert_file(&file, false, &|_| {})?;
        if let Some((text, folder)) = joined(&games).zip(self.output.as_ref()) {
            let target = folder.join(&member.target);
            make_folder(target.parent().unwrap_or(folder))?;
            check_not_source(&target, &file)?;
            self.write(&target, &text)?;
        }
        Ok(games)
    }
}

fn table(rows: &[(String, &Findings)]) -> String {
    let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0).min(WIDEST_NAME);
    let row = |(name, game): &(String, &Findings)| {
        let padding = " ".repeat(width.saturating_sub(name.width()));
        format!(
            "{name}{padding}  {:8} {:5.1} s  {}",
            game.verdict(),
            game.time.as_secs_f64(),
            game.reason().unwrap_or_default()
        )
        .trim_end()
        .to_owned()
    };
    let tally = |key: fn(&Findings) -> Option<&str>| {
        let mut counts = BTreeMap::<_, usize>::new();
        rows.iter().filter_map(|(_, game)| key(game)).for_each(|key| *counts.entry(key).or_default() += 1);
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    };
    let verdicts: Vec<_> = tally(|game| Some(game.verdict()))
        .iter()
        .map(|(verdict, count)| format!("{count} {verdict}"))
        .collect();
    let reasons = tally(Findings::reason).into_iter().map(|(reason, count)| format!("{count:6}  {reason}"));
    rows.iter()
        .map(row)
        .chain([format!("\n{}: {}", counted(rows.len(), "game"), verdicts.join(", "))])
        .chain(reasons)
        .collect::<Vec<_>>()
        .join("\n")
}
