//! The syntax of Forsyth-Edwards Notation (FEN), with the extensions that Fairy-Stockfish and XBoard share: boards
//! of any size, holes, pieces in hand, promoted pieces, and the counts of checks and of makruk.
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
/// The checks that win on Lichess.
const LICHESS_CHECKS: u32 = 3;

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
    /// A `+` stands before the letter of a piece that has no promoted form.
    NoPromotedForm(char),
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
            Self::NoPromotedForm(letter) => write!(f, "there is no promoted piece `+{letter}`"),
            Self::UnknownPiece(letter) => write!(f, "no piece has the letter `{letter}`"),
        }
    }
}

impl std::error::Error for FenError {}

/// How a FEN shows that a piece has been promoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromotionMark {
    /// A `+` before the letter of what the piece was, as in shogi.
    Plus,
    /// A `~` after the letter of what a pawn has become, as in crazyhouse.
    Tilde,
}

/// The first field of a FEN: a grid with at most one symbol in each place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PiecePlacement {
    /// The width of the grid.
    pub files: usize,
    /// The height of the grid.
    pub ranks: usize,
    /// The letter of each piece, and [`HOLE`] for each hole.
    pub symbols: BTreeMap<Coordinates, char>,
    /// The marks on promoted pieces.
    pub marks: BTreeMap<Coordinates, PromotionMark>,
}

impl PiecePlacement {
    /// Asks `symbol` what stands in each place.
    pub fn from_fn(files: usize, ranks: usize, symbol: impl Fn(Coordinates) -> Option<char>) -> Self {
        let places = (0..ranks).flat_map(|rank| (0..files).map(move |file| Coordinates::new(file, rank)));
        let symbols = places.filter_map(|place| Some((place, symbol(place)?))).collect();
        Self { files, ranks, symbols, marks: BTreeMap::new() }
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
        let (mut symbols, mut marks) = (BTreeMap::new(), BTreeMap::new());
        for (rank, row) in text.rsplit('/').enumerate() {
            let (mut file, mut empty_run) = (0_usize, 0_usize);
            let mut characters = row.chars().peekable();
            while let Some(mut symbol) = characters.next() {
                if let Some(digit) = symbol.to_digit(10) {
                    empty_run = empty_run.saturating_mul(10).saturating_add(digit as usize);
                    continue;
                }
                file = file.saturating_add(std::mem::take(&mut empty_run));
                let place = Coordinates::new(file, rank);
                if let Some(letter) = characters.next_if(|next| symbol == '+' && next.is_alphabetic()) {
                    symbol = letter;
                    marks.insert(place, PromotionMark::Plus);
                } else if symbol.is_alphabetic() && characters.next_if_eq(&'~').is_some() {
                    marks.insert(place, PromotionMark::Tilde);
                }
                symbols.insert(place, symbol);
                file = file.saturating_add(1);
            }
            if file.saturating_add(empty_run) != files {
                return Err(FenError::RankLength { rank: row.into(), expected: files });
            }
        }
        Ok(Self { files, ranks, symbols, marks })
    }
}

