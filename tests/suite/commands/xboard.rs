//! `zrf xboard`, given scripts of protocol commands and run under XBoard itself.

use std::io::{BufRead, BufReader, Write};

use super::race;
use crate::support::{Sandbox, Toy, corpus, sample};

/// For converting the game, which the `piece` lines need.
const AMPLE_TIME: &str = "900";
const NO_TIME: &str = "0.001";

/// The engine's answers to a script, whose commands are separated by commas.
fn run_sample(sample: &str, script: &str) -> String {
    answers(&Sandbox::new().sample(sample), sample, script)
}

fn run_toy(toy: Toy, script: &str) -> String {
    answers(&Sandbox::new().file("toy.zrf", toy.text()), "toy.zrf", script)
}

fn answers(sandbox: &Sandbox, rules: &str, script: &str) -> String {
    answers_within(NO_TIME, sandbox, rules, script)
}

fn answers_within(time: &str, sandbox: &Sandbox, rules: &str, script: &str) -> String {
    let all = sandbox
        .type_into(
            &["xboard", rules, "--seed", "1", "--convert-time", time],
            &(script.replace(", ", "\n") + "\n"),
        )
        .ok();
    all.strip_prefix("feature done=0\n").expect("XBoard is asked to wait for the rules to load").into()
}

fn variants(features: &str) -> &str {
    features.split("variants=").nth(1).unwrap().split('"').nth(1).unwrap()
}

/// The large games take long to convert, so they are given no time for it, and get no `piece` lines.
#[test]
fn each_sample_defines_its_variant() {
    let small = ["chess.zrf", "draughts.zrf", "four-in-a-row.zrf"].map(|sample| (sample, AMPLE_TIME));
    let large = ["kungfu.zrf", "GladiatrixChess.zrf", "IChess.zrf"].map(|sample| (sample, NO_TIME));
    let definition = |(name, time): (&str, &str)| {
        let (sandbox, rules) = (Sandbox::new(), sample(name));
        let features = answers(&sandbox, &rules, "xboard, protover 2");
        let names = variants(&features);
        let script = format!("variant {}", names.rsplit(',').next().unwrap());
        format!("{names}\n{}", answers_within(time, &sandbox, &rules, &script))
    };
    let all = small.into_iter().chain(large).chain([("native/kungfu.toml", AMPLE_TIME)]);
    insta::assert_snapshot!(all.map(definition).collect::<String>());
}

#[test]
fn a_game_with_other_moves_is_not_taken_for_chess() {
    assert_eq!(variants(&run_sample("WuxiaChess.zrf", "protover 2")), "zrf-wuxiachess");
}

#[test]
fn a_title_is_not_taken_for_a_variant_of_xboards_own() {
    let name =
        |title| variants(&run_toy(race().with(&format!("(title \"{title}\")")), "protover 2")).to_owned();
    assert_eq!(
        ["Atomic Row 4", "Fischer Random", "Random Shogi"].map(name),
        ["zrf-a-tomicrow-4", "zrf-fischerr-andom", "zrf-randomshogi"]
    );
}

#[test]
fn castling_en_passant_and_promotion_are_read() {
    let moves =
        "e2e4, g8f6, e4e5, d7d5, e5d6, a7a6, d6c7, a6a5, c7b8n, a5a4, g1f3, a4a3, f1e2, a3b2, e1g1, b2a1q";
    assert_eq!(run_sample("chess.zrf", &format!("new, force, {moves}, ping 1")), "pong 1\n");
}

#[test]
fn what_cannot_be_done_is_refused() {
    assert_eq!(
        run_sample(
            "chess.zrf",
            "force, usermove e2e5, undo, frobnicate, level x, variant atomic, setboard 8/8 w, usermove e2e4"
        ),
        "Illegal move: e2e5\nError (command not legal now): undo\nError (unknown command): frobnicate\n\
         Error (bad time control): level x\nError (unknown variant): variant atomic\n\
         tellusererror Illegal position\nIllegal move (no position): e2e4\n"
    );
}

#[test]
fn a_position_keeps_its_rights_to_castle_and_to_capture_en_passant() {
    let board = "r3k2r/8/8/8/3pP3/8/8/R3K2R b";
    let tries = "e8g8, undo, e8c8, undo, d4e3";
    assert_eq!(run_sample("chess.zrf", &format!("force, setboard {board} KQkq e3 0 1, {tries}")), "");
    assert_eq!(
        run_sample("chess.zrf", &format!("force, setboard {board} KQk - 0 1, e8c8, d4e3, e8g8")),
        "Illegal move: e8c8\nIllegal move: d4e3\n"
    );
}

