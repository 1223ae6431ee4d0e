//! The outcome of one game among many, and the table of such outcomes.

use std::{borrow::Cow, cmp::Reverse, collections::BTreeMap, time::Duration};

use unicode_width::UnicodeWidthStr;
use zrf::{
    Error,
    convert::{self, Conversion, Discrepancy},
    wording::counted,
};

use crate::cli::Status;

/// A longer name pushes its own row to the right, and not the whole table.
const MAX_NAME_WIDTH: usize = 60;

/// What is kept of a conversion. The whole of one holds several rule sets, which is too much for a large collection.
pub(super) struct Summary {
    pub title: String,
    pub text: Option<String>,
    /// The first discrepancy, in words that many games share.
    pub reason: Option<Cow<'static, str>>,
    pub exit_status: Status,
    status: convert::Status,
    elapsed: Duration,
}

impl Summary {
    pub fn new(title: &str, conversion: &Conversion, elapsed: Duration) -> Self {
        Self {
            title: title.into(),
            text: conversion.text().map(Into::into),
            reason: conversion.discrepancies().first().map(Discrepancy::summary),
            exit_status: exit_status(conversion.status()),
            status: conversion.status(),
            elapsed,
        }
    }

    pub fn of_error(title: &str, error: &Error) -> Self {
        Self {
            title: title.into(),
            text: None,
            reason: Some("it cannot be loaded or played".into()),
            exit_status: Status::of(error),
            status: convert::Status::Refused,
            elapsed: Duration::ZERO,
        }
    }

    pub fn verdict(&self) -> &'static str {
        match self.status {
            convert::Status::Exact => "exact",
            convert::Status::Tested => "tested",
            convert::Status::Translated => "translated",
            convert::Status::Lossy => "lossy",
            convert::Status::Refused => "refused",
            convert::Status::Unproved => "unproved",
        }
    }
}

pub(super) fn exit_status(status: convert::Status) -> Status {
    match status {
        convert::Status::Exact
        | convert::Status::Tested
        | convert::Status::Translated
        | convert::Status::Lossy => Status::Yes,
        convert::Status::Refused => Status::No,
        convert::Status::Unproved => Status::Undecided,
    }
}

/// The texts of the games that have one, as one file. `None` if none has.
pub(super) fn joined_text(games: &[Summary]) -> Option<String> {
    let texts: Vec<_> = games.iter().filter_map(|game| game.text.as_deref()).collect();
    (!texts.is_empty()).then(|| texts.join("\n"))
}

/// A line for each named game, and then the totals by verdict and by reason.
pub(super) fn table(rows: &[(String, &Summary)]) -> String {
    let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0).min(MAX_NAME_WIDTH);
    let mut lines = Vec::new();
    for (name, game) in rows {
        let padding = " ".repeat(width.saturating_sub(name.width()));
        let reason = game.reason.as_ref().map(|reason| format!("  {reason}")).unwrap_or_default();
        lines.push(format!(
            "{name}{padding}  {:10} {:5.1} s{reason}",
            game.verdict(),
            game.elapsed.as_secs_f64()
        ));
    }
    let verdicts = by_frequency(rows.iter().map(|(_, game)| game.verdict()));
    let verdicts: Vec<_> = verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    lines.push(format!("\n{}: {}", counted(rows.len(), "game"), verdicts.join(", ")));
    for (reason, count) in by_frequency(rows.iter().filter_map(|(_, game)| game.reason.as_deref())) {
        lines.push(format!("{count:6}  {reason}"));
    }
    lines.join("\n")
}

/// Each distinct text with its count, the commonest first.
fn by_frequency<'t>(texts: impl Iterator<Item = &'t str>) -> Vec<(&'t str, usize)> {
    let mut counts = BTreeMap::new();
    for text in texts {
        *counts.entry(text).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
