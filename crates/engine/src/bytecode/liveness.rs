//! Liveness analysis: which variables may still be read. Symbolic execution forgets the others, so that more paths
//! merge.

use zrf_rules::{
    Id,
    program::{GoTarget, Test},
};

use super::{Address, Op, Place};

/// Backward passes before every variable is taken to be live. A block needs one more than its loops are deep.
const MOST_PASSES: usize = 12;

/// The variables that are live at one address.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Live {
    pub flags: u128,
    pub mark: bool,
    pub position_flags: bool,
}

impl Live {
    pub const ALL: Self = Self { flags: u128::MAX, mark: true, position_flags: true };

    fn or(self, other: Self) -> Self {
        Self {
            flags: self.flags | other.flags,
            mark: self.mark || other.mark,
            position_flags: self.position_flags || other.position_flags,
        }
    }
}

/// What is live before each op of a block, of which the last is its `End`.
pub fn of_block(ops: &[Op]) -> Vec<Live> {
    let length = ops.len() - 1;
    let mut live = vec![Live::default(); length + 1];
    for _ in 0..MOST_PASSES {
        let mut is_stable = true;
        for index in (0..length).rev() {
            let before = live_before(ops[index], live[index + 1], |target| live[target as usize]);
            is_stable &= std::mem::replace(&mut live[index], before) == before;
        }
        if is_stable {
            return live;
        }
    }
    vec![Live::ALL; length + 1]
}

/// The transfer function. `at` gives what is live at the target of a jump.
fn live_before(op: Op, after: Live, at: impl Fn(Address) -> Live) -> Live {
    match op {
        Op::Jump(target) => at(target),
        Op::SetFlag(flag, _) => Live { flags: after.flags & !(1 << flag.index()), ..after },
        Op::BranchOnFlag { flag, target, .. } => {
            after.or(at(target)).or(Live { flags: 1 << flag.index(), ..Live::default() })
        }
        Op::Branch { test, target, .. } => after.or(at(target)).or(Live {
            flags: 0,
            mark: matches!(test, Test::Marked),
            position_flags: matches!(test, Test::PositionFlag(_)),
        }),
        Op::Go(GoTarget::Mark) => Live { mark: true, ..after },
        // A step off the board leaves the mark where it was.
        Op::Mark(Place::Cursor | Place::Square(_)) => Live { mark: false, ..after },
        _ => after,
    }
}
