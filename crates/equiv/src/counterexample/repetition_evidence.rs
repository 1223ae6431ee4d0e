//! What the positions that the exhaustive search visits say about repetition, which it never meets.
//!
//! A *board* is what counts for repetition. In ZRF that is the pieces and the turn.

use std::cmp::Ordering;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use zrf_rules::{
    RepetitionKey, Rules,
    interpreter::{Piece, Position},
};

use super::{
    encoding::PositionCodec,
    lockstep::{Lockstep, PositionPair},
};
use crate::{RepetitionMode, SIDES, Side, history_rules::have_same_count};

/// What a board costs in memory beyond its squares.
const BOARD_OVERHEAD_BYTES: usize = 64;

#[derive(Default)]
pub(super) struct RepetitionEvidence {
    timing_matters: bool,
    /// For each side.
    boards: [IndexMap<Board, BoardRecord, FxBuildHasher>; 2],
    pub bytes: usize,
    /// Whether one side may repeat while the other does not, as when a board of one has gone with two of the other.
    pub timing_may_differ: bool,
    /// Whether a board that could come again would then give different results.
    has_differing_result: bool,
    /// The ways in which steps have changed the number of pieces.
    piece_count_changes: Vec<Ordering>,
}

#[derive(PartialEq, Eq, Hash)]
enum Board {
    /// For the rule of ZRF. It takes far less room.
    Encoded(Box<[u8]>),
    Key(Box<RepetitionKey>),
}

#[derive(Default)]
struct BoardRecord {
    /// The index of the other side's board that it first went with.
    counterpart: Option<u32>,
    /// A board that always ends the game cannot come again.
    has_successor: bool,
    differs_if_repeated: bool,
}

impl RepetitionEvidence {
    pub fn new(lockstep: &Lockstep) -> Self {
        let rules = lockstep.rules();
        let timing_matters = match lockstep.repetition {
            RepetitionMode::Ignored => false,
            // Both sides compare as many counters, but nothing shows that those are the same ones.
            RepetitionMode::Result => !rules[Side::A].repetition.counters.is_empty(),
            RepetitionMode::ResultAndTiming => true,
        };
        Self { timing_matters, timing_may_differ: !have_same_count(rules), ..Self::default() }
    }

    pub fn may_differ(&self) -> bool {
        self.has_differing_result || self.timing_matters && self.timing_may_differ
    }

    /// No board can repeat if every step adds pieces, or every step removes some.
    pub fn is_impossible(&self) -> bool {
        matches!(self.piece_count_changes[..], [] | [Ordering::Less] | [Ordering::Greater])
    }

    pub fn add_step(&mut self, before: &PositionPair, after: &PositionPair) {
        for side in SIDES {
            let change = after[side].pieces().count().cmp(&before[side].pieces().count());
            if !self.piece_count_changes.contains(&change) {
                self.piece_count_changes.push(change);
            }
        }
    }

    pub fn add_position(
        &mut self,
        codec: &mut PositionCodec,
        lockstep: &Lockstep,
        pair: &PositionPair,
        is_terminal: bool,
    ) {
        let rules = lockstep.rules();
        if pair[Side::A].chain.is_some() || rules.iter().all(|rules| rules.repetition.times.is_none()) {
            return;
        }
        let [Some(a), Some(b)] = SIDES.map(|side| self.intern(codec, side, rules[side], &pair[side])) else {
            self.has_differing_result = true;
            return;
        };
        self.timing_may_differ |=
            horizon(rules[Side::A], &pair[Side::A]) != horizon(rules[Side::B], &pair[Side::B]);
        let differs_if_repeated =
            (lockstep.has_repetition_goal || is_terminal) && lockstep.may_differ_if_repeated(pair);
        let indices = [a, b];
        for side in SIDES {
            let (board, counterpart) = (&mut self.boards[side][indices[side]], indices[side.other()] as u32);
            board.has_successor |= !is_terminal;
            board.differs_if_repeated |= differs_if_repeated;
            self.timing_may_differ |= *board.counterpart.get_or_insert(counterpart) != counterpart;
            self.has_differing_result |= board.has_successor && board.differs_if_repeated;
        }
    }

    /// The index of the board of a position. `None` if the rules run into a limit.
    fn intern(
        &mut self,
        codec: &mut PositionCodec,
        side: Side,
        rules: &Rules,
        position: &Position,
    ) -> Option<usize> {
        let (bytes, board) = if rules.repetition.compares_only_boards() {
            let encoded = codec.encode_board(position);
            (encoded.len(), Board::Encoded(encoded))
        } else {
            let key = RepetitionKey::of(rules, position).ok()?;
            (position.size() * size_of::<Option<Piece>>(), Board::Key(key.into()))
        };
        let entry = self.boards[side].entry(board);
        let index = entry.index();
        entry.or_insert_with(|| {
            self.bytes += bytes + BOARD_OVERHEAD_BYTES;
            BoardRecord::default()
        });
        Some(index)
    }
}

/// How many moves back an occurrence may lie, if that is limited.
pub(super) fn horizon(rules: &Rules, position: &Position) -> Option<i32> {
    let slot = rules.counter_slot(rules.repetition.horizon?, rules.turns[position.turn].player);
    Some(position.counters[slot])
}
