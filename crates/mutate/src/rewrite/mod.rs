//! Semantics-preserving rewrites: edits after which a rule file is still the same game.

mod dead_moves;
mod rename;
mod reorder;
mod reorder_grid;
mod restructure;
mod validate;

use std::collections::HashMap;

use fastrand::Rng;

pub use self::validate::validate_rewrite;
use self::{dead_moves::add_dead_moves, rename::rename, reorder::reorder, restructure::restructure};
use crate::Node;

/// Safely under the size at which a rule file is refused.
const MAX_BYTES: usize = 15_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// The flattened game as it is, to be compared with the file that it came from.
    Expand,
    /// Replaces every name.
    Rename,
    /// Shuffles declarations and move blocks.
    Reorder,
    /// Writes loops and conditions in another way.
    Restructure,
    /// Adds moves that can never be played.
    DeadMoves,
    /// All of those at once.
    All,
}

/// The old name for each new one. No new name stands for two kinds of thing.
pub type OldNames = HashMap<String, String>;

pub struct Rewritten {
    pub game: Node,
    pub old_names: OldNames,
}

impl Rewrite {
    pub const ALL_KINDS: [Self; 6] =
        [Self::Expand, Self::Rename, Self::Reorder, Self::Restructure, Self::DeadMoves, Self::All];

    pub fn name(self) -> &'static str {
        match self {
            Self::Expand => "expand",
            Self::Rename => "rename",
            Self::Reorder => "reorder",
            Self::Restructure => "restructure",
            Self::DeadMoves => "dead moves",
            Self::All => "all",
        }
    }

    /// `None` if it finds nothing to change, or if the text would be too long to load.
    pub fn apply(self, original: &Node, rng: &mut Rng) -> Option<Rewritten> {
        let (mut game, mut old_names) = (original.clone(), OldNames::new());
        let includes = |part| self == part || self == Self::All;
        if includes(Self::DeadMoves) {
            add_dead_moves(&mut game, rng);
        }
        if includes(Self::Restructure) {
            restructure(&mut game, rng);
        }
        if includes(Self::Reorder) {
            old_names = reorder(&mut game, rng);
        }
        if includes(Self::Rename) {
            let oldest = |name: String| old_names.get(&name).cloned().unwrap_or(name);
            old_names = rename(&mut game, rng).into_iter().map(|(new, old)| (new, oldest(old))).collect();
        }
        let is_usable = (self == Self::Expand || game != *original) && game.to_string().len() <= MAX_BYTES;
        is_usable.then_some(Rewritten { game, old_names })
    }
}
