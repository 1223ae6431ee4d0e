//! Boards whose squares lie in files and ranks.

use std::collections::{BTreeMap, BTreeSet};

use zrf_rules::{
    Rules, Square,
    geometry::{Alignment, BoardGeometry, rectangle},
    look::{BoardStyle, CellShape},
};

use super::{Compass, Shape, Tiling, Vector, hexagons};
use crate::text::expression::ranges;

/// A rule file's grid with fewer of its places taken, in percent, is rather a graph, as in the morris games.
const MIN_DENSITY: usize = 55;
const DIRECTIONS: [(&str, Vector); 8] = [
    ("N", (0, 1)),
    ("E", (1, 0)),
    ("S", (0, -1)),
    ("W", (-1, 0)),
    ("NE", (1, 1)),
    ("SE", (1, -1)),
    ("SW", (-1, -1)),
    ("NW", (-1, 1)),
];

type Places = BTreeMap<Square, Vector>;

/// `None` if two squares overlap.
fn places(rules: &Rules, squares: &[Square], alignment: Alignment) -> Option<Places> {
    let geometry = BoardGeometry::new(rules, squares, alignment);
    let place = |&square| geometry.coordinates(square).map(|at| (square, (at.file as i32, at.rank as i32)));
    squares.iter().map(place).collect::<Option<Places>>().filter(|_| geometry.first_overlap().is_none())
}

/// The number of files and of ranks.
fn extent(places: &Places) -> (usize, usize) {
    let count =
        |axis: fn(&Vector) -> i32| places.values().map(axis).max().map_or(0, |last| last as usize + 1);
    (count(|place| place.0), count(|place| place.1))
}

/// A grid of squares or of hexagons, if the squares are drawn as one.
pub(super) fn shape(rules: &Rules, squares: &[Square]) -> Option<Shape> {
    let look = rules.presentation.look.as_ref().map(|look| &look.board);
    let cell_shape = look.and_then(|look| look.cell_shape());
    let has_own_lines = look.is_some_and(|look| look.style == BoardStyle::Points && !look.joins_neighbours);
    if has_own_lines || matches!(cell_shape, Some(CellShape::TriangleUp | CellShape::TriangleDown)) {
        return None;
    }
    let close = places(rules, squares, Alignment::Approximate)?;
    let (files, ranks) = extent(&close);
    // Even spacing keeps the gaps between several boards, unless misplaced squares make it far too fine.
    let is_modest = |spaced: &Places| extent(spaced).0 <= 2 * files && extent(spaced).1 <= 2 * ranks;
    let places = places(rules, squares, Alignment::EvenlySpaced).filter(is_modest).unwrap_or(close);

    let colours: BTreeSet<_> = places.values().map(|place| (place.0 + place.1) % 2).collect();
    let is_one_colour = colours.len() == 1 && files > 1 && ranks > 1;
    let is_flat_topped = match cell_shape {
        Some(CellShape::FlatHexagon) => Some(true),
        Some(CellShape::PointyHexagon) => Some(false),
        Some(_) => None,
        None => hexagons_by_links(rules, &places),
    };
    match is_flat_topped {
        Some(is_flat_topped) if is_one_colour => Some(hexagons::shape(&places, is_flat_topped)),
        _ if cell_shape.is_some()
            || squares.len() * 100 * (3 - colours.len()) >= MIN_DENSITY * files * ranks =>
        {
            Some(squares_shape(&places, look.is_some_and(|look| look.style == BoardStyle::Points)))
        }
        _ => None,
    }
}

/// Hexagons lie like the dark squares of a chessboard, and are also linked straight along the files or the ranks.
/// This tells whether it is the files, if the links are of that sort.
fn hexagons_by_links(rules: &Rules, places: &Places) -> Option<bool> {
    let mut lengths = BTreeMap::new();
    for (&square, place) in places {
        for (other, other_place) in
            rules.board.neighbours(square).filter_map(|other| places.get_key_value(&other))
        {
            let offset = ((other_place.0 - place.0).abs(), (other_place.1 - place.1).abs());
            lengths.insert(
                offset,
                rectangle(rules, square).centre().squared_distance(rectangle(rules, *other).centre()),
            );
        }
    }
    let diagonal = *lengths.get(&(1, 1))?;
    // Among squares that step is 1.4 times as long as the diagonal one.
    let is_neighbour = |offset| lengths.get(&offset).is_some_and(|&length| 2 * length < 3 * diagonal);
    [((0, 2), true), ((2, 0), false)]
        .into_iter()
        .find(|&(offset, _)| is_neighbour(offset))
        .map(|(_, is_flat)| is_flat)
}

fn squares_shape(places: &Places, wants_points: bool) -> Shape {
    let (files, ranks) = extent(places);
    let by_index: BTreeMap<_, _> = places
        .iter()
        .map(|(&square, &place)| (place.1 as usize * files + place.0 as usize, (square, place)))
        .collect();
    let holes: Vec<_> = (0..files * ranks).filter(|index| !by_index.contains_key(index)).collect();
    let whole =
        if files == ranks { format!("(square {files})") } else { format!("(rectangle {ranks} {files})") };
    let compass =
        |&(name, vector): &(_, Vector)| Compass { name, vector, is_diagonal: vector.0 * vector.1 != 0 };
    Shape {
        tiling: if wants_points && holes.is_empty() && files > 1 && ranks > 1 {
            Tiling::Points
        } else {
            Tiling::Squares
        },
        squares: by_index.values().map(|&(square, _)| square).collect(),
        places: by_index.values().map(|&(_, place)| place).collect(),
        compass: DIRECTIONS.iter().map(compass).collect(),
        edges: BTreeSet::new(),
        radials: None,
        bounds: [files as f64, 0.0, ranks as f64],
        rectangle: holes.is_empty().then_some((files, ranks)),
        ludeme: if holes.is_empty() { whole } else { format!("(remove {whole} cells:{})", ranges(holes)) },
    }
}

/// The board of a mancala game, if it is two full rows and has either two stores or none.
pub(super) fn pits(rules: &Rules, rows: &[Square], all: &[Square]) -> Option<Shape> {
    let places = places(rules, rows, Alignment::Approximate)?;
    let (files, ranks) = extent(&places);
    let mut stores: Vec<_> = all.iter().copied().filter(|square| !places.contains_key(square)).collect();
    stores.sort_by_key(|&store| rectangle(rules, store).centre().x);
    if ranks != 2 || rows.len() != 2 * files || !matches!(stores.len(), 0 | 2) {
        return None;
    }
    let rows = squares_shape(&places, false);
    Some(Shape {
        ludeme: format!("2 {files}{}", if stores.is_empty() { " store:None" } else { "" }),
        tiling: Tiling::Pits,
        squares: stores.first().into_iter().chain(&rows.squares).chain(stores.last()).copied().collect(),
        places: Vec::new(),
        compass: Vec::new(),
        rectangle: None,
        ..rows
    })
}
