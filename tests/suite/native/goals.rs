//! Conditions, and the rules that are made of them: goals, illegal moves, check, scores, counters and history.

use zrf::{Engine, Game};

use super::{document, load, play, refusal, rewritten, start};
use crate::support::{Playing, sample};

/// Kings on a1 and a5, and rooks on e1 and d5.
const ROOKS: &str = "[board]\nfiles = 5\nranks = 5
[pieces.King]\nroyal = true\nstart = 'a1'\nmoves = 'K'
[pieces.Rook]\nstart = { White = 'e1', Black = 'd5' }\nmoves = 'R'\n";
const STONES: &str = "[board]\nfiles = 4\nranks = 4
[pieces.Stone]\nhand = 9\ndrops = 'anywhere'\n";

/// The result, which must not come before the last move, and must be the same on both engines.
#[track_caller]
fn result(body: &str, moves: &str) -> String {
    let interpreted = Game::with_engine(load(&document(body)).unwrap(), Engine::Reference).unwrap();
    let [first, second] = [start(body), interpreted].map(|game| play(game, moves).result());
    assert_eq!(first, second);
    first
}

fn win_if(condition: &str, game: &str) -> String {
    format!("{game}[[goals]]\nresult = 'win'\n{condition}")
}

fn is_legal(game: &Game, text: &str) -> bool {
    !game.matching_moves(text).is_empty()
}

#[test]
fn counts_compare_weighted_sums() {
    let after_capture = "e1-d1 a5-a4 d1-d5";
    for condition in [
        "Rook > enemy Rook",
        "2 Rook + King - enemy piece = 2",
        "3 * Rook or King in c5-e5>=3",
        "enemy captured piece except King = 1",
        "all piece < 4",
        "empty = 22",
        "empty in a1-e1 + own King in hand = 4",
        "enemy moved King + Rook - enemy Rook = 2",
    ] {
        let game = format!("{ROOKS}[[goals]]\nresult = 'win'\nside = 'White'\ncount = '{condition}'");
        assert_eq!(result(&game, after_capture), "White wins", "{condition}");
    }
}

#[test]
fn counts_can_ask_for_attacks() {
    for condition in
        ["enemy attacked King = 1", "enemy King attacked by Rook > 0", "piece attacking King = 1"]
    {
        assert_eq!(
            result(&win_if(&format!("count = '{condition}'"), ROOKS), "e1-e2 d5-d4 e2-a2"),
            "White wins"
        );
    }
    assert_eq!(
        result(&win_if("count = 'enemy King attacked by King > 0'", ROOKS), "e1-e2 d5-d4 e2-a2"),
        "ongoing"
    );
}

#[test]
fn conditions_combine() {
    let game = win_if("or = [{ reach = 'e3' }, { reach = 'b2', not = { reach = 'e1' } }]", ROOKS);
    assert_eq!(result(&game, "e1-e3"), "White wins");
    assert_eq!(result(&game, "a1-b2 a5-b5"), "ongoing");
    assert_eq!(result(&game, "a1-b2 a5-b5 e1-e2"), "White wins");
    let game = win_if("reach = 'e2'\nopponent = { reach = 'b1', of = 'King' }", ROOKS);
    assert_eq!(result(&game, "e1-e2 a5-b5"), "White wins");
}

#[test]
fn a_goal_can_ask_for_the_last_move_of_its_own_side() {
    let game = win_if("side = 'Black'\nmove = 'Rook along e w'", ROOKS);
    assert_eq!(result(&game, "e1-c1 d5-d4 c1-b1 a5-a4"), "ongoing");
    assert_eq!(result(&game, "e1-c1 d5-b5"), "Black wins");
}

#[test]
fn the_nth_check_wins() {
    let game = win_if("checks = 2", ROOKS);
    assert_eq!(result(&game, "e1-e2 d5-d4 e2-a2 a5-b5"), "ongoing");
    assert_eq!(result(&game, "e1-e2 d5-d4 e2-a2 a5-b5 a2-b2"), "White wins");
}

#[test]
fn a_group_connects_zones() {
    let game = |keys: &str| win_if(&format!("connect = ['a1-d1', 'a4-d4']\n{keys}"), STONES);
    assert_eq!(result(&game(""), "a1 d1 a2 d2 a3 c1 a4"), "White wins");
    let zigzag = "a1 d1 b2 d2 a3 c1 b4";
    assert_eq!(result(&game(""), zigzag), "ongoing");
    assert_eq!(result(&game("along = ['ne', 'se']"), zigzag), "White wins");
    assert_eq!(result(&game("along = ['ne', 'se']\none-way = true"), zigzag), "ongoing");
    assert_eq!(
        result(&win_if("connect = 'all'\ncount = 'Stone = 3'", STONES), "a1 d1 a3 d3 a2"),
        "White wins"
    );
}

