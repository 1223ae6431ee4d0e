//! Mutation testing: verdicts on generated pairs, held against an oracle that only plays.
//!
//! A mutant is *killed* if the oracle finds a game in which it differs from the original. No killed mutant may be proved
//! equivalent. So that this cannot hold vacuously, each test also requires that a stated share of its mutants is killed,
//! that the search refutes those, and that the prover does prove harmless changes to the same games.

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
/// Of the killed mutants, the share for which the comparison must find a counterexample.
const MIN_PERCENT_REFUTED: usize = 95;
/// Of the harmless changes, the share that must be proved from the rules alone. About a quarter of those in tiny games
/// need the exhaustive proof.
const MIN_PERCENT_PROVED: usize = 70;
/// Larger random games cost the prover seconds each, and use no more of the language.
const MAX_RANDOM_RULES_BYTES: usize = 3_500;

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
    /// Changes that are known to leave the game the same, and those of them that were proved from the rules.
    harmless: usize,
    proved: usize,
}

impl Tally {
    /// Checks the verdicts on one mutant against the oracle's. `context` is printed if that fails.
    fn add(&mut self, [original, mutant]: [&str; 2], oracle: &OracleVerdict, context: &str) {
        let case = Case::new(original, mutant).matching_by_name();
        let context = || format!("{context}\noracle: {oracle}\n{original}\n{mutant}");
        self.mutants += 1;
        match oracle {
            OracleVerdict::Different { .. } => {
                assert!(!case.is_proved(), "the prover accepts a killed mutant: {}", context());
                let comparison = case.within_seconds(SEARCH_SECONDS).compare();
                assert!(!is_equivalent(&comparison), "a killed mutant is called equivalent: {}", context());
                self.killed += 1;
                self.refuted += usize::from(is_different(&comparison));
            }
            OracleVerdict::Same => {
                self.add_harmless(&case);
                assert!(is_equivalent(&case.compare()), "an equivalent mutant is not proved: {}", context());
            }
            OracleVerdict::Inconclusive { .. } => {}
        }
    }

    fn add_harmless(&mut self, case: &Case) {
        self.harmless += 1;
        self.proved += usize::from(case.is_proved());
    }

    /// Applies each mutation once, and lets the oracle play at random. A rewrite serves as the control.
    fn add_mutants_of(&mut self, original: &Node, rng: &mut Rng) {
        if let Some(control) = Rewrite::Restructure.apply(original, rng) {
            self.add_harmless(
                &Case::new(&original.to_string(), &control.game.to_string()).matching_by_name(),
            );
        }
        for mutation in Mutation::ALL_KINDS {
            let Some(mutant) = mutation.apply(original, rng) else { continue };
            let oracle = Oracle::between(original, &mutant.game).unwrap();
            let verdict = oracle.play_at_random(ORACLE_STEPS, Budget::UNLIMITED, rng);
            self.add([&original.to_string(), &mutant.game.to_string()], &verdict, &mutant.description);
        }
    }

    #[track_caller]
    fn assert_not_vacuous(&self, min_percent_killed: usize) {
        println!("{self:?}");
        let is_at_least =
            |percent: usize, part: usize, whole: usize| whole > 0 && 100 * part >= percent * whole;
        assert!(is_at_least(min_percent_killed, self.killed, self.mutants), "too few are killed: {self:?}");
        assert!(is_at_least(MIN_PERCENT_REFUTED, self.refuted, self.killed), "too few are refuted: {self:?}");
        assert!(is_at_least(MIN_PERCENT_PROVED, self.proved, self.harmless), "too few are proved: {self:?}");
    }
}

/// The oracle can play every line of most of these games, so it checks both verdicts.
#[test]
fn mutants_of_tiny_games_get_the_verdict_of_the_oracle() {
    let mut tally = Tally::default();
    for seed in 0..trials(300) {
        let rng = &mut Rng::with_seed(seed as u64);
        let original = tiny_game(rng);
        let mutant = mutate_word(&original, rng);
        let Ok(oracle) = Oracle::between(&flatten(&original).unwrap(), &flatten(&mutant).unwrap()) else {
            continue;
        };
        let verdict = oracle.play_every_game(ORACLE_STEPS, Budget::UNLIMITED);
        tally.add([&original, &mutant], &verdict, &format!("seed {seed}"));
    }
    tally.assert_not_vacuous(30);
}

/// These games use the whole language.
#[test]
fn no_killed_mutant_of_random_rules_is_proved() {
    let games = (0..).filter_map(|seed| {
        let text = random_rules(&mut Rng::with_seed(seed));
        // Some boards are padded with dummy squares, to test the engine. Those would only cost time here.
        if text.len() > MAX_RANDOM_RULES_BYTES || text.contains("x0 ") {
            return None;
        }
        let tree = flatten(&text).unwrap();
        let has_move = zrf_mutate::start(&tree).is_ok_and(|game| !game.legal_moves().is_empty());
        has_move.then_some((seed, tree))
    });
    let mut tally = Tally::default();
    for (seed, original) in games.take(trials(16)) {
        tally.add_mutants_of(&original, &mut Rng::with_seed(seed));
    }
    tally.assert_not_vacuous(30);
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
    tally.assert_not_vacuous(70);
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
