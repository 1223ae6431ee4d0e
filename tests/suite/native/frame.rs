//! The versions of the format, and its errors about keys and types.

use std::fs;

use zrf::Game;

use super::{document, load, play, refusal, rewritten};
use crate::support::{Playing, sample};

/// White's only capture would expose the king to the rook.
const PINNED_CAPTURE: &str = "title = 'Pin'
[board]
files = 3
ranks = 4
[turns]
must-capture = true
[pieces.King]
royal = true
start = { White = 'a1', Black = 'c4' }
moves = 'rW'
[pieces.Man]
start = { White = 'a2', Black = 'b3' }
moves = 'frF'
[pieces.Rook]
start = { Black = 'a4' }
moves = 'R'
";

fn moves(text: &str) -> Vec<String> {
    Game::new(load(text).unwrap()).unwrap().list()
}

#[test]
fn an_illegal_capture_excludes_other_moves_only_in_format_1() {
    let [old, new] = [1, 2].map(|version| format!("format = {version}\n{PINNED_CAPTURE}"));
    assert!(moves(&old).is_empty());
    assert_eq!(moves(&new), ["King a1 - b1"]);
    for text in [old, new] {
        assert!(rewritten(&text).starts_with("format = 2\n"));
        assert_eq!(moves(&rewritten(&text)), moves(&text));
    }
}

#[test]
fn an_opening_of_format_1_may_have_a_kind_that_is_named_like_a_player() {
    let text = "format = 1\ntitle = 'Kinds'\n[board]\nfiles = 1\nranks = 4\n[turns]\nopening = 'White Black'
        [pieces.Man]\nstart = 'a1'\nmoves = ['fD', { betza = 'fW', kind = 'Black' }]";
    assert_eq!([moves(text), moves(&rewritten(text))], [["Man a1 - a2"]; 2]);
}

#[test]
fn every_sample_keeps_its_moves_when_it_is_written_in_the_current_format() {
    for file in fs::read_dir(sample("native")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let written = rewritten(&text);
        let [mut original, mut copy] = [&text, &written].map(|text| Game::new(load(text).unwrap()).unwrap());
        for ply in 0..20 {
            let legal = original.list();
            assert_eq!(legal.len(), copy.legal_moves().len(), "{written}");
            let Some(chosen) = legal.get(ply * 7 % legal.len().max(1)) else { break };
            // The copy may list the effects of a move in another order.
            copy.play(copy.find_move(chosen).unwrap()).unwrap();
            original = original.after(&[chosen]);
        }
        assert_eq!(original.result(), copy.result(), "{written}");
    }
}

#[test]
fn errors_give_the_valid_forms_the_nearest_key_and_the_version_that_is_needed() {
    let with = |top: &str, board: &str, piece: &str| {
        document(&format!("{top}\n[board]\nfiles = 4\nranks = 4\n{board}\n[pieces.X]\n{piece}\n"))
    };
    let in_format_1 = |text: String| text.replace("format = 2", "format = 1");
    let texts = [
        with("", "", "start = 3"),
        with("", "", "moves = true"),
        with("", "", "moves = ['W', 1.5]"),
        with("", "", "hand = 'two'"),
        with("", "", "promotion = 'Queen'"),
        with("", "wrap = true", ""),
        with("", "shape = 'hexagon'", ""),
        with("", "level = 2", ""),
        with("", "", "stalemate = 'loss'"),
        with("", "drop-limits = { per-file = 1 }", ""),
        with("player = 'Solo'", "", ""),
        in_format_1(with("", "wrap = 'files'", "")),
        in_format_1(with("dice = {}", "", "")),
        in_format_1(with("", "", "moves = ['W', { betza = 'F', roll = 1 }]")),
        with("", "", "").replace("format = 2", "format = 3"),
    ];
    insta::assert_snapshot!(texts.map(|text| refusal(&text)).join("\n"));
}

#[test]
fn each_step_of_the_tutorial_loads_and_the_last_has_drops() {
    let manual = include_str!("../../../docs/native.md");
    let (mut text, mut counts) = (String::new(), Vec::new());
    for block in manual[manual.find("## Tutorial").unwrap()..].split("```toml").skip(1) {
        text += block.split("```").next().unwrap();
        counts.push(moves(&text).len());
    }
    assert_eq!((counts[0], counts.len()), (3, 4));
    let game = play(Game::new(load(&text).unwrap()).unwrap(), "d2-d3 d6-d5 d3-d4 d5xd4 b1-b2");
    assert!(game.list().contains(&"Black Pawn d3".to_owned()), "{:?}", game.list());
    assert!(!game.list().contains(&"Black Pawn b1".to_owned()), "{:?}", game.list());
}
