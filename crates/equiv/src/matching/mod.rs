//! Which player, square and piece of one rule set stands for which of the other.

mod candidates;
mod code_facts;
mod facts;
mod geometry;
mod groups;
mod outline;
mod refine;

use zrf_rules::{
    Attribute, Id, MoveType, PieceType, Player, Rules, Square,
    interpreter::{Outcome, Piece},
};

pub(super) use self::candidates::Matcher;
pub use self::groups::{Group, Groups};
use super::{SIDES, Side};

/// A square of one rule set, or a matched pair of squares.
pub type Place = Group<Square>;

#[derive(Clone, PartialEq)]
pub struct Matching {
    pub players: Groups<Player>,
    pub squares: Groups<Square>,
    /// The only kind whose groups may hold several of one side: twin types that differ in hidden state.
    pub pieces: Groups<PieceType>,
    /// The types as first paired, before any twins joined them.
    pub namesakes: Groups<PieceType>,
    pub attributes: Groups<Attribute>,
    pub move_types: Groups<MoveType>,
}

/// The pairs that the user insists on.
#[derive(Default)]
pub struct Pins {
    pub players: Vec<[Player; 2]>,
    pub squares: Vec<[Square; 2]>,
    pub pieces: Vec<[PieceType; 2]>,
    /// Squares that are to stay without a counterpart.
    pub left_out: [Vec<Square>; 2],
}

/// An outcome in terms that both rule sets share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    Draw,
    Win(Option<Group<Player>>),
    Loss(Option<Group<Player>>),
}

impl Matching {
    /// It says nothing of anything.
    pub(super) fn empty() -> Self {
        Self {
            players: Groups::new([0, 0], []),
            squares: Groups::new([0, 0], []),
            pieces: Groups::new([0, 0], []),
            namesakes: Groups::new([0, 0], []),
            attributes: Groups::new([0, 0], []),
            move_types: Groups::new([0, 0], []),
        }
    }

    pub(super) fn finish(&self, side: Side, rules: &Rules, outcome: &Outcome) -> Finish {
        let seat = |name: &str| rules.names.players.get(name).map(|player| self.players.of(side, player));
        match outcome {
            Outcome::Draw => Finish::Draw,
            Outcome::Win(name) => Finish::Win(seat(name)),
            Outcome::Loss(name) => Finish::Loss(seat(name)),
        }
    }

    /// A piece as both rule sets see it, which is without its hidden state.
    pub(super) fn look(&self, side: Side, piece: Piece) -> (Group<Player>, Group<PieceType>) {
        (self.players.of(side, piece.owner), self.pieces.of(side, piece.kind))
    }

    pub(super) fn look_alike(&self, pieces: [Option<Piece>; 2]) -> bool {
        let [a, b] = SIDES.map(|side| pieces[side].map(|piece| self.look(side, piece)));
        a == b
    }

    /// A side's attribute bits as a set of the matched attributes.
    pub(super) fn shared_attributes(&self, side: Side, bits: u64) -> u64 {
        let set = self.attributes.pairs().filter(|pair| bits >> pair[side].index() & 1 == 1);
        set.fold(0, |shared, pair| shared | 1 << pair[Side::A].index())
    }

    /// Whether two limits on the type of a move are the same. `None` is no limit.
    pub(super) fn is_same_filter(&self, only: [Option<MoveType>; 2]) -> bool {
        let [a, b] = SIDES.map(|side| only[side].map(|only| self.move_types.of(side, only)));
        a == b
    }

    pub(super) fn join_pieces(&mut self, twins: &[[PieceType; 2]]) {
        self.pieces = self.pieces.regrouped(self.pieces.pairs().chain(twins.iter().copied()));
    }

    pub(super) fn keeping_squares(&self, is_kept: impl Fn([Square; 2]) -> bool) -> Self {
        let squares = self.squares.regrouped(self.squares.pairs().filter(|&pair| is_kept(pair)));
        Self { squares, ..self.clone() }
    }
}
