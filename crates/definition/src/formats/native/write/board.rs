//! Writes `[board]` and `[links]`.

use std::collections::{BTreeMap, BTreeSet};

use super::{Writer, flag, unless_default};
use crate::{
    Board, Cell, Cells, Link, Outline, Point, Seat, Shape, Top,
    formats::native::{
        ALL,
        model::{self, Lines, Optional, PerPlayer},
        value::{Bounded, Decimal, List, Map, ScalarOrTable},
    },
};

impl Writer<'_> {
    pub(super) fn board(&self) -> model::Board {
        let board = &self.definition.board;
        let place = |(&cell, point): (&Cell, &Point)| {
            (board.name(cell), List::new(vec![Decimal(point.x), Decimal(point.y)]))
        };
        let players = self.definition.players.len();
        let symmetry = unless_default(board.seating.squares, board.usual_seating(players, None).squares);
        let usual = board.usual_seating(players, symmetry).facing;
        let turned = board.seats().filter(|&seat| board.seating.facing[seat] != usual[seat]);
        let facing: Map<_> = turned
            .map(|seat| (self.definition.players[seat].clone(), Bounded(board.seating.facing[seat].into())))
            .collect();
        model::Board {
            extra: (!board.extra.is_empty()).then(|| board.extra.join(" ").into()),
            points: (!board.places.is_empty())
                .then(|| board.places.iter().map(place).collect::<Map<_>>().into()),
            lines: List::new(board.lines.iter().map(|line| run_text(board, line)).collect()).non_empty(),
            symmetry: symmetry.map(|symmetry| model::SquareSymmetry::from(symmetry).into()),
            facing: (!facing.0.is_empty()).then(|| facing.into()),
            ..grid(board)
        }
    }

    pub(super) fn links(&self) -> Map<PerPlayer<String>> {
        let board = &self.definition.board;
        board.links[board.lines.link_count()..]
            .iter()
            .map(|link| (link.name.clone(), self.link(link)))
            .collect()
    }

    fn link(&self, link: &Link) -> PerPlayer<String> {
        let (board, first) = (&self.definition.board, link.targets(Seat::South));
        let image = |seat| -> Option<BTreeMap<_, _>> {
            first
                .iter()
                .map(|(&from, &to)| Some((board.image(from, seat)?, board.image(to, seat)?)))
                .collect()
        };
        let text = |seat| {
            runs(link.targets(seat)).iter().map(|run| run_text(board, run)).collect::<Vec<_>>().join(", ")
        };
        if !first.is_empty() && board.seats().all(|seat| image(seat).as_ref() == Some(link.targets(seat))) {
            return ScalarOrTable::Scalar(text(Seat::South));
        }
        if !first.is_empty() && link.is_common() && self.may_write_all() {
            return ScalarOrTable::Table([(ALL.into(), text(Seat::South))].into_iter().collect());
        }
        let seats = board.seats().filter(|&seat| !link.targets(seat).is_empty());
        ScalarOrTable::Table(seats.map(|seat| (self.definition.players[seat].clone(), text(seat))).collect())
    }
}

/// The keys that say which cells the grid has.
fn grid(board: &Board) -> model::Board {
    let shape = match board.shape {
        Shape::Square => None,
        Shape::Hex(_) => Some(model::Shape::Hex),
        Shape::Triangle => Some(model::Shape::Triangle),
        Shape::Graph => {
            return model::Board { shape: Some(model::Shape::Graph.into()), ..Default::default() };
        }
    };
    let (plain, is_regular) =
        (Board::new(board.files.len(), board.ranks.len()), board.outline == Outline::Regular);
    let lines = |labels: &[String], defaults: &[String]| -> Optional<Lines> {
        if labels != defaults {
            return Some(Lines::Labels(labels.join(" ")).into());
        }
        (!is_regular).then(|| Lines::Count(Bounded(labels.len() as u32)).into())
    };
    let wrap = match (board.wrap.files, board.wrap.ranks) {
        (true, true) => Some(model::Wrap::Both),
        (true, false) => Some(model::Wrap::Files),
        (false, true) => Some(model::Wrap::Ranks),
        (false, false) => None,
    };
    let uncut = Board { holes: board.cut_off_cells(), ..board.clone() };
    // Lines leave out the squares that they do not pass.
    let holes = if board.lines.is_empty() { &board.holes - &uncut.holes } else { Cells::new() };
    model::Board {
        shape: shape.map(Into::into),
        top: (board.shape == Shape::Hex(Top::Pointy)).then(|| model::Top::Pointy.into()),
        side: is_regular.then(|| Bounded(board.side() as u32).into()),
        files: lines(&board.files, &plain.files),
        ranks: lines(&board.ranks, &plain.ranks),
        staggered: flag(board.outline == Outline::Staggered),
        levels: unless_default(board.levels, 1).map(|levels| Bounded(levels as u32).into()),
        wrap: wrap.map(Into::into),
        holes: (!holes.is_empty()).then(|| uncut.text(&holes).into()),
        ..Default::default()
    }
}

fn run_text(board: &Board, run: &[Cell]) -> String {
    run.iter().map(|&cell| board.name(cell)).collect::<Vec<_>>().join(" ")
}

/// Covers the steps of a link with runs: first from the squares to which none leads, and then round the rings.
fn runs(targets: &BTreeMap<Cell, Cell>) -> Vec<Vec<Cell>> {
    let (reached, mut unwritten): (BTreeSet<_>, _) = (targets.values().collect(), targets.clone());
    let mut runs = Vec::new();
    for &start in targets.keys().filter(|cell| !reached.contains(cell)).chain(targets.keys()) {
        let run: Vec<_> = std::iter::successors(Some(start), |cell| unwritten.remove(cell)).collect();
        runs.extend((run.len() > 1).then_some(run));
    }
    runs
}
