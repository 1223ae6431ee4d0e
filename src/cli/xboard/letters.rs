//! A letter for each piece type. One that moves like a piece that XBoard knows gets that piece's letter.

use std::collections::BTreeSet;

use zrf::{
    Rules,
    ir::{
        PieceType, Player, Table,
        interpreter::{Interpreter, Piece, Position, Probe},
    },
};

use super::grid::{Cell, Grid};

/// XBoard's pictures, in the order of its table of letters.
const PICTURES: &str = "PNBRQFEACWMOHIJGDVLSUK";
/// Those that bring no special rule with them.
const PLAIN_PICTURES: &str = "FWEMOHIJGDVSUACNBQR";

/// Each piece's leaps, and the lines that it slides along.
const KNOWN: [(char, &[Cell], &[Cell]); 7] = [
    ('K', &[(0, 1), (1, 1)], &[]),
    ('N', &[(1, 2)], &[]),
    ('B', &[], &[(1, 1)]),
    ('R', &[], &[(0, 1)]),
    ('Q', &[], &[(0, 1), (1, 1)]),
    ('A', &[(1, 2)], &[(1, 1)]),
    ('C', &[(1, 2)], &[(0, 1)]),
];

pub(super) struct Letters {
    /// In upper case. A type that is never on the board has none.
    letters: Table<PieceType, Option<char>>,
    /// The letter shown by each of `PICTURES`.
    pictures: Vec<Option<char>>,
    /// Whether there are more types than pictures, so that one letter stands for several.
    pub are_shared: bool,
}

impl Letters {
    /// `kinds` are the types that can come on the board.
    pub fn new(rules: &Rules, grid: &Grid, white: Player, kinds: &[PieceType]) -> Self {
        let mut all = Self {
            letters: Table::filled(rules.pieces.len(), None),
            pictures: vec![None; PICTURES.len()],
            are_shared: false,
        };
        let images = |kind: PieceType| {
            let sets = rules.presentation.pieces[kind].images.values();
            sets.filter_map(|files| Some(files.first()?.as_str().to_lowercase())).collect::<Vec<_>>()
        };
        let is_twin = |a: PieceType, b: PieceType| !images(a).is_empty() && images(a) == images(b);
        for &kind in kinds {
            let Some(letter) = orthodox_letter(rules, grid, Piece::new(rules, white, kind)) else { continue };
            let is_royal = rules.roles.values().any(|role| role.royal.contains(&kind));
            let namesake = all.letters.iter().find(|(_, other)| **other == Some(letter));
            if (letter == 'K') == is_royal && namesake.is_none_or(|(other, _)| is_twin(kind, other)) {
                all.give(kind, letter, letter);
            }
        }
        for &kind in kinds {
            let twin =
                kinds.iter().filter(|&&other| is_twin(kind, other)).find_map(|&other| all.letters[other]);
            all.letters[kind] = all.letters[kind].or(twin);
            if all.letters[kind].is_none() {
                let initials = rules.names.pieces[kind]
                    .chars()
                    .filter(char::is_ascii_alphabetic)
                    .map(|c| c.to_ascii_uppercase());
                // In a move, an `x` would be read as a capture.
                let letter = initials
                    .chain('A'..='Z')
                    .find(|&letter| letter != 'X' && !all.pictures.contains(&Some(letter)));
                let is_royal = rules.roles.values().any(|role| role.royal.contains(&kind));
                let mut pictures = is_royal.then_some('K').into_iter().chain(PLAIN_PICTURES.chars());
                let picture = pictures.find(|&picture| all.pictures[place(picture)].is_none());
                match letter.zip(picture) {
                    Some((letter, picture)) => all.give(kind, letter, picture),
                    None => (all.letters[kind], all.are_shared) = (all.plain(), true),
                }
            }
        }
        all
    }

    fn give(&mut self, kind: PieceType, letter: char, picture: char) {
        (self.letters[kind], self.pictures[place(picture)]) = (Some(letter), Some(letter));
    }

    pub fn of(&self, kind: PieceType) -> Option<char> {
        self.letters[kind]
    }

    /// A letter that brings no special rule with it.
    fn plain(&self) -> Option<char> {
        self.all().next()
    }

