//! What the prover must prove, and what it must refuse. No search comes first that could refute a pair for it.

use super::{Case, edited, is_proved, text_of, walkers};
use crate::support::Toy;

#[track_caller]
fn assert_proved(a: &Toy, b: &Toy) {
    assert!(is_proved(&a.text(), &b.text()));
}

#[track_caller]
fn assert_refused(a: &Toy, b: &Toy) {
    for [a, b] in [[a.text(), b.text()], [b.text(), a.text()]] {
        assert!(!is_proved(&a, &b));
        // The likeliest matching may leave out a square, and then fail for that reason and not for the one under test.
        assert!(!Case::new(&a, &b).matching_by_name().is_proved());
    }
}

fn rider(blocks: &str) -> Toy {
    walkers("White A a2").moves("A", blocks)
}

#[test]
fn a_ride_may_be_spelt_as_leaps() {
    let leaps = "(e (verify not-friend?) add (verify empty?) e (verify not-friend?) add)
                 (e (verify empty?) e (verify empty?) e (verify not-friend?) add)";
    assert_proved(&rider("(e (while empty? add e) (verify enemy?) add)"), &rider(leaps));
    assert_refused(
        &rider("(e (while empty? add e) (verify enemy?) add)"),
        &rider(&leaps.replacen("(verify empty?)", "", 1)),
    );
}

#[test]
fn a_test_that_cannot_fail_where_the_piece_can_stand_is_ignored() {
    let guarded = rider("((verify (not-position? a4)) e (verify empty?) add)");
    assert_proved(&rider("(e (verify empty?) add)"), &guarded);
    assert_refused(
        &rider("(e (verify empty?) add)").moves("A", "(n (verify empty?) add)"),
        &guarded.moves("A", "(n (verify empty?) add)"),
    );
}

#[test]
fn facts_about_the_last_move_make_some_tests_needless() {
    let chess = text_of("chess.zrf");
    assert!(is_proved(
        &chess,
        &edited(&chess, "(and enemy? (piece? Pawn) last-to?)", "(and (piece? Pawn) last-to? (empty? n))")
    ));
    assert!(!is_proved(
        &chess,
        &edited(&chess, "(and enemy? (piece? Pawn) last-to?)", "(and enemy? last-to?)")
    ));
}

#[test]
fn an_attribute_that_is_set_otherwise_matters_only_if_it_is_read() {
    let lit = |value: &str, test: &str| {
        rider(&format!(
            "(e (verify empty?) (set-attribute lit {value}) add) ((verify {test}) n (verify empty?) add)"
        ))
    };
    assert_proved(&lit("true", "true"), &lit("false", "true"));
    assert_refused(&lit("true", "lit"), &lit("(empty? n)", "lit"));
}

#[test]
fn a_move_that_is_never_played_can_still_give_check() {
    let with_gaze = |gaze: &str| {
        let toy = walkers("Black A a3").moves("A", &format!("(move-type gaze) ({gaze} add)"));
        toy.with("(turn-order White (Black walk)) (loss-condition (White) (checkmated K))")
            .moves("K", "(move-type walk) (s (verify empty?) add)")
    };
    assert_proved(&with_gaze("s e"), &with_gaze("e s"));
    assert_refused(&with_gaze("s e"), &with_gaze("s"));
}

#[test]
fn an_attack_test_imagines_a_piece_where_none_can_stand() {
    let toy = |prey: &str| {
        let hunter =
            format!("(s (verify (and enemy? {prey})) (verify (position? d1)) (verify (piece? A)) add)");
        Toy::new("White A a1, Black B d2")
            .moves("A", "((verify (not-attacked? d1)) n add)")
            .moves("B", &hunter)
    };
    assert_refused(&toy("true"), &toy("false"));
}

#[test]
fn stores_are_compared_where_a_rule_reads_them() {
    let stocked = |count: u32| walkers(&format!("White A off {count}"));
    let dropping = |count| stocked(count).drops("A", "((verify empty?) add)");
    assert_proved(&stocked(1), &stocked(2));
    assert_refused(&dropping(1), &dropping(2));
    assert_refused(
        &dropping(1).moves("K", "(ne (verify enemy?) add)").option("recycle captures", "true"),
        &dropping(1).moves("K", "(ne (verify enemy?) add)"),
    );
}

#[test]
fn a_piece_that_is_only_ever_in_store_has_its_drops_compared() {
    let toy = |square: &str| {
        let demoting = walkers("White A a2").moves("A", "(e (verify empty?) (change-type B) capture add)");
        demoting.drops("B", &format!("({square} (verify empty?) add)")).option("recycle captures", "true")
    };
    assert_refused(&toy("c2"), &toy("c3"));
}

