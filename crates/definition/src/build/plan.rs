//! Decides which blocks a path needs.
//!
//! A leg with several possible ends can be written as a loop that adds a move at each. But a block has only one mark
//! to return to, and adding a move clears the effects recorded so far. So loops are used only in paths without effects:
//! for the last leg, and for at most one earlier leg. Every other choice is enumerated, with one block for each.

use std::ops::ControlFlow;

use crate::{
    Board, Cells, Contents, Definition, Effect, Jump, Leg, Motion, Path, PieceId, Place, Probe, Range, Start,
    Test, Zone,
};

/// Routes from one square that are searched for a return to the origin. Beyond that a return is assumed, which costs
/// only speed.
const MAX_ROUTES_SEARCHED: usize = 10_000;

/// What one block does: a path in which every choice that gets no loop has been made.
#[derive(Clone)]
pub(super) struct Plan {
    pub path: Path,
    /// One for each leg.
    pub strides: Vec<Stride>,
    /// Whether the path may cross or test its own origin, so that the mark is needed to recognise that square.
    pub revisits_origin: bool,
    pub promotion: Option<FixedPromotion>,
    /// Set if the path is a jump whose victim stays on the board until the chain ends.
    pub deferred_jump: Option<Jump>,
}

/// How far a leg goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stride {
    /// A known number of steps.
    Fixed,
    /// To the first occupied square.
    ToFirstOccupied,
    /// To the last empty square.
    ToLastEmpty,
    /// To each of several squares in turn.
    EachLength,
}

/// One outcome of a promotion, for a move that carries a second piece. An `Add` would promote the last piece that
/// moves, which is the wrong one, so each outcome gets a block that changes the type itself.
#[derive(Clone)]
pub(super) struct FixedPromotion {
    /// It may be the piece's own type.
    pub becomes: PieceId,
    /// Promotion zones, each with whether the piece must land inside it.
    pub zones: Vec<(Zone, bool)>,
}

/// One plan for each block of a path, in the order of move generation. `None` if there would be more than `limit`.
pub(super) fn plans(definition: &Definition, piece: PieceId, path: &Path, limit: usize) -> Option<Vec<Plan>> {
    let mut base = Plan {
        path: path.clone(),
        strides: Vec::new(),
        revisits_origin: false,
        promotion: None,
        deferred_jump: None,
    };
    if definition.chains.removes_at_end && path.then.is_some() {
        base.deferred_jump = path.as_jump();
    }
    if base.deferred_jump.is_some() {
        return (limit > 0).then(|| vec![base]);
    }

    base.revisits_origin = revisits_origin(&definition.board, path);
    base.strides = strides(path, base.revisits_origin);
    let mut paths = split_by_side(&definition.board, path);
    for (index, leg) in path.legs.iter().enumerate() {
        let choices = leg_choices(&definition.board, leg, base.strides[index], path.is_drop && index == 0);
        if paths.len() * choices.len() > limit {
            return None;
        }
        let with_leg = |path: &Path, leg: &Leg| {
            let mut path = path.clone();
            path.legs[index] = leg.clone();
            path
        };
        paths = paths.iter().flat_map(|path| choices.iter().map(|leg| with_leg(path, leg))).collect();
    }

    let promotions = fixed_promotions(definition, piece, path);
    if paths.len() * promotions.len() > limit {
        return None;
    }
    let mut plans = Vec::new();
    for path in &paths {
        for promotion in &promotions {
            let (path, strides, promotion) = (path.clone(), base.strides.clone(), promotion.clone());
            plans.push(Plan { path, strides, promotion, ..base });
        }
    }
    Some(plans)
}

/// A leg of several lengths that cannot have a loop is `Fixed`, and gets a block for each length.
fn strides(path: &Path, revisits_origin: bool) -> Vec<Stride> {
    let may_loop = path.lands_last()
        && !revisits_origin
        && path.legs.iter().all(|leg| leg.effects.is_empty() && leg.start == Start::Previous);
    let mut is_mark_free = may_loop;
    let mut strides = Vec::new();
    for (index, leg) in path.legs.iter().enumerate() {
        let mut stride = natural_stride(leg, revisits_origin);
        let is_looped_last_leg = may_loop && index + 1 == path.legs.len();
        if stride == Stride::EachLength && !is_looped_last_leg {
            if is_mark_free && leg.heading().is_some_and(|(_, range)| range.is_unbounded()) {
                is_mark_free = false;
            } else {
                stride = Stride::Fixed;
            }
        }
        strides.push(stride);
    }
    strides
}

