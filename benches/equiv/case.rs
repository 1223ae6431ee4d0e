//! Two rule sets to compare, and their folder.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
};

use zrf_mutate::Node;

use crate::Result;

const FILES: [&str; 2] = ["a.zrf", "b.zrf"];

#[derive(Clone)]
pub struct Case {
    pub origin: PathBuf,
    pub kind: &'static str,
    pub description: String,
    pub sides: [Side; 2],
    pub expectation: Expectation,
}

#[derive(Clone)]
pub enum Side {
    /// The bytes of a file that is written into the folder of the case.
    Written(Vec<u8>),
    /// A variant, by its number, of a file that stays where it is.
    Variant(PathBuf, usize),
}

/// What is known of a case beforehand.
#[derive(Clone)]
pub enum Expectation {
    Same,
    /// Its author says so, and may be mistaken.
    ClaimedSame,
    /// The game before and after a mutation, which may leave it the same.
    Mutant([Node; 2]),
}

impl Case {
    pub fn write(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        let mut description = format!("{self}\n");
        for (side, file) in self.sides.iter().zip(FILES) {
            match side {
                Side::Written(bytes) => fs::write(folder.join(file), bytes)?,
                Side::Variant(path, number) => description += &format!("{} #{number}\n", path.display()),
            }
        }
        Ok(fs::write(folder.join("description"), description)?)
    }

    /// The file of a side, and the variant unless it is the default.
    pub fn rules(&self, side: usize, folder: &Path) -> (PathBuf, Option<usize>) {
        match &self.sides[side] {
            Side::Written(_) => (folder.join(FILES[side]), None),
            Side::Variant(path, number) => (path.clone(), Some(*number)),
        }
    }
}

impl From<&Node> for Side {
    fn from(game: &Node) -> Self {
        Self::Written(format!("{game}\n").into_bytes())
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} | {} | {}", self.origin.display(), self.kind, self.description)
    }
}
