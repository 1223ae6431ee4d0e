//! Games that show a difference, and steps that only seem to.

use zrf::{
    Outcome,
    equiv::{Coverage, Mismatch, Obstacle, PartialProof, Proof, Role, Side, Topic, Verdict},
};

use super::{Case, compare, edited, is_different, text_of, unmatched_step, walkers};
use crate::support::Toy;

#[test]
fn it_plans_its_way_to_a_rook_that_keeps_its_castling_right_only_when_it_captures() {
    let chess = text_of("chess.zrf");
    let comparison = compare(&chess, &edited(&chess, "(verify enemy?) (arrive)))", "(verify enemy?) add))"));
    let counterexample = &comparison.counterexamples()[0];
    let castling = unmatched_step(counterexample, Side::B).unwrap();
    assert!(castling.starts_with("King e") && castling.contains(" Rook "), "{castling}");
    let steps = counterexample.steps(Side::B).into_iter().map(|step| step.notation);
    assert!(steps.filter(|step| step.starts_with("Rook") && step.contains(" x ")).count() >= 2);
    let line = chess.lines().position(|line| line.starts_with("(define rook-ride")).unwrap() + 1;
    let mut culprits =
        counterexample.citations.iter().filter(|cited| matches!(cited.role, Role::SetsHiddenState(_)));
    assert!(culprits.any(|cited| cited.span.line() == line));
}

#[test]
fn it_lists_each_rule_that_differs_and_the_shortest_game_first() {
    let chess = text_of("chess.zrf");
    let changed = edited(
        &edited(&chess, "(add Queen Rook Bishop Knight)", "(add Queen Rook Bishop)"),
        "(leap nne) ",
        "",
    );
    let comparison = compare(&chess, &changed);
    let [first, others @ ..] = comparison.counterexamples() else { panic!("no counterexample") };
    assert!(first.is_shortest && first.steps(Side::A).is_empty());
    assert_eq!(
        first.rule.describe(comparison.rules().map(|rules| &**rules), Side::NAMES),
        "a move of Knight in A"
    );
    assert_eq!(unmatched_step(first, Side::A).unwrap(), "Knight b1 - c3");
    assert!(
        others
            .iter()
            .filter_map(|other| unmatched_step(other, Side::A))
            .any(|step| step.ends_with("= Knight"))
    );
}

#[test]
fn a_fault_in_a_twin_type_is_blamed_on_its_move_and_not_on_the_setup() {
    let steps = |add: &str, directions: &[&str]| -> String {
        directions.iter().map(|direction| format!("({direction} (verify empty?) {add})")).collect()
    };
    let all = steps("add", &["n", "e", "s", "w"]);
    let plain = Toy::new("White A b2, Black A c3").moves("A", &all);
    let twins =
        Toy::new("White K b2, Black K c3").moves("A", &all).moves("K", &steps("(add A)", &["n", "e", "s"]));
    let comparison = compare(&plain.text(), &twins.text());
    let [first, ..] = comparison.counterexamples() else { panic!("no counterexample") };
    assert_eq!(unmatched_step(first, Side::A).as_deref(), Some("A b2 - a2"));
}

#[test]
fn it_names_the_piece_that_would_give_check() {
    let toy = |reach: &str| {
        let toy = Toy::new("White K a1, Black A b4").moves("K", "(e add) (n add)");
        toy.moves("A", &format!("(w add) ({reach} (verify enemy?) add)"))
            .with("(loss-condition (White) (checkmated K))")
            .text()
    };
    let comparison = compare(&toy("s s s"), &toy("s s s (verify false)"));
    let counterexample = &comparison.counterexamples()[0];
    let attacker = comparison.rules()[Side::A].names.pieces.get("A").unwrap();
    assert_eq!(counterexample.rule.topic, Topic::Moves(Side::A, attacker));
    assert_eq!(counterexample.summary(["the old", "the new"]), "only the new has `K a1 - b1`");
    let roles: Vec<_> = counterexample.citations.iter().map(|cited| (cited.side, cited.role)).collect();
    assert_eq!(
        roles,
        [(Side::B, Role::MakesMove), (Side::A, Role::MakesIllegalMove), (Side::A, Role::GivesCheck)]
    );
}

#[test]
fn it_repeats_a_position_to_show_what_a_repetition_brings() {
    let toy = walkers("White A a2");
    let comparison = compare(&toy.text(), &toy.with("(loss-condition (White Black) repetition)").text());
    let counterexample = &comparison.counterexamples()[0];
    assert!(matches!(counterexample.mismatch, Mismatch::Repetition([true, true])));
    assert_eq!(comparison.game(counterexample, Side::A).outcome(), Some(&Outcome::Draw));
    assert!(matches!(comparison.game(counterexample, Side::B).outcome(), Some(Outcome::Win(_))));
}

