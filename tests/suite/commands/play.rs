//! `zrf play --terminal`.

use super::race;
use crate::support::{Output, Sandbox, Toy};

fn chess(sandbox: &Sandbox, typed: &str) -> Output {
    sandbox.type_into(&["play", "chess.zrf", "--terminal"], &typed.replace(", ", "\n"))
}

fn toy(toy: Toy, typed: &str) -> String {
    Sandbox::new().file("toy.zrf", toy.text()).type_into(&["play", "toy.zrf", "--terminal"], typed).ok()
}

fn first_board(sample: &str) -> String {
    Sandbox::new().sample(sample).run(&["play", sample, "--terminal"]).ok()
}

#[test]
fn a_game_is_played_to_mate_saved_and_replayed() {
    let sandbox = Sandbox::new().sample("chess.zrf");
    let screen = chess(&sandbox, "f2f3, e5, Pawn g2 - g4, qh4, save mate").ok();
    assert!(screen.contains("Game over: Black wins."), "{screen}");
    assert_eq!(
        sandbox
            .read("mate.zsg")
            .split_inclusive('\n')
            .filter(|line| !line.starts_with(';'))
            .collect::<String>(),
        "Zillions Save Game File Version 0.02 HH\r\nRulesFile=chess.zrf\r\nVariantName=Chess\r\n\
         1. Pawn f2 - f3\r\n1. Pawn e7 - e5\r\n2. Pawn g2 - g4\r\n2. Queen d8 - h4\r\n"
    );
    assert_eq!(sandbox.run(&["replay", "mate.zsg", "--json"]).json()["result"], "Black wins");
}

#[test]
fn boards_are_drawn_from_their_own_geometry() {
    insta::assert_snapshot!(
        ["chess.zrf", "four-in-a-row.zrf", "peg-triangle.zrf"].map(first_board).join("\n")
    );
}

#[test]
fn a_move_that_fits_several_is_picked_from_a_list() {
    let screen = toy(Toy::new("White A a1").moves("A", "(n (add B K))"), "a1a2\n2\n");
    assert!(screen.contains("Which one?\n   1  A a1 - a2 = B\n   2  A a1 - a2 = K\n"), "{screen}");
    assert!(screen.contains("White: A a1 - a2 = K"), "{screen}");
}

#[test]
fn an_illegal_move_is_refused_and_play_goes_on() {
    let output = chess(&Sandbox::new().sample("chess.zrf"), "e2e5, udno, e2e4");
    output.fails(0, "`e2e5` is not a legal move");
    output.fails(0, "did you mean `undo`?");
    assert!(output.stdout.contains("White: Pawn e2 - e4"));
}

#[test]
fn undo_goes_back_over_the_random_movers_reply() {
    let sandbox = Sandbox::new().sample("chess.zrf");
    chess(&sandbox, "random black, e4, undo, d4, save game").ok();
    let saved = sandbox.read("game.zsg");
    let lines: Vec<_> = saved.lines().filter(|line| !line.starts_with(';')).collect();
    assert_eq!((lines[0].rsplit(' ').next(), lines[3], lines.len()), (Some("HC"), "1. Pawn d2 - d4", 5));
}

#[test]
fn a_loaded_game_goes_on_and_can_be_undone() {
    let sandbox = Sandbox::new().sample("chess.zrf");
    chess(&sandbox, "e4, e5, save game").ok();
    let screen = chess(&sandbox, "load game, undo, c5, history").ok();
    assert!(screen.ends_with("1. White: Pawn e2 - e4\n1. Black: Pawn c7 - c5\n"), "{screen}");
}

#[test]
fn save_does_not_replace_another_file_unasked() {
    let sandbox = Sandbox::new().sample("chess.zrf").file("old.zsg", "precious");
    chess(&sandbox, "save old").fails(0, "`save!` replaces it");
    assert_eq!(sandbox.read("old.zsg"), "precious");
    chess(&sandbox, "save! old").ok();
    assert!(sandbox.read("old.zsg").starts_with("Zillions"));
}

#[test]
fn a_new_game_does_not_own_the_file_of_the_last() {
    chess(&Sandbox::new().sample("chess.zrf"), "e4, save game, new, save game")
        .fails(0, "`save!` replaces it");
}

#[test]
fn chess_notation_is_understood() {
    let moves = "e4, d5, exd5, Nf6, Bb5+, Nbd7!, Nc3, e6, Nge2, Be7, O-O, 0-0";
    let output = chess(&Sandbox::new().sample("chess.zrf"), moves);
    assert_eq!(output.stderr, "");
    assert!(output.stdout.contains("Black: King e8 - g8, Rook h8 - f8"), "{}", output.stdout);
}

