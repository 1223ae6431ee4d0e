//! Symbolic execution of one ground move. It must do just what `Position::moved` does, in the same order.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;
use zrf_engine::ground::GroundMove;
use zrf_rules::{
    Attribute, PieceType,
    interpreter::{Effect, Piece},
    program::{Block, Continuation},
};

use super::{
    Case, Cases, Event, EventKind, MoveKey, SymbolicMove, always,
    facts::MoveParts,
    generator::TooLarge,
    notation::{NotationFootprint, Notations},
    path_conditions::{GuardedEffect, GuardedMove},
};
use crate::{
    Side,
    matching::ProductSquare,
    proof::symbolic::{Bit, Circuit, Predicate, SymbolicPiece, SymbolicState},
};

/// Conditional effects on one square can combine in exponentially many ways.
const MAX_CASES: usize = 256;

/// A ground move to execute.
pub struct Execution<'m> {
    pub side: Side,
    pub block: &'m Block,
    /// The piece that comes from the reserve, if the block is a drop.
    pub dropped: Option<Piece>,
    pub ground: &'m GroundMove,
    pub guarded: &'m GuardedMove,
}

/// The movement, drop or copy of one piece.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub ends: MoveKey,
    /// A leg from an empty square is left out of the move.
    pub exists: Bit,
    pub piece: SymbolicPiece,
}

