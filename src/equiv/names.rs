//! A matching by name.

use super::{Comparison, Groups, SIDES, Side};
use crate::ir::{Id, Names};

/// The players, squares and piece types of a [`Matching`](super::Matching), by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedMatching<'r> {
    /// Every player.
    pub players: Vec<NamedGroup<'r>>,
    /// Every square, but for killed ones without a counterpart.
    pub squares: Vec<NamedGroup<'r>>,
    /// Every piece type, but for those that are known never to come onto the board.
    pub pieces: Vec<NamedGroup<'r>>,
}

/// Names that stand for each other. One list is empty for what has no counterpart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedGroup<'r> {
    /// The names in A. Only piece types can have several.
    pub a: Vec<&'r str>,
    /// The names in B.
    pub b: Vec<&'r str>,
}

impl Comparison {
    /// The matching that the verdict is about.
    pub fn named_matching(&self) -> NamedMatching<'_> {
        let (matching, rules) = (&self.matching, self.rules());
        let is_live_square = |side: Side, square| {
            matching.squares.shared(side, square).is_some() || rules[side].board.is_live(square)
        };
        let is_live_piece =
            |side: Side, kind| self.live_piece_types[side].as_ref().is_none_or(|live| live.contains(&kind));
        NamedMatching {
            players: name_groups(&matching.players, rules.map(|rules| &rules.names.players), &|_, _| true),
            squares: name_groups(&matching.squares, rules.map(|rules| &rules.names.squares), &is_live_square),
            pieces: name_groups(&matching.pieces, rules.map(|rules| &rules.names.pieces), &is_live_piece),
        }
    }
}

fn name_groups<'r, I: Id + PartialEq>(
    groups: &Groups<I>,
    names: [&'r Names<I>; 2],
    is_listed: &dyn Fn(Side, I) -> bool,
) -> Vec<NamedGroup<'r>> {
    let mut named = Vec::new();
    for group in groups.all() {
        let [a, b]: [Vec<_>; 2] = SIDES.map(|side| {
            let members = groups.members(group, side).iter().filter(|&&id| is_listed(side, id));
            members.map(|&id| &names[side][id]).collect()
        });
        if !a.is_empty() || !b.is_empty() {
            named.push(NamedGroup { a, b });
        }
    }
    named
}