#[test]
fn a_capture_on_the_way_is_typed_in_the_order_of_the_path() {
    let lion = Toy::new("White A a1, Black B a2 b2")
        .moves("A", "(n capture e add) (ne capture w add) (n capture s add) (add)");
    for (typed, played) in [
        ("a1xa2xb2", "A a1 x b2 x a2"),
        ("a1b2a2", "A a1 x a2 x b2"),
        ("a1a2a1", "A a1: x a2"),
        ("pass", "A a1 - a1"),
    ] {
        assert!(toy(lion.clone(), typed).contains(&format!("White: {played}\n")), "{typed}");
    }
}

#[test]
fn wuxia_is_played_by_the_names_of_its_powers() {
    let moves = "e2\nd7\nNf3\nd7d5\ne2e4\ng8f6\ne4xd5\ngrace\nstrike e4\n";
    let output =
        Sandbox::new().sample("WuxiaChess.zrf").type_into(&["play", "WuxiaChess.zrf", "--terminal"], moves);
    assert!(
        output.stdout.contains("Black: Grace of the Tiger: Pawn fallen x d5, Pawn d5 - e4"),
        "{}",
        output.stdout
    );
    // Its one power is spent.
    output.fails(0, "`strike e4` is not a legal move");
}

#[test]
fn board_all_shows_dummy_pieces() {
    let hiding = || Toy::new("White A a1, White B c3").piece("B", "(dummy)");
    assert!(!toy(hiding(), "board\n").contains("B B"));
    assert!(toy(hiding(), "board all\n").contains("B B"));
}

#[test]
fn random_movers_finish_a_game_and_the_seed_repeats_it() {
    let sandbox = Sandbox::new().sample("draughts.zrf");
    let game =
        |seed| sandbox.run(&["play", "draughts.zrf", "--terminal", "--random", "all", "--seed", seed]).ok();
    assert!(game("1").contains("Game over"));
    assert_eq!(game("1"), game("1"));
    assert_ne!(game("1"), game("2"));
}

#[test]
fn a_random_player_moves_by_itself() {
    let dice = Toy::new("White A a1, ?Dice A d1").moves("A", "(n add)");
    let screen = toy(dice.with("(players White ?Dice) (turn-order ?Dice White)"), "");
    assert!(screen.contains("\nDice: A d1 - d2") && screen.contains("White to move."), "{screen}");
}

#[test]
fn the_screen_shows_translations_and_hides_dummies() {
    let text = race().piece("B", "(dummy)").moves("A", "((create B d4) e add)").text()
        + r#"(translate ("A" "Ant"))"#;
    let screen =
        Sandbox::new().file("toy.zrf", text).type_into(&["play", "toy.zrf", "--terminal"], "a1b1\n").ok();
    assert!(screen.contains("White: Ant a1 - b1\n"), "{screen}");
}

#[test]
fn a_selection_screen_opens_another_game() {
    let menu = Toy::new("White K a1").piece("K", r#"(open "DRAUGHTS.zrf>Giveaway Draughts")"#);
    let sandbox = Sandbox::new().file("menu.zrf", menu.text()).sample("draughts.zrf");
    let screen = sandbox.type_into(&["play", "menu.zrf", "--terminal"], "1\n").ok();
    assert!(screen.contains("\nGiveaway Draughts\n") && screen.contains("to move."), "{screen}");
}

#[test]
fn the_computer_hints_and_takes_a_seat() {
    let output = chess(
        &Sandbox::new().sample("chess.zrf"),
        "time 60000, strength 11, f2f3, e7e5, g2g4, hint, computer black",
    );
    output.fails(0, "`11` is no number from 1 to 10");
    assert!(output.stdout.contains("Try Queen d8 - h4   (wins in 1, depth 1)"), "{}", output.stdout);
    assert!(
        output.stdout.contains("Black: Queen d8 - h4") && output.stdout.contains("Game over: Black wins.")
    );
}

#[test]
fn the_computer_plays_a_puzzle_through() {
    let arguments = ["play", "peg-triangle.zrf", "--terminal", "--computer", "all", "--move-time", "60000"];
    assert!(
        Sandbox::new().sample("peg-triangle.zrf").run(&arguments).ok().contains("Game over: Solver wins.")
    );
}
