//! The sample games, which are built in.

use super::{Location, components, memory::Memory, store::Medium};
use crate::diagnostic::{Error, Result};

/// The folder that they seem to lie in, and by which a saved game names them.
const FOLDER: &str = "zrf-samples";

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_bytes!(concat!("../../zrf-samples/", $name)).as_slice())),*]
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

impl Location {
    /// The folder of samples.
    pub fn samples() -> Self {
        Self::new(Memory::new(FOLDER, FILES.map(|(name, bytes)| (name, bytes.into()))), FOLDER)
    }

    /// The sample that a path such as `zrf-samples\chess.zrf` names.
    pub fn sample(path: &str) -> Option<Self> {
        match components(path).collect::<Vec<_>>()[..] {
            [FOLDER] => Some(Self::samples()),
            [FOLDER, name] => Self::samples().find_files(name).pop(),
            _ => None,
        }
    }

    /// Whether this is one of the samples as they are built in.
    pub fn is_sample(&self) -> bool {
        self.medium() == Medium::Memory && self.upload().is_none()
    }

    /// For a path that is not on disk. A bare name is only pointed to its sample, since a file of one's own may be meant.
    pub(super) fn sample_instead(path: &str, missing: Error) -> Result<Self> {
        let namesake = |name: String| Self::sample(&format!("{FOLDER}/{name}"));
        Self::sample(path).ok_or_else(|| {
            match [path.into(), format!("{path}.zrf")].into_iter().find_map(namesake) {
                Some(sample) => {
                    missing.advice(format!("the sample of that name is {FOLDER}/{}", sample.name()))
                }
                None => missing,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_of_the_folder_is_built_in() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(FOLDER);
        let names = |folder: Location| -> Vec<_> {
            folder.files_below(&["zrf", "zsg"]).iter().map(Location::name).collect()
        };
        assert_eq!(names(Location::samples()), names(Location::open(&folder).unwrap()));
    }
}
