//! Merges warnings that say the same.

use rustc_hash::FxHashSet;
use zrf_base::diagnostic::{Error, Span, counted};

use super::{Code, Finding};

/// Sorts by code. Drops warnings that a comment allows, repeated warnings about one name, and `scaffolding` where the
/// same block is a `dead-block`.
pub(super) fn without_repeats(
    findings: impl Iterator<Item = Finding>,
    mut is_allowed: impl FnMut(Code, Option<&Span>) -> bool,
) -> Vec<Finding> {
    let mut findings: Vec<_> = findings.collect();
    findings.sort_by_key(|finding| finding.code);
    let (mut messages, mut dead_blocks) = (FxHashSet::default(), FxHashSet::default());
    findings.retain(|finding| {
        let Some(code) = finding.code else { return true };
        let span = finding.error.span();
        let is_wanted = !is_allowed(code, span);
        match code {
            Code::UnsetFlag | Code::UnknownMoveType | Code::OurChoice => {
                is_wanted && messages.insert(finding.error.to_string())
            }
            Code::DeadBlock => dead_blocks.insert(span.map(Span::key)) && is_wanted,
            Code::Scaffolding => !dead_blocks.contains(&span.map(Span::key)) && is_wanted,
            _ => is_wanted,
        }
    });
    findings
}

/// Replaces all the `scaffolding` warnings by one that counts them.
pub(super) fn merge_scaffolding(findings: &mut Vec<Finding>) {
    let blocks: Vec<_> = findings.extract_if(.., |finding| finding.code == Some(Code::Scaffolding)).collect();
    let Some(first) = blocks.first().and_then(|first| first.error.span()) else { return };
    let message =
        format!("{} can never add a move, which seems to be harmless", counted(blocks.len(), "block"));
    let warning = Error::invalid(message).at(first, label_of_first(blocks.len()));
    findings.push(Finding::warning(Code::Scaffolding, warning));
}

/// The label for the one place that a merged warning shows.
pub(super) fn label_of_first(count: usize) -> &'static str {
    if count > 1 { "the first" } else { "" }
}
