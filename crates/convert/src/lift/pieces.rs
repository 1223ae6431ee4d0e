//! Guesses which of the source's piece types and attributes are one piece of the definition.
//!
//! ZRF files record that a piece has moved in one of two ways: with an attribute, or by changing it to a second type.
//! Some also have a type for each colour. A definition has one piece for all of these, and knows whether it has moved.

use std::collections::{BTreeMap, BTreeSet};

use zrf_definition::{Board, ORDINARY, Seat, Vector};
use zrf_engine::ground::{Class, Usage};
use zrf_rules::{
    Id, PieceType, Player, Rules, Square,
    interpreter::{Effect, Piece, Position},
};

use super::source_moves::{SourceMove, SourceMoves};
use crate::correspondence::{Correspondence, SourceState};

/// The states of the source that are one piece of the definition.
#[derive(Clone)]
pub(super) struct PieceGroup {
    /// Never empty. A piece for which moving changes nothing has all its states here.
    pub moved: Vec<SourceState>,
    pub unmoved: Vec<SourceState>,
}

impl PieceGroup {
    /// The type that gives the piece its name.
    pub fn main_type(&self) -> PieceType {
        self.moved[0].kind
    }
}

/// The attributes that some move tests, as a bit mask. The others cannot affect play.
pub(super) fn tested_attributes(listed: &SourceMoves) -> u64 {
    let mut mask = 0;
    let of_side_effects = listed.side_effects.values().flat_map(|effect| tested_classes(&effect.cases));
    for class in tested_classes(&listed.moves).chain(of_side_effects) {
        if let Class::Attribute(attribute) = class {
            mask |= 1 << attribute.index();
        }
    }
    mask
}

fn tested_classes(moves: &[SourceMove]) -> impl Iterator<Item = Class> {
    moves.iter().flat_map(|source_move| source_move.branch.classes())
}

/// Groups the states that can occur on the board.
pub(super) struct PieceGrouper<'g> {
    pub rules: &'g Rules,
    pub usage: &'g Usage,
    pub moves: &'g [SourceMove<'g>],
    pub marked_types: &'g BTreeSet<(PieceType, PieceType)>,
    pub board: &'g Board,
    /// Complete but for its piece states, which come from the groups.
    pub correspondence: &'g Correspondence,
}

