//! The integer hashing behind position keys and move ids.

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
