//! The transfer function: what one move may leave on the squares that it touches.

use indexmap::IndexMap;
use smallvec::SmallVec;
use zrf_rules::{
    Rules, Square,
    interpreter::{Effect, Piece},
};

use super::{Contents, MOST_CONTENTS, Occupancy, PathFacts, QueuedEffect};
use crate::ground::{GroundMove, Origin};

/// The boards on which a run can reach some node.
pub(super) struct BeforeMove<'b> {
    pub rules: &'b Rules,
    pub found: &'b Occupancy,
    pub origin: Origin,
    pub facts: &'b PathFacts,
    pub stores_captures: bool,
}

/// What a move may leave behind.
#[derive(Default)]
pub(super) struct AfterMove {
    /// What each square that it touches may hold.
    pub squares: IndexMap<Square, Contents>,
    pub captured: Contents,
}

impl BeforeMove<'_> {
    pub fn contents(&self, square: Square) -> impl Iterator<Item = Option<Piece>> {
        let Origin { piece, start, is_drop, .. } = self.origin;
        let answers: SmallVec<[_; 4]> =
            self.facts.answers.iter().filter(|answer| answer.square == square).collect();
        let holds_mover = !is_drop && square == start;
        let possible = if holds_mover && !self.rules.pieces[piece.kind].is_shared {
            self.found.squares[square].range(Some(piece)..=Some(piece))
        } else {
            self.found.squares[square].range(..)
        };
        let is_mover = move |other: Piece| Piece { owner: piece.owner, ..other } == piece;
        possible.copied().filter(move |content| !holds_mover || content.is_some_and(is_mover)).filter(
            move |&content| {
                answers
                    .iter()
                    .all(|answer| answer.class.has(content, piece.owner, self.rules) == answer.holds)
            },
        )
    }

    /// The abstract counterpart of [`Position::moved`](zrf_rules::interpreter::Position::moved), with its steps in the same order.
    pub fn apply(&self, step: &GroundMove) -> AfterMove {
        let mut after = AfterMove::default();
        self.move_legs(step, &mut after);
        self.apply_uncertain_changes(&mut after);
        if after.squares.values().any(|contents| contents.len() >= MOST_CONTENTS) {
            return after;
        }
        self.apply_certain_changes(&mut after);
        if !step.add.promotions.is_empty() {
            self.promote(step, &mut after);
        }
        for queued in self.facts.effects.iter().filter(|queued| queued.effect == Effect::Capture) {
            let contents = self.current(&mut after.squares, queued.square);
            after.captured.extend(contents.iter());
            contents.retain(|_| !queued.is_certain);
            contents.insert(None);
        }
        after
    }

    fn move_legs(&self, step: &GroundMove, after: &mut AfterMove) {
        let Origin { piece, is_drop, .. } = self.origin;
        let active_legs = step.legs.iter().enumerate().filter(|(_, (from, to))| is_drop || from != to);
        for (index, &(from, _)) in active_legs.clone() {
            let is_copy = step.add.is_copy && index + 1 == step.legs.len();
            if !is_drop && !is_copy {
                after.squares.insert(from, Contents::from([None]));
            }
        }
        for (_, &(from, to)) in active_legs {
            let mut arriving: Contents =
                if is_drop { [Some(piece)].into() } else { self.contents(from).collect() };
            let may_be_left_out = arriving.remove(&None);
            // Finding what stood on the target is most of the cost, and seldom matters.
            if may_be_left_out || self.stores_captures {
                let replaced = self.current(&mut after.squares, to);
                after.captured.extend(replaced.iter());
                arriving.extend(replaced.iter().filter(|_| may_be_left_out));
            }
            after.squares.insert(to, arriving);
        }
    }

    /// These may come in any order and any number of times, so they are applied until nothing is new.
    fn apply_uncertain_changes(&self, after: &mut AfterMove) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for queued in self.changes().filter(|queued| !queued.is_certain) {
                let contents = self.current(&mut after.squares, queued.square);
                if matches!(queued.effect, Effect::Create(..)) {
                    after.captured.extend(contents.iter());
                }
                for content in contents.clone() {
                    has_grown |= contents.len() < MOST_CONTENTS
                        && contents.insert(self.changed(content, queued.effect));
                }
            }
        }
    }

    fn apply_certain_changes(&self, after: &mut AfterMove) {
        for queued in self.changes().filter(|queued| queued.is_certain) {
            let contents = self.current(&mut after.squares, queued.square);
            if matches!(queued.effect, Effect::Create(..)) {
                after.captured.extend(contents.iter());
            }
            *contents = contents.iter().map(|&content| self.changed(content, queued.effect)).collect();
        }
    }

    /// The promotion falls on the last leg that is not left out.
    fn promote(&self, step: &GroundMove, after: &mut AfterMove) {
        for (index, &(from, to)) in step.legs.iter().enumerate().rev() {
            let surely_exists = self.origin.is_drop || self.contents(from).all(|content| content.is_some());
            let contents = self.current(&mut after.squares, to);
            let mut promoted = Contents::new();
            for &kind in &step.add.promotions {
                promoted
                    .extend(contents.iter().map(|&content| self.changed(content, Effect::ChangeType(kind))));
            }
            if surely_exists && index + 1 == step.legs.len() {
                contents.clear();
            }
            contents.extend(promoted);
            if surely_exists {
                break;
            }
        }
    }

    /// The queued effects other than captures.
    fn changes(&self) -> impl Iterator<Item = &QueuedEffect> {
        self.facts.effects.iter().filter(|queued| queued.effect != Effect::Capture)
    }

    /// What a square may hold at this point of the move.
    fn current<'s>(&self, touched: &'s mut IndexMap<Square, Contents>, square: Square) -> &'s mut Contents {
        touched.entry(square).or_insert_with(|| self.contents(square).collect())
    }

    fn changed(&self, content: Option<Piece>, effect: Effect) -> Option<Piece> {
        match effect {
            Effect::Create(owner, kind) => Some(Piece::new(self.rules, owner, kind)),
            _ => content.map(|piece| piece.changed(effect, self.rules.roles.len())),
        }
    }
}
