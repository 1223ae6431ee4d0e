//! Which variables may still be read. Unrolling forgets the others, so that more paths merge.

use zrf_rules::{
    Id,
    program::{Landmark, Test},
};

use super::{Op, Place};

/// Sweeps over a block before the search for a fixed point is given up. One more than its loops are deep will do.
const MOST_SWEEPS: usize = 12;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Live {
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
pub(super) fn of_block(ops: &[Op]) -> Vec<Live> {
    let length = ops.len() - 1;
    let mut live = vec![Live::default(); length + 1];
    for _ in 0..MOST_SWEEPS {
        let mut is_settled = true;
        for index in (0..length).rev() {
            let before = before(ops[index], live[index + 1], |target| live[target as usize]);
            is_settled &= std::mem::replace(&mut live[index], before) == before;
        }
        if is_settled {
            return live;
        }
    }
    vec![Live::ALL; length + 1]
}

fn before(op: Op, after: Live, at: impl Fn(u32) -> Live) -> Live {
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
        Op::Go(Landmark::Mark) => Live { mark: true, ..after },
        // A step off the board leaves the mark where it was.
        Op::Mark(Place::Cursor | Place::Square(_)) => Live { mark: false, ..after },
        _ => after,
    }
}
