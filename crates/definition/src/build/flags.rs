//! The flags of a block: what it remembers from one part of its code to another.

use indexmap::IndexSet;
use zrf_rules::{
    Flag, Id,
    program::{Condition, Instruction, Place::Cursor},
};

use super::{block::BlockBuilder, code::Code};
use crate::{MarkId, Zone};

/// Each zone of such a promotion rule takes a flag, and the rest of a block's flags are needed for other things.
pub(super) const MAX_PROMOTIONS_BY_ORIGIN: usize = 64;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum FlagMeaning {
    /// The move starts in this zone.
    StartsIn(Zone),
    /// The moving piece has this mark.
    MoverHas(MarkId),
    /// A leg has captured a piece.
    HasCaptured,
    /// A route of a required side effect matches.
    HasMatched,
    /// A square at the current distance passes the tests of a leg to the nearest.
    HasFound,
    /// A position flag: the move takes away the piece on this square.
    Vacated,
    /// A position flag: the moving piece lands on this square.
    Landing,
}

/// Numbers the flags of one block as they are needed.
#[derive(Default)]
pub(super) struct Flags(IndexSet<FlagMeaning>);

impl Flags {
    pub fn get(&mut self, meaning: FlagMeaning) -> Flag {
        Flag::from_index(self.0.insert_full(meaning).0)
    }
}

impl BlockBuilder<'_, '_> {
    /// Sets those of the flags needed so far that are about the origin, where the cursor must be.
    pub fn flags_of_origin(&mut self) -> Code {
        let leaves_origin = self.path.landing.is_some() && !self.path.is_drop && !self.path.leaves_copy;
        let mut code = Code::new();
        for (index, meaning) in self.flags.0.clone().into_iter().enumerate() {
            let flag = Flag::from_index(index);
            let value = match meaning {
                FlagMeaning::StartsIn(zone) => self.in_zone(&zone, "promotion"),
                FlagMeaning::MoverHas(mark) if self.path.is_drop => {
                    Condition::Constant(self.definition.marks[mark].starts_on.contains(&self.piece))
                }
                FlagMeaning::MoverHas(mark) => self.query(Cursor, false).has_mark(mark),
                FlagMeaning::Vacated if leaves_origin => {
                    code = code.set_position_flag(flag, true);
                    continue;
                }
                _ => continue,
            };
            code = code.push(Instruction::SetFlag(flag, value));
        }
        code
    }
}
