//! The rules of Fairy-Stockfish's variants, and their FEN and UCI. Every count and text is the program's own, but for
//! the halfmove clock, which is 0 in a variant without a move limit.
//!
//! `tests/outside/variants_ini.py` compares whole games of all variants.

use zrf::{Game, formats::FenUciCodec};

use super::{
    fairy::start,
    native::{ample_budget, at_fen},
};
use crate::support::Sandbox;

fn built_in(name: &str) -> Game {
    start(&format!("[mine:{name}]"))
}

fn codec(game: &Game) -> FenUciCodec {
    FenUciCodec::new(game.rules(), ample_budget()).unwrap()
}

fn legal(game: &Game) -> Vec<String> {
    codec(game).legal_uci(game).unwrap().into_iter().map(|uci| uci.text).collect()
}

#[track_caller]
fn after(mut game: Game, moves: &str) -> Game {
    let codec = codec(&game);
    for text in moves.split_whitespace() {
        let found = codec.legal_uci(&game).unwrap().into_iter().find(|uci| uci.text == text);
        for step in found.unwrap_or_else(|| panic!("{text} is not legal")).steps {
            game.play(step).unwrap();
        }
    }
    game
}

#[test]
fn positions_with_special_moves_have_their_counts() {
    let cases = [
        ("shogi", "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL[RGgsnppppp] b", 28684),
        ("kyotoshogi", "p+nk1+l/5/2s2/5/+LSK+N1[P] w", 589),
        ("micro", "kb+r+l/p3/1+R2/3P/+L1BK[] w", 84),
        ("crazyhouse", "r3k2r/1P6/8/3pP3/8/8/6q~1/R3K2R[Np] w KQkq d6", 6492),
        ("fischerandom", "1r2k1r1/8/8/8/8/8/8/R4KR1 w GAgb", 491),
        ("seirawan", "4k3/8/8/8/8/8/8/R3KB1r[HE] w QF", 560),
        ("placement", "4k2r/pppppppp/8/8/8/8/PPPPPPPP/B1N1K3[RRBQNqrbbnn] w k", 456),
        ("sittuyin", "4k3/8/2P5/3r4/8/P7/8/4K3[] w", 127),
        ("cambodian", "rnsmksnr/8/8/8/8/8/8/RNSKMSNR w DEde", 1082),
        ("grand", "k9/3P4P1/4P5/10/10/10/10/10/1NBQ1CABN1/R3K4R w", 200),
        ("janggi", "3ak4/4a4/3R1c3/9/9/9/4C4/3p5/4A4/3K2C2 w", 151),
        ("xiangqi", "2bak4/4a4/4b4/2P3N2/4c4/2p6/9/4C4/4A4/3AK4 w", 300),
        ("horde", "4k3/8/8/8/8/1p6/8/P7 w", 13),
        ("wolf", "7k/3P2S1/8/8/8/8/2p5/8/1S6/K7 w", 49),
        ("nocheckatomic", "r3k3/1Pn5/8/3pP3/8/8/8/4K3 w q d6", 244),
        ("atomar", "8/8/8/3kn3/3KR3/8/8/8 w", 171),
        ("petrified", "k2r4/8/8/3n4/8/8/8/3R3K w", 220),
        ("snailtrail", "6p/7/7/7/7/1*5/P6 w", 6),
        ("flipersi", "8/8/8/3pP3/3P4/8/8/8[PPpp] b", 4),
        ("ataxx", "P5p/1p5/7/7/7/7/p5P w", 352),
        ("losers", "4k3/4r3/8/8/3p4/8/4N3/4K3 w", 4),
    ];
    for (name, fen, count) in cases {
        assert_eq!(at_fen(&built_in(name), fen).perft(2).unwrap(), count, "{name}");
    }
}

