//! Distances on the board, and how central each square is.

use std::collections::VecDeque;

use zrf_rules::{Id, Rules, Square, Table};

use super::mobility::Mobility;

/// A larger board gets no distances.
const MAX_SQUARES: usize = 1_024;
/// The distance between squares with no path between them.
const FAR: u8 = 30;

pub struct Distances {
    size: usize,
    /// Row by row, for each pair of squares.
    table: Vec<u8>,
    /// From 0 for the most remote square of the playing area, to 1 for its centre.
    pub centrality: Table<Square, f64>,
}

impl Distances {
    /// Counts king moves if a royal piece can reach the whole playing area, and otherwise the board's links, which are a
    /// poorer measure because they may be leaps.
    pub(super) fn new(rules: &Rules, playing_area: &[Square], mobility_samples: &Mobility) -> Self {
        let size = rules.board.size();
        let mut distances = Self { size, table: Vec::new(), centrality: Table::filled(size, 0.0) };
        if size > MAX_SQUARES {
            return distances;
        }
        let royals =
            rules.sides().flat_map(|side| rules.roles[side].royal.iter().map(move |&kind| (side, kind)));
        let by_royal = royals.filter_map(|royal| mobility_samples.reach.get(&royal)).next().map(|reach| {
            all_distances(
                size,
                &reach.values().map(|reach| reach.steps.iter().map(|step| step.0).collect()).collect(),
            )
        });
        let spans = |distances: &Vec<u8>| {
            playing_area.iter().all(|to| distances[playing_area[0].index() * size + to.index()] < FAR)
        };
        distances.table = by_royal.filter(spans).unwrap_or_else(|| {
            all_distances(
                size,
                &rules.names.squares.ids().map(|from| rules.board.neighbours(from).collect()).collect(),
            )
        });

        let remoteness =
            |from: Square| playing_area.iter().map(|&to| distances.distance(from, to).pow(2)).sum::<i32>();
        let all: Vec<_> = playing_area.iter().map(|&square| f64::from(remoteness(square))).collect();
        let (least, most) =
            all.iter().fold((f64::MAX, 0.0_f64), |(least, most), &x| (least.min(x), most.max(x)));
        for (&square, remoteness) in playing_area.iter().zip(all) {
            distances.centrality[square] = (most - remoteness) / (most - least).max(1.0);
        }
        distances
    }

    #[inline]
    pub fn distance(&self, from: Square, to: Square) -> i32 {
        self.table.get(from.index() * self.size + to.index()).copied().unwrap_or(FAR).into()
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