fn natural_stride(leg: &Leg, revisits_origin: bool) -> Stride {
    let Some((vector, range)) = leg.heading().filter(|(_, range)| range.min < range.max) else {
        return Stride::Fixed;
    };
    let needs_obstacle_ahead =
        |probe: &Probe| probe.place == Place::Offset(vector) && !probe.test.contents.is_empty;
    match leg.test.contents {
        _ if revisits_origin || !range.is_unbounded() => Stride::EachLength,
        contents if !contents.is_empty => Stride::ToFirstOccupied,
        Contents::EMPTY if leg.probes.iter().any(needs_obstacle_ahead) => Stride::ToLastEmpty,
        _ => Stride::EachLength,
    }
}

/// An instruction that creates an enemy piece must name its owner, so such a path is specialised to each side.
fn split_by_side(board: &Board, path: &Path) -> Vec<Path> {
    let mut effects = path.legs.iter().flat_map(|leg| &leg.effects);
    if !effects.any(|effect| matches!(effect, Effect::Create { is_enemy: true, .. })) {
        return vec![path.clone()];
    }
    let seats = board.seats().filter(|&seat| path.is_for(seat));
    seats.map(|seat| Path { side: Some(seat), ..path.clone() }).collect()
}

/// The versions of a leg that each need a block: one for each target of a jump, or for each length of a line.
fn leg_choices(board: &Board, leg: &Leg, stride: Stride, is_drop_landing: bool) -> Vec<Leg> {
    match leg.motion {
        Motion::Jump if !is_drop_landing => {
            let zone = leg.zone.clone().unwrap_or_else(|| board.common_zone(board.grid().collect()));
            let to_cell = |&cell| {
                let only_cell = zone.map(|cells| Cells::from_iter(cells.get(&cell).copied()));
                Leg { zone: Some(only_cell), ..leg.clone() }
            };
            zone.union().iter().map(to_cell).collect()
        }
        Motion::Line(vector, range) if stride == Stride::Fixed && range.min < range.max => {
            let of_length =
                |length| Leg { motion: Motion::Line(vector, Range::exactly(length)), ..leg.clone() };
            (range.min..=range.max.min(board.max_steps(vector))).map(of_length).collect()
        }
        _ => vec![leg.clone()],
    }
}

/// Just `None` if the path moves one piece, whose `Add` can offer the promotions itself.
fn fixed_promotions(definition: &Definition, piece: PieceId, path: &Path) -> Vec<Option<FixedPromotion>> {
    if path.leg_with(Effect::Lift).is_none() {
        return vec![None];
    }
    if let Some(choices) = &path.becomes {
        return choices.iter().map(|&becomes| Some(FixedPromotion { becomes, zones: Vec::new() })).collect();
    }
    let rules = if path.landing.is_some() { &definition.pieces[piece].promotions[..] } else { &[] };
    let (mut outcomes, mut outside_earlier_zones) = (Vec::new(), Vec::new());
    for rule in rules {
        let mut zones = outside_earlier_zones.clone();
        zones.push((rule.zone.clone(), true));
        for &becomes in &rule.choices {
            outcomes.push(Some(FixedPromotion { becomes, zones: zones.clone() }));
        }
        outside_earlier_zones.push((rule.zone.clone(), false));
    }
    outcomes.push(Some(FixedPromotion { becomes: piece, zones: outside_earlier_zones }));
    outcomes
}

/// Whether any route of the path crosses or tests its origin, other than by a leg that starts and stays there.
fn revisits_origin(board: &Board, path: &Path) -> bool {
    let is_straight =
        path.legs.len() == 1 && path.tests().count() == 1 && path.legs[0].motion != Motion::Jump;
    if path.is_drop || is_straight {
        return false;
    }
    // The origin counts as empty, so a test that needs a piece would hide the very routes that are sought.
    let mut untested = path.clone();
    untested.probes.clear();
    for leg in &mut untested.legs {
        leg.test = Test::ANY;
        for probe in &mut leg.probes {
            probe.test = (Contents::ANY | Contents::EDGE).into();
        }
    }
    let legs_at_origin = path.legs.iter().filter(|leg| leg.stays_at_origin()).count();
    let revisits = |seat, origin| {
        let mut routes_left = MAX_ROUTES_SEARCHED;
        let search = untested.routes(board, seat, Some(origin), |route| {
            routes_left -= 1;
            let visits = route.needs.iter().filter(|(cell, _)| *cell == origin).count();
            if routes_left == 0 || visits > legs_at_origin {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        search.is_break()
    };
    board.seats().any(|seat| board.cells().any(|origin| revisits(seat, origin)))
}