impl fmt::Display for PiecePlacement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for rank in (0..self.ranks).rev() {
            let row: Vec<_> = (0..self.files).map(|file| Coordinates::new(file, rank)).collect();
            for run in row.chunk_by(|&left, &right| self.get(left).is_none() && self.get(right).is_none()) {
                match (self.get(run[0]), self.marks.get(&run[0])) {
                    (Some(symbol), None) => write!(f, "{symbol}")?,
                    (Some(symbol), Some(PromotionMark::Plus)) => write!(f, "+{symbol}")?,
                    (Some(symbol), Some(PromotionMark::Tilde)) => write!(f, "{symbol}~")?,
                    (None, _) => write!(f, "{}", run.len())?,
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
    /// Once the count of makruk has begun, its limit in halfmoves. It takes the place of the field for en passant.
    pub counting_limit: Option<u32>,
    /// How many more checks each side must give to win, as in `3+3`.
    pub checks_left: Option<[u32; 2]>,
    /// The halfmoves since the last capture or other irreversible move, or those of the count of makruk.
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
            counting_limit: None,
            checks_left: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// Reads the FEN of a board of this size. Every field but the first may be left out.
    pub fn parse(text: &str, files: usize, ranks: usize) -> Result<Self, FenError> {
        let mut fields = text.split_whitespace().peekable();
        let board = fields.next().ok_or(FenError::Empty)?;
        let (placement, hands) = split_hands(board, ranks);
        let placement = PiecePlacement::parse(placement, files, ranks)?;
        let side_to_move = match fields.next() {
            None | Some("w") => Colour::White,
            Some("b") => Colour::Black,
            Some(other) => return Err(FenError::SideToMove(other.into())),
        };
        // A game without castling or en passant may omit those fields and go straight on to the numbers.
        let mut optional_field = || {
            let field = fields.next_if(|field| !field.starts_with(|first: char| first.is_ascii_digit()));
            field.map(|field| if field == EMPTY_FIELD { "" } else { field })
        };
        let (castling_rights, en_passant) = (optional_field(), optional_field());
        // After a castling field, Fairy-Stockfish takes whatever comes next for the fourth, even a number.
        let has_numeric_fourth_field = castling_rights.is_some() && en_passant.is_none();
        let (castling_rights, en_passant) =
            (castling_rights.unwrap_or_default(), en_passant.unwrap_or_default());
        if let Some(right) = castling_rights.chars().find(|right| !right.is_ascii_alphabetic()) {
            return Err(FenError::CastlingRight(right));
        }
        let fourth = fields.next_if(|field| has_numeric_fourth_field && number(field).is_some());
        let counting_limit = fourth.and_then(number).filter(|&limit| limit > 0);
        let counts: Vec<_> = fields.collect();
        let numbers: Vec<u32> = counts.iter().filter_map(|field| number(field)).collect();
        Ok(Self {
            placement,
            hands,
            side_to_move,
            castling_rights: castling_rights.into(),
            en_passant: square_names(en_passant),
            counting_limit,
            checks_left: counts.iter().find_map(|field| checks_left(field)),
            halfmove_clock: numbers.first().copied().unwrap_or(0),
            fullmove_number: numbers.get(1).map_or(1, |&number| number as usize),
        })
    }

    /// The halfmove clock of a FEN whose board need not be known: the first later field that is a number, or 0.
    pub fn halfmove_clock_in(text: &str) -> u32 {
        text.split_whitespace().skip(1).find_map(number).unwrap_or(0)
    }
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.placement)?;
        if let Some(hands) = &self.hands {
            write!(f, "[{hands}]")?;
        }
        let fourth = self.counting_limit.map_or_else(|| self.en_passant.concat(), |limit| limit.to_string());
        for field in [["w", "b"][self.side_to_move], &self.castling_rights, &fourth] {
            write!(f, " {}", if field.is_empty() { EMPTY_FIELD } else { field })?;
        }
        if let Some([white, black]) = self.checks_left {
            write!(f, " {white}+{black}")?;
        }
        write!(f, " {} {}", self.halfmove_clock, self.fullmove_number)
    }
}

/// The hands stand in brackets after the board, or else as one rank too many.
fn split_hands(board: &str, ranks: usize) -> (&str, Option<String>) {
    if let Some((placement, hands)) = board.split_once('[') {
        return (placement, Some(hands.trim_end_matches(']').replace(EMPTY_FIELD, "")));
    }
    match board.rsplit_once('/') {
        Some((placement, hands))
            if placement.split('/').count() == ranks && hands.chars().all(char::is_alphabetic) =>
        {
            (placement, Some(hands.into()))
        }
        _ => (board, None),
    }
}

/// Unlike `parse`, it takes no sign.
fn number(field: &str) -> Option<u32> {
    field.parse().ok().filter(|_| !field.starts_with('+'))
}

/// Reads `3+2`, or the checks that have been given out of three, which Lichess writes as `+0+1`.
fn checks_left(field: &str) -> Option<[u32; 2]> {
    let (white, black) = field.strip_prefix('+').unwrap_or(field).split_once('+')?;
    let counts = [number(white)?, number(black)?];
    Some(if field.starts_with('+') {
        counts.map(|given| LICHESS_CHECKS.saturating_sub(given))
    } else {
        counts
    })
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
