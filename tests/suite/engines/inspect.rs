//! What the library tells of a move and a position.

use zrf::{ErrorKind, Game, MoveInfo};

use crate::support::{Toy, sample, start};

fn after(file: &str, moves: &str) -> Game {
    let mut game = Game::open(sample(file)).unwrap();
    for typed in moves.split_whitespace() {
        game.play(game.matching_moves(typed).remove(0)).unwrap();
    }
    game
}

fn inspect<'g>(game: &'g Game, typed: &str) -> MoveInfo<'g> {
    let [step] = &game.matching_moves(typed)[..] else { panic!("`{typed}` is not one move") };
    game.inspect(step).unwrap()
}

#[test]
fn castling_has_two_legs_and_is_known_by_the_king() {
    let game = after("chess.zrf", "e4 e5 Nf3 Nf6 Bc4 Bc5");
    let castling = inspect(&game, "O-O");
    let legs: Vec<_> = castling.legs.iter().map(|leg| (leg.piece.kind, leg.from, leg.to)).collect();
    assert_eq!(legs, [("King", Some("e1"), "g1"), ("Rook", Some("h1"), "f1")]);
    assert_eq!((castling.captures.len(), castling.changes.len(), castling.promotion), (0, 4, None));
}

#[test]
fn a_promotion_with_a_capture_names_both() {
    let game = after("chess.zrf", "a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7 h7h6");
    let promotion = inspect(&game, "b7a8q");
    assert_eq!((promotion.piece().unwrap().kind, promotion.promotion), ("Pawn", Some("Queen")));
    let captures: Vec<_> = promotion.captures.iter().map(|taken| (taken.square, taken.piece.kind)).collect();
    assert_eq!(captures, [("a8", "Rook")]);
}

#[test]
fn a_drop_comes_from_the_reserve() {
    let mut game = after("four-in-a-row.zrf", "");
    let in_reserve = |game: &Game| game.reserves().map(|reserve| reserve.count).sum::<u32>();
    let (before, step) = (in_reserve(&game), game.legal_moves()[0].clone());
    let drop = game.inspect(&step).unwrap();
    assert_eq!((drop.is_drop(), drop.is_pass(), drop.from()), (true, false, None));
    let to = drop.to().unwrap().to_owned();
    game.play(step).unwrap();
    assert_eq!(in_reserve(&game), before - 1);
    assert_eq!(game.placed_pieces().map(|placed| placed.square).collect::<Vec<_>>(), [to]);
}

#[test]
fn a_partial_move_ends_the_turn_only_if_nothing_can_follow() {
    let toy = Toy::new("White A a2").moves("A", "(n (set-attribute moved true) add-partial)");
    let mut game = start(&toy.option("pass partial", "true").text()).unwrap();
    let first = inspect(&game, "a2a3");
    assert_eq!((first.is_partial, first.ends_turn), (true, false));

    game.play(game.legal_moves()[0].clone()).unwrap();
    assert_eq!(game.chain_square(), Some("a3"));
    assert_eq!(game.piece_at("a3").unwrap().attributes, ["moved"]);
    let last = inspect(&game, "a3a4");
    assert_eq!((last.is_partial, last.ends_turn), (true, true));
    assert!(inspect(&game, "pass").is_pass());
}

#[test]
fn a_move_of_another_position_is_refused() {
    let (first, second) = (after("chess.zrf", ""), after("chess.zrf", "e4"));
    assert_eq!(second.inspect(&first.legal_moves()[0]).unwrap_err().kind(), ErrorKind::IllegalMove);
}
