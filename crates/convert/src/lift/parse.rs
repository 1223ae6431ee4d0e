//! Reads one move from one square as legs. There are many ways to, and the plainest few are kept.

use zrf_definition::{
    Board, Cell, Effect, Leg, Motion, Path, Place, Probe, Range, SEATS, Start, Test, Vector,
};

use super::{cube::Cube, table::MoveEffect};

const KEPT: usize = 4;
const MOST_LEGS: usize = 6;
const MOST_SQUARES: usize = 60;
const MOST_TRIES: usize = 3_000;
const LEG_COST: usize = 10;

/// A square that the move looks at or changes.
struct Item {
    cell: Cell,
    test: Test,
    effects: Vec<Effect>,
}

#[derive(Clone, Default)]
struct Draft {
    legs: Vec<(Leg, Cell)>,
    landing: Option<usize>,
    /// A bit for each item.
    used: u64,
    cost: usize,
}

struct Parser<'p> {
    board: &'p Board,
    deed: &'p MoveEffect,
    items: Vec<Item>,
    /// Those at which a leg has to end.
    ends: u64,
    tries: usize,
    best: Vec<(usize, Draft)>,
}

/// Each leg has just the length that it has here. With `jumps`, the first leg is a jump to the landing, or else to an effect.
pub(super) fn parse(board: &Board, deed: &MoveEffect, cube: &Cube, jumps: bool) -> Vec<(Path, Vec<Cell>)> {
    let mut cells: Vec<_> = cube
        .0
        .iter()
        .map(|item| item.0)
        .chain(deed.effects.iter().map(|item| item.0))
        .chain(deed.landing)
        .collect();
    cells.sort();
    cells.dedup();
    let effects = |cell| deed.effects.iter().filter(|item| item.0 == cell).map(|item| item.1).collect();
    let item = |cell| Item { cell, test: cube.test(cell), effects: effects(cell) };
    let items: Vec<_> = cells.into_iter().filter(|&cell| Some(cell) != deed.mover.origin).map(item).collect();
    if items.len() > MOST_SQUARES {
        return Vec::new();
    }
    let is_end = |item: &Item| Some(item.cell) == deed.landing || !item.effects.is_empty();
    let ends = items.iter().enumerate().fold(0, |ends, (at, item)| ends | u64::from(is_end(item)) << at);
    let mut parser = Parser { board, deed, items, ends, tries: 0, best: Vec::new() };
    let first = deed.landing.or(deed
        .effects
        .iter()
        .map(|item| item.0)
        .find(|&cell| jumps && Some(cell) != deed.mover.origin));
    let is_apart = |cell| jumps || deed.mover.origin.and_then(|origin| board.offset(origin, cell)).is_none();
    let first = parser.items.iter().position(|item| Some(item.cell) == first && is_apart(item.cell));
    parser.extend(first.map_or_else(Draft::default, |at| parser.jump(&Draft::default(), at)));

    let own = deed.mover.origin.map(item);
    parser
        .best
        .iter()
        .filter_map(|(_, draft)| {
            Some((parser.finish(draft, own.as_ref())?.1, draft.legs.iter().map(|leg| leg.1).collect()))
        })
        .collect()
}

