//! Obligation: where two moves are written alike and do different things, both sides keep the same one.
//!
//! The engine keeps only the first of two moves with the same notation. Mostly they are the same move. But the
//! notation of a copy, a drop or a stationary leg leaves out where the piece came from, so two such moves can
//! *collide*: they are written alike, and leave a different last move, reserve or attributes. Their order is then a
//! rule of the game. So two moves that may collide must have partners in the same order, or never be generated
//! together, or each have a substitute that does the same and cannot collide. What may collide is over-approximated.
//!
//! For a random player even a collision of equal moves matters, since it takes one move out of the draw. Their
//! partners must then be written as they are, so that those collide too.

use std::collections::{BTreeMap, BTreeSet};

use zrf_engine::bytecode::{Code, Op};
use zrf_rules::{Player, Rules, program::Block};

use super::{Obligation, Obligations, chance};
use crate::{
    SIDES, Side,
    matching::{Group, ProductSquare},
    observed::Observed,
    proof::{
        StopReason,
        lemmas::last_move::LastMove,
        limits::Limits,
        moves::{self, MoveKey, SymbolicMove, notation::NotationFootprint},
        product::{MovePair, MoverId, ProductSystem, turns::TurnContext},
        symbolic::{Bit, SymbolicState},
    },
};

/// Which of the things that notation leaves out a rule set reads. A collision in anything else is harmless.
#[derive(Clone, Copy)]
pub struct ObservedState {
    last_move: bool,
    attributes: bool,
    reserves: bool,
    move_facts: bool,
}

impl ObservedState {
    pub fn of(state: &SymbolicState, side: Side) -> Self {
        let rules = state.rules[side];
        Self {
            move_facts: !state.observed.facts.is_empty(),
            last_move: rules.reads_last_move() || rules.repetition.chase.is_some(),
            attributes: rules.blocks().any(Block::tests_attributes) || Observed::of(rules).attributes,
            reserves: rules.pieces.values().any(|piece| !piece.drops.is_empty())
                || Observed::of(rules).stores,
        }
    }

    /// Whether a `moves` block may have a collision that matters, judged without unrolling it: it copies, or it adds
    /// a move with effects before its cursor has moved. A cursor that has moved is assumed not to return to the start.
    pub fn block_may_collide(self, rules: &Rules, block: &Block, owner: Player) -> bool {
        let code = Code::compile(rules, block, owner);
        let has_effects =
            code.ops().iter().any(|op| matches!(op, Op::Queue(..))) || block.intrinsics().next().is_some();
        let (mut stack, mut visited) = (vec![(0, true)], vec![[false; 2]; code.ops().len()]);
        while let Some((address, is_at_start)) = stack.pop() {
            if std::mem::replace(&mut visited[address][usize::from(is_at_start)], true) {
                continue;
            }
            match code.ops()[address] {
                Op::Add(id) => {
                    let add = code.add(id);
                    let is_ambiguous = add.is_copy || is_at_start && has_effects;
                    let origin_matters =
                        self.last_move || self.reserves || self.move_facts || add.continuation.is_some();
                    if is_ambiguous && origin_matters || add.is_copy && self.attributes {
                        return true;
                    }
                    stack.push((address + 1, is_at_start));
                }
                Op::End => {}
                Op::Jump(target) => stack.push((target as usize, is_at_start)),
                Op::Branch { target, .. } | Op::BranchOnFlag { target, .. } => {
                    stack.extend([(target as usize, is_at_start), (address + 1, is_at_start)]);
                }
                Op::Move(_) | Op::Go(_) => stack.push((address + 1, false)),
                _ => stack.push((address + 1, is_at_start)),
            }
        }
        false
    }

    /// Whether two moves that are written alike would differ in something that the rules read.
    /// `is_seen` tells whether the rules can see that a move with this key was the last.
    fn tells_apart(
        self,
        one: &AmbiguousMove,
        other: &AmbiguousMove,
        is_seen: &mut dyn FnMut(MoveKey) -> bool,
    ) -> bool {
        let (first, second) = (one.symbolic, other.symbolic);
        // A chain goes on from the end of the key leg.
        let goes_on_otherwise =
            first.continuation.is_some() && (first.key.to != second.key.to || self.last_move);
        let mut key_matters =
            || goes_on_otherwise || self.last_move && (is_seen(first.key) || is_seen(second.key));
        first.key != second.key && key_matters()
            || first.drops != second.drops
            || first.facts != second.facts
            || self.attributes && one.footprint.copied_from != other.footprint.copied_from
    }
}

/// A move of one side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MoveId {
    mover: MoverId,
    index: usize,
}

/// A move whose notation leaves something out.
#[derive(Clone, Copy)]
struct AmbiguousMove<'s> {
    id: MoveId,
    symbolic: &'s SymbolicMove,
    footprint: &'s NotationFootprint,
    /// Those in which it has a partner. In any other it is never played: it is not generated, or it is outranked.
    contexts: &'s [TurnContext],
}

