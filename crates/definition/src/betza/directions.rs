//! The letters that select among the directions of an atom.

use crate::{SYMMETRIES, Vector};

const VERTICAL: &str = "fbv";
const HORIZONTAL: &str = "lrs";

pub(super) fn is_direction(letter: char) -> bool {
    VERTICAL.contains(letter) || HORIZONTAL.contains(letter) || letter == 'h'
}

pub(super) fn is_vertical(letter: char) -> bool {
    VERTICAL.contains(letter)
}

/// All the leaps of one shape among squares.
pub(super) fn leaps((short, long): (i32, i32)) -> Vec<Vector> {
    let mut all: Vec<_> =
        SYMMETRIES.iter().map(|&symmetry| Vector::new(short, long).under(symmetry)).collect();
    all.sort_by_key(|&leap| std::cmp::Reverse(leap));
    all.dedup();
    all
}

/// Whether a leap has any component in the letter's direction.
fn has_component(leap: Vector, letter: char) -> bool {
    match letter {
        'f' => leap.north > 0,
        'b' => leap.north < 0,
        'v' => leap.north != 0,
        'r' => leap.east > 0,
        'l' => leap.east < 0,
        's' => leap.east != 0,
        _ => false,
    }
}

/// Whether a longest component of the leap is in the letter's direction.
fn points_mainly(leap: Vector, letter: char) -> bool {
    let along = if VERTICAL.contains(letter) { leap.north } else { leap.east };
    has_component(leap, letter) && along.abs() == leap.length()
}

pub(super) fn are_perpendicular(one: char, other: char) -> bool {
    [one, other].iter().all(|&letter| letter != 'h') && VERTICAL.contains(one) != VERTICAL.contains(other)
}

/// Whether the letters select a leap. With `is_eight_way` a king's eight directions are told apart, as they are for
/// `K`, `Q` and every later leg: `f` is then straight ahead only, and `fs` the two diagonals beside it.
pub(super) fn selects(letters: &str, leap: Vector, is_eight_way: bool) -> bool {
    let (letters, (short, long)): (Vec<_>, _) = (letters.chars().collect(), leap.shape());
    let mut rest = &letters[..];
    while let [first, after @ ..] = rest {
        let (is_selected, used) = match (*first, after.first().copied()) {
            ('h', Some(hand @ ('l' | 'r'))) => {
                let is_right = (leap.east * leap.north > 0) == (leap.north.abs() > leap.east.abs());
                (short > 0 && short < long && is_right == (hand == 'r'), 2)
            }
            (half, Some('h')) => (has_component(leap, half), 2),
            (letter, Some(again)) if letter == again => {
                (points_mainly(leap, letter) && !(is_eight_way && short > 0), 2)
            }
            (half, Some(letter)) if are_perpendicular(half, letter) && (short > 0 || is_eight_way) => {
                (has_component(leap, half) && points_mainly(leap, letter), 2)
            }
            (letter, _) => (points_mainly(leap, letter) && !(is_eight_way && short > 0), 1),
        };
        if is_selected {
            return true;
        }
        rest = &rest[used..];
    }
    false
}

/// The leap that turns from `heading` as `turn` does from straight ahead. `turn` is one of the steps of a king.
/// A turn of 45 degrees makes a diagonal leap of a straight one, and the other way round.
pub(super) fn turned(heading: Vector, turn: Vector) -> Option<Vector> {
    let (short, long) = heading.shape();
    let sum = heading * turn.north + Vector::new(heading.north, -heading.east) * turn.east;
    match (turn.shape().0, short) {
        (0, _) | (_, 0) => Some(sum),
        _ if short == long => Some(Vector::new(sum.east / 2, sum.north / 2)),
        _ => None,
    }
}