#[test]
fn goals_are_compared_as_functions_of_the_position() {
    let goal = |sections: &str| walkers("White A a2").with(sections);
    let apart =
        "(win-condition (White) (absolute-config K (c3))) (win-condition (White) (absolute-config K (b3)))";
    assert_proved(
        &goal(apart),
        &goal("(win-condition (White) (or (absolute-config K (b3)) (absolute-config K (c3))))"),
    );
    assert_proved(
        &goal("(win-condition (White) stalemated)"),
        &goal("(draw-condition (Black) stalemated) (win-condition (White) stalemated)"),
    );

    let [win, draw] = [
        "(win-condition (White) (absolute-config K (c3)))",
        "(draw-condition (White) (absolute-config K (b3)))",
    ];
    assert_refused(&goal(&[win, draw].concat()), &goal(&[draw, win].concat()));
    assert_refused(&goal("(loss-condition (White Black) repetition)"), &goal(""));
}

#[test]
fn a_turn_order_may_be_written_out_twice() {
    let turns = |order: &str| walkers("White A a2").with(&format!("(turn-order {order})"));
    assert_proved(&turns("White Black"), &turns("White Black repeat White Black White Black"));
    assert_refused(&turns("White Black"), &turns("White Black White Black repeat Black White"));
}

#[test]
fn a_random_player_must_have_the_same_chances() {
    let dice = |drops: &str| {
        let toy = Toy::new("?Die A off 9").drops("A", drops);
        toy.with("(players White Black ?Die) (turn-order ?Die White Black)")
    };
    assert_proved(&dice("(a1 add) (b1 add)"), &dice("(b1 (verify true) add) (a1 add)"));
    assert_refused(&dice("(a1 add) (b1 add)"), &dice("(a1 add) (b1 add) (a1 (capture d4) add)"));

    // A third block repeats a drop, and it only counts as another move if it is written differently.
    let third = |effect: &str| dice(&format!("(a1 add) (b1 add) (a1 (verify (empty? d4)) {effect} add)"));
    assert_refused(&third("(capture d4)"), &third(""));
}

#[test]
fn chances_count_the_moves_of_two_pieces_that_are_written_alike() {
    let toy = |effect: &str| {
        Toy::new("?Die A a1, ?Die K b1")
            .moves("A", "((create B b2) add) (n add)")
            .moves("K", &format!("((create B b2) {effect} add)"))
            .with("(players White Black ?Die) (turn-order ?Die White Black)")
    };
    assert_refused(&toy("(capture d4)"), &toy(""));
}

#[test]
fn an_attack_test_depends_on_the_piece_that_asks() {
    let attacker = "((verify (position? d2)) s (verify (and enemy? (piece? A))) add)
                    ((verify (and (position? d2) (last-to? a1))) n add)";
    let original = Toy::new("White A a1, White K b1, Black B d2")
        .moves("A", "((verify (attacked? d1)) (create B b2) add)")
        .moves("K", "((verify (not-attacked? d1)) (create B b2) add)")
        .moves("B", attacker)
        .text();
    let reordered = edited(&original, "a/b/c/d", "b/a/c/d");
    for case in [Case::new(&original, &reordered), Case::new(&reordered, &original)] {
        let case =
            ["a1", "b1", "b2", "d1"].into_iter().fold(case, |case, name| case.matching_squares([name; 2]));
        assert!(!case.is_proved());
    }
}

#[test]
fn merged_types_do_not_share_a_store() {
    let [to_k, to_b] = ["K", "B"].map(|kind| {
        let toy = Toy::new("White A a1, White B off 1").moves("A", &format!("(n (add {kind}))"));
        toy.option("recycle promotions", "true").text()
    });
    for case in [Case::new(&to_k, &to_b), Case::new(&to_b, &to_k)] {
        assert!(
            ![["B", "B"], ["K", "B"], ["K", "K"]].into_iter().fold(case, Case::matching_pieces).is_proved()
        );
    }
}

#[test]
fn a_block_too_large_to_unroll_may_be_the_same_program_in_other_words() {
    let flood = |body: &str| {
        let sweep =
            ["a1", "a2", "a3", "a4", "b1", "b2", "b3", "b4", "c1", "c2", "c3", "c4", "d1", "d2", "d3", "d4"];
        let marking: String = sweep.iter().map(|square| format!("{square} {body}")).collect();
        let reading: String = sweep
            .iter()
            .map(|square| format!("(if (position-flag? seen {square}) (flip {square}))"))
            .collect();
        walkers("White A off 5").drops("A", &format!("((verify empty?) {marking} {reading} back add)"))
    };
    let plain = flood("(if (and not-empty? (not-friend? n)) (set-position-flag seen true))");
    assert_proved(&plain, &flood("(if (or (friend? n) empty?) else (set-position-flag seen true))"));
    assert_refused(&plain, &flood("(if (and not-empty? (enemy? n)) (set-position-flag seen true))"));
}

