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
