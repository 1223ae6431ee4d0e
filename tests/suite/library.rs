//! The contracts of the public API that its examples do not show.

use zrf::{ErrorKind, Game, RuleFile, Rules};

use crate::support::{Playing, Sandbox, Toy, sample, start};

#[test]
fn a_move_from_another_position_is_refused_and_changes_nothing() {
    let mut game = Game::open(sample("chess.zrf")).unwrap();
    let opening = game.find_move("Pawn e2 - e4").unwrap();
    game.play(opening.clone()).unwrap();
    let replies = game.list();
    assert_eq!(game.play(opening).unwrap_err().kind(), ErrorKind::IllegalMove);
    assert_eq!(game.list(), replies);
}

#[test]
fn a_step_into_a_limit_leaves_the_game_as_it_was() {
    let mut game =
        Toy::new("White A a1, Black B d1").moves("A", "(n add)").moves("B", "((while true))").start();
    assert_eq!(game.play(game.legal_moves()[0].clone()).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!((game.pieces(), game.undo()), ("White A a1, Black B d1".into(), None));
}

#[test]
fn undo_forgets_a_repetition() {
    let mut game = Toy::new("").option("pass turn", "true").after(&["Pass"; 4]);
    while game.undo().is_some() {}
    assert_eq!(game.after(&["Pass"; 3]).result(), "ongoing");
}

#[test]
fn a_save_remembers_which_of_two_namesakes_was_played_and_its_edits() {
    let text =
        Toy::new("White A a1").moves("A", "(n add)").text() + r#"(variant (title "Toy") (turn-order White))"#;
    let edited = "Zillions Save Game File Version 0.02 HH\nRulesFile=toy.zrf\nVariantName=Toy\n; variant #2\n(Black B d4)";
    let sandbox = Sandbox::new().file("toy.zrf", text).file("edited.zsg", edited);
    Game::load(sandbox.path("edited.zsg"))
        .unwrap()
        .after(&["A a1 - a2"])
        .save(sandbox.path("game.zsg"))
        .unwrap();

    let game = Game::load(sandbox.path("game.zsg")).unwrap();
    assert_eq!((game.pieces(), game.list()), ("White A a2, Black B d4".into(), vec!["A a2 - a3".into()]));
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let sandbox = Sandbox::new().file("taken.zsg/inside", "");
    assert_eq!(Toy::new("").start().save(sandbox.path("taken.zsg")).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn only_the_variant_that_is_asked_for_is_expanded() {
    let text =
        Toy::new("").text() + r#"(define endless (endless)) (variant (title "Bad") (board (endless)))"#;
    let file = RuleFile::from_text("toy.zrf", &text).unwrap();
    assert!(Rules::load(file.variant("Toy").unwrap()).is_ok());
    assert_eq!(Rules::load(file.variant("Bad").unwrap()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn an_error_holds_every_fault_with_its_place() {
    let error = start(&Toy::new("White A z9").moves("A", "(up add)").text()).unwrap_err();
    assert_eq!(error.iter().map(|error| error.span().unwrap().text()).collect::<Vec<_>>(), ["z9", "up"]);
}

#[test]
fn a_game_can_move_to_another_thread() {
    let game = Game::open(sample("chess.zrf")).unwrap();
    assert_eq!(std::thread::spawn(move || game.perft(1)).join().unwrap().unwrap(), 20);
}
