use zrf::RuleFile;

use crate::support::{Playing, Toy, start};

fn description(written: &str) -> zrf::ast::Text {
    let text = Toy::new("").with(&format!("(description \"{written}\")")).text();
    let game = RuleFile::from_text("toy.zrf", &text).unwrap().default_variant().syntax().unwrap();
    game.description.clone().unwrap()
}

#[test]
fn a_comment_runs_to_the_end_of_its_line() {
    assert_eq!(Toy::new("White A a1").moves("A", "(n; e ) \"\n add)").list(), ["A a1 - a2"]);
}

#[test]
fn a_name_may_start_with_a_digit_or_a_sign() {
    let toy = Toy::new("White A 1st").board("(dummy 1st -x _y ?z)").moves("A", "(-x add _y add ?z add)");
    assert_eq!(toy.list(), ["A 1st - -x", "A 1st - ?z", "A 1st - _y"]);
}

#[test]
fn names_are_case_sensitive() {
    let toy = Toy::new("White A a1").board("(dummy N)").moves("A", "(n add) (N add)");
    assert_eq!(toy.list(), ["A a1 - N", "A a1 - a2"]);
}

#[test]
fn a_string_has_no_escapes_and_no_comments() {
    assert_eq!(description(r"a\n; (b\").as_str(), r"a\n; (b\");
}

#[test]
fn prose_is_shown_with_its_own_line_breaks() {
    assert_eq!(description("one\n  two\n\nthree\\`four`").displayed(), "one two\nthree\n\"four\"");
}

#[test]
fn any_line_end_ends_a_comment() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = format!("; remark\n{}", Toy::new("White A a1").moves("A", "(n add)").text());
        assert_eq!(start(&text.replace('\n', line_end)).unwrap().list(), ["A a1 - a2"]);
    }
}

#[test]
fn missing_pictures_and_sounds_are_no_fault() {
    let toy = Toy::new("White A a1")
        .board(r#"(image "images\\gone.bmp")"#)
        .piece("A", r#"(image White "a.bmp" "b.bmp" Black "") (moves (n add))"#)
        .with(r#"(move-sound "Audio\Gone.wav") (win-sound "") (music "gone.mid")"#);
    assert_eq!(toy.list(), ["A a1 - a2"]);
}
