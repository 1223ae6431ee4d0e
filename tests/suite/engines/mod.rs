//! The fast engine against the reference interpreter.

mod outside;
pub mod random_rules;

use fastrand::Rng;
use proptest::prelude::*;
use zrf::{Engine, Game};

use self::random_rules::random_rules;
use crate::support::{Sandbox, Toy, sample, seeded, start};

/// `ZRF_RULE_FILES=20000 cargo test --release engines` makes a long run.
fn config() -> ProptestConfig {
    let cases = std::env::var("ZRF_RULE_FILES").map_or(150, |cases| cases.parse().unwrap());
    ProptestConfig { max_shrink_iters: 0, ..seeded(cases) }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn they_agree_on_random_games_of_random_rules(seed: u64) {
        let text = random_rules(&mut Rng::with_seed(seed));
        let sandbox = Sandbox::new().file("random.zrf", &text);
        for grounding in [&["--eager"][..], &[]] {
            let output = sandbox.run(&[&["debug", "compare", "random.zrf", "--positions", "150", "--threads", "1"], grounding].concat());
            prop_assert_eq!((output.status, &*output.stderr), (0, ""), "{}", text);
        }
    }

    #[test]
    fn they_count_alike_under_random_rules(seed: u64) {
        let text = random_rules(&mut Rng::with_seed(seed));
        let fast = start(&text).unwrap();
        let reference = Game::with_engine(fast.rules().clone(), Engine::Reference).unwrap();
        for depth in 1..=6 {
            let count = reference.perft(depth).unwrap();
            // The later counts are made with the tables that the earlier have built.
            for _ in 0..4 {
                prop_assert_eq!(fast.perft(depth).unwrap(), count, "depth {} of\n{}", depth, text);
            }
            if count > 300 {
                break;
            }
        }
    }
}

#[test]
fn they_agree_on_the_samples() {
    let output = Sandbox::new()
        .run(&["debug", "compare", &sample(""), "--eager", "--positions", "300", "--time", "60000"])
        .ok();
    assert_eq!(output, "11 variants, 3,300 positions: the engines differ in 0\n");
}

#[test]
fn they_list_the_moves_in_one_order_however_warm_the_tables() {
    let mut fast = Game::open(sample("WuxiaChess.zrf")).unwrap();
    let mut reference = Game::with_engine(fast.rules().clone(), Engine::Reference).unwrap();
    let texts = |game: &Game| game.legal_moves().iter().map(|step| game.notation(step)).collect::<Vec<_>>();
    let mut random = Rng::with_seed(1);
    for _ in 0..100 {
        assert_eq!(texts(&fast), texts(&reference));
        let Some(step) = random.choice(fast.legal_moves()).cloned() else { break };
        reference.play(step.clone()).unwrap();
        fast.play(step).unwrap();
    }
}

#[test]
fn a_long_branch_may_be_first_taken_within_an_attack_test() {
    let long = "(set-position-flag seen true) ".repeat(50);
    let block = format!("((verify not-defended?) (if (empty? n) {long} n add))");
    let game = start(&Toy::new("White A a1 c1").moves("A", &block).text()).unwrap();
    assert_eq!(game.legal_moves().len(), 2);
}
