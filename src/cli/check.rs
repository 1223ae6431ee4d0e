//! `zrf check`

use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use serde_json::{Value, json};
use zrf::{
    Catalog, Error, ErrorKind, Result, RuleFile,
    lint::{self, Code, Finding},
    source::Location,
    wording::{counted, shortened},
};

use super::{Status, output, progress, selection::Assets};

/// How many warnings of one kind are shown for a file, without --all.
const SHOWN_PER_CODE: usize = 3;

/// Load every variant of rule files, packages and folders, and report what is wrong
///
/// Warnings do not fail it. The comment `; zrf: allow CODE` silences one on its line or the next, and `; zrf: allow-file CODE` in the whole file.
#[derive(Args)]
pub(super) struct Check {
    /// Rule files (.zrf), definitions (.toml, .ini), packages (.zip) and folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Leave out these warnings
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = super::values::warning_code())]
    allow: Vec<Code>,

    /// Show every warning, and not only a file's first few of each kind
    #[arg(long)]
    all: bool,

    /// Print every error and warning as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    assets: Assets,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let (files, variants, errors, warnings, limit_errors, diagnostics) = Default::default();
        let (assets, bar) = (self.assets.open()?, progress::spinner());
        let mut checker = Checker {
            check: &self,
            bar,
            status: Status::Yes,
            files,
            variants,
            errors,
            warnings,
            limit_errors,
            diagnostics,
        };
        for path in &self.paths {
            match zrf::locate(path).map(|location| location.with_assets(assets.as_ref())) {
                Ok(folder) if folder.is_folder() => checker.folder(folder),
                Ok(file) => checker.file(&file),
                Err(error) => checker.error(error),
            }
        }
        let Checker { bar, status, files, variants, errors, warnings, diagnostics, .. } = checker;
        drop(bar);
        if self.json {
            output::line(json!({
                "files": files, "variants": variants, "errors": errors, "warnings": warnings, "diagnostics": diagnostics,
            }))?;
            return Ok(status);
        }
        if warnings > 0 {
            output::note(
                "To silence a warning, write the comment `zrf: allow CODE` at its line, or give --allow CODE.",
            );
        }
        let [files, variants, errors, warnings] =
            [(files, "file"), (variants, "variant"), (errors, "error"), (warnings, "warning")]
                .map(|(n, noun)| counted(n, noun));
        output::line(format_args!("{files}, {variants}: {errors}, {warnings}")).map(|()| status)
    }
}

struct Checker<'c> {
    check: &'c Check,
    bar: ProgressBar,
    status: Status,
    files: usize,
    variants: usize,
    errors: usize,
    warnings: usize,
    /// The errors that are limits. Each has cost up to seconds.
    limit_errors: usize,
    diagnostics: Vec<Value>,
}

impl Checker<'_> {
    fn folder(&mut self, folder: Location) {
        let (catalog, before) = (Catalog::of(folder.clone()), self.files + self.errors);
        self.files(&folder, &catalog.entry_points());
        let mut zips = folder.files_below(&["zip"]);
        zips.reverse();
        while let Some(zip) = zips.pop() {
            match zip.unzipped() {
                Ok(package) if package.is_folder() => {
                    self.files(&package, &Catalog::of(package.clone()).entry_points());
                    zips.extend(package.files_below(&["zip"]));
                }
                Ok(inner) => {
                    let warning = Error::io(format!("{inner} is a zip within a zip, and is not checked"));
                    self.record(Some(&inner), vec![Finding::warning(Code::NestedZip, warning)]);
                }
                Err(error) => self.error(error),
            }
        }
        if self.files + self.errors == before {
            self.error(catalog.empty());
        }
    }

    /// A small zip can hold thousands of files that each run into a limit, so there the first ends it.
    fn files(&mut self, folder: &Location, files: &[Location]) {
        let (limit_errors_before, is_zip) = (self.limit_errors, !folder.is_on_disk());
        for file in files {
            if is_zip && self.limit_errors > limit_errors_before {
                return self
                    .bar
                    .suspend(|| output::note(format_args!("The other files of {folder} are not checked.")));
            }
            self.file(file);
        }
    }

    fn file(&mut self, location: &Location) {
        self.files += 1;
        self.bar.set_message(format!("file {}: {}", self.files, shortened(&location.to_string())));
        let file = match RuleFile::read(location) {
            Ok(file) => file,
            Err(error) => return self.record(Some(location), error.split().map(Finding::error).collect()),
        };
        let report = lint::check(&file);
        self.variants += report.variants;
        self.record(Some(location), report.findings);
        if report.variants < file.variants().len() {
            self.bar
                .suspend(|| output::note(format_args!("The other variants of {location} are not checked.")));
        }
    }

    fn error(&mut self, error: Error) {
        self.record(None, error.split().map(Finding::error).collect());
    }

    fn record(&mut self, file: Option<&Location>, mut findings: Vec<Finding>) {
        findings.retain(|finding| finding.code.is_none_or(|code| !self.check.allow.contains(&code)));
        for Finding { error, code, .. } in &findings {
            if code.is_some() {
                self.warnings += 1;
            } else {
                self.errors += 1;
                self.limit_errors += usize::from(error.kind() == ErrorKind::Limit);
                self.status = self.status.max(Status::of(error));
            }
        }
        if self.check.json {
            self.diagnostics.extend(findings.iter().map(|finding| as_json(finding, file)));
        } else if !findings.is_empty() {
            self.bar
                .suspend(|| findings.chunk_by(|a, b| a.code == b.code).for_each(|alike| self.show(alike)));
        }
    }

    fn show(&self, alike: &[Finding]) {
        let shown = match alike[0].code.filter(|_| !self.check.all) {
            None => alike.len(),
            Some(code) if code.is_minor() => 1,
            Some(_) => SHOWN_PER_CODE,
        };
        let mut title = None;
        for Finding { error, variant, .. } in alike.iter().take(shown) {
            if let Some(new) = variant.as_ref().filter(|&new| title.replace(new) != Some(new)) {
                output::note(format_args!("In `{}`:", shortened(new)));
            }
            output::report(error);
        }
        if let Some(code) = alike.get(shown).and_then(|next| next.code) {
            output::note(format_args!(
                "… and {} more of `{}`, which --all shows.\n",
                alike.len() - shown,
                code.name()
            ));
        }
    }
}

fn as_json(Finding { error, code, variant }: &Finding, file: Option<&Location>) -> Value {
    json!({
        "severity": if code.is_some() { "warning" } else { "error" },
        "code": code.map(Code::name),
        "message": error.to_string(),
        "help": miette::Diagnostic::help(error).map(|help| help.to_string()),
        "file": error.span().map(|span| span.file_name().into()).or(file.map(Location::to_string)),
        "line": error.span().map(|span| span.line()),
        "column": error.span().map(|span| span.column()),
        "variant": variant,
        "labels": error.places().iter().map(|(span, text)| output::place(span, text)).collect::<Vec<_>>(),
    })
}
