//! The *simulation* obligation: whenever a move of one side is generated, so is a partner on the other side.
//!
//! Partners have the same mover, key and priority level. If only one is a partial move, its chain must be
//! [unable to go on](crate::proof::obligations::dead_ends). They leave corresponding pieces on every shared place, do the same to the reserves, and have the same facts where rules ask
//! for those. They may leave different hidden state, which the invariant then records. Whole moves whose keys the other
//! side lacks may be partners too, if no rule sees those keys as the last move.
//!
//! All of that is a part of the guard of a pair, so every pair is right by construction. The choice of pairs is a
//! heuristic, and what must be proved is only that they cover every move.

use std::collections::BTreeMap;

use zrf_rules::Player;

use super::{MovePair, Mover, MoverId, ProductSystem, turns::TurnContext};
use crate::{
    SIDES, Side, Topic,
    matching::{Group, Matching, ProductSquare},
    observed::has_illegal_moves,
    proof::{
        StopReason,
        lemmas::{last_move::LastMove, transient},
        limits::Limits,
        moves::{self, Case, MoveKey, SymbolicFacts, SymbolicMove},
        obligations::{Obligation, Obligations, chance},
        symbolic::{Bit, SymbolicPiece, SymbolicState},
    },
};

/// Up to so many, a move is tried with every move of its signature.
const MAX_CANDIDATES: usize = 20;

/// What partners must have in common before any formula is built.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Signature {
    level: Level,
    /// `None` for the moves whose keys make no difference.
    key: Option<MoveKey>,
    /// `None` if a partial move may be the partner of a whole one.
    is_partial: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Shared(usize),
    /// A rank that the other side lacks. Its moves get no partners.
    OnlyOn(Side),
}

/// Pairs the moves of one mover in one context, and raises the obligation that none is left over.
pub fn pair_moves(
    state: &mut SymbolicState,
    system: &ProductSystem,
    id: MoverId,
    context: TurnContext,
    obligations: &mut Obligations,
    limits: Limits,
) -> Result<Vec<MovePair>, StopReason> {
    let mover = &system.movers[id];
    let (mut pairs, mut raised) = (Vec::new(), Vec::new());
    for (signature, candidates) in by_signature(state, system, mover, context) {
        let mut cover = Cover { system, mover: id, context, pairs: Vec::new() };
        for side in SIDES {
            let all_others = &candidates[side.other()];
            let are_many = all_others.len() > MAX_CANDIDATES || signature.key.is_none();
            let narrowed = are_many.then(|| by_written_places(state, &mover.moves[side.other()], all_others));
            for &index in &candidates[side] {
                let own = &mover.moves[side][index];
                let others =
                    narrowed.as_ref().map(|groups| writing_alike(groups, &shared_writes(state, own)));
                let others = others.as_ref().filter(|others| !others.is_empty()).unwrap_or(all_others);
                let unpaired =
                    cover.extend(state, side, index, others, &|state| limits.check(state, obligations))?;
                let violation = unless_outranked(state, mover, context, side, own, unpaired);
                if violation != Bit::FALSE {
                    raised.push(Obligation { violation, rule: moves::rule_of(state.rules, side, own.block) });
                }
            }
        }
        pairs.append(&mut cover.pairs);
        if context.is_random {
            let moves =
                SIDES.map(|side| candidates[side].iter().map(|&index| &mover.moves[side][index]).collect());
            for violation in chance::unequal_weights(state, system, mover, &moves) {
                raised.push(Obligation { violation, rule: Topic::Chances.into() });
            }
        }
    }
    if !raised.is_empty() {
        let lemma = transient::assumption(state, mover, context);
        Obligation::assume(&mut raised, &mut state.circuit, lemma);
        obligations.raise(mover.is_present, LastMove::in_context(state, system, context), raised);
    }
    Ok(pairs)
}

