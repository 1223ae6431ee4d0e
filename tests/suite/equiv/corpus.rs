//! Our samples against the files of the corpus.

use zrf::{RuleFile, Rules};

use super::{Case, is_proved_from_rules, repetition_timing_may_differ};
use crate::support::{corpus, sample};

const GLADIATRIX: &str = "winther/GladiatrixChess/GladiatrixChess.zrf";

/// Each side is a path and a variant's title.
#[track_caller]
fn assert_proved(sides: [(&str, &str); 2], expects_hidden_state: bool) {
    let load = |(path, title)| Rules::load(RuleFile::open(path).unwrap().variant(title).unwrap()).unwrap();
    let comparison = Case::of(sides.map(load)).within_seconds(100_000).compare();
    assert!(is_proved_from_rules(&comparison));
    assert_eq!(repetition_timing_may_differ(&comparison), expects_hidden_state);
}

#[test]
#[ignore = "needs the corpus"]
fn our_gladiatrix_chess_is_the_inventors() {
    for title in ["Gladiatrix Chess", "Gladiatrix Chess, with Kwaggas"] {
        assert_proved([(&sample("GladiatrixChess.zrf"), title), (&corpus(GLADIATRIX), title)], true);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_personality_is_the_same_game() {
    let path = corpus(GLADIATRIX);
    assert_proved([(&path, "Gladiatrix Chess"), (&path, "Gladiatrix Chess (personality B)")], true);
}

#[test]
#[ignore = "needs the corpus"]
fn our_chess_is_that_of_zillions() {
    assert_proved([(&sample("chess.zrf"), "#1"), (&corpus("classic/examples/Chess.zrf"), "Chess")], false);
}
