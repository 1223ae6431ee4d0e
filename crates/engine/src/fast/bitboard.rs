//! Sets of squares as bits.

use std::{
    array,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXorAssign, Not},
};

use fastrand::Rng;
use zrf_rules::{Id, Square};

/// The words of the widest bitboard, which serves boards of up to 384 squares.
pub const WIDEST: usize = 6;

/// A bitboard that is wide enough for any board that has them. Code that is not generic uses it.
pub type WideBitboard = Bitboard<WIDEST>;

/// A set of squares in `N` words. With no words it is always empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bitboard<const N: usize>([u64; N]);

impl<const N: usize> Bitboard<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const ALL: Self = Self([u64::MAX; N]);

    #[inline(always)]
    pub fn of(square: Square) -> Self {
        let index = square.index();
        Self(array::from_fn(|word| u64::from(N == 1 || index / 64 == word) << (index % 64)))
    }

    /// The same squares at another width. Those that do not fit are dropped.
    #[inline(always)]
    pub fn resized<const M: usize>(self) -> Bitboard<M> {
        Bitboard(array::from_fn(|word| if word < N { self.0[word] } else { 0 }))
    }

    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        let index = square.index();
        self.0.get(if N == 1 { 0 } else { index / 64 }).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn insert(&mut self, square: Square) {
        let index = square.index();
        if let Some(word) = self.0.get_mut(if N == 1 { 0 } else { index / 64 }) {
            *word |= 1 << (index % 64);
        }
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.into_iter().map(u64::count_ones).sum()
    }

    /// One of its squares, each with the same chance.
    #[inline(always)]
    pub fn random_square(self, random: &mut Rng) -> Option<Square> {
        if self.is_empty() {
            return None;
        }
        let (mut first, mut rank, mut bits) = (0, random.u32(..self.len()), *self.0.first()?);
        for &word in self.0.iter().skip(1) {
            let Some(rest) = rank.checked_sub(bits.count_ones()) else { break };
            (first, rank, bits) = (first + 64, rest, word);
        }
        Some(Square::from_index(first + select(bits, rank)))
    }

    #[inline(always)]
    pub fn toggle_if(&mut self, square: Square, is_toggled: bool) {
        let index = square.index();
        if N > 0 {
            self.0[index / 64 % N.max(1)] ^= u64::from(is_toggled) << (index % 64);
        }
    }

    /// The squares `s` for which `s + offset` is in the set. `offset` is less than a word either way.
    /// The shift wraps around, so the result means nothing where `s + offset` is no square.
    #[inline(always)]
    pub fn shifted_back(self, offset: i32) -> Self {
        let pair = |high: usize, low: usize| u128::from(self.0[high % N]) << 64 | u128::from(self.0[low % N]);
        Self(array::from_fn(|word| match N {
            1 => self.0[0].rotate_right(offset as u32),
            2 => (pair(1, 0).rotate_right(offset as u32) >> (64 * word)) as u64,
            _ => {
                ((if offset < 0 { pair(word, word + N - 1) } else { pair(word + 1, word) })
                    >> (offset as u32 % 64)) as u64
            }
        }))
    }

    /// The squares up to and including the first in the set, or all if it is empty.
    #[inline(always)]
    pub fn up_to_first(self) -> Self {
        let mut is_open = true;
        Self(self.0.map(|word| {
            let below = if is_open { word ^ word.wrapping_sub(1) } else { 0 };
            is_open &= word == 0;
            below
        }))
    }

    /// The squares down to and including the last in the set, or all if it is empty.
    #[inline(always)]
    pub fn down_to_last(mut self) -> Self {
        let mut is_open = true;
        for word in self.0.iter_mut().rev() {
            let above = if is_open { u64::MAX << (*word | 1).ilog2() } else { 0 };
            is_open &= *word == 0;
            *word = above;
        }
        self
    }
}

/// For each byte, the places of its set bits in order.
const PLACES_IN_BYTE: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let mut rest = byte;
        while rest != 0 {
            table[byte][(byte ^ rest).count_ones() as usize] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
        }
        byte += 1;
    }
    table
};

/// The place of the set bit that has `rank` others below it, by broadword selection. A loop would mispredict its end.
#[inline(always)]
fn select(bits: u64, rank: u32) -> usize {
    const ONES: u64 = u64::MAX / 0xFF;
    const HIGH_BITS: u64 = ONES << 7;
    let pairs = bits - (bits >> 1 & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
    // Each byte has the number of bits up to its own end.
    let sums = ((nibbles + (nibbles >> 4)) & (0x0F * ONES)).wrapping_mul(ONES);
    let is_passed = (((u64::from(rank) * ONES) | HIGH_BITS) - sums) & HIGH_BITS;
    let shift = (!is_passed & HIGH_BITS).trailing_zeros() & 56;
    let rank_in_byte = rank - (sums << 8 >> shift & 0xFF) as u32;
    shift as usize + usize::from(PLACES_IN_BYTE[(bits >> shift & 0xFF) as usize][rank_in_byte as usize % 8])
}

impl<const N: usize> Iterator for Bitboard<N> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(Square::from_index(64 * index + bit))
    }
}

impl<const N: usize> FromIterator<Square> for Bitboard<N> {
    fn from_iter<Squares: IntoIterator<Item = Square>>(squares: Squares) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

impl<const N: usize> BitAnd for Bitboard<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Bitboard<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Not for Bitboard<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl<const N: usize> BitAndAssign for Bitboard<N> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const N: usize> BitOrAssign for Bitboard<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> BitXorAssign for Bitboard<N> {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = Self(array::from_fn(|word| self.0[word] ^ other.0[word]));
    }
}
