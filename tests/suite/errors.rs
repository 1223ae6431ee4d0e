//! Errors as a user sees them. Each snapshot has the source above the message.

use crate::support::Sandbox;

const HEAD: &str = r#"(game
  (players White Black) (turn-order White Black)
  (board (grid (dimensions ("a/b" (9 0)) ("2/1" (0 9))) (directions (north 0 -1))))
"#;

fn report(source: &str) -> String {
    let output = Sandbox::new().file("game.zrf", source).run(&["moves", "game.zrf"]);
    assert_eq!((output.status, &*output.stdout), (1, ""));
    format!("{source}\n\n{}", output.stderr)
}

fn game_with(sections: &str) -> String {
    report(&format!("{HEAD}  {sections}"))
}

#[test]
fn a_misspelt_name_in_a_chain_of_macros() {
    insta::assert_snapshot!(game_with(
        "(piece (name Rook) (moves (slide north))))

(define slide ((step $1) add))
(define step $1 (verify emtpy?))"
    ));
}

#[test]
fn several_unknown_names_in_one_run() {
    insta::assert_snapshot!(game_with(
        "(board-setup (Whit (Rook a1)) (Black (Rook c3)))
  (piece (name Rook) (moves (nroth add)))
  (loss-condition (White) (captured rook)))"
    ));
}

#[test]
fn several_faulty_forms_in_one_run() {
    insta::assert_snapshot!(game_with(
        "(peice (name Rook))
  (piece (name King) (moves (north (verify) (go home) add)))
  (win-condition (White) (pieces-remaining few)))"
    ));
}

#[test]
fn a_block_without_its_parentheses() {
    insta::assert_snapshot!(game_with(
        "(piece (name Rook) (moves (step north))))\n(define step $1 (verify empty?) add)"
    ));
}

#[test]
fn an_unclosed_parenthesis() {
    insta::assert_snapshot!(game_with(
        "(piece (name Rook)
    (moves
      (north (verify empty? add)
      (north north add)))
  (piece (name King)))"
    ));
}

#[test]
fn a_parenthesis_too_many() {
    insta::assert_snapshot!(game_with("(piece (name Rook)))\n  (piece (name King)))"));
}

#[test]
fn an_unclosed_string() {
    insta::assert_snapshot!(game_with("(title \"Open)\n  (description \"Closed\")\n  (piece (name King)))"));
}

#[test]
fn a_cut_off_file() {
    insta::assert_snapshot!(game_with("(piece (name Rook)\n    (moves (north (ver"));
}

#[test]
fn a_macro_that_calls_itself() {
    insta::assert_snapshot!(game_with("(ping))\n(define ping (pong))\n(define pong (ping))"));
}

#[test]
fn a_missing_include() {
    insta::assert_snapshot!(game_with(r#"(include "gaem.zrf"))"#));
}

#[test]
fn an_endless_loop() {
    insta::assert_snapshot!(game_with(
        "(board-setup (White (Rook a1)))\n  (piece (name Rook) (moves ((while (empty? north) mark) add))))"
    ));
}

#[test]
fn an_axiom_game() {
    insta::assert_snapshot!(game_with(r#"(title "Shell") (engine "Axiom\Axiom.dll"))"#));
}

#[test]
fn a_web_page() {
    insta::assert_snapshot!(report("<!DOCTYPE html>\n<html><body>Not found (404)</body></html>"));
}

#[test]
fn an_illegal_move_in_a_save() {
    let source = "Zillions Save Game File Version 0.02 HH\nRulesFile=chess.zrf\nVariantName=Chess
1. Pawn e2 - e4\n1. Pawn e7 - e5\n2. Knight g1 - g3\n";
    let output = Sandbox::new().sample("chess.zrf").file("game.zsg", source).run(&["replay", "game.zsg"]);
    assert_eq!(output.status, 1);
    insta::assert_snapshot!(format!("{source}\n{}", output.stderr));
}

#[test]
fn what_was_pasted_into_a_definition_is_named() {
    for (text, cause) in
        [("format =\u{A0}1", "no-break space"), ("title = “A”", "smart quotes"), ("```toml", "fence")]
    {
        Sandbox::new().file("game.toml", text).run(&["moves", "game.toml"]).fails(1, cause);
    }
}

#[test]
fn a_save_that_was_pasted_with_no_break_spaces_is_read() {
    let text = "Zillions Save Game File Version 0.02 HH\nRulesFile=zrf-samples/chess.zrf\n1. Pawn e2 - e4\n";
    let sandbox = Sandbox::new().file("game.zsg", text.replace(' ', "\u{A0}"));
    assert_eq!(sandbox.run(&["replay", "game.zsg"]).ok(), "1. Pawn e2 - e4\nongoing\n");
}
