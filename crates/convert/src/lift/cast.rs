//! Which types and attributes of the source are one piece, unmoved or moved.

use std::collections::{BTreeMap, BTreeSet};

use zrf_definition as variant;
use zrf_definition::{Board, ORDINARY, Seat, Vector};
use zrf_engine::ground::{Atom, Class, Usage};
use zrf_rules::{
    Id, PieceType, Player, Rules, Square,
    interpreter::{Effect, Piece, Position},
};

use super::{ground::Grounded, names::Namer};
use crate::bridge::{Bridge, Man};

/// What can be told of a type before its moves are understood.
#[derive(Default)]
struct Habit {
    /// The targets of its ordinary moves, by owner and origin.
    reach: BTreeMap<(Player, Square), BTreeSet<Square>>,
    /// The same for its other moves.
    other_reach: BTreeSet<(Square, Square)>,
    /// What its ordinary moves leave it as, where there is no choice.
    becomes: BTreeSet<PieceType>,
}

/// Fills in the bridge's men, and gives the pieces with nothing but their names.
pub(super) fn cast(
    (rules, usage, board): (&Rules, &Usage, &Board),
    moves: &[Grounded],
    joins_twins: bool,
    (bridge, namer): (&mut Bridge, &mut Namer),
) -> Vec<variant::Piece> {
    let tested = moves.iter().flat_map(|one| &one.way.others).filter_map(|(atom, _)| match atom {
        Atom::Holds(_, Class::Attribute(attribute)) => Some(1 << attribute.index()),
        _ => None,
    });
    bridge.read_attributes = tested.fold(0, |all, one| all | one);
    let state = |piece: Piece| (piece.kind, piece.attributes & bridge.read_attributes);
    let squares = || bridge.cells.ids().filter(|&square| bridge.cells[square].is_some());
    let dropped = || moves.iter().filter(|one| one.is_drop).map(|one| one.mover);
    let (start, all) =
        (Position::start(rules), squares().flat_map(|square| usage.occupancy.contents(square).flatten()));
    let states: BTreeSet<_> = all.chain(dropped()).map(state).collect();
    let at_start: BTreeSet<_> =
        squares().filter_map(|square| start.squares[square]).chain(dropped()).map(state).collect();

    // Each piece has the state that it keeps, and perhaps one that it has before it moves.
    let mut pieces: Vec<(States, States)> = Vec::new();
    for own in states.iter().copied().collect::<Vec<_>>().chunk_by(|one, other| one.0 == other.0) {
        match own.iter().partition::<Vec<_>, _>(|&state| at_start.contains(state)) {
            (first, later) if first.len() == 1 && later.len() == 1 => pieces.push((later, first)),
            _ => pieces.extend(own.iter().map(|&state| (vec![state], Vec::new()))),
        }
    }
    if joins_twins {
        let habits = habits(moves, bridge);
        let is_alone = |kind| states.iter().filter(|state| state.0 == kind).count() == 1;
        let is_made = |kind| habits.iter().any(|(&own, habit)| own != kind && habit.becomes.contains(&kind));
        let is_asked = |kind| {
            let mut atoms = moves.iter().flat_map(|one| &one.way.others);
            atoms.any(|(atom, _)| matches!(atom, Atom::Holds(_, Class::Type(own)) if *own == kind))
        };
        for (&early, habit) in habits.iter().filter(|(kind, _)| is_alone(**kind)) {
            let is_twin = |late: &&PieceType| {
                **late != early
                    && is_alone(**late)
                    && habits.get(late).is_some_and(|other| habit.leads_to(early, other))
            };
            let Some(&late) = habit.becomes.iter().find(is_twin) else { continue };
            let place = |kind| {
                pieces.iter().position(|(own, first): &(States, States)| {
                    own[0].0 == kind && (kind == late || first.is_empty())
                })
            };
            let Some((from, to)) = place(early).zip(place(late)) else { continue };
            let states = pieces[from].0.clone();
            if habit.is_like(&habits[&late]) && !is_asked(early) && !is_asked(late) {
                pieces[to].0.extend(states);
            } else if pieces[to].1.is_empty() && !is_made(early) {
                pieces[to].1 = states;
            } else {
                continue;
            }
            pieces.remove(from);
        }
        join_colours(
            &mut pieces,
            |kind, seat| habits.get(&kind)?.leaps_of_only(seat, bridge, board),
            rules,
            bridge,
        );
    }

    let mut cast = Vec::new();
    for (piece, (later, first)) in pieces.into_iter().enumerate() {
        cast.push(variant::Piece { name: namer.name(&rules.names.pieces[later[0].0]), ..Default::default() });
        for (states, is_unmoved) in [(later, false), (first, true)] {
            bridge.men.extend(states.into_iter().map(|state| (state, Man { piece, is_unmoved })));
        }
    }
    cast
}