#[test]
fn patterns_are_seen_from_each_side_and_can_be_turned() {
    let pattern = "pattern = { here = 'enemy', n = 'friend', e = 'friend', s = 'empty or edge' }";
    assert_eq!(result(&win_if(pattern, STONES), "b2 b1 c1"), "White wins");
    assert_eq!(result(&win_if(pattern, STONES), "c3 c2 a1 b3"), "Black wins");
    assert_eq!(result(&win_if(pattern, STONES), "b2 b1 a1"), "ongoing");
    assert_eq!(
        result(&win_if(&format!("{pattern}\nsymmetry = 'left-right'"), STONES), "b2 b1 a1"),
        "White wins"
    );
}

#[test]
fn a_line_or_a_pattern_round_a_ring_has_no_square_twice() {
    let cylinder = STONES.replace("ranks = 4", "ranks = 4\nwrap = 'files'");
    let whole_rank = "a1 a4 b1 b4 c1 d3 d1";
    for goal in ["line = 5", "line = 5\nmixed = true", "pattern = { here = 'friend', eeee = 'friend' }"] {
        assert_eq!(result(&win_if(goal, &cylinder), whole_rank), "ongoing", "{goal}");
    }
    assert_eq!(result(&win_if("line = 4", &cylinder), whole_rank), "White wins");
    assert_eq!(result(&win_if("line = 3", &cylinder), "a1 a4 b1 b4 d1"), "White wins");
}

#[test]
fn a_line_may_mix_types() {
    let moves = "e1-b1";
    assert_eq!(result(&win_if("line = 2", ROOKS), moves), "ongoing");
    assert_eq!(result(&win_if("line = 2\nmixed = true", ROOKS), moves), "White wins");
}

#[test]
fn the_score_counts_territory_and_komi() {
    let game = |komi: &str| {
        format!(
            "score = 'Stone + territory'\nkomi = {{ Black = {komi} }}\n{STONES}[turns]\npass = 'always'
            [[goals]]\nresult = 'score'\npasses = 2"
        )
    };
    // White has two stones and the corner, and Black has one stone.
    let moves = "a2 d4 b1 pass pass";
    assert_eq!(
        ["1.5", "2", "2.5"].map(|komi| result(&game(komi), moves)),
        ["White wins", "draw", "Black wins"]
    );
    assert_eq!(result(&game("0"), "pass a1 pass"), "ongoing");
}

#[test]
fn counters_are_updated_in_order_and_seen_by_illegal_moves() {
    let game = format!(
        "{ROOKS}[counters.fuel]\nstart = {{ White = 2, Black = 1 }}
        updates = [{{ when = {{ move = 'Rook' }}, add = -1 }}, {{ when = {{ move = 'King to b1' }}, set = 3, for = 'enemy' }}]
        [[illegal]]\ncount = 'fuel < 0'"
    );
    let game = play(start(&game), "e1-e2 d5-d4 e2-e3");
    assert!(!is_legal(&game, "d4-d3"));
    let game = play(game, "a5-a4");
    assert!(!is_legal(&game, "e3-e2") && is_legal(&game, "a1-b1"));
    assert!(is_legal(&play(game, "a1-b1"), "d4-d3"));
}

#[test]
fn an_illegal_move_can_depend_on_check_and_on_the_answers_to_it() {
    let forbidding =
        |condition: &str| play(start(&format!("{ROOKS}[[illegal]]\n{condition}")), "e1-e2 d5-d4");
    assert!(!is_legal(&forbidding("gives-check = true"), "e2-a2"));
    assert!(is_legal(&forbidding("opponent = { checkmated = true }"), "e2-a2"));
    let game = forbidding("opponent = { can-move = 'capture' }");
    assert!(!is_legal(&game, "e2-d2") && is_legal(&game, "e2-c2"));
}

