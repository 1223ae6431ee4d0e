//! FEN and UCI.

use crate::support::Sandbox;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn chess() -> Sandbox {
    Sandbox::new().sample("chess.zrf")
}

#[test]
fn a_right_to_castle_may_be_given_by_the_file_of_the_rook() {
    let moves = chess().uci_moves("chess.zrf", "4k3/8/8/8/8/8/8/R3K2R w H - 0 1");
    assert!(moves.contains("e1g1") && !moves.contains("e1c1"), "{moves}");
}

#[test]
fn a_fen_sets_the_position() {
    assert_eq!(chess().run(&["perft", "chess.zrf", "3", "--fen", KIWIPETE]).ok().trim(), "97862");
}

#[test]
fn castling_and_en_passant_follow_the_fen() {
    let moves = chess().uci_moves("chess.zrf", "r3k2r/8/8/8/3pP3/8/8/4K3 b q e3");
    assert!(moves.contains("e8c8") && moves.contains("d4e3") && !moves.contains("e8g8"), "{moves}");
}

#[test]
fn the_error_for_an_unknown_letter_in_a_fen_lists_the_letters() {
    chess().run(&["moves", "chess.zrf", "--fen", "8/8/8/8/8/8/8/7Z w"]).fails(2, "the letters are K King");
}

#[test]
fn a_game_from_a_fen_is_saved_whole() {
    let (sandbox, fen) = (chess(), "r3k2r/8/8/8/3pP3/8/8/R3K2R b Kq e3 0 1");
    sandbox
        .type_into(&["play", "chess.zrf", "--terminal", "--fen", fen], "save start\nd4e3\nsave later\n")
        .ok();
    assert_eq!(
        sandbox.run(&["replay", "start.zsg", "--uci", "--fen"]).ok().trim(),
        format!("{fen}\nongoing")
    );
    assert!(
        sandbox
            .run(&["replay", "later.zsg", "--uci", "--fen"])
            .ok()
            .contains("r3k2r/8/8/8/8/4p3/8/R3K2R w Kq -")
    );

    let faulty = sandbox.read("start.zsg").replace("turn 2", "turn 9");
    sandbox
        .file("faulty.zsg", faulty)
        .run(&["replay", "faulty.zsg"])
        .fails(1, "starting position cannot be read");
}

#[test]
fn a_replay_is_printed_in_uci_and_fen() {
    let save = "Zillions Save Game File Version 0.02 HH\nRulesFile=chess.zrf\nVariantName=Chess\n\
                1. Knight g1 - f3\n1. Pawn c7 - c5\n";
    assert_eq!(
        chess().file("game.zsg", save).run(&["replay", "game.zsg", "--uci", "--fen"]).ok(),
        "g1f3 c7c5\nrnbqkbnr/pp1ppppp/8/2p5/8/5N2/PPPPPPPP/RNBQKB1R w KQkq c6 0 2\nongoing\n"
    );
}

#[test]
fn a_game_that_does_not_convert_has_no_fen() {
    Sandbox::new()
        .sample("peg-triangle.zrf")
        .run(&["moves", "peg-triangle.zrf", "--uci"])
        .fails(2, "has no FEN or UCI");
}
