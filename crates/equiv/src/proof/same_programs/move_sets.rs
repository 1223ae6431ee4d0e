//! Works out the moves of a block from one square, and when it has each, in terms that both sides share.
//!
//! The tests of a square are taken to be independent, apart from "empty", "friend" and "enemy", and from the last
//! move having one start and one end. So two [`MoveSet`]s that are equal are equal on every board, and also on some
//! that cannot exist.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use zrf_base::bdd::{Bdd, Bdds};
use zrf_engine::ground::{Atom, Class, Diagrams, GroundMove, Node, NodeId};
use zrf_rules::{Player, Square, interpreter::Effect};

use super::comparer::{BlockComparer, Denotation};
use crate::{Side, operand::Operand};

/// Keeps the formulas within a few hundred megabytes.
const MAX_BDD_STEPS: usize = 6_000_000;
/// The variables of one square are next to each other in the order, which keeps the formulas small.
const VARIABLES_PER_SQUARE: usize = 1 << 10;

/// Bounds the moves that pass through one node side by side.
const MAX_GROUPS_AT_NODE: usize = 256;

/// All that a move does.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Action {
    legs: Vec<[Denotation; 2]>,
    is_copy: bool,
    promotions: Denotation,
    /// Each with when it happens. They are sorted by square, and captures come last, as they do in play.
    effects: Vec<(Denotation, SharedEffect, Bdd)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SharedEffect {
    Create(Denotation),
    ChangeType(Denotation),
    ChangeOwner,
    Flip(Denotation),
    SetAttribute(Denotation, bool),
    Capture,
}

/// A question about one square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    IsEmpty,
    /// Given that it is not empty.
    IsEnemy,
    Type(Denotation),
    Attribute(Denotation),
}

/// A conjunction, which is kept as its parts so that those which two have in common need never be combined.
type Guard = Vec<Bdd>;

/// Each move with the guards under which it is generated.
pub type MoveSet = BTreeMap<Action, Vec<Guard>>;

/// A set of paths from the root of a diagram to one node.
#[derive(Clone, Default)]
struct Paths {
    /// In the order tested, so that paths which part and rejoin keep their prefix.
    guard: Guard,
    /// The `Queue` nodes since the last `Add`, each with when it was passed.
    queued: BTreeMap<NodeId, Bdd>,
    /// Only paths with the same number are merged. It is 0 again after each `Add`.
    group: usize,
}

/// Every function here answers `None` for what is not matched, not supported, or too large.
pub struct MoveSets<'c, 'a> {
    comparer: &'c mut BlockComparer<'a>,
    owners: [Player; 2],
    bdds: Bdds,
    /// The highest [`Paths::group`] so far.
    last_group: usize,
    questions: IndexSet<Question, FxBuildHasher>,
    /// The formula for each atom, and for its negation.
    atoms: FxHashMap<(Side, Atom), [Bdd; 2]>,
    /// The formulas that say of some square that the last move did not start there, and that it did not end there.
    other_last_squares: [FxHashSet<Bdd>; 2],
}

impl<'c, 'a> MoveSets<'c, 'a> {
    pub fn new(comparer: &'c mut BlockComparer<'a>, owners: [Player; 2]) -> Self {
        let bdds = Bdds::with_limit(MAX_BDD_STEPS);
        Self {
            comparer,
            owners,
            bdds,
            last_group: 0,
            questions: IndexSet::default(),
            atoms: FxHashMap::default(),
            other_last_squares: Default::default(),
        }
    }