#[test]
fn the_opening_array_may_come_without_its_rights() {
    let start = "setboard rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Qkq - 0 1";
    let script = format!("force, {start}, e2e4, a7a6, g1f3, a6a5, f1e2, a5a4, e1g1");
    assert_eq!(run_sample("chess.zrf", &script), "Illegal move: e1g1\n");
}

#[test]
fn a_position_keeps_its_holdings() {
    let toy = || Toy::new("White A a1, White A off 2, Black B d4").drops("A", "((verify empty?) add)");
    let drop_with = |held: &str| {
        let setup = run_toy(toy(), "variant zrf-toy");
        let board = setup.split(' ').nth(3).unwrap().split('[').next().unwrap();
        run_toy(toy(), &format!("force, setboard {board}[{held}] w - - 0 1, A@b2"))
    };
    assert_eq!([drop_with("A"), drop_with("-")], ["", "Illegal move: A@b2\n"]);
}

#[test]
fn a_pawn_that_is_put_down_is_offered_its_promotions() {
    let answers = run_sample("chess.zrf", "force, setboard 7k/P7/8/8/8/8/8/K7 w - - 0 1, lift a7, put a8");
    assert_eq!(answers, "highlight M7/8/8/8/8/8/8/8\nchoice QRBN\n");
}

#[test]
fn the_engine_answers_and_claims_its_win() {
    assert_eq!(
        run_sample("chess.zrf", "new, force, f2f3, e7e5, playother, st 60, g2g4"),
        "move d8h4\n0-1 {Black wins}\n"
    );
}

#[test]
fn a_game_that_is_over_is_claimed_and_not_played() {
    assert_eq!(
        run_sample("chess.zrf", "force, setboard 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1, go"),
        "1/2-1/2 {Draw}\n"
    );
}

#[test]
fn a_game_whose_rules_fail_is_ended() {
    let toy = Toy::new("White A a1, Black B d4").moves("A", ROVER).moves("B", ROVER);
    let toy = toy.moves("B", "((while (enemy? a2) (set-flag stuck true)))");
    assert!(run_toy(toy, "new, a1a2").ends_with("1/2-1/2 {The rules cannot go on}\n"));
}

#[test]
fn a_double_jump_is_two_moves_with_a_null_move_between() {
    let position = "force, setboard 8/8/3m4/8/1m6/M7/8/8 w - - 0 1, st 60, go";
    assert_eq!(
        run_sample("draughts.zrf", &format!("{position}, d6c7")),
        "move a3b4,\nmove b4c5\nIllegal move (the other side moves again, so pass): d6c7\n"
    );
    assert!(
        run_sample("draughts.zrf", &format!("{position}, lift d6"))
            .contains("telluser The other side moves again.")
    );
    for null_move in ["@@@@", "setboard 8/8/3m4/2M5/8/8/8/8 w - - 0 2"] {
        assert_eq!(
            run_sample("draughts.zrf", &format!("{position}, {null_move}")),
            "move a3b4,\nmove b4c5\nmove c5d6,\nmove d6e7\n1-0 {White wins}\n"
        );
    }
}

#[test]
fn steps_between_the_same_squares_read_differently() {
    let toy = || {
        race().piece("A", "(attribute tired false)").moves("A", "(n (set-attribute tired true) add) (e add)")
    };
    assert_eq!(run_toy(toy(), "force, a1a2, undo, a1b1,b1a2, undo, a1c1,c1a2"), "Illegal move: a1c1,c1a2\n");
}

#[test]
fn a_person_is_told_once_when_xboards_board_goes_wrong() {
    let toy = || Toy::new("White A a1, Black A d1, Black B c2 c3").moves("A", "(n (flip c2) add) (e add)");
    assert_eq!(run_toy(toy(), "force, a1a2, d1d2, a2a3").matches("telluser XBoard cannot show").count(), 1);
    assert_eq!(run_toy(toy(), "computer, force, a1a2"), "");
}

const ROYAL: &str = "(loss-condition (White Black) (checkmated K))";
/// XBoard gets only the squares that play reaches, so each side needs a piece that goes everywhere.
const ROVER: &str = "(n add) (e add) (s add) (w add)";
const PAWN: &str = "(n (verify empty?) add) (n e (verify enemy?) add) (n w (verify enemy?) add)";

