//! The reserves: the pieces off the board, which drops, gating and recycled promotions draw on.
//!
//! The proof does not track their counts. It shows that those which a rule reads start equal, and that each pair of
//! moves changes them equally, so they stay equal. In the same way each pair captures the same of the pieces that a
//! goal `captured` names. The set of reserves that can hold a piece is over-approximated.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use zrf_rules::{
    Goal, Options, PieceType, Player, Rules,
    interpreter::{Piece, Position},
};

use super::hands;
use crate::{
    SIDES, Side, Topic,
    matching::{Group, Matching},
    observed::{Observed, has_hands},
    proof::{
        moves::{Event, EventKind, SymbolicMove},
        obligations::Obligations,
        symbolic::{Bit, Content, SymbolicPiece, SymbolicState},
    },
};

/// An owner and a type, in terms that both sides share.
pub type VisiblePiece = (Group<Player>, Group<PieceType>);

pub struct Reserves {
    are_read: bool,
    /// If any reserve is read, the types whose reserves may be. The others are hidden state.
    read_types: Vec<Group<PieceType>>,
    /// For each side, whether captures go to the hand.
    has_hands: [bool; 2],
    initial_counts: [BTreeMap<(Player, PieceType), u32>; 2],
    /// The reserves that can ever hold a piece.
    possible: [BTreeSet<(Player, PieceType)>; 2],
    /// What captures return to the reserves.
    recycled: IndexSet<(Side, SymbolicPiece)>,
    /// The pieces that a goal `captured` names.
    capture_goals: BTreeSet<VisiblePiece>,
}

impl Reserves {
    pub fn new(rules: [&Rules; 2], matching: &Matching) -> Self {
        let reads_every_reserve = |rules: &&Rules| {
            rules.options.recycle_promotions
                || rules.options.include_off_pieces
                || Observed::of(rules).stores
                || rules.repetition.compares_stores && is_exchanging(rules)
        };
        let is_dropped = |group: &Group<PieceType>| {
            let has_drops = |side: Side, kind: &PieceType| !rules[side].pieces[*kind].drops.is_empty();
            SIDES
                .into_iter()
                .any(|side| matching.pieces.members(*group, side).iter().any(|kind| has_drops(side, kind)))
        };
        let are_all_read = rules.iter().any(reads_every_reserve);
        let may_be_exchanged =
            rules.into_iter().any(|rules| has_hands(rules) || has_effects_on_reserves(rules));
        let mut capture_goals = BTreeSet::new();
        for side in SIDES {
            for (condition, leaf) in rules[side].goal_leaves() {
                let Goal::Captured(kinds) = leaf else { continue };
                for &player in &condition.players {
                    let owner = matching.players.of(side, player);
                    capture_goals.extend(kinds.iter().map(|&kind| (owner, matching.pieces.of(side, kind))));
                }
            }
        }
        Self {
            are_read: are_all_read || matching.pieces.all().any(|group| is_dropped(&group)),
            read_types: matching
                .pieces
                .all()
                .filter(|group| are_all_read || may_be_exchanged || is_dropped(group))
                .collect(),
            has_hands: rules.map(has_hands),
            initial_counts: rules.map(|rules| Position::start(rules).stores),
            possible: Default::default(),
            recycled: IndexSet::new(),
            capture_goals,
        }
    }

    /// As they are for a state of which nothing is known.
    pub fn allowing_everything(rules: [&Rules; 2], matching: &Matching) -> Self {
        let mut reserves = Self::new(rules, matching);
        reserves.possible = SIDES.map(|side| {
            let (owners, kinds) = (rules[side].roles.ids(), rules[side].pieces.ids());
            let all = owners.flat_map(|owner| kinds.clone().map(move |kind| (owner, kind)));
            all.filter(|&(owner, kind)| {
                reserves.is_in_use(rules[side], side, Piece::new(rules[side], owner, kind))
            })
            .collect()
        });
        reserves
    }

    /// Whether any rule of either side depends on a reserve. If none does, the reserves are not compared.
    pub fn are_read(&self) -> bool {
        self.are_read
    }

    pub fn initial_count(&self, side: Side, piece: Piece) -> u32 {
        self.initial_counts[side].get(&(piece.owner, piece.kind)).copied().unwrap_or(0)
    }

    /// The pieces that can ever be in reserve on one side.
    pub fn possible_pieces(&self, rules: &Rules, side: Side) -> impl Iterator<Item = Piece> {
        self.possible[side].iter().map(|&(owner, kind)| Piece::new(rules, owner, kind))
    }

    /// Whether a move may change the reserve of this piece.
    pub fn may_change(&self, rules: &Rules, piece: Piece) -> bool {
        is_exchanging(rules) || !rules.pieces[piece.kind].drops.is_empty()
    }

    /// Whether a move may change any reserve of one side that is compared.
    pub fn any_may_change(&self, rules: &Rules, side: Side) -> bool {
        self.possible_pieces(rules, side).any(|piece| self.may_change(rules, piece))
    }

