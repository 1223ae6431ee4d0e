//! Distances on the board, and how central each square is.

use std::collections::VecDeque;

use zrf_rules::{Id, Rules, Square, Table};

use super::powers::Powers;

/// A larger board gets no distances.
const MOST_SQUARES: usize = 1_024;
/// The distance between squares with no way between them.
const FAR: u8 = 30;

pub struct Geometry {
    size: usize,
    distances: Vec<u8>,
    /// From 0 for the remotest square of the arena, to 1 for its middle.
    pub centrality: Table<Square, f64>,
}

impl Geometry {
    /// It goes by a royal piece's steps if these reach everywhere, since a board's links may be leaps.
    pub(super) fn new(rules: &Rules, arena: &[Square], powers: &Powers) -> Self {
        let size = rules.board.size();
        let mut geometry = Self { size, distances: Vec::new(), centrality: Table::filled(size, 0.0) };
        if size > MOST_SQUARES {
            return geometry;
        }
        let royals =
            rules.sides().flat_map(|side| rules.roles[side].royal.iter().map(move |&kind| (side, kind)));
        let by_royal = royals.filter_map(|royal| powers.reach.get(&royal)).next().map(|reach| {
            all_distances(
                size,
                &reach.values().map(|reach| reach.steps.iter().map(|step| step.0).collect()).collect(),
            )
        });
        let spans = |distances: &Vec<u8>| {
            arena.iter().all(|to| distances[arena[0].index() * size + to.index()] < FAR)
        };
        geometry.distances = by_royal.filter(spans).unwrap_or_else(|| {
            all_distances(
                size,
                &rules.names.squares.ids().map(|from| rules.board.neighbours(from).collect()).collect(),
            )
        });

        let remoteness =
            |from: Square| arena.iter().map(|&to| geometry.distance(from, to).pow(2)).sum::<i32>();
        let all: Vec<_> = arena.iter().map(|&square| f64::from(remoteness(square))).collect();
        let (least, most) =
            all.iter().fold((f64::MAX, 0.0_f64), |(least, most), &x| (least.min(x), most.max(x)));
        for (&square, remoteness) in arena.iter().zip(all) {
            geometry.centrality[square] = (most - remoteness) / (most - least).max(1.0);
        }
        geometry
    }

    #[inline]
    pub fn distance(&self, from: Square, to: Square) -> i32 {
        self.distances.get(from.index() * self.size + to.index()).copied().unwrap_or(FAR).into()
    }
}

fn all_distances(size: usize, neighbours: &Table<Square, Vec<Square>>) -> Vec<u8> {
    let mut distances = vec![FAR; size * size];
    for (from, row) in neighbours.ids().zip(distances.chunks_mut(size.max(1))) {
        let mut open = VecDeque::from([from]);
        row[from.index()] = 0;
        while let Some(square) = open.pop_front() {
            for &next in &neighbours[square] {
                if row[square.index()] + 1 < row[next.index()] {
                    row[next.index()] = row[square.index()] + 1;
                    open.push_back(next);
                }
            }
        }
    }
    distances
}