#[test]
fn moves_and_positions_are_written_as_the_program_writes_them() {
    let cases = [
        (
            "crazyhouse",
            "a2a4 g8f6 a4a5 f6g8 a5a6 g8f6 a6b7 f6g8 b7a8q c8b7 P@e6",
            "Q~n1qkbnr/pbpppppp/4P3/8/8/8/1PPPPPPP/RNBQKBNR[R] b KQk - 0 6",
        ),
        ("minishogi", "a2a3 e4e3 a3a4 e3e2 a4a5+ e2e1+", "+Pbsgk/5/5/5/KGSB+p[Rr] w - - 0 4"),
        ("kyotoshogi", "e1e2+ a5a4+ e2e3- a4a1-", "1+nks+l/5/4P/5/pSK+N1[l] w - - 0 3"),
        ("3check", "e2e3 f7f6 d1h5", "rnbqkbnr/ppppp1pp/5p2/7Q/8/4P3/PPPP1PPP/RNB1KBNR b KQkq - 2+3 1 2"),
        (
            "seirawan",
            "g1f3h g8f6 e2e3 e7e6 f1e2 f8e7 g1h3 h8g8 h1e1e",
            "rnbqk1r1/ppppbppp/4pn2/8/8/4PN1H/PPPPBPPP/RNBQ1RKE[eh] b qbcd - 5 5",
        ),
        (
            "fischerandom",
            "g1f3 g8f6 e2e3 e7e6 f1e2 f8e7 e1h1",
            "rnbqk2r/ppppbppp/4pn2/8/8/4PN2/PPPPBPPP/RNBQ1RK1 b ha - 3 4",
        ),
        ("cambodian", "d1b2", "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/1K6/RNS1MSNR b Ede - 0 1"),
        ("janggi", "e2e2 a7b7", "rnba1abnr/4k4/1c5c1/1pp1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR w - - 2 2"),
        ("amazons", "d1d7,d7g7", "3q2q3/10/10/q2Q2*2q/10/10/Q8Q/10/10/6Q3 b - - 1 1"),
        ("joust", "d4b5,b5d4", "8/8/8/1N2n3/3*4/8/8/8 b - - 1 1"),
        ("ataxx", "P@b7 g7e5", "PP5/7/4p2/7/7/7/p5P w - - 0 2"),
    ];
    for (name, moves, fen) in cases {
        let game = after(built_in(name), moves);
        let codec = codec(&game);
        assert_eq!(codec.fen(&game), fen, "{name}");
        assert_eq!(codec.uci_history(&game).join(" "), moves, "{name}");

        // A game from a FEN counts its moves afresh.
        let (again, without_number) =
            (at_fen(&game, fen), |fen: &str| fen.rsplit_once(' ').unwrap().0.to_owned());
        assert_eq!(without_number(&codec.fen(&again)), without_number(fen), "{name}");
        assert_eq!(legal(&again), legal(&game), "{name}");
    }
}

#[test]
fn en_passant_outlasts_the_move_of_the_duck() {
    let game = after(at_fen(&built_in("duck"), "k7/8/8/8/1p6/4*3/P7/7K w"), "a2a4,a4h5");
    let moves = legal(&game);
    assert_eq!(moves.len(), 296);
    assert!(moves.contains(&"b4a3,a3a4".into()) && !moves.contains(&"b4a3,a3h5".into()));
}

#[test]
fn a_move_without_room_for_its_wall_is_illegal() {
    let fen = "**1p**/******/******/******/******/******/******/**P1** w";
    assert_eq!(legal(&at_fen(&built_in("isolation"), fen)), ["c1d1,d1c8"]);
    assert!(legal(&at_fen(&built_in("isolation"), &fen.replace("**1p", "***p"))).is_empty());
}

#[test]
fn a_gated_piece_does_not_shield_the_king() {
    let moves = legal(&at_fen(&built_in("seirawan"), "4k3/8/8/8/8/8/8/4KB1r[HE] w F"));
    assert!(!moves.is_empty() && moves.iter().all(|text| text.starts_with("e1")), "{moves:?}");
}

