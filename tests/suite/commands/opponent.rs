//! What the computer makes of the rules. A search here ends by its depth or by a proof, and not by the clock.

use serde_json::Value;

use crate::support::{Sandbox, Toy};

fn figures(sandbox: &Sandbox, rules: &str) -> Value {
    sandbox.run(&["playtest", rules, "--games", "1", "--max-moves", "1", "--move-time", "1", "--json"]).json()
}

fn values(sandbox: &Sandbox, rules: &str) -> Vec<(String, f64)> {
    let value = |piece: &Value| {
        (piece["name"].as_str().unwrap().into(), piece["by_rules"]["value"].as_f64().unwrap())
    };
    figures(sandbox, rules)["pieces"].as_array().unwrap().iter().map(value).collect()
}

/// The last line of thought and the move, in a position of a sample.
fn think(sample: &str, fen: &str, depth: u32) -> (String, String) {
    let script = format!("new\nsetboard {fen}\npost\nst 600\nsd {depth}\ngo\n");
    let shown = Sandbox::new()
        .sample(sample)
        .type_into(&["xboard", sample, "--seed", "1", "--convert-time", "0.001"], &script)
        .ok();
    let (thoughts, moves) = shown.split_once("move ").unwrap_or_else(|| panic!("{shown}"));
    (thoughts.lines().last().unwrap().into(), moves.lines().next().unwrap().into())
}

#[test]
fn chess_pieces_get_their_usual_values() {
    let usual = [("Pawn", 1.0), ("Knight", 3.2), ("Bishop", 3.3), ("Rook", 5.0), ("Queen", 9.5)];
    let found = values(&Sandbox::new().sample("chess.zrf"), "chess.zrf");
    assert_eq!(found.len(), usual.len());
    for ((name, value), (wanted, about)) in found.iter().zip(usual) {
        assert!(name == wanted && (value / about - 1.0).abs() < 0.1, "{found:?}");
    }
}

#[test]
fn a_power_that_works_once_adds_nothing_to_a_value() {
    let found = values(&Sandbox::new().sample("WuxiaChess.zrf"), "WuxiaChess.zrf");
    let value = |name| found.iter().find(|piece| piece.0 == name).unwrap().1;
    assert!(value("Knight") < value("Rook") && value("Rook") < value("Queen"), "{found:?}");
}

#[test]
fn dead_moves_add_nothing_to_a_value() {
    let steps = "(n (verify not-friend?) add) (e (verify not-friend?) add) (s (verify not-friend?) add) (w (verify not-friend?) add)";
    let toy = Toy::new("White A a1, White B b1, Black A d4, Black B c4, Black K p").board("(dummy p)");
    let toy = toy.moves("A", steps).moves("B", &(steps.to_owned() + &"(p (verify empty?) add)".repeat(20)));
    let found = values(&Sandbox::new().file("toy.zrf", toy.text()), "toy.zrf");
    assert_eq!(found, [("A".into(), 1.0), ("B".into(), 1.0)]);
}

#[test]
fn auto_suits_the_search_to_the_game() {
    let method = |sample| figures(&Sandbox::new().sample(sample), sample)["players"][0]["name"].clone();
    let methods = ["chess.zrf", "draughts.zrf", "four-in-a-row.zrf"].map(method);
    assert_eq!(methods, ["auto (alphabeta)", "auto (alphabeta)", "auto (mcts)"]);
}

#[test]
fn alphabeta_announces_a_mate_and_plays_it() {
    let (thought, played) =
        think("chess.zrf", "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 0 1", 6);
    assert_eq!((thought.split(' ').nth(1), &*played), (Some("100002"), "d5f6"));
}

#[test]
fn quiescence_sees_that_a_pawn_is_guarded() {
    assert_ne!(think("chess.zrf", "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1", 1).1, "d1d5");
    assert_eq!(think("chess.zrf", "7k/8/8/3r4/8/8/8/3QK3 w - - 0 1", 1).1, "d1d5");
}

#[test]
fn a_lost_side_takes_a_perpetual_check() {
    let (thought, played) = think("chess.zrf", "6k1/6p1/8/7Q/8/8/qrr5/7K w - - 0 1", 8);
    assert_eq!((thought.split(' ').nth(1), &*played), (Some("0"), "h5e8"));
}

#[test]
fn a_man_is_given_up_to_take_two() {
    let played = think("draughts.zrf", "1m6/8/8/2m1m3/8/2M1M3/5M2/6M1 w - - 0 1", 6);
    assert_eq!(played.1, "e3d4");
}

#[test]
fn mcts_takes_a_win_and_else_blocks_one() {
    assert_eq!(think("four-in-a-row.zrf", "7/7/7/7/ddd4/DDD4 w - - 0 1", 6).1, "D@d1");
    assert_eq!(think("four-in-a-row.zrf", "7/7/7/7/DD5/ddd3D w - - 0 1", 5).1, "D@d1");
}

#[test]
fn alphabeta_holds_a_drawn_game() {
    let sandbox = Sandbox::new().sample("four-in-a-row.zrf");
    let flags =
        ["--variant", "#2", "--games", "4", "--players", "alphabeta", "--move-time", "60000", "--json"];
    assert_eq!(sandbox.run(&[&["playtest", "four-in-a-row.zrf"], &flags[..]].concat()).json()["draws"], 4);
}
