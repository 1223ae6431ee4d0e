//! The letters that stand for piece types in FEN, in moves and in diagrams.
//!
//! Each notation has its own constraints: FEN takes one letter, XBoard ties letters to its pictures, and a diagram
//! may use up to three characters. So each ranks its own candidates, and a [`LetterTable`] hands them out.

use rustc_hash::FxHashSet;

use crate::{PieceType, Table};

/// A piece whose letter every chess program agrees on, described by its moves.
///
/// A step is given as its shorter and its longer side, and stands for all its rotations and reflections.
#[derive(Clone, Copy, Debug)]
pub struct StandardPiece {
    /// In upper case.
    pub letter: char,
    /// The steps that it makes once.
    pub leaps: &'static [(usize, usize)],
    /// The steps that it repeats over empty squares.
    pub slides: &'static [(usize, usize)],
}

const ORTHOGONAL: (usize, usize) = (0, 1);
const DIAGONAL: (usize, usize) = (1, 1);
const KNIGHT_LEAP: (usize, usize) = (1, 2);

/// The pieces of chess other than the pawn, and the archbishop and chancellor of Capablanca chess.
pub const STANDARD_PIECES: [StandardPiece; 7] = [
    StandardPiece { letter: 'K', leaps: &[ORTHOGONAL, DIAGONAL], slides: &[] },
    StandardPiece { letter: 'N', leaps: &[KNIGHT_LEAP], slides: &[] },
    StandardPiece { letter: 'B', leaps: &[], slides: &[DIAGONAL] },
    StandardPiece { letter: 'R', leaps: &[], slides: &[ORTHOGONAL] },
    StandardPiece { letter: 'Q', leaps: &[], slides: &[ORTHOGONAL, DIAGONAL] },
    StandardPiece { letter: 'A', leaps: &[KNIGHT_LEAP], slides: &[DIAGONAL] },
    StandardPiece { letter: 'C', leaps: &[KNIGHT_LEAP], slides: &[ORTHOGONAL] },
];

impl StandardPiece {
    /// The standard piece that has this capital letter.
    pub fn with_letter(letter: char) -> Option<Self> {
        STANDARD_PIECES.into_iter().find(|piece| piece.letter == letter)
    }

    /// Whether it reaches a square so many files and ranks away, on an empty board.
    pub fn reaches(&self, files: usize, ranks: usize) -> bool {
        let (short, long) = (files.min(ranks), files.max(ranks));
        let is_on_line = |&(step_short, step_long): &(usize, usize)| step_short * long == step_long * short;
        self.leaps.contains(&(short, long)) || long > 0 && self.slides.iter().any(is_on_line)
    }
}

/// The letters that suit a name, best first: its own in upper case, and then the whole alphabet.
pub fn letters_for_name(name: &str) -> impl Iterator<Item = char> {
    let own = name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase());
    own.chain('A'..='Z')
}

/// A symbol in upper case for each piece type. Two types have the same one only if they are told to
/// [share](Self::share) it.
#[derive(Clone)]
pub struct LetterTable {
    symbols: Table<PieceType, Option<String>>,
    taken: FxHashSet<String>,
}

impl LetterTable {
    /// A table in which none of so many types has a symbol yet.
    pub fn new(piece_types: usize) -> Self {
        Self { symbols: Table::filled(piece_types, None), taken: FxHashSet::default() }
    }

    /// Gives a type the first of the candidates that is free, unless it has a symbol already.
    pub fn assign(&mut self, piece: PieceType, candidates: impl IntoIterator<Item = impl Into<String>>) {
        if self.symbols[piece].is_none() {
            let mut candidates = candidates.into_iter().map(Into::into);
            self.symbols[piece] = candidates.find(|candidate| self.taken.insert(candidate.clone()));
        }
    }

    /// Gives a type the symbol of another.
    pub fn share(&mut self, piece: PieceType, other: PieceType) {
        self.symbols[piece] = self.symbols[other].clone();
    }

    /// The symbol of a type.
    pub fn symbol(&self, piece: PieceType) -> Option<&str> {
        self.symbols[piece].as_deref()
    }

    /// The symbol of a type, if that is a single character.
    pub fn letter(&self, piece: PieceType) -> Option<char> {
        self.symbol(piece)?.parse().ok()
    }

    /// The first type whose symbol is this letter in upper case.
    pub fn piece_with(&self, letter: char) -> Option<PieceType> {
        self.symbols.ids().find(|&piece| self.letter(piece) == Some(letter.to_ascii_uppercase()))
    }

    /// Whether every type has a symbol.
    pub fn is_complete(&self) -> bool {
        self.symbols.values().all(Option::is_some)
    }
}
