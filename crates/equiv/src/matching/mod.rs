//! Which player, square and piece type of one rule set stands for which of the other, and how to guess that.
//!
//! Guessing is approximate graph isomorphism. `facts` turns a rule set into a hypergraph without names, `refinement`
//! colours two such graphs together, and `matcher` breaks the remaining ties. Nothing here is trusted: a matching is a
//! hypothesis for the prover and the counterexample search.

mod block_facts;
mod control_flow;
mod facts;
mod geometry;
mod goal_facts;
mod groups;
mod matcher;
mod overrides;
mod refinement;

use zrf_rules::{
    Attribute, Id, MoveType, Names, PieceType, Player, Rules, Square,
    interpreter::{Outcome, Piece},
};

pub(crate) use self::matcher::Matcher;
pub use self::{
    groups::{Group, Groups},
    overrides::{MatchingOverrides, OverrideConflict},
};
use crate::{SIDES, Side};

/// A square of the product of both boards, or *place* for short: a matched pair of squares, or a square of one side
/// that has no counterpart.
pub(crate) type ProductSquare = Group<Square>;

/// The correspondence between the names of two rule sets.
#[derive(Clone, PartialEq)]
pub struct Matching {
    /// The players, one to one.
    pub players: Groups<Player>,
    /// The squares, one to one. What stands on a square without a counterpart is hidden state.
    pub squares: Groups<Square>,
    /// The piece types. Several of one side may be merged into one group: a file may have a type `UnmovedRook` where
    /// the other has an attribute. Which member of its group a piece is, is hidden state.
    pub pieces: Groups<PieceType>,
    /// The piece types as they were first paired, before any were merged.
    pub pieces_before_merging: Groups<PieceType>,
    /// The attributes, one to one.
    pub attributes: Groups<Attribute>,
    /// The move types, one to one.
    pub move_types: Groups<MoveType>,
}

/// Some players. Each side has at most 64, so there are at most 128 groups.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PlayerSet(u128);

impl PlayerSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    pub fn only(player: Group<Player>) -> Self {
        Self(1 << player.index())
    }

    pub fn contains(self, player: Group<Player>) -> bool {
        self.0 & Self::only(player).0 != 0
    }

    pub fn add_all(&mut self, others: Self) {
        self.0 |= others.0;
    }
}

/// An outcome in terms that both rule sets share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum MatchedOutcome {
    Draw,
    Win(PlayerSet),
    Loss(PlayerSet),
}

impl Matching {
    /// Pairs all that has the same name in both rule sets.
    pub fn by_name(rules: [&Rules; 2]) -> Self {
        fn pair_names<I: Id + PartialEq>([a, b]: [&Names<I>; 2]) -> Groups<I> {
            Groups::new([a.len(), b.len()], a.ids().filter_map(|id| Some([id, b.get(&a[id])?])))
        }
        let names = rules.map(|rules| &rules.names);
        let pieces = pair_names(names.map(|names| &names.pieces));
        Self {
            players: pair_names(names.map(|names| &names.players)),
            squares: pair_names(names.map(|names| &names.squares)),
            pieces_before_merging: pieces.clone(),
            pieces,
            attributes: pair_names(names.map(|names| &names.attributes)),
            move_types: pair_names(names.map(|names| &names.move_types)),
        }
    }

    pub(crate) fn empty() -> Self {
        Self {
            players: Groups::new([0, 0], []),
            squares: Groups::new([0, 0], []),
            pieces: Groups::new([0, 0], []),
            pieces_before_merging: Groups::new([0, 0], []),
            attributes: Groups::new([0, 0], []),
            move_types: Groups::new([0, 0], []),
        }
    }

    pub(crate) fn matched_outcome(&self, side: Side, rules: &Rules, outcome: &Outcome) -> MatchedOutcome {
        let player = |name: &str| {
            let team = rules
                .teams
                .iter()
                .filter(|team| team.name == name)
                .flat_map(|team| team.members.iter().copied());
            let mut players = PlayerSet::NONE;
            for player in team.chain(rules.names.players.get(name)) {
                players.add_all(PlayerSet::only(self.players.of(side, player)));
            }
            players
        };
        match outcome {
            Outcome::Draw => MatchedOutcome::Draw,
            Outcome::Win(name) => MatchedOutcome::Win(player(name)),
            Outcome::Loss(name) => MatchedOutcome::Loss(player(name)),
        }
    }

    /// A piece without its hidden state, in terms that both rule sets share.
    pub(crate) fn visible_piece(&self, side: Side, piece: Piece) -> (Group<Player>, Group<PieceType>) {
        (self.players.of(side, piece.owner), self.pieces.of(side, piece.kind))
    }

    pub(crate) fn same_visible_piece(&self, pieces: [Option<Piece>; 2]) -> bool {
        let [a, b] = SIDES.map(|side| pieces[side].map(|piece| self.visible_piece(side, piece)));
        a == b
    }

    /// Translates one side's attribute bits into A's numbering, and drops those without a counterpart.
    pub(crate) fn shared_attributes(&self, side: Side, bits: u64) -> u64 {
        let set = self.attributes.pairs().filter(|pair| bits >> pair[side].index() & 1 == 1);
        set.fold(0, |shared, pair| shared | 1 << pair[Side::A].index())
    }

    /// Whether two restrictions to a move type match. `None` is no restriction.
    pub(crate) fn same_move_type(&self, move_types: [Option<MoveType>; 2]) -> bool {
        let [a, b] = SIDES.map(|side| move_types[side].map(|move_type| self.move_types.of(side, move_type)));
        a == b
    }

    pub(crate) fn has_merged_types(&self) -> bool {
        self.pieces.all().any(|group| SIDES.iter().any(|&side| self.pieces.members(group, side).len() > 1))
    }

    /// Unites the groups of the two types of each pair.
    pub(crate) fn merge_piece_types(&mut self, pairs: &[[PieceType; 2]]) {
        self.pieces = self.pieces.regrouped(self.pieces.pairs().chain(pairs.iter().copied()));
    }

    /// The same matching, but the squares of each other pair are left without a counterpart.
    pub(crate) fn keeping_squares(&self, is_kept: impl Fn([Square; 2]) -> bool) -> Self {
        let squares = self.squares.regrouped(self.squares.pairs().filter(|&pair| is_kept(pair)));
        Self { squares, ..self.clone() }
    }
}
