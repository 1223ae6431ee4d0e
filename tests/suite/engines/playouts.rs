//! Random games must be uniformly random, however the engine comes by a step.

use zrf::{Budget, Engine, Game, Outcome, PlayoutCounts, PlayoutLimits};

use crate::support::{sample, start};

const GAMES: u64 = 20_000;

fn playouts(game: &Game, games: u64, moves: u32) -> PlayoutCounts {
    game.playouts(PlayoutLimits { games, moves, budget: Budget::seconds(3_600) }, 1).unwrap()
}

/// Two ranks of three squares, on which the sides have different goals, so that a bias shows.
fn small(drops: &str, rest: &str) -> Game {
    start(&format!(
        "(game (title \"Small\") (players White Black) (turn-order White Black)
         (board (grid (start-rectangle 0 0 9 9) (dimensions (\"a/b/c\" (9 0)) (\"2/1\" (0 9)))
                      (directions (n 0 -1) (s 0 1) (e 1 0) (w -1 0))))
         (piece (name Man) (drops {drops})) (piece (name Stone))
         (board-setup (White (Man off 3)) (Black (Man off 3)))
         (win-condition (White) (relative-config Man e Man)) (win-condition (Black) (absolute-config Man (a1))) {rest})"
    ))
    .unwrap()
}

/// The chance that White wins, and the expected number of moves, over the whole tree of the game.
fn exact(game: &Game) -> [f64; 2] {
    let mut expected = [f64::from(game.outcome() == Some(&Outcome::Win("White".into()))), 0.0];
    for step in game.legal_moves() {
        let mut next = game.clone();
        next.play(step.clone()).unwrap();
        let ([wins, moves], choices) = (exact(&next), game.legal_moves().len() as f64);
        expected = [expected[0] + wins / choices, expected[1] + (moves + 1.0) / choices];
    }
    expected
}

#[test]
fn every_drop_has_the_same_chance() {
    for (drops, rest) in [
        ("((verify empty?) add)", ""),
        ("((verify empty?) (verify (not-empty? s)) add)", ""),
        ("((verify empty?) (if (enemy? e) (flip e)) add)", ""),
        (
            "((verify empty?) mark (while (empty? e) e) (verify (not-friend? e)) back add)",
            "(option \"pass turn\" forced)",
        ),
        // In these, some squares have two drops, or two have the same.
        ("((verify empty?) (while (empty? w) w) add)", ""),
        ("((verify empty?) add (if (on-board? e) (add Stone)))", ""),
        ("((verify empty?) (flip n) add) ((verify empty?) (verify (on-board? w)) (add Stone))", ""),
        (
            "(move-type low) ((verify empty?) add) (move-type high) ((verify empty?) (verify (enemy? e)) (flip e) add)",
            "(move-priorities high low)",
        ),
    ] {
        let game = small(drops, rest);
        let [wins, moves] = exact(&Game::with_engine(game.rules().clone(), Engine::Reference).unwrap());
        let counts = playouts(&game, GAMES, 100);
        let won =
            counts.outcomes.iter().find(|(outcome, _)| *outcome == Outcome::Win("White".into())).unwrap().1;
        // Each margin is more than four standard errors.
        assert!(
            (won as f64 / GAMES as f64 - wins).abs() < 0.015,
            "{drops}: {won} wins, at a chance of {wins}"
        );
        assert!(
            (counts.moves as f64 / GAMES as f64 - moves).abs() < 0.06,
            "{drops}: {counts:?}, not {moves} each"
        );
    }
}

#[test]
fn a_playout_ends_by_repetition_or_at_its_limit() {
    let text = "(game (title \"Shuttle\") (players White Black) (turn-order White Black)
         (board (grid (start-rectangle 0 0 9 9) (dimensions (\"a/b\" (9 0)) (\"2/1\" (0 9))) (directions (e 1 0) (w -1 0))))
         (piece (name Man) (moves (e add) (w add))) (board-setup (White (Man a1)) (Black (Man a2)))
         (loss-condition (White Black) repetition))";
    for engine in [Engine::Fast, Engine::Reference] {
        let game = Game::with_engine(start(text).unwrap().rules().clone(), engine).unwrap();
        let (whole, cut) = (playouts(&game, 30, 500), playouts(&game, 30, 7));
        assert_eq!((whole.moves, whole.outcomes), (30 * 8, vec![(Outcome::Win("White".into()), 30)]));
        assert_eq!((cut.games, cut.moves, cut.outcomes), (30, 30 * 7, Vec::new()));
    }
}

#[test]
fn a_random_game_is_one_that_the_rules_allow_and_has_their_outcome() {
    for name in ["draughts.zrf", "four-in-a-row.zrf", "native/reversi.toml", "native/royal-game-of-ur.toml"] {
        let (start, mut random) = (Game::open(sample(name)).unwrap(), fastrand::Rng::with_seed(1));
        for _ in 0..4 {
            let (steps, outcome) = start.random_game(|_| Some(random.u64(..))).unwrap();
            let mut game = start.clone();
            steps.into_iter().for_each(|step| game.play(step).unwrap());
            assert!(outcome.is_some() && outcome.as_ref() == game.outcome(), "{name}: {outcome:?}");
        }
    }
}
