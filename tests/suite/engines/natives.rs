//! Native definitions and `variants.ini` on both engines, and the rules of shogi, xiangqi and crazyhouse.

use std::fs;

use zrf::{Game, Outcome, RuleFile, Rules, ground::Grounding};

use super::compare;
use crate::support::{arranged, corpus, sample};

const GROUNDINGS: [Grounding; 2] = [Grounding::Eager, Grounding::Lazy];

fn perft(name: &str, depth: u32) -> u64 {
    Game::open(sample(name)).unwrap().perft(depth).unwrap()
}

fn can_play(game: &Game, text: &str) -> bool {
    game.find_move(text).is_ok()
}

/// Plays the moves round and round until the game ends, and gives how many were played.
fn repeat(game: &mut Game, cycle: &[&str]) -> usize {
    let mut moves = cycle.iter().cycle().take(100);
    while game.outcome().is_none() {
        game.play(game.find_move(moves.next().unwrap()).unwrap()).unwrap();
    }
    game.history().filter(|(_, event)| matches!(event, zrf_engine::game::Event::Step(_))).count()
}

#[test]
fn they_agree_on_every_native_sample() {
    let mut compared = 0;
    for entry in fs::read_dir(sample("native")).unwrap() {
        let game = Game::open(entry.unwrap().path()).unwrap();
        for grounding in GROUNDINGS {
            assert_eq!(compare(game.rules(), 200, grounding), Ok(200), "{}", game.rules().title());
        }
        compared += 1;
    }
    assert!(compared >= 9, "{compared}");
}

#[test]
#[ignore = "needs the corpus"]
fn they_agree_on_every_section_of_variants_ini() {
    let file = RuleFile::open(corpus("ini/variants.ini")).unwrap();
    let (mut compared, mut failures) = (0, Vec::new());
    for rules in file.variants().filter_map(|variant| Rules::load(variant).ok()) {
        for grounding in GROUNDINGS {
            failures.extend(
                compare(&rules, 150, grounding).err().map(|error| format!("{}: {error}", rules.title())),
            );
        }
        compared += 1;
    }
    assert_eq!(failures, [""; 0]);
    assert!(compared >= 135, "{compared}");
}

#[test]
fn the_samples_have_their_published_perft() {
    assert_eq!(perft("native/shogi.toml", 4), 719_731);
    assert_eq!(perft("native/xiangqi.toml", 4), 3_290_240);
    assert_eq!(perft("native/crazyhouse.toml", 5), 4_888_832);
}

#[test]
fn a_shogi_pawn_is_not_dropped_on_its_own_file_or_the_last_rank() {
    let game = arranged(
        "native/shogi.toml",
        "Sente King e1, Gote King e9, Sente Pawn a3, Sente Tokin b3, Sente Pawn hand",
    );
    let drops = ["Sente Pawn a5", "Sente Pawn b5", "Sente Pawn i9", "Sente Pawn i8"];
    assert_eq!(drops.map(|text| can_play(&game, text)), [false, true, false, true]);
}

#[test]
fn a_dropped_shogi_pawn_may_check_but_not_mate() {
    let pieces = "Sente King e1, Gote King i9, Sente Gold h7, Sente Pawn hand, Sente Lance hand";
    assert!(can_play(&arranged("native/shogi.toml", pieces), "Sente Pawn i8"));
    let cornered = arranged("native/shogi.toml", &format!("{pieces}, Gote Knight h9"));
    assert_eq!(["Sente Pawn i8", "Sente Lance i8"].map(|text| can_play(&cornered, text)), [false, true]);
}

#[test]
fn shogi_is_drawn_at_the_fourth_occurrence_unless_one_side_always_checks() {
    let mut quiet = Game::open(sample("native/shogi.toml")).unwrap();
    assert_eq!(repeat(&mut quiet, &["King e1 - e2", "King e9 - e8", "King e2 - e1", "King e8 - e9"]), 12);
    assert_eq!(quiet.outcome(), Some(&Outcome::Draw));

    let mut checks = arranged("native/shogi.toml", "Sente King a1, Sente Rook h5, Gote King i9");
    assert_eq!(repeat(&mut checks, &["Rook h5 - i5", "King i9 - h9", "Rook i5 - h5", "King h9 - i9"]), 12);
    assert_eq!(checks.outcome(), Some(&Outcome::Win("Gote".into())));
}

#[test]
fn xiangqi_generals_may_not_face_each_other() {
    let game = arranged("native/xiangqi.toml", "Red General e1, Red Horse e5, Black General e10");
    assert!(can_play(&game, "General e1 - d1") && !can_play(&game, "Horse e5 - d7"));
}

#[test]
fn a_perpetual_chase_loses_in_xiangqi() {
    let mut game =
        arranged("native/xiangqi.toml", "Red General d1, Red Chariot b3, Black General e10, Black Cannon a7");
    repeat(&mut game, &["Chariot b3 - a3", "Cannon a7 - b7", "Chariot a3 - b3", "Cannon b7 - a7"]);
    assert_eq!(game.outcome(), Some(&Outcome::Win("Black".into())));
}

#[test]
fn a_promoted_piece_is_captured_as_a_pawn_in_crazyhouse() {
    let mut game = arranged("native/crazyhouse.toml", "White King a1, White Pawn g7, Black King f7");
    // The whole text of these moves also has the attributes that they change.
    for part in ["= Queen", "King f7 x g8", "King a1 - a2"] {
        let step = game.legal_moves().iter().find(|step| game.notation(step).contains(part)).unwrap();
        game.play(step.clone()).unwrap();
    }
    let can_drop = |text: &str| game.legal_moves().iter().any(|step| game.notation(step).starts_with(text));
    assert_eq!(["Black Pawn d4", "Black Queen d4"].map(can_drop), [true, false]);
}
