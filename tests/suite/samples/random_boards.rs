//! Random positions in which the rare rules are likely.

use fastrand::Rng;

use zrf_sample_oracles::{Board, Piece, Rules, Side, Square, king_distance};

pub fn random_board(rules: &dyn Rules, random: &mut Rng) -> Board {
    let (first, last) = rules.pawn_ranks();
    match random.u8(..6) {
        0 => pawn_race(rules, random, &[last - 1]),
        1 => pawn_race(rules, random, &[first, last - first - 1]),
        _ => crowded(rules, random),
    }
}

/// A thinned-out start with a crowd somewhere, for castling and close combat.
fn crowded(rules: &dyn Rules, random: &mut Rng) -> Board {
    let start = rules.start().board;
    let is_king = |piece: &Piece| piece.kind == rules.king();
    let mut board = start.clone();
    board.retain(|_, piece| is_king(piece) || random.u8(..8) < if piece.may_castle { 6 } else { 1 });

    let (first, last) = rules.pawn_ranks();
    let squares = rules.squares();
    let centre = *random.choice(&squares).unwrap();
    let crowd: Vec<_> =
        squares.iter().copied().filter(|&square| king_distance(square, centre) <= 2).collect();
    let pieces: Vec<_> = start.into_values().collect();
    for _ in 0..random.usize(6..24) {
        let area = if random.bool() { &crowd } else { &squares };
        let (square, piece) = (*random.choice(area).unwrap(), *random.choice(&pieces).unwrap());
        let suits_pawn = (first..last).contains(&piece.side.rank(square.1, last));
        if !board.contains_key(&square) && (piece.kind != rules.pawn() || suits_pawn) {
            board.retain(|_, other| !(is_king(&piece) && *other == piece));
            board.insert(square, piece);
        }
    }
    with_heroes(rules, board, centre)
}

/// Two kings, and pawns on each side's own `ranks`: about to promote, or to pass each other.
fn pawn_race(rules: &dyn Rules, random: &mut Rng, ranks: &[i8]) -> Board {
    let last = rules.pawn_ranks().1;
    let mut board = Board::new();
    for (side, king_file) in [(Side::White, 0), (Side::Black, 7)] {
        board.insert((king_file, last / 2), Piece::new(side, rules.king()));
        for &rank in ranks.iter().cycle().take(5) {
            board.insert((random.i8(1..7), side.rank(rank, last)), Piece::new(side, rules.pawn()));
        }
    }
    with_heroes(rules, board, (random.i8(1..7), 0))
}

/// In a game with Heroes, each side's is its pawn nearest to `centre`.
fn with_heroes(rules: &dyn Rules, mut board: Board, centre: Square) -> Board {
    for side in [Side::White, Side::Black].into_iter().filter(|_| !rules.preliminaries().is_empty()) {
        let pawns = board.iter_mut().filter(|(_, piece)| **piece == Piece::new(side, "Pawn"));
        if let Some((_, pawn)) = pawns.min_by_key(|(square, _)| king_distance(**square, centre)) {
            pawn.is_hero = true;
        }
    }
    board
}