impl Parser<'_> {
    fn with_leg(&self, draft: &Draft, at: usize, leg: Leg, cost: usize) -> Draft {
        let (mut draft, item) = (draft.clone(), &self.items[at]);
        draft.landing = draft.landing.or((Some(item.cell) == self.deed.landing).then_some(draft.legs.len()));
        draft.legs.push((Leg { effects: item.effects.clone(), ..leg }, item.cell));
        Draft { used: draft.used | 1 << at, cost: draft.cost + LEG_COST + cost, ..draft }
    }

    fn jump(&self, draft: &Draft, at: usize) -> Draft {
        let Item { cell, test, .. } = self.items[at];
        self.with_leg(
            draft,
            at,
            Leg { zone: Some(SEATS.map(|_| [cell].into())), ..Leg::new(Motion::Jump, test) },
            0,
        )
    }

    /// The ways to go in a line to an item, over squares that must be empty.
    fn lines(&self, draft: &Draft, (start, from): (Start, Cell), at: usize) -> impl Iterator<Item = Draft> {
        let offset = self.board.offset(from, self.items[at].cell).unwrap_or_default();
        let divides = move |&steps: &i32| offset.east % steps == 0 && offset.north % steps == 0;
        (1..=offset.length()).filter(divides).filter_map(move |steps| {
            let (vector, mut passed) = (Vector::new(offset.east / steps, offset.north / steps), 0);
            for cell in (1..steps).map(|step| self.board.step(from, vector * step)) {
                let is_open = |item: &Item| {
                    Some(item.cell) == cell && item.test == Test::EMPTY && item.effects.is_empty()
                };
                passed |= if cell.is_some() && cell == self.deed.mover.origin {
                    0
                } else {
                    1 << self.items.iter().position(is_open)?
                };
            }
            let vector = vector.seen_by(self.deed.mover.seat);
            let turns =
                draft.legs.last().and_then(|(leg, _)| leg.line()).is_some_and(|(last, _)| last != vector);
            let cost = vector.length().min(3) as usize * 3 - 3
                + 2 * usize::from(start != Start::Previous)
                + usize::from(turns)
                + 4 * usize::from(
                    passed & draft.used != 0 || draft.landing.is_some() && self.items[at].effects.is_empty(),
                );
            let leg = Leg {
                start,
                ..Leg::new(Motion::Line(vector, Range::exactly(steps as u8)), self.items[at].test)
            };
            let next = self.with_leg(draft, at, leg, cost);
            Some(Draft { used: next.used | passed & !self.ends, ..next })
        })
    }

    fn extend(&mut self, draft: Draft) {
        self.tries += 1;
        if self.ends & !draft.used == 0
            && let Some((cost, _)) = self.finish(&draft, None)
        {
            self.best.insert(self.best.partition_point(|other| other.0 <= cost), (cost, draft.clone()));
            self.best.truncate(KEPT);
        }
        let origin = self.deed.mover.origin;
        let mut starts = vec![(Start::Previous, draft.legs.last().map(|leg| leg.1).or(origin))];
        if !draft.legs.is_empty() && (draft.landing.is_some() || self.deed.landing.is_none()) {
            starts.push((Start::Origin, origin));
            starts.push((
                Start::Landing,
                self.deed.landing.filter(|_| draft.landing != Some(draft.legs.len() - 1)),
            ));
        }
        let mut next = Vec::new();
        for at in
            (0..self.items.len()).filter(|&at| draft.used >> at & 1 == 0 && draft.legs.len() < MOST_LEGS)
        {
            let count = next.len();
            next.extend(
                starts
                    .iter()
                    .filter_map(|&(start, from)| Some((start, from?)))
                    .flat_map(|start| self.lines(&draft, start, at)),
            );
            next.extend((next.len() == count && self.ends >> at & 1 == 1).then(|| self.jump(&draft, at)));
        }
        next.sort_by_key(|draft| (draft.used.count_zeros(), draft.cost));
        for draft in next {
            let bound = self.best.first().map_or(usize::MAX, |best| best.0 + LEG_COST);
            let least = draft.cost
                + (LEG_COST - 1) * usize::from(draft.used.count_ones() as usize != self.items.len());
            if least < bound
                && (self.tries < MOST_TRIES || self.best.is_empty() && self.tries < 10 * MOST_TRIES)
            {
                self.extend(draft);
            }
        }
    }

    /// The squares that no leg has come to are looked at from the nearest.
    fn finish(&self, draft: &Draft, own: Option<&Item>) -> Option<(usize, Path)> {
        let (seat, mut cost) = (self.deed.mover.seat, draft.cost);
        let mut path = Path {
            landing: draft.landing,
            ..Path::new(draft.legs.iter().map(|leg| leg.0.clone()).collect())
        };
        for (_, &Item { cell, test, .. }) in
            self.items.iter().enumerate().filter(|(at, _)| draft.used >> at & 1 == 0)
        {
            let anchors = draft
                .legs
                .iter()
                .enumerate()
                .map(|(at, (leg, end))| (Some(at), *end, leg.line().map(|line| line.0)));
            let choices = anchors
                .chain(self.deed.mover.origin.map(|origin| (None, origin, None)))
                .filter_map(|(leg, from, heading)| {
                    let offset = self.board.offset(from, cell)?.seen_by(seat);
                    Some((
                        if Some(offset) == heading {
                            LEG_COST - 1
                        } else {
                            LEG_COST + 4 * offset.length() as usize - 3
                        },
                        leg,
                        Place::Offset(offset),
                    ))
                });
            let apart = self.board.place(cell).is_none().then_some((
                LEG_COST,
                self.deed.mover.origin.map_or(Some(0), |_| None),
                Place::Extra(cell),
            ));
            let (price, leg, place) = choices.min().or(apart)?;
            cost += price;
            leg.map_or(&mut path.probes, |leg| &mut path.legs[leg].probes).push(Probe { place, test });
        }
        if let Some(Item { test, effects, .. }) = own {
            path.probes.extend(
                test.has_facts().then_some(Probe { place: Place::Offset(Vector::ZERO), test: *test }),
            );
            path.legs.extend((!effects.is_empty()).then(|| Leg {
                start: Start::Origin,
                effects: effects.clone(),
                ..Leg::new(Motion::Stay, Test::ANY)
            }));
        }
        path.legs
            .iter_mut()
            .map(|leg| &mut leg.probes)
            .chain([&mut path.probes])
            .for_each(|probes| probes.sort());
        Some((cost, path))
    }
}