impl Execution<'_> {
    /// One move for each promotion, and for each leg that may be the key leg.
    pub fn run(
        &self,
        state: &mut SymbolicState,
        notations: &mut Notations,
    ) -> Result<Vec<SymbolicMove>, TooLarge> {
        let (side, rules, matching) = (self.side, state.rules[self.side], state.matching);
        let place = |square| matching.squares.of(side, square);
        let legs = self.legs(state);
        let (active, stationary): (Vec<Leg>, Vec<Leg>) =
            legs.iter().partition(|leg| !leg.ends.is_stationary());
        let (captures, changes): (Vec<GuardedEffect>, Vec<GuardedEffect>) =
            self.guarded.effects.iter().partition(|guarded| guarded.effect == Effect::Capture);

        let mut unpromoted = Successor { side, updates: BTreeMap::new(), events: Vec::new() };
        // In a copy, the piece of the last leg also stays where it is.
        unpromoted.lift(&legs[..legs.len() - usize::from(self.ground.add.is_copy)]);
        unpromoted.land(&mut state.circuit, &active)?;
        for change in changes {
            unpromoted.apply_with(
                state,
                place(change.square),
                change.effect,
                change.then_sets,
                change.condition,
            )?;
        }

        let landings = active.iter().map(|leg| (leg.ends.to, leg.exists));
        let attacking_captures = if rules.options.attacks_only_by_landing { &[] } else { &captures[..] };
        let captured = attacking_captures.iter().map(|capture| (place(capture.square), capture.condition));
        let attacks: SmallVec<_> = landings.chain(captured).collect();
        let keys = first_existing(&mut state.circuit, active.iter().chain(&stationary));
        let continuation = self.continuation(state);
        let has_random_player = rules.turns.iter().any(|turn| rules.is_random(turn.player));

        let mut moves = Vec::new();
        for promotion in self.promotions() {
            let mut successor = unpromoted.clone();
            if let Some(kind) = promotion {
                for (ends, is_last_leg) in first_existing(&mut state.circuit, legs.iter().rev()) {
                    successor.apply(state, ends.to, Effect::ChangeType(kind), is_last_leg)?;
                }
            }
            for capture in &captures {
                successor.apply(state, place(capture.square), Effect::Capture, capture.condition)?;
            }
            successor.events.sort_by_key(|event| (event.kind, event.piece.origin()));
            for &(key, is_key_leg) in &keys {
                let guard = state.circuit.all([self.guarded.guard, is_key_leg]);
                if guard == Bit::FALSE {
                    continue;
                }
                let footprint = self.footprint(state, &legs, key, &successor).map(Box::new);
                let notation = (has_random_player || footprint.is_some())
                    .then(|| notations.intern(matching, side, self.ground, &self.guarded.effects, promotion));
                let parts = MoveParts { side, legs: &legs, key, effects: &self.guarded.effects, promotion };
                let facts = (!state.observed.facts.is_empty()).then(|| Box::new(parts.facts(state)));
                moves.push(SymbolicMove {
                    block: self.block.id,
                    move_type: self.block.move_type,
                    guard,
                    key,
                    continuation,
                    updates: successor.updates.clone().into_iter().collect(),
                    events: successor.events.clone(),
                    attacks: attacks.clone(),
                    drops: if self.dropped.is_some() { legs.len() } else { 0 },
                    facts,
                    notation,
                    footprint,
                });
            }
        }
        Ok(moves)
    }

    fn legs(&self, state: &mut SymbolicState) -> Vec<Leg> {
        let squares = &state.matching.squares;
        let mut legs = Vec::new();
        for &(from, to) in &self.ground.legs {
            let (from, to) = (squares.of(self.side, from), squares.of(self.side, to));
            legs.push(match self.dropped {
                Some(piece) => Leg {
                    ends: MoveKey { from: None, to },
                    exists: Bit::TRUE,
                    piece: SymbolicPiece::Constant(Some(piece)),
                },
                None => Leg {
                    ends: MoveKey { from: Some(from), to },
                    exists: !state.holds(from, Predicate::Empty),
                    piece: SymbolicPiece::on(from),
                },
            });
        }
        legs
    }

    fn promotions(&self) -> Vec<Option<PieceType>> {
        let promotions = &self.ground.add.promotions;
        if promotions.is_empty() { vec![None] } else { promotions.iter().copied().map(Some).collect() }
    }

    /// A chain that no block can continue ends at once, so the move is not partial at all.
    fn continuation(&self, state: &SymbolicState) -> Option<Continuation> {
        let mut blocks = state.rules[self.side].pieces.values().flat_map(|piece| &piece.moves);
        self.ground
            .add
            .continuation
            .filter(|continuation| blocks.any(|block| block.has_move_type(continuation.move_type)))
    }

    /// `None` if the notation of the move is unambiguous. It is not if the key leg is a drop, a copy or stationary,
    /// since those are not written as a movement, or if the move has a `create`, which is written like a copy.
    fn footprint(
        &self,
        state: &SymbolicState,
        legs: &[Leg],
        key: MoveKey,
        successor: &Successor,
    ) -> Option<NotationFootprint> {
        let effects = &self.guarded.effects;
        let copied_from =
            if self.ground.add.is_copy { legs.last().and_then(|leg| leg.ends.from) } else { None };
        let creates = effects.iter().any(|guarded| matches!(guarded.effect, Effect::Create(..)));
        let is_movement = key.from.is_some() && !key.is_stationary();
        if is_movement && copied_from.is_none() && !creates {
            return None;
        }

        let mut always_named = BTreeSet::new();
        for leg in legs.iter().filter(|leg| !leg.ends.is_stationary() && leg.exists == Bit::TRUE) {
            always_named.insert(leg.ends.to);
        }
        for guarded in effects.iter().filter(|guarded| guarded.condition == Bit::TRUE) {
            always_named.insert(state.matching.squares.of(self.side, guarded.square));
        }
        if is_movement && key.from != copied_from {
            always_named.extend(key.from);
        }
        let mut possibly_named: BTreeSet<_> = successor.updates.keys().copied().collect();
        if always_named.is_empty() {
            // A move that does nothing is written as its stationary leg.
            possibly_named.insert(key.to);
        }
        Some(NotationFootprint {
            always_named: always_named.into_iter().collect(),
            possibly_named: possibly_named.into_iter().collect(),
            copied_from,
        })
    }
}

/// Each leg that may be the first of these to exist, and when it is.
pub(super) fn first_existing<'l>(
    circuit: &mut Circuit,
    legs: impl Iterator<Item = &'l Leg>,
) -> Vec<(MoveKey, Bit)> {
    let (mut none_so_far, mut candidates) = (Bit::TRUE, Vec::new());
    for leg in legs {
        let is_first = circuit.and(none_so_far, leg.exists);
        if is_first != Bit::FALSE {
            candidates.push((leg.ends, is_first));
        }
        none_so_far = circuit.and(none_so_far, !leg.exists);
    }
    candidates
}

/// The board after the part of a move that has been executed.
#[derive(Clone)]
struct Successor {
    side: Side,
    updates: BTreeMap<ProductSquare, Cases>,
    events: Vec<Event>,
}

