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

const FILES: &[(&str, &[u8])] = &built_in![
    "GladiatrixChess.zrf",
    "IChess.zrf",
    "WuxiaChess.zrf",
    "chess.zrf",
    "draughts.zrf",
    "four-in-a-row.zrf",
    "kungfu.zrf",
    "native/amazons.toml",
    "native/atomic.toml",
    "native/brandubh.toml",
    "native/chess960.toml",
    "native/crazyhouse.toml",
    "native/english-draughts.toml",
    "native/four-player-chess.toml",
    "native/gladiatrix.toml",
    "native/glinski.toml",
    "native/go.toml",
    "native/hex.toml",
    "native/i-chess.toml",
    "native/international-draughts.toml",
    "native/kungfu.toml",
    "native/oware.toml",
    "native/peg-solitaire.toml",
    "native/reversi.toml",
    "native/royal-game-of-ur.toml",
    "native/russian-draughts.toml",
    "native/shogi.toml",
    "native/wuxia.toml",
    "native/xiangqi.toml",
    "peg-triangle.zrf",
    "peg-triangle.zsg",
];

/// The folder of samples.
pub fn folder() -> Location {
    Location::built_in(FOLDER, FILES)
}

/// The sample, or the folder of samples, that a path such as `zrf-samples\chess.zrf` names.
pub fn find(path: &str) -> Option<Location> {
    let mut parts = components(path);
    let root = parts.next().filter(|&first| first == FOLDER).map(|_| folder())?;
    parts.try_fold(root, |folder, name| folder.children().find(|child| child.is_named(name)))
}

/// The sample whose file has this name, in whichever folder it is.
pub(crate) fn named(name: &str) -> Option<Location> {
    let mut samples = FILES.iter().filter_map(|(path, _)| find(&format!("{FOLDER}/{path}")));
    samples.find(|sample| sample.is_named(name))
}

/// Whether the end of a path names a sample, from the folder of samples on.
pub(crate) fn is_named_by(path: &str) -> bool {
    let parts: Vec<_> = components(path).collect();
    (0..parts.len()).any(|start| parts[start] == FOLDER && find(&parts[start..].join("/")).is_some())
}

/// Finds a path on disk, or else among the samples.
///
/// A bare name such as `chess` does not open the sample, since the user may mean a file of their own. The error
/// suggests the sample instead.
pub fn locate(path: &Path) -> Result<Location> {
    Location::open(path).or_else(|missing| {
        let path = path.to_string_lossy();
        find(&path).ok_or_else(|| {
            match ["", ".zrf", ".toml"].iter().find_map(|extension| named(&format!("{path}{extension}"))) {
                Some(sample) => {
                    missing.advice(format!("the sample of that name is {sample}").replace('\\', "/"))
                }
                None => missing,
            }
        })
    })
}
