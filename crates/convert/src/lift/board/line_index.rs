//! Answers in which ways a straight line leads from one cell to another.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use zrf_definition::{Board, Cell, Heading, LinkId, Path, Seat, Symmetries, Symmetry, Vector};

use super::links::for_each_heading_of_path;

/// No rule steps further than this along a link, but a link that scans the board is far longer.
const MAX_WALK: u8 = 32;

/// A heading as the player sees it, and how many times it is repeated.
pub(in crate::lift) type Line = (Heading, u8);

pub(in crate::lift) struct LineIndex {
    /// The lines that are not plain offsets, each in its shortest steps.
    walks: FxHashMap<(Seat, Cell, Cell), SmallVec<[Line; 1]>>,
    links: Vec<LinkId>,
    symmetries: Vec<Symmetry>,
}

impl LineIndex {
    /// Of the board's links, it uses only `links`.
    pub fn new(board: &Board, links: Vec<LinkId>) -> Self {
        let mut headings: Vec<_> = links.iter().copied().map(Heading::along).collect();
        if !board.lines.is_empty() {
            headings.splice(..0, [(0, 1), (1, 1)].into_iter().flat_map(|shape| board.leaps(shape)));
        }
        let mut walks = FxHashMap::<_, SmallVec<_>>::default();
        for seat in board.seats() {
            for (from, &heading) in
                board.cells().flat_map(|from| headings.iter().map(move |each| (from, each)))
            {
                let ray =
                    std::iter::successors(Some(from), |&cell| board.follow(cell, heading, seat)).skip(1);
                for (steps, to) in (1..=MAX_WALK).zip(ray).take_while(|&(_, to)| to != from) {
                    walks.entry((seat, from, to)).or_default().push((heading, steps));
                }
            }
        }
        Self { walks, links, symmetries: board.symmetries(Symmetries::Full) }
    }

    /// Each way to go in equal steps: offsets before links, and for each the single leap first.
    pub fn between(&self, board: &Board, seat: Seat, from: Cell, to: Cell) -> SmallVec<[Line; 4]> {
        let mut lines = SmallVec::new();
        if let Some(offset) = board.offset(from, to).filter(|_| board.lines.is_empty()) {
            let offset = board.as_seen_by(offset, seat);
            let divides = |steps: &i32| offset.east % steps == 0 && offset.north % steps == 0;
            let line =
                |steps: i32| (Vector::new(offset.east / steps, offset.north / steps).into(), steps as u8);
            lines.extend((1..=offset.length()).filter(divides).map(line));
        }
        for &(heading, length) in self.walks.get(&(seat, from, to)).into_iter().flatten() {
            let counts = (1..=length).filter(|steps| length % steps == 0);
            lines.extend(counts.map(|steps| (heading * i32::from(length / steps), steps)));
        }
        lines
    }

    /// The headings that lead there in one leap.
    pub fn leaps(
        &self,
        board: &Board,
        seat: Seat,
        from: Cell,
        to: Cell,
    ) -> impl Iterator<Item = Heading> + use<> {
        let lines = self.between(board, seat, from, to).into_iter();
        lines.filter(|&(_, steps)| steps == 1).map(|(heading, _)| heading)
    }

    /// The rotations and reflections of a path. One that follows a single link has an image for each other link.
    pub fn images(&self, path: &Path) -> Vec<Path> {
        let mut followed = Vec::new();
        for_each_heading_of_path(&mut path.clone(), &mut |heading| {
            if let Heading::Link { link, .. } = *heading {
                followed.push(link);
            }
        });
        followed.dedup();
        let [own] = followed[..] else { return path.images(&self.symmetries) };
        let along = |other: LinkId| {
            let mut image = path.clone();
            for_each_heading_of_path(&mut image, &mut |heading| {
                if let Heading::Link { link, .. } = heading {
                    *link = other;
                }
            });
            image
        };
        [own].into_iter().chain(self.links.iter().copied().filter(|&other| other != own)).map(along).collect()
    }
}
