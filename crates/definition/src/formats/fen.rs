//! The syntax of Forsyth-Edwards Notation (FEN), with the extensions that Fairy-Stockfish and XBoard share: boards
//! of any size, holes, and pieces in hand.
//!
//! This is the only code that reads or writes FEN text. It knows letters and not pieces: `FenPosition` gives them
//! a meaning for a definition, and the XBoard engine does so for any game.

use std::{
    collections::BTreeMap,
    fmt,
    ops::{Index, IndexMut},
};

use zrf_base::diagnostic::shortened;
use zrf_rules::geometry::Coordinates;

/// The symbol for a place on the grid where the board has no square.
pub const HOLE: char = '*';
/// Stands for a field with nothing in it.
const EMPTY_FIELD: &str = "-";

/// A side as FEN knows it. It indexes an array of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Starts at the bottom, and has the capital letters.
    #[default]
    White,
    /// Starts at the top, and has the small letters.
    Black,
}

impl Colour {
    /// White, then Black.
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// The side that a piece's letter or a castling right belongs to.
    pub fn of_letter(letter: char) -> Self {
        if letter.is_ascii_lowercase() { Self::Black } else { Self::White }
    }

    /// A letter in this side's case.
    pub fn cased(self, letter: char) -> char {
        match self {
            Self::White => letter.to_ascii_uppercase(),
            Self::Black => letter.to_ascii_lowercase(),
        }
    }
}

impl<T> Index<Colour> for [T; 2] {
    type Output = T;

    fn index(&self, colour: Colour) -> &T {
        &self[colour as usize]
    }
}

impl<T> IndexMut<Colour> for [T; 2] {
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        &mut self[colour as usize]
    }
}

/// Why a text is not a FEN, or not one of a given game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// There is no text.
    Empty,
    /// It has too many ranks or too few.
    RankCount {
        /// The ranks in the text.
        found: usize,
        /// The ranks of the board.
        expected: usize,
    },
    /// A rank has too many squares or too few.
    RankLength {
        /// The rank as written.
        rank: String,
        /// The files of the board.
        expected: usize,
    },
    /// The second field is neither `w` nor `b`.
    SideToMove(String),
    /// The third field has a character that is not a letter.
    CastlingRight(char),
    /// The fourth field names a square that the board lacks.
    EnPassantSquare(String),
    /// No piece of the game has this letter.
    UnknownPiece(char),
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "it is empty"),
            Self::RankCount { found, expected } => {
                write!(f, "it has {found} ranks, and the board has {expected}")
            }
            Self::RankLength { rank, expected } => {
                write!(f, "the rank `{}` does not have {expected} squares", shortened(rank))
            }
            Self::SideToMove(field) => {
                write!(f, "the side to move is `w` or `b`, and not `{}`", shortened(field))
            }
            Self::CastlingRight(right) => write!(f, "`{right}` is not a castling right"),
            Self::EnPassantSquare(name) => {
                write!(f, "there is no square `{}` to capture en passant on", shortened(name))
            }
            Self::UnknownPiece(letter) => write!(f, "no piece has the letter `{letter}`"),
        }
    }
}

impl std::error::Error for FenError {}

/// The first field of a FEN: a grid with at most one symbol in each place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PiecePlacement {
    /// The width of the grid.
    pub files: usize,
    /// The height of the grid.
    pub ranks: usize,
    /// The letter of each piece, and [`HOLE`] for each hole.
    pub symbols: BTreeMap<Coordinates, char>,
}

impl PiecePlacement {
    /// Asks `symbol` what stands in each place.
    pub fn from_fn(files: usize, ranks: usize, symbol: impl Fn(Coordinates) -> Option<char>) -> Self {
        let places = (0..ranks).flat_map(|rank| (0..files).map(move |file| Coordinates::new(file, rank)));
        Self { files, ranks, symbols: places.filter_map(|place| Some((place, symbol(place)?))).collect() }
    }

    /// The symbol in a place, or `None` for an empty square.
    pub fn get(&self, place: Coordinates) -> Option<char> {
        self.symbols.get(&place).copied()
    }

