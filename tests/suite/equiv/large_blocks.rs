//! Large blocks that are different programs, and are paired by the moves that they generate.

use std::fs;

use zrf::{Budget, RuleFile, Rules, equiv};

use super::{Case, edited, is_proved_from_rules};
use crate::support::sample;

/// A piece that steps, and captures the nearest enemy.
const SNIPER: &str = r#"format = 2
title = "Sniper"

[board]
files = 8
ranks = 8

[pieces.Sniper]
start = "d4"

[pieces.Target]
start = "a1 h1"

[[moves]]
by = "Sniper"
from = "d4"
legs = [
  { step = "n", land = true },
  { nearest = "a1-h8", onto = "enemy Target", do = "capture" },
]
effects = [
  { legs = { step = "n", onto = "enemy", do = "convert" } },
  { legs = { step = "e", onto = "enemy", do = "convert" } },
]
"#;

fn load(name: &str, text: &str) -> Rules {
    Rules::load(RuleFile::from_text(name, text).unwrap().default_variant()).unwrap()
}

/// The sniper against itself with its side effects in the other order, and with this further change.
fn sniper_against(old: &str, new: &str) -> Case {
    let swapped = SNIPER.replace(r#""n", onto"#, "FIRST").replace(r#""e", onto"#, r#""n", onto"#);
    let other = edited(&swapped.replace("FIRST", r#""e", onto"#), old, new);
    Case::of([load("a.toml", SNIPER), load("b.toml", &other)]).matching_by_name()
}

#[test]
fn large_blocks_with_the_same_moves_are_paired() {
    let Case { rules: [a, b], options, .. } = sniper_against(r#"title = "Sniper""#, r#"title = "Other""#);
    let proof = equiv::prove(&a, &b, &options, Budget::UNLIMITED).unwrap().unwrap();
    assert_eq!((proof.paired_blocks, proof.paired_moves), (2, 0));
}

#[test]
fn large_blocks_that_differ_in_a_test_or_an_effect_are_not() {
    for (old, new) in [
        (r#""a1-h8""#, r#""a1-h7 b8-h8""#),
        (r#"land = true"#, r#"land = true, if = { nnn = "piece" }"#),
        (r#""e", onto = "enemy""#, r#""e", onto = "empty or friend""#),
        (r#""enemy Target""#, r#""enemy Sniper""#),
        (r#"do = "capture""#, r#"do = "convert""#),
    ] {
        let Case { rules: [a, b], options, .. } = sniper_against(old, new);
        let proof = equiv::prove(&a, &b, &options, Budget::UNLIMITED).unwrap();
        // The blocks may differ only where play never leads, which another method can show.
        assert!(proof.is_none_or(|proof| proof.paired_blocks == 0), "{new}");
    }
}

/// A piece that steps, and acts on the piece that has just moved.
fn avenger(name: &str, zones: &[(&str, &str)]) -> Rules {
    let mut text = "format = 2\ntitle = \"Avenger\"\n[board]\nfiles = 4\nranks = 4\n".to_owned();
    text += "[pieces.Avenger]\nstart = \"a1\"\n[pieces.Rook]\nstart = \"d1\"\nmoves = \"R\"\n";
    for (zone, effect) in zones {
        text += &format!(
            r#"[[moves]]
by = "Avenger"
legs = [
  {{ step = "n", land = true }},
  {{ start = "last-to", in = "{zone}", onto = "enemy", do = "{effect}" }},
]
"#
        );
    }
    load(name, &text)
}

#[test]
fn blocks_that_go_to_the_last_move_are_paired_as_a_group_only_if_they_have_the_same_moves() {
    let unrolled_moves = |zones: &[(&str, &str)]| {
        let sides = [avenger("a.toml", &[("a1-d4", "capture")]), avenger("b.toml", zones)];
        let Case { rules: [a, b], options, .. } = Case::of(sides).matching_by_name();
        let proof = equiv::prove(&a, &b, &options, Budget::UNLIMITED).unwrap();
        proof.map(|proof| proof.paired_moves)
    };
    let others = ("a1-b4", "capture");
    assert_eq!(unrolled_moves(&[("c1-d4", "capture"), others]), Some(0));
    assert_eq!(unrolled_moves(&[others]), None);
    assert_eq!(unrolled_moves(&[("c1-d4", "convert"), others]), None);
}

#[test]
#[ignore = "takes minutes, so `cargo xtask sweep` runs it"]
fn long_proof_that_the_definition_of_wuxia_chess_is_the_same_game_as_its_zrf() {
    let open = |name| load(name, &fs::read_to_string(sample(name)).unwrap());
    let case = Case::of(["WuxiaChess.zrf", "native/wuxia.toml"].map(open));
    let comparison =
        equiv::compare(&case.rules[0], &case.rules[1], &case.options, Budget::seconds(1_200)).unwrap();
    assert!(is_proved_from_rules(&comparison));
}
