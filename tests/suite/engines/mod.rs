//! The fast engine against the reference interpreter.

mod inspect;
mod natives;
mod outside;
mod playouts;
mod random_extensions;
pub mod random_rules;

use std::{sync::Arc, time::Duration};

use fastrand::Rng;
use proptest::prelude::*;
use zrf::{
    Engine, Game, RuleFile, Rules,
    ground::{
        GroundGoal, GroundRules, Grounding, Occupancy, PlayoutOptions, Playouts, Scope, compare_engines,
    },
};
use zrf_rules::interpreter::{Interpreter, Position};

use self::{random_extensions::extended, random_rules::random_rules};
use crate::support::{Toy, sample, seeded, start};

/// `ZRF_RULE_FILES=20000 cargo test --release engines` makes a long run.
fn config() -> ProptestConfig {
    let cases = std::env::var("ZRF_RULE_FILES").map_or(150, |cases| cases.parse().unwrap());
    ProptestConfig { max_shrink_iters: 0, ..seeded(cases) }
}

/// Compares the engines on up to so many positions, none of which the fast one may decline.
fn compare(rules: &Rules, positions: usize, grounding: Grounding) -> Result<usize, String> {
    play_both(rules.ir(), positions, grounding).map(|playouts| playouts.positions)
}

fn play_both(
    rules: &Arc<zrf_rules::Rules>,
    positions: usize,
    grounding: Grounding,
) -> Result<Playouts, String> {
    let options = PlayoutOptions { seed: 1, positions, reference_time: Duration::MAX, grounding };
    let playouts = compare_engines(rules, options).map_err(|disagreement| format!("{disagreement:?}"))?;
    if playouts.declined + playouts.faulty > 0 {
        return Err(format!("{} positions declined, {} games faulty", playouts.declined, playouts.faulty));
    }
    Ok(playouts)
}

fn random_extended_rules(seed: u64) -> Arc<zrf_rules::Rules> {
    let mut random = Rng::with_seed(seed);
    extended(start(&random_rules(&mut random)).unwrap().rules().ir(), &mut random)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn they_agree_on_random_games_of_random_rules(seed: u64) {
        let text = random_rules(&mut Rng::with_seed(seed));
        let game = start(&text).unwrap();
        for grounding in [Grounding::Eager, Grounding::Lazy] {
            prop_assert_eq!(compare(game.rules(), 150, grounding).err(), None, "{}", text);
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

proptest! {
    // The reference interpreter is much slower with restrictions.
    #![proptest_config(ProptestConfig { cases: config().cases / 2, ..config() })]

    #[test]
    fn they_agree_under_rules_that_zrf_cannot_express(seed: u64) {
        let rules = random_extended_rules(seed);
        for grounding in [Grounding::Eager, Grounding::Lazy] {
            prop_assert_eq!(play_both(&rules, 100, grounding).err(), None);
        }
    }
}

#[test]
fn occupancy_covers_play_with_hands_teams_and_shared_pieces() {
    let mut analysed = 0;
    for rules in (0..40).map(random_extended_rules) {
        let scope = Scope { fuel: 50_000_000, ..Scope::USUAL };
        let Ok(occupancy) = Occupancy::analyse(&mut GroundRules::new(rules.clone()), scope) else { continue };
        analysed += 1;
        for game in play_both(&rules, 60, Grounding::Lazy).unwrap().games {
            let mut position = Position::start(&rules);
            for step in game {
                position = Interpreter::new(&rules).play(&position, &step).unwrap();
                for (square, &content) in position.squares.iter() {
                    assert!(occupancy.contents(square).any(|possible| possible == content));
                }
                assert!(position.stores.keys().all(|&(owner, kind)| occupancy.may_be_in_store(owner, kind)));
            }
        }
    }
    assert!(analysed >= 10, "{analysed}");
}

#[test]
fn they_agree_on_the_samples() {
    let mut compared = Vec::new();
    for location in zrf::Catalog::of(zrf::locate(sample("").as_ref()).unwrap()).entry_points() {
        // The definitions have a test of their own.
        if !location.to_string().ends_with(".zrf") {
            continue;
        }
        for variant in RuleFile::read(&location).unwrap().variants() {
            compared.push(compare(&Rules::load(variant).unwrap(), 300, Grounding::Eager));
        }
    }
    assert_eq!(compared, vec![Ok(300); 11]);
}

#[test]
fn a_game_lists_its_moves_in_one_order_on_either_engine() {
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

#[test]
fn a_pattern_is_ground_wherever_it_fits_on_the_board() {
    let game =
        start(&Toy::new("White A a1").with("(win-condition (White) (relative-config A n A n A))").text())
            .unwrap();
    let (rules, ground) = (game.rules(), GroundRules::new(game.rules().ir().clone()));
    let (condition, white) =
        (rules.end_condition_ids().last().unwrap(), rules.names.players.get("White").unwrap());
    let squares = |line: &GroundGoal| {
        let mut names = Vec::new();
        line.for_each_leaf(&mut |leaf| match leaf {
            GroundGoal::Holds(square, _) => names.push(&rules.names.squares[*square]),
            _ => panic!("a pattern tests only squares"),
        });
        names.join(" ")
    };
    let mut lines: Vec<_> =
        ground.goal(condition, white).unwrap().alternatives().into_iter().map(squares).collect();
    lines.sort();
    assert_eq!(lines.len(), 8);
    assert_eq!(lines[..2], ["a1 a2 a3", "a2 a3 a4"]);
}

#[test]
fn a_goal_too_large_to_ground_is_still_tested() {
    let padding: String = (0..2_000).map(|number| format!("x{number} ")).collect();
    let goal = format!("(win-condition (White) (relative-config A n K {}))", "s n ".repeat(1_100));
    let toy = Toy::new("White A a1, White K a4").board(&format!("(dummy {padding})")).moves("A", "(n add)");
    let game = start(&toy.with(&goal).text()).unwrap();
    let (rules, ground) = (game.rules(), GroundRules::new(game.rules().ir().clone()));
    let (condition, white) =
        (rules.end_condition_ids().last().unwrap(), rules.names.players.get("White").unwrap());
    assert!(ground.goal(condition, white).is_none());
    compare(rules, 40, Grounding::Lazy).unwrap();
}