    pub fn of_diagram(&mut self, side: Side, diagrams: &Diagrams, root: NodeId) -> Option<MoveSet> {
        let mut frontier = BTreeMap::from([(root, vec![Paths::default()])]);
        let mut moves = MoveSet::new();
        // Successors have lower numbers, so the highest node has all its incoming paths. The end is the lowest.
        while let Some((id, incoming)) = frontier.pop_last().filter(|&(id, _)| id != NodeId::END) {
            for mut paths in self.merge_groups(incoming)? {
                let mut continue_at = |next, paths| frontier.entry(next).or_default().push(paths);
                match diagrams[id] {
                    Node::End | Node::Hit => {}
                    Node::Test { atom, yes, no } => {
                        let [holds, fails] = self.atom(side, atom)?;
                        let mut failing = paths.clone();
                        failing.guard.push(fails);
                        continue_at(no, failing);
                        self.drop_implied(&mut paths.guard, atom, fails);
                        paths.guard.push(holds);
                        continue_at(yes, paths);
                    }
                    Node::Queue { next, .. } => {
                        paths.queued.insert(id, Bdd::TRUE);
                        continue_at(next, paths);
                    }
                    Node::Add { step, next } => {
                        let effects =
                            paths.queued.into_iter().rev().filter_map(|(id, condition)| match diagrams[id] {
                                Node::Queue { square, effect, .. } => Some((square, effect, condition)),
                                _ => None,
                            });
                        let action = self.action(side, diagrams.ground_move(step), effects.collect())?;
                        moves.entry(action).or_default().push(paths.guard.clone());
                        continue_at(next, Paths { guard: paths.guard, ..Paths::default() });
                    }
                }
            }
        }
        Some(moves)
    }

    /// Once an end of the last move is known, a guard need not list the other squares on which it is not.
    fn drop_implied(&self, guard: &mut Guard, atom: Atom, negation: Bdd) {
        let Some(end) = end_of_last_move(atom) else { return };
        guard.retain(|part| *part == negation || !self.other_last_squares[end].contains(part));
    }

    /// The same moves with no conditional effect: one action for each combination of effects that can occur.
    ///
    /// That is a normal form, in which one block with a conditional effect equals two blocks without.
    pub fn split_by_effects(&mut self, moves: MoveSet) -> Option<MoveSet> {
        let mut split = MoveSet::new();
        for (action, guards) in moves {
            let mut cases = vec![(Vec::new(), self.any_without(&guards, &[])?)];
            for &(square, effect, condition) in &action.effects {
                let mut with_effect = Vec::new();
                for (effects, guard) in &mut cases {
                    let effects = [&effects[..], &[(square, effect, Bdd::TRUE)]].concat();
                    with_effect.push((effects, self.bdds.and(*guard, condition)?));
                    let without = self.bdds.not(condition)?;
                    *guard = self.bdds.and(*guard, without)?;
                }
                cases.append(&mut with_effect);
                cases.retain(|&(_, guard)| guard != Bdd::FALSE);
                if cases.len() > MAX_GROUPS_AT_NODE {
                    return None;
                }
            }
            for (effects, guard) in cases.into_iter().filter(|&(_, guard)| guard != Bdd::FALSE) {
                split
                    .entry(Action { legs: action.legs.clone(), effects, ..action })
                    .or_default()
                    .push(vec![guard]);
            }
        }
        Some(split)
    }

    /// Whether the two have the same moves, and each in the same positions.
    pub fn are_equal(&mut self, [a, b]: &[MoveSet; 2]) -> Option<bool> {
        if !a.keys().eq(b.keys()) {
            return Some(false);
        }
        for (a, b) in a.values().zip(b.values()) {
            // Guards that agree without their common parts agree with them too.
            let is_common = |part: &&Bdd| a.iter().chain(b).all(|guard| guard.contains(part));
            let mut common: Vec<_> = a[0].iter().filter(is_common).copied().collect();
            common.sort_unstable();
            if self.any_without(a, &common)? != self.any_without(b, &common)?
                && self.any_without(a, &[])? != self.any_without(b, &[])?
            {
                return Some(false);
            }
        }
        Some(true)
    }

