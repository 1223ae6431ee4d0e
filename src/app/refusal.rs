//! Why a game is not converted, as the command and the page both say it.

use zrf_rules::RuleKind;

use crate::{
    Error,
    convert::{Alternatives, Conversion, Discrepancy, Format},
};

/// One reason, which may hold for several pieces.
pub struct Reason {
    /// About the first of them.
    pub error: Error,
    /// A sentence that names the others.
    pub others: Option<String>,
}

pub fn reasons(conversion: &Conversion, alternatives: &Alternatives) -> Vec<Reason> {
    let reason = |group: Vec<&Discrepancy>| {
        let mut subjects = Vec::new();
        for subject in group.iter().filter_map(|discrepancy| discrepancy.subject()) {
            if !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        Reason {
            error: diagnostic(group[0], conversion.options().format, alternatives),
            others: (subjects.len() > 1).then(|| format!("The same goes for {}.", subjects[1..].join(", "))),
        }
    };
    grouped_by_reason(conversion.discrepancies()).into_iter().map(reason).collect()
}

fn grouped_by_reason(discrepancies: &[Discrepancy]) -> Vec<Vec<&Discrepancy>> {
    let mut groups: Vec<Vec<&Discrepancy>> = Vec::new();
    for discrepancy in discrepancies {
        let has_same_reason = |group: &&mut Vec<&Discrepancy>| {
            discrepancy.subject().is_some() && group[0].summary() == discrepancy.summary()
        };
        match groups.iter_mut().find(has_same_reason) {
            Some(group) => group.push(discrepancy),
            None => groups.push(vec![discrepancy]),
        }
    }
    groups
}

fn how_to_ignore(kind: RuleKind) -> String {
    format!("`--ignore {}` leaves it out", kind.name())
}

fn diagnostic(discrepancy: &Discrepancy, format: Format, alternatives: &Alternatives) -> Error {
    let error = match discrepancy {
        Discrepancy::Unsupported(rule) => Error::invalid(format!("zrf cannot yet convert {rule}")),
        Discrepancy::Loss(loss) => {
            let help = match &alternatives.holding(loss)[..] {
                _ if alternatives.are_unknown() => loss.kind.map(how_to_ignore),
                [] => Some("no format can hold it".into()),
                formats => Some(format!("these formats can hold it: {}", names(formats))),
            };
            return loss.to_error(format).advice(help);
        }
        _ => Error::invalid(discrepancy.to_string()).advice(discrepancy.rule_kind().map(how_to_ignore)),
    };
    match discrepancy.span() {
        Some(span) => error.at(span, ""),
        None => error,
    }
}

pub fn names(formats: &[Format]) -> String {
    formats.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}
