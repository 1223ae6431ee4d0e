//! Test oracles: the showcase games' rules, written directly from their descriptions. Nothing here uses `zrf`.
//!
//! They are a crate so that they can be optimised while the tests that call them are not.

mod geometry;
mod gladiatrix;
mod ichess;
mod kung_fu;
mod orthodox;
mod position;
mod wuxia;

pub use geometry::{Square, king_distance, square, square_name};
pub use gladiatrix::Gladiatrix;
pub use ichess::IChess;
pub use kung_fu::KungFu;
pub use position::{Board, Piece, Position, Side, Successor};
pub use wuxia::{Wuxia, can_be_answered};

pub trait Rules: Sync {
    /// The file and title of the sample.
    fn sample(&self) -> (&'static str, &'static str);
    /// The sample's steps that must come before a position is set up.
    fn preliminaries(&self) -> &'static [&'static str] {
        &[]
    }
    /// The rules that a comparison must have seen played, as successors name them.
    fn rare_rules(&self) -> Vec<String>;

    fn contains(&self, square: Square) -> bool;
    fn start(&self) -> Position;
    fn king(&self) -> &'static str {
        "King"
    }
    fn pawn(&self) -> &'static str {
        "Pawn"
    }
    /// White's ranks for pawns: the first, and the one on which they promote.
    fn pawn_ranks(&self) -> (i8, i8);
    fn promotions(&self) -> &'static [&'static str];

    /// The squares on which a piece other than a pawn could capture by an ordinary move.
    fn reach(&self, board: &Board, from: Square, kind: &str) -> Vec<Square>;
    /// The positions after each move, before any test for check.
    fn moves(&self, position: &Position) -> Vec<Successor>;

    fn squares(&self) -> Vec<Square> {
        (0..16).flat_map(|file| (0..16).map(move |rank| (file, rank))).filter(|&s| self.contains(s)).collect()
    }

    fn is_attacked(&self, board: &Board, target: Square, by: Side) -> bool {
        board.iter().filter(|(_, piece)| piece.side == by && piece.frozen_turns == 0).any(|(&from, piece)| {
            if piece.kind == self.pawn() {
                target.1 == from.1 + by.forward() && (target.0 - from.0).abs() == 1
            } else {
                self.reach(board, from, piece.kind).contains(&target)
            }
        })
    }

    fn is_in_check(&self, board: &Board, side: Side) -> bool {
        let mut kings = board.iter().filter(|(_, piece)| (piece.side, piece.kind) == (side, self.king()));
        kings.any(|(&square, _)| self.is_attacked(board, square, side.other()))
    }

    fn legal(&self, position: &Position) -> Vec<Successor> {
        let mut moves = self.moves(position);
        moves.retain(|next| !self.is_in_check(&next.position.board, position.side));
        moves
    }

    /// The winner of a position with no legal move, if it has one.
    fn winner(&self, position: &Position) -> Option<Side> {
        let mated = [position.side.other(), position.side]
            .into_iter()
            .find(|&side| self.is_in_check(&position.board, side));
        mated.map(Side::other)
    }
}

fn names(rules: &[&str], promotions: &[&str]) -> Vec<String> {
    let promotions = promotions.iter().map(|kind| format!("promotion to {kind}"));
    rules.iter().map(ToString::to_string).chain(promotions).collect()
}