    /// When any of the guards holds, if the sorted parts `assumed` are left out of each.
    fn any_without(&mut self, guards: &[Guard], assumed: &[Bdd]) -> Option<Bdd> {
        guards.iter().try_fold(Bdd::FALSE, |any, guard| {
            let all =
                self.bdds.all(guard.iter().copied().filter(|part| assumed.binary_search(part).is_err()))?;
            self.bdds.or(any, all)
        })
    }

    /// Merges the paths that meet at a node, unless they are on their way to different moves.
    ///
    /// Paths that parted at a test and rejoin are one move with a conditional effect. But a diagram also shares the equal
    /// ends of moves that have nothing else in common, and which those are depends on the order of the program.
    fn merge_groups(&mut self, mut incoming: Vec<Paths>) -> Option<Vec<Paths>> {
        if incoming.len() == 1 {
            return Some(incoming);
        }
        incoming.sort_by(|one, other| (one.group, &one.queued).cmp(&(other.group, &other.queued)));
        let mut merged = Vec::new();
        for group in incoming.chunk_by(|one, other| one.group == other.group) {
            let by_effects = group.chunk_by(|one, other| one.queued == other.queued);
            let (all, is_rejoined) = self.merge(group)?;
            if is_rejoined || by_effects.clone().count() == 1 {
                merged.push(all);
                continue;
            }
            for same_effects in by_effects {
                self.last_group += 1;
                merged.push(Paths { group: self.last_group, ..self.merge(same_effects)?.0 });
            }
        }
        (merged.len() <= MAX_GROUPS_AT_NODE).then_some(merged)
    }

    /// The union of disjoint sets of paths: their common prefix, and then the disjunction of the rest. Also whether
    /// that disjunction always holds.
    fn merge(&mut self, incoming: &[Paths]) -> Option<(Paths, bool)> {
        let first = &incoming[0].guard;
        let shared_with_first =
            |paths: &Paths| first.iter().zip(&paths.guard).take_while(|(a, b)| a == b).count();
        let prefix = incoming.iter().map(shared_with_first).min()?;
        let rests = incoming.iter().map(|paths| self.bdds.all(paths.guard[prefix..].iter().copied()));
        let rests: Vec<_> = rests.collect::<Option<_>>()?;

        let mut queued: BTreeMap<_, _> = incoming.iter().flat_map(|paths| paths.queued.clone()).collect();
        for (id, condition) in &mut queued {
            let is_queued = |paths: &Paths| paths.queued.get(id).copied().unwrap_or(Bdd::FALSE);
            if incoming.iter().any(|paths| is_queued(paths) != *condition) {
                *condition = incoming.iter().zip(&rests).try_fold(Bdd::FALSE, |any, (paths, &rest)| {
                    let on_these = self.bdds.and(rest, is_queued(paths))?;
                    self.bdds.or(any, on_these)
                })?;
            }
        }
        let rest = rests.into_iter().try_fold(Bdd::FALSE, |any, rest| self.bdds.or(any, rest))?;
        let guard = first[..prefix].iter().copied().chain((rest != Bdd::TRUE).then_some(rest)).collect();
        Some((Paths { guard, queued, group: incoming[0].group }, rest == Bdd::TRUE))
    }

    fn denote(&mut self, side: Side, operand: Operand) -> Option<Denotation> {
        self.comparer.denotation(side, self.owners[side], operand)
    }

    fn action(
        &mut self,
        side: Side,
        ground: &GroundMove,
        queued: Vec<(Square, Effect, Bdd)>,
    ) -> Option<Action> {
        if ground.add.continuation.is_some() || ground.add.intrinsic.is_some() {
            return None;
        }
        let mut legs = Vec::new();
        for &(from, to) in &ground.legs {
            legs.push([self.denote(side, Operand::Square(from))?, self.denote(side, Operand::Square(to))?]);
        }
        let mut effects = Vec::new();
        for (square, effect, condition) in queued {
            effects.push((
                self.denote(side, Operand::Square(square))?,
                self.effect(side, effect)?,
                condition,
            ));
        }
        effects.sort_by_key(|&(square, effect, _)| (effect == SharedEffect::Capture, square));
        let promotions = self.denote(side, Operand::Promotions(&ground.add.promotions))?;
        Some(Action { legs, is_copy: ground.add.is_copy, promotions, effects })
    }

