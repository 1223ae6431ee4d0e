use super::race;
use crate::support::{Sandbox, Toy};

fn ground(toy: &Toy, arguments: &[&str]) -> String {
    let sandbox = Sandbox::new().file("toy.zrf", toy.text());
    sandbox.run(&[&["debug", "ground", "toy.zrf", "--player", "White"], arguments].concat()).ok()
}

#[test]
fn ground_gives_each_move_with_its_condition_and_source() {
    let sandbox = Sandbox::new().sample("chess.zrf").sample("draughts.zrf").sample("four-in-a-row.zrf");
    let places = [
        ("chess.zrf", "King", "White", "e1"),
        ("chess.zrf", "Pawn", "Black", "b4"),
        ("draughts.zrf", "Man", "Black", "d6"),
        ("four-in-a-row.zrf", "Disc", "Red", "a2"),
    ];
    let show = |(file, piece, player, at)| {
        sandbox.run(&["debug", "ground", file, "--piece", piece, "--player", player, "--at", at]).ok()
    };
    insta::assert_snapshot!(places.map(show).join("\n"));
}

#[test]
fn a_move_to_a_square_that_is_always_full_is_dead() {
    let toy =
        Toy::new("White A a1, Black K p").board("(dummy p)").moves("A", "(p (verify empty?) add) (n add)");
    assert!(ground(&toy, &["--piece", "A", "--at", "a1", "--all"]).contains("a1 - p  if p empty"));
    assert!(!ground(&toy, &["--piece", "A"]).contains(" - p"));
    // It lives again as soon as anything can clear the square.
    assert!(
        ground(&toy.moves("A", "((verify (position? a4)) (capture p) add)"), &["--piece", "A"])
            .contains("a1 - p  if p empty")
    );
}

#[test]
fn a_piece_that_changes_as_it_moves_stands_only_at_home() {
    let toy = Toy::new("White A a1")
        .moves("A", "(n (if (empty? d4) (create K d4)) (change-type B) add)")
        .moves("B", "(n add)");
    let squares = |piece| {
        ground(&toy, &["--piece", piece])
            .lines()
            .filter_map(|line| Some(line.split_once(" on ")?.1.to_owned()))
            .collect::<Vec<_>>()
    };
    assert_eq!(squares("A"), ["a1"]);
    assert_eq!(squares("B"), ["a4", "a3", "a2"]);
}

#[test]
fn a_sweep_with_a_condition_on_each_effect_stays_small() {
    let sweep: String = ["a", "b", "c", "d"]
        .iter()
        .flat_map(|file| {
            (1..=4).map(move |rank| format!("(if (enemy? {file}{rank}) (capture {file}{rank}))"))
        })
        .collect();
    let output = ground(
        &Toy::new("White A a1").moves("A", &format!("({sweep} n add)")),
        &["--piece", "A", "--at", "a1", "--all"],
    );
    assert!(output.contains("a diagram of 31 nodes"), "{output}");
}

#[test]
fn a_move_with_many_paths_is_given_once_with_what_they_share() {
    let block = "(n (verify empty?) (capture d4) (if (enemy? b1) (flip b1)) (if (enemy? b2) (flip b2))
                  (if (enemy? b3) (flip b3)) add)";
    let output = ground(&Toy::new("White A a1").moves("A", block), &["--piece", "A", "--at", "a1", "--all"]);
    let moves: Vec<_> = output.lines().skip(2).filter_map(|line| line.split("  ;").next()).collect();
    assert_eq!(moves, ["    a1 - a2, capture d4  only if a2 empty"]);
}

#[test]
fn a_condition_leaves_out_what_cannot_stand_on_the_square() {
    let toy = Toy::new("White A a1 a2").moves("A", "(n (verify not-enemy?) (verify not-friend?) add)");
    let output = ground(&toy, &["--piece", "A", "--at", "a1"]);
    assert!(output.contains("a1 - a2  if a2 empty  ;"), "{output}");
}

#[test]
fn a_flag_is_forgotten_once_nothing_reads_it() {
    let flags: String = (0..40)
        .map(|n| format!("(set-flag f{n} (empty? b{})) (if (flag? f{n}) (flip c1))", n % 4 + 1))
        .collect();
    let output = ground(
        &Toy::new("White A a1").moves("A", &format!("({flags} n add)")),
        &["--piece", "A", "--at", "a1", "--all"],
    );
    assert!(!output.contains("over budget"), "{output}");
}

#[test]
fn a_block_over_budget_is_named_and_no_move_is_called_dead() {
    let toy = race().moves("B", "((while (empty? d4) mark) add)").with("(board-setup (White (B a1) (K d4)))");
    let output = Sandbox::new()
        .file("toy.zrf", toy.text())
        .run(&["debug", "ground", "toy.zrf", "--piece", "B", "--at", "b2"]);
    output.fails(0, "Dead moves are kept");
    assert!(output.stdout.contains("over budget, and so interpreted"), "{}", output.stdout);
}

#[test]
fn compare_fails_if_there_is_nothing_to_compare() {
    Sandbox::new()
        .file("toy.zrf", "(game)")
        .run(&["debug", "compare", "toy.zrf"])
        .fails(1, "no variant could be played");
}

#[test]
fn compare_names_what_it_could_not_compare() {
    let endless = Toy::new("White A a1").moves("A", "((while (empty? d4) mark) add)");
    let sandbox = Sandbox::new().file("cut.zrf", "(game").file("endless.zrf", endless.text());
    let output = sandbox.run(&["debug", "compare", "cut.zrf", "endless.zrf"]);
    output.fails(0, "cut.zrf: not compared");
    output.fails(0, "endless.zrf #1: a fault of the rules cut short 1 game");
}

#[test]
fn compare_takes_one_variant_alone() {
    let sandbox = Sandbox::new().sample("GladiatrixChess.zrf");
    let compare = |variant| {
        sandbox.run(&["debug", "compare", "GladiatrixChess.zrf", "--positions", "5", "--variant", variant])
    };
    assert_eq!(compare("#2").ok(), "1 variant, 5 positions: the engines differ in 0\n");
    compare("#9").fails(2, "no variant `#9`");
}

#[test]
fn a_block_that_is_always_over_budget_is_given_up() {
    let toy = race().moves("B", "((while (empty? d4) mark) add)").with("(board-setup (White (B a1) (K d4)))");
    let output =
        Sandbox::new().file("toy.zrf", toy.text()).run(&["debug", "ground", "toy.zrf", "--piece", "B"]);
    assert_eq!(output.stdout.matches("over budget, and so interpreted").count(), 8, "{}", output.stdout);
    assert!(output.stdout.contains("tried here only with --at"), "{}", output.stdout);
}

#[test]
fn timings_are_of_the_games_that_were_compared() {
    let sandbox = Sandbox::new().sample("draughts.zrf");
    let lines = sandbox
        .run(&["debug", "compare", "draughts.zrf", "--positions", "5000", "--time", "600000", "--timings"])
        .ok();
    assert_eq!(lines.lines().filter(|line| line.contains("\"fast\":")).count(), 2);
}
