//! Finds out what a piece is by putting it alone in the middle of the board and generating its moves.

use std::collections::BTreeSet;

use zrf::{
    formats::Coordinates,
    ir::{
        Rules, Square,
        interpreter::{Interpreter, MoveProbe, Piece, Position},
        letters::STANDARD_PIECES,
    },
};

use super::{grid::Grid, letters::PAWN};

/// The longest first move of a pawn that is still recognised as one.
const MAX_PAWN_ADVANCE: usize = 3;

pub(super) struct LonePiece<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    piece: Piece,
    place: Coordinates,
    square: Square,
    position: Position,
}

impl<'a> LonePiece<'a> {
    /// `None` if the middle of the board is a hole.
    pub fn new(rules: &'a Rules, grid: &'a Grid, piece: Piece) -> Option<Self> {
        let place = Coordinates::new((grid.files() - 1) / 2, (grid.ranks() - 1) / 2);
        let square = grid.square(place)?;
        let mut position = Position::start(rules);
        for (_, other) in grid.squares() {
            position.squares[other] = None;
        }
        position.squares[square] = Some(piece);
        Some(Self { rules, grid, piece, place, square, position })
    }

    /// The piece with the attributes that it has after a move, by which rules tell that it may not castle.
    pub fn after_moving(&self) -> Option<Piece> {
        let moves = MoveProbe::new(self.rules, self.piece.owner).moves(&self.position, self.square).ok()?;
        let step = moves.first()?;
        Interpreter::new(self.rules).play(&self.position, step).ok()?.squares[step.primary_leg()?.to]
    }

    /// The letter of the standard piece or pawn that moves like this one, which must be White's.
    pub fn standard_letter(&self) -> Option<char> {
        let targets = self.targets(&self.position).filter(|targets| !targets.is_empty())?;
        let standard = STANDARD_PIECES.iter().find(|standard| {
            self.grid.places().all(|to| {
                let (files, ranks) = (to.file.abs_diff(self.place.file), to.rank.abs_diff(self.place.rank));
                standard.reaches(files, ranks) == targets.contains(&to)
            })
        });
        match standard {
            Some(standard) => Some(standard.letter),
            None => (self.advances_like_pawn(&targets) && self.captures_like_pawn()?).then_some(PAWN),
        }
    }

    /// An unmoved pawn may have its longer first move wherever it stands.
    fn advances_like_pawn(&self, targets: &BTreeSet<Coordinates>) -> bool {
        let Coordinates { file, rank } = self.place;
        targets.contains(&Coordinates::new(file, rank + 1))
            && targets
                .iter()
                .all(|to| to.file == file && (rank + 1..=rank + MAX_PAWN_ADVANCE).contains(&to.rank))
    }

    /// Puts enemies on the three squares ahead. `None` if the board has no room for that.
    fn captures_like_pawn(&self) -> Option<bool> {
        let Coordinates { file, rank } = self.place;
        let [left, ahead, right] =
            [file.checked_sub(1)?, file, file + 1].map(|file| Coordinates::new(file, rank + 1));
        let enemy = Piece { owner: self.rules.sides().find(|&side| side != self.piece.owner)?, ..self.piece };
        let mut blocked = self.position.clone();
        for place in [left, ahead, right] {
            blocked.squares[self.grid.square(place)?] = Some(enemy);
        }
        Some(self.targets(&blocked)? == [left, right].into())
    }

    fn targets(&self, position: &Position) -> Option<BTreeSet<Coordinates>> {
        let moves = MoveProbe::new(self.rules, self.piece.owner).moves(position, self.square).ok()?;
        Some(moves.iter().filter_map(|step| self.grid.coordinates(step.primary_leg()?.to)).collect())
    }
}
