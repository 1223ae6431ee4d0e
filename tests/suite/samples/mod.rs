//! The games in `zrf-samples`.

mod small;
