//! Finds the rule files in a folder or zip, and picks the main one.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use zrf_base::{
    diagnostic::{Error, ErrorKind, Result, did_you_mean, listed},
    limits,
    source::{Location, components, folded},
};
use zrf_syntax::included_by;

use crate::{RuleFile, rule_file::ends_in_stray_txt};

/// How much of a TOML file is read to see whether it is a definition. Its top-level keys come first.
const DEFINITION_START_BYTES: usize = 16_384;

/// The rule files of a folder or zip.
pub struct Catalog {
    root: Location,
    files: Vec<Location>,
}

impl Catalog {
    /// Lists the rule files in `root` and all folders below it.
    pub fn of(root: Location) -> Self {
        Self { files: root.files_below(&["zrf"]), root }
    }

    /// The files that no other includes. Finding them reads each file once.
    pub fn entry_points(&self) -> Vec<Location> {
        if self.files.len() == 1 {
            return self.files.clone();
        }
        let mut graph = IncludeGraph::default();
        self.files.iter().for_each(|file| graph.visit(&mut vec![file.clone()]));
        let included: FxHashSet<&Path> = graph.includes.values().flatten().map(|path| &**path).collect();
        let (parts, mut entry_points): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|file| included.contains(file.path()));

        let mut reached = FxHashSet::default();
        entry_points.iter().for_each(|file| graph.mark_reachable(file.path(), &mut reached));
        // Files that include each other must not hide each other's errors.
        for part in parts {
            if !reached.contains(part.path()) {
                graph.mark_reachable(part.path(), &mut reached);
                entry_points.push(part);
            }
        }
        entry_points.into_iter().cloned().collect()
    }

    /// The native definitions, told from other TOML files by their keys, and any `variants.ini`.
    pub fn definitions(&self) -> Vec<Location> {
        let is_definition = |file: &Location| {
            let start = file.read_start(DEFINITION_START_BYTES).unwrap_or_default();
            let text = String::from_utf8_lossy(&start);
            let has_key = |key| text.lines().any(|line| line.split('=').next().map(str::trim) == Some(key));
            has_key("format") && has_key("title")
        };
        let mut files = self.root.files_below(&["toml", "ini"]);
        files.retain(|file| {
            if file.has_extension("ini") { file.is_named("variants.ini") } else { is_definition(file) }
        });
        files
    }

    /// Opens the file called `name`, or else the main one: the only entry point nearest the top.
    pub fn choose(&self, name: Option<&str>) -> Result<RuleFile> {
        if self.files.is_empty() {
            return Err(self.empty());
        }
        let candidates = match name {
            Some(name) => self.named(name),
            None => self.entry_points(),
        };
        let depth = |file: &Location| file.path().components().count();
        let top = candidates.iter().map(depth).min();
        match (&candidates.iter().filter(|file| Some(depth(file)) == top).collect::<Vec<_>>()[..], name) {
            ([only], _) => RuleFile::read(only),
            ([], Some(name)) => {
                let names: Vec<_> = self.files.iter().map(Location::name).collect();
                let hint = did_you_mean(name, names.iter().map(String::as_str));
                Err(Error::usage(format!("{} has no rule file `{name}`", self.root))
                    .advice(hint.unwrap_or_else(|| self.list("it holds:", &self.files))))
            }
            _ => Err(Error::usage(format!("{} holds several rule files", self.root))
                .advice(self.list("choose one with --file:", &candidates))),
        }
    }

    /// The main file, or `None` if there are several candidates.
    pub fn main(&self) -> Result<Option<RuleFile>> {
        match self.choose(None) {
            Err(several) if several.kind() == ErrorKind::Usage => Ok(None),
            chosen => chosen.map(Some),
        }
    }

    /// The error for a folder that holds no rule file, with the likely reason.
    pub fn empty(&self) -> Error {
        let error = Error::io(format!("{} holds no rule file", self.root));
        let mut misnamed = self.root.files_below(&["txt"]);
        misnamed.retain(|file| ends_in_stray_txt(&file.name()));
        let inner_zips = if self.root.is_on_disk() { Vec::new() } else { self.root.files_below(&["zip"]) };
        let likely_reasons = [
            ("an editor has added `.txt` to these names; rename them without it:", misnamed),
            ("a zip within a zip is not opened; unpack the outer one to get at:", inner_zips),
            ("a definition is opened by its own name:", self.root.files_below(&["toml", "ini"])),
        ];
        match likely_reasons.iter().find(|(_, files)| !files.is_empty()) {
            Some((heading, files)) => error.advice(self.list(heading, files)),
            None => error.hint("the name of a rule file ends in .zrf"),
        }
    }

    /// The files whose paths end in `name`, in any case, with or without the extension.
    fn named(&self, name: &str) -> Vec<Location> {
        let wanted = folded(&components(name).collect::<Vec<_>>().join("/"));
        let endings = [format!("/{wanted}"), format!("/{wanted}.zrf")];
        let has_name = |file: &&Location| {
            let path = folded(&format!("/{}", file.path().to_string_lossy()).replace('\\', "/"));
            endings.iter().any(|ending| path.ends_with(ending))
        };
        self.files.iter().filter(has_name).cloned().collect()
    }

    fn list(&self, heading: &str, files: &[Location]) -> String {
        let paths = files.iter().map(Location::path);
        listed(heading, paths.map(|path| path.strip_prefix(self.root.path()).unwrap_or(path).display()))
    }
}

/// For each file, the files that it includes directly.
#[derive(Default)]
struct IncludeGraph {
    includes: FxHashMap<PathBuf, Vec<PathBuf>>,
}

impl IncludeGraph {
    /// Adds the last file of a stack of includes, and every file that it includes.
    fn visit(&mut self, stack: &mut Vec<Location>) {
        let Some(file) = stack.last().filter(|file| !self.includes.contains_key(file.path())) else {
            return;
        };
        let included = included_by(stack);
        let paths = included.iter().map(|file| file.path().to_owned());
        self.includes.insert(file.path().to_owned(), paths.collect());
        if stack.len() <= limits::INCLUDE_DEPTH {
            for file in included {
                stack.push(file);
                self.visit(stack);
                stack.pop();
            }
        }
    }

    fn mark_reachable<'g>(&'g self, start: &'g Path, reached: &mut FxHashSet<&'g Path>) {
        let mut pending = vec![start];
        while let Some(file) = pending.pop() {
            if reached.insert(file) {
                pending.extend(self.includes.get(file).into_iter().flatten().map(PathBuf::as_path));
            }
        }
    }
}
