//! Snapshots of the public AST. Together they hold every keyword.

use zrf::{RuleFile, ast};

fn game(sections: &str) -> ast::Game {
    let file = RuleFile::from_text("f", &format!("(game\n{sections})")).unwrap();
    (*file.default_variant().syntax().unwrap()).clone()
}

/// One line for each item, which reads more easily than one for each field.
fn lines<T: std::fmt::Debug>(source: &str, items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().fold(format!("{source}\n"), |text, item| format!("{text}\n{item:?}"))
}

#[test]
fn sections() {
    let source = r#"(title "T") (default) (description "D") (history "H") (strategy "S")
(music "m.mid") (win-sound "w.wav") (engine "e.dll") (solution "s.zsg")
(option "pass turn" forced) (allow-flipping true)
(players P Q) (turn-order P repeat (Q P t)) (move-priorities t)
(board-setup (P (T a1 off 2)))"#;
    insta::assert_snapshot!(format!("{source}\n\n{:#?}", game(source)));
}

#[test]
fn board() {
    let source = r#"(board (image "b.bmp")
(grid (start-rectangle 1 2 3 4) (dimensions ("a/b" (5 0))) (directions (e 1)))
(positions (p 0 0 9 9))
(links e (b p))
(unlink a (a b))
(kill-positions b)
(dummy p)
(zone (name z) (players P) (positions a))
(symmetry P (e w)))"#;
    insta::assert_snapshot!(lines(source, game(source).board.unwrap().parts));
}

#[test]
fn piece() {
    let source = r#"(piece (name T) (dummy) (help "h") (description "d") (notation "N") (open "o.zrf")
(attribute a true) (image P "1.bmp" "2.bmp")
(moves (move-type t) (n)) (drops ()))"#;
    insta::assert_snapshot!(format!("{source}\n\n{:#?}", game(source).pieces[0]));
}

#[test]
fn instructions() {
    let source = "(piece (name T) (moves (
n (opposite n) (go last-to) mark back from to cascade
(if true n else s) (while false)
capture (flip n) change-owner (change-type T n) (create P T n)
(set-attribute a true) (set-flag f false) (set-position-flag f true n)
(add T) add-copy (add-partial t) add-copy-partial)))";
    let game = game(source);
    insta::assert_snapshot!(lines(source, game.pieces[0].moves[0].body.iter().map(|item| &item.instruction)));
}

#[test]
fn conditions() {
    let source = "(piece (name T) (moves ((verify (and
(or (not true)) (flag? f) empty? not-friend? (enemy? n) neutral? on-board? marked?
last-from? last-to? goal-position? adjacent-to-enemy? (piece? T n) (in-zone? z)
(position? p) (position-flag? f) (attacked? t n) defended? moved)))))";
    let game = game(source);
    let ast::Instruction::Verify(condition) = &game.pieces[0].moves[0].body[0].instruction else { panic!() };
    let ast::Condition::And(operands) = &**condition else { panic!() };
    insta::assert_snapshot!(lines(source, operands));
}

#[test]
fn goals() {
    let source = "(loss-condition (P Q) stalemated)
(draw-condition P repetition)
(loss-condition (P) (checkmated K))
(loss-condition (P) (captured K))
(count-condition (total-piece-count 9))
(win-condition (P) (and (or (not (pieces-remaining 1 T)))))
(win-condition (P) (absolute-config T (not (opponent T)) (a1 z)))
(win-condition (P) (relative-config T n (any-owner T)))";
    insta::assert_snapshot!(lines(source, game(source).end_conditions));
}

#[test]
fn a_span_knows_the_macro_calls_that_it_came_through() {
    let game = game("(define outer (inner)) (define inner (players P))\n(outer)");
    let span = game.players.as_ref().unwrap()[0].span();
    let calls: Vec<_> =
        span.macro_calls().map(|call| format!("{} at {}", call.name(), call.span())).collect();
    assert_eq!(span.to_string(), "f:2:47");
    assert_eq!(calls, ["inner at f:2:15", "outer at f:3:1"]);
}
