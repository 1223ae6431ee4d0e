//! The capture of surrounded groups, as in Go.

use super::IntrinsicInput;
use crate::{
    Rules, Square, Step, Table,
    interpreter::{Effect, Piece},
};

/// A *group* is a connected set of pieces of one team, and a *liberty* is an empty square next to one of them.
/// The enemy groups next to the landing square that have no liberty are captured.
#[derive(Clone, PartialEq)]
pub struct Surround {
    /// The steps that lead to the neighbours of a square.
    pub steps: Vec<Step>,
    /// Whether a move may leave its own group without a liberty. That group is then captured.
    pub allows_suicide: bool,
    /// Whether a single piece that has just captured a single piece is safe from being captured alone at once.
    pub has_ko: bool,
}

impl Surround {
    pub(super) fn effects(&self, rules: &Rules, input: &IntrinsicInput) -> Option<Vec<(Square, Effect)>> {
        let (leg, mover) = (input.leg, input.mover.owner);
        let piece_at = |square: Square| match square {
            _ if square == leg.to => Some(leg.piece),
            _ if Some(square) == leg.from && !leg.is_copy => None,
            _ => (input.piece_at)(square),
        };
        let groups = Groups { rules, steps: &self.steps, mover: input.mover, piece_at: &piece_at };

        let mut captured = Vec::new();
        for neighbour in rules.board.adjacent(leg.to, &self.steps, mover) {
            let is_enemy = |piece: Piece| rules.is_side(piece.owner) && !rules.are_allies(mover, piece.owner);
            if piece_at(neighbour).is_some_and(is_enemy) && !captured.contains(&neighbour) {
                captured.extend(groups.without_liberty(neighbour).unwrap_or_default());
            }
        }
        if self.has_ko && matches!(captured[..], [only] if Some(only) == input.last_single_capture) {
            return None;
        }
        if captured.is_empty()
            && let Some(own) = groups.without_liberty(leg.to)
        {
            if !self.allows_suicide {
                return None;
            }
            captured = own;
        }
        captured.sort_unstable();
        Some(captured.into_iter().map(|square| (square, Effect::Capture)).collect())
    }
}

/// The board with the move made.
struct Groups<'g> {
    rules: &'g Rules,
    steps: &'g [Step],
    mover: Piece,
    piece_at: &'g dyn Fn(Square) -> Option<Piece>,
}

impl Groups<'_> {
    /// The group of the piece on `start`, unless it has a liberty.
    fn without_liberty(&self, start: Square) -> Option<Vec<Square>> {
        let neighbours = |square| self.rules.board.adjacent(square, self.steps, self.mover.owner);
        // Most pieces have a liberty of their own, which spares the allocations below.
        if neighbours(start).any(|square| (self.piece_at)(square).is_none()) {
            return None;
        }
        let owner = (self.piece_at)(start)?.owner;
        let (mut group, mut is_seen) = (vec![start], Table::filled(self.rules.board.size(), false));
        is_seen[start] = true;
        let mut next = 0;
        while let Some(&member) = group.get(next) {
            for neighbour in neighbours(member) {
                let piece = (self.piece_at)(neighbour)?;
                if self.rules.are_allies(owner, piece.owner)
                    && !std::mem::replace(&mut is_seen[neighbour], true)
                {
                    group.push(neighbour);
                }
            }
            next += 1;
        }
        Some(group)
    }
}
