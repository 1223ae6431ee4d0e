//! The report of `equiv` as text: the verdict, the matching, and then a paragraph for each finding.

use std::path::PathBuf;

use zrf::{
    Span,
    equiv::{
        Comparison, Counterexample, Coverage, FailedObligation, Mismatch, SIDES, Side, Statistics, Verdict,
    },
    formats::Format,
    ir::{self, Ignored},
    wording::{counted, grouped, shortened},
};

use crate::cli::{output::wrapped, terminal::Diagram};
use zrf::app::equiv_wording as wording;

/// Lines of a block that are quoted.
const MAX_QUOTED_LINES: usize = 8;
/// Unproved rules that are listed. `--json` has all.
const MAX_LISTED_OBLIGATIONS: usize = 20;
const NO_BREAK_SPACE: &str = "\u{A0}";

pub(super) fn report(comparison: &Comparison, ignored: Ignored, saves: &[[PathBuf; 2]]) -> String {
    let rules = comparison.rules().map(|rules| &**rules);
    let mut paragraphs = vec![headline(&comparison.verdict, ignored), titles(comparison)];
    if comparison.statistics.matchings > 0 {
        paragraphs.push(matching(comparison));
    }
    match &comparison.verdict {
        Verdict::Equivalent { proof, repetition_timing_may_differ } => {
            paragraphs.push(wrapped("Proof: ", &wording::proof(*proof)));
            paragraphs.extend(
                wording::caveat(*repetition_timing_may_differ, ignored).map(|text| wrapped("Caveat: ", text)),
            );
        }
        Verdict::Different { counterexamples, unproved, is_complete } => {
            for (index, found) in counterexamples.iter().enumerate() {
                paragraphs.push(counterexample(comparison, index, found, saves.get(index)));
            }
            let heading = "Not proved the same, though no game was found that shows it:";
            paragraphs.extend(list_unproved(rules, heading, unproved));
            if !is_complete {
                paragraphs.push("More rules may differ: the comparison was cut short.".into());
            }
        }
        Verdict::Undecided { proved, unproved, obstacle } => {
            paragraphs.push(wrapped("Proved: ", &wording::partial_proof(*proved)));
            paragraphs.extend(list_unproved(rules, "Not proved:", unproved));
            paragraphs.extend(obstacle.map(|obstacle| wrapped("Note: ", wording::obstacle(obstacle))));
            paragraphs.push(wrapped("Searched: ", &describe_search(comparison.statistics)));
        }
    }
    paragraphs.join("\n\n")
}

fn headline(verdict: &Verdict, ignored: Ignored) -> String {
    let word = match verdict {
        Verdict::Equivalent { .. } => "equivalent",
        Verdict::Different { .. } => "different",
        Verdict::Undecided { .. } => "undecided",
    };
    match ignored.in_words() {
        Some(kinds) => format!("{word}\napart from {kinds}, which --ignore leaves out"),
        None => word.into(),
    }
}

fn titles(comparison: &Comparison) -> String {
    let title = |side: Side| {
        let (name, rules) = (Side::NAMES[side], comparison.rules()[side]);
        let (title, file) = (shortened(rules.title()), &rules.source().file_name);
        if title.is_empty() { format!("{name}: {file}") } else { format!("{name}: {title} ({file})") }
    };
    SIDES.map(title).join("\n")
}

fn matching(comparison: &Comparison) -> String {
    let matching = comparison.named_matching();
    let rows = [("players", matching.players), ("squares", matching.squares), ("pieces", matching.pieces)]
        .map(|(kind, groups)| wrapped(&format!("  {kind:8} "), &wording::matching(&groups)));
    format!("Matching\n{}", rows.join("\n"))
}

fn describe_search(statistics: Statistics) -> String {
    let covered = match statistics.coverage {
        Coverage::ShorterThan(0 | 1) => String::new(),
        Coverage::ShorterThan(steps) => {
            format!(", among them every game of up to {}", counted(steps - 1, "step"))
        }
        Coverage::Everything => ", among them all that can be reached step by step".into(),
    };
    let advice = if statistics.coverage == Coverage::Everything { "" } else { " --time gives it longer." };
    format!("{} positions{covered}, with no sure difference found.{advice}", grouped(statistics.positions))
}

