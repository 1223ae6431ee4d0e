//! A conversion, as the page reports it.

use crate::{
    Budget, Result, Rules,
    app::{
        protocol::{ConversionReport, ErrorMessage, not_on_offer},
        refusal::{names, reasons},
        view::error_messages,
    },
    convert::{self, Alternatives, Conversion, Format, Mode, Options, ProofStatus, SIDE_NAMES, Status},
    equiv::Side,
};

pub(super) fn options(format: &str, is_lossy: bool, allows_unproved: bool) -> Result<Options> {
    let format = Format::ALL.into_iter().find(|known| known.name() == format).ok_or_else(not_on_offer)?;
    let mode = if is_lossy { Mode::Lossy } else { Mode::Exact };
    Ok(Options::new(format).with_mode(mode).allowing_unproved(allows_unproved))
}

pub(super) fn report(rules: &Rules, options: Options, budget: Budget) -> Result<ConversionReport> {
    let conversion = convert::convert(rules, options, budget)?;
    let mut report = ConversionReport {
        headline: headline(conversion.status()).into(),
        text: conversion.text().map(String::from),
        extension: options.format.extension().into(),
        notes: Vec::new(),
        reasons: Vec::new(),
    };
    if report.text.is_some() {
        report.notes = conversion.guarantees();
        return Ok(report);
    }
    let alternatives = conversion.alternatives();
    for reason in reasons(&conversion, &alternatives) {
        let with_others = |message: ErrorMessage| {
            let advice = reason.others.iter().chain(&message.advice).cloned().collect::<Vec<_>>().join("\n");
            ErrorMessage { advice: Some(advice).filter(|advice| !advice.is_empty()), ..message }
        };
        report.reasons.extend(error_messages(&reason.error).into_iter().map(with_others));
    }
    report.notes = next_steps(&conversion, &alternatives);
    Ok(report)
}

fn headline(status: Status) -> &'static str {
    match status {
        Status::Exact => "Converted, and proved to be the same game",
        Status::Lossy => "Converted to the nearest game, which is not the same",
        Status::Tested => "Converted and tested, but not proved",
        Status::Translated => "Translated, but not proved",
        Status::Unproved => "Not converted: the proof did not finish",
        _ => "Not converted",
    }
}

fn next_steps(conversion: &Conversion, alternatives: &Alternatives) -> Vec<String> {
    let mut notes = Vec::from_iter(conversion.counterexample().map(|example| {
        let steps = example.steps_for_players(Side::A);
        let moment =
            if steps.is_empty() { "At the start".into() } else { format!("After {}", steps.join("; ")) };
        format!("{moment}, {}.", example.summary_for_players(SIDE_NAMES))
    }));
    let formats = alternatives.holding_everything();
    notes.extend(
        (!formats.is_empty()).then(|| format!("These formats can hold all of it: {}.", names(&formats))),
    );
    let ignored = conversion.exact_if_ignoring().and_then(|ignored| ignored.in_words());
    notes.extend(ignored.map(|kinds| format!("Leave out {kinds}, and all else is proved.")));
    let is_cut_short =
        conversion.status() == Status::Unproved && conversion.proof() == ProofStatus::Incomplete;
    let advice = [
        (conversion.may_convert_lossily(), "“Accept the nearest game” may write one that lacks these rules."),
        (is_cut_short, "More time may finish the proof."),
        (
            conversion.may_convert_unproved(),
            "“Accept a game that is only tested” writes it if it agrees in random games.",
        ),
    ];
    notes.extend(advice.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| text.to_owned()));
    notes
}
