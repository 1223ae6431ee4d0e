use std::path::PathBuf;

use zrf::{
    Rules, Span,
    internals::equiv::{
        Attempt, Comparison, Difference, FailedObligation, Gap, Obstacle, SIDES, Side, Verdict,
    },
    ir::Ignored,
    wording::{counted, grouped, shortened},
};

use super::{matching, uci, wording};
use crate::cli::{output::wrapped, terminal::Diagram};

/// Lines of a block that are quoted.
const QUOTED_LINES: usize = 8;
/// Rules in doubt that are listed. `--json` has all.
const LISTED_DOUBTS: usize = 20;

pub(super) fn report(
    rules: [&Rules; 2],
    comparison: &Comparison,
    ignored: Ignored,
    saves: &[[PathBuf; 2]],
) -> String {
    let (word, findings) = match &comparison.verdict {
        Verdict::Equivalent { proof, has_hidden_state } => {
            let caveat = wording::caveat(*has_hidden_state, ignored).map(|text| wrapped("Caveat: ", text));
            (
                "equivalent",
                [wrapped("Proof: ", &format!("{}.", wording::proof(proof)))]
                    .into_iter()
                    .chain(caveat)
                    .collect(),
            )
        }
        Verdict::Unmodelled { proof, doubts } => {
            let proved = wrapped("Proved: ", &format!("{}.", wording::proof(proof)));
            (
                "undecided",
                [proved]
                    .into_iter()
                    .chain(unproved(rules.map(|rules| &**rules), "Not proved:", doubts))
                    .collect(),
            )
        }
        Verdict::Different { differences, doubts, is_complete } => {
            let mut parts: Vec<_> = (0..)
                .zip(differences)
                .map(|(at, own)| difference(rules, comparison, at, own, saves.get(at)))
                .collect();
            parts.extend(unproved(
                rules.map(|rules| &**rules),
                "Not proved the same, though no game was found that shows it:",
                doubts,
            ));
            parts.extend(
                (!is_complete).then(|| "More rules may differ: the comparison was cut short.".into()),
            );
            ("different", parts)
        }
        Verdict::Undecided { attempt, obstacle } => {
            ("undecided", undecided(rules, comparison, attempt.as_ref(), *obstacle))
        }
    };
    let titles = SIDES.map(|side| match (shortened(rules[side].title()), &rules[side].source().file_name) {
        (title, file) if title.is_empty() => format!("{side:?}: {file}"),
        (title, file) => format!("{side:?}: {title} ({file})"),
    });
    let matching = matching::named(rules, comparison)
        .map(|(kind, groups)| wrapped(&format!("  {kind:8} "), &matching::summary(&groups)));
    let apart = ignored
        .in_words()
        .map(|kinds| format!("\napart from {kinds}, which --ignore leaves out"))
        .unwrap_or_default();
    let head =
        [format!("{word}{apart}\n\n{}", titles.join("\n")), format!("Matching\n{}", matching.join("\n"))];
    head.into_iter().take(1 + comparison.effort.matchings).chain(findings).collect::<Vec<_>>().join("\n\n")
}

fn undecided(
    rules: [&Rules; 2],
    comparison: &Comparison,
    attempt: Option<&Attempt>,
    obstacle: Option<Obstacle>,
) -> Vec<String> {
    let mut parts = vec![match attempt {
        Some(attempt @ Attempt { halt: None, .. }) => wrapped(
            "Proved: ",
            &format!("{}, and so does all else but what follows.", wording::agreed(attempt)),
        ),
        Some(Attempt { halt: Some(halt), .. }) => format!("Proved: nothing, as {}.", wording::halt(*halt)),
        None => "Proved: nothing.".into(),
    }];
    parts.extend(
        attempt.and_then(|attempt| unproved(rules.map(|rules| &**rules), "Not proved:", &attempt.doubts)),
    );
    parts.extend(obstacle.map(|obstacle| wrapped("Note: ", wording::obstacle(obstacle))));
    let effort = comparison.effort;
    let depth = match effort.depth {
        0 | 1 => String::new(),
        usize::MAX => ", among them all that can be reached step by step".into(),
        depth => format!(", among them every game of up to {}", counted(depth - 1, "step")),
    };
    let advice = if effort.depth == usize::MAX { "" } else { " --time gives it longer." };
    let searched =
        format!("{} positions{depth}, with no sure difference found.{advice}", grouped(effort.positions));
    parts.push(wrapped("Searched: ", &searched));
    parts
}

