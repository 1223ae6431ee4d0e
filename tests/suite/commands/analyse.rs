//! `zrf analyse` and `zrf replay --pgn`.

use serde_json::json;

use super::save;
use crate::support::{Sandbox, Toy};

fn saved_chess(moves: &str) -> Sandbox {
    let (sandbox, typed) = (Sandbox::new(), format!("{}\nsave game\n", moves.replace(' ', "\n")));
    sandbox.type_into(&["play", "zrf-samples/chess.zrf", "--terminal"], &typed).ok();
    sandbox
}

#[test]
fn a_missed_win_is_a_blunder_and_the_better_move_is_given() {
    let toy = Toy::new("White A a2, Black A d3").moves("A", "(n add) (e add)");
    let toy = toy.with(
        "(win-condition (White) (absolute-config A (a3))) (win-condition (Black) (absolute-config A (d4)))",
    );
    let sandbox = Sandbox::new()
        .file("toy.zrf", toy.text())
        .file("game.zsg", save("toy.zrf", "1. A a2 - b2\n1. A d3 - d4"));
    let report = sandbox.run(&["analyse", "game.zsg", "--json", "--move-time", "20000"]).json();
    let [miss, win] = [0, 1].map(|index| &report["steps"][index]);
    assert_eq!(
        [&miss["judgement"], &miss["better"]["move"], &miss["score"]],
        ["blunder", "A a2 - a3", "loses in 1"]
    );
    assert_eq!([&win["judgement"], &win["expectation"]], [&json!(null), &json!(1.0)]);
    let text = sandbox.run(&["analyse", "game.zsg", "--move-time", "20000"]).ok();
    assert!(
        text.contains("blunder: A a2 - a3 was better (wins in 1)") && text.ends_with("Black wins\n"),
        "{text}"
    );
}

#[test]
fn chess_is_written_as_standard_pgn() {
    let sandbox = saved_chess("e4 Nf6 e5 d7d5 exd6 Nbd7 dxc7 e7e6 cxd8=Q Kxd8 Nf3 Bb4 Bd3 Re8 O-O resign");
    let pgn = sandbox.run(&["replay", "game.zsg", "--pgn"]).ok();
    let (tags, moves) = pgn.split_once("\n\n").unwrap();
    assert!(tags.contains("[Result \"1-0\"]"), "{tags}");
    assert_eq!(
        moves.trim().replace('\n', " "),
        "1. e4 Nf6 2. e5 d5 3. exd6 Nbd7 4. dxc7 e6 5. cxd8=Q+ Kxd8 6. Nf3 Bb4 7. Bd3 Re8 8. O-O 1-0"
    );
}

#[test]
fn pgn_gives_a_shuffled_array_as_fen_and_a_power_in_words() {
    let pgn = |sample: &str, typed: &str| {
        let sandbox = Sandbox::new();
        sandbox
            .type_into(
                &["play", &format!("zrf-samples/{sample}"), "--terminal"],
                &format!("{typed}\nsave game\n"),
            )
            .ok();
        sandbox.run(&["replay", "game.zsg", "--pgn"]).ok().replace('\n', " ")
    };
    let shuffled = pgn("native/chess960.toml", "e2e4");
    assert!(
        shuffled.contains("/pppppppp/8/8/8/8/PPPPPPPP/") && shuffled.ends_with("]  1. e4 * "),
        "{shuffled}"
    );
    let powers = pgn("WuxiaChess.zrf", "a2\nd7\ne2e4\nd7d5\ne4d5\ngrace");
    assert!(powers.contains("3. exd5") && powers.contains("{Grace of the Tiger"), "{powers}");
}

#[test]
fn a_puzzle_has_no_pgn() {
    let sandbox = Sandbox::new();
    sandbox.type_into(&["play", "zrf-samples/peg-triangle.zrf", "--terminal"], "random\nsave game\n").ok();
    sandbox.run(&["replay", "game.zsg", "--pgn"]).fails(1, "only games of two sides");
}
