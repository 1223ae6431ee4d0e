//! Repetition and move limits, and what else no verdict may rest on.

use zrf::{
    RuleFile, Rules,
    equiv::{Obstacle, Side, Topic, Verdict},
    ir::RuleKind,
};

use super::{Case, compare, is_different, is_equivalent, is_proved, repetition_timing_may_differ, walkers};
use crate::support::{Sandbox, Toy, bitmap};

const LOSS: &str = "(loss-condition (White Black) repetition)";

/// White's A goes to and fro. With `remembers`, it is another piece for repetition once it has moved.
fn shuttle(toy: Toy, remembers: bool, goal: &str) -> String {
    let set = if remembers { "(set-attribute moved true)" } else { "" };
    let block = |way| format!("({way} (verify (and empty? (in-zone? track))) {set} add)");
    let toy = toy
        .board("(zone (name track) (players White) (positions a2 b2))")
        .piece("A", "(attribute moved false)");
    toy.moves("A", &(block("e") + &block("w"))).with(goal).text()
}

fn tiny() -> Toy {
    Toy::new("White A a2, Black B d4").moves("B", "(d4 (verify empty?) add) (d3 (verify empty?) add)")
}

#[test]
fn where_repetition_decides_its_moment_counts() {
    for toy in [tiny(), walkers("White A a2")] {
        let [a, b] = [false, true].map(|remembers| shuttle(toy.clone(), remembers, LOSS));
        let comparison = compare(&a, &b);
        let counterexample = &comparison.counterexamples()[0];
        assert_eq!(counterexample.rule.topic, Topic::Repetition);
        assert_ne!(counterexample.games[Side::A].outcome(), counterexample.games[Side::B].outcome());
        assert!(!is_proved(&a, &b));
        assert!(is_equivalent(&Case::new(&a, &b).ignoring(RuleKind::Repetition).compare()));
    }
}

#[test]
fn the_same_hidden_state_on_both_sides_is_proved() {
    let text = shuttle(walkers("White A a2"), true, LOSS);
    assert!(is_equivalent(&compare(&text, &text.replace("moved", "used"))));
}

#[test]
fn a_square_that_no_move_depends_on_counts_for_repetition() {
    let plain = shuttle(tiny(), false, LOSS);
    let noting = plain.replace("(e (verify", "(e (create White K d1) (verify");
    assert!(is_different(&Case::new(&plain, &noting).leaving_out("d1").compare()));
}

#[test]
fn where_it_is_a_draw_on_both_sides_its_moment_may_differ() {
    let [a, b] = [false, true].map(|remembers| shuttle(tiny(), remembers, ""));
    assert!(repetition_timing_may_differ(&compare(&a, &b)));
}

#[test]
fn a_move_limit_must_be_the_same_on_both_sides() {
    let sections = "[usual:gardner]\n[said:usual]\nnMoveRule = 50\n[none:usual]\nnMoveRule = 0\n\
                    [longer:usual]\nnMoveRule = 70\n[pawnless:usual]\nnMoveRuleTypes = -\n\
                    [late:usual]\nstartFen = rnbqk/ppppp/5/PPPPP/RNBQK w - - 90 1\n";
    let file = RuleFile::from_text("v.ini", sections).unwrap();
    let case =
        |title| Case::of(["usual", title].map(|title| Rules::load(file.variant(title).unwrap()).unwrap()));
    assert!(is_equivalent(&case("said").compare()));
    for title in ["none", "longer", "pawnless", "late"] {
        let comparison = case(title).compare();
        let topic = comparison.counterexamples()[0].rule.topic;
        assert!(matches!(topic, Topic::MoveLimit(_)), "{title}: {topic:?}");
        assert!(is_equivalent(&case(title).ignoring(RuleKind::MoveLimit).compare()));
    }
}

#[test]
fn the_image_of_the_board_does_not_affect_the_verdict() {
    // The two leave another piece behind on d1, which lies beyond the picture, and which a goal looks at in vain.
    let toy = |left: &str| {
        let toy = Toy::new("White A a1").moves("A", &format!("(n (create {left} d1) add)"));
        toy.board("(image \"board.bmp\")")
            .with("(win-condition (White) (and (absolute-config B (d1)) (total-piece-count 9)))")
            .text()
    };
    let sandbox = Sandbox::new()
        .file("a.zrf", toy("White B"))
        .file("b.zrf", toy("Black B"))
        .file("board.bmp", bitmap(10, 40));
    let load = |name| Rules::load(RuleFile::open(sandbox.path(name)).unwrap().default_variant()).unwrap();
    let mut case = Case::of(["a.zrf", "b.zrf"].map(load));
    let white = case.rules.each_ref().map(|rules| rules.names.players.get("White").unwrap());
    case.options.overrides.match_players(white).unwrap();
    assert!(is_different(&case.compare()));
}

#[test]
fn a_board_too_large_for_the_time_is_not_begun() {
    let labels = |prefix: &str| (0..300).map(|line| format!("{prefix}{line}")).collect::<Vec<_>>().join("/");
    let text =
        Toy::new("White A x0y0").text().replace("a/b/c/d", &labels("x")).replace("4/3/2/1", &labels("y"));
    let comparison = Case::new(&text, &text).within_seconds(1).compare();
    assert_eq!(comparison.statistics.matchings, 0);
    assert!(matches!(comparison.verdict, Verdict::Undecided { obstacle: Some(Obstacle::LargeBoard), .. }));
}
