//! The computer and the solver under rules that ZRF cannot express.

use std::{cell::Cell, time::Duration};

use zrf::{
    Budget, Game, RuleFile, Rules,
    search::{self, Computer, Method, SearchLimits, Solution},
};

use crate::support::{arranged, sample};

/// The readings of its clock that a search may take.
const READINGS: u64 = 3_000;

fn defined(text: &str) -> Game {
    let file = RuleFile::from_text("game.toml", &format!("format = 2\ntitle = \"Test\"\n{text}")).unwrap();
    Game::new(Rules::load(file.default_variant()).unwrap()).unwrap()
}

fn solve(game: &Game) -> Solution {
    search::solve(game, Budget::UNLIMITED, &mut |_| {})
}

fn choose(computer: &mut Computer, game: &Game) -> Option<zrf::Move> {
    let readings = Cell::new(0);
    let clock = || Duration::from_millis(readings.replace(readings.get() + 1));
    let limits = SearchLimits::new(Budget::with_clock(&clock, Duration::from_millis(READINGS)));
    computer.search(game, &limits, &mut |_| {}).map(|result| result.line[0].clone())
}

fn best_move(game: &Game) -> String {
    game.notation(&choose(&mut Computer::new(game.rules().ir().clone(), Method::Auto, 1), game).unwrap())
}

fn play(game: &mut Game, moves: &[&str]) {
    moves.iter().for_each(|text| game.play(game.find_move(text).unwrap()).unwrap());
}

/// A race to the last rank on one file for each player. No move resets the clock.
fn race(rules: &str) -> Game {
    defined(&format!(
        "{rules}\n[board]\nfiles = 2\nranks = 4\n\
         [pieces.Man]\nstart = {{ White = \"a1\", Black = \"b4\" }}\nmoves = \"fmW\"\n\
         [[goals]]\nresult = \"win\"\nreach = \"a4 b4\""
    ))
}

#[test]
fn a_move_limit_can_forestall_a_win() {
    let limited =
        |moves: u32| race(&format!("move-limit = {{ moves = {moves}, reset = {{ move = \"capture\" }} }}"));
    assert!(matches!(solve(&limited(3)), Solution::Found { line, .. } if line.len() == 5));
    assert!(matches!(solve(&limited(2)), Solution::Impossible));
}

#[test]
fn a_win_by_a_counter_must_come_before_the_repetition() {
    let shuffle = |target: u32| {
        defined(&format!(
            "[board]\nfiles = 2\nranks = 2\n[pieces.Man]\nstart = \"a1\"\nmoves = \"smW\"\n\
             [counters.steps]\ncompared = false\nupdates = [{{ add = 1 }}]\n\
             [[goals]]\nresult = \"win\"\ncount = \"steps >= {target}\""
        ))
    };
    assert!(matches!(solve(&shuffle(4)), Solution::Found { line, .. } if line.len() == 7));
    // The start comes about for the third time after four moves by each side.
    assert!(matches!(solve(&shuffle(5)), Solution::Impossible));
}

#[test]
fn allies_help_each_other_to_win() {
    // Only East can win, and only once West has stepped out of the way.
    let game = defined(
        "players = [\"West\", \"Foe\", \"East\"]\nteams = { Pair = [\"West\", \"East\"] }\n\
         [board]\nfiles = 3\nranks = 3\nsymmetry = \"none\"\n\
         [pieces.Man]\nstart = { West = \"c2\", Foe = \"a1\", East = \"c1\" }\nmoves = \"mW\"\n\
         [[goals]]\nresult = \"win\"\nside = \"East\"\nreach = \"c2\"",
    );
    assert!(matches!(solve(&game), Solution::Found { line, .. } if line.len() == 3));
}

#[test]
fn the_solver_mates_with_a_drop() {
    let game = arranged("native/shogi.toml", "Sente King e1, Sente Pawn e7, Gote King e9, Sente Gold hand");
    let Solution::Found { line, .. } = solve(&game) else { panic!("there is a mate") };
    assert_eq!(line.iter().map(|step| game.notation(step)).collect::<Vec<_>>(), ["Sente Gold e8"]);
}

#[test]
fn a_lost_side_does_not_take_a_perpetual_check_where_that_loses() {
    let mut game = arranged(
        "native/xiangqi.toml",
        "Red General d1, Red Chariot a9, Black General e10, Black Soldier i4",
    );
    let cycle = ["Chariot a9 - a10", "General e10 - e9", "Chariot a10 - a9", "General e9 - e10"];
    play(&mut game, &cycle);
    play(&mut game, &cycle[..1]);
    play(&mut game, &cycle[1..3]);
    // Black now wins by going back.
    assert_eq!(best_move(&game), "General e9 - e10");
}

#[test]
fn a_confined_piece_is_valued_where_it_can_be() {
    let game = Game::open(sample("native/xiangqi.toml")).unwrap();
    let computer = Computer::new(game.rules().ir().clone(), Method::Auto, 1);
    let [advisor, horse, chariot] = ["Advisor", "Horse", "Chariot"]
        .map(|name| computer.piece_values()[game.rules().names.pieces.get(name).unwrap()].units);
    assert!(advisor < horse && horse < chariot && chariot < 10.0 * advisor, "{advisor} {horse} {chariot}");
}

#[test]
fn a_piece_is_taken_into_the_hand() {
    let pieces = "Sente King e1, Sente Rook h2, Gote King e9, Gote Silver h5, Gote Gold f9";
    assert_eq!(best_move(&arranged("native/shogi.toml", pieces)), "Rook h2 x h5");
}

#[test]
fn the_computer_beats_a_random_player_at_connection_and_at_scoring() {
    for name in ["native/hex.toml", "native/oware.toml"] {
        let mut game = Game::open(sample(name)).unwrap();
        let mut own = Computer::new(game.rules().ir().clone(), Method::Auto, 1);
        let (mut random, seat) = (own.fork(Method::Random, 1), game.to_move());
        while let Some(step) = choose(if game.to_move() == seat { &mut own } else { &mut random }, &game) {
            game.play(step).unwrap();
        }
        assert_eq!(game.outcome().unwrap().sign_for(game.rules(), seat), 1, "{name}");
    }
}
