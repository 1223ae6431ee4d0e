//! A prefilter for restrictions: most moves are of a sort that none is about, and need not be made and tested.

use zrf_rules::{Goal, MoveFacts, MoveTest, PieceType, Player, Rules, Table};

use super::partial::partial_truth;

/// For each type, whether a restriction could forbid a step in which one such piece moves alone.
pub struct Restrictions {
    moves: Table<PieceType, bool>,
    drops: Table<PieceType, bool>,
}

impl Restrictions {
    pub fn new(rules: &Rules) -> Self {
        let table = |is_drop: bool| {
            let answer = |kind: PieceType, leaf: &Goal| match leaf {
                Goal::Moved(MoveTest::Pass | MoveTest::Castling) => Some(false),
                Goal::Moved(MoveTest::Drop) => Some(is_drop),
                Goal::Moved(MoveTest::Piece(kinds)) => Some(kinds.contains(&kind)),
                Goal::Moved(MoveTest::Capture | MoveTest::EnPassant | MoveTest::Promotion) if is_drop => {
                    Some(false)
                }
                _ => None,
            };
            rules.pieces.ids().map(|kind| may_any_hold(rules, &|leaf| answer(kind, leaf))).collect()
        };
        Self { moves: table(false), drops: table(true) }
    }

    /// Whether one could forbid a simple move or a jump of such a piece.
    #[inline]
    pub fn may_forbid_move(&self, kind: PieceType) -> bool {
        self.moves[kind]
    }

    /// Whether one could forbid a simple drop of such a piece.
    #[inline]
    pub fn may_forbid_drop(&self, kind: PieceType) -> bool {
        self.drops[kind]
    }

    /// Whether one could forbid a move that has these facts.
    pub fn may_forbid(rules: &Rules, mover: Player, facts: &MoveFacts) -> bool {
        may_any_hold(rules, &|leaf| match leaf {
            Goal::Moved(test) => Some(test.passes(rules, mover, facts)),
            Goal::Is(player) => Some(*player == mover),
            _ => None,
        })
    }
}

fn may_any_hold(rules: &Rules, leaf: &dyn Fn(&Goal) -> Option<bool>) -> bool {
    rules.restrictions.iter().any(|restriction| partial_truth(&restriction.goal, leaf) != Some(false))
}
