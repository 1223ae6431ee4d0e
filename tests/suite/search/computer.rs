//! The evaluation that the computer derives from the rules, and the moves that it chooses.

use std::cell::Cell;

use zrf::{
    Budget, Game, Outcome, RuleFile, Rules,
    search::{Computer, Method, Score, SearchLimits},
};

use super::{chess, position};
use crate::support::{Toy, sample};

fn computer(game: &Game, method: Method) -> Computer {
    Computer::new(game.rules().ir().clone(), method, 1)
}

fn open(name: &str) -> Game {
    Game::open(sample(name)).unwrap()
}

/// Looks up the value of a piece by its name.
fn values(game: Game) -> impl Fn(&str) -> f64 {
    let computer = computer(&game, Method::Auto);
    move |name| computer.piece_values()[game.rules().names.pieces.get(name).unwrap()].units
}

/// The move and the score of a search that is cancelled when it reports this depth.
fn search(game: &Game, depth: u32) -> (String, Score) {
    let reached = Cell::new(0);
    let is_deep_enough = || reached.get() >= depth;
    let limits = SearchLimits::new(Budget::UNLIMITED.cancelled_by(&is_deep_enough));
    let result =
        computer(game, Method::Auto).search(game, &limits, &mut |result| reached.set(result.depth)).unwrap();
    (game.notation(&result.line[0]), result.score)
}

#[test]
fn chess_pieces_get_their_usual_values() {
    let value = values(open("chess.zrf"));
    for (name, usual) in [("Pawn", 1.0), ("Knight", 3.2), ("Bishop", 3.3), ("Rook", 5.0), ("Queen", 9.5)] {
        assert!((value(name) / usual - 1.0).abs() < 0.1, "{name} {}", value(name));
    }
}

#[test]
fn a_power_that_works_once_adds_nothing_to_a_value() {
    let [knight, rook, queen] = ["Knight", "Rook", "Queen"].map(values(open("WuxiaChess.zrf")));
    assert!(knight < rook && rook < queen, "{knight} {rook} {queen}");
}

#[test]
fn dead_moves_add_nothing_to_a_value() {
    let steps = "(n (verify not-friend?) add) (e (verify not-friend?) add) (s (verify not-friend?) add) (w (verify not-friend?) add)";
    let toy = Toy::new("White A a1, White B b1, Black A d4, Black B c4, Black K p").board("(dummy p)");
    let toy = toy.moves("A", steps).moves("B", &(steps.to_owned() + &"(p (verify empty?) add)".repeat(20)));
    assert_eq!(["A", "B"].map(values(toy.start())), [1.0, 1.0]);
}

#[test]
fn auto_suits_the_search_to_the_game() {
    let methods = ["chess.zrf", "draughts.zrf", "four-in-a-row.zrf"]
        .map(|name| computer(&open(name), Method::Auto).method());
    assert_eq!(methods, [Method::Alphabeta, Method::Alphabeta, Method::Mcts]);
}

#[test]
fn alphabeta_announces_a_mate_and_plays_it() {
    let game = chess(
        "Ke1 Ra1 Rh1 Bc4 Bg5 Nd5 Ne5 a2 b2 c2 d3 e4 f2 g2 h2",
        "Ke8 Qd8 Ra8 Rh8 Bd1 Bf8 Nd4 Ne7 a7 b7 c5 d6 f7 g7 h7",
    );
    assert_eq!(search(&game, 6), ("Knight d5 - f6".into(), Score::Wins(2)));
}

#[test]
fn quiescence_sees_that_a_pawn_is_guarded() {
    assert_ne!(search(&chess("Ke1 Qd1", "Ke8 d5 e6"), 1).0, "Queen d1 x d5");
    assert_eq!(search(&chess("Ke1 Qd1", "Kh8 Rd5"), 1).0, "Queen d1 x d5");
}

#[test]
fn a_lost_side_takes_a_perpetual_check() {
    assert_eq!(
        search(&chess("Kh1 Qh5", "Kg8 Qa2 Rb2 Rc2 g7"), 8),
        ("Queen h5 - e8".into(), Score::Material(0))
    );
}

#[test]
fn a_man_is_given_up_to_take_two() {
    let pieces =
        "Black Man g1, Black Man f2, Black Man c3, Black Man e3, White Man c5, White Man e5, White Man b8";
    assert_eq!(search(&position("draughts.zrf", pieces), 6).0, "Man e3 - d4");
}

#[test]
fn mcts_takes_a_win_and_else_blocks_one() {
    let discs = |red: &str, yellow: &str| {
        let red = red.split(' ').map(|square| format!("Red Disc {square}"));
        let all: Vec<_> =
            red.chain(yellow.split(' ').map(|square| format!("Yellow Disc {square}"))).collect();
        position("four-in-a-row.zrf", &all.join(", "))
    };
    assert_eq!(search(&discs("a1 b1 c1", "a2 b2 c2"), 6).0, "Red Disc d1");
    assert_eq!(search(&discs("a2 b2 g1", "a1 b1 c1"), 5).0, "Red Disc d1");
}

#[test]
fn alphabeta_holds_a_drawn_game() {
    let file = RuleFile::open(sample("four-in-a-row.zrf")).unwrap();
    let start = Game::new(Rules::load(file.variant("Noughts and Crosses").unwrap()).unwrap()).unwrap();
    let mut computer = computer(&start, Method::Alphabeta);
    for _ in 0..4 {
        let mut game = start.clone();
        let mut seats = [computer.for_next_game(), computer.for_next_game()];
        while let Some(result) = seats[0].search(&game, &SearchLimits::new(Budget::UNLIMITED), &mut |_| {}) {
            game.play(result.line[0].clone()).unwrap();
            seats.swap(0, 1);
        }
        assert_eq!(game.outcome(), Some(&Outcome::Draw));
    }
}