/// The indices of the moves that are generated in this context, on each side.
fn by_signature(
    state: &mut SymbolicState,
    system: &ProductSystem,
    mover: &Mover,
    context: TurnContext,
) -> BTreeMap<Signature, [Vec<usize>; 2]> {
    // Where a chain is limited to one type, there is no other for it to outrank.
    let has_one_level = context.is_chain && context.move_types.iter().all(Option::is_some);
    let mut groups = BTreeMap::<_, [Vec<usize>; 2]>::new();
    for side in SIDES {
        for (index, own) in mover.moves[side].iter().enumerate() {
            if !own.is_of(context.move_types[side]) {
                continue;
            }
            let level = match system.priorities.level(state.rules, side, own.move_type) {
                _ if has_one_level => Level::Shared(0),
                Some(level) => Level::Shared(level),
                None => Level::OnlyOn(side),
            };
            let signature =
                Signature { level, key: Some(own.key), is_partial: Some(own.continuation.is_some()) };
            groups.entry(signature).or_default()[side].push(index);
        }
    }
    if system.lists_every_move() && !context.is_random {
        pool_partial_with_whole(&mut groups);
    }
    let is_loose = |signature: &Signature, moves: &mut [Vec<usize>; 2]| {
        let is_unseen = |key| SIDES.into_iter().all(|side| !state.sees_as_last_move(side, key));
        moves.iter().any(Vec::is_empty)
            && signature.is_partial == Some(false)
            && !context.is_random
            && signature.key.is_some_and(is_unseen)
    };
    for (signature, moves) in Vec::from_iter(groups.extract_if(.., is_loose)) {
        let pooled = groups.entry(Signature { key: None, ..signature }).or_default();
        pooled.iter_mut().zip(moves).for_each(|(all, more)| all.extend(more));
    }
    groups
}

/// Joins the partial moves of a key with its whole ones, as where one side looks ahead to tell whether its chain goes on.
///
/// Where both sides have both, each looks ahead. Pairs across the two kinds would then only widen the invariant.
fn pool_partial_with_whole(groups: &mut BTreeMap<Signature, [Vec<usize>; 2]>) {
    let partial: Vec<_> =
        groups.keys().copied().filter(|signature| signature.is_partial == Some(true)).collect();
    for signature in partial {
        let of_whole = Signature { is_partial: Some(false), ..signature };
        let is_on_both_sides =
            |signature| groups.get(&signature).is_some_and(|moves| !moves.iter().any(Vec::is_empty));
        if !(is_on_both_sides(signature) && is_on_both_sides(of_whole))
            && let Some(whole) = groups.remove(&of_whole)
        {
            let mut pooled = groups.remove(&signature).unwrap_or_default();
            pooled.iter_mut().zip(whole).for_each(|(all, more)| all.extend(more));
            groups.insert(Signature { is_partial: None, ..signature }, pooled);
        }
    }
}

/// Groups the candidates by what they write, for when they are too many to try each with each, as where a move also
/// captures any one piece on the board.
fn by_written_places(
    state: &SymbolicState,
    moves: &[SymbolicMove],
    candidates: &[usize],
) -> BTreeMap<Vec<ProductSquare>, Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for &index in candidates {
        groups.entry(shared_writes(state, &moves[index])).or_default().push(index);
    }
    groups
}

/// The candidates that write these places. An effect that depends on the position writes its place all the same, so
/// those that write only some of them, or more, count too.
fn writing_alike(groups: &BTreeMap<Vec<ProductSquare>, Vec<usize>>, written: &[ProductSquare]) -> Vec<usize> {
    let includes = |more: &[_], fewer: &[_]| fewer.iter().all(|place| more.contains(place));
    let alike = groups.iter().filter(|(others, _)| includes(others, written) || includes(written, others));
    alike.flat_map(|(_, indices)| indices).copied().collect()
}

fn shared_writes(state: &SymbolicState, own: &SymbolicMove) -> Vec<ProductSquare> {
    own.updates.iter().map(|&(place, _)| place).filter(|&place| state.is_shared(place)).collect()
}

/// The pairs among the moves of one signature.
struct Cover<'s> {
    system: &'s ProductSystem,
    mover: MoverId,
    context: TurnContext,
    pairs: Vec<MovePair>,
}

