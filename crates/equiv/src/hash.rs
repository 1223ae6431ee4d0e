//! The hash from which colours and Zobrist-style keys are built.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// A hash that is safe to combine by addition or XOR. Fx alone is nearly linear, so one round of a generator mixes it.
pub(crate) fn hash(value: impl Hash) -> u64 {
    fastrand::Rng::with_seed(FxBuildHasher.hash_one(value)).u64(..)
}
