//! What can be said of a move, and of its notation, without a position.

use std::collections::{BTreeMap, BTreeSet};

use zrf_engine::{
    bytecode::{AddId, Code, Op},
    ground::{Atom, Class, Colours, Diagrams, MoveId, Node, NodeId, Origin, Path},
};
use zrf_rules::{
    Rules, Square,
    interpreter::Effect,
    program::{Add, Continuation, Instruction},
};

use super::reach::Reach;

/// Legs that are left out if their start is empty. Each doubles the outlines of a move.
const MAX_OPTIONAL_LEGS: usize = 4;

pub type Leg = (Square, Square);

/// An effect, and its square if that is known.
pub type Written = (Effect, Option<Square>);

/// Stands for all the moves of one `add` with the same legs, or for all those of a block that cannot be followed.
pub struct Outline {
    pub origin: Origin,
    pub continuation: Option<Continuation>,
    /// `None` if they are not known.
    pub legs: Option<Vec<Leg>>,
    pub is_copy: bool,
    /// The effects that are written in each of the moves. A drop or a copy is written as a `Create`.
    pub certain: Vec<Written>,
    pub possible: BTreeSet<Written>,
    first_capture: FirstCapture,
    condition: Path,
}

/// The capture that is written first.
#[derive(Clone, Copy, Default, PartialEq)]
enum FirstCapture {
    #[default]
    Absent,
    On(Square),
    Unknown,
}

#[derive(Clone, Default)]
struct Queue {
    possible: BTreeSet<Written>,
    first_capture: FirstCapture,
}

impl Outline {
    /// `None` if a move has too many legs that may be left out.
    pub fn of_diagram(rules: &Rules, diagrams: &Diagrams, root: NodeId, origin: Origin) -> Option<Vec<Self>> {
        let (queued, mut outlines) = (queues(diagrams, root), Vec::new());
        for (id, condition) in diagrams.common_paths(root) {
            let step = diagrams.ground_move(id);
            outlines.extend(Self::of_move(rules, origin, (&step.add, &step.legs), &queued[&id], &condition)?);
        }
        Some(outlines)
    }

