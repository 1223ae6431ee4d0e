use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// A hash whose bits are mixed well enough that sums of them do not collide.
pub(super) fn hash(value: impl Hash) -> u64 {
    fastrand::Rng::with_seed(FxBuildHasher.hash_one(value)).u64(..)
}
