//! One warning where there would be forty that say the same.

use rustc_hash::FxHashSet;
use zrf_base::diagnostic::{Error, counted, shortened};

use super::{Code, Finding};

/// Missing pictures that are named.
const NAMED_PICTURES: usize = 4;

/// Drops what is not heard, each warning about a name that has had one, and the scaffolding that is a dead block.
pub(super) fn without_repeats(
    findings: impl Iterator<Item = Finding>,
    mut is_heard: impl FnMut(&Finding) -> bool,
) -> Vec<Finding> {
    let mut findings: Vec<_> = findings.collect();
    findings.sort_by_key(|finding| finding.code);
    let (mut messages, mut dead) = (FxHashSet::default(), FxHashSet::default());
    findings.retain(|finding| {
        let text = finding.error.span().map(|span| span.key());
        match finding.code {
            Some(Code::UnsetFlag | Code::UnknownMoveType | Code::OurChoice) => {
                is_heard(finding) && messages.insert(finding.error.to_string())
            }
            Some(Code::DeadBlock) => dead.insert(text) && is_heard(finding),
            Some(Code::Scaffolding) => !dead.contains(&text) && is_heard(finding),
            _ => is_heard(finding),
        }
    });
    findings
}

/// Makes one warning of all the scaffolding, and one of all the missing pictures.
pub(super) fn gathered(mut findings: Vec<Finding>) -> Vec<Finding> {
    for code in [Code::Scaffolding, Code::MissingPicture] {
        let alike: Vec<_> = findings.extract_if(.., |finding| finding.code == Some(code)).collect();
        let Some(first) = alike.first().and_then(|first| first.error.span()) else { continue };
        let warning = if code == Code::Scaffolding {
            Error::invalid(format!(
                "{} can never add a move, which seems to be harmless",
                counted(alike.len(), "block")
            ))
        } else {
            let mut lines: Vec<_> = alike
                .iter()
                .take(NAMED_PICTURES)
                .map(|one| shortened(&one.error.to_string()).into_owned())
                .collect();
            lines.extend((alike.len() > NAMED_PICTURES).then(|| "…".into()));
            lines.push("--assets names a Zillions folder to look in".into());
            Error::invalid(format!("cannot find {}", counted(alike.len(), "picture")))
                .advice(lines.join("\n"))
        };
        findings.push(Finding::warning(
            code,
            warning.at(first, if alike.len() > 1 { "the first" } else { "" }),
            &None,
        ));
    }
    findings.sort_by_key(|finding| finding.code);
    findings
}
