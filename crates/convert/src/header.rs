//! The comment at the top of a converted text, which says what differs, what is proved and what is only tested.

use zrf_base::diagnostic::grouped;
use zrf_definition::formats::Format;
use zrf_rules::RuleKind;

use crate::{Discrepancy, Options, ProofStatus, candidate::Outcome};

const LINE_WIDTH: usize = 80;
const REPETITION_CAVEAT: &str =
    "A draw by repetition may fall at another moment, which cannot change who can force a win.";
const STEPS_PASSED_OVER: &str = "The source takes more steps. Those games passed over each forced step that changes \
    nothing in play, and over its last steps once the result is certain.";

/// The paragraphs, each wrapped.
pub(crate) fn guarantees(outcome: &Outcome, options: Options) -> Vec<String> {
    let mut paragraphs = differences(&outcome.discrepancies);
    paragraphs.push(wrapped("", &what_is_proved(outcome, options)));
    if outcome.lifted.as_ref().is_some_and(|lifted| lifted.abstraction.is_some()) {
        paragraphs.push(wrapped("", STEPS_PASSED_OVER));
    }
    if let Some(tested) = options.format.what_is_tested() {
        paragraphs.push(wrapped("", &format!("Only tested: {tested}")));
    }
    #[cfg(feature = "ludii")]
    paragraphs
        .extend(outcome.translation.iter().flat_map(|each| each.notes()).map(|note| wrapped("", &note)));
    let repetition_timing_may_differ =
        outcome.proof == ProofStatus::Complete { repetition_timing_may_differ: true };
    if repetition_timing_may_differ && !options.ignored.has(RuleKind::Repetition) {
        paragraphs.push(wrapped("", REPETITION_CAVEAT));
    }
    paragraphs
}

fn differences(discrepancies: &[Discrepancy]) -> Vec<String> {
    if discrepancies.is_empty() {
        return Vec::new();
    }
    let verb = if discrepancies.iter().any(Discrepancy::is_certain) { "is not" } else { "may not be" };
    let mut paragraphs = vec![format!("This {verb} the same game as its source:")];
    for discrepancy in discrepancies {
        let place = discrepancy.span().map(|span| format!(" ({})", span.brief())).unwrap_or_default();
        paragraphs.push(wrapped("- ", &format!("{discrepancy}{place}")));
    }
    paragraphs
}

fn what_is_proved(outcome: &Outcome, options: Options) -> String {
    if outcome.proof == ProofStatus::Incomplete && options.format == Format::Ludii {
        let ignored = options.ignored.in_words().map(|kinds| format!(", apart from {kinds}"));
        return format!(
            "Nothing is proved. This is a direct translation of the source{}.",
            ignored.unwrap_or_default()
        );
    }
    if outcome.proof == ProofStatus::Incomplete {
        return "Other rules may differ too.".into();
    }
    let is_read_back = options.format.what_is_tested().is_none();
    let claim = if let ProofStatus::Tested(agreement) = outcome.proof {
        let subject = match (is_read_back, outcome.is_tested()) {
            (true, true) => "It",
            (true, false) => "All else",
            (false, true) => "The definition that this text was made from",
            (false, false) => "In all else, the definition that this text was made from",
        };
        let [games, positions] = [agreement.games, agreement.positions].map(grouped);
        format!(
            "Not proved. {subject} agreed with its source in {games} seeded random games, of {positions} positions in all"
        )
    } else {
        String::from(match (is_read_back, outcome.discrepancies.is_empty()) {
            (true, true) => "It is proved to be the same game",
            (true, false) => "All else is proved to be the same",
            (false, true) => "Proved: the definition that this text was made from is the same game",
            (false, false) => "Proved: the definition that this text was made from is the same in all else",
        })
    };
    match options.ignored.in_words() {
        Some(kinds) => format!("{claim}, apart from {kinds}."),
        None => format!("{claim}."),
    }
}

/// With a hanging indent under the bullet. Lines break only at spaces, so that names and paths stay whole.
fn wrapped(bullet: &str, text: &str) -> String {
    let indent = " ".repeat(bullet.len());
    let options = textwrap::Options::new(LINE_WIDTH)
        .initial_indent(bullet)
        .subsequent_indent(&indent)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text, options)
}
