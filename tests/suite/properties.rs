//! What must hold for any game and any input. Every run has the same seed.

use proptest::{prelude::*, sample::Index};
use zrf::Game;

use crate::support::{Playing, Sandbox, sample, seeded, start};

const SAMPLES: [&str; 4] = ["chess.zrf", "draughts.zrf", "four-in-a-row.zrf", "peg-triangle.zrf"];

fn any_sample() -> impl Strategy<Value = String> {
    prop::sample::select(&SAMPLES[..]).prop_map(sample)
}

fn choices() -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 0..60)
}

/// Plays the chosen moves while there are any, and gives the game before each.
fn walk(game: &mut Game, choices: &[Index]) -> Vec<Game> {
    let mut earlier = Vec::new();
    for choice in choices {
        if !game.legal_moves().is_empty() {
            earlier.push(game.clone());
            game.play(choice.get(game.legal_moves()).clone()).unwrap();
        }
    }
    earlier
}

fn standing(game: &Game) -> (String, Vec<String>, String) {
    (game.player_to_move().into(), game.list(), game.result())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn undo_retraces_a_game(path in any_sample(), choices in choices()) {
        let mut game = Game::open(path).unwrap();
        for earlier in walk(&mut game, &choices).iter().rev() {
            prop_assert!(earlier.legal_moves().contains(&game.undo().unwrap()));
            prop_assert_eq!(standing(&game), standing(earlier));
        }
        prop_assert_eq!(game.undo(), None);
    }

    #[test]
    fn every_move_is_found_by_its_text(path in any_sample(), choices in choices()) {
        let mut game = Game::open(path).unwrap();
        walk(&mut game, &choices);
        for step in game.legal_moves() {
            prop_assert_eq!(&game.find_move(&game.notation(step)).unwrap(), step);
        }
    }

    #[test]
    fn a_saved_game_loads_as_it_was(path in any_sample(), choices in choices()) {
        let (mut game, sandbox) = (Game::open(path).unwrap(), Sandbox::new());
        walk(&mut game, &choices);
        game.save(sandbox.path("game.zsg")).unwrap();
        prop_assert_eq!(standing(&Game::load(sandbox.path("game.zsg")).unwrap()), standing(&game));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_file_plays_or_gets_an_error_with_a_place(
        path in any_sample(),
        swaps in prop::collection::vec(any::<(Index, Index)>(), 1..4),
    ) {
        let text = std::fs::read_to_string(path).unwrap().replace('(', " ( ").replace(')', " ) ");
        let mut words: Vec<_> = text.split(' ').filter(|word| !word.is_empty()).collect();
        for (target, source) in swaps {
            *target.get_mut(&mut words) = *source.get(&words);
        }
        match start(&words.join(" ")) {
            Ok(game) => prop_assert_eq!(game.legal_moves().is_empty(), game.outcome().is_some()),
            Err(error) => prop_assert!(error.span().is_some() || error.to_string().contains("no `(game"), "{error}"),
        }
    }
}
