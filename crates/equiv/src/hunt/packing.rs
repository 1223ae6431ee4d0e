//! Pairs of positions as few bytes, without what no rule can read.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use zrf_rules::{
    Goal, Id,
    interpreter::{Chain, Piece, Position},
};

use super::lockstep::{Lockstep, Pair};

#[derive(Clone)]
pub(super) struct Packer {
    pieces: IndexSet<Option<Piece>, FxBuildHasher>,
    sizes: [usize; 2],
    keeps_last_move: bool,
    keeps_taken: bool,
}

fn number(id: Option<impl Id>) -> usize {
    id.map_or(0, |id| id.index() + 1)
}

fn id<I: Id>(number: usize) -> Option<I> {
    number.checked_sub(1).map(I::from_index)
}

/// Seven bits to a byte, and the eighth says that more follow.
fn put(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

impl Packer {
    pub fn new(lockstep: &Lockstep) -> Self {
        let mut leaves = lockstep.rules().into_iter().flat_map(|rules| rules.goal_leaves());
        Self {
            pieces: IndexSet::default(),
            sizes: lockstep.rules().map(|rules| rules.board.size()),
            keeps_last_move: lockstep.reads_last_move,
            keeps_taken: leaves.any(|(_, leaf)| matches!(leaf, Goal::Captured(_))),
        }
    }

    pub fn pack(&mut self, pair: &Pair) -> Box<[u8]> {
        let mut bytes = Vec::new();
        let mut put = |number: usize| put(&mut bytes, number);
        for position in pair {
            let Position { squares, stores, turn, chain, last_from, last_to, last_mover, taken } = position;
            squares.values().for_each(|&piece| put(self.pieces.insert_full(piece).0));
            put(stores.len());
            stores.iter().for_each(|(&(owner, kind), &n)| {
                [owner.index(), kind.index(), n as usize].into_iter().for_each(&mut put)
            });
            put(*turn);
            put(number(chain.map(|chain| chain.square)));
            put(number(chain.and_then(|chain| chain.move_type)));
            [last_from, last_to]
                .into_iter()
                .for_each(|end| put(number(end.filter(|_| self.keeps_last_move))));
            put(number(*last_mover));
            let mut taken: Vec<_> = taken
                .iter()
                .filter(|_| self.keeps_taken)
                .map(|&p| self.pieces.insert_full(Some(p)).0)
                .collect();
            taken.sort_unstable();
            taken.dedup();
            put(taken.len());
            taken.into_iter().for_each(&mut put);
        }
        bytes.into()
    }

    /// What counts for repetition in a position.
    pub fn pack_board(&mut self, position: &Position) -> Box<[u8]> {
        let mut bytes = Vec::new();
        position.squares.values().for_each(|&piece| put(&mut bytes, self.pieces.insert_full(piece).0));
        put(&mut bytes, position.turn);
        bytes.into()
    }

    pub fn unpack(&self, bytes: &[u8]) -> Pair {
        let mut numbers = bytes.split_inclusive(|byte| byte & 0x80 == 0);
        let mut next = || {
            numbers
                .next()
                .into_iter()
                .flatten()
                .rev()
                .fold(0, |all, byte| all << 7 | usize::from(byte & 0x7F))
        };
        self.sizes.map(|size| Position {
            squares: (0..size).map(|_| self.pieces[next()]).collect(),
            stores: (0..next())
                .map(|_| ((Id::from_index(next()), Id::from_index(next())), next() as u32))
                .collect(),
            turn: next(),
            chain: match (id(next()), id(next())) {
                (Some(square), move_type) => Some(Chain { square, move_type, steps: 1 }),
                (None, _) => None,
            },
            last_from: id(next()),
            last_to: id(next()),
            last_mover: id(next()),
            taken: (0..next()).filter_map(|_| self.pieces[next()]).collect(),
        })
    }
}
