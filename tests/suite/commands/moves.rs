use super::{race, save};
use crate::support::Sandbox;

fn with_variants() -> Sandbox {
    let variant = |title: &str, square: &str| {
        format!("(variant (title \"{title}\") (board-setup (White (A {square}))))")
    };
    let variants = [variant("Big  Race", "b1"), variant("toy", "c1"), variant("toy", "d2")];
    Sandbox::new().file("toy.zrf", race().text() + &variants.concat())
}

#[test]
fn a_variant_is_chosen_by_exact_title_then_by_a_unique_likeness_or_by_number() {
    let sandbox = with_variants();
    let moves = |title| sandbox.run(&["moves", "toy.zrf", "--variant", title]).ok();
    assert_eq!(moves("Toy"), "A a1 - a2\n");
    assert_eq!(moves("toy"), "A c1 - c2\n");
    assert_eq!(moves("bigrace"), "A b1 - b2\n");
    assert_eq!(moves("#4"), "A d2 - d3\n");
}

#[test]
fn an_unknown_or_ambiguous_title_gets_the_list() {
    for title in ["Chess", "TOY", "#5"] {
        with_variants().run(&["moves", "toy.zrf", "--variant", title]).fails(2, "Big  Race");
    }
}

#[test]
fn from_starts_at_the_end_of_a_saved_game() {
    let sandbox = with_variants().file("game.zsg", save("elsewhere.zrf", "1. A a1 - a2"));
    assert_eq!(sandbox.run(&["moves", "toy.zrf", "--from", "game.zsg"]).ok(), "A d1 - d2\n");
}

#[test]
fn a_finished_game_has_no_moves() {
    let sandbox =
        with_variants().file("game.zsg", save("toy.zrf", "1. A a1 - a2\n1. A d1 - d2\n2. A a2 - a3"));
    let output = sandbox.run(&["moves", "game.zsg"]);
    output.fails(0, "White wins");
    assert_eq!(output.stdout, "");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new().sample("chess.zrf");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command(&["moves", "chess.zrf"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}