pub(in crate::cli) fn unproved(
    rules: [&zrf::ir::Rules; 2],
    heading: &str,
    doubts: &[FailedObligation],
) -> Option<String> {
    let listed = doubts.iter().take(LISTED_DOUBTS).map(|doubt| {
        let place = doubt.rule.span.as_ref().map(|span| format!(" ({})", span.brief())).unwrap_or_default();
        wrapped(
            "  - ",
            &format!("{}{place}: {}", wording::rule(rules, &doubt.rule), wording::cause(rules, doubt)),
        )
    });
    let more = (doubts.len() > LISTED_DOUBTS).then(|| format!("  and {} more", doubts.len() - LISTED_DOUBTS));
    (!doubts.is_empty())
        .then(|| [heading.to_owned()].into_iter().chain(listed).chain(more).collect::<Vec<_>>().join("\n"))
}

/// Only the first has its board, so that a long list stays a list.
fn difference(
    rules: [&Rules; 2],
    comparison: &Comparison,
    index: usize,
    difference: &Difference,
    saves: Option<&[PathBuf; 2]>,
) -> String {
    let side = if let Gap::Move { side, .. } = difference.gap { side } else { Side::A };
    let steps = wording::steps(&difference.games[side]);
    let moment = match steps.len() {
        0 => "At the start".into(),
        length if difference.is_shortest => {
            format!("After {}, the fewest there are", counted(length, "step"))
        }
        length => format!("After {}", counted(length, "step")),
    };
    let mut lines = vec![
        format!(
            "{}. {}",
            index + 1,
            capitalised(&wording::rule(rules.map(|rules| &**rules), &difference.rule))
        ),
        wrapped("   ", &format!("{moment}, {}.", wording::gap(difference))),
    ];
    if !steps.is_empty() {
        // A no-break space keeps a step on one line.
        let step = |(number, text): &(usize, String)| format!("{number}. {text}").replace(' ', "\u{A0}");
        let game = wrapped(
            &format!("   Game in {side:?}: "),
            &steps.iter().map(step).collect::<Vec<_>>().join(", "),
        );
        lines.push(game.replace('\u{A0}', " "));
    }
    if let Some(uci) = uci::of(rules, difference, &comparison.matching) {
        lines.extend((!uci.moves.is_empty()).then(|| format!("   UCI moves: {}", uci.moves.join(" "))));
        lines.push(format!("   FEN: {}", uci.fen));
        lines.extend(uci.step.map(|step| format!("   The move: {step}")));
    }
    lines.extend(saves.map(|[a, b]| format!("   Saved as {} and {}", a.display(), b.display())));
    let drawn =
        SIDES.into_iter().filter(|&own| index == 0 && (own == side || matches!(difference.gap, Gap::Board)));
    for (side, game) in drawn.map(|side| (side, &difference.games[side])) {
        let board = Diagram::new(rules[side], game.position(), game.legal_moves()).text();
        lines.push(format!("\n   The board in {side:?}:\n{}\n", indented(&board, "   ")));
    }
    for citation in &difference.citations {
        lines.push(format!(
            "   {:?}: {} {}",
            citation.side,
            citation.span.brief(),
            wording::role(citation.role)
        ));
        lines.push(quoted(&citation.span));
    }
    lines.join("\n").trim_end().into()
}

/// The source with its line numbers, after the outermost call that it came through.
fn quoted(span: &Span) -> String {
    let numbered = |span: &Span, most: usize| {
        let lines = (span.line()..).zip(span.text().lines()).filter(|(_, line)| !line.trim().is_empty());
        let mut lines: Vec<_> =
            lines.map(|(number, line)| format!("   {number:6} | {}", shortened(line.trim()))).collect();
        if lines.len() > most {
            lines.splice(most.., [format!("   {:6} | …", "")]);
        }
        lines
    };
    let call = span.macro_calls().last().map(|call| numbered(call.span(), 1)).unwrap_or_default();
    [call, numbered(span, QUOTED_LINES)].concat().join("\n")
}

fn indented(text: &str, margin: &str) -> String {
    text.lines().map(|line| format!("{margin}{line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
