//! How to draw a definition, and the pieces of a ZRF game whose use is known.

use crate::ir::{Id, PieceType, Rules, look};

use super::indices;
use crate::app::{
    layout::Layout,
    protocol::{Area, BoardLook, BoardStyle, CellShape, GridPlace, Link, PieceLook, PieceStyle},
};

pub(super) fn board(board: &look::BoardLook) -> BoardLook {
    let grid = board.grid.iter().filter_map(|(square, &place)| Some((square.index(), grid_place(place?))));
    let link = |link: &look::DrawnLink| Link {
        from: link.from.index(),
        to: link.to.index(),
        owner: link.owner.map(Id::index),
    };
    let area =
        |area: &look::Area| Area { owner: area.owner.map(Id::index), squares: indices(area.squares.clone()) };
    BoardLook {
        style: match board.style {
            look::BoardStyle::Chequered => BoardStyle::Chequered,
            look::BoardStyle::Plain => BoardStyle::Plain,
            look::BoardStyle::Points => BoardStyle::Points,
            look::BoardStyle::Pits => BoardStyle::Pits,
        },
        grid: grid.collect(),
        files: board.files.clone(),
        ranks: board.ranks.clone(),
        levels: board.levels.clone(),
        wraps_files: board.wraps_files,
        wraps_ranks: board.wraps_ranks,
        links: board.links.iter().map(link).collect(),
        lines: board.lines.iter().map(|ends| ends.map(Id::index)).collect(),
        joins_neighbours: board.joins_neighbours,
        shades: board.shades.iter().map(area).collect(),
        edges: board.edges.iter().map(area).collect(),
        stars: indices(board.stars.clone()),
        river: indices(board.river.clone()),
    }
}

fn grid_place(look::GridPlace { file, rank, level, shape, tone }: look::GridPlace) -> GridPlace {
    let shape = match shape {
        look::CellShape::Square => CellShape::Square,
        look::CellShape::FlatHexagon => CellShape::FlatHexagon,
        look::CellShape::PointyHexagon => CellShape::PointyHexagon,
        look::CellShape::TriangleUp => CellShape::TriangleUp,
        look::CellShape::TriangleDown => CellShape::TriangleDown,
    };
    GridPlace { file, rank, level, shape, tone }
}

pub(super) fn piece_style(rules: &Rules) -> PieceStyle {
    match rules.presentation.look.as_ref().map(|look| look.piece_style).unwrap_or_default() {
        look::PieceStyle::Figures => PieceStyle::Figures,
        look::PieceStyle::Wedges => PieceStyle::Wedges,
        look::PieceStyle::Discs => PieceStyle::Discs,
    }
}

pub(super) fn piece(rules: &Rules, layout: &Layout, kind: PieceType) -> PieceLook {
    let (piece, stack) = (rules.presentation.piece_look(kind), rules.presentation.pieces[kind].stack);
    let roll = piece.roll.or(layout.faces.get(&kind).copied());
    PieceLook {
        figure: roll.map(|_| "die").or(piece.figure).map(String::from),
        is_wall: layout.wall == Some(kind),
        letter: piece.letter,
        promoted_from: piece.promoted_from.map(Id::index),
        stack_of: stack.map(|(single, _)| single.index()),
        number: roll.or(stack.map(|(_, height)| height)),
        is_generated: piece.is_generated,
    }
}
