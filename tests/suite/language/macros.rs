use zrf::{ErrorKind, RuleFile};

use crate::support::{Playing, Sandbox, Toy, start};

/// The moves of an A on a1, with macros defined after the game.
fn moves(blocks: &str, macros: &str) -> Vec<String> {
    start(&(Toy::new("White A a1").moves("A", blocks).text() + macros)).unwrap().list()
}

#[test]
fn a_call_is_replaced_with_its_parentheses_and_scanned_again() {
    assert_eq!(moves("((twice) add)", "(define twice (once) (once)) (define once n)"), ["A a1 - a3"]);
}

#[test]
fn a_macro_may_write_half_of_an_if() {
    assert_eq!(moves("((if false n (otherwise)) add)", "(define otherwise else e)"), ["A a1 - b1"]);
}

#[test]
fn the_tenth_argument_is_not_the_first_and_a_zero() {
    assert_eq!(moves("(go2 n n n n n n n n n e)", "(define go2 ($1 $10 add))"), ["A a1 - b2"]);
}

#[test]
fn arguments_are_put_into_names() {
    assert_eq!(moves("(jump c 3)", "(define jump ($1$2 add d$2 add))"), ["A a1 - c3", "A a1 - d3"]);
}

#[test]
fn arguments_are_put_into_strings() {
    let text = Toy::new("").text() + r#"(define sized (variant (title "$1 by $1"))) (sized 9)"#;
    assert_eq!(RuleFile::from_text("toy.zrf", &text).unwrap().variants().last().unwrap().title(), "9 by 9");
}

#[test]
fn an_argument_may_be_a_list_or_the_name_of_a_macro() {
    let macros = "(define do (($1) $2 add)) (define up n)";
    assert_eq!(moves("(do up (opposite w))", macros), ["A a1 - b2"]);
}

#[test]
fn extra_arguments_are_ignored() {
    assert_eq!(moves("(step n nonsense (more))", "(define step ($1 add))"), ["A a1 - a2"]);
}

#[test]
fn an_omitted_argument_comes_from_the_enclosing_call() {
    assert_eq!(moves("(outer n e)", "(define outer (inner n)) (define inner ($1 $2 add))"), ["A a1 - b2"]);
}

#[test]
fn an_argument_that_nobody_supplies_is_empty() {
    assert_eq!(moves("(step n)", "(define step ($1 $2 add))"), ["A a1 - a2"]);
}

#[test]
fn a_macro_wins_over_a_keyword_only_in_call_position() {
    assert_eq!(moves("(n (add) add)", "(define add e)"), ["A a1 - b2"]);
}

#[test]
fn every_definition_is_global_and_the_last_wins() {
    let macros = r#"(define step (n add)) (variant (title "Other") (define step (e add)))"#;
    assert_eq!(moves("(step)", macros), ["A a1 - b1"]);
}

#[test]
fn a_macro_may_be_empty() {
    assert_eq!(moves("(nothing) (n (nothing) add)", "(define nothing)"), ["A a1 - a2"]);
}

#[test]
fn recursion_is_an_error() {
    let error =
        start(&(Toy::new("").moves("A", "(a)").text() + "(define a (b)) (define b (a))")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("calls itself"), "{error}");
}

#[test]
fn an_include_is_spliced_in_anywhere_and_is_relative_to_its_file() {
    let sandbox = Sandbox::new()
        .file("toy.zrf", Toy::new("White A a1").moves("A", r#"(n (include "parts\more.inc") add)"#).text())
        .file("parts/more.inc", r#"n (include "last.inc")"#)
        .file("parts/last.inc", "e")
        .file("last.inc", "n");
    assert_eq!(sandbox.run(&["moves", "toy.zrf"]).ok(), "A a1 - b3\n");
}

#[test]
fn version_and_translate_change_neither_rules_nor_notation() {
    let extras = r#"(version "9.9") (translate ("A" "Archer") ("a2" "gate"))"#;
    assert_eq!(moves("(n add)", extras), ["A a1 - a2"]);
}
