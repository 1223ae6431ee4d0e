//! Explains why one game is not converted, and what the user can do about it.

use zrf::{
    Error,
    convert::{Alternatives, Conversion, Discrepancy, Format, ProofStatus, SIDE_NAMES, Status},
    equiv::{Counterexample, Side},
    ir::RuleKind,
    wording::shortened,
};

use crate::cli::{output, terminal::Diagram};

/// So many reasons are shown with their source. The header of a lossy text lists all.
const MAX_SHOWN: usize = 12;

pub(super) fn explain(title: &str, conversion: &Conversion) {
    let (groups, alternatives) = (grouped_by_reason(conversion.discrepancies()), conversion.alternatives());
    for group in groups.iter().take(MAX_SHOWN) {
        output::report(&diagnostic(group[0], conversion.options().format, &alternatives));
        let mut subjects: Vec<_> = Vec::new();
        for subject in group.iter().filter_map(|discrepancy| discrepancy.subject()) {
            if !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        if let [_, others @ ..] = &subjects[..]
            && !others.is_empty()
        {
            output::note(format_args!(
                "{}\n",
                output::wrapped("", &format!("The same goes for {}.", others.join(", ")))
            ));
        }
    }
    if groups.len() > MAX_SHOWN {
        output::note(format_args!("And {} more.", groups.len() - MAX_SHOWN));
    }
    if let Some(counterexample) = conversion.counterexample() {
        output::note(with_diagram(counterexample));
    }
    output::note(conclusion(title, conversion, &alternatives));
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

fn diagnostic(discrepancy: &Discrepancy, format: Format, alternatives: &Alternatives) -> Error {
    let error = match discrepancy {
        Discrepancy::Unsupported(rule) => Error::invalid(format!("zrf cannot yet convert {rule}")),
        Discrepancy::Loss(loss) => {
            let help = match &alternatives.holding(loss)[..] {
                [] => "no format can hold it".into(),
                formats => format!("these formats can hold it: {}", names(formats)),
            };
            return loss.to_error(format).advice(help);
        }
        _ => {
            let help =
                discrepancy.rule_kind().map(|kind| format!("`--ignore {}` leaves it out", kind.name()));
            Error::invalid(discrepancy.to_string()).advice(help)
        }
    };
    match discrepancy.span() {
        Some(span) => error.at(span, ""),
        None => error,
    }
}

/// The moves that lead to the difference, what differs, and the source's board there.
fn with_diagram(counterexample: &Counterexample) -> String {
    let steps: Vec<_> =
        counterexample.steps(Side::A).iter().map(|step| format!("{}. {}", step.number, step.plain)).collect();
    let moment = if steps.is_empty() { "At the start".into() } else { format!("After {}", steps.join(", ")) };
    let sentence = output::wrapped("", &format!("{moment}, {}:", counterexample.summary(SIDE_NAMES)));
    let game = &counterexample.games[Side::A];
    format!("{sentence}\n\n{}\n", Diagram::new(game.rules(), game.position(), game.legal_moves()).text())
}

fn conclusion(title: &str, conversion: &Conversion, alternatives: &Alternatives) -> String {
    let mut sentences = vec![format!("`{}` is not converted.", shortened(title))];
    let formats = alternatives.holding_everything();
    if !formats.is_empty() {
        sentences.push(format!("These formats can hold all of it: {}.", names(&formats)));
    }
    if conversion.may_convert_lossily() {
        let advice = if conversion.has_nearest_game() {
            "writes the nearest game"
        } else {
            "looks for a game without that rule"
        };
        sentences.push(format!("--lossy {advice}."));
    }
    if let Some(ignored) = conversion.exact_if_ignoring() {
        let kinds: Vec<_> = ignored.kinds().map(RuleKind::name).collect();
        sentences.push(format!("--ignore {} writes it, with all else proved.", kinds.join(",")));
    }
    let is_final = conversion.discrepancies().iter().any(|each| matches!(each, Discrepancy::FullPrison));
    if conversion.status() == Status::Unproved && conversion.proof() == ProofStatus::Incomplete && !is_final {
        sentences.push("--time allows more time.".into());
    }
    if conversion.may_convert_unproved() {
        sentences.push("--allow-unproved writes it if it agrees with its source in random games.".into());
    }
    sentences.join(" ")
}

fn names(formats: &[Format]) -> String {
    formats.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}