/// A heading and a bullet for each obligation, or `None` if there are none.
pub(in crate::cli) fn list_unproved(
    rules: [&ir::Rules; 2],
    heading: &str,
    obligations: &[FailedObligation],
) -> Option<String> {
    if obligations.is_empty() {
        return None;
    }
    let mut lines = vec![heading.to_owned()];
    for obligation in obligations.iter().take(MAX_LISTED_OBLIGATIONS) {
        let rule = obligation.rule.describe(rules, Side::NAMES);
        let place =
            obligation.rule.span.as_ref().map(|span| format!(" ({})", span.brief())).unwrap_or_default();
        lines.push(wrapped("  - ", &format!("{rule}{place}: {}", wording::cause(rules, obligation))));
    }
    if obligations.len() > MAX_LISTED_OBLIGATIONS {
        lines.push(format!("  and {} more", obligations.len() - MAX_LISTED_OBLIGATIONS));
    }
    Some(lines.join("\n"))
}

/// Only the first has its board, so that a long list stays a list.
fn counterexample(
    comparison: &Comparison,
    index: usize,
    counterexample: &Counterexample,
    saves: Option<&[PathBuf; 2]>,
) -> String {
    let side = if let Mismatch::Move { side, .. } = counterexample.mismatch { side } else { Side::A };
    let rule = counterexample.rule.describe(comparison.rules().map(|rules| &**rules), Side::NAMES);
    let mut lines = vec![format!("{}. {}", index + 1, capitalised(&rule))];
    lines.extend(game_lines(counterexample, side));
    if let Some(uci) = comparison.uci(counterexample) {
        if !uci.moves.is_empty() {
            lines.push(format!("   UCI moves: {}", uci.moves.join(" ")));
        }
        lines.push(format!("   FEN: {}", uci.fen));
        lines.extend(uci.unmatched_move.map(|step| format!("   The move: {step}")));
    }
    if let Some(kind) = counterexample.rule.topic.ignorable_as() {
        lines.push(format!("   `--ignore {}` leaves this rule out.", kind.name()));
    }
    lines.extend(saves.map(|[a, b]| format!("   Saved as {} and {}", a.display(), b.display())));
    if index == 0 {
        let drawn = if matches!(counterexample.mismatch, Mismatch::Board) { &SIDES[..] } else { &[side] };
        lines.extend(drawn.iter().map(|&side| board(comparison, counterexample, side)));
    }
    for citation in &counterexample.citations {
        let (side, role) = (Side::NAMES[citation.side], wording::role(citation.role));
        lines.push(format!("   {side}: {} {role}", citation.span.brief()));
        lines.extend(quote(&citation.span));
    }
    lines.join("\n").trim_end().into()
}

/// When and how the sides differ, and the steps that lead there.
fn game_lines(counterexample: &Counterexample, side: Side) -> Vec<String> {
    let steps = counterexample.steps(side);
    let moment = match steps.len() {
        0 => "At the start".into(),
        length if counterexample.is_shortest => {
            format!("After {}, the fewest there are", counted(length, "step"))
        }
        length => format!("After {}", counted(length, "step")),
    };
    let mut lines = vec![wrapped("   ", &format!("{moment}, {}.", counterexample.summary(Side::NAMES)))];
    if !steps.is_empty() {
        // No-break spaces keep each step on one line while the list is wrapped.
        let unbreakable: Vec<_> = steps
            .iter()
            .map(|step| format!("{}. {}", step.number, step.plain).replace(' ', NO_BREAK_SPACE))
            .collect();
        let label = format!("   Game in {}: ", Side::NAMES[side]);
        lines.push(wrapped(&label, &unbreakable.join(", ")).replace(NO_BREAK_SPACE, " "));
    }
    lines
}

fn board(comparison: &Comparison, counterexample: &Counterexample, side: Side) -> String {
    let game = &counterexample.games[side];
    let diagram = Diagram::new(comparison.rules()[side], game.position(), game.legal_moves()).text();
    let indented: Vec<_> = diagram.lines().map(|line| format!("   {line}").trim_end().to_owned()).collect();
    format!("\n   The board in {}:\n{}\n", Side::NAMES[side], indented.join("\n"))
}

/// The source with its line numbers, after the outermost macro call that it came through.
fn quote(span: &Span) -> Vec<String> {
    let mut lines = span.macro_calls().last().map(|call| numbered_lines(call.span(), 1)).unwrap_or_default();
    lines.extend(numbered_lines(span, MAX_QUOTED_LINES));
    lines
}

fn numbered_lines(span: &Span, max_lines: usize) -> Vec<String> {
    // In a definition a span is one key or value, which says little without the rest of its line.
    let text = if Format::of_file(span.file_name()).is_some() { span.whole_lines() } else { span.text() };
    let non_blank = (span.line()..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let mut lines: Vec<_> =
        non_blank.map(|(number, line)| format!("   {number:6} | {}", shortened(line.trim()))).collect();
    if lines.len() > max_lines {
        lines.truncate(max_lines);
        lines.push(format!("   {:6} | …", ""));
    }
    lines
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
