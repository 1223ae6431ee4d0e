//! What atoms and direction letters mean on each shape of board.
//!
//! An atom is so many steps in one straight direction and so many in the next. Among hexagons those are a sixth of a
//! turn apart, so `F` is the step across a corner, and `N` is the knight of hexagonal chess.

use super::directions::{self, are_perpendicular, is_vertical};
use crate::{Board, Heading, Shape, Top, Vector};

/// The atom that steps across a corner of a cube.
pub(super) const TRIAGONAL: char = 'T';

impl Board {
    /// Whether it is a grid of cubes.
    pub(super) fn has_triagonals(&self) -> bool {
        self.shape == Shape::Square && self.levels > 1
    }

    pub(super) fn triagonals(&self) -> Vec<Heading> {
        self.all_images(&[(Vector::NORTH + Vector::EAST + Vector::UP).into()])
    }

    /// Those of an atom's leaps that direction letters select. A graph has no forwards.
    pub(super) fn select(&self, letters: &str, leaps: Vec<Heading>, is_eight_way: bool) -> Vec<Heading> {
        let vectors: Vec<_> = leaps.iter().filter_map(|leap| leap.vector()).collect();
        let is_selected = |leap: &Heading| match leap.vector() {
            _ if letters.is_empty() => true,
            Some(leap) if self.shape.hex_top().is_some() => {
                selects_among_six(letters, self.shape, leap, &vectors)
            }
            Some(leap) => directions::selects(letters, leap, is_eight_way),
            None => false,
        };
        leaps.into_iter().filter(is_selected).collect()
    }

    /// The headings in which a leg with these direction letters may follow one with `heading`.
    pub(super) fn onward(
        &self,
        letters: &str,
        heading: Heading,
        is_eight_way: bool,
    ) -> Result<Vec<Heading>, String> {
        let flat = heading.vector().filter(|_| self.levels == 1);
        match (flat, self.shape.hex_top(), letters) {
            (Some(vector), None, _) => onward_among_squares(letters, vector, is_eight_way),
            (Some(vector), Some(_), _) => Ok(self.onward_among_six(letters, vector)),
            (None, _, "f") => Ok(vec![heading]),
            (None, _, "b") => Ok(vec![-heading]),
            (None, ..) => {
                Err("on this board a later leg can only go `f` or `b`; write the move as `legs`".into())
            }
        }
    }

    /// The letters choose among the six turns as they do among the steps of a hexagon with a flat top.
    fn onward_among_six(&self, letters: &str, vector: Vector) -> Vec<Heading> {
        let flat = Shape::Hex(Top::Flat);
        let rotations: Vec<_> = (0..360).step_by(60).map(|degrees| flat.rotation(degrees)).collect();
        let turns: Vec<_> = rotations.iter().map(|&rotation| Vector::NORTH.under(rotation)).collect();
        let is_selected = |turn: Vector| {
            if letters.is_empty() {
                turn != -Vector::NORTH
            } else {
                selects_among_six(letters, flat, turn, &turns)
            }
        };
        let selected = rotations.iter().zip(&turns).filter(|&(_, &turn)| is_selected(turn));
        selected.map(|(&rotation, _)| vector.under(rotation).into()).collect()
    }
}

fn onward_among_squares(letters: &str, vector: Vector, is_eight_way: bool) -> Result<Vec<Heading>, String> {
    let is_selected = |&turn: &Vector| {
        if letters.is_empty() {
            turn != -Vector::NORTH && (is_eight_way || turn.shape().0 == 0)
        } else {
            directions::selects(letters, turn, true)
        }
    };
    let is_oblique = vector.shape().0 != 0 && vector.east.abs() != vector.north.abs();
    let turned = |turn: Vector| {
        let onward = directions::turned(vector, turn).filter(|_| !is_oblique || turn.east == 0);
        onward
            .map(Heading::from)
            .ok_or("after an oblique leap a leg can only go `f` or `b`; write the move as `legs`")
    };
    let turns = [(0, 1), (1, 1)].into_iter().flat_map(directions::leaps).filter(is_selected);
    Ok(turns.map(turned).collect::<Result<_, _>>()?)
}

/// Whether the letters select one of an atom's leaps among hexagons or triangles. A letter takes those within 45
/// degrees of it, doubled the nearest of them, and with `h` its whole half. Two at right angles take their quarter.
fn selects_among_six(letters: &str, shape: Shape, leap: Vector, all: &[Vector]) -> bool {
    let towards = |letter: char, leap: Vector| {
        let point = shape.in_plane(leap);
        let along = if is_vertical(letter) { point.y } else { point.x };
        match letter {
            'f' | 'r' => along,
            'b' | 'l' => -along,
            'v' | 's' => along.abs(),
            _ => 0.0,
        }
    };
    let has_component = |letter| towards(letter, leap) > 0.0;
    let points_mainly =
        |letter| towards(letter, leap) > towards(if is_vertical(letter) { 's' } else { 'v' }, leap);
    let letters: Vec<_> = letters.chars().collect();
    let mut rest = &letters[..];
    while let [first, after @ ..] = rest {
        let (is_selected, used) = match (*first, after.first().copied()) {
            ('h', Some(hand @ ('l' | 'r'))) => (bend(shape, leap) == if hand == 'r' { 1 } else { -1 }, 2),
            (half, Some('h')) => (has_component(half), 2),
            (letter, Some(again)) if letter == again => {
                (all.iter().all(|&other| towards(letter, other) <= towards(letter, leap)), 2)
            }
            (one, Some(other)) if are_perpendicular(one, other) => {
                (has_component(one) && has_component(other), 2)
            }
            (letter, _) => (points_mainly(letter), 1),
        };
        if is_selected {
            return true;
        }
        rest = &rest[used..];
    }
    false
}

/// 1 if an oblique leap goes straight and then bears right, -1 if it bears left, and 0 for any other leap.
fn bend(shape: Shape, leap: Vector) -> i32 {
    let parts = shape.leap_parts(leap);
    let (straight, diagonal) = (parts.straight * parts.straight_steps, parts.diagonal * parts.diagonal_steps);
    (straight.north * diagonal.east - straight.east * diagonal.north).signum()
}