    fn effect(&mut self, side: Side, effect: Effect) -> Option<SharedEffect> {
        Some(match effect {
            Effect::Create(owner, kind) => {
                SharedEffect::Create(self.denote(side, Operand::Create(owner, kind))?)
            }
            Effect::ChangeType(kind) => {
                SharedEffect::ChangeType(self.denote(side, Operand::PieceType(kind))?)
            }
            // A block hands a piece only to the player who runs it.
            Effect::ChangeOwner(_) => SharedEffect::ChangeOwner,
            Effect::Flip => SharedEffect::Flip(self.denote(side, Operand::Flip)?),
            Effect::SetAttribute(attribute, value) => {
                SharedEffect::SetAttribute(self.denote(side, Operand::Attribute(attribute))?, value)
            }
            Effect::Capture => SharedEffect::Capture,
        })
    }

    fn atom(&mut self, side: Side, atom: Atom) -> Option<[Bdd; 2]> {
        if let Some(&known) = self.atoms.get(&(side, atom)) {
            return Some(known);
        }
        let holds = match atom {
            Atom::Holds(square, class) => self.holds(side, square, class)?,
            Atom::LastFrom(square) => self.is_last_square(side, square, 0)?,
            Atom::LastTo(square) => self.is_last_square(side, square, 1)?,
            Atom::Attacked(..) | Atom::Defended(..) => return None,
        };
        let both = [holds, self.bdds.not(holds)?];
        self.atoms.insert((side, atom), both);
        if let Some(end) = end_of_last_move(atom) {
            self.other_last_squares[end].insert(both[1]);
        }
        Some(both)
    }

    fn holds(&mut self, side: Side, square: Square, class: Class) -> Option<Bdd> {
        let is_empty = self.ask(side, square, Question::IsEmpty)?;
        let question = match class {
            Class::Empty => return Some(is_empty),
            Class::Neutral => return None,
            Class::Friend | Class::Enemy => Question::IsEnemy,
            Class::Type(kind) => Question::Type(self.denote(side, Operand::PieceType(kind))?),
            Class::Attribute(attribute) => {
                Question::Attribute(self.denote(side, Operand::Attribute(attribute))?)
            }
        };
        let answer = self.ask(side, square, question)?;
        let of_piece = if class == Class::Friend { self.bdds.not(answer)? } else { answer };
        let is_occupied = self.bdds.not(is_empty)?;
        self.bdds.and(is_occupied, of_piece)
    }

    /// Each end of the last move is a binary number in the first variables, so that it is on one square at most.
    fn is_last_square(&mut self, side: Side, square: Square, end: usize) -> Option<Bdd> {
        let number = u16::try_from(self.denote(side, Operand::Square(square))?).ok()?;
        (0..u16::BITS).try_fold(Bdd::TRUE, |all, bit| {
            let variable = self.bdds.variable(end as u32 * u16::BITS + bit);
            let digit = if number >> bit & 1 == 1 { variable } else { self.bdds.not(variable)? };
            self.bdds.and(all, digit)
        })
    }

    fn ask(&mut self, side: Side, square: Square, question: Question) -> Option<Bdd> {
        let square = self.denote(side, Operand::Square(square))? as usize;
        let index =
            Some(self.questions.insert_full(question).0).filter(|&index| index < VARIABLES_PER_SQUARE)?;
        Some(self.bdds.variable(((square + 1) * VARIABLES_PER_SQUARE + index).try_into().ok()?))
    }
}

/// The index in `other_last_squares` of the end that an atom asks about.
fn end_of_last_move(atom: Atom) -> Option<usize> {
    match atom {
        Atom::LastFrom(_) => Some(0),
        Atom::LastTo(_) => Some(1),
        _ => None,
    }
}
