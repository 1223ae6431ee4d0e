//! Candidate matchings of squares from the pictures of two boards: one laid on the other, rotated or reflected.
//!
//! Rules often visit a board in an arbitrary order, which hides from the other heuristics that it is a mirror
//! image.

use zrf_rules::{
    Rules, Square,
    geometry::{Alignment, BoardGeometry, Coordinates, retain_grid_squares},
    interpreter::Position,
};

/// One of the eight symmetries of a square. The flips are applied first.
#[derive(Clone, Copy)]
struct Symmetry {
    flips_files: bool,
    flips_ranks: bool,
    /// Reflects in the diagonal through the top left corner.
    transposes: bool,
}

impl Symmetry {
    /// The identity comes first.
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            flips_files: bits & 1 != 0,
            flips_ranks: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// The square of `target` that a place of `source` covers when their top left corners are aligned.
    fn image(self, place: Coordinates, source: &BoardGeometry, target: &BoardGeometry) -> Option<Square> {
        let column = if self.flips_files { source.files() - 1 - place.file } else { place.file };
        let row = if self.flips_ranks { place.rank } else { source.ranks() - 1 - place.rank };
        let (column, row) = if self.transposes { (row, column) } else { (column, row) };
        target.square(Coordinates::new(column, target.ranks().checked_sub(row + 1)?))
    }
}

/// The pairs of squares for each symmetry under which the boards coincide, with the same squares occupied at the
/// start.
pub(super) fn overlays(rules: [&Rules; 2]) -> Vec<Vec<[Square; 2]>> {
    let [Some(source), Some(target)] = rules.map(visible_grid) else { return Vec::new() };
    if source.squares().count() != target.squares().count() {
        return Vec::new();
    }
    let [source_start, target_start] = rules.map(Position::start);
    let mut places: Vec<_> = source.squares().collect();
    places.sort_by_key(|(place, _)| (place.file, std::cmp::Reverse(place.rank)));

    let overlay = |symmetry: Symmetry| {
        let pair = |&(place, square): &(Coordinates, Square)| {
            let image = symmetry.image(place, &source, &target)?;
            let agrees = source_start.squares[square].is_some() == target_start.squares[image].is_some();
            agrees.then_some([square, image])
        };
        places.iter().map(pair).collect()
    };
    Symmetry::all().filter_map(overlay).collect()
}

/// `None` if no square is visible, or if two overlap.
fn visible_grid(rules: &Rules) -> Option<BoardGeometry> {
    let looks = &rules.presentation.squares;
    let mut squares =
        looks.ids().filter(|&square| rules.is_on_board(square) && !looks[square].is_dummy).collect();
    retain_grid_squares(rules, &mut squares);
    let geometry = BoardGeometry::new(rules, &squares, Alignment::Exact);
    (!squares.is_empty() && geometry.first_overlap().is_none()).then_some(geometry)
}