impl Cover<'_> {
    /// Greedily pairs a move with as few of `others` as will cover it. Returns when it is generated and in no pair.
    fn extend(
        &mut self,
        state: &mut SymbolicState,
        side: Side,
        index: usize,
        others: &[usize],
        check_limits: &dyn Fn(&SymbolicState) -> Result<(), StopReason>,
    ) -> Result<Bit, StopReason> {
        let moves = &self.system.movers[self.mover].moves;
        let own = &moves[side][index];
        let guards = self.pairs.iter().filter(|pair| pair.moves[side] == index).map(|pair| pair.guard);
        let is_paired = state.circuit.any(guards);
        let mut unpaired = state.circuit.and(own.guard, !is_paired);
        if unpaired == Bit::FALSE {
            return Ok(unpaired);
        }

        let mut others = others.to_vec();
        if others.len() > 1 {
            others.sort_by_cached_key(|&other| {
                let other = &moves[side.other()][other];
                let ends_otherwise = own.continuation.is_some() != other.continuation.is_some();
                (
                    ends_otherwise,
                    hidden_differences(state.matching, side.ordered(own, other)),
                    other.guard != own.guard,
                )
            });
        }
        for other in others {
            check_limits(state)?;
            let indices = side.ordered(index, other);
            let both = SIDES.map(|side| &moves[side][indices[side]]);
            let mut guard = state.circuit.all([unpaired, both[side.other()].guard]);
            if guard != Bit::FALSE {
                let is_same = same_visible_effect(state, self.system, self.context.owner, both);
                guard = state.circuit.all([guard, is_same]);
            }
            if guard == Bit::FALSE {
                continue;
            }
            let continuations = both[Side::A].continuation.zip(both[Side::B].continuation);
            self.pairs.push(MovePair {
                mover: self.mover,
                moves: indices,
                key: own.key,
                guard,
                context: self.context,
                continuation: continuations.map(|(a, b)| [a.move_type, b.move_type]),
            });
            unpaired = state.circuit.and(unpaired, !guard);
            if unpaired == Bit::FALSE {
                break;
            }
        }
        Ok(unpaired)
    }
}

/// Ranks the candidates for a partner. Two moves may look alike and leave different hidden state, and pairing them
/// crosswise would put contents in the invariant that make later obligations fail.
fn hidden_differences(matching: &Matching, moves: [&SymbolicMove; 2]) -> usize {
    let differs = |&place: &ProductSquare| {
        let [a, b] = moves.map(|each| each.value_after(place));
        let are_alike = |(a, b): (&Case, &Case)| SymbolicPiece::are_made_alike(matching, [a.piece, b.piece]);
        a.len() != b.len() || !a.iter().zip(&b).all(are_alike)
    };
    let continues_alike = matching.same_move_type(moves.map(|each| each.continuation?.move_type));
    moves::written_places(moves).into_iter().filter(differs).count() + usize::from(!continues_alike)
}

/// When two moves that are both generated lead to corresponding positions.
fn same_visible_effect(
    state: &mut SymbolicState,
    system: &ProductSystem,
    mover: Group<Player>,
    moves: [&SymbolicMove; 2],
) -> Bit {
    let mut conjuncts = Vec::new();
    for place in moves::written_places(moves) {
        if !state.is_shared(place) {
            continue;
        }
        let values = moves.map(|each| each.value_after(place));
        let [a, b] = &values;
        let agree_case_by_case = a.len() == b.len()
            && a.iter().zip(b).all(|(a, b)| {
                a.condition == b.condition
                    && SymbolicPiece::correspond(state, [a.piece, b.piece]) == Bit::TRUE
            });
        if agree_case_by_case {
            continue;
        }
        let mut agreeing_cases = Vec::new();
        for [a, b] in moves::case_pairs(&values) {
            let correspond = SymbolicPiece::correspond(state, [a.piece, b.piece]);
            agreeing_cases.push(state.circuit.all([a.condition, b.condition, correspond]));
        }
        match state.circuit.any(agreeing_cases) {
            Bit::FALSE => return Bit::FALSE,
            agree => conjuncts.push(agree),
        }
    }
    conjuncts.push(system.reserves.same_events(state, mover, moves));
    if let [Some(a), Some(b)] = moves.map(|each| each.facts.as_deref()) {
        conjuncts.push(SymbolicFacts::agree(state, [a, b]));
    }
    state.circuit.all(conjuncts)
}

/// A move cannot be played while its piece has one of a higher priority, and so needs no partner then. Only moves
/// with the same key are considered, which keeps the formula small.
fn unless_outranked(
    state: &mut SymbolicState,
    mover: &Mover,
    context: TurnContext,
    side: Side,
    own: &SymbolicMove,
    unpaired: Bit,
) -> Bit {
    let rules = state.rules[side];
    // Under `recycle promotions`, the higher move may be dropped for want of a piece in reserve.
    // Where only legal moves are forced, it may be illegal.
    let may_give_way =
        rules.options.recycle_promotions || rules.options.forces_only_legal_moves && has_illegal_moves(rules);
    if unpaired == Bit::FALSE || may_give_way {
        return unpaired;
    }
    let outranks = |other: &&SymbolicMove| {
        other.key == own.key
            && other.is_of(context.move_types[side])
            && rules.priority_rank(other.move_type) < rules.priority_rank(own.move_type)
    };
    let is_outranked = state.circuit.any(mover.moves[side].iter().filter(outranks).map(|other| other.guard));
    state.circuit.and(unpaired, !is_outranked)
}