#[test]
fn a_piece_that_xboard_loses_under_a_leaping_king_moves_by_a_code() {
    let toy = Toy::new("White K b1, White A c1, Black B a4").with(ROYAL);
    let toy = toy.moves("K", "(e e add)").moves("A", "(n add)").moves("B", "(s add)");
    assert_eq!(run_toy(toy, "computer, force, b1d1, a4a3, c1c2, d1a1,a1d1"), "Illegal move: c1c2\n");
}

#[test]
fn a_king_that_meets_its_rook_is_followed_to_where_xboard_puts_it() {
    let slides = ["n", "e", "s", "w"].map(|way| format!("({way} (while empty? add {way}))")).concat();
    let toy = Toy::new("White K b2, White A c2, Black B a4").with(ROYAL).moves("A", &slides);
    let toy = toy.moves("K", "(e cascade w add)").moves("B", "(s add)");
    assert_eq!(run_toy(toy, "computer, force, b2c2, a4a3, b2b3, b1a1,a1b1"), "Illegal move: b2b3\n");
}

#[test]
fn a_pawn_that_does_not_promote_says_so() {
    let toy = Toy::new("White A a3, White B a1, Black B d3").moves("A", PAWN).moves("B", ROVER);
    assert_eq!(run_toy(toy, "lift a3, force, a3a4p"), "highlight M3/4/4/4\n");
}

#[test]
fn a_capture_beside_a_pawn_is_written_out_unless_xboard_makes_it() {
    let toy = Toy::new("White A a3, White B a1, Black B b3")
        .moves("A", &format!("{PAWN} (e (verify enemy?) capture n add)"));
    assert_eq!(run_toy(toy.moves("B", ROVER), "force, a3b3,b3b4p"), "");
    assert_eq!(
        run_sample("chess.zrf", "force, setboard 7k/8/8/8/pP6/P7/8/K7 b - b3 0 1, lift a4"),
        "highlight 8/8/8/8/8/1Y6/8/8\n"
    );
}

#[test]
fn steps_have_codes_on_a_full_board() {
    let toy = |owner| {
        Toy::new(&format!(
            "White A off 1, {owner} B a1, Black B a2 a3 a4 b1 b2 b3 b4 c1 c2 c3 c4 d1 d2 d3 d4"
        ))
        .drops("A", "(add)")
    };
    assert_eq!(run_toy(toy("White"), "computer, force, A@b2, a1b1, undo, a1c1"), "Illegal move: A@b2\n");
    assert!(run_toy(toy("Black"), "computer, st 60, sd 1, go").starts_with("move @@@@\n"));
}

#[test]
fn no_move_starts_on_the_sixteenth_rank() {
    let ranks: Vec<_> = (1..=16).rev().map(|rank| rank.to_string()).collect();
    let board = format!(
        r#"(board (grid (start-rectangle 0 0 9 9) (dimensions ("a/b" (9 0)) ("{}" (0 9))) (directions (s 0 1))))"#,
        ranks.join("/")
    );
    let toy = Toy::new("White A a16, Black A b9").with(&board).moves("A", "(s add)");
    assert_eq!(run_toy(toy, "computer, force, a16a15, A@a1"), "Illegal move: a16a15\n");
}

#[test]
fn a_lifted_piece_has_its_targets_marked() {
    assert_eq!(run_sample("chess.zrf", "lift g1"), "highlight 8/8/8/8/8/5Y1Y/8/8\n");
    let jump =
        run_sample("draughts.zrf", "force, setboard 8/8/8/8/1m6/M7/8/8 w - - 0 1, lift a3, put b4, lift b4");
    assert_eq!(jump, "highlight 8/8/8/8/1C6/8/8/8\nhighlight 8/8/8/2Y5/8/8/8/8\n");
}

#[test]
fn a_long_search_is_stopped_by_move_now_and_an_analysis_by_exit() {
    let mut child =
        Sandbox::new().command(&["xboard", &sample("chess.zrf")]).current_dir(".").spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut until = |script: &str, start: &str| {
        input.write_all(script.as_bytes()).unwrap();
        lines.by_ref().map(Result::unwrap).any(|line| line.starts_with(start))
    };
    assert!(until("post\nst 100000\ngo\n", "3 ") && until("?\n", "move "));
    assert!(until("analyze\n", "3 ") && until("exit\nping 1\n", "pong 1"));
    assert!(!until("quit\n", "move ") && child.wait().unwrap().success());
}

#[test]
fn a_game_that_xboard_cannot_hold_is_refused_where_it_is_seen() {
    let output = Sandbox::new().sample("peg-triangle.zrf").run(&["xboard", "peg-triangle.zrf"]);
    output.fails(2, "XBoard plays games of two sides");
    assert!(output.stdout.contains("\ntellusererror XBoard plays"));
}

