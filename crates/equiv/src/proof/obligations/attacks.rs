//! Obligations: check, `attacked?` and `defended?` have the same answers on both sides.
//!
//! Pairing does not show this. An attack counts whoever is to move and whatever its priority, so a move that is never
//! played can still give check. Each answer is a disjunction over the pieces on the board, and the obligation is the
//! stronger one that each piece by itself attacks the same victims. Blocks that are paired as programs do so anyway.

use std::collections::{BTreeMap, BTreeSet};

use zrf_rules::{BlockId, MoveType, Player};

use super::{Obligation, Obligations};
use crate::{
    SIDES, Side, Topic,
    matching::{Group, ProductSquare},
    proof::{
        StopReason,
        lemmas::last_move::LastMove,
        limits::Limits,
        moves::{self, SymbolicMove},
        product::{Mover, ProductSystem, priorities::is_unlisted},
        same_programs::PairedBlocks,
        symbolic::{Bit, Content, ContentId, Predicate, SymbolicState, sat},
    },
};

/// An `attacked?` or `defended?` in move code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AttackTest {
    /// The type that the attacking moves are limited to, if any.
    pub move_type: Option<Group<MoveType>>,
    pub place: ProductSquare,
    /// The piece that the test puts on the place, unless a suitable one is there. `None` if it puts none there,
    /// or if the invariant already allows every piece.
    pub victim: Option<Content>,
}

/// Something that a move does which the other side must do too.
struct Threat {
    /// The place that it attacks. `None` stands for merely having the move.
    target: Option<ProductSquare>,
    condition: Bit,
}

/// The threats of one move of a mover, on one side.
type ThreatsOf<'f> = &'f dyn Fn(&mut SymbolicState, &Mover, Side, &SymbolicMove) -> Vec<Threat>;

/// For each place, the contents that are royal, with their owners.
type Royals = BTreeMap<ProductSquare, Vec<(ContentId, Group<Player>)>>;

/// The same pieces are royal, and each piece attacks the same of them.
pub fn require_equal_checks(
    state: &mut SymbolicState,
    system: &ProductSystem,
    obligations: &mut Obligations,
    limits: Limits,
) -> Result<(), StopReason> {
    let (rules, royals) = (state.rules, royal_contents(state, obligations));
    if royals.is_empty() {
        return Ok(());
    }
    let has_enemy_royal = |state: &mut SymbolicState, place: ProductSquare, attacker: Group<Player>| {
        let enemies = royals.get(&place).into_iter().flatten().filter(|&&(_, owner)| owner != attacker);
        let cases: Vec<_> = enemies.map(|&(id, _)| state.holds(place, Predicate::Is(id))).collect();
        state.circuit.any(cases)
    };
    // Moves of types that `move-priorities` omits give check only while the attacker has no listed move. So the two
    // kinds are compared separately, and if there are any of the first, so is having a listed move.
    for unlisted in [false, true] {
        let threats_of: ThreatsOf = &|state, mover, side, attack| {
            if is_unlisted(rules[side], attack.move_type) != unlisted {
                return Vec::new();
            }
            attacks_on_victims(state, attack, &|state, place| has_enemy_royal(state, place, mover.owner))
        };
        require_equal_threats(state, system, threats_of, Victims::Real, obligations, limits)?;
    }
    if may_have_unlisted_moves(state, system) {
        let threats_of: ThreatsOf = &|_, _, side, candidate| {
            if is_unlisted(rules[side], candidate.move_type) {
                return Vec::new();
            }
            vec![Threat { target: None, condition: candidate.guard }]
        };
        require_equal_threats(state, system, threats_of, Victims::Real, obligations, limits)?;
    }
    Ok(())
}

/// Fails for each type that is royal on one side only.
fn royal_contents(state: &SymbolicState, obligations: &mut Obligations) -> Royals {
    let (mut royals, mut one_sided) = (Royals::new(), BTreeSet::new());
    for place in state.invariant.places() {
        for (id, content) in state.invariant.domain(place) {
            let royal = SIDES.map(|side| {
                content[side].filter(|piece| state.rules[side].roles[piece.owner].royal.contains(&piece.kind))
            });
            match royal {
                [Some(a), Some(_)] => {
                    royals.entry(place).or_default().push((id, state.matching.players.of(Side::A, a.owner)));
                }
                [Some(a), None] => _ = one_sided.insert((Side::A, a.kind)),
                [None, Some(b)] => _ = one_sided.insert((Side::B, b.kind)),
                [None, None] => {}
            }
        }
    }
    for (side, kind) in one_sided {
        obligations.fail_as_different(Topic::Royalty(side, kind));
    }
    royals
}

fn may_have_unlisted_moves(state: &SymbolicState, system: &ProductSystem) -> bool {
    let has_unlisted_move = |mover: &Mover| {
        SIDES.into_iter().any(|side| {
            let mut unlisted =
                mover.moves[side].iter().filter(|each| is_unlisted(state.rules[side], each.move_type));
            unlisted.any(|each| sat::may_be_satisfiable(state, each.guard))
        })
    };
    system.paired_blocks.as_ref().is_some_and(PairedBlocks::has_unlisted_blocks)
        || system.movers.values().filter(|mover| mover.can_attack()).any(has_unlisted_move)
}

