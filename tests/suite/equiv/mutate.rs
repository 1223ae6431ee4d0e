//! Tests the rewrites, mutations and oracle of `zrf_mutate` without `zrf::equiv`, which they are there to test.

use fastrand::Rng;
use zrf::Budget;
use zrf_mutate::{Mutation, Oracle, OracleVerdict, Rewrite, flatten, start, validate_rewrite};

use super::open_sample;

const RACE: &str = r#"
    (game (players A B) (turn-order A B)
      (board (grid (dimensions ("a/b" (9 0)) ("1/2/3/4" (0 9))) (directions (n 0 1) (s 0 -1)))
             (symmetry B (n s))
             (zone (name n) (players A) (positions a4)) (zone (name n) (players B) (positions b1)))
      (board-setup (A (A a1)) (B (A b4)))
      (piece (name A) (moves (n (verify empty?) add) (n n (verify not-enemy?) add)))
      (piece (name Unused) (moves (s (verify friend?) add)))
      (win-condition (A B) (absolute-config A (n))))"#;

#[test]
fn rewrites_preserve_the_samples() {
    let rng = &mut Rng::with_seed(1);
    let samples =
        [("chess", 1), ("GladiatrixChess", 2), ("draughts", 1), ("four-in-a-row", 1), ("peg-triangle", 1)];
    for (name, variant) in samples {
        let (game, flat) = open_sample(name, variant);
        for rewrite in Rewrite::ALL_KINDS {
            let rewritten = rewrite.apply(&flat, rng).unwrap();
            assert_eq!(
                validate_rewrite(&game, &flat, &rewritten, 200, Budget::UNLIMITED, rng),
                Ok(()),
                "{name}, {}",
                rewrite.name()
            );
        }
    }
}

#[test]
fn rewrites_preserve_every_game_where_one_word_names_several_things() {
    let race = flatten(RACE).unwrap();
    for seed in 0..20 {
        let rewritten = Rewrite::All.apply(&race, &mut Rng::with_seed(seed)).unwrap();
        let (a, b) = (start(&race).unwrap(), start(&rewritten.game).unwrap());
        let verdict = Oracle::new(&race, a, b, rewritten.old_names).play_every_game(1_000, Budget::UNLIMITED);
        assert!(matches!(verdict, OracleVerdict::Same), "{verdict}\n{}", rewritten.game);
    }
}

#[test]
fn random_play_kills_a_mutant_of_each_kind() {
    let (_, draughts) = open_sample("draughts", 1);
    let rng = &mut Rng::with_seed(1);
    for mutation in Mutation::ALL_KINDS {
        let is_killed = (0..3).any(|_| {
            let mutant = mutation.apply(&draughts, rng).unwrap();
            matches!(
                Oracle::between(&draughts, &mutant.game).unwrap().play_at_random(
                    5_000,
                    Budget::UNLIMITED,
                    rng
                ),
                OracleVerdict::Different { .. }
            )
        });
        assert!(is_killed, "{}", mutation.name());
    }
}

#[test]
fn the_oracle_says_where_games_differ() {
    let [race, lost] = [RACE, &RACE.replace("win-", "loss-")].map(|text| flatten(text).unwrap());
    let verdict =
        Oracle::between(&race, &lost).unwrap().play_every_game(1_000, Budget::UNLIMITED).to_string();
    assert_eq!(
        verdict,
        r#"A has "A wins" and B has "B wins", after 3 steps: A a1 - a3, A b4 - b3, A a3 - a4"#
    );
}

#[test]
fn mutations_spare_pieces_that_cannot_occur() {
    let race = flatten(RACE).unwrap();
    for seed in 0..20 {
        let description = Mutation::Verify.apply(&race, &mut Rng::with_seed(seed)).unwrap().description;
        assert!(description.starts_with("A: dropped (verify "), "{description}");
    }
}
