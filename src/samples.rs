//! The sample games, which are built in.

use std::path::Path;

use zrf_base::{
    diagnostic::Result,
    source::{Location, components},
};

/// The virtual folder that holds them, by which paths and saved games name them.
const FOLDER: &str = "zrf-samples";

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_bytes!(concat!("../zrf-samples/", $name)).as_slice())),*]
    };
}

const FILES: [(&str, &[u8]); 9] = built_in![
    "GladiatrixChess.zrf",
    "IChess.zrf",
    "WuxiaChess.zrf",
    "chess.zrf",
    "draughts.zrf",
    "four-in-a-row.zrf",
    "kungfu.zrf",
    "peg-triangle.zrf",
    "peg-triangle.zsg",
];

/// The folder of samples.
pub fn folder() -> Location {
    Location::built_in(FOLDER, &FILES)
}

/// The sample that a path such as `zrf-samples\chess.zrf` names.
pub fn find(path: &str) -> Option<Location> {
    match components(path).collect::<Vec<_>>()[..] {
        [FOLDER] => Some(folder()),
        [FOLDER, name] => folder().find_files(name).pop(),
        _ => None,
    }
}

/// Finds a path on disk, or else among the samples.
///
/// A bare name such as `chess` does not open the sample, since the user may mean a file of their own. The error
/// suggests the sample instead.
pub fn locate(path: &Path) -> Result<Location> {
    Location::open(path).or_else(|missing| {
        let path = path.to_string_lossy();
        let sample_named = |name: String| find(&format!("{FOLDER}/{name}"));
        find(&path).ok_or_else(|| {
            match [path.to_string(), format!("{path}.zrf")].into_iter().find_map(sample_named) {
                Some(sample) => {
                    missing.advice(format!("the sample of that name is {FOLDER}/{}", sample.name()))
                }
                None => missing,
            }
        })
    })
}