#[test]
#[ignore = "needs xboard, xvfb and fairymax, and the corpus"]
fn xboard_referees_games_against_fairymax() {
    let games = [
        ("classic/examples/Chess.zrf", "normal"),
        ("winther/CapablancaChess/CapablancaChess.zrf", "capablanca"),
    ];
    for (rules, variant) in games {
        let engines = [
            format!("{} xboard {}", env!("CARGO_BIN_EXE_zrf"), corpus(rules)),
            zrf_peers::installed("fairymax"),
        ];
        let flags = format!("-variant {variant} -depth 3 -tc 5 -testLegality true -autoCallFlag false");
        for game in zrf_peers::xboard::play_match(&Sandbox::new().path(""), &engines, 2, &flags).unwrap() {
            // The Capablanca file lets a king castle across an attack on the rook's new square, and XBoard does not.
            let is_castling = ["f1i1", "f1c1", "f8i8", "f8c8"].iter().any(|text| game.reason.contains(text));
            assert!(
                !game.is_forfeit() || variant == "capablanca" && is_castling,
                "{variant}: {}",
                game.reason
            );
        }
    }
}

#[test]
#[ignore = "needs xboard and xvfb"]
fn xboard_relays_whole_games_of_the_samples() {
    for name in ["draughts.zrf", "four-in-a-row.zrf", "kungfu.zrf", "WuxiaChess.zrf"] {
        let engine = format!("{} xboard {} --seed 1", env!("CARGO_BIN_EXE_zrf"), sample(name));
        let flags = format!(
            "-variant {} -depth 4 -tc 5 -testLegality false",
            variants(&run_sample(name, "protover 2"))
        );
        let games = zrf_peers::xboard::play_match(
            &Sandbox::new().path(""),
            &[engine.clone(), engine + " --method random"],
            2,
            &flags,
        )
        .unwrap();
        assert!(
            games.iter().all(|game| !game.is_forfeit()) && games.iter().any(|game| game.points == 1.0),
            "{name}"
        );
    }
}

#[test]
fn the_moves_of_the_pieces_are_sent_as_xbetza() {
    let answer = answers_within(AMPLE_TIME, &Sandbox::new(), &sample("chess.zrf"), "variant zrf-chess");
    assert!(answer.contains("piece K& KisO2\n") && answer.contains("piece P& fmWfceFifmnD\n"), "{answer}");
}

/// Random movers try every kind of move, and XBoard forfeits one that its reading of the XBetza lacks.
#[test]
#[ignore = "needs xboard and xvfb"]
fn xboard_referees_by_the_xbetza_that_we_send() {
    let bent = "format = 1\ntitle = \"Bent\"\n[board]\nfiles = 8\nranks = 8\n\
                [pieces.King]\nroyal = true\nstart = \"e1\"\nmoves = \"K\"\n\
                [pieces.Griffon]\nstart = \"a1\"\nmoves = \"FyafsF\"\n\
                [pieces.Cannon]\nstart = \"h1\"\nmoves = \"mRcpR\"\n\
                [pieces.Hopper]\nstart = \"c1\"\nmoves = \"gQ\"\n\
                [pieces.Horse]\nstart = \"b1\"\nmoves = \"afsW\"\n\
                [pieces.Rider]\nstart = \"g1\"\nmoves = \"fhN0bW\"\n";
    let sandbox = Sandbox::new().file("bent.toml", bent);
    let own = sandbox.path("bent.toml").display().to_string();
    for (rules, variant) in [
        (sample("chess.zrf"), "zrf-chess"),
        (sample("native/kungfu.toml"), "zrf-kungfuchess"),
        (own, "zrf-bent"),
    ] {
        assert!(
            sandbox
                .type_into(&["xboard", &rules, "--convert-time", "900"], &format!("variant {variant}\n"))
                .stdout
                .contains("\npiece "),
            "{variant}"
        );
        let engines = [1, 2].map(|seed| {
            format!(
                "{} xboard {rules} --convert-time 900 --method random --seed {seed}",
                env!("CARGO_BIN_EXE_zrf")
            )
        });
        let flags = format!("-variant {variant} -tc 5 -testLegality true -adjudicateDrawMoves 100");
        for game in zrf_peers::xboard::play_match(&Sandbox::new().path(""), &engines, 2, &flags).unwrap() {
            assert!(!game.is_forfeit(), "{variant}: {}", game.reason);
        }
    }
}
