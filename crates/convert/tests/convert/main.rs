//! Tests of lifting and verification. They link only the inner crates, so that they build quickly.

mod format_2;
mod guessed_options;
mod history;
mod lifting;
mod prisons;
mod refusals;
mod round_trip;
mod sampled;
mod samples;
mod support;
mod unproved;
