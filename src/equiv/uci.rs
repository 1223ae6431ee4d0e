//! A counterexample in FEN and UCI, so that it can be checked in Fairy-Stockfish.

use super::{Comparison, Counterexample, Mismatch, SIDES, Side};
use crate::{
    Budget, Move,
    formats::{FenUciCodec, Format},
    ir::interpreter::Piece,
};

/// A counterexample in the notation of the side that was read from a Fairy-Stockfish `variants.ini`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UciCounterexample {
    /// The moves from the start position.
    pub moves: Vec<String>,
    /// The position that they lead to.
    pub fen: String,
    /// The move that only one side has there, if that is the mismatch and UCI can express it.
    pub unmatched_move: Option<String>,
}

impl Comparison {
    /// One of this comparison's counterexamples in FEN and UCI. `None` unless a side was read from a `variants.ini`.
    pub fn uci(&self, counterexample: &Counterexample) -> Option<UciCounterexample> {
        let is_ini = |&side: &Side| {
            Format::of_file(&self.rules[side].source().file_name) == Some(Format::FairyStockfish)
        };
        let ini_side = SIDES.into_iter().find(is_ini)?;
        // An ini is a definition, whose codec takes no time to make.
        let codec = FenUciCodec::new(&self.rules[ini_side], Budget::UNLIMITED).ok()?;
        let game = self.game(counterexample, ini_side);
        let unmatched_move = match &counterexample.mismatch {
            Mismatch::Move { side, step, .. } if *side == ini_side => Some(codec.uci(game.position(), step)),
            Mismatch::Move { side, step, .. } => self.translate_step(&codec, *side, step),
            _ => None,
        };
        Some(UciCounterexample { moves: codec.uci_history(&game), fen: codec.fen(&game), unmatched_move })
    }

    /// Writes a step of `side` in the notation of the other side, which has no such step, by way of the matching.
    fn translate_step(&self, codec: &FenUciCodec, side: Side, step: &Move) -> Option<String> {
        let (matching, leg) = (&self.matching, step.primary_leg()?);
        let square_name = |square| Some(codec.square_name(matching.squares.counterpart(side, square)?));
        let mut text = square_name(leg.from?)? + &square_name(leg.to)?;
        let owner = matching.players.counterpart(side, leg.piece.owner)?;
        let new_kind = step.kind_on_arrival(leg);
        if matching.pieces.of(side, new_kind) != matching.pieces.of(side, leg.piece.kind) {
            let promoted =
                Piece::new(&self.rules[side.other()], owner, matching.pieces.counterpart(side, new_kind)?);
            text.push(codec.promotion_letter(promoted)?);
        }
        Some(text)
    }
}
