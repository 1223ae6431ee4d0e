//! A small number for each owner, type and set of attributes that has occurred.

use std::ops::Index;

use rustc_hash::FxHashMap;
use zrf_base::limits;
use zrf_rules::{Id, PieceType, Player, Rules, interpreter::Piece};

use super::{Engine, LimitExceeded, Try, lower::NO_HOLDER};

/// Attributes that count something can make a great many.
const MOST_CODES: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Code(pub u32);

impl Code {
    pub const EMPTY: Self = Self(0);
}

/// What the engine needs to know of a square's content without asking the rules.
#[derive(Clone, Copy)]
pub(super) struct Content {
    pub piece: Option<Piece>,
    /// The owner's number, plus [`IDLE`] if the type has no moves, or else [`NOBODY`].
    pub side: u8,
    /// The owner's number, or [`NO_HOLDER`].
    pub holder: u8,
    pub is_royal: bool,
    /// Whether it has any attribute set.
    pub is_marked: bool,
    /// Its place in the stores and counts.
    pub tally: u32,
    pub key: u64,
}

pub(super) const IDLE: usize = limits::PLAYERS;
/// The side of an empty square.
pub(super) const NOBODY: usize = 2 * IDLE;

pub(super) struct Pieces {
    contents: Vec<Content>,
    codes: FxHashMap<Piece, Code>,
}

impl Pieces {
    pub fn new(rules: &Rules) -> Self {
        let nothing = Content {
            piece: None,
            side: NOBODY as u8,
            holder: NO_HOLDER,
            is_royal: false,
            is_marked: false,
            tally: tallies(rules) as u32,
            key: 0,
        };
        Self { contents: vec![nothing], codes: FxHashMap::default() }
    }
}

impl Index<Code> for Pieces {
    type Output = Content;

    #[inline(always)]
    fn index(&self, code: Code) -> &Content {
        &self.contents[code.0 as usize]
    }
}

impl<const N: usize> Engine<'_, N> {
    #[inline]
    pub(super) fn code(&mut self, piece: Piece) -> Try<Code> {
        self.pieces.codes.get(&piece).copied().map_or_else(|| self.new_code(piece), Ok)
    }

    #[cold]
    fn new_code(&mut self, piece: Piece) -> Try<Code> {
        let code = Code(self.pieces.contents.len() as u32);
        if code.0 as usize == MOST_CODES {
            return Err(LimitExceeded);
        }
        self.tables.admit(piece)?;
        self.pieces.contents.push(Content {
            piece: Some(piece),
            side: (piece.owner.index()
                + if self.rules.pieces[piece.kind].moves.is_empty() { IDLE } else { 0 })
                as u8,
            holder: piece.owner.index() as u8,
            is_marked: piece.attributes != 0,
            is_royal: self.rules.roles[piece.owner].royal.contains(&piece.kind),
            tally: tally(self.rules, piece.owner, piece.kind) as u32,
            key: scrambled(u64::from(code.0) << 32),
        });
        self.pieces.codes.insert(piece, code);
        Ok(code)
    }
}

/// The number of pairs of an owner and a type.
pub fn tallies(rules: &Rules) -> usize {
    rules.roles.len() * rules.pieces.len()
}

#[inline]
pub fn tally(rules: &Rules, owner: Player, kind: PieceType) -> usize {
    owner.index() * rules.pieces.len() + kind.index()
}

/// The two halves of a full product, folded together.
#[inline(always)]
pub(super) fn mixed(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

pub fn scrambled(number: u64) -> u64 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    mixed(mixed(number ^ GOLDEN, GOLDEN.rotate_left(17)), GOLDEN) | 1
}
