//! Players, teams, turn orders, dice and random starting arrays.

use std::collections::{BTreeMap, BTreeSet};

use zrf::Game;

use super::{document, play, refusal, start};
use crate::support::{Playing, sample};

const BOARD: &str = "[board]\nfiles = 8\nranks = 8\n";
const WALKER: &str = "[pieces.X]\nstart = 'b1'\nmoves = 'fW'\n";

/// Who makes each of the next moves, and the first square of that move.
fn movers(mut game: Game, count: usize) -> String {
    let mut movers = Vec::new();
    for _ in 0..count {
        let step = game.legal_moves()[0].clone();
        let leg = &step.legs[0];
        movers.push(format!(
            "{} {}",
            game.player_to_move(),
            &game.rules().ir().names.squares[leg.from.unwrap_or(leg.to)]
        ));
        game.play(step).unwrap();
    }
    movers.join(", ")
}

/// The game after each of its legal moves.
fn successors(game: &Game) -> impl Iterator<Item = Game> {
    game.legal_moves().iter().map(|step| {
        let mut next = game.clone();
        next.play(step.clone()).unwrap();
        next
    })
}

fn total(game: &Game) -> u8 {
    game.piece_on("die").unwrap().1.strip_prefix("Roll-").unwrap().parse().unwrap()
}

#[track_caller]
fn roll(game: Game, wanted: u8) -> Game {
    assert_eq!(game.player_to_move(), "?Dice");
    successors(&game).find(|next| total(next) == wanted).unwrap()
}

fn in_hand(game: &Game, player: &str, piece: &str) -> u32 {
    let names = &game.rules().ir().names;
    let key = (names.players.get(player).unwrap(), names.pieces.get(piece).unwrap());
    game.position().stores.get(&key).copied().unwrap_or(0)
}

fn rank(game: &Game, rank: u8) -> String {
    let letter = |file| match game.piece_on(&format!("{file}{rank}")) {
        Some((_, "Knight")) => 'N',
        Some((_, piece)) => piece.chars().next().unwrap(),
        None => '.',
    };
    ('a'..='h').map(letter).collect()
}

#[test]
fn the_order_may_give_several_moves_and_the_pieces_of_others() {
    let order = |turns: &str| start(&format!("{BOARD}[turns]\n{turns}\n{WALKER}"));
    let double = order("opening = 'White'\norder = ['Black', 'Black', 'White', 'White']");
    assert_eq!(movers(double, 6), "White b1, Black b8, Black b7, White b2, White b3, Black b6");
    assert_eq!(movers(order("order = ['White Black', 'Black White']"), 2), "White b8, Black b1");
    let repeated = order("opening = { turns = 'Black', times = 5 }");
    assert_eq!(movers(repeated, 6), "Black b8, Black b7, Black b6, Black b5, Black b4, White b1");
}

#[test]
fn a_player_may_have_a_turn_with_the_neutral_pieces() {
    let ball = "[pieces.Ball]\nstart = { neutral = 'd4' }\nmoves = { betza = 'W', in = 'a4-h4' }";
    let game = start(&format!("{BOARD}[turns]\norder = ['White', 'White neutral', 'Black']\n{WALKER}{ball}"));
    let game = game.after(&["X b1 - b2"]);
    assert_eq!(game.player_to_move(), "White");
    assert_eq!(game.list(), ["Ball d4 - c4", "Ball d4 - e4"]);
}

#[test]
fn a_move_may_earn_another() {
    let game = start(&format!("{BOARD}[turns]\nagain = {{ move = 'to b3' }}\n{WALKER}"));
    assert_eq!(movers(game, 7), "White b1, Black b8, White b2, White b3, Black b7, Black b6, White b4");
}

#[test]
fn a_royal_piece_that_is_captured_before_it_can_answer_loses() {
    let pieces = "[pieces.King]\nroyal = true\nstart = 'a1'\nmoves = 'K'\n[pieces.Rook]\nstart = { White = 'd2' }\nmoves = 'R'";
    for turns in ["order = ['White', 'White', 'Black']", "again = { gives-check = true }"] {
        let game = start(&format!("{BOARD}[turns]\n{turns}\n{pieces}"));
        assert_eq!(play(game, "d2-d8 d8xa8").result(), "White wins", "{turns}");
    }
}

#[test]
fn eight_players_move_in_turn_from_the_first() {
    let names = ["A", "B", "C", "D", "E", "F", "G", "H"];
    let game = start(&format!(
        "players = {names:?}\n{BOARD}symmetry = 'none'\n[turns]\nfirst = 'G'\n[pieces.X]\nhand = 1\ndrops = 'a1-h1'"
    ));
    let players: Vec<_> = movers(game, 8).split(", ").map(|turn| turn[..1].to_owned()).collect();
    assert_eq!(players, ["G", "H", "A", "B", "C", "D", "E", "F"]);
}