#[test]
fn only_the_last_pseudo_royal_piece_can_be_in_check() {
    let game = "[check]\ncount = 'King = 1'\nattacked = 'King'\n[board]\nfiles = 5\nranks = 5
        [pieces.King]\nstart = { White = 'e1', Black = 'a5 c4' }\nmoves = 'K'
        [pieces.Rook]\nstart = { White = 'c1 b1' }\nmoves = 'R'";
    let two_kings = play(start(game), "b1-b2");
    assert!(!two_kings.is_in_check().unwrap() && is_legal(&two_kings, "a5-b5"));
    let one_king = play(two_kings, "a5-a4 c1-c4");
    assert!(one_king.is_in_check().unwrap() && !is_legal(&one_king, "a4-b5"));
    assert_eq!(play(one_king, "a4-a5 c4-c3 a5-a4 c3-a3").result(), "ongoing");
    assert_eq!(result(game, "b1-b2 a5-a4 c1-c4 a4-a5 c4-c1 a5-a4 c1-a1"), "White wins");
}

#[test]
fn the_move_limit_is_reset_by_progress() {
    let game = |limit: &str| format!("move-limit = {limit}\n{ROOKS}");
    assert_eq!(result(&game("2"), "e1-e2 d5-d4 e2-e3 d4-d5"), "draw");
    assert_eq!(result(&game("2"), "e1-d1 a5-a4 d1-d5 a4-a3 d5-e5 a3-b3"), "ongoing");
    let kings = "{ moves = 2, start = 1, result = 'loss', reset = { move = 'King' } }";
    assert_eq!(result(&game(kings), "e1-e2 d5-d4 e2-e3"), "Black wins");
    assert_eq!(result(&game(kings), "e1-e2 a5-b5 e2-e3"), "ongoing");
    assert_eq!(result(&game("{ moves = 1, unless = { move = 'Rook' } }"), "e1-e2 d5-d4 e2-e3 a5-b5"), "draw");
}

const TO_AND_FRO: &str = "e1-e2 d5-d4 e2-e1 d4-d5 ";

#[test]
fn repetition_has_a_number_and_a_result() {
    let game = |rule: &str| format!("repetition = {rule}\n{ROOKS}");
    assert_eq!(result(ROOKS, &TO_AND_FRO.repeat(2)), "draw");
    assert_eq!(result(&game("'none'"), &TO_AND_FRO.repeat(5)), "ongoing");
    assert_eq!(result(&game("{ times = 4, result = 'loss' }"), &TO_AND_FRO.repeat(3)), "White wins");
    assert_eq!(result(&game("{ times = 2, result = 'loss', side = 'White' }"), TO_AND_FRO), "Black wins");
    assert_eq!(result(&game("{ since = { move = 'to e2' } }"), &TO_AND_FRO.repeat(4)), "ongoing");
}

#[test]
fn perpetual_check_loses_only_if_every_move_checks() {
    let game = format!("repetition = {{ perpetual-check = 'loss' }}\n{ROOKS}");
    let checks = "a5-b5 a2-b2 b5-a5 b2-a2 ".repeat(2);
    assert_eq!(result(&game, &format!("e1-e2 d5-d4 e2-a2 {checks}")), "Black wins");
    let some_checks = "e2-a2 a5-b5 a2-e2 b5-a5 ".repeat(2);
    assert_eq!(result(&game, &format!("e1-e2 d5-d4 {some_checks}")), "draw");
}

#[test]
fn perpetual_chase_loses_unless_the_piece_is_defended() {
    let game = |defender: &str| {
        format!(
            "[repetition]\nperpetual-chase = {{ result = 'loss', ranking = ['Rook', 'Guard'] }}
            [board]\nfiles = 5\nranks = 6
            [pieces.King]\nroyal = true\nstart = {{ White = 'a1', Black = 'a6' }}\nmoves = 'K'
            [pieces.Rook]\nstart = {{ White = 'e2', Black = '{defender}' }}\nmoves = 'R'
            [pieces.Guard]\nstart = {{ Black = 'd5' }}\nmoves = 'W'"
        )
    };
    let moves = "e2-d2 d5-e5 d2-e2 e5-d5 ".repeat(2);
    assert_eq!(result(&game("b6"), &moves), "Black wins");
    assert_eq!(result(&game("b5"), &moves), "draw");
}

#[test]
fn repetition_compares_rights_and_in_format_1_which_pieces_have_moved() {
    let body = "[board]\nfiles = 5\nranks = 5
        [pieces.King]\nroyal = true\nstart = 'a1'\nmoves = 'K'\ncastling = { to = 'c1', partner = 'e1' }
        [pieces.Rook]\nstart = 'e1'\nmoves = 'W'";
    // Once the kings have moved, it no longer matters whether the rooks have.
    let moves = "a1-b1 a5-b5 e1-e2 e5-e4 e2-e1 e4-e5 e1-e2 e5-e4 e2-e1 e4-e5";
    assert_eq!(result(body, moves), "draw");
    let format_1 = document(body).replace("format = 2", "format = 1");
    assert_eq!(play(Game::new(load(&format_1).unwrap()).unwrap(), moves).result(), "ongoing");
    assert!(rewritten(&format_1).contains("compares = \"board\""));
    // The first position had the right to castle.
    assert_eq!(result(body, &"a1-b1 a5-b5 b1-a1 b5-a5 ".repeat(2)), "ongoing");
}

