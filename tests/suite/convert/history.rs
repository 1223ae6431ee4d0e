//! Repetition and move limits are kept, or else they are losses.

use super::small;
use crate::support::{Sandbox, Toy};

#[test]
fn a_move_limit_goes_to_fairy_stockfish_and_is_a_loss_elsewhere() {
    let section = "[own:gardner]\nnMoveRuleTypes = -\nstartFen = rnbqk/ppppp/5/PPPPP/RNBQK w - - 80 1\n";
    let sandbox = Sandbox::new().file("v.ini", section);
    sandbox.convert("v.ini", "fairy-stockfish", &["-o", "out.ini"]).ok();
    for line in ["nMoveRule = 50\n", "nMoveRuleTypesWhite = -\n", " 80 1\n"] {
        assert!(sandbox.read("out.ini").contains(line), "{line}");
    }
    sandbox.assert_same("v.ini", "out.ini", &[]);
    for format in ["native", "zrf", "diagram", "sjaak"] {
        sandbox.convert("v.ini", format, &[]).fails(1, "the draw by a move limit");
    }
    assert!(sandbox.convert("v.ini", "native", &["--lossy"]).ok().contains("# - the draw by a move limit"));
    assert!(
        sandbox
            .convert("v.ini", "native", &["--ignore", "move-limit"])
            .ok()
            .contains("apart from move limits")
    );
}

#[test]
fn the_limit_that_sjaak_imposes_is_a_loss() {
    let sandbox = Sandbox::new().file("game.toml", small(""));
    sandbox.convert("game.toml", "sjaak", &[]).fails(1, "--ignore move-limit writes it");
    let text = sandbox.convert("game.toml", "sjaak", &["--ignore", "move-limit"]).ok();
    assert!(text.contains("# Proved: the definition") && text.contains("# Only tested: "), "{text}");
}

#[test]
fn a_repetition_that_would_lose_at_another_moment_is_not_exact() {
    let steps =
        ["n", "e", "s", "w"].map(|way| format!("({way} (verify empty?) (set-attribute moved true) add)"));
    let toy =
        Toy::new("White A a1, Black A d4").piece("A", "(attribute moved false)").moves("A", &steps.concat());
    let sandbox =
        Sandbox::new().file("toy.zrf", toy.with("(loss-condition (White Black) repetition)").text());
    sandbox.convert("toy.zrf", "native", &[]).fails(1, "the moment at which a repetition falls differs");
    assert!(sandbox.convert("toy.zrf", "native", &["--lossy"]).ok().contains("This is not the same game"));
    assert!(
        sandbox
            .convert("toy.zrf", "native", &["--ignore", "repetition"])
            .ok()
            .contains("apart from repetition")
    );
    // FEN does not depend on it.
    assert!(sandbox.run(&["moves", "toy.zrf", "--uci"]).ok().contains("a1a2"));
}

#[test]
fn fairy_stockfish_counts_a_repetition_by_castling_rights_and_we_do_not() {
    let sandbox = Sandbox::new().file("v.ini", "[own:chess]\nnMoveRule = 0\nnFoldValue = loss\n");
    sandbox.convert("v.ini", "native", &[]).fails(1, "the moment of the win by repetition");
    sandbox.convert("v.ini", "native", &["--lossy", "-o", "own.toml"]).ok();
    assert_eq!(sandbox.run(&["equiv", "v.ini", "own.toml", "--time", super::TIME]).status, 3);
    sandbox.convert("own.toml", "fairy-stockfish", &[]).fails(1, "the moment of the win by repetition");
}

#[test]
fn fairy_stockfish_looks_for_no_repetition_beyond_a_move_that_resets_its_clock() {
    let section =
        "[own:gardner]\ncustomPiece1 = n:fDbW\nnMoveRule = 0\nnFoldValue = loss\nnMoveRuleTypes = n\n";
    Sandbox::new().file("v.ini", section).convert("v.ini", "fairy-stockfish", &[]).fails(1, "by repetition");
}