impl PieceGrouper<'_> {
    /// Without `merge_types`, each group holds states of only one type.
    pub fn groups(&self, merge_types: bool) -> Vec<PieceGroup> {
        let start = Position::start(self.rules);
        let reachable = self.states_of(|square| self.usage.occupancy.contents(square).flatten().collect());
        let initial = self.states_of(|square| Vec::from_iter(start.squares[square]));
        let mut groups = group_by_attributes(&reachable, &initial, &self.changes_of_state());
        self.merge_marked_types(&mut groups);
        if merge_types {
            let mobility = self.mobility_by_type();
            self.merge_successive_types(&mut groups, &mobility, &reachable);
            self.merge_promoted_twins(&mut groups, &mobility);
            if self.rules.sides().count() == 2 {
                self.merge_colours(&mut groups, &mobility);
            }
        }
        groups
    }

    /// Merges the type that a jumped piece has until its chain ends into the one that it had.
    fn merge_marked_types(&self, groups: &mut Vec<PieceGroup>) {
        for &(marked, original) in self.marked_types.iter().filter(|(marked, original)| marked != original) {
            if groups.iter().any(|group| group.main_type() == original) {
                let twins: Vec<_> = groups.extract_if(.., |group| group.main_type() == marked).collect();
                let group = groups.iter_mut().find(|group| group.main_type() == original);
                group
                    .into_iter()
                    .for_each(|group| group.moved.extend(twins.iter().flat_map(|twin| &twin.moved)));
            }
        }
    }

    /// Each state that some move turns into another by setting an attribute, with that other.
    fn changes_of_state(&self) -> BTreeSet<[SourceState; 2]> {
        let mut changes = BTreeSet::new();
        for source_move in self.moves {
            let is_arrival = |square| source_move.legs.iter().any(|&(_, to)| to == square);
            for &(square, effect) in source_move.effects.iter().filter(|&&(square, effect)| {
                matches!(effect, Effect::SetAttribute(..)) && !is_arrival(square)
            }) {
                let pieces = self
                    .usage
                    .occupancy
                    .contents(square)
                    .filter(|&content| source_move.allows(square, content, self.rules));
                changes.extend(pieces.flatten().map(|piece| {
                    [piece, piece.changed(effect, self.rules.roles.len())]
                        .map(|piece| self.correspondence.source_state(piece))
                }));
            }
        }
        changes
    }

    /// The states of these pieces on the board, and of all that can be dropped.
    fn states_of(&self, pieces_on: impl Fn(Square) -> Vec<Piece>) -> BTreeSet<SourceState> {
        let on_board = self.correspondence.squares().flat_map(|(square, _)| pieces_on(square));
        let dropped = self.moves.iter().filter(|drop| drop.is_drop).map(|drop| drop.piece);
        on_board.chain(dropped).map(|piece| self.correspondence.source_state(piece)).collect()
    }

    fn mobility_by_type(&self) -> BTreeMap<PieceType, Mobility> {
        let mut by_type = BTreeMap::<_, Mobility>::new();
        for source_move in self.moves.iter().filter(|source_move| !source_move.is_drop) {
            let (piece, from, to) = (source_move.piece, source_move.start, source_move.legs[0].1);
            let mobility = by_type.entry(piece.kind).or_default();
            let kind = self.correspondence.move_kinds.get(&source_move.block.move_type);
            if kind.is_some_and(|kind| &**kind == ORDINARY) {
                mobility.targets.entry((piece.owner, from)).or_default().insert(to);
                mobility.becomes.extend(forced_type_after(source_move));
            } else {
                mobility.special_moves.insert((from, to));
            }
        }
        by_type
    }

    /// Merges each type into the one that it turns into by moving, if the two move alike.
    fn merge_successive_types(
        &self,
        groups: &mut Vec<PieceGroup>,
        mobility: &BTreeMap<PieceType, Mobility>,
        reachable: &BTreeSet<SourceState>,
    ) {
        let has_one_state = |kind| reachable.iter().filter(|state| state.kind == kind).count() == 1;
        let is_promoted_to =
            |kind| mobility.iter().any(|(&other, its)| other != kind && its.becomes.contains(&kind));
        let is_tested = |kind| tested_classes(self.moves).any(|class| class == Class::Type(kind));
        for (&before, its) in mobility.iter().filter(|(kind, _)| has_one_state(**kind)) {
            let is_successor = |&after: &PieceType| {
                after != before
                    && has_one_state(after)
                    && mobility.get(&after).is_some_and(|later| its.may_precede(before, later))
            };
            let Some(after) = its.becomes.iter().copied().find(is_successor) else { continue };
            let from =
                groups.iter().position(|group| group.main_type() == before && group.unmoved.is_empty());
            let into = groups.iter().position(|group| group.main_type() == after);
            let Some((from, into)) = from.zip(into) else { continue };

            let states = groups[from].moved.clone();
            if its.is_same_as(&mobility[&after]) && !is_tested(before) && !is_tested(after) {
                groups[into].moved.extend(states);
            } else if groups[into].unmoved.is_empty() && !is_promoted_to(before) {
                groups[into].unmoved = states;
            } else {
                continue;
            }
            groups.remove(from);
        }
    }

    /// A crazyhouse has a second type for each piece that a pawn has become, which is a pawn again when it is captured.
    /// If that is so of all types that change in the hand, merges each with the type that it moves like.
    fn merge_promoted_twins(&self, groups: &mut Vec<PieceGroup>, mobility: &BTreeMap<PieceType, Mobility>) {
        let demotion = |group: &PieceGroup| {
            let kind = group.main_type();
            self.rules.pieces[kind].captured_as.first().map(|rule| rule.piece).filter(|&held| held != kind)
        };
        let (promoted, mut others): (Vec<_>, Vec<_>) =
            groups.iter().cloned().partition(|group| demotion(group).is_some());
        for group in &promoted {
            let moves_alike = |other: &&mut PieceGroup| {
                let both = mobility.get(&group.main_type()).zip(mobility.get(&other.main_type()));
                both.is_some_and(|(own, others)| own.is_same_as(others))
            };
            match others.iter_mut().find(moves_alike) {
                Some(twin) if demotion(group) == demotion(&promoted[0]) => {
                    twin.moved.extend(group.moved.iter().chain(&group.unmoved))
                }
                _ => return,
            }
        }
        *groups = others;
    }

    /// Merges a piece that only South has with one that only North has, if no other piece looks like them.
    fn merge_colours(&self, groups: &mut Vec<PieceGroup>, mobility: &BTreeMap<PieceType, Mobility>) {
        let mut south = 0;
        while south < groups.len() {
            let wanted = self.signature(&groups[south], Seat::South, mobility);
            let matches = |seat| -> Vec<usize> {
                let is_match = |&index: &usize| {
                    wanted.is_some() && self.signature(&groups[index], seat, mobility) == wanted
                };
                (0..groups.len()).filter(is_match).collect()
            };
            if let ([_], &[north]) = (&matches(Seat::South)[..], &matches(Seat::North)[..]) {
                let PieceGroup { moved, unmoved } = groups[north].clone();
                groups[south].moved.extend(moved);
                groups[south].unmoved.extend(unmoved);
                groups.remove(north);
            } else {
                south += 1;
            }
        }
    }

    /// `None` unless the group is a single type that only this seat moves.
    fn signature(
        &self,
        group: &PieceGroup,
        seat: Seat,
        mobility: &BTreeMap<PieceType, Mobility>,
    ) -> Option<Signature> {
        let [SourceState { kind, .. }] = group.moved[..] else { return None };
        let (player, cells) = (self.correspondence.seats[seat], &self.correspondence.cells);
        let mut offsets = BTreeSet::new();
        for (&(owner, from), targets) in &mobility.get(&kind)?.targets {
            if owner != player {
                return None;
            }
            for &to in targets {
                offsets.insert(self.board.as_seen_by(self.board.offset(cells[from]?, cells[to]?)?, seat));
            }
        }
        if offsets.is_empty() {
            return None;
        }
        let is_royal = self.rules.roles[player].royal.contains(&kind);
        Some(Signature { offsets, unmoved_states: group.unmoved.len(), is_royal })
    }
}

