//! The integer hashing behind position keys and move ids.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// The multiplier of the FNV hash.
const FNV_PRIME: usize = 0x0100_0193;

/// 2⁶⁴ divided by the golden ratio: an odd constant whose bits have no pattern.
pub const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Multiplies to 128 bits, and folds the two halves together.
#[inline(always)]
pub fn folded_multiply(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// A fixed pseudo-random function, for hash keys and seeds. The result is odd, and so never 0.
#[inline]
pub fn hash_u64(number: u64) -> u64 {
    folded_multiply(folded_multiply(number ^ GOLDEN_RATIO, GOLDEN_RATIO.rotate_left(17)), GOLDEN_RATIO) | 1
}

/// Mixes further parts of a position into a key. Their order matters.
pub struct Hasher(u64);

impl Hasher {
    #[inline]
    pub fn new(key: u64) -> Self {
        Self(key)
    }

    #[inline]
    pub fn add(&mut self, part: usize) {
        self.0 = folded_multiply(self.0 ^ hash_u64(part as u64), hash_u64(0));
    }

    /// Adds many small numbers at the cost of one multiplication each.
    pub fn add_counts(&mut self, counts: &[u32]) {
        self.add(counts.iter().fold(0, |all, &count| all.wrapping_mul(FNV_PRIME) ^ count as usize));
    }

    pub fn add_value(&mut self, value: &impl Hash) {
        self.add(FxBuildHasher.hash_one(value) as usize);
    }

    #[inline]
    pub fn finish(self) -> u64 {
        self.0
    }
}
