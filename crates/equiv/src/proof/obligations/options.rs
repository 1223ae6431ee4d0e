//! Obligation: every option that can take effect has the same value on both sides, and the teams are the same.

use zrf_rules::{Options, Player, Rules};

use super::Obligations;
use crate::{
    SIDES, Side, Topic,
    observed::{has_hands, has_illegal_moves},
    proof::{Cause, product::ProductSystem, symbolic::SymbolicState},
};

pub fn check(state: &SymbolicState, system: &ProductSystem, obligations: &mut Obligations) {
    let (rules, other) = (state.rules, state.rules[Side::B].options);
    // Every field is named, so that a new one cannot be forgotten here.
    let Options {
        pass_turn,
        pass_partial,
        maximal_captures,
        recycle_captures,
        recycle_promotions,
        selection_screen,
        forces_only_legal_moves,
        attacks_only_by_landing,
        creates_from_store,
        stays_keep_last_move,
        // This is a part of the ground rules, and that of the goals.
        discard_cascades: _,
        include_off_pieces: _,
    } = rules[Side::A].options;

    let on_either_side = |has: fn(&Rules) -> bool| rules.into_iter().any(has);
    let has_chains = system.contexts.iter().any(|context| context.is_chain);
    let reads_reserves = system.reserves.are_read();
    let has_rival_levels = system.priorities.are_several() && on_either_side(has_illegal_moves);
    let asks_for_attacks = !system.attack_tests.is_empty()
        || on_either_side(|rules| rules.roles.values().any(|role| !role.royal.is_empty()));
    let reads_last_step =
        has_chains && on_either_side(|rules| rules.reads_last_move() || rules.repetition.chase.is_some());
    let options = [
        ("pass turn", pass_turn != other.pass_turn),
        ("pass partial", has_chains && pass_partial != other.pass_partial),
        ("maximal captures", has_chains && maximal_captures != other.maximal_captures),
        ("recycle captures", reads_reserves && recycle_captures != other.recycle_captures),
        ("recycle promotions", recycle_promotions != other.recycle_promotions),
        ("selection screen", selection_screen != other.selection_screen),
        (
            "force only legal moves",
            has_rival_levels && forces_only_legal_moves != other.forces_only_legal_moves,
        ),
        (
            "attack only by landing",
            asks_for_attacks && attacks_only_by_landing != other.attacks_only_by_landing,
        ),
        ("create from the hand", reads_reserves && creates_from_store != other.creates_from_store),
        ("stays keep the last move", reads_last_step && stays_keep_last_move != other.stays_keep_last_move),
    ];
    for (name, differs) in options {
        if differs {
            obligations.fail_as_different(Topic::Option(name));
        }
    }
    if on_either_side(mixes_reserves) {
        obligations.fail(Topic::Option("recycle promotions").into(), Cause::TooHard);
    }
    if !have_same_teams(state) {
        obligations.fail_as_different(Topic::Teams);
    }
}

/// No front end combines recycled promotions with hands, and pairing does not compare the order of the two.
fn mixes_reserves(rules: &Rules) -> bool {
    rules.options.recycle_promotions && (rules.options.creates_from_store || has_hands(rules))
}

fn have_same_teams(state: &SymbolicState) -> bool {
    let (rules, players) = (state.rules, &state.matching.players);
    SIDES.into_iter().all(|side| {
        let are_allies_there = |one: Player, other: Player| {
            let counterparts = players.counterpart(side, one).zip(players.counterpart(side, other));
            one == other
                || counterparts.is_some_and(|(one, other)| rules[side.other()].are_allies(one, other))
        };
        let mut teams = rules[side].teams.iter().map(|team| &team.members);
        teams.all(|team| team.iter().all(|&one| team.iter().all(|&other| are_allies_there(one, other))))
    })
}