fn habits(moves: &[Grounded], bridge: &Bridge) -> BTreeMap<PieceType, Habit> {
    let mut habits = BTreeMap::<_, Habit>::new();
    for one in moves.iter().filter(|one| !one.is_drop) {
        let (habit, &(_, to)) = (habits.entry(one.mover.kind).or_default(), &one.legs[0]);
        if bridge.kinds.get(&one.block.move_type).is_none_or(|kind| &**kind != ORDINARY) {
            habit.other_reach.insert((one.start, to));
            continue;
        }
        habit.reach.entry((one.mover.owner, one.start)).or_default().insert(to);
        let changes = one.way.effects.iter().filter_map(|&(square, effect)| match effect {
            Effect::ChangeType(kind) | Effect::Create(_, kind) if square == to => Some(kind),
            _ => None,
        });
        let promotions = one.promotions.iter().copied().filter(|_| one.legs.len() == 1);
        habit.becomes.extend(
            changes
                .chain(promotions)
                .next_back()
                .or(Some(one.mover.kind))
                .filter(|_| one.promotions.len() < 2),
        );
    }
    habits
}

impl Habit {
    /// Whether it moves as the other does. If each of its moves changes it, it may have more.
    fn leads_to(&self, own: PieceType, other: &Self) -> bool {
        let mut shared =
            self.reach.iter().filter_map(|(start, targets)| Some((targets, other.reach.get(start)?)));
        let is_fleeting = !self.becomes.contains(&own);
        (is_fleeting || shared.clone().next().is_some())
            && shared.all(|(own, others)| own == others || is_fleeting && own.is_superset(others))
    }

    fn is_like(&self, other: &Self) -> bool {
        let is_shared = |(start, targets): (_, &BTreeSet<Square>)| {
            other.reach.get(start).is_none_or(|others| others == targets)
        };
        self.reach.iter().all(is_shared)
            && self.reach.keys().any(|start| other.reach.contains_key(start))
            && self.other_reach.is_subset(&other.other_reach)
    }

    /// As its owner sees them, if only one side has it.
    fn leaps_of_only(&self, seat: Seat, bridge: &Bridge, board: &Board) -> Option<BTreeSet<Vector>> {
        let trips = self
            .reach
            .iter()
            .flat_map(|(&(owner, from), targets)| targets.iter().map(move |&to| (owner, from, to)));
        let leap = |(owner, from, to): (Player, Square, Square)| {
            Some(board.offset(bridge.cells[from]?, bridge.cells[to]?)?.seen_by(seat))
                .filter(|_| owner == bridge.seats[seat])
        };
        trips.map(leap).collect::<Option<BTreeSet<_>>>().filter(|leaps| !leaps.is_empty())
    }
}

type States = Vec<(PieceType, u64)>;

/// Some files have a type for each colour.
fn join_colours(
    pieces: &mut Vec<(States, States)>,
    leaps: impl Fn(PieceType, Seat) -> Option<BTreeSet<Vector>>,
    rules: &Rules,
    bridge: &Bridge,
) {
    let traits = |(later, first): &(States, States), seat: Seat| {
        Some((
            leaps(later[0].0, seat)?,
            first.len(),
            rules.roles[bridge.seats[seat]].royal.contains(&later[0].0),
        ))
        .filter(|_| later.len() == 1)
    };
    let mut south = 0;
    while south < pieces.len() {
        let own = traits(&pieces[south], Seat::South);
        let alike = |seat| {
            (0..pieces.len())
                .filter(|&other| own.is_some() && traits(&pieces[other], seat) == own)
                .collect::<Vec<_>>()
        };
        match (&alike(Seat::South)[..], &alike(Seat::North)[..]) {
            ([_], &[north]) => {
                let (later, first) = pieces[north].clone();
                pieces[south].0.extend(later);
                pieces[south].1.extend(first);
                pieces.remove(north);
            }
            _ => south += 1,
        }
    }
}
