//! Chooses a letter and a picture for each piece type.
//!
//! XBoard has a fixed set of pictures, each known by its default letter, and the `setup` command says which letter
//! each is to show. It applies rules of chess to some pictures (see `quirks`), so those go only to pieces that move
//! accordingly.

use std::collections::BTreeMap;

use zrf::{
    formats::LetterTable,
    ir::{PieceType, Player, Rules, interpreter::Piece, letters::letters_for_name},
};

use super::{grid::Grid, probe::LonePiece};

pub(super) const KING: char = 'K';
pub(super) const ROOK: char = 'R';
pub(super) const PAWN: char = 'P';

/// All the pictures, in the order of XBoard's piece-to-char table.
const PICTURES: &str = "PNBRQFEACWMOHIJGDVLSUK";
/// The pictures to which XBoard applies no rule of its own, in the order in which they are given out.
const PLAIN_PICTURES: &str = "FWEMOHIJGDVSUACNBQR";
/// In a move, XBoard would read this letter as the sign of a capture.
const CAPTURE_SIGN: char = 'X';

pub(super) struct Letters {
    /// A type that is never on the board has no letter.
    table: LetterTable,
    /// The letter that each picture in use shows.
    letter_of_picture: BTreeMap<char, char>,
    is_ambiguous: bool,
}

impl Letters {
    /// `piece_types` are those that can come on the board.
    pub fn new(rules: &Rules, grid: &Grid, white: Player, piece_types: &[PieceType]) -> Self {
        let mut letters = Self {
            table: LetterTable::new(rules.pieces.len()),
            letter_of_picture: BTreeMap::new(),
            is_ambiguous: false,
        };
        for &piece_type in piece_types {
            let lone = LonePiece::new(rules, grid, Piece::new(rules, white, piece_type));
            if let Some(letter) = lone.and_then(|lone| lone.standard_letter())
                && (letter == KING) == is_royal(rules, piece_type)
            {
                letters.assign_standard(rules, piece_type, letter);
            }
        }
        for &piece_type in piece_types {
            if letters.of(piece_type).is_some() {
                continue;
            }
            let is_lettered_alias = |&&other: &&PieceType| {
                letters.of(other).is_some() && have_same_images(rules, piece_type, other)
            };
            match piece_types.iter().find(is_lettered_alias) {
                Some(&alias) => letters.table.share(piece_type, alias),
                None => letters.assign_by_name(rules, piece_type),
            }
        }
        letters
    }

    fn assign_standard(&mut self, rules: &Rules, piece_type: PieceType, letter: char) {
        match self.table.piece_with(letter) {
            None => {
                self.table.assign(piece_type, [letter]);
                self.letter_of_picture.insert(letter, letter);
            }
            Some(holder) if have_same_images(rules, piece_type, holder) => {
                self.table.share(piece_type, holder)
            }
            Some(_) => {}
        }
    }

    fn assign_by_name(&mut self, rules: &Rules, piece_type: PieceType) {
        let mut pictures =
            is_royal(rules, piece_type).then_some(KING).into_iter().chain(PLAIN_PICTURES.chars());
        let Some(picture) = pictures.find(|picture| !self.letter_of_picture.contains_key(picture)) else {
            let plainest = self.in_use().next().and_then(|letter| self.table.piece_with(letter));
            if let Some(other) = plainest {
                self.table.share(piece_type, other);
            }
            self.is_ambiguous = true;
            return;
        };
        let candidates =
            letters_for_name(&rules.names.pieces[piece_type]).filter(|&letter| letter != CAPTURE_SIGN);
        self.table.assign(piece_type, candidates);
        self.letter_of_picture.extend(self.of(piece_type).map(|letter| (picture, letter)));
    }

    /// In upper case.
    pub fn of(&self, piece_type: PieceType) -> Option<char> {
        self.table.letter(piece_type)
    }

    /// The first type that has a letter of either side.
    pub fn piece_with(&self, letter: char) -> Option<PieceType> {
        self.table.piece_with(letter)
    }

    /// Whether the pictures ran out, so that one letter stands for types that look different.
    pub fn is_ambiguous(&self) -> bool {
        self.is_ambiguous
    }

    /// The letters in use, those with plain pictures first.
    pub fn in_use(&self) -> impl Iterator<Item = char> {
        PLAIN_PICTURES
            .chars()
            .chain([KING, PAWN])
            .filter_map(|picture| self.letter_of_picture.get(&picture).copied())
    }

    /// The picture that shows a letter of either side.
    pub fn picture(&self, letter: char) -> Option<char> {
        let letter = letter.to_ascii_uppercase();
        self.letter_of_picture.iter().find(|&(_, &shown)| shown == letter).map(|(&picture, _)| picture)
    }

    pub fn has_picture(&self, piece_type: PieceType, picture: char) -> bool {
        self.of(piece_type).and_then(|letter| self.picture(letter)) == Some(picture)
    }

    /// The argument of `setup`: White's letter for each picture, and then Black's.
    pub fn piece_to_char_table(&self) -> String {
        let white: String =
            PICTURES.chars().map(|picture| self.letter_of_picture.get(&picture).unwrap_or(&'.')).collect();
        format!("{white}{}", white.to_lowercase())
    }
}

fn is_royal(rules: &Rules, piece_type: PieceType) -> bool {
    rules.roles.values().any(|role| role.royal.contains(&piece_type))
}

/// Authors often make two types of one piece, such as a king that has moved and one that has not.
fn have_same_images(rules: &Rules, one: PieceType, other: PieceType) -> bool {
    let images = |piece_type: PieceType| -> Vec<_> {
        let by_owner = rules.presentation.pieces[piece_type].images.values();
        by_owner.filter_map(|files| Some(files.first()?.as_str().to_lowercase())).collect()
    };
    let own = images(one);
    !own.is_empty() && own == images(other)
}