#[test]
fn what_zrf_can_say_is_printed_as_zrf() {
    let goal = "count = 'Rook < 2'\nstalemated = true\nnot = { pattern = { here = 'King', n = 'empty' } }";
    assert!(load(&document(&win_if(goal, ROOKS))).unwrap().to_zrf().is_err());
    let symmetric = goal.replace("} }", "}, symmetry = 'full' }");
    assert!(
        load(&document(&win_if(&symmetric, ROOKS))).unwrap().to_zrf().unwrap().contains("pieces-remaining")
    );
}

#[test]
fn conditions_are_written_back_as_they_were_read() {
    let goal = r#"[[goals]]
result = "win"
to-move = false
move = ["capture King or Rook from a1 to b2", "pass"]
checks = 2
reach = "c3"
of = "Rook"
count = ["2 enemy Rook in c1-c5 - clock >= 1", "square-of King != square-of enemy King + 1"]
stalemated = true
not = { can-move = "drop" }
or = [{ attacked = "Rook" }, { gives-check = false }]
and = { side = "Black", passes = 3 }
"#;
    assert!(rewritten(&document(&format!("{ROOKS}{goal}"))).ends_with(goal));
}

#[test]
fn faults_are_shown_in_their_place() {
    let goal = |keys: &str| win_if(keys, ROOKS);
    let faults = [
        goal(""),
        goal("count = 'Rok > 1'"),
        goal("count = 'Rook'"),
        goal("count = 'Rook == 1'"),
        goal("count = '0 < Rook < 2'"),
        goal("count = 'Rook+King > 1'"),
        goal("count = 'Rook in > 1'"),
        goal("count = 'Rook in z9 > 1'"),
        goal("count = 'Rook > 99999999999'"),
        goal("count = 'attacked Rook in hand > 1'"),
        goal("count = 'landing > 1'"),
        goal("move = 'captur'"),
        goal("move = 'capture or drop'"),
        goal("connect = 'a1-e1'"),
        goal("captured = 'Rook'\nof = 'King'"),
        goal("pattern = { here = 'unmoved Rook' }"),
        goal("or = [{ result = 'loss', left = 1 }]"),
        format!("{ROOKS}[[goals]]\nleft = 1"),
        format!("{ROOKS}[[illegal]]\nrepeated = true"),
        format!("{ROOKS}[check]\nnot = {{ gives-check = true }}"),
        format!("{ROOKS}[check]\nchecks = 1"),
        format!("{ROOKS}[pieces.X]\nmoves = {{ betza = 'W', requires = {{ can-move = 'drop' }} }}"),
        format!("{ROOKS}[counters.clock]"),
        format!("{ROOKS}[counters.n]\nupdates = {{ when = {{ left = 1 }} }}"),
        format!("komi = {{ Black = 0.3 }}\n{ROOKS}"),
    ];
    insta::assert_snapshot!(faults.map(|body| refusal(&document(&body))).join("\n"));
}

#[test]
fn the_example_in_the_manual_plays() {
    let manual = include_str!("../../../docs/native/goals.md");
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let game = Game::new(load(example).unwrap()).unwrap();
    assert!(!is_legal(&game, "a1-a5"));
    assert_eq!(play(game, "c1-c2 c5-d5 c2-c3").result(), "White wins");
}

#[test]
fn hex_is_won_along_the_short_diagonal() {
    let moves = "k1 a1 j2 a2 i3 a3 h4 a4 g5 a5 f6 a6 e7 a7 d8 a8 c9 a9 b10 a10";
    let game = play(Game::open(sample("native/hex.toml")).unwrap(), moves);
    assert_eq!(game.result(), "ongoing");
    assert_eq!(play(game, "a11").result(), "Red wins");
}

#[test]
fn atomic_chess_has_the_published_perft_and_ends_by_an_explosion() {
    let game = Game::open(sample("native/atomic.toml")).unwrap();
    assert_eq!(game.perft(4).unwrap(), 197_326);
    assert_eq!(play(game, "g1-f3 a7-a6 f3-e5 a6-a5 e5-f7").result(), "White wins");
}