    /// Likewise, for a block that cannot be unrolled.
    pub fn of_reach(rules: &Rules, code: &Code, reach: &Reach, origin: Origin) -> Option<Vec<Self>> {
        let queue = Queue { possible: reach.effects.clone(), first_capture: FirstCapture::Unknown };
        let of_move = |(add, legs): &(AddId, Vec<Leg>)| {
            Self::of_move(rules, origin, (code.add(*add), legs), &queue, &Path::default())
        };
        Some(reach.moves.iter().map(of_move).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn of_move(
        rules: &Rules,
        origin: Origin,
        (add, all_legs): (&Add, &[Leg]),
        queued: &Queue,
        condition: &Path,
    ) -> Option<Vec<Self>> {
        let promotions: Vec<_> = add.promotions.iter().copied().map(Effect::ChangeType).collect();
        let outline = |legs: Vec<Leg>| {
            let &(from, to) = legs.last()?;
            let is_copy = add.is_copy && legs.last() == all_legs.last() && from != to;
            let mut certain: Vec<_> =
                condition.effects.iter().map(|&(square, effect)| (effect, Some(square))).collect();
            let Queue { mut possible, first_capture } = queued.clone();
            let creating = if origin.is_drop { legs.len() } else { is_copy.into() };
            let created = if creating > 0 {
                creations(rules, origin, origin.is_drop || from == origin.start)
            } else {
                Vec::new()
            };
            for (target, effects) in
                legs.iter().rev().take(creating).map(|leg| (leg.1, &created)).chain([(to, &promotions)])
            {
                possible.extend(effects.iter().map(|&effect| (effect, Some(target))));
                if let [only] = effects[..] {
                    certain.push((only, Some(target)));
                }
            }
            let (continuation, condition) = (add.continuation, condition.clone());
            Some(Self {
                origin,
                continuation,
                legs: Some(legs),
                is_copy,
                certain,
                possible,
                first_capture,
                condition,
            })
        };
        Some(leg_lists(all_legs, condition, origin)?.into_iter().filter_map(outline).collect())
    }

    /// One outline for each way in which the moves of a block go on, judged from its code alone.
    pub fn of_code(rules: &Rules, code: &Code, origin: Origin) -> Vec<Self> {
        let (mut effects, mut sorts) = (BTreeSet::new(), BTreeSet::new());
        let moves_others = code.ops().iter().any(|op| matches!(op, Op::From | Op::Cascade));
        for &op in code.ops() {
            match op {
                Op::Queue(_, effect) => _ = effects.insert(effect),
                Op::Add(id) => {
                    let add = code.add(id);
                    sorts.insert((add.continuation, add.is_copy));
                    effects.extend(add.promotions.iter().copied().map(Effect::ChangeType));
                    effects.extend(add.intrinsic.as_ref().map(|_| Effect::Capture));
                    if add.is_copy || origin.is_drop {
                        effects.extend(creations(rules, origin, origin.is_drop || !moves_others));
                    }
                }
                _ => {}
            }
        }
        let possible: BTreeSet<_> = effects.into_iter().map(|effect| (effect, None)).collect();
        let outline = |(continuation, is_copy)| Self {
            origin,
            continuation,
            legs: None,
            is_copy,
            certain: Vec::from_iter(
                origin.is_drop.then_some((Effect::Create(origin.piece.owner, origin.piece.kind), None)),
            ),
            possible: possible.clone(),
            first_capture: FirstCapture::Unknown,
            condition: Path::default(),
        };
        sorts.into_iter().map(outline).collect()
    }

    /// The legs that are written with their start. If the legs are not known, it is taken to have none.
    pub fn journeys(&self) -> Vec<Leg> {
        let Some(legs) = self.legs.as_deref().filter(|_| !self.origin.is_drop) else { return Vec::new() };
        legs[..legs.len() - usize::from(self.is_copy)]
            .iter()
            .copied()
            .filter(|(from, to)| from != to)
            .collect()
    }

    /// The leg that the move is known by, if its legs are known.
    pub fn primary_leg(&self) -> Option<Leg> {
        let legs = self.legs.as_ref()?;
        legs.iter().find(|(from, to)| self.origin.is_drop || from != to).or(legs.first()).copied()
    }

    /// How many pieces it takes from the store, if that is known.
    pub fn dropped(&self) -> Option<usize> {
        if self.origin.is_drop { self.legs.as_ref().map(Vec::len) } else { Some(0) }
    }

    /// Whether its block can create a piece of its own type, which is written like a drop.
    pub fn may_create_own_type(&self, rules: &Rules) -> bool {
        let mut instructions = rules.block(self.origin.block).instructions();
        instructions
            .any(|each| matches!(each, Instruction::Create(_, kind, _) if *kind == self.origin.piece.kind))
    }

    /// The square whose piece it copies, or none. The outer `None` is for a square that is not known.
    pub fn copied_square(&self) -> Option<Option<Square>> {
        if self.is_copy { Some(self.legs.as_ref()?.last().map(|leg| leg.0)) } else { Some(None) }
    }

    /// Whether each may have the effects that the other is sure to have.
    pub fn may_have_effects_of(&self, other: &Self) -> bool {
        let may_have = |outline: &Self, &(effect, square): &Written| {
            let first = outline.possible.range((effect, None)..).next().filter(|first| first.0 == effect);
            first.is_some_and(|first| {
                square.is_none() || first.1.is_none() || outline.possible.contains(&(effect, square))
            })
        };
        let captures = [self.first_capture, other.first_capture];
        (captures[0] == captures[1] || captures.contains(&FirstCapture::Unknown))
            && self.certain.iter().all(|each| may_have(other, each))
            && other.certain.iter().all(|each| may_have(self, each))
    }

    /// Whether what one needs of the position plainly rules out the other. Both are of one owner.
    pub fn excludes(&self, other: &Self, rules: &Rules) -> bool {
        let contradicts = |one: &Self, other: &Self| {
            let has_other_colour = |&(square, colours): &(Square, Colours)| {
                let is_wrong = |class| {
                    one.origin.answer(square, class, rules) == Some(true)
                        && !colours.includes(class.colours_if(true))
                };
                colours.and(one.condition.colours_of(square)) == Colours::NONE || is_wrong(Class::Friend)
            };
            let is_denied = |&(atom, answer): &(Atom, bool)| {
                matches!(atom, Atom::Holds(square, class) if one.origin.answer(square, class, rules) == Some(!answer))
                    || one.condition.others.iter().any(|&own| are_contrary(own, (atom, answer)))
            };
            other.condition.colours.iter().any(has_other_colour)
                || other.condition.others.iter().any(is_denied)
        };
        contradicts(self, other) || contradicts(other, self)
    }
}

fn are_contrary(one: (Atom, bool), other: (Atom, bool)) -> bool {
    match (one, other) {
        ((Atom::LastFrom(one), true), (Atom::LastFrom(other), true))
        | ((Atom::LastTo(one), true), (Atom::LastTo(other), true)) => one != other,
        ((Atom::Holds(square, Class::Type(one)), true), (Atom::Holds(place, Class::Type(other)), true)) => {
            square == place && one != other
        }
        _ => one.0 == other.0 && one.1 != other.1,
    }
}

/// How a drop or a copy may be written. `is_own` tells whether it is of the piece that runs the block.
fn creations(rules: &Rules, origin: Origin, is_own: bool) -> Vec<Effect> {
    let is_owners = is_own && (origin.is_drop || !rules.pieces[origin.piece.kind].is_shared);
    let owners = rules.roles.ids().filter(|&owner| !is_owners || owner == origin.piece.owner);
    let kinds = || rules.pieces.ids().filter(|&kind| !is_own || kind == origin.piece.kind);
    owners.flat_map(|owner| kinds().map(move |kind| Effect::Create(owner, kind))).collect()
}

/// The legs of a move, with and without each that starts on a square that may be empty.
fn leg_lists(legs: &[Leg], condition: &Path, origin: Origin) -> Option<Vec<Vec<Leg>>> {
    let mut lists = vec![Vec::new()];
    for &leg in legs {
        let may_be_empty =
            !origin.is_drop && leg.0 != origin.start && condition.colours_of(leg.0).includes(Colours::EMPTY);
        let without = if may_be_empty { lists.clone() } else { Vec::new() };
        lists.iter_mut().for_each(|legs| legs.push(leg));
        lists.extend(without);
        if lists.len() > 1 << MAX_OPTIONAL_LEGS {
            return None;
        }
    }
    Some(lists)
}

/// For each move of a diagram, what the paths to it have queued.
fn queues(diagrams: &Diagrams, root: NodeId) -> BTreeMap<MoveId, Queue> {
    fn join_at<Key: Ord>(queues: &mut BTreeMap<Key, Queue>, key: Key, queue: &Queue) {
        let known = queues.entry(key).or_insert_with(|| queue.clone());
        known.possible.extend(&queue.possible);
        if known.first_capture != queue.first_capture {
            known.first_capture = FirstCapture::Unknown;
        }
    }
    let (mut pending, mut moves) = (BTreeMap::from([(root, Queue::default())]), BTreeMap::new());
    while let Some((id, mut queue)) = pending.pop_last() {
        let successors = match diagrams[id] {
            Node::End | Node::Hit => vec![],
            Node::Test { yes, no, .. } => vec![yes, no],
            Node::Queue { square, effect, next } => {
                queue.possible.insert((effect, Some(square)));
                queue.first_capture = match (queue.first_capture, effect) {
                    (FirstCapture::Absent, Effect::Capture) => FirstCapture::On(square),
                    (same, Effect::Capture) | (same @ FirstCapture::Absent, _) => same,
                    // The notation puts this effect before the captures, which shuffles them.
                    _ => FirstCapture::Unknown,
                };
                vec![next]
            }
            Node::Add { step, next } => {
                join_at(&mut moves, step, &std::mem::take(&mut queue));
                vec![next]
            }
        };
        for next in successors.into_iter().filter(|&next| next != NodeId::END) {
            join_at(&mut pending, next, &queue);
        }
    }
    moves
}