    /// The letters in use, with those first that bring no special rule.
    pub fn all(&self) -> impl Iterator<Item = char> {
        PLAIN_PICTURES.chars().chain(['K', 'P']).filter_map(|picture| self.pictures[place(picture)])
    }

    /// The picture that shows a letter of either side.
    pub fn picture(&self, letter: char) -> Option<char> {
        let shown = Some(letter.to_ascii_uppercase());
        PICTURES.chars().zip(&self.pictures).find(|(_, other)| **other == shown).map(|(picture, _)| picture)
    }

    pub fn kinds(&self, letter: char) -> impl Iterator<Item = PieceType> {
        self.letters.ids().filter(move |&kind| self.letters[kind] == Some(letter))
    }

    /// Whether XBoard takes the type for its own piece of that letter, special rules and all.
    pub fn is(&self, kind: PieceType, picture: char) -> bool {
        self.letters[kind].is_some() && self.letters[kind] == self.pictures[place(picture)]
    }

    /// As the `setup` command gives them.
    pub fn table(&self) -> String {
        let white: String = self.pictures.iter().map(|letter| letter.unwrap_or('.')).collect();
        white.clone() + &white.to_lowercase()
    }
}

fn place(picture: char) -> usize {
    PICTURES.find(picture).unwrap_or(0)
}

/// A piece alone in the middle of the board.
fn alone(rules: &Rules, grid: &Grid, piece: Piece) -> Option<(Position, Cell)> {
    let (mut position, middle) = (Position::start(rules), ((grid.files - 1) / 2, (grid.ranks - 1) / 2));
    grid.squares().for_each(|(_, square)| position.squares[square] = None);
    position.squares[grid.square(middle)?] = Some(piece);
    Some((position, middle))
}

/// What a piece is once it has moved, which is how rules tell that it can no longer castle.
pub(super) fn moved(rules: &Rules, grid: &Grid, piece: Piece) -> Option<Piece> {
    let (position, middle) = alone(rules, grid, piece)?;
    let step =
        Probe::new(rules, piece.owner).moves(&position, grid.square(middle)?).ok()?.into_iter().next()?;
    Interpreter::new(rules).play(&position, &step).ok()?.squares[step.key_leg()?.to]
}

fn orthodox_letter(rules: &Rules, grid: &Grid, piece: Piece) -> Option<char> {
    let ((mut position, middle), probe) = (alone(rules, grid, piece)?, Probe::new(rules, piece.owner));
    let targets = |position: &Position| {
        let moves = probe.moves(position, grid.square(middle)?).ok()?;
        Some(moves.iter().filter_map(|step| grid.cell(step.key_leg()?.to)).collect::<BTreeSet<_>>())
    };
    let quiet = targets(&position)?;
    let reached = |&&(_, leaps, lines): &&(char, &[Cell], &[Cell])| {
        let is_reached = |&(file, rank): &Cell| {
            let (across, along) = (file.abs_diff(middle.0), rank.abs_diff(middle.1));
            let (short, long) = (across.min(along), across.max(along));
            leaps.contains(&(short, long)) || long > 0 && lines.iter().any(|line| line.0 * long == short)
        };
        grid.squares().map(|(cell, _)| cell).filter(is_reached).collect::<BTreeSet<_>>() == quiet
    };
    if let Some(&(letter, ..)) = KNOWN.iter().find(reached).filter(|_| !quiet.is_empty()) {
        return Some(letter);
    }
    let enemy = Piece { owner: rules.sides().find(|&side| side != piece.owner)?, ..piece };
    let ahead = [middle.0.checked_sub(1)?, middle.0, middle.0 + 1].map(|file| (file, middle.1 + 1));
    for cell in ahead {
        position.squares[grid.square(cell)?] = Some(enemy);
    }
    // An unmoved pawn may have its double step wherever it stands.
    let is_ahead = |&(file, rank): &Cell| file == middle.0 && rank > middle.1 && rank <= middle.1 + 3;
    (quiet.contains(&ahead[1])
        && quiet.iter().all(is_ahead)
        && targets(&position)? == [ahead[0], ahead[2]].into())
    .then_some('P')
}