impl AmbiguousMove<'_> {
    /// The contexts in which both may be generated. Only one piece goes on with a chain.
    fn contexts_with(&self, other: &Self) -> impl Iterator<Item = &TurnContext> {
        let is_same_mover = self.id.mover == other.id.mover;
        self.contexts
            .iter()
            .filter(move |own| (is_same_mover || !own.is_chain) && other.contexts.contains(own))
    }

    fn may_be_written_like(&self, other: &Self) -> bool {
        self.symbolic.continuation == other.symbolic.continuation
            && self.footprint.is_compatible_with(other.footprint)
    }
}

/// Two moves that may be written alike, although they differ in something that matters.
struct Collision<'c> {
    moves: [&'c AmbiguousMove<'c>; 2],
    changes_chances: bool,
}

/// Keeps the list of them within a few hundred megabytes.
const MAX_COLLISIONS: usize = 10_000_000;

pub fn require_same_order(
    state: &mut SymbolicState,
    system: &ProductSystem,
    obligations: &mut Obligations,
    limits: Limits,
) -> Result<(), StopReason> {
    for side in SIDES {
        let contexts = contexts_of_ambiguous_moves(system, side);
        let by_place = ambiguous_moves(system, side, &contexts);
        if by_place.is_empty() {
            continue;
        }
        let (observed, partners) = (ObservedState::of(state, side), Partners::new(system, side));
        let mut collisions = Vec::new();
        for (&(owner, place), candidates) in &by_place {
            let is_random = candidates.iter().flat_map(|each| each.contexts).any(|context| context.is_random);
            // If none differs from the first, no two differ. That saves comparing each with each.
            let mut is_seen = |key| state.sees_as_last_move(side, key);
            if !is_random
                && candidates.iter().all(|each| !observed.tells_apart(each, &candidates[0], &mut is_seen))
            {
                continue;
            }
            for (index, one) in candidates.iter().enumerate() {
                limits.check(state, obligations)?;
                // A move that is written like this one may name each place that this always does. So it is enough to
                // look at the place with the fewest candidates.
                let named = one.footprint.always_named.iter().filter(|&&own| one.footprint.may_name(own));
                let rarest = named.min_by_key(|&&own| by_place[&(owner, own)].len());
                if rarest.is_some_and(|&rarest| rarest != place) {
                    continue;
                }
                for other in &candidates[..index] {
                    // Without such a place, two moves are compared at the first that both may name.
                    let first_common =
                        || one.footprint.possibly_named.iter().find(|&&own| other.footprint.may_name(own));
                    if rarest.or_else(first_common) != Some(&place)
                        || are_exclusive(system, one, other)
                        || one.contexts_with(other).next().is_none()
                        || !one.may_be_written_like(other)
                    {
                        continue;
                    }
                    let changes_chances = one.contexts_with(other).any(|context| context.is_random)
                        && !partners.keep_chances(state, one, other);
                    if changes_chances
                        || observed.tells_apart(one, other, &mut |key| state.sees_as_last_move(side, key))
                    {
                        collisions.push(Collision { moves: [one, other], changes_chances });
                    }
                }
                if collisions.len() > MAX_COLLISIONS {
                    return Err(StopReason::OutOfMemory);
                }
            }
        }
        let colliding: BTreeSet<_> =
            collisions.iter().flat_map(|each| each.moves).map(|each| each.id).collect();
        let dispensable: BTreeSet<_> =
            colliding.iter().filter(|&&id| partners.has_substitute(id, &colliding)).collect();
        let mut raised = Vec::new();
        for Collision { moves: [one, other], changes_chances } in collisions {
            limits.check(state, obligations)?;
            let is_harmless = dispensable.contains(&one.id) && dispensable.contains(&other.id)
                || partners.keep_order(state, one.id, other.id);
            if changes_chances || !is_harmless {
                raised.push(never_together(state, system, side, [one, other]));
            }
        }
        obligations.raise(Bit::TRUE, LastMove::ANY, raised);
    }
    Ok(())
}

/// Whether the two moves are of different pieces on one place, of which only one can be there.
fn are_exclusive(system: &ProductSystem, one: &AmbiguousMove, other: &AmbiguousMove) -> bool {
    let [one, other] = [one, other].map(|each| &system.movers[each.id.mover]);
    one.place.is_some() && one.place == other.place && one.content != other.content
}

fn contexts_of_ambiguous_moves(system: &ProductSystem, side: Side) -> BTreeMap<MoveId, Vec<TurnContext>> {
    let mut by_move = BTreeMap::<_, Vec<_>>::new();
    for pair in system.pairs.values().filter(|pair| system.moves_of(pair)[side].footprint.is_some()) {
        let contexts = by_move.entry(MoveId { mover: pair.mover, index: pair.moves[side] }).or_default();
        if !contexts.contains(&pair.context) {
            contexts.push(pair.context);
        }
    }
    by_move
}

