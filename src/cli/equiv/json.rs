//! The report of `equiv --json`. `docs/equivalence.md` lists its fields.

use std::path::PathBuf;

use serde_json::{Value, json};
use zrf::{
    Span,
    equiv::{Comparison, Counterexample, Mismatch, NamedGroup, Proof, SIDES, Side, Verdict},
    ir::{Ignored, RuleKind},
};

use zrf::app::equiv_wording as wording;

const SIDE_KEYS: [&str; 2] = ["a", "b"];

pub(super) fn report(comparison: &Comparison, ignored: Ignored, saves: &[[PathBuf; 2]]) -> Value {
    let mut report = match &comparison.verdict {
        Verdict::Equivalent { proof, repetition_timing_may_differ } => json!({
            "verdict": "equivalent",
            "proof": if matches!(proof, Proof::Exhaustive { .. }) { "exhaustive" } else { "rules" },
            "caveats": wording::caveat(*repetition_timing_may_differ, ignored).as_slice(),
        }),
        Verdict::Different { counterexamples, is_complete, .. } => {
            let differences: Vec<_> = (0..)
                .zip(counterexamples)
                .map(|(index, counterexample)| difference(comparison, counterexample, saves.get(index)))
                .collect();
            json!({
                "verdict": "different",
                "differences": differences,
                "unproved": unproved(comparison),
                "complete": is_complete,
            })
        }
        Verdict::Undecided { proved, obstacle, .. } => json!({
            "verdict": "undecided",
            "note": obstacle.map(wording::obstacle),
            "unproved": unproved(comparison),
            "complete": proved.is_complete(),
        }),
    };
    let (matching, statistics) = (comparison.named_matching(), comparison.statistics);
    report["matching"] = json!({
        "players": groups(&matching.players),
        "squares": groups(&matching.squares),
        "pieces": groups(&matching.pieces),
    });
    report["ignored"] = ignored.kinds().map(RuleKind::name).collect();
    report["searched"] = json!({ "matchings": statistics.matchings, "positions": statistics.positions });
    report
}

fn groups(groups: &[NamedGroup]) -> Value {
    groups.iter().map(|group| json!({ "a": group.a, "b": group.b })).collect()
}

fn place(span: &Span) -> Value {
    let location =
        |span: &Span| json!({ "file": span.file_name(), "line": span.line(), "column": span.column() });
    let mut place = location(span);
    place["calls"] = span.macro_calls().map(|call| location(call.span())).collect();
    place
}

fn unproved(comparison: &Comparison) -> Value {
    let rules = comparison.rules().map(|rules| &**rules);
    let obligations = comparison.unproved().iter().map(|obligation| {
        json!({
            "rule": obligation.rule.describe(rules, Side::NAMES),
            "why": wording::cause(rules, obligation),
            "place": obligation.rule.span.as_ref().map(place),
        })
    });
    obligations.collect()
}

fn difference(
    comparison: &Comparison,
    counterexample: &Counterexample,
    saves: Option<&[PathBuf; 2]>,
) -> Value {
    let kind = match counterexample.mismatch {
        Mismatch::Board => "setup",
        Mismatch::Turn => "turn",
        Mismatch::Result | Mismatch::Repetition(_) => "result",
        Mismatch::Chances => "chances",
        Mismatch::Move { .. } => "move",
    };
    let sources = counterexample.citations.iter().map(|citation| {
        json!({ "side": SIDE_KEYS[citation.side], "role": wording::role(citation.role), "place": place(&citation.span) })
    });
    let mut report = json!({
        "kind": kind,
        "rule": counterexample.rule.describe(comparison.rules().map(|rules| &**rules), Side::NAMES),
        "summary": counterexample.summary(Side::NAMES),
        "shortest": counterexample.is_shortest,
        "sources": sources.collect::<Value>(),
    });
    if let Some(uci) = comparison.uci(counterexample) {
        report["uci"] = json!({ "moves": uci.moves, "fen": uci.fen, "move": uci.unmatched_move });
    }
    for side in SIDES {
        let game = &counterexample.games[side];
        report[SIDE_KEYS[side]] = json!({
            "steps": counterexample.steps(side).into_iter().map(|step| step.notation).collect::<Value>(),
            "move": counterexample.mismatch.step_of(side).map(|step| game.notation(step)),
            "result": game.outcome().map_or("ongoing".into(), ToString::to_string),
            "save": saves.map(|saves| saves[side].to_string_lossy()),
        });
    }
    report
}
