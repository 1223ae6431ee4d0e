//! Chooses the FEN letter of each piece of a definition.

use zrf_rules::{
    Id, PieceType,
    letters::{LetterTable, StandardPiece, letters_for_name},
};

use super::{fen::Colour, move_sets::move_set};
use crate::{Contents, Definition, Leg, Motion, Path, PieceId, Range, SYMMETRIES, Seat, Vector};

/// On a very small board, several standard pieces have the same moves. The first of these letters is then used.
const STANDARD_LETTERS: [char; 7] = ['Q', 'R', 'B', 'N', 'K', 'A', 'C'];
/// Stands for a piece when the alphabet has run out.
const NO_LETTER: char = '?';

/// The FEN letter of each piece of a definition.
pub struct Letters(LetterTable);

impl Letters {
    /// A piece gets the first of these that is free: the letter that the definition gives it, `K` if it is royal,
    /// `P` if it is the commonest piece that promotes, the letter of the standard piece that moves like it, and a
    /// letter of its name.
    pub fn new(definition: &Definition) -> Self {
        let Definition { pieces, board, setup, .. } = definition;
        let mut table = LetterTable::new(pieces.len());
        let ids = || (0..pieces.len()).map(PieceType::from_index);

        for (id, piece) in ids().zip(pieces) {
            table.assign(id, piece.letter);
        }
        if let Some(king) = ids().find(|id| pieces[id.index()].is_royal) {
            table.assign(king, ['K']);
        }
        let promoting = ids().filter(|id| !pieces[id.index()].promotions.is_empty());
        let count_at_start =
            |id: &PieceType| setup.values().filter(|(_, piece)| *piece == id.index()).count();
        if let Some(pawn) = promoting.max_by_key(count_at_start) {
            table.assign(pawn, ['P']);
        }

        let move_sets: Vec<_> = pieces
            .iter()
            .map(|piece| move_set(piece.paths.iter().filter(|path| !path.is_drop), board))
            .collect();
        for standard in STANDARD_LETTERS.into_iter().filter_map(StandardPiece::with_letter) {
            let moves = move_set(&paths_of(standard), board);
            if let Some(id) = ids().find(|&id| table.symbol(id).is_none() && move_sets[id.index()] == moves) {
                table.assign(id, [standard.letter]);
            }
        }

        for (id, piece) in ids().zip(pieces) {
            let capitals = piece.name.chars().filter(char::is_ascii_uppercase);
            table.assign(id, capitals.chain(letters_for_name(&piece.name)));
        }
        Self(table)
    }

    /// Whether every piece has a letter, which fails beyond 26 pieces.
    pub fn is_complete(&self) -> bool {
        self.0.is_complete()
    }

    /// In upper case for the south, and in lower case for the north.
    pub fn of(&self, seat: Seat, piece: PieceId) -> char {
        Colour::from(seat).cased(self.0.letter(PieceType::from_index(piece)).unwrap_or(NO_LETTER))
    }

    /// The letters of several pieces, as in `qrbn`.
    pub fn of_all(&self, seat: Seat, pieces: &[PieceId]) -> String {
        pieces.iter().map(|&piece| self.of(seat, piece)).collect()
    }

    pub fn piece(&self, letter: char) -> Option<(Seat, PieceId)> {
        Some((Colour::of_letter(letter).into(), self.0.piece_with(letter)?.index()))
    }
}

fn paths_of(piece: StandardPiece) -> Vec<Path> {
    let leaps = piece.leaps.iter().map(|&step| (step, Range::ONCE));
    let slides = piece.slides.iter().map(|&step| (step, Range::ANY));
    let in_all_directions = |((east, north), range): ((usize, usize), Range)| {
        let motion = Motion::Line(Vector::new(east as i32, north as i32).into(), range);
        Path::new(vec![Leg::new(motion, Contents::NOT_FRIEND)]).images(&SYMMETRIES)
    };
    leaps.chain(slides).flat_map(in_all_directions).collect()
}
