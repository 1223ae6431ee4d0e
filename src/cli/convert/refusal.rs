//! Explains why one game is not converted, and what the user can do about it.

use zrf::{
    app::refusal::{names, reasons},
    convert::{Alternatives, Conversion, Discrepancy, ProofStatus, SIDE_NAMES, Status},
    equiv::{Counterexample, Side},
    ir::RuleKind,
    wording::{counted, shortened},
};

use crate::cli::{output, terminal::Diagram};

/// So many reasons are shown with their source. The header of a lossy text lists all.
const MAX_SHOWN: usize = 12;

pub(super) fn explain(title: &str, conversion: &Conversion) {
    let alternatives = conversion.alternatives();
    let reasons = reasons(conversion, &alternatives);
    for reason in reasons.iter().take(MAX_SHOWN) {
        output::report(&reason.error);
        if let Some(others) = &reason.others {
            output::note(format_args!("{}\n", output::wrapped("", others)));
        }
    }
    if reasons.len() > MAX_SHOWN {
        output::note(format_args!("And {} more.", reasons.len() - MAX_SHOWN));
    }
    if let Some(counterexample) = conversion.counterexample() {
        output::note(with_diagram(counterexample));
    }
    output::note(conclusion(title, conversion, &alternatives));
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
    if conversion.refuted_proposals() > 0 {
        let tried = counted(conversion.refuted_proposals(), "definition");
        sentences.push(format!("Sampled play suggested {tried}, which played differently in a random game."));
    }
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
    if conversion.may_convert_from_samples() {
        sentences
            .push("--allow-unproved tries the known rules for sowing, connection, counting and Go.".into());
    }
    sentences.join(" ")
}