/// The ambiguous moves of one side, under their owner and each place that they may name.
fn ambiguous_moves<'s>(
    system: &'s ProductSystem,
    side: Side,
    contexts: &'s BTreeMap<MoveId, Vec<TurnContext>>,
) -> BTreeMap<(Group<Player>, ProductSquare), Vec<AmbiguousMove<'s>>> {
    let mut by_place = BTreeMap::<_, Vec<_>>::new();
    for (&id, contexts) in contexts {
        let mover = &system.movers[id.mover];
        let symbolic = &mover.moves[side][id.index];
        let Some(footprint) = symbolic.footprint.as_deref() else { continue };
        for &place in &footprint.possibly_named {
            by_place.entry((mover.owner, place)).or_default().push(AmbiguousMove {
                id,
                symbolic,
                footprint,
                contexts,
            });
        }
    }
    by_place
}

fn never_together(
    state: &mut SymbolicState,
    system: &ProductSystem,
    side: Side,
    both: [&AmbiguousMove; 2],
) -> Obligation {
    let conditions =
        both.iter().flat_map(|each| [each.symbolic.guard, system.movers[each.id.mover].is_present]);
    Obligation {
        violation: state.circuit.all(conditions),
        rule: moves::rule_of(state.rules, side, both[0].symbolic.block),
    }
}

/// The partners of the moves of one side.
struct Partners<'s> {
    system: &'s ProductSystem,
    side: Side,
    /// The pairs that each move is in.
    pairs: BTreeMap<MoveId, Vec<&'s MovePair>>,
}

impl<'s> Partners<'s> {
    fn new(system: &'s ProductSystem, side: Side) -> Self {
        let mut pairs = BTreeMap::<_, Vec<_>>::new();
        for pair in system.pairs.values() {
            pairs.entry(MoveId { mover: pair.mover, index: pair.moves[side] }).or_default().push(pair);
        }
        Self { system, side, pairs }
    }

    /// Whether nothing is lost if the engine drops a move: wherever it has a partner, so has another move of its piece
    /// that is never dropped for a different one.
    fn has_substitute(&self, own: MoveId, colliding: &BTreeSet<MoveId>) -> bool {
        let of_mover = self.pairs.range(MoveId { index: 0, ..own }..=MoveId { index: usize::MAX, ..own });
        let substitutes = of_mover.filter(|(id, _)| !colliding.contains(id)).flat_map(|(_, pairs)| pairs);
        let partner = |pair: &MovePair| (pair.context, pair.moves[self.side.other()]);
        self.pairs.get(&own).into_iter().flatten().all(|pair| {
            (substitutes.clone()).any(|other| {
                partner(other) == partner(pair) && [pair.guard, Bit::TRUE].contains(&other.guard)
            })
        })
    }

    /// Whether the other side has the same two moves, written alike and in the same order.
    fn keep_order(&self, state: &SymbolicState, one: MoveId, other: MoveId) -> bool {
        let (Some(one_partner), Some(other_partner)) = (self.exact_partner(one), self.exact_partner(other))
        else {
            return false;
        };
        let continuation =
            |id: MoveId| self.system.movers[id.mover].moves[self.side.other()][id.index].continuation;
        continuation(one_partner) == continuation(other_partner)
            && self.precedes(state, self.side, one, other)
                == self.precedes(state, self.side.other(), one_partner, other_partner)
    }

    /// Whether two moves are sure to count as one on the other side just when they do on this.
    fn keep_chances(&self, state: &SymbolicState, one: &AmbiguousMove, other: &AmbiguousMove) -> bool {
        let keeps_notation = |own: MoveId| {
            let mut pairs = self.pairs.get(&own).into_iter().flatten();
            pairs.all(|pair| self.is_written_alike(own, pair.moves[self.side.other()]))
        };
        let is_left_to_chance_obligation =
            one.id.mover == other.id.mover && one.symbolic.key == other.symbolic.key;
        is_left_to_chance_obligation
            || keeps_notation(one.id) && keeps_notation(other.id)
            || chance::visibly_differ(state, self.side, [one.symbolic, other.symbolic])
    }

    fn is_written_alike(&self, own: MoveId, partner: usize) -> bool {
        let moves = &self.system.movers[own.mover].moves;
        moves[self.side][own.index].notation == moves[self.side.other()][partner].notation
    }

    /// The partner of a move, if it has the same one in every context and both write their step alike.
    fn exact_partner(&self, own: MoveId) -> Option<MoveId> {
        let mut partners = self.pairs.get(&own)?.iter().map(|pair| pair.moves[self.side.other()]);
        let index = partners.next()?;
        let moves = &self.system.movers[own.mover].moves;
        let step = |side: Side, index: usize| moves[side][index].notation.map(|notation| notation.step);
        let is_exact = partners.all(|other| other == index)
            && step(self.side, own.index) == step(self.side.other(), index);
        is_exact.then_some(MoveId { index, ..own })
    }

    /// The interpreter takes the pieces by square, then the reserves by type, and within each the blocks as written.
    fn precedes(&self, state: &SymbolicState, side: Side, one: MoveId, other: MoveId) -> bool {
        let position = |id: MoveId| {
            let mover = &self.system.movers[id.mover];
            let square = mover.place.and_then(|place| state.matching.squares.member(place, side));
            (square.is_none(), square, mover.content[side].map(|piece| piece.kind), id.index)
        };
        position(one) < position(other)
    }
}