/// A goal that asks which pieces attack which may ask that of any shared place. It puts no victim there.
pub fn add_tests_of_goals(state: &SymbolicState, system: &mut ProductSystem) {
    if state.observed.attacks {
        let places = state.matching.squares.all().filter(|&place| state.is_shared(place));
        system.attack_tests.extend(places.map(|place| AttackTest { move_type: None, place, victim: None }));
    }
}

/// On each place that an attack test asks about, each piece attacks the same victims on both sides.
///
/// A test may put a victim where play never does, so this adds those victims to the invariant.
pub fn require_equal_attack_tests(
    state: &mut SymbolicState,
    system: &ProductSystem,
    obligations: &mut Obligations,
    limits: Limits,
) -> Result<(), StopReason> {
    let mut tested_places = BTreeMap::<_, BTreeSet<ProductSquare>>::new();
    for test in &system.attack_tests {
        tested_places.entry(test.move_type).or_default().insert(test.place);
        let Some(victim) = test.victim else { continue };
        if state.may_share_place(victim) {
            state.invariant.insert(test.place, victim);
            continue;
        }
        for side in SIDES {
            if let Some(piece) = victim[side] {
                obligations.fail_as_different(Topic::Moves(side, piece.kind));
            }
        }
    }
    for (move_type, places) in tested_places {
        let move_types = SIDES.map(|side| state.matching.move_types.member(move_type?, side));
        let has_enemy = |state: &mut SymbolicState, place: ProductSquare, attacker: Group<Player>| {
            if !places.contains(&place) {
                return Bit::FALSE;
            }
            let no_victim =
                [Predicate::Empty, Predicate::Owner(attacker)].map(|each| state.holds(place, each));
            !state.circuit.any(no_victim)
        };
        let threats_of: ThreatsOf = &|state, mover, side, attack| {
            if !attack.is_of(move_types[side]) {
                return Vec::new();
            }
            attacks_on_victims(state, attack, &|state, place| has_enemy(state, place, mover.owner))
        };
        require_equal_threats(state, system, threats_of, Victims::Hypothetical, obligations, limits)?;
    }
    Ok(())
}

fn attacks_on_victims(
    state: &mut SymbolicState,
    attack: &SymbolicMove,
    has_victim: &dyn Fn(&mut SymbolicState, ProductSquare) -> Bit,
) -> Vec<Threat> {
    let mut threats = Vec::new();
    for &(place, is_attacked) in &attack.attacks {
        let has_victim = has_victim(state, place);
        if has_victim != Bit::FALSE {
            let condition = state.circuit.all([attack.guard, is_attacked, has_victim]);
            threats.push(Threat { target: Some(place), condition });
        }
    }
    threats
}

#[derive(Clone, Copy, PartialEq)]
enum Victims {
    Real,
    /// The victim may have been put on its place after the last move, which weakens the lemma about that move.
    Hypothetical,
}

/// For each piece on the board: whenever a move of one side makes a threat, some move of the other side makes it too.
fn require_equal_threats(
    state: &mut SymbolicState,
    system: &ProductSystem,
    threats_of: ThreatsOf,
    victims: Victims,
    obligations: &mut Obligations,
    limits: Limits,
) -> Result<(), StopReason> {
    for mover in system.movers.values().filter(|mover| mover.can_attack()) {
        limits.check(state, obligations)?;
        let threats =
            state.assuming(mover.known_content(), |state| threats_by_target(state, mover, threats_of));
        let mut batches = BTreeMap::<Option<ProductSquare>, Vec<Obligation>>::new();
        for (target, threats) in threats {
            let overwritten = if victims == Victims::Hypothetical { target } else { None };
            let batch = batches.entry(overwritten).or_default();
            for side in SIDES {
                let others = || threats[side.other()].iter().map(|&(condition, _)| condition);
                for &(condition, block) in &threats[side] {
                    if others().any(|other| other == condition) {
                        continue;
                    }
                    let is_matched = state.circuit.any(others());
                    let violation = state.circuit.and(condition, !is_matched);
                    batch.push(Obligation { violation, rule: moves::rule_of(state.rules, side, block) });
                }
            }
        }
        for (overwritten, batch) in batches {
            obligations.raise(mover.is_present, LastMove { overwritten, ..LastMove::ANY }, batch);
        }
    }
    Ok(())
}

/// For each target and side, the condition of each threat and the block that makes it.
type ThreatsByTarget = BTreeMap<Option<ProductSquare>, [Vec<(Bit, BlockId)>; 2]>;

fn threats_by_target(state: &mut SymbolicState, mover: &Mover, threats_of: ThreatsOf) -> ThreatsByTarget {
    let mut threats = ThreatsByTarget::new();
    for side in SIDES {
        for candidate in &mover.moves[side] {
            for Threat { target, condition } in threats_of(state, mover, side, candidate) {
                if condition != Bit::FALSE {
                    threats.entry(target).or_default()[side].push((condition, candidate.block));
                }
            }
        }
    }
    threats
}
