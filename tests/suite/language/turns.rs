use crate::support::{Playing, Toy};

/// Who is to move at each of the first few turns.
fn movers(sections: &str) -> Vec<String> {
    let mut game = Toy::new("").option("pass turn", "true").with(sections).start();
    let mut movers = Vec::new();
    for _ in 0..5 {
        movers.push(game.player_to_move().to_owned());
        game = game.after(&["Pass"]);
    }
    movers
}

fn typed() -> Toy {
    Toy::new("White A a1, Black A c3").moves("A", "(n add) (move-type aside) (e add)")
}

#[test]
fn play_goes_on_at_the_first_entry_or_at_repeat() {
    assert_eq!(movers("(turn-order White Black Black)"), ["White", "Black", "Black", "White", "Black"]);
    assert_eq!(
        movers("(turn-order White White repeat Black White)"),
        ["White", "White", "Black", "White", "Black"]
    );
}

#[test]
fn an_entry_may_allow_one_move_type() {
    assert_eq!(typed().list(), ["A a1 - a2", "A a1 - b1"]);
    assert_eq!(typed().with("(turn-order (White aside))").list(), ["A a1 - b1"]);
}

#[test]
fn an_entry_may_move_the_pieces_of_another() {
    assert_eq!(typed().with("(turn-order (White Black))").list(), ["A c3 - c4", "A c3 - d3"]);
    assert_eq!(typed().with("(turn-order (White Black aside))").list(), ["A c3 - d3"]);
}

#[test]
fn the_code_then_runs_as_the_owner() {
    let toy = Toy::new("White B c2, Black A c3 off 1")
        .board("(symmetry Black (n s)) (zone (name home) (players Black) (positions d4))")
        .moves("A", "(n (verify enemy?) add)")
        .drops("A", "(home add)")
        .with("(turn-order (White Black) Black)");
    assert_eq!(toy.list(), ["A c3 x c2", "Black A d4"]);
}

#[test]
fn it_is_the_chooser_who_is_stalemated() {
    let toy = Toy::new("").with("(turn-order (White Black) Black) (loss-condition (White Black) stalemated)");
    assert_eq!(toy.start().result(), "Black wins");
}

#[test]
fn neutral_and_random_players_are_no_sides() {
    let loser = |players: &str| {
        let sections = format!("(players White Black Idle ?Dice Red) (turn-order {players})");
        Toy::new("").with(&sections).with("(loss-condition (White) stalemated)").start().result()
    };
    assert_eq!(loser("White ?Dice Black"), "Black wins");
    assert_eq!(loser("White Red Black"), "White loses");
}
