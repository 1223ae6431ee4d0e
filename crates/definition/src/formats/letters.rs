//! A letter for each piece, as FEN needs.

use crate::{Board, Definition, Path, PieceId, Repertoire, Seat, betza};

/// The letters that people expect, each with its moves.
const USUAL: [(char, &str); 7] =
    [('Q', "Q"), ('R', "R"), ('B', "B"), ('N', "N"), ('K', "K"), ('A', "BN"), ('C', "RN")];

/// In upper case. Beyond 26 pieces there are none left.
pub struct Letters(Vec<Option<char>>);

/// The moves of some paths, if they can all be compared.
pub(super) fn repertoire<'p>(paths: impl IntoIterator<Item = &'p Path>, board: &Board) -> Option<Repertoire> {
    paths.into_iter().try_fold(Repertoire::default(), |mut all, path| {
        all.add(&Repertoire::of(path, board)?);
        Some(all)
    })
}

pub(super) fn repertoire_of(xbetza: &str, board: &Board) -> Option<Repertoire> {
    repertoire(&betza::read(xbetza).ok()?.paths, board)
}

impl Letters {
    pub fn new(definition: &Definition) -> Self {
        let Definition { pieces, board, .. } = definition;
        let mut letters = Self(pieces.iter().map(|piece| piece.letter).collect());
        let moves: Vec<_> = pieces
            .iter()
            .map(|piece| repertoire(piece.paths.iter().filter(|path| !path.is_drop), board))
            .collect();
        let commonest = |&piece: &PieceId| definition.setup.values().filter(|man| man.1 == piece).count();
        let pawn =
            (0..pieces.len()).filter(|&piece| !pieces[piece].promotions.is_empty()).max_by_key(commonest);
        letters.offer('K', pieces.iter().position(|piece| piece.is_royal));
        letters.offer('P', pawn);
        for (letter, xbetza) in USUAL {
            let usual = repertoire_of(xbetza, board);
            letters.offer(
                letter,
                (0..pieces.len()).find(|&piece| letters.0[piece].is_none() && moves[piece] == usual),
            );
        }
        for (id, piece) in pieces.iter().enumerate() {
            let capitals = piece.name.chars().filter(char::is_ascii_uppercase);
            let others = piece
                .name
                .chars()
                .filter(char::is_ascii_alphabetic)
                .map(|letter| letter.to_ascii_uppercase());
            capitals.chain(others).chain('A'..='Z').for_each(|letter| letters.offer(letter, Some(id)));
        }
        letters
    }

    fn offer(&mut self, letter: char, piece: Option<PieceId>) {
        if let Some(piece) = piece.filter(|_| !self.0.contains(&Some(letter))) {
            self.0[piece].get_or_insert(letter);
        }
    }

    pub fn are_enough(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    /// The first player's are capitals.
    pub fn of(&self, seat: Seat, piece: PieceId) -> char {
        let letter = self.0[piece].unwrap_or('?');
        if seat == Seat::South { letter } else { letter.to_ascii_lowercase() }
    }

    pub fn word(&self, seat: Seat, pieces: &[PieceId]) -> String {
        pieces.iter().map(|&piece| self.of(seat, piece)).collect()
    }

    pub fn piece(&self, letter: char) -> Option<(Seat, PieceId)> {
        let piece = self.0.iter().position(|&own| own == Some(letter.to_ascii_uppercase()))?;
        Some((if letter.is_ascii_uppercase() { Seat::South } else { Seat::North }, piece))
    }
}
