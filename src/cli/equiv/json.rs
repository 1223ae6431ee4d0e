use std::path::PathBuf;

use serde_json::{Value, json};
use zrf::{
    Rules, Span,
    internals::equiv::{Comparison, Difference, FailedObligation, Gap, Proof, SIDES, Side, Verdict},
    ir::{Ignored, RuleKind},
};

use super::{matching, uci, wording};

pub(super) fn report(
    rules: [&Rules; 2],
    comparison: &Comparison,
    ignored: Ignored,
    saves: &[[PathBuf; 2]],
) -> Value {
    let doubts = |doubts: &[FailedObligation]| doubts.iter().map(|own| doubt(rules, own)).collect::<Vec<_>>();
    let mut report = match &comparison.verdict {
        Verdict::Equivalent { proof, has_hidden_state } => json!({
            "verdict": "equivalent",
            "proof": if matches!(proof, Proof::Walk { .. }) { "exhaustive" } else { "rules" },
            "caveats": wording::caveat(*has_hidden_state, ignored).as_slice(),
        }),
        Verdict::Unmodelled { doubts: open, .. } => {
            json!({ "verdict": "undecided", "note": null, "unproved": doubts(open), "complete": true })
        }
        Verdict::Different { differences, doubts: open, is_complete } => json!({
            "verdict": "different",
            "differences": (0..).zip(differences).map(|(at, own)| difference(rules, comparison, own, saves.get(at))).collect::<Vec<_>>(),
            "unproved": doubts(open),
            "complete": is_complete,
        }),
        Verdict::Undecided { attempt, obstacle } => json!({
            "verdict": "undecided",
            "note": obstacle.map(wording::obstacle),
            "unproved": doubts(attempt.as_ref().map_or(&[], |attempt| &attempt.doubts)),
            "complete": attempt.as_ref().is_some_and(|attempt| attempt.halt.is_none()),
        }),
    };
    for (kind, groups) in matching::named(rules, comparison) {
        report["matching"][kind] = groups.iter().map(|[a, b]| json!({ "a": a, "b": b })).collect();
    }
    report["ignored"] = ignored.kinds().map(RuleKind::name).collect();
    report["searched"] =
        json!({ "matchings": comparison.effort.matchings, "positions": comparison.effort.positions });
    report
}

fn name(side: Side) -> &'static str {
    ["a", "b"][side]
}

fn place(span: &Span) -> Value {
    let at = |span: &Span| json!({ "file": span.file_name(), "line": span.line(), "column": span.column() });
    let mut place = at(span);
    place["calls"] = span.macro_calls().map(|call| at(call.span())).collect();
    place
}

fn doubt(rules: [&Rules; 2], doubt: &FailedObligation) -> Value {
    json!({
        "rule": wording::rule(rules.map(|rules| &**rules), &doubt.rule),
        "why": wording::cause(rules.map(|rules| &**rules), doubt),
        "place": doubt.rule.span.as_ref().map(place),
    })
}

fn difference(
    rules: [&Rules; 2],
    comparison: &Comparison,
    difference: &Difference,
    saves: Option<&[PathBuf; 2]>,
) -> Value {
    let kind = match difference.gap {
        Gap::Board => "setup",
        Gap::Turn => "turn",
        Gap::Result | Gap::Repetition(_) => "result",
        Gap::Chances => "chances",
        Gap::Move { .. } => "move",
    };
    let sources = difference.citations.iter().map(|citation| {
        json!({ "side": name(citation.side), "role": wording::role(citation.role), "place": place(&citation.span) })
    });
    let mut report = json!({
        "kind": kind,
        "rule": wording::rule(rules.map(|rules| &**rules), &difference.rule),
        "summary": wording::gap(difference),
        "shortest": difference.is_shortest,
        "sources": sources.collect::<Vec<_>>(),
    });
    if let Some(uci) = uci::of(rules, difference, &comparison.matching) {
        report["uci"] = json!({ "moves": uci.moves, "fen": uci.fen, "move": uci.step });
    }
    for side in SIDES {
        let game = &difference.games[side];
        let own = match &difference.gap {
            Gap::Move { side: owner, step, instead } => {
                if *owner == side {
                    Some(step)
                } else {
                    instead.as_ref()
                }
            }
            _ => None,
        };
        report[name(side)] = json!({
            "steps": wording::steps(game).into_iter().map(|(_, text)| text).collect::<Vec<_>>(),
            "move": own.map(|step| game.notation(step)),
            "result": wording::result(game),
            "save": saves.map(|saves| saves[side].to_string_lossy()),
        });
    }
    report
}
