//! A compact encoding of pairs of positions, for the visited set of the exhaustive search.
//!
//! It is a sequence of LEB128 numbers. It leaves out what no rule of either side reads, so that positions which differ
//! only in that count as one. Apart from that it is exact: it is no hash.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use zrf_rules::{
    Goal, Id, MoveFacts,
    interpreter::{Chain, Piece, Position},
};

use super::lockstep::{Lockstep, PositionPair};
use crate::observed::Observed;

const CONTINUATION_BIT: u8 = 0x80;

#[derive(Clone)]
pub(super) struct PositionCodec {
    /// The contents of a square are encoded as their index in this.
    contents: IndexSet<Option<Piece>, FxBuildHasher>,
    /// And so is the first step of a chain.
    first_steps: IndexSet<Option<MoveFacts>, FxBuildHasher>,
    board_sizes: [usize; 2],
    keeps_last_move: bool,
    keeps_captured: bool,
    /// Whether it matters how many of each piece were captured.
    counts_captured: bool,
}

impl PositionCodec {
    pub fn new(lockstep: &Lockstep) -> Self {
        let counts_captured = lockstep.rules().into_iter().any(|rules| Observed::of(rules).captures);
        let mut goals = lockstep.rules().into_iter().flat_map(|rules| rules.goal_leaves());
        Self {
            contents: IndexSet::default(),
            first_steps: IndexSet::default(),
            counts_captured,
            board_sizes: lockstep.rules().map(|rules| rules.board.size()),
            keeps_last_move: lockstep.reads_last_move,
            keeps_captured: counts_captured || goals.any(|(_, goal)| matches!(goal, Goal::Captured(_))),
        }
    }

    pub fn encode(&mut self, pair: &PositionPair) -> Box<[u8]> {
        let mut writer = Writer::default();
        for position in pair {
            self.write_position(&mut writer, position);
        }
        writer.bytes.into()
    }

    /// Only what counts for repetition in ZRF: the board and the turn.
    pub fn encode_board(&mut self, position: &Position) -> Box<[u8]> {
        let mut writer = Writer::default();
        self.write_board(&mut writer, position);
        writer.bytes.into()
    }

    pub fn decode(&self, bytes: &[u8]) -> PositionPair {
        let mut reader = Reader { bytes: bytes.iter() };
        self.board_sizes.map(|size| self.read_position(&mut reader, size))
    }

    fn content_index(&mut self, content: Option<Piece>) -> usize {
        self.contents.insert_full(content).0
    }

    fn write_board(&mut self, writer: &mut Writer, position: &Position) {
        for &content in position.squares.values() {
            writer.number(self.content_index(content));
        }
        writer.number(position.turn);
    }

    fn write_position(&mut self, writer: &mut Writer, position: &Position) {
        // Every field is named, so that a new one cannot be forgotten here.
        let Position {
            squares: _,
            turn: _,
            stores,
            chain,
            last_from,
            last_to,
            last_mover,
            taken,
            first_step,
            counters,
        } = position;
        self.write_board(writer, position);
        writer.number(stores.len());
        for (&(owner, kind), &count) in stores {
            writer.number(owner.index());
            writer.number(kind.index());
            writer.number(count as usize);
        }
        writer.optional_id(chain.map(|chain| chain.square));
        writer.optional_id(chain.and_then(|chain| chain.move_type));
        writer.optional_id(last_from.filter(|_| self.keeps_last_move));
        writer.optional_id(last_to.filter(|_| self.keeps_last_move));
        writer.optional_id(*last_mover);

        let mut captured = Vec::new();
        if self.keeps_captured {
            captured.extend(taken.iter().map(|&piece| self.content_index(Some(piece))));
            captured.sort_unstable();
            if !self.counts_captured {
                captured.dedup();
            }
        }
        writer.number(captured.len());
        captured.into_iter().for_each(|index| writer.number(index));

        writer.number(self.first_steps.insert_full(*first_step).0);
        writer.number(counters.len());
        counters.iter().for_each(|value| writer.number(value.cast_unsigned() as usize));
    }

    fn read_position(&self, reader: &mut Reader, board_size: usize) -> Position {
        Position {
            squares: (0..board_size).map(|_| self.contents[reader.number()]).collect(),
            turn: reader.number(),

            stores: (0..reader.number())
                .map(|_| ((reader.id(), reader.id()), reader.number() as u32))
                .collect(),
            chain: match (reader.optional_id(), reader.optional_id()) {
                (Some(square), move_type) => Some(Chain { square, move_type, steps: 1 }),
                (None, _) => None,
            },
            last_from: reader.optional_id(),
            last_to: reader.optional_id(),
            last_mover: reader.optional_id(),
            taken: (0..reader.number()).filter_map(|_| self.contents[reader.number()]).collect(),
            first_step: self.first_steps[reader.number()],
            counters: (0..reader.number()).map(|_| (reader.number() as u32).cast_signed()).collect(),
        }
    }
}

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
}

impl Writer {
    fn number(&mut self, mut number: usize) {
        while number >= usize::from(CONTINUATION_BIT) {
            self.bytes.push(number as u8 | CONTINUATION_BIT);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn optional_id(&mut self, id: Option<impl Id>) {
        self.number(id.map_or(0, |id| id.index() + 1));
    }
}

struct Reader<'b> {
    bytes: std::slice::Iter<'b, u8>,
}

impl Reader<'_> {
    fn number(&mut self) -> usize {
        let mut number = 0;
        for (index, &byte) in self.bytes.by_ref().enumerate() {
            number |= usize::from(byte & !CONTINUATION_BIT) << (7 * index);
            if byte & CONTINUATION_BIT == 0 {
                break;
            }
        }
        number
    }

    fn id<I: Id>(&mut self) -> I {
        I::from_index(self.number())
    }

    fn optional_id<I: Id>(&mut self) -> Option<I> {
        self.number().checked_sub(1).map(I::from_index)
    }
}
