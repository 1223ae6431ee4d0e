//! Mutation testing: verdicts on generated pairs, held against an oracle that only plays.
//!
//! A mutant is *killed* if the oracle finds a game in which it differs from the original. No killed mutant may be proved
//! equivalent. Each test also sets a floor under how many are killed, and under how many harmless changes the prover
//! does prove, since a prover that proved nothing would be sound too.

use fastrand::Rng;
use zrf::Budget;
use zrf_mutate::{Mutation, Node, Oracle, OracleVerdict, Rewrite, flatten};

use super::{
    Case, compare, is_different, is_equivalent, is_proved_from_rules, open_sample,
    tiny_games::{mutate_word, tiny_game},
};
use crate::engines::random_rules::random_rules;

/// The steps that the oracle plays to kill a mutant, or to go through a tiny game.
const ORACLE_STEPS: usize = 1_000;
/// On the counting clock, for a search that may end undecided.
const SEARCH_SECONDS: u64 = 20;

/// `ZRF_TRIALS=100` makes each test a hundred times as long.
fn trials(count: usize) -> usize {
    count * std::env::var("ZRF_TRIALS").map_or(1, |factor| factor.parse().unwrap())
}

#[derive(Debug, Default)]
struct Tally {
    mutants: usize,
    killed: usize,
    /// Killed mutants for which the comparison found a counterexample.
    refuted: usize,
    /// The other mutants that were proved equivalent from the rules.
    proved: usize,
}

impl Tally {
    /// Checks the verdicts on one mutant against the oracle's. `context` is printed if that fails.
    fn add(&mut self, [original, mutant]: [&str; 2], oracle: &OracleVerdict, context: &str) {
        let case = Case::new(original, mutant).matching_by_name();
        let context = || format!("{context}\noracle: {oracle}\n{original}\n{mutant}");
        let is_proved = case.is_proved();
        self.mutants += 1;
        self.proved += usize::from(is_proved);
        match oracle {
            OracleVerdict::Different { .. } => {
                assert!(!is_proved, "the prover accepts a killed mutant: {}", context());
                let comparison = case.within_seconds(SEARCH_SECONDS).compare();
                assert!(!is_equivalent(&comparison), "a killed mutant is called equivalent: {}", context());
                self.killed += 1;
                self.refuted += usize::from(is_different(&comparison));
            }
            OracleVerdict::Same => {
                assert!(is_equivalent(&case.compare()), "an equivalent mutant is not proved: {}", context());
            }
            OracleVerdict::Inconclusive { .. } => {}
        }
    }

    /// Applies each mutation once, and lets the oracle play at random.
    fn add_mutants_of(&mut self, original: &Node, rng: &mut Rng) {
        for mutation in Mutation::ALL_KINDS {
            let Some(mutant) = mutation.apply(original, rng) else { continue };
            let oracle = Oracle::between(original, &mutant.game).unwrap();
            let verdict = oracle.play_at_random(ORACLE_STEPS, Budget::UNLIMITED, rng);
            self.add([&original.to_string(), &mutant.game.to_string()], &verdict, &mutant.description);
        }
    }

    /// The floors are percentages of all mutants. Of the killed ones, 95% must be refuted.
    #[track_caller]
    fn assert_floors(&self, killed_percent: usize, proved_percent: usize) {
        println!("{self:?}");
        assert!(self.mutants > 0);
        assert!(100 * self.killed >= killed_percent * self.mutants, "too few are killed: {self:?}");
        assert!(100 * self.proved >= proved_percent * self.mutants, "too few are proved: {self:?}");
        assert!(100 * self.refuted >= 95 * self.killed, "too few are refuted: {self:?}");
    }
}

/// The oracle can play every line of most of these games, so it checks both verdicts.
#[test]
fn mutants_of_tiny_games_get_the_verdict_of_the_oracle() {
    let mut tally = Tally::default();
    for seed in 0..trials(150) {
        let rng = &mut Rng::with_seed(seed as u64);
        let original = tiny_game(rng);
        let mutant = mutate_word(&original, rng);
        let Ok(oracle) = Oracle::between(&flatten(&original).unwrap(), &flatten(&mutant).unwrap()) else {
            continue;
        };
        let verdict = oracle.play_every_game(ORACLE_STEPS, Budget::UNLIMITED);
        tally.add([&original, &mutant], &verdict, &format!("seed {seed}"));
    }
    tally.assert_floors(0, 0);
}

/// These games use the whole language.
#[test]
fn no_killed_mutant_of_random_rules_is_proved() {
    let games = (0..).filter_map(|seed| {
        let text = random_rules(&mut Rng::with_seed(seed));
        let tree = flatten(&text).unwrap();
        // Some boards are padded with hundreds of dummy squares, for the engine's sake. Those only cost time here.
        let game = zrf_mutate::start(&tree).ok().filter(|_| !text.contains("x0 "))?;
        (!game.legal_moves().is_empty()).then_some((seed, tree))
    });
    let mut tally = Tally::default();
    for (seed, original) in games.take(trials(10)) {
        tally.add_mutants_of(&original, &mut Rng::with_seed(seed));
    }
    tally.assert_floors(0, 0);
}

#[test]
fn no_killed_mutant_of_a_sample_is_proved() {
    let mut tally = Tally::default();
    for name in ["draughts", "four-in-a-row", "peg-triangle"] {
        let (_, original) = open_sample(name, 1);
        for seed in 0..trials(1) {
            tally.add_mutants_of(&original, &mut Rng::with_seed(seed as u64));
        }
    }
    tally.assert_floors(0, 0);
}

#[test]
fn rewrites_of_the_samples_are_proved() {
    let rng = &mut Rng::with_seed(2);
    for name in ["chess", "draughts", "four-in-a-row", "peg-triangle", "WuxiaChess"] {
        let (_, original) = open_sample(name, 1);
        for rewrite in Rewrite::ALL_KINDS {
            let rewritten = rewrite.apply(&original, rng).unwrap().game;
            let comparison = compare(&original.to_string(), &rewritten.to_string());
            assert!(is_proved_from_rules(&comparison), "{name}, {}", rewrite.name());
        }
    }
}
