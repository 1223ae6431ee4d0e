//! Pieces as small integers.

use std::ops::Index;

use rustc_hash::FxHashMap;
use zrf_base::limits;
use zrf_rules::{Id, PieceType, Player, Rules, interpreter::Piece};

use crate::fast::{Try, ensure, hash_u64};

/// Attributes that are used as counters can make a great many different pieces.
const MOST_CODES: usize = 1 << 18;

/// The team of an empty square, and of the square that stands for off the board. Every player's index is lower.
pub const NO_TEAM: u8 = limits::PLAYERS as u8;
pub const OFF_BOARD: u8 = NO_TEAM + 1;

/// Each square is in one *group*. The group of a piece with move blocks is its owner's index. That of a piece without
/// is `IMMOBILE_GROUPS` higher, so that generation and attack tests skip it.
pub const IMMOBILE_GROUPS: usize = limits::PLAYERS;
pub const EMPTY_GROUP: usize = 2 * IMMOBILE_GROUPS;

/// The content of a square: nothing, or one combination of owner, type and attributes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PieceCode(u32);

impl PieceCode {
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What the engine needs to know of a [`PieceCode`] without asking the rules.
#[derive(Clone, Copy)]
pub struct PieceInfo {
    pub piece: Option<Piece>,
    pub group: u8,
    /// Its owner's [team](team_of), or [`NO_TEAM`].
    pub team: u8,
    pub is_royal: bool,
    pub has_attributes: bool,
    /// Its [`piece_index`]. An empty square has the one after the last.
    pub piece_index: u32,
    /// Its factor in the hash of a position. It leaves out the attributes that repetition ignores.
    pub key: u64,
}

/// Interns pieces as they first occur.
pub struct PieceCodes {
    infos: Vec<PieceInfo>,
    codes: FxHashMap<Piece, PieceCode>,
}

impl PieceCodes {
    pub fn new(rules: &Rules) -> Self {
        let empty = PieceInfo {
            piece: None,
            group: EMPTY_GROUP as u8,
            team: NO_TEAM,
            is_royal: false,
            has_attributes: false,
            piece_index: piece_index_count(rules) as u32,
            key: 0,
        };
        Self { infos: vec![empty], codes: FxHashMap::default() }
    }

    pub fn intern(&mut self, rules: &Rules, piece: Piece) -> Try<PieceCode> {
        self.codes.get(&piece).copied().map_or_else(|| self.insert(rules, piece), Ok)
    }

    #[cold]
    fn insert(&mut self, rules: &Rules, piece: Piece) -> Try<PieceCode> {
        let compared = Piece { attributes: piece.attributes & !rules.repetition.ignored_attributes, ..piece };
        let stand_in = if compared == piece { None } else { Some(self.intern(rules, compared)?) };
        ensure(self.infos.len() < MOST_CODES)?;
        let code = PieceCode(self.infos.len() as u32);
        let first_group = if rules.pieces[piece.kind].moves.is_empty() { IMMOBILE_GROUPS } else { 0 };
        self.infos.push(PieceInfo {
            piece: Some(piece),
            group: (first_group + piece.owner.index()) as u8,
            team: team_of(rules, piece.owner),
            is_royal: rules.roles[piece.owner].royal.contains(&piece.kind),
            has_attributes: piece.attributes != 0,
            piece_index: piece_index(rules, piece.owner, piece.kind) as u32,
            // The shift keeps these keys apart from those of the squares.
            key: hash_u64(u64::from(stand_in.unwrap_or(code).0) << 32),
        });
        self.codes.insert(piece, code);
        Ok(code)
    }
}

impl Index<PieceCode> for PieceCodes {
    type Output = PieceInfo;

    #[inline(always)]
    fn index(&self, code: PieceCode) -> &PieceInfo {
        &self.infos[code.index()]
    }
}

/// The lowest index among a player and its allies. Two pieces are friends if their owners have the same.
#[inline]
pub fn team_of(rules: &Rules, player: Player) -> u8 {
    rules.roles[player].allies.trailing_zeros() as u8
}

/// Numbers the pairs of an owner and a type from 0, for tables that have an entry for each.
#[inline]
pub fn piece_index(rules: &Rules, owner: Player, kind: PieceType) -> usize {
    owner.index() * rules.pieces.len() + kind.index()
}

/// The number of [piece indices](piece_index).
#[inline]
pub fn piece_index_count(rules: &Rules) -> usize {
    rules.roles.len() * rules.pieces.len()
}
