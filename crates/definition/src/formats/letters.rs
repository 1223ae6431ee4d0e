//! Chooses the FEN letter of each piece of a definition.

use std::collections::BTreeMap;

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
pub struct Letters {
    table: LetterTable,
    is_complete: bool,
    /// What a `+` makes of each piece.
    promoted: BTreeMap<PieceId, PieceId>,
    /// For each promoted form that has no letter of its own, the piece whose letter it has after a `+`.
    unpromoted: BTreeMap<PieceId, PieceId>,
    synonyms: Vec<(char, PieceId)>,
}

impl Letters {
    /// A piece gets the first of these that is free: the letter that the definition gives it, `K` if it is royal,
    /// `P` if it is the commonest piece that promotes, the letter of the standard piece that moves like it, and a
    /// letter of its name. A promoted form without a letter, and a wall, get none.
    pub fn new(definition: &Definition) -> Self {
        let Definition { pieces, board, setup, .. } = definition;
        let mut table = LetterTable::new(pieces.len());
        let (promoted, wall) = (promoted_types(definition), definition.wall());
        let forms = promoted.iter().filter(|&(_, &form)| pieces[form].letter.is_none());
        let unpromoted: BTreeMap<_, _> = forms.map(|(&piece, &form)| (form, piece)).collect();
        let needs_letter = |id: &PieceId| !unpromoted.contains_key(id) && Some(*id) != wall;
        let ids = || (0..pieces.len()).filter(needs_letter).map(PieceType::from_index);

        for id in ids() {
            table.assign(id, pieces[id.index()].letter);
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

        let moves_of =
            |id: PieceType| move_set(pieces[id.index()].paths.iter().filter(|path| !path.is_drop), board);
        let unlettered: Vec<_> =
            ids().filter(|&id| table.symbol(id).is_none()).map(|id| (id, moves_of(id))).collect();
        let standards = STANDARD_LETTERS.into_iter().filter_map(StandardPiece::with_letter);
        for standard in standards.filter(|_| !unlettered.is_empty()) {
            let moves = move_set(&paths_of(standard), board);
            if let Some(&(id, _)) =
                unlettered.iter().find(|(id, own)| table.symbol(*id).is_none() && *own == moves)
            {
                table.assign(id, [standard.letter]);
            }
        }

        for id in ids() {
            let name = &pieces[id.index()].name;
            table.assign(id, name.chars().filter(char::is_ascii_uppercase).chain(letters_for_name(name)));
        }
        let is_complete = ids().all(|id| table.symbol(id).is_some());
        Self { table, is_complete, promoted, unpromoted, synonyms: definition.notation.synonyms.clone() }
    }

    /// Whether every piece that needs a letter has one, which fails beyond 26 pieces.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// In upper case for the south, and in lower case for the north. A promoted form has that of what it was.
    pub fn of(&self, seat: Seat, piece: PieceId) -> char {
        let lettered = PieceType::from_index(self.unpromoted(piece).unwrap_or(piece));
        Colour::from(seat).cased(self.table.letter(lettered).unwrap_or(NO_LETTER))
    }

    /// The letter, after a `+` for a promoted form.
    pub fn symbol(&self, seat: Seat, piece: PieceId) -> String {
        self.unpromoted(piece).map(|_| '+').into_iter().chain([self.of(seat, piece)]).collect()
    }

    /// What a `+` makes of a piece.
    pub fn promoted(&self, piece: PieceId) -> Option<PieceId> {
        self.promoted.get(&piece).copied()
    }

    /// What a piece was, if it is written as that with a `+`.
    pub fn unpromoted(&self, piece: PieceId) -> Option<PieceId> {
        self.unpromoted.get(&piece).copied()
    }

    /// The letters of several pieces, as in `qrbn`.
    pub fn of_all(&self, seat: Seat, pieces: &[PieceId]) -> String {
        pieces.iter().map(|&piece| self.of(seat, piece)).collect()
    }

    pub fn piece(&self, letter: char) -> Option<(Seat, PieceId)> {
        let synonym = || {
            self.synonyms.iter().find(|(own, _)| own.eq_ignore_ascii_case(&letter)).map(|&(_, piece)| piece)
        };
        Some((
            Colour::of_letter(letter).into(),
            self.table.piece_with(letter).map(Id::index).or_else(synonym)?,
        ))
    }
}

/// Those of an ini. In any other definition, a piece that is captured as another is that one's promoted form.
fn promoted_types(definition: &Definition) -> BTreeMap<PieceId, PieceId> {
    let (pieces, mut promoted) = (&definition.pieces, definition.notation.promoted_types.clone());
    if promoted.is_empty() {
        for (form, piece) in pieces.iter().enumerate() {
            if let Some(unpromoted) =
                piece.captured_as.filter(|&other| other != form && pieces[other].captured_as.is_none())
            {
                promoted.entry(unpromoted).or_insert(form);
            }
        }
    }
    promoted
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
