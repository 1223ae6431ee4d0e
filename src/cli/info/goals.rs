//! The goals, counters and hands of a variant, for both forms of output.

use zrf::{
    Rules,
    ir::{CounterPurpose, EndCondition, Goal, Passing, PieceType, Player, Verdict},
    wording::{counter_text, goal_text, sum_text},
};

pub(super) fn verdict(condition: &EndCondition) -> &'static str {
    match condition.verdict {
        Verdict::Win => "win",
        Verdict::Loss => "loss",
        Verdict::Draw => "draw",
        Verdict::Count => "count",
    }
}

/// The goal in words, with the players to whom those words apply. They differ where zones do.
pub(super) fn wordings(rules: &Rules, condition: &EndCondition) -> Vec<(Vec<Player>, String)> {
    let mut wordings: Vec<(Vec<_>, String)> = Vec::new();
    for &player in &condition.players {
        let text = goal_text(rules, &condition.goal, player);
        match wordings.iter_mut().find(|(_, known)| *known == text) {
            Some((players, _)) => players.push(player),
            None => wordings.push((vec![player], text)),
        }
    }
    wordings
}

/// The draws of a definition that need no end condition. ZRF has them in every game, and a puzzle has none.
pub(super) fn default_draws(rules: &Rules) -> Vec<String> {
    if rules.presentation.look.is_none() || rules.sides().count() < 2 {
        return Vec::new();
    }
    let is_default = |goal: Goal| rules.end_conditions.iter().all(|condition| condition.goal != goal);
    let times = rules.repetition.times.filter(|_| is_default(Goal::Repetition));
    let repetition = times.map(|times| format!("otherwise a draw: a position occurs {times} times"));
    let can_be_stuck = rules.options.pass_turn != Passing::Always;
    let stalemate =
        (can_be_stuck && is_default(Goal::Stalemated)).then(|| "otherwise a draw: stalemated".into());
    repetition.into_iter().chain(stalemate).collect()
}

/// How the score is worked out: once if that is alike for all, and otherwise for each side.
pub(super) fn score(rules: &Rules) -> Option<String> {
    let score = rules.score.as_ref()?;
    let texts: Vec<_> = rules.sides().map(|side| sum_text(rules, &score.sum, score.scale, side)).collect();
    if texts.iter().all(|text| *text == texts[0]) {
        return texts.into_iter().next();
    }
    let by_side =
        rules.sides().zip(texts).map(|(side, text)| format!("{}: {text}", &rules.names.players[side]));
    Some(by_side.collect::<Vec<_>>().join("; "))
}

/// What makes a move of the first side illegal, beyond leaving it in check.
pub(super) fn restrictions(rules: &Rules) -> Vec<String> {
    let Some(side) = rules.sides().next() else { return Vec::new() };
    rules.restrictions.iter().map(|restriction| goal_text(rules, &restriction.goal, side)).collect()
}

/// Those that a player can see.
pub(super) fn counters(rules: &Rules) -> Vec<String> {
    let shown = rules.counters.iter().filter(|(_, counter)| counter.purpose != CounterPurpose::Internal);
    shown.map(|(counter, _)| counter_text(rules, counter)).collect()
}

/// The type that a captured piece has in its captor's hand.
pub(super) fn captured_as(rules: &Rules, kind: PieceType) -> Option<&str> {
    let rule = rules.pieces[kind].captured_as.iter().find(|rule| rule.attribute.is_none())?;
    Some(&rules.names.pieces[rule.piece])
}