/// A type with one state at the start and one later is a piece before and after it moves, unless it can change back.
/// Any other state is a piece of its own.
fn group_by_attributes(
    reachable: &BTreeSet<SourceState>,
    initial: &BTreeSet<SourceState>,
    changes: &BTreeSet<[SourceState; 2]>,
) -> Vec<PieceGroup> {
    let mut groups = Vec::new();
    let states: Vec<_> = reachable.iter().copied().collect();
    for of_one_type in states.chunk_by(|a, b| a.kind == b.kind) {
        let (unmoved, moved): (Vec<_>, Vec<_>) =
            of_one_type.iter().partition(|&state| initial.contains(state));
        if unmoved.len() == 1 && moved.len() == 1 && !changes.contains(&[moved[0], unmoved[0]]) {
            groups.push(PieceGroup { moved, unmoved });
        } else {
            groups.extend(
                of_one_type.iter().map(|&state| PieceGroup { moved: vec![state], unmoved: Vec::new() }),
            );
        }
    }
    groups
}

/// The type of the piece after the move, unless the player has a choice.
fn forced_type_after(source_move: &SourceMove) -> Option<PieceType> {
    let target = source_move.legs[0].1;
    let last_change = source_move.effects.iter().rev().find_map(|&(square, effect)| match effect {
        Effect::ChangeType(kind) | Effect::Create(_, kind) if square == target => Some(kind),
        _ => None,
    });
    match source_move.promotions[..] {
        [_, _, ..] => None,
        // With several legs, it is the last piece to move that promotes.
        [promotion] if source_move.legs.len() == 1 => Some(promotion),
        _ => last_change.or(Some(source_move.piece.kind)),
    }
}

/// What two types must share to be taken for the two colours of one piece.
#[derive(PartialEq)]
struct Signature {
    /// Of all its ordinary moves, as its owner sees them.
    offsets: BTreeSet<Vector>,
    unmoved_states: usize,
    is_royal: bool,
}

/// Where a piece type can go, whatever the conditions.
#[derive(Default)]
struct Mobility {
    /// The targets of its ordinary moves, by owner and origin.
    targets: BTreeMap<(Player, Square), BTreeSet<Square>>,
    /// The origin and target of each of its other moves.
    special_moves: BTreeSet<(Square, Square)>,
    /// The types that its ordinary moves leave it as, where there is no choice.
    becomes: BTreeSet<PieceType>,
}

impl Mobility {
    /// Whether `own_type` may be an earlier state of the other: it has the same moves. If every move changes its type,
    /// it may have more, such as a pawn's double step.
    fn may_precede(&self, own_type: PieceType, later: &Self) -> bool {
        let mut shared = self
            .targets
            .iter()
            .filter_map(|(origin, own)| Some((own, later.targets.get(origin)?)))
            .peekable();
        if self.becomes.contains(&own_type) {
            shared.peek().is_some() && shared.all(|(own, later)| own == later)
        } else {
            shared.all(|(own, later)| own.is_superset(later))
        }
    }

    /// Whether both can stand on some square, and it has the other's moves and no more wherever both can.
    fn is_same_as(&self, other: &Self) -> bool {
        let mut shared = self
            .targets
            .iter()
            .filter_map(|(origin, own)| Some((own, other.targets.get(origin)?)))
            .peekable();
        shared.peek().is_some()
            && shared.all(|(own, other)| own == other)
            && self.special_moves.is_subset(&other.special_moves)
    }
}