#[test]
fn allies_do_not_capture_each_other_and_win_together() {
    let game = |teams: &str| {
        start(&format!(
            "players = ['A', 'B', 'C']\n{teams}\n[board]\nfiles = 3\nranks = 1\nsymmetry = 'none'
            [pieces.X]\nstart = {{ A = 'b1', B = 'a1', C = 'c1' }}\nmoves = 'W'\n[[goals]]\nresult = 'loss'\nleft = 0"
        ))
    };
    assert_eq!(game("").list(), ["X b1 x a1", "X b1 x c1"]);
    assert_eq!(game("teams = { Pair = ['A', 'C'] }").list(), ["X b1 x a1"]);
    let over = game("teams = { Pair = ['B', 'C'] }").after(&["X b1 x a1"]);
    assert_eq!(over.result(), "A wins");
    let over = game("teams = { Pair = ['A', 'C'] }").after(&["X b1 x a1"]);
    assert_eq!(over.result(), "Pair wins");
}

#[test]
fn four_players_castle_and_capture_en_passant_from_any_side() {
    let game = Game::open(sample("native/four-player-chess.toml")).unwrap();
    assert_eq!([1, 2, 3].map(|depth| game.perft(depth).unwrap()), [20, 395, 7_800]);
    let game =
        play(game, "d2-d4 a5-c6 k13-k12 m4-l4 k2-k3 b7-c7 k12-k11 l4-k4 j2-j3 a6-b7 j13-j12 m5-l5 i2-i3");
    assert!(game.list().iter().any(|text| text.starts_with("King a7 - a5")), "{:?}", game.list());

    let pawns = "[pieces.P]\nstart = { A = 'd2', B = 'c4' }\nmoves = 'fmW2 fceF'";
    let game = start(&format!("players = ['A', 'B', 'C', 'D']\n{BOARD}{pawns}")).after(&["P d2 - d4"]);
    assert_eq!(game.list(), ["P c4 - d3 x d4"]);
}

#[test]
fn each_total_has_a_move_for_each_way_to_roll_it() {
    let weights = |dice: &str| {
        let mut weights = BTreeMap::new();
        for next in successors(&start(&format!("{BOARD}[dice]\n{dice}\n{WALKER}"))) {
            *weights.entry(total(&next)).or_insert(0) += 1;
        }
        Vec::from_iter(weights)
    };
    assert_eq!(weights("faces = 3"), [(1, 1), (2, 1), (3, 1)]);
    assert_eq!(weights("faces = 3\ncount = 2"), [(2, 1), (3, 2), (4, 3), (5, 2), (6, 1)]);
    assert_eq!(weights("faces = [0, 0, 5, 5, 5, 5]"), [(0, 1), (5, 2)]);
}

#[test]
fn the_roll_chooses_moves_and_their_length_and_may_force_a_pass() {
    let pieces = "[pieces.Slider]\nstart = 'a1'\nmoves = { betza = 'fR', steps = 'roll' }
        [pieces.Leaper]\nstart = 'b1'\nmoves = [{ betza = 'fW', steps = 'roll' }, { betza = 'rW', roll = 1 }]
        [pieces.Block]\nstart = 'a3 b3'";
    let game = start(&format!("{BOARD}[dice]\nfaces = [0, 1, 3]\n{pieces}"));
    assert_eq!(roll(game.clone(), 1).list(), ["Leaper b1 - b2", "Leaper b1 - c1", "Slider a1 - a2"]);
    assert_eq!(roll(game.clone(), 3).list(), ["Leaper b1 - b4"]);
    let mut game = game;
    for player in ["White", "Black"].repeat(5) {
        game = roll(game, 0);
        assert_eq!((game.player_to_move(), game.list()), (player, vec!["Pass".to_owned()]));
        game = game.after(&["Pass"]);
    }
    assert_eq!(game.result(), "ongoing");
}

#[test]
fn a_stone_of_ur_enters_rolls_again_on_a_rosette_captures_and_bears_off() {
    let turns = |game, turns: &[(u8, &str)]| {
        turns.iter().fold(game, |game, &(total, step)| play(roll(game, total), step))
    };
    let game = Game::open(sample("native/royal-game-of-ur.toml")).unwrap();
    // White reaches the middle rosette in one turn, and is safe there.
    let game = turns(game, &[(4, "a1"), (4, "a1-d2"), (0, "pass"), (4, "a3")]);
    assert_eq!(roll(game.clone(), 4).list(), ["Pass"]);
    let game = turns(game, &[(1, "a3-a2"), (1, "d2-e2"), (4, "a2xe2")]);
    assert_eq!((game.piece_on("e2"), in_hand(&game, "White", "Stone")), (Some(("Black", "Stone")), 7));
    let game = turns(game, &[(0, "pass"), (4, "e2-h3"), (0, "pass")]);
    assert!(!roll(game.clone(), 3).list().iter().any(|text| text.contains("h3")));
    let game = turns(game, &[(2, "h3-home2")]);
    assert_eq!(["Stone", "Finished"].map(|piece| in_hand(&game, "Black", piece)), [6, 1]);
    assert_eq!(game.piece_on("home2"), None);
}

