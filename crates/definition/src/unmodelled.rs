//! Rules of the program that a definition was written for, which our engines do not apply.
//!
//! They are kept so that no comparison or conversion passes over them.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;
use zrf_base::diagnostic::Span;
use zrf_rules::{Id, PieceType, UnplayedRules};

use crate::{Definition, PieceId};

/// The rules of a definition that are recorded but not played.
#[derive(Clone, Default)]
pub struct Unmodelled {
    pub move_limit: Option<MoveLimit>,
    /// Set if repetition wins or loses, and the other program identifies positions differently from our engines.
    pub repetition: Option<Span>,
}

/// A draw after this many moves by each side without a capture, a drop, a promotion or a pawn's move.
#[derive(Clone)]
pub struct MoveLimit {
    pub moves: u32,
    /// The halfmove clock at the start.
    pub clock: u32,
    /// For each side, the types that reset the clock by a move which they cannot take back.
    pub pawns: [Vec<PieceId>; 2],
    pub span: Span,
}

impl Definition {
    /// Its unmodelled rules in terms of the `Rules` that it builds, whose players and pieces have its own numbers.
    pub fn unplayed_rules(&self) -> UnplayedRules {
        let reversible_moves = |piece: PieceId| {
            let mut encoding = Encoding::default();
            self.pieces[piece].paths.hash(&mut encoding);
            (!self.only_advances(piece)).then_some(encoding.0)
        };
        let types = |pieces: &Vec<PieceId>| pieces.iter().copied().map(PieceType::from_index).collect();
        let move_limit = self.unmodelled.move_limit.as_ref().map(|limit| zrf_rules::MoveLimit {
            moves: limit.moves,
            clock: limit.clock,
            pawns: limit.pawns.iter().map(types).collect(),
            reversible_moves: (0..self.pieces.len()).map(reversible_moves).collect(),
            span: limit.span.clone(),
        });
        UnplayedRules { move_limit, repetition: self.unmodelled.repetition.clone() }
    }
}

/// Keeps all the bytes that a value feeds to a hasher, so that no two values can collide.
#[derive(Default)]
struct Encoding(Vec<u8>);

impl Hasher for Encoding {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    fn finish(&self) -> u64 {
        FxBuildHasher.hash_one(&self.0)
    }
}