impl Successor {
    fn lift(&mut self, legs: &[Leg]) {
        for from in legs.iter().filter(|leg| !leg.ends.is_stationary()).filter_map(|leg| leg.ends.from) {
            self.updates.insert(from, always(SymbolicPiece::EMPTY));
        }
    }

    /// Puts the pieces down, and captures what they land on, unless that has been lifted.
    fn land(&mut self, circuit: &mut Circuit, legs: &[Leg]) -> Result<(), TooLarge> {
        let mut landings = BTreeMap::new();
        for leg in legs.iter().filter(|leg| !self.updates.contains_key(&leg.ends.to)) {
            let condition = landings.entry(leg.ends.to).or_insert(Bit::FALSE);
            *condition = circuit.or(*condition, leg.exists);
        }
        for (place, condition) in landings {
            let piece = SymbolicPiece::on(place);
            self.events.push(Event { kind: EventKind::CapturedByLanding, condition, piece });
        }
        for leg in legs {
            self.update(circuit, leg.ends.to, leg.exists, &|_| leg.piece)?;
        }
        Ok(())
    }

    fn apply(
        &mut self,
        state: &mut SymbolicState,
        place: ProductSquare,
        effect: Effect,
        condition: Bit,
    ) -> Result<(), TooLarge> {
        self.apply_with(state, place, effect, None, condition)
    }

    /// An attribute may be set ahead of its own effect, since setting it again changes nothing.
    fn apply_with(
        &mut self,
        state: &mut SymbolicState,
        place: ProductSquare,
        effect: Effect,
        then_sets: Option<(Attribute, bool)>,
        condition: Bit,
    ) -> Result<(), TooLarge> {
        let rules = state.rules[self.side];
        let effects = || {
            [effect]
                .into_iter()
                .chain(then_sets.map(|(attribute, value)| Effect::SetAttribute(attribute, value)))
        };
        let change = |piece: SymbolicPiece| effects().fold(piece, |piece, effect| piece.after(effect, rules));
        let before = self.update(&mut state.circuit, place, condition, &change)?;
        if let Effect::Create(..) = effect
            && rules.options.creates_from_store
        {
            let piece = SymbolicPiece::EMPTY.after(effect, rules);
            self.events.push(Event { kind: EventKind::CreatedFromReserve, condition, piece });
        }
        for case in before.into_iter().filter(|case| case.piece != SymbolicPiece::EMPTY) {
            let mut event = match effect {
                Effect::Capture => Event { kind: EventKind::CapturedByEffect, condition, piece: case.piece },
                Effect::Create(..) => {
                    Event { kind: EventKind::CapturedByCreate, condition, piece: case.piece }
                }
                Effect::ChangeType(kind) if rules.options.recycle_promotions => {
                    let changes_type = !case.piece.has_type(state, self.side, kind);
                    Event {
                        kind: EventKind::PromotedFromReserve,
                        condition: state.circuit.and(condition, changes_type),
                        piece: case.piece.after(effect, rules),
                    }
                }
                _ => break,
            };
            event.condition = state.circuit.all([case.condition, event.condition]);
            self.events.push(event);
        }
        Ok(())
    }

    /// Changes what a place holds, under a condition. Returns what it held.
    fn update(
        &mut self,
        circuit: &mut Circuit,
        place: ProductSquare,
        condition: Bit,
        change: &dyn Fn(SymbolicPiece) -> SymbolicPiece,
    ) -> Result<Cases, TooLarge> {
        let before = self.updates.remove(&place).unwrap_or_else(|| always(SymbolicPiece::on(place)));
        let mut after = Cases::new();
        for old in &before {
            for (piece, branch) in [(change(old.piece), condition), (old.piece, !condition)] {
                let condition = circuit.and(old.condition, branch);
                match after.iter_mut().find(|case| case.piece == piece) {
                    Some(equal) => equal.condition = circuit.or(equal.condition, condition),
                    None if condition != Bit::FALSE => after.push(Case { condition, piece }),
                    None => {}
                }
            }
        }
        // The cases are exhaustive, which the circuit may not have noticed.
        if let [only] = &mut after[..] {
            only.condition = Bit::TRUE;
        }
        if after.len() > MAX_CASES {
            return Err(TooLarge);
        }
        self.updates.insert(place, after);
        Ok(before)
    }
}