    /// Whether each reserve that may change has a counterpart.
    pub fn are_one_to_one(&self, state: &SymbolicState) -> bool {
        SIDES.into_iter().all(|side| {
            let rules = state.rules[side];
            let mut changing =
                self.possible_pieces(rules, side).filter(|&piece| self.may_change(rules, piece));
            changing.all(|piece| self.counterpart(state, side, piece).is_some())
        })
    }

    /// A capture can fill a reserve that starts empty, and an effect can try to draw on one.
    fn is_in_use(&self, rules: &Rules, side: Side, piece: Piece) -> bool {
        let Options { recycle_captures, recycle_promotions, creates_from_store, .. } = rules.options;
        let mut hand_rules = rules.pieces.values().flat_map(|captured| &captured.captured_as);
        recycle_captures
            || recycle_promotions
            || creates_from_store
            || self.initial_count(side, piece) > 0
            || self.has_hands[side] && hand_rules.any(|rule| rule.piece == piece.kind)
    }

    /// The piece whose reserve on the other side rises and falls with this one's. Changes are compared by groups of
    /// merged types, so there is none if either side can use the reserves of several types of the group.
    pub fn counterpart(&self, state: &SymbolicState, side: Side, piece: Piece) -> Option<Piece> {
        let (matching, (owner, group)) = (state.matching, state.matching.visible_piece(side, piece));
        let sole_piece = |side| {
            let (rules, owner) = (state.rules[side], matching.players.member(owner, side)?);
            let members =
                matching.pieces.members(group, side).iter().map(|&kind| Piece::new(rules, owner, kind));
            let mut in_use = members.filter(|&piece| self.is_in_use(rules, side, piece));
            in_use.next().filter(|_| in_use.next().is_none())
        };
        sole_piece(side).and(sole_piece(side.other()))
    }

    pub(super) fn note_capture(&mut self, rules: [&Rules; 2], side: Side, piece: SymbolicPiece) {
        if rules[side].options.recycle_captures || self.has_hands[side] {
            self.recycled.insert((side, piece));
        }
    }

    /// All that the captures so far can return to a reserve, under the current invariant.
    pub(super) fn recyclable_pieces(&self, state: &SymbolicState) -> BTreeSet<(Side, Piece)> {
        let mut pieces = BTreeSet::new();
        for &(side, captured) in &self.recycled {
            let rules = state.rules[side];
            let mut add = |on_origin| {
                let Some(piece) = captured.evaluate(on_origin, rules) else { return };
                let recycled = rules.options.recycle_captures.then_some(piece);
                pieces.extend(
                    hands::possible_gains(rules, piece).into_iter().chain(recycled).map(|gain| (side, gain)),
                );
            };
            match captured.origin() {
                Some(origin) => state.invariant.domain(origin).for_each(|(_, content)| add(content[side])),
                None => add(None),
            }
        }
        pieces
    }

    /// Notes that a piece can be in reserve, and checks that its counterpart starts with the same count. If that is
    /// new and matters, returns the two, whose drops must then be paired.
    pub(super) fn insert(
        &mut self,
        state: &SymbolicState,
        side: Side,
        Piece { owner, kind, .. }: Piece,
        obligations: &mut Obligations,
    ) -> Option<Content> {
        if !self.are_read || !self.possible[side].insert((owner, kind)) {
            return None;
        }
        let piece = Piece::new(state.rules[side], owner, kind);
        let counterpart = self.counterpart(state, side, piece);
        let content = side.ordered(Some(piece), counterpart);
        let starts_equal = match counterpart {
            Some(other) => self.initial_count(side, piece) == self.initial_count(side.other(), other),
            // Its drops will have no partners, and so must be dead. Nothing would check an effect.
            None => !has_effects_on_reserves(state.rules[side]),
        };
        let is_drawn_on = |side: Side| {
            let rules = state.rules[side];
            has_effects_on_reserves(rules)
                || content[side].is_some_and(|piece| !rules.pieces[piece.kind].drops.is_empty())
        };
        if !starts_equal && SIDES.into_iter().any(is_drawn_on) {
            obligations.fail_as_different(Topic::Store(side, owner, kind));
        }
        self.possible[side.other()].extend(counterpart.map(|other| (other.owner, other.kind)));
        Some(content)
    }

