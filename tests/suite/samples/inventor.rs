//! Our Gladiatrix Chess against its inventor's file, which is in the corpus at `$ZRF_SHARED`.

use fastrand::Rng;
use zrf::{Game, RuleFile, Rules};
use zrf_sample_oracles::Board;

use super::tracked_board::TrackedBoard;
use crate::support::{Playing, corpus, sample};

const TITLES: [&str; 2] = ["Gladiatrix Chess", "Gladiatrix Chess, with Kwaggas"];
const LONGEST_GAME: usize = 300;

fn both(title: &str) -> [(Game, TrackedBoard); 2] {
    [sample("GladiatrixChess.zrf"), corpus("winther/GladiatrixChess/GladiatrixChess.zrf")].map(|path| {
        let game =
            Game::new(Rules::load(RuleFile::open(&path).unwrap().variant(title).unwrap()).unwrap()).unwrap();
        let tracked_board = TrackedBoard::new(&path, title).set_up_from(&game);
        (game, tracked_board)
    })
}

/// The inventor has twin types for a rook and a queen that have not moved.
fn plain(tracked_board: &TrackedBoard) -> Board {
    let mut board = tracked_board.board.clone();
    for piece in board.values_mut() {
        piece.may_castle |= piece.kind == "aRook";
        piece.kind = piece.kind.strip_prefix('a').unwrap_or(piece.kind);
    }
    board
}

#[test]
#[ignore = "needs the corpus"]
fn the_same_perft_to_depth_5() {
    for title in TITLES {
        let [ours, theirs] =
            both(title).map(|(game, _)| (1..=5).map(|depth| game.perft(depth).unwrap()).collect::<Vec<_>>());
        println!("{title}: {ours:?}");
        assert_eq!(ours, theirs);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_same_moves_through_random_games() {
    let games: u64 = std::env::var("ZRF_GAMES").map_or(40, |games| games.parse().unwrap());
    for title in TITLES {
        let start = both(title);
        let positions: usize = (0..games).map(|seed| play(start.clone(), Rng::with_seed(seed))).sum();
        println!("{title}: {games} games, {positions} positions");
    }
}

/// Gives the number of positions compared.
fn play(mut sides: [(Game, TrackedBoard); 2], mut random: Rng) -> usize {
    let mut seen = Vec::new();
    while seen.len() < LONGEST_GAME {
        seen.push(plain(&sides[0].1));
        // Hidden state shifts the moment of a repetition, so a game stops short of one.
        if seen.iter().rev().step_by(2).filter(|board| Some(*board) == seen.last()).count() == 3 {
            break;
        }
        let [ours, theirs] = sides.each_ref().map(|(game, tracked_board)| {
            let mut moves: Vec<_> =
                game.list().into_iter().map(|text| (plain(&tracked_board.after(&text)), text)).collect();
            moves.sort();
            moves
        });
        assert!(
            ours.iter().map(|step| &step.0).eq(theirs.iter().map(|step| &step.0)),
            "{:?}",
            sides.map(|side| side.0.list())
        );
        assert_eq!(sides[0].0.result(), sides[1].0.result());
        let Some(choice) = random.choice(0..ours.len()) else { break };
        let mut texts = [&ours[choice].1, &theirs[choice].1].into_iter();
        sides = sides.map(|(game, tracked_board)| {
            let text = texts.next().unwrap();
            (game.after(&[text]), tracked_board.after(text))
        });
    }
    seen.len()
}
