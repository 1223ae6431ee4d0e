//! Goals that need the same sort of piece on each of some squares, such as lines, as bitboard masks.

use std::ops::Range;

use indexmap::IndexMap;
use zrf_rules::{EndConditionId, Occupant, Player, Rules, Square, Table, interpreter::Piece};

use super::{
    bitboard::{Bitboard, WideBitboard},
    board::Board,
    piece_index, piece_index_count,
};

/// Short lists of masks are padded to one length, since the end of a loop of another length is mispredicted.
const MOST_PADDED_WORDS: usize = 16;

/// An end condition as it applies to one player.
pub type PlayerGoal = (EndConditionId, Player);

/// For each goal and each occupant, the sets of squares that the occupant has to fill.
pub type ShapeList = IndexMap<(PlayerGoal, Occupant), Vec<WideBitboard>>;

/// The shapes of one goal and one occupant.
struct Group {
    goal: PlayerGoal,
    /// The piece indices that match the occupant.
    members: Vec<usize>,
    /// For each square, the indices of the masks that have it.
    through: Table<Square, Range<u32>>,
}

#[derive(Default)]
pub struct Shapes<const N: usize> {
    groups: Vec<Group>,
    /// For each piece index, the groups of which it is a member. It is empty if there is no group.
    groups_of: Vec<Vec<usize>>,
    masks: Vec<Bitboard<N>>,
}

impl<const N: usize> Shapes<N> {
    /// No occupant may be negated.
    #[cold]
    pub fn new(rules: &Rules, list: ShapeList) -> Self {
        let mut shapes = Self::default();
        for ((goal @ (_, player), occupant), masks) in list {
            let pieces = rules
                .roles
                .ids()
                .flat_map(|owner| rules.pieces.ids().map(move |kind| Piece::new(rules, owner, kind)));
            let matching = pieces.filter(|&piece| occupant.matches(Some(piece), player));
            let members: Vec<_> = matching.map(|piece| piece_index(rules, piece.owner, piece.kind)).collect();
            // An empty square has the index after the last.
            shapes.groups_of.resize(piece_index_count(rules) + 1, Vec::new());
            members.iter().for_each(|&member| shapes.groups_of[member].push(shapes.groups.len()));

            let mut by_square = Table::<Square, _>::filled(rules.board.size(), Vec::new());
            for mask in masks {
                mask.for_each(|square| by_square[square].push(mask.resized()));
            }
            let longest =
                by_square.values().map(Vec::len).max().filter(|&longest| longest * N <= MOST_PADDED_WORDS);
            let mut store = |masks: &Vec<_>| {
                let first = shapes.masks.len() as u32;
                shapes.masks.extend(masks.iter().cycle().take(longest.unwrap_or(masks.len())));
                first..shapes.masks.len() as u32
            };
            let through = by_square.values().map(&mut store).collect();
            shapes.groups.push(Group { goal, members, through });
        }
        shapes
    }

    /// Whether a shape of a wanted goal is complete, of those that have a square from the journal's entries after `since`.
    #[inline(always)]
    pub fn is_any_complete(
        &self,
        board: &Board<N>,
        since: usize,
        is_wanted: impl Fn(PlayerGoal) -> bool,
    ) -> bool {
        if self.groups.is_empty() {
            return false;
        }
        for &(square, _) in &board.mailbox.journal[since..] {
            for &group in &self.groups_of[board.mailbox.info_at(square).piece_index as usize] {
                let Group { goal, members, through } = &self.groups[group];
                let filled =
                    members.iter().fold(Bitboard::EMPTY, |all, &member| all | board.by_piece_index[member]);
                let masks = &self.masks[through[square].start as usize..through[square].end as usize];
                // Without a branch for each mask, since nearly all are incomplete.
                let is_complete =
                    masks.iter().fold(false, |is_any, &mask| is_any | (mask & !filled).is_empty());
                if is_complete && is_wanted(*goal) {
                    return true;
                }
            }
        }
        false
    }
}
