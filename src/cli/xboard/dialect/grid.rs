//! The board as the files and ranks that XBoard shows.

use std::ops::Deref;

use zrf::{
    Error, Result,
    formats::{Alignment, BoardGeometry, Colour, Coordinates, PiecePlacement},
    ir::{Rules, Square, geometry::retain_grid_squares},
    wording::shortened,
};

/// The most files and ranks that XBoard has room for.
const MAX_LINES: usize = 16;
/// On a board of exactly this many ranks, the protocol numbers them from 0.
const RANKS_NUMBERED_FROM_ZERO: usize = 10;

/// A geometry that fits XBoard: it is small enough, and has no overlapping squares.
pub(super) struct Grid(BoardGeometry);

impl Grid {
    /// Only the squares in play make files and ranks, which leaves out those that authors keep state in.
    pub fn new(rules: &Rules, squares_in_play: &[Square]) -> Result<Self> {
        let visible: Vec<_> =
            rules.board.live_squares().filter(|&square| !rules.presentation.is_hidden(square)).collect();
        let mut in_play = visible.clone();
        in_play.retain(|square| squares_in_play.binary_search(square).is_ok());
        retain_grid_squares(rules, &mut in_play);

        let mut geometry = BoardGeometry::new(rules, &in_play, Alignment::Exact);
        let does_not_fit = |reason: String| {
            Error::usage(format!("the board of `{}` does not fit XBoard: {reason}", shortened(rules.title())))
                .hint("`zrf play` plays it")
        };
        let (files, ranks) = (geometry.files(), geometry.ranks());
        if !(1..=MAX_LINES).contains(&files.max(ranks)) {
            let reason =
                format!("its squares lie in {files} columns and {ranks} rows, and the most is {MAX_LINES}");
            return Err(does_not_fit(reason));
        }
        if let Some(overlap) = geometry.first_overlap() {
            let [first, second] = overlap.map(|square| shortened(&rules.names.squares[square]));
            return Err(does_not_fit(format!("`{first}` and `{second}` lie in one place")));
        }
        geometry.fill_holes(rules, &visible);
        Ok(Self(geometry))
    }

    /// The places that are not holes.
    pub fn places(&self) -> impl Iterator<Item = Coordinates> {
        self.squares().map(|(place, _)| place)
    }

    /// The rank nearest to a side.
    pub fn home_rank(&self, colour: Colour) -> usize {
        [0, self.ranks() - 1][colour]
    }

    pub fn name(&self, place: Coordinates) -> String {
        let first_rank = usize::from(self.ranks() != RANKS_NUMBERED_FROM_ZERO);
        format!("{}{}", char::from(b'a' + place.file as u8), first_rank + place.rank)
    }

    pub fn named(&self, name: &str) -> Option<Coordinates> {
        self.places().find(|&place| self.name(place) == name)
    }

    pub fn placement(&self, symbol: impl Fn(Coordinates) -> Option<char>) -> PiecePlacement {
        PiecePlacement::from_fn(self.files(), self.ranks(), symbol)
    }
}

impl Deref for Grid {
    type Target = BoardGeometry;

    fn deref(&self) -> &BoardGeometry {
        &self.0
    }
}