#[test]
fn a_piece_is_not_gated_by_the_move_that_captures_it() {
    let gates_queen = |fen| legal(&at_fen(&built_in("shouse"), fen)).contains(&"h1g1q".into());
    assert!(!gates_queen("4k3/8/8/8/8/8/8/4KBqR[] w H"));
    assert!(gates_queen("4k3/8/8/8/8/8/8/4KBq~R[Q] w H"));
}

#[test]
fn a_game_that_starts_on_a_full_board_is_adjudicated_at_once() {
    let game =
        start("[a:ataxx]\nmaxFile = 3\nmaxRank = 1\npieceDrops = false\ncustomPiece1 = p:cK\nstartFen = Ppp");
    assert_eq!(game.outcome().map(ToString::to_string).as_deref(), Some("Black wins"));
}

#[test]
fn the_position_after_a_double_step_of_a_berolina_pawn_is_not_repeated() {
    let is_repeated_after = |parent: &str, double_step: &str| {
        let mut game = start(&format!("[a:{parent}]"));
        let shuffle = "g8f6 g1f3 f6g8 f3g1";
        for text in format!("{double_step} {shuffle} {shuffle}").split(' ') {
            game.play(game.matching_moves(text).remove(0)).unwrap();
        }
        game.is_repeated()
    };
    assert!(is_repeated_after("chess", "a2a4"));
    assert!(!is_repeated_after("berolina", "a2c4"));
}

#[test]
fn two_stuck_sides_both_pass_before_the_game_ends() {
    let game = at_fen(&built_in("flipello"), "8/8/8/8/8/8/8/PP5p[Pp] w");
    assert_eq!(after(game, "a1a1 h1h1").outcome().map(ToString::to_string).as_deref(), Some("White wins"));
}

#[test]
fn a_piece_may_leave_the_zone_for_a_square_where_it_is_immobile_only_by_promoting() {
    let game = start("[a:minishogi]\npromotionRegionWhite = *4\nstartFen = 4k/P4/5/5/K4[] w");
    assert_eq!(legal(&game).into_iter().filter(|text| text.starts_with("a4")).collect::<Vec<_>>(), ["a4a5+"]);
}

#[test]
fn a_first_move_backwards_does_not_make_the_move_forwards_reversible() {
    let game = after(built_in("spartan"), "g1f3 c7a5");
    assert!(codec(&game).fen(&game).ends_with(" 0 2"));
}

#[test]
fn to_castle_ends_the_right_of_the_opponent_on_that_wing() {
    let ini =
        "[a:chess]\noppositeCastling = true\nstartFen = r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1";
    let moves = legal(&after(start(ini), "e1g1"));
    assert!(moves.contains(&"e8c8".into()) && !moves.contains(&"e8g8".into()));
}

#[test]
fn a_board_may_be_larger_than_the_program_can_hold() {
    let fen = format!("k25/{}P25/24K1 w - - 0 1", "26/".repeat(23));
    let ini = format!(
        "[a:chess]\nmaxFile = z\nmaxRank = 26\npromotionRank = 4\npromotionPieceTypes = q\nstartFen = {fen}"
    );
    let mut moves = legal(&start(&ini));
    moves.sort();
    assert_eq!(moves, ["a2a3", "a2a4q", "y1x1", "y1x2", "y1y2", "y1z1", "y1z2"]);
}

#[test]
fn what_the_program_passes_over_gets_a_warning_if_the_section_still_loads() {
    let ini = "[a:chess]\nmustCaptur = false\ncustomPiece1 = n:nC\n";
    let output = Sandbox::new().file("a.ini", ini).run(&["check", "a.ini"]);
    let report = output.stderr.clone() + &output.ok();
    assert!(
        report.contains("did you mean `mustCapture`?") && report.contains("no move for this Betza"),
        "{report}"
    );
}
