//! The building blocks that all formats share: board geometry, the syntax of FEN, and the table of letters.

use zrf::{
    RuleFile, Rules,
    formats::{Alignment, BoardGeometry, Colour, Coordinates, Fen, FenError, HOLE, LetterTable},
    ir::{Id, PieceType, Square},
};

/// Squares of 40 by 40 pixels, each given by its name and its top left corner.
fn board(corners: &[(&str, i32, i32)]) -> (Rules, Vec<Square>) {
    let position = |(name, x, y): &(&str, i32, i32)| format!("({name} {x} {y} {} {})", x + 40, y + 40);
    let positions: String = corners.iter().map(position).collect();
    let text = format!(
        "(game (players Solo) (turn-order Solo) (board (positions {positions})) (board-setup (Solo (Man off 1)))
           (piece (name Man) (drops (add))) (draw-condition (Solo) stalemated))"
    );
    let rules = Rules::load(RuleFile::from_text("board.zrf", &text).unwrap().default_variant()).unwrap();
    let squares = rules.names.squares.ids().collect();
    (rules, squares)
}

fn size(geometry: &BoardGeometry) -> (usize, usize) {
    (geometry.files(), geometry.ranks())
}

#[test]
fn files_count_from_the_left_and_ranks_from_the_bottom() {
    let (rules, squares) = board(&[("top", 40, 0), ("bottom", 0, 40)]);
    let geometry = BoardGeometry::new(&rules, &squares, Alignment::Exact);
    assert_eq!(geometry.coordinates(squares[0]), Some(Coordinates::new(1, 1)));
    assert_eq!(geometry.square(Coordinates::new(0, 0)), Some(squares[1]));
    assert_eq!(geometry.square(Coordinates::new(1, 0)), None);
}

#[test]
fn the_alignment_decides_what_a_gap_and_a_slip_mean() {
    let (rules, squares) = board(&[("a", 0, 0), ("b", 40, 3), ("d", 120, 0)]);
    let size_with = |alignment| size(&BoardGeometry::new(&rules, &squares, alignment));
    assert_eq!(size_with(Alignment::Exact), (3, 2));
    assert_eq!(size_with(Alignment::Approximate), (3, 1));
    assert_eq!(size_with(Alignment::EvenlySpaced), (4, 1));
}

#[test]
fn the_first_of_two_overlapping_squares_has_the_place() {
    let (rules, squares) = board(&[("a", 0, 0), ("b", 40, 0), ("again", 0, 0)]);
    let geometry = BoardGeometry::new(&rules, &squares, Alignment::Exact);
    assert_eq!(geometry.first_overlap(), Some([squares[0], squares[2]]));
    assert_eq!(geometry.square(Coordinates::new(0, 0)), Some(squares[0]));
}

#[test]
fn filling_holes_neither_grows_the_grid_nor_displaces_a_square() {
    let (rules, squares) =
        board(&[("a", 0, 0), ("b", 40, 40), ("hole", 40, 0), ("again", 0, 0), ("far", 400, 0)]);
    let mut geometry = BoardGeometry::new(&rules, &squares[..2], Alignment::Exact);
    geometry.fill_holes(&rules, &squares);
    let placed: Vec<_> = squares.iter().map(|&square| geometry.coordinates(square).is_some()).collect();
    assert_eq!((size(&geometry), placed), ((2, 2), vec![true, true, true, false, false]));
}

#[test]
fn no_squares_make_an_empty_grid() {
    let (rules, _) = board(&[("a", 0, 0)]);
    for alignment in [Alignment::Exact, Alignment::Approximate, Alignment::EvenlySpaced] {
        assert_eq!(size(&BoardGeometry::new(&rules, &[], alignment)), (0, 0));
    }
}

#[test]
fn a_fen_is_written_as_it_was_read() {
    let text = "k10*/12/1P9K[QQn] b Kq b1b2 7 31";
    let fen = Fen::parse(text, 12, 3).unwrap();
    assert_eq!(fen.placement.get(Coordinates::new(11, 2)), Some(HOLE));
    assert_eq!((fen.side_to_move, fen.halfmove_clock, fen.fullmove_number), (Colour::Black, 7, 31));
    assert_eq!(fen.en_passant, ["b1", "b2"]);
    assert_eq!(fen.to_string(), text);
}

#[test]
fn the_later_fields_of_a_fen_may_be_left_out() {
    assert_eq!(Fen::parse("k1K", 3, 1).unwrap().to_string(), "k1K w - - 0 1");
    assert_eq!(Fen::parse("k1K b 5 9", 3, 1).unwrap().to_string(), "k1K b - - 5 9");
}

#[test]
fn a_faulty_fen_has_a_typed_error() {
    let error = |text| Fen::parse(text, 3, 1).unwrap_err();
    assert_eq!(error(" "), FenError::Empty);
    assert_eq!(error("3/3"), FenError::RankCount { found: 2, expected: 1 });
    assert_eq!(error("3 x"), FenError::SideToMove("x".into()));
    assert_eq!(error("3 w K+"), FenError::CastlingRight('+'));
    for rank in ["k1", "k2K", "99999999999999999999999k"] {
        assert_eq!(error(rank), FenError::RankLength { rank: rank.into(), expected: 3 });
    }
}

#[test]
fn a_letter_goes_to_the_first_type_that_asks_for_it() {
    let [king, knight, moved_king] = [0, 1, 2].map(PieceType::from_index);
    let mut table = LetterTable::new(3);
    table.assign(king, "KING".chars());
    table.assign(knight, "KNIGHT".chars());
    table.assign(king, ['Z']);
    assert!(!table.is_complete());
    table.share(moved_king, king);
    assert_eq!([king, knight, moved_king].map(|piece| table.symbol(piece)), ["K", "N", "K"].map(Some));
    assert_eq!((table.piece_with('k'), table.piece_with('Z')), (Some(king), None));
}
