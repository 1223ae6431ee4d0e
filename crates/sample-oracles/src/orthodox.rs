//! What the games take over from chess.

use super::{
    Board, Position, Rules, Square, Successor,
    geometry::{FERZ, KING, KNIGHT, WAZIR, leaps, line, rides},
    position::Capture,
};

pub const BACK_RANK: [&str; 8] = ["Rook", "Knight", "Bishop", "Queen", "King", "Bishop", "Knight", "Rook"];

pub fn reach(rules: &dyn Rules, board: &Board, from: Square, kind: &str) -> Vec<Square> {
    match kind {
        "King" => leaps(rules, from, &KING),
        "Queen" => rides(rules, board, from, &KING),
        "Rook" => rides(rules, board, from, &WAZIR),
        "Bishop" => rides(rules, board, from, &FERZ),
        "Knight" => leaps(rules, from, &KNIGHT),
        _ => panic!("{kind} is no chess piece"),
    }
}

/// A move or capture to each square that the piece reaches.
pub fn plain_moves(rules: &dyn Rules, position: &Position, from: Square) -> Vec<Successor> {
    let mut targets = rules.reach(&position.board, from, position.board[&from].kind);
    targets.sort_unstable();
    targets.dedup();
    targets
        .into_iter()
        .filter(|&to| !position.holds(position.side, to))
        .map(|to| position.moved(from, to))
        .collect()
}

/// A step, or two from the pawn's first rank.
pub fn usual_advance(rules: &dyn Rules, position: &Position, from: Square) -> usize {
    let (first, last) = rules.pawn_ranks();
    if from.1 == position.side.rank(first, last) { 2 } else { 1 }
}

pub fn pawn_moves(
    rules: &dyn Rules,
    position: &Position,
    from: Square,
    longest_advance: usize,
) -> Vec<Successor> {
    let forward = position.side.forward();
    let last = rules.pawn_ranks().1;
    let arrivals = |to: Square| {
        if to.1 == position.side.rank(last, last) {
            rules.promotions().iter().map(|kind| position.moved(from, to).promoting(to, kind)).collect()
        } else {
            vec![position.moved(from, to)]
        }
    };

    let mut moves = Vec::new();
    let ahead = line(rules, from, (0, forward)).take(longest_advance);
    let path: Vec<_> = ahead.take_while(|&square| position.is_empty(square)).collect();
    for (passed, &to) in path.iter().enumerate() {
        for mut next in arrivals(to) {
            next.position.runner = (passed > 0).then(|| (to, path[..passed].to_vec()));
            moves.push(next.by_if(passed > 0, "long pawn move"));
        }
    }
    for to in leaps(rules, from, &[(-1, forward), (1, forward)]) {
        if position.has_enemy_on(to) {
            moves.extend(arrivals(to));
        } else if let Some((runner, _)) = position.runner.as_ref().filter(|(_, passed)| passed.contains(&to))
        {
            let mut next = position.moved(from, to).without(*runner).by("en passant");
            let victim = position.board[runner];
            next.position.capture =
                Some(Capture { from, to, victim, victim_square: *runner, is_promotion: false });
            moves.push(next.by_if(runner.1 != from.1, "long en passant"));
        }
    }
    moves
}

/// The king goes `distance` squares from its file, and the rook to the last square that it crossed.
pub fn castlings(rules: &dyn Rules, position: &Position, king_file: i8, distance: i8) -> Vec<Successor> {
    let (side, board) = (position.side, &position.board);
    let home = (king_file, side.rank(1, rules.pawn_ranks().1));
    let is_ready = |square: Square, kind: &str| {
        position.movers().any(|(at, piece)| at == square && piece.kind == kind && piece.may_castle)
    };
    let mut moves = Vec::new();
    for (way, rule) in [(1, "castling to the right"), (-1, "castling to the left")] {
        let mut between: Vec<_> = line(rules, home, (way, 0)).collect();
        let corner = between.pop().unwrap();
        let step = |steps: i8| (home.0 + way * steps, home.1);
        // The square that the king reaches is tested after the move, like that of any other.
        if is_ready(home, "King")
            && is_ready(corner, "Rook")
            && between.iter().all(|&square| position.is_empty(square))
            && (0..distance).all(|steps| {
                !rules.is_attacked(&with_king_on(board, home, step(steps)), step(steps), side.other())
            })
        {
            moves.push(position.moved(home, step(distance)).moving(corner, step(distance - 1)).by(rule));
        }
    }
    moves
}

/// The king is on `square`, and still at home too.
fn with_king_on(board: &Board, home: Square, square: Square) -> Board {
    let mut board = board.clone();
    board.insert(square, board[&home]);
    board
}
