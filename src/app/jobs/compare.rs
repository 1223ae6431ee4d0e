//! A comparison, as the page reports it.

use crate::{
    Budget, Game, Result,
    app::{
        equiv_wording as wording,
        media::Media,
        protocol::{ComparisonReport, Difference, Position, Stamp},
        stage::Stage,
        view,
    },
    equiv::{self, Comparison, Counterexample, FailedObligation, Options, SIDES, Side, Verdict},
    ir::Ignored,
    session::{Session, Viewer},
    wording::grouped,
};

/// How many differences are shown, and how many steps before the end of each.
const MAX_DIFFERENCES: usize = 8;
const MAX_STEPS: usize = 100;
const MAX_UNPROVED: usize = 20;

pub(super) fn report(games: [&Game; 2], ignored: Ignored, budget: Budget) -> Result<ComparisonReport> {
    let options = Options { ignored, ..Options::default() };
    let comparison = equiv::compare(games[Side::A].rules(), games[Side::B].rules(), &options, budget)?;
    let stages = games.map(|game| Stage::new(game, Media::without_files()));
    let differences = comparison.counterexamples().iter().take(MAX_DIFFERENCES);
    let headline = match comparison.verdict {
        Verdict::Equivalent { .. } => "Proved to be the same game",
        Verdict::Different { .. } => "They are different games",
        Verdict::Undecided { .. } => "Undecided: neither a proof nor a difference was found",
    };
    Ok(ComparisonReport {
        headline: ignored
            .in_words()
            .map_or(headline.into(), |kinds| format!("{headline}, apart from {kinds}")),
        notes: notes(&comparison, ignored),
        differences: differences
            .map(|found| difference(&comparison, &stages, found))
            .collect::<Result<_>>()?,
        scenes: stages.each_ref().map(view::scene),
    })
}

fn notes(comparison: &Comparison, ignored: Ignored) -> Vec<String> {
    let rules = comparison.rules().map(|rules| &**rules);
    let mut notes = Vec::new();
    match &comparison.verdict {
        Verdict::Equivalent { proof, repetition_timing_may_differ } => {
            notes.push(format!("Proof: {}", wording::proof(*proof)));
            notes.extend(wording::caveat(*repetition_timing_may_differ, ignored).map(String::from));
        }
        Verdict::Different { is_complete, .. } => {
            notes.extend(
                (!is_complete).then(|| "More rules may differ: the comparison was cut short.".into()),
            );
        }
        Verdict::Undecided { proved, obstacle, .. } => {
            notes.push(format!("Proved: {}", wording::partial_proof(*proved)));
            notes.extend(obstacle.map(|obstacle| wording::obstacle(obstacle).into()));
            notes.push(format!("Searched: {} positions.", grouped(comparison.statistics.positions)));
        }
    }
    let unproved = |obligation: &FailedObligation| {
        format!(
            "Not proved the same: {}: {}.",
            obligation.rule.describe(rules, Side::NAMES),
            wording::cause(rules, obligation)
        )
    };
    notes.extend(comparison.unproved().iter().take(MAX_UNPROVED).map(unproved));
    notes
}

fn difference(comparison: &Comparison, stages: &[Stage; 2], found: &Counterexample) -> Result<Difference> {
    let games = SIDES.map(|side| comparison.game(found, side));
    let [a, b] = SIDES.map(|side| last_positions(&stages[side], games[side].clone()));
    let citations = found.citations.iter().map(|citation| {
        format!("{}: {} {}.", Side::NAMES[citation.side], citation.span.brief(), wording::role(citation.role))
    });
    Ok(Difference {
        rule: found.rule.describe(comparison.rules().map(|rules| &**rules), Side::NAMES),
        summary: found.summary(Side::NAMES),
        citations: citations.collect(),
        positions: [a?, b?],
        saves: games.each_ref().map(|game| game.saved(None, |_| true)),
    })
}

fn last_positions(stage: &Stage, game: Game) -> Result<Vec<Position>> {
    let steps = game.history().count();
    let mut session = Session::new(game, 0)?;
    let position_after = |events: usize| {
        session.go_to(events)?;
        let position = view::position(stage, session.view(Viewer::Spectator), Stamp::next(), None, false);
        Ok(Position { lines: Vec::new(), ..position })
    };
    (steps.saturating_sub(MAX_STEPS)..=steps).map(position_after).collect()
}
