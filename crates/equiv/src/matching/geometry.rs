//! Matchings that the pictures of two boards suggest: one laid on the other, turned or mirrored.
//!
//! Rules often run over a board in an order that means nothing, and so hide that it is a mirror image.

use std::collections::{BTreeMap, BTreeSet};

use zrf_rules::{Rules, Square, interpreter::Position};

use crate::SIDES;

/// The squares in sight by column and row, and the last column and row.
type Layout = (BTreeMap<[usize; 2], Square>, [usize; 2]);

/// Each way in which the squares cover each other, with pieces on pieces at the start.
pub(super) fn overlays(rules: [&Rules; 2]) -> Vec<Vec<[Square; 2]>> {
    let [Some((a, last)), Some((b, _))] = rules.map(layout) else { return Vec::new() };
    let starts = rules.map(Position::start);
    let overlay = |way: usize| {
        let pairs = a.iter().map(|(spot, &square)| {
            let [x, y] =
                [0, 1].map(|axis| if way >> axis & 1 == 1 { last[axis] - spot[axis] } else { spot[axis] });
            let pair = [square, *b.get(&if way < 4 { [x, y] } else { [y, x] })?];
            let [a, b] = SIDES.map(|side| starts[side].squares[pair[side]].is_some());
            (a == b).then_some(pair)
        });
        pairs.collect()
    };
    (0..8).filter(|_| a.len() == b.len()).filter_map(overlay).collect()
}

/// `None` if two squares share a spot.
fn layout(rules: &Rules) -> Option<Layout> {
    let look = &rules.presentation;
    let squares = look.squares.iter().filter(|&(square, look)| rules.is_on_board(square) && !look.is_dummy);
    // A square that is listed beside a grid is seldom part of the board.
    let has_grid = squares.clone().any(|(_, look)| look.first_label.is_some());
    let squares = squares.filter(|(_, look)| look.first_label.is_some() == has_grid);
    let corners: Vec<_> =
        squares.map(|(square, look)| ([look.rectangle.left, look.rectangle.top], square)).collect();
    let lines = [0, 1]
        .map(|axis| Vec::from_iter(corners.iter().map(|(corner, _)| corner[axis]).collect::<BTreeSet<_>>()));
    let spot = |corner: [i32; 2]| [0, 1].map(|axis| lines[axis].partition_point(|&line| line < corner[axis]));
    let spots: BTreeMap<_, _> = corners.iter().map(|&(corner, square)| (spot(corner), square)).collect();
    (spots.len() == corners.len()).then_some((spots, [lines[0].len().checked_sub(1)?, lines[1].len() - 1]))
}
