//! Leaps as Ludii writes them: walks of forward steps and turns, which must stay on the board all the way.

use std::collections::BTreeSet;

use crate::{
    Writer,
    board::{Board, Tiling, Vector},
    text::expression::list,
};

/// The longest straight part of a walk.
const MAX_STEPS: i32 = 16;

/// Steps in each of two neighbouring directions, counted in turns to the right from the first.
type Walk = [(usize, i32); 2];

pub struct Walks {
    walks: Vec<Walk>,
    /// Whether each is also made in every other direction.
    rotates: bool,
    sides: usize,
}

impl Writer<'_> {
    pub fn walks(&self, offsets: &[Vector]) -> Walks {
        let board = &self.board;
        let sides: Vec<_> = board
            .compass
            .iter()
            .filter(|compass| !compass.is_diagonal)
            .map(|compass| compass.vector)
            .collect();
        // Ludii turns among the directions that the board has anywhere.
        let has_all_sides =
            (0..sides.len()).all(|side| (0..board.size()).any(|site| board.ray(site, side).next().is_some()));
        let decompose = |&offset: &Vector| {
            let lengths =
                (1..=MAX_STEPS).flat_map(|first| (0..=MAX_STEPS).map(move |second| (first, second)));
            let mut walks =
                (0..sides.len()).flat_map(|side| lengths.clone().map(move |lengths| (side, lengths)));
            walks.find_map(|(side, (first, second))| {
                let next = (side + 1) % sides.len();
                let end = (
                    first * sides[side].0 + second * sides[next].0,
                    first * sides[side].1 + second * sides[next].1,
                );
                (end == offset).then_some([(side, first), (next, second)])
            })
        };
        let mut walks: BTreeSet<Walk> =
            offsets.iter().filter_map(decompose).filter(|_| has_all_sides).collect();
        let turned = |walk: &Walk| walk.map(|(side, steps)| ((side + 1) % sides.len(), steps));
        let rotates = walks.iter().all(|walk| walks.contains(&turned(walk)));
        walks.retain(|walk| !rotates || walk[0].0 == 0);

        // Round a hole, the other order of the two parts may stay on the board.
        let has_holes = board.tiling == Tiling::Hexagons || board.rectangle.is_none();
        let orders = |[first, second]: Walk| match second.1 {
            0 => vec![[first, second]],
            _ if has_holes => vec![[first, second], [second, first]],
            _ => vec![if second.1 > first.1 { [second, first] } else { [first, second] }],
        };
        let from_first_side = |walk: Walk| {
            walk.map(|(side, steps)| {
                ((side + sides.len() - if rotates { walk[0].0 } else { 0 }) % sides.len(), steps)
            })
        };
        Walks {
            walks: walks.into_iter().flat_map(orders).map(from_first_side).collect(),
            rotates,
            sides: sides.len(),
        }
    }
}

impl Walks {
    pub fn targets(&self, board: &Board, from: usize) -> impl Iterator<Item = usize> {
        let turns = 0..if self.rotates { self.sides } else { 1 };
        let walks = turns.flat_map(|turn| self.walks.iter().map(move |walk| (turn, walk)));
        walks.filter_map(move |(turn, walk)| {
            let mut parts = walk.iter().filter(|(_, steps)| *steps > 0);
            parts.try_fold(from, |site, &(side, steps)| {
                board.ray(site, (side + turn) % self.sides).nth(steps as usize - 1)
            })
        })
    }

    /// The arguments of `Leap`.
    pub fn text(&self) -> String {
        let steps = |walk: &Walk| {
            let (mut facing, mut steps) = (0, Vec::new());
            for &(side, count) in walk.iter().filter(|(_, count)| *count > 0) {
                let right = (side + self.sides - std::mem::replace(&mut facing, side)) % self.sides;
                let (turn, turns) =
                    if 2 * right <= self.sides { ("R", right) } else { ("L", self.sides - right) };
                steps
                    .extend(std::iter::repeat_n(turn, turns).chain(std::iter::repeat_n("F", count as usize)));
            }
            list(steps)
        };
        format!(
            "{}{}",
            list(self.walks.iter().map(steps)),
            if self.rotates { "" } else { " rotations:False" }
        )
    }
}
