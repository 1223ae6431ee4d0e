//! What FEN and UCI need to know of a game besides its rules.

use std::collections::BTreeMap;

use crate::{Definition, PieceId, Vector, Zone};

/// The name of the counter that says how many walls must stand on the board, if a game has one.
pub const WALL_COUNTER: &str = "walls";

/// How Fairy-Stockfish writes the positions and moves of a variant. No rule reads it, and the default suits any game
/// that was not read from an ini.
#[derive(Clone, Default)]
pub struct Notation {
    /// What a `+` makes of each piece that promotes as in shogi.
    pub promoted_types: BTreeMap<PieceId, PieceId>,
    /// Further capital letters that a FEN may use for a piece.
    pub synonyms: Vec<(char, PieceId)>,
    pub hands: HandNotation,
    /// The order of the pieces in a hand, if it is not their own.
    pub hand_order: Vec<PieceId>,
    /// Castling rights are the files of the partners, and a castling is a move onto the partner.
    pub is_chess960: bool,
    /// The squares whose unmoved pieces the castling field lists by file.
    pub gates: Zone,
    /// The moves that expose a piece to capture en passant, where that capture is written as paths.
    pub double_steps: Vec<DoubleStep>,
    /// A pass is the move of a piece to its own square, and not `0000`.
    pub passes_with_piece: bool,
    /// The type that makes that move, if the side has one.
    pub passing_piece: Option<PieceId>,
    /// A player either moves or builds a wall.
    pub has_walls_as_moves: bool,
}

/// When a FEN shows the hands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum HandNotation {
    /// If they hold something, or captures go into them.
    #[default]
    IfHeld,
    Always,
    /// Never, since they only stand for a supply that does not run out.
    Unlimited,
}

/// A move of several steps along a line.
#[derive(Clone, Copy)]
pub struct DoubleStep {
    pub piece: PieceId,
    pub step: Vector,
    pub length: i32,
}

impl Definition {
    /// The directions in which a piece passes squares where it can be captured en passant, each with the most steps.
    pub fn en_passant_lines(&self, piece: PieceId) -> Vec<(Vector, usize)> {
        let listed = self.notation.double_steps.iter().filter(|double_step| double_step.piece == piece);
        let mut lines: Vec<_> =
            listed.map(|double_step| (double_step.step, double_step.length as usize)).collect();
        if !self.pieces[piece].en_passant.is_empty() {
            lines.extend(self.double_steps().into_iter().map(|(step, (length, _))| (step, length.into())));
        }
        lines
    }

    /// The piece that a FEN shows as `*`: the first that cannot be captured, has no move and belongs to no player.
    pub fn wall(&self) -> Option<PieceId> {
        (0..self.pieces.len()).find(|&id| {
            let piece = &self.pieces[id];
            let is_owned = piece.starts_in_hand()
                || self.setup.values().any(|&(owner, own)| own == id && owner.is_some());
            piece.is_immune && piece.paths.is_empty() && !is_owned
        })
    }
}
