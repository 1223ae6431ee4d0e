//! A comparison, as the page reports it.

use std::collections::BTreeSet;

use crate::{
    Budget, Game, Result,
    app::{
        equiv_wording as wording,
        media::Media,
        protocol::{ComparisonReport, Difference, Position, Stamp},
        stage::Stage,
        view,
    },
    equiv::{self, Comparison, Counterexample, FailedObligation, NamedGroup, Options, SIDES, Side, Verdict},
    ir::{Id, Ignored},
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
        matching: matching(&comparison),
        notes: notes(&comparison, ignored),
        differences: differences
            .map(|found| difference(&comparison, &stages, found))
            .collect::<Result<_>>()?,
        scenes: stages.each_ref().map(view::scene),
    })
}

/// A verdict is about one matching, and the names in a difference make no sense without it.
fn matching(comparison: &Comparison) -> Vec<String> {
    let named = comparison.named_matching();
    let rows = [("Players", named.players), ("Squares", named.squares), ("Pieces", named.pieces)];
    let renames = |groups: &[NamedGroup]| {
        groups.iter().any(|NamedGroup { a, b }| !a.is_empty() && !b.is_empty() && a != b)
    };
    let rows = rows.into_iter().filter(|(_, groups)| comparison.statistics.matchings > 0 && renames(groups));
    rows.map(|(kind, groups)| format!("{kind}: {}", wording::matching(&groups))).collect()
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
    let unproved: BTreeSet<_> = comparison.unproved().iter().map(unproved).collect();
    notes.extend(unproved.into_iter().take(MAX_UNPROVED));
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
        summary: found.summary_for_players(Side::NAMES),
        citations: citations.collect(),
        positions: [a?, b?],
        unmatched: SIDES.map(|side| {
            let leg = found.mismatch.step_of(side)?.primary_leg()?;
            Some((leg.from.map(Id::index), leg.to.index()))
        }),
        saves: games.each_ref().map(|game| game.saved(None, |_| true)),
    })
}

fn last_positions(stage: &Stage, game: Game) -> Result<Vec<Position>> {
    let steps = game.history().count();
    let mut session = Session::new(game, 0)?;
    session.reveal_secrets();
    let position_after = |events: usize| {
        session.go_to(events)?;
        let position = view::position(stage, session.view(Viewer::Spectator), Stamp::next(), None, false);
        Ok(Position { lines: Vec::new(), ..position })
    };
    (steps.saturating_sub(MAX_STEPS)..=steps).map(position_after).collect()
}