#[test]
fn the_order_of_two_moves_that_are_written_alike_is_a_rule_if_they_differ() {
    let (creating, copying) = ("((verify (empty? e)) (create e) add)", "(e (verify empty?) add-copy)");
    let toy =
        |blocks: [&str; 2], more: &str| walkers("White A a2").moves("A", &blocks.concat()).moves("K", more);
    let reader = "((verify (last-to? a2)) ne (verify empty?) add)";
    assert_proved(&toy([creating, copying], ""), &toy([copying, creating], ""));
    assert_proved(
        &toy([creating, copying], reader),
        &toy([creating, "((verify (empty? e)) e add-copy)"], reader),
    );
    assert_refused(&toy([creating, copying], reader), &toy([copying, creating], reader));
}

#[test]
fn the_ends_of_a_move_matter_only_if_a_rule_can_see_them() {
    let (creating, copying) = ("((verify (empty? e)) (create e) add)", "(e (verify empty?) add-copy)");
    let toy = |blocks: &[&str], ends: &str| {
        walkers("White A a2")
            .moves("A", &blocks.concat())
            .moves("K", &format!("((verify (and {ends})) ne (verify empty?) add)"))
    };
    // No move of A goes from a2 to d4.
    let (blind, seeing) = ("(last-from? a2) (last-to? d4)", "(last-from? a2) (last-to? b2)");
    for [one, other] in [[&[creating][..], &[copying]], [&[creating, copying], &[copying, creating]]] {
        assert_proved(&toy(one, blind), &toy(other, blind));
        assert_refused(&toy(one, seeing), &toy(other, seeing));
    }
}

#[test]
fn an_effect_that_depends_on_the_position_is_paired_among_many_moves() {
    let with_capture = "(e (verify empty?) (if (enemy? n) (capture n)) add)";
    let in_two = "(e (verify empty?) (verify (enemy? n)) (capture n) add) (e (verify empty?) (verify (not-enemy? n)) add)";
    assert_proved(&rider(with_capture), &rider(&in_two.repeat(12)));
}

#[test]
fn a_player_without_pieces_is_stalemated() {
    let draughts = text_of("draughts.zrf");
    let with = |verdict: &str| {
        draughts.replacen(
            "(loss-condition",
            &format!("({verdict}-condition (Black White) (pieces-remaining 0)) (loss-condition"),
            1,
        )
    };
    assert!(is_proved(&draughts, &with("loss")));
    assert!(!is_proved(&draughts, &with("win")));
}

#[test]
fn a_chain_that_nothing_can_go_on_with_is_a_plain_move() {
    let stop = rider("(e (verify empty?) (add-partial stop))");
    assert_proved(&rider("(e (verify empty?) add)"), &stop);
    assert_refused(&rider("(e (verify empty?) add)"), &rider("(e (verify empty?) add-partial)"));
}

#[test]
fn a_chain_may_end_early_only_where_it_cannot_go_on() {
    let looking = |test: &str| rider(&format!("(e (verify empty?) (if {test} add-partial else add))"));
    let plain = rider("(e (verify empty?) add-partial)");
    assert_proved(&plain, &looking("(empty? e)"));
    assert_proved(&looking("(on-board? e)"), &plain);
    assert_refused(&plain, &looking("(empty? n)"));
    assert_refused(&plain, &looking("(and (empty? e) (empty? n))"));
}

#[test]
fn a_turn_of_the_opening_sees_only_the_pieces_that_can_be_there_by_then() {
    let toy = |order: &str, test: &str| {
        let steps = "(move-type walk) (n (verify empty?) add) (s (verify empty?) add)";
        Toy::new("White K a1, Black K d4, White A off 2, Black A off 2")
            .moves("K", steps)
            .drops("A", &format!("(move-type place) ((verify (and empty? {test})) add)"))
            .with(&format!("(turn-order {order})"))
    };
    let (free, wary) = ("true", "(not-piece? K a2)");
    let is_same = |order| is_proved(&toy(order, free).text(), &toy(order, wary).text());
    assert!(is_same("(White place) (Black place) repeat (White walk) (Black walk)"));
    for order in [
        "(White walk) (Black place) repeat (White walk) (Black walk)",
        "(Black place) (White walk) (Black place) repeat (White walk) (Black walk)",
        "(White place) repeat (White walk) (Black place)",
    ] {
        assert_refused(&toy(order, free), &toy(order, wary));
    }
}

#[test]
fn a_store_that_nothing_is_dropped_from_may_differ() {
    let toy = |effect: &str, drops_of_b: &str| {
        Toy::new("White A a1 off 1, White B h")
            .board("(dummy h)")
            .moves("A", &format!("(n (verify empty?) {effect} add)"))
            .drops("A", "(b1 (verify empty?) add)")
            .drops("B", drops_of_b)
            .option("recycle captures", "true")
            .text()
    };
    let is_same = |drops| Case::new(&toy("", drops), &toy("(capture h)", drops)).is_proved();
    assert!(is_same(""));
    assert!(!is_same("(c1 (verify empty?) add)"));
}