    /// When two moves do the same to the reserves, and capture the same of what the goals name. It errs towards no.
    pub(super) fn same_events(
        &self,
        state: &mut SymbolicState,
        mover: Group<Player>,
        moves: [&SymbolicMove; 2],
    ) -> Bit {
        // Another obligation shows that B has the same options, where they matter.
        let options = state.rules[Side::A].options;
        let fills_hands = self.are_read && self.has_hands.contains(&true);
        let is_order_relevant =
            (options.recycle_captures || fills_hands) && moves.into_iter().any(depends_on_effect_order);
        let [a, b] = moves;
        if a.drops != b.drops || is_order_relevant {
            return Bit::FALSE;
        }
        let mut conjuncts = Vec::from_iter(fills_hands.then(|| hands::same_gains(state, mover, moves)));
        let is_recycling = self.are_read && (options.recycle_captures || options.recycle_promotions);
        let is_creating = self.are_read && options.creates_from_store;
        let reads_captures = state.observed.captures || !self.capture_goals.is_empty();
        if !is_recycling && !is_creating && !reads_captures || are_identical(state, &a.events, &b.events) {
            return state.circuit.all(conjuncts);
        }
        for &piece in &self.capture_goals {
            let captures = event_conditions(state, moves, piece, &EventKind::is_capture);
            let [a, b] = captures.map(|conditions| state.circuit.any(conditions));
            conjuncts.push(state.circuit.iff(a, b));
        }
        let all_types: Vec<_> = state.matching.pieces.all().collect();
        if state.observed.captures {
            conjuncts.push(same_counts(state, moves, &all_types, &EventKind::is_capture));
        }
        if is_creating {
            conjuncts
                .push(same_counts(state, moves, &all_types, &|kind| kind == EventKind::CreatedFromReserve));
        }
        if is_recycling {
            conjuncts.extend(same_recycled_counts(state, moves, &self.read_types, options));
        }
        state.circuit.all(conjuncts)
    }
}

/// Whether a promotion or a `create` draws on a reserve. Unlike a drop, it does not need a piece to be there.
fn has_effects_on_reserves(rules: &Rules) -> bool {
    rules.options.recycle_promotions || rules.options.creates_from_store
}

/// Whether anything but a drop changes a reserve.
fn is_exchanging(rules: &Rules) -> bool {
    has_effects_on_reserves(rules) || rules.options.recycle_captures || has_hands(rules)
}

/// Whether an effect finds a piece in reserve may depend on whether a `create` has captured one just before.
/// The events do not record that order.
fn depends_on_effect_order(checked: &SymbolicMove) -> bool {
    checked.has_event(EventKind::CapturedByCreate)
        && checked.events.iter().any(|event| !event.kind.is_capture())
}

/// For each owner and each of these types: that both moves have as many events of the wanted kinds with such a piece.
fn same_counts(
    state: &mut SymbolicState,
    moves: [&SymbolicMove; 2],
    types: &[Group<PieceType>],
    is_counted: &dyn Fn(EventKind) -> bool,
) -> Bit {
    let mut equalities = Vec::new();
    for owner in state.matching.players.all() {
        for &group in types {
            let [a, b] = event_conditions(state, moves, (owner, group), is_counted);
            equalities.push(state.circuit.same_count(a, b));
        }
    }
    state.circuit.all(equalities)
}

fn are_identical(state: &mut SymbolicState, a: &[Event], b: &[Event]) -> bool {
    a.len() == b.len()
        && a.iter().zip(b).all(|(a, b)| {
            (a.kind, a.condition) == (b.kind, b.condition)
                && SymbolicPiece::correspond(state, [a.piece, b.piece]) == Bit::TRUE
        })
}

/// For each reserve and each phase of a move: that both moves change it by as many pieces.
fn same_recycled_counts(
    state: &mut SymbolicState,
    moves: [&SymbolicMove; 2],
    types: &[Group<PieceType>],
    options: Options,
) -> Vec<Bit> {
    let changes_reserve = |kind| match kind {
        EventKind::PromotedFromReserve => options.recycle_promotions,
        EventKind::CreatedFromReserve => false,
        _ => options.recycle_captures,
    };
    // Only an effect that draws on the reserve can tell when a piece came back: before it, or after it.
    // A phase is named by its last kind of event.
    let phase_of = |kind: EventKind| {
        if options.recycle_promotions || options.creates_from_store {
            kind.max(EventKind::CapturedByCreate)
        } else {
            EventKind::CapturedByEffect
        }
    };
    let phases: BTreeSet<_> =
        moves.iter().flat_map(|each| &each.events).map(|event| phase_of(event.kind)).collect();
    let same_in =
        |phase| same_counts(state, moves, types, &|kind| changes_reserve(kind) && phase_of(kind) == phase);
    phases.into_iter().map(same_in).collect()
}

/// For each event of a wanted kind, on each side: when it happens to such a piece.
fn event_conditions(
    state: &mut SymbolicState,
    moves: [&SymbolicMove; 2],
    (owner, group): VisiblePiece,
    is_wanted: &dyn Fn(EventKind) -> bool,
) -> [Vec<Bit>; 2] {
    SIDES.map(|side| {
        let mut conditions = Vec::new();
        for event in moves[side].events.iter().filter(|event| is_wanted(event.kind)) {
            let has_owner = event.piece.has_owner(state, side, owner);
            let has_type = event.piece.has_type_group(state, side, group);
            conditions.push(state.circuit.all([event.condition, has_owner, has_type]));
        }
        conditions
    })
}