#[test]
fn it_solves_a_puzzle_to_reach_its_goal() {
    let pegs = text_of("peg-triangle.zrf");
    let comparison = compare(&pegs, &edited(&pegs, "win-condition", "draw-condition"));
    assert_eq!(comparison.counterexamples()[0].games[Side::B].outcome(), Some(&Outcome::Draw));
}

#[test]
fn a_small_game_is_proved_exhaustively() {
    let race = |blocks: &str| Toy::new("White A a1, Black A d1").moves("A", blocks).text();
    // The invariant does not know that each side has only one piece.
    let comparison = compare(&race("(n add)"), &race("(n (verify not-friend?) add)"));
    assert!(matches!(comparison.verdict, Verdict::Equivalent { proof: Proof::Exhaustive { .. }, .. }));
}

#[test]
fn one_move_in_two_steps_is_no_difference_and_no_proof() {
    let toy =
        |blocks: &str| Toy::new("White A a1, Black B d1").moves("A", blocks).moves("B", "(n add)").text();
    let in_steps =
        "((verify (position? a1)) n (add-partial on)) (move-type on) ((verify (position? a2)) n add)";
    let comparison =
        Case::new(&toy("((verify (position? a1)) n n add)"), &toy(in_steps)).within_seconds(5).compare();
    assert!(matches!(
        comparison.verdict,
        Verdict::Undecided { obstacle: Some(Obstacle::SpuriousCounterexamples), .. }
    ));
}

#[test]
fn steps_that_look_alike_are_not_told_apart_by_a_wrong_guess() {
    let toy = |first: &str, second: &str| {
        let choice = format!(
            "((verify (position? a1)) n (set-attribute {first} true) add (set-attribute {second} true) add)"
        );
        let blocks = format!("{choice} ((verify one) n add) ((verify two) e add)");
        Toy::new("White A a1")
            .moves("A", &blocks)
            .piece("A", "(attribute one false) (attribute two false)")
            .with("(turn-order White)")
            .text()
    };
    let crossed = toy("two", "one")
        .replace("(verify one) n", "(verify two) n")
        .replace("(verify two) e", "(verify one) e");
    assert!(!is_different(&Case::new(&toy("one", "two"), &crossed).within_seconds(5).compare()));
}

#[test]
fn a_weighted_die_is_another_game() {
    let dice = |drops: &str| {
        let toy = Toy::new("?Die A off 1").drops("A", drops).moves("A", "(n add)");
        toy.with("(players White ?Die) (turn-order ?Die (White ?Die))").text()
    };
    let comparison = compare(&dice("(a1 add) (b2 add)"), &dice("(a1 add) (b2 add) (a1 (capture d4) add)"));
    assert!(matches!(comparison.counterexamples()[0].mismatch, Mismatch::Chances));
}

/// No game has nine white pieces, but the prover does not count them.
fn unreachable_goal() -> Case {
    let toy = walkers("White A a2");
    Case::new(&toy.text(), &toy.with("(win-condition (White) (pieces-remaining 9))").text())
}

#[test]
fn undecided_lists_the_failed_obligation_and_how_far_it_searched() {
    let comparison = unreachable_goal().within_seconds(5).compare();
    let Verdict::Undecided { proved, unproved, obstacle } = &comparison.verdict else {
        panic!("it is decided")
    };
    assert!(matches!((proved, obstacle), (PartialProof::AllExceptListed(_), None)));
    assert_eq!(Vec::from_iter(unproved.iter().map(|failed| failed.rule.topic)), [Topic::Goal(Side::B)]);
    assert!(matches!(comparison.statistics.coverage, Coverage::ShorterThan(2..)));
}

#[test]
fn a_spent_budget_gives_undecided() {
    let comparison = unreachable_goal().within_seconds(0).compare();
    assert!(matches!(comparison.verdict, Verdict::Undecided { proved, .. } if !proved.is_complete()));
}

#[test]
fn the_same_seed_and_clock_give_the_same_counterexample() {
    let toy = walkers("White A a2");
    let case =
        Case::new(&toy.text(), &toy.with("(win-condition (White) (absolute-config K (a4 b4)))").text());
    let [first, second] = [(); 2].map(|()| case.compare());
    assert_eq!(first.counterexamples()[0].steps(Side::A), second.counterexamples()[0].steps(Side::A));
    assert_eq!(first.statistics.positions, second.statistics.positions);
}