#[test]
fn a_shuffle_captures_nothing_and_keeps_the_right_to_castle() {
    let game = Game::open(sample("native/chess960.toml")).unwrap();
    let game = successors(&game).find(|next| rank(next, 1) == "RBBQNKRN").unwrap();
    assert_eq!(rank(&play(game, "O-O"), 1), "RBBQNRKN");

    let rules = "[hands]\ncaptures = 'owner'\n[[goals]]\nresult = 'loss'\ncaptured = 'X'";
    let game = start(&format!("{BOARD}[setup]\nshuffle = 'a1-c1'\n{WALKER}{rules}"));
    for next in successors(&game) {
        assert_eq!((next.result().as_str(), in_hand(&next, "White", "X")), ("ongoing", 0));
    }
}

#[test]
fn chess960_has_each_of_its_arrays_once() {
    let game = Game::open(sample("native/chess960.toml")).unwrap();
    let mut arrays = BTreeSet::new();
    for next in successors(&game) {
        let array = rank(&next, 1);
        let files = |letter| array.match_indices(letter).map(|(file, _)| file).collect::<Vec<_>>();
        assert_eq!(array, rank(&next, 8));
        assert_eq!((files('B')[0] + files('B')[1]) % 2, 1, "{array}");
        assert!((files('R')[0]..files('R')[1]).contains(&files('K')[0]), "{array}");
        assert!(arrays.insert(array));
    }
    assert_eq!(arrays.len(), 960);
}

#[test]
fn a_shuffle_moves_the_empty_squares_too_and_may_differ_between_players() {
    let game = start(&format!("{BOARD}[setup]\nshuffle = 'a1-c1'\nindependent = true\n{WALKER}"));
    let arrays: BTreeSet<_> = successors(&game)
        .flat_map(|next| successors(&next).map(|last| (rank(&last, 1), rank(&last, 8))).collect::<Vec<_>>())
        .collect();
    assert_eq!(arrays.len(), 9);
    assert!(arrays.contains(&("X.......".into(), "..X.....".into())), "{arrays:?}");
}

#[test]
fn players_can_choose_their_own_array() {
    let piece =
        "[pieces.X]\nhand = 3\nmoves = ['fW', { drop = true, kind = 'place', legs = { jump = 'a1-c1' } }]";
    let game = start(&format!(
        "{BOARD}[turns]\nopening = {{ turns = ['White place', 'Black place'], times = 3 }}\n{piece}"
    ));
    assert_eq!([6, 7].map(|depth| game.perft(depth).unwrap()), [36, 36 * 3]);
}

#[test]
fn peg_solitaire_is_won_by_a_known_solution() {
    let solution = "d2-d4 f3-d3 e1-e3 e4-e2 e6-e4 g5-e5 d5-f5 g3-g5 g5-e5 b5-d5 c7-c5 c4-c6 e7-c7 c7-c5 c2-c4 a3-c3 \
                    d3-b3 a5-a3 a3-c3 d5-d3 d3-b3 b3-b5 b5-d5 d5-f5 f4-d4 c4-e4 c1-e1 e1-e3 e3-e5 f5-d5 d6-d4";
    let mut game = Game::open(sample("native/peg-solitaire.toml")).unwrap();
    assert_eq!([1, 2, 3, 4].map(|depth| game.perft(depth).unwrap()), [4, 12, 60, 400]);
    for jump in solution.split_whitespace() {
        assert_eq!(game.result(), "ongoing");
        game = play(game, jump);
    }
    assert!(game.result().contains("wins"), "{}", game.result());
}

#[test]
fn players_turns_and_chance_that_make_no_sense_are_refused() {
    let refused = |top: &str, rest: &str| refusal(&document(&format!("{top}\n{BOARD}{WALKER}{rest}\n")));
    let messages = [
        refused("players = []", ""),
        refused("players = ['A', 'A']", ""),
        refused("teams = { One = ['White'], Two = ['White', 'Black'] }", ""),
        refused("turns = { order = ['White'] }", ""),
        refused("turns = { order = ['White', 'Blak'] }", ""),
        refused("turns = { order = ['White place', 'Black'] }", ""),
        refused("turns = { opening = { turns = ['White', 'Black'], times = 600 } }", ""),
        refused("", "[pieces.Y]\nmoves = { betza = 'W', roll = 1 }"),
        refused("dice = { count = 2 }", "[pieces.Y]\nmoves = { betza = 'W', roll = 1 }"),
        refused("dice = { count = 5 }", ""),
        refused("dice = { faces = 70 }", ""),
        refused("dice = {}", "[pieces.Roll-3]"),
        refused("dice = {}", "royal = true"),
        refused("teams = { All = ['White', 'Black'] }", ""),
        refused("dice = {}", "[pieces.Y]\nmoves = 'fceF'"),
        refused("dice = {}\nturns = { pass = 'always' }", ""),
        refused("setup = { shuffle = 'a1-a8' }", ""),
        refused("setup = { shuffle = 'a1-c1', between = { X = 'X' } }", ""),
        refused("setup = { shuffle = 'c1-e1', opposite-colours = 'X' }", ""),
    ];
    insta::assert_snapshot!(messages.join("\n"));
}
