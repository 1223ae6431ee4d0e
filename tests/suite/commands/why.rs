use zrf::{Game, lint};

use crate::support::{Sandbox, Toy, sample};

const CHESS: &str = "zrf-samples/chess.zrf";

fn told(arguments: &[&str], status: i32) -> String {
    let output = Sandbox::new().run(&[&["why", CHESS], arguments].concat());
    assert_eq!(output.status, status, "{}", output.stderr);
    output.stdout
}

/// The first explanation's reason and text.
fn cause(toy: &Toy, step: &str) -> String {
    let verdict = lint::explain_move(&toy.start(), step).unwrap();
    format!("{}: {}", verdict.explanations[0].reason.name(), verdict.explanations[0].text)
}

#[test]
fn it_shows_the_way_through_the_source() {
    insta::assert_snapshot!(
        [
            told(&["Pawn", "e2", "-", "e4"], 0),
            told(&["Ra4"], 1),
            told(&["O-O", "--fen", "4kr2/8/8/8/8/8/8/4K2R w K - 0 1"], 1),
            told(&["e2d4", "--fen", "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1"], 1),
        ]
        .join("\n")
    );
}

#[test]
fn it_names_what_stands_in_the_way() {
    let toy = Toy::new("White A a1 c1, Black B c2").moves("A", "(move-type step) (n (verify empty?) add)");
    let jumping = toy.clone().moves("A", "(move-type jump) (n (verify enemy?) capture n add)");
    let cases = [
        (&toy, "a1a2", "legal: A a1 - a2"),
        (&toy, "A a1 x a2", "legal: A a1 - a2"),
        (&toy, "c1c2", "condition: c2 holds Black's B"),
        (&toy, "a1b1", "no-block: no block of White's A on a1 leads to such a move"),
        (&toy, "b1b2", "no-piece: b1 is empty"),
        (&toy, "B a1 - a2", "no-piece: a1 holds White's A, and so no B moves from there"),
        (&toy, "c2c3", "turn: that is Black's B, and White's pieces move now"),
        (&toy, "pass", "no-pass: the option \"pass turn\" is not set"),
        (&toy.clone().drops("K", "(add)"), "K@b2", "no-stock: White's K is not in the store"),
        (
            &jumping.clone().with("(move-priorities jump step)"),
            "a1a2",
            "priority: A c1 - c3 x c2 has priority, as a move of the type `jump`",
        ),
        (
            &jumping.with("(turn-order (White jump))"),
            "a1a2",
            "move-type: only a move of the type `jump` may be made now, and this has the type `step`",
        ),
        (&Toy::new("White A a1"), "a1a2", "game-over: the game is over, as there is no move: draw"),
    ];
    for (toy, step, expected) in cases {
        assert_eq!(cause(toy, step), expected);
    }
}

#[test]
fn its_json_has_the_reason_and_the_obstacle() {
    let answer: serde_json::Value = told(&["Ra4", "--json"], 1).parse().unwrap();
    let first = &answer["explanations"][0];
    assert_eq!((&answer["legal"], &first["reason"]), (&false.into(), &"condition".into()));
    let obstacle = first["path"].as_array().unwrap().iter().find(|step| step["obstacle"] == true).unwrap();
    assert_eq!(obstacle["text"], "a2 holds White's Pawn");
}

#[test]
fn it_names_the_longer_capture() {
    let jump = |way| format!("({way} (verify enemy?) capture {way} add-partial)");
    let toy = Toy::new("White A a1 d1, Black B a2 b3 d2").moves("A", &(jump("n") + &jump("e")));
    assert_eq!(
        cause(&toy.option("maximal captures", "true"), "d1d3"),
        "longer-chain: the longest chain must be played: A a1 - a3 x a2 begins one of 2 steps, and this one of 1"
    );
}

#[test]
fn it_starts_from_a_save_and_refuses_what_is_no_move() {
    let sandbox = Sandbox::new();
    let over =
        sandbox.run(&["why", &sample("peg-triangle.zrf"), "a1a3", "--from", &sample("peg-triangle.zsg")]);
    assert!(over.stdout.contains("Solver wins") && over.stdout.contains("(win-condition"), "{}", over.stdout);
    sandbox.run(&["why", CHESS, "z9"]).fails(2, "cannot read `z9` as a move");
}

#[test]
fn every_legal_move_has_a_path_that_ends_in_its_add() {
    for name in ["draughts.zrf", "four-in-a-row.zrf", "WuxiaChess.zrf"] {
        let game = Game::open(sample(name)).unwrap();
        for step in game.legal_moves().iter().step_by(5) {
            let verdict = lint::explain_move(&game, &game.notation(step)).unwrap();
            let last = verdict.explanations[0].path.last().unwrap();
            assert!(verdict.is_legal && last.text.starts_with("adds "), "{verdict:?}");
        }
    }
}

#[test]
fn it_finds_the_block_that_was_meant() {
    let passed = "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1";
    assert!(
        told(&["e5d6", "--fen", passed], 1).contains("Nor by another block: d5 is not where the last move")
    );
    assert!(
        told(&["Pawn e5 - d6 x d5", "--fen", passed], 1).contains("not legal: d5 is not where the last move")
    );
    for castling in ["e1g1", "O-O"] {
        let answer = told(&[castling, "--fen", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"], 1);
        assert!(answer.contains("not legal: h1 is empty"), "{answer}");
    }
}

#[test]
fn it_tells_of_a_near_miss() {
    let toy = || Toy::new("White A a1, White K off 1, Black B a2 b3").moves("A", "(e add)");
    let jumps = "(n (verify enemy?) capture n add-partial) (e (verify enemy?) capture e add-partial)";
    let cases = [
        (toy().moves("A", jumps), "a1c3", "legal: partial 0 A a1 - a3 x a2"),
        (toy(), "A a1 - b1 = K", "legal: A a1 - b1"),
        (toy().moves("A", "(ne (verify false) add)"), "a1b2", "condition: it is always false"),
        (toy().drops("K", "(d4 add)"), "K@d1", "condition: d1 is not where the block drops White's K"),
    ];
    for (toy, step, expected) in cases {
        assert_eq!(cause(&toy, step), expected);
    }
}
