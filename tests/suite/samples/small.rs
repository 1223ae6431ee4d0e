//! The small samples, against published counts.

use zrf::{Game, RuleFile, Rules};

use crate::support::{Playing, Sandbox, sample};

fn game(file: &str, title: &str) -> Game {
    Game::new(Rules::load(RuleFile::open(sample(file)).unwrap().variant(title).unwrap()).unwrap()).unwrap()
}

/// Chess from the board part of a FEN, with White to move.
fn chess_from(fen: &str) -> Game {
    let mut save = "Zillions Save Game File Version 0.02 HH\nRulesFile=chess.zrf\n".to_owned();
    for (rank, row) in (1..=8).rev().zip(fen.split('/')) {
        let cells =
            row.chars().flat_map(|c| c.to_digit(10).map_or(vec![Some(c)], |gap| vec![None; gap as usize]));
        for (file, cell) in ('a'..='h').zip(cells) {
            let piece = cell.map_or("x".into(), |letter| {
                let names = ["King", "Queen", "Rook", "Bishop", "Knight", "Pawn"];
                let name = names["kqrbnp".find(letter.to_ascii_lowercase()).unwrap()];
                format!("{} {name}", if letter.is_uppercase() { "White" } else { "Black" })
            });
            save += &format!("({piece} {file}{rank})\n");
        }
    }
    Game::load(Sandbox::new().sample("chess.zrf").file("fen.zsg", save).path("fen.zsg")).unwrap()
}

#[test]
fn every_sample_passes_check() {
    let output = Sandbox::new().run(&["check", &sample("")]).ok();
    assert!(output.ends_with("0 errors, 0 warnings\n"), "{output}");
}

#[test]
fn chess_has_the_known_perft() {
    assert_eq!(game("chess.zrf", "Chess").perft(5).unwrap(), 4_865_609);
}

#[test]
fn chess_has_the_known_perft_where_it_castles_promotes_and_takes_en_passant() {
    assert_eq!(
        chess_from("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R").perft(4).unwrap(),
        4_085_603
    );
    assert_eq!(chess_from("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8").perft(6).unwrap(), 11_030_083);
    assert_eq!(
        chess_from("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1").perft(4).unwrap(),
        422_333
    );
}

#[test]
fn draughts_has_the_known_perft() {
    assert_eq!(game("draughts.zrf", "English Draughts").perft(9).unwrap(), 3_963_680);
}

#[test]
fn noughts_and_crosses_has_the_known_number_of_longest_games() {
    assert_eq!(game("four-in-a-row.zrf", "Noughts and Crosses").perft(9).unwrap(), 127_872);
}

#[test]
fn four_in_a_row_is_won_by_a_column() {
    let mut game = game("four-in-a-row.zrf", "Four in a Row");
    let first = game.player_to_move().to_owned();
    for column in [0, 1, 0, 1, 0, 1, 0] {
        assert_eq!(game.legal_moves().len(), 7);
        let text = game.list().swap_remove(column);
        game = game.after(&[&text]);
    }
    assert_eq!(game.result(), format!("{first} wins"));
}

#[test]
fn the_solution_of_the_puzzle_wins() {
    assert_eq!(Game::load(sample("peg-triangle.zsg")).unwrap().result(), "Solver wins");
}
