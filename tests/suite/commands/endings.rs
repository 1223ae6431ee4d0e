//! Resigning, agreed draws and clocks.

use crate::support::{Output, Sandbox};

fn chess(sandbox: &Sandbox, flags: &[&str], typed: &str) -> Output {
    sandbox.type_into(
        &[&["play", "zrf-samples/chess.zrf", "--terminal"], flags].concat(),
        &typed.replace(", ", "\n"),
    )
}

#[test]
fn a_resignation_ends_the_game_and_is_saved() {
    let sandbox = Sandbox::new();
    let screen = chess(&sandbox, &[], "e4, resign, save game").ok();
    assert!(screen.contains("Black has resigned.\nGame over: White wins."), "{screen}");
    assert_eq!(sandbox.run(&["replay", "game.zsg"]).ok(), "1. Pawn e2 - e4\nWhite wins\n");
}

#[test]
fn undo_takes_back_a_resignation_and_no_move() {
    let screen = chess(&Sandbox::new(), &[], "e4, resign, undo, e5").ok();
    assert!(screen.contains("Black: Pawn e7 - e5"), "{screen}");
}

#[test]
fn a_draw_needs_both_sides_and_a_move_declines_it() {
    let is_drawn =
        |typed| chess(&Sandbox::new(), &[], typed).ok().contains("The players have agreed to a draw.");
    assert_eq!(["draw, e4, draw", "draw, e4", "draw, e4, e5, d4, draw"].map(is_drawn), [true, false, false]);
}

#[test]
fn the_computer_declines_a_draw_at_the_start() {
    let screen = chess(&Sandbox::new(), &["--computer", "black", "--move-time", "20"], "draw").ok();
    assert!(screen.contains("declined") && !screen.contains("Game over"), "{screen}");
}

#[test]
fn clocks_are_shown_and_a_wrong_time_control_is_refused() {
    let screen = chess(&Sandbox::new(), &["--clock", "90+30"], "").ok();
    assert!(screen.contains("90:00"), "{screen}");
    chess(&Sandbox::new(), &["--clock", "soon"], "").fails(2, "5+3");
}
