use super::{Board, Rules};

/// The file from 0 for `a`, and the rank as it is written.
pub type Square = (i8, i8);
pub type Offset = (i8, i8);

pub const WAZIR: [Offset; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub const FERZ: [Offset; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
/// Clockwise, so that neighbours in the list are 45 degrees apart.
pub const KING: [Offset; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
pub const KNIGHT: [Offset; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
pub const CAMEL: [Offset; 8] = [(1, 3), (3, 1), (3, -1), (1, -3), (-1, -3), (-3, -1), (-3, 1), (-1, 3)];

pub fn square(name: &str) -> Option<Square> {
    let file = name.bytes().next().filter(u8::is_ascii_lowercase)?;
    Some(((file - b'a') as i8, name[1..].parse().ok()?))
}

pub fn square_name((file, rank): Square) -> String {
    format!("{}{rank}", (b'a' + file as u8) as char)
}

pub fn shifted(square: Square, offset: Offset) -> Square {
    (square.0 + offset.0, square.1 + offset.1)
}

pub fn king_distance(a: Square, b: Square) -> i8 {
    (a.0 - b.0).abs().max((a.1 - b.1).abs())
}

pub fn times<const N: usize>(factor: i8, offsets: [Offset; N]) -> [Offset; N] {
    offsets.map(|(x, y)| (factor * x, factor * y))
}

pub fn leaps(rules: &dyn Rules, from: Square, offsets: &[Offset]) -> Vec<Square> {
    offsets.iter().map(|&offset| shifted(from, offset)).filter(|&to| rules.contains(to)).collect()
}

/// The squares from the one after `from` to the edge.
pub fn line(rules: &dyn Rules, from: Square, offset: Offset) -> impl Iterator<Item = Square> {
    std::iter::successors(Some(from), move |&at| Some(shifted(at, offset)))
        .skip(1)
        .take_while(|&at| rules.contains(at))
}

/// Each line as far as its first piece, that one included.
pub fn rides(rules: &dyn Rules, board: &Board, from: Square, offsets: &[Offset]) -> Vec<Square> {
    let mut squares = Vec::new();
    for &offset in offsets {
        for square in line(rules, from, offset) {
            squares.push(square);
            if board.contains_key(&square) {
                break;
            }
        }
    }
    squares
}

/// The two directions that are 45 degrees from `offset`.
pub fn turns(offset: Offset) -> [Offset; 2] {
    let index = KING.iter().position(|&known| known == offset).unwrap();
    [KING[(index + 1) % 8], KING[(index + 7) % 8]]
}
