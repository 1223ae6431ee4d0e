//! How Wuxia's answers, which come out of turn, meet check and mate.

use zrf::Game;
use zrf_sample_oracles::Wuxia;

use super::{board, game_on};
use crate::support::Playing;

/// Plays, for each text, the one move that holds it.
fn played(mut game: Game, parts: &[&str]) -> Game {
    for part in parts {
        let fitting: Vec<_> = game.list().into_iter().filter(|text| text.contains(part)).collect();
        assert_eq!(fitting.len(), 1, "{part} in {:?}", game.list());
        game = game.after(&[&fitting[0]]);
    }
    game
}

/// The queen takes the Hero on g7, which would be mate.
fn hero_falls_with_mate() -> Game {
    let game = game_on(&Wuxia, &board("King f7, Queen g1", "King h8, Secret-Hero g7"));
    played(game, &["Queen g1 x g7"])
}

#[test]
fn mate_is_judged_only_after_the_answer() {
    let game = hero_falls_with_mate();
    assert_eq!((game.result(), game.list().len()), ("ongoing".into(), 4));
    assert_eq!(played(game, &["No-Answer", "x answer"]).result(), "White wins");
}

#[test]
fn an_answer_is_not_a_turn() {
    let game = played(hero_falls_with_mate(), &["Grace-of-the-Tiger", "x answer"]);
    assert_eq!(game.player_to_move(), "Black");
    assert_eq!(
        (game.piece_on("g1"), game.piece_on("g7")),
        (Some(("White", "Queen")), Some(("Black", "Secret-Hero")))
    );
}

#[test]
fn an_answer_that_exposes_the_captors_king_wins() {
    let game = game_on(&Wuxia, &board("King e1, Rook e2", "King a8, Queen e8, Secret-Hero e5"));
    assert_eq!(played(game, &["Rook e2 x e5", "Qi-Blast"]).result(), "Black wins");
}