    fn parse(text: &str, files: usize, ranks: usize) -> Result<Self, FenError> {
        let found = text.split('/').count();
        if found != ranks {
            return Err(FenError::RankCount { found, expected: ranks });
        }
        let mut symbols = BTreeMap::new();
        for (rank, row) in text.rsplit('/').enumerate() {
            let (mut file, mut empty_run) = (0_usize, 0_usize);
            for symbol in row.chars() {
                if let Some(digit) = symbol.to_digit(10) {
                    empty_run = empty_run.saturating_mul(10).saturating_add(digit as usize);
                } else {
                    file = file.saturating_add(std::mem::take(&mut empty_run));
                    symbols.insert(Coordinates::new(file, rank), symbol);
                    file = file.saturating_add(1);
                }
            }
            if file.saturating_add(empty_run) != files {
                return Err(FenError::RankLength { rank: row.into(), expected: files });
            }
        }
        Ok(Self { files, ranks, symbols })
    }
}

impl fmt::Display for PiecePlacement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for rank in (0..self.ranks).rev() {
            let row: Vec<_> = (0..self.files).map(|file| self.get(Coordinates::new(file, rank))).collect();
            for run in row.chunk_by(|left, right| left.is_none() && right.is_none()) {
                match run[0] {
                    Some(symbol) => write!(f, "{symbol}")?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            if rank > 0 {
                f.write_str("/")?;
            }
        }
        Ok(())
    }
}

/// The fields of a FEN. `Display` writes all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fen {
    /// What stands on the board.
    pub placement: PiecePlacement,
    /// A letter for each piece in hand, if the board is followed by `[…]`.
    pub hands: Option<String>,
    /// Who moves next.
    pub side_to_move: Colour,
    /// `K` and `Q` for the outermost partner on either side, or else the letter of its file.
    pub castling_rights: String,
    /// The names of the squares that the last move passed over. Programs differ in how they number the ranks.
    pub en_passant: Vec<String>,
    /// The halfmoves since the last capture or other irreversible move.
    pub halfmove_clock: u32,
    /// Starts at 1, and grows after each move of Black.
    pub fullmove_number: usize,
}

impl Fen {
    /// A position with White to make the first move, and no rights or pieces in hand.
    pub fn new(placement: PiecePlacement) -> Self {
        Self {
            placement,
            hands: None,
            side_to_move: Colour::White,
            castling_rights: String::new(),
            en_passant: Vec::new(),
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// Reads the FEN of a board of this size. Every field but the first may be left out.
    pub fn parse(text: &str, files: usize, ranks: usize) -> Result<Self, FenError> {
        let mut fields = text.split_whitespace().peekable();
        let board = fields.next().ok_or(FenError::Empty)?;
        let (placement, hands) = match board.split_once('[') {
            Some((placement, hands)) => {
                (placement, Some(hands.trim_end_matches(']').replace(EMPTY_FIELD, "")))
            }
            None => (board, None),
        };
        let placement = PiecePlacement::parse(placement, files, ranks)?;
        let side_to_move = match fields.next() {
            None | Some("w") => Colour::White,
            Some("b") => Colour::Black,
            Some(other) => return Err(FenError::SideToMove(other.into())),
        };
        // A game without castling or en passant may omit those fields and go straight on to the numbers.
        let mut optional_field = || {
            let field = fields.next_if(|field| field.parse::<usize>().is_err());
            field.filter(|&field| field != EMPTY_FIELD).unwrap_or_default()
        };
        let (castling_rights, en_passant) = (optional_field(), optional_field());
        if let Some(right) = castling_rights.chars().find(|right| !right.is_ascii_alphabetic()) {
            return Err(FenError::CastlingRight(right));
        }
        Ok(Self {
            placement,
            hands,
            side_to_move,
            castling_rights: castling_rights.into(),
            en_passant: square_names(en_passant),
            halfmove_clock: Self::halfmove_clock_in(text),
            fullmove_number: fields.nth(1).and_then(|number| number.parse().ok()).unwrap_or(1),
        })
    }

    /// The halfmove clock of a FEN whose board need not be known: the first later field that is a number, or 0.
    pub fn halfmove_clock_in(text: &str) -> u32 {
        text.split_whitespace().skip(1).find_map(|field| field.parse().ok()).unwrap_or(0)
    }
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.placement)?;
        if let Some(hands) = &self.hands {
            write!(f, "[{hands}]")?;
        }
        for field in [["w", "b"][self.side_to_move], &self.castling_rights, &self.en_passant.concat()] {
            write!(f, " {}", if field.is_empty() { EMPTY_FIELD } else { field })?;
        }
        write!(f, " {} {}", self.halfmove_clock, self.fullmove_number)
    }
}

/// Splits names that are written without a separator, as in `e3e4`.
fn square_names(field: &str) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for character in field.chars() {
        match names.last_mut() {
            Some(name) if character.is_ascii_digit() => name.push(character),
            _ => names.push(character.into()),
        }
    }
    names
}
