//! Decides which blocks a path needs.
//!
//! A leg with several possible ends can be written as a loop that adds a move at each. But a block has only one mark
//! to return to, and adding a move clears the effects recorded so far. So loops are used only in paths without effects:
//! for the last leg, and for at most one earlier leg. Every other choice is enumerated, with one block for each.

use std::{ops::ControlFlow, rc::Rc};

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::program::Condition;

use super::RulesBuilder;
use crate::{
    Board, Cells, Contents, Definition, Effect, Jump, Leg, Motion, Owner, Path, PieceCount, PieceId, Place,
    Probe, Range, Relation, SideEffect, Start, Test, Trigger, Zone,
};

/// Routes of one path that are searched for a return to the origin. Beyond that a return is assumed, which costs
/// only speed.
const MAX_ROUTES_SEARCHED: usize = 1_000_000;

/// What one block, or one route of a side effect, does: a path in which every choice that gets no loop has been made.
#[derive(Clone)]
pub(super) struct Plan {
    pub path: Path,
    /// One for each leg.
    pub strides: Vec<Stride>,
    /// Whether the path may cross or test the square that it starts from, which must then be recognised.
    pub revisits_origin: bool,
    pub promotion: Option<FixedPromotion>,
    /// Set if the path is a jump whose victim stays on the board until the chain ends.
    pub deferred_jump: Option<Jump>,
    pub side_effects: Rc<[SideEffectPlan]>,
    /// Whether a side effect or a promotion needs to know which pieces the legs take away.
    pub notes_removals: bool,
    /// What the path [requires](Path::requires), once [`RulesBuilder::add_predicates`] has built it.
    pub requirement: Option<Condition>,
}

/// How far a leg goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stride {
    /// A known number of steps.
    Fixed,
    /// To the first square that it may not pass over.
    ToFirstObstacle,
    /// To the last empty square.
    ToLastEmpty,
    /// To each of several squares in turn.
    EachLength,
}

/// One outcome of a promotion. An `Add` promotes the last piece that moves, after all else and without any test. Where
/// that is not enough, each outcome gets a block that changes the type itself.
#[derive(Clone)]
pub(super) struct FixedPromotion {
    /// It may be the piece's own type.
    pub becomes: PieceId,
    /// How many of the piece's promotion rules, from the first, must not fit the move.
    pub rules_passed: usize,
    /// Whether the next rule must fit.
    pub is_by_rule: bool,
    /// The side must have fewer than so many of the new type.
    pub limit: Option<u32>,
    /// The test of that, once [`RulesBuilder::add_predicates`] has built it.
    pub is_within_limit: Option<Condition>,
}

/// A [`SideEffect`] in which each route has one end for each leg.
pub(super) struct SideEffectPlan {
    pub routes: Vec<Plan>,
    pub on: Trigger,
    pub zone: Option<Zone>,
    pub is_required: bool,
    pub has_effects: bool,
    pub moves_pieces: bool,
}

impl Plan {
    fn new(path: Path) -> Self {
        Self {
            path,
            strides: Vec::new(),
            revisits_origin: false,
            promotion: None,
            deferred_jump: None,
            side_effects: Rc::new([]),
            notes_removals: false,
            requirement: None,
        }
    }

    pub fn side_effects_move_pieces(&self) -> bool {
        self.side_effects.iter().any(|effect| effect.moves_pieces)
    }

    /// One plan for each way to choose among the ends of the legs that have no loop. `None` if there are more than `limit`.
    fn enumerate(&self, definition: &Definition, limit: usize) -> Option<Vec<Self>> {
        let mut paths = split_by_side(definition, &self.path);
        for (index, leg) in self.path.legs.iter().enumerate() {
            let is_drop_landing = self.path.is_drop && index == 0;
            let choices = leg_choices(&definition.board, leg, self.strides[index], is_drop_landing);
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
        (paths.len() <= limit).then(|| paths.into_iter().map(|path| Self { path, ..self.clone() }).collect())
    }
}

impl RulesBuilder<'_> {
    /// Builds the tests of a plan that are about the whole position.
    pub(super) fn add_predicates(&mut self, plan: &mut Plan, span: &Span) -> Result<()> {
        if let Some(condition) = &plan.path.requires {
            plan.requirement = Some(self.predicate(condition, span)?);
        }
        if let Some(promotion) = &mut plan.promotion
            && let Some(limit) = promotion.limit
        {
            let limit = i32::try_from(limit).unwrap_or(i32::MAX);
            let is_within =
                crate::Condition::compare(PieceCount::own([promotion.becomes]), Relation::Less, limit);
            promotion.is_within_limit = Some(self.predicate(&is_within, span)?);
        }
        Ok(())
    }
}

/// One plan for each block of a path, in the order of move generation. `None` if there would be more than `limit`,
/// where each route of a side effect counts as a block.
pub(super) fn plans(definition: &Definition, piece: PieceId, path: &Path, limit: usize) -> Option<Vec<Plan>> {
    // The side effects get plans of their own, which all the blocks share.
    let mut base = Plan::new(Path { side_effects: Vec::new(), ..path.clone() });
    if definition.chains.removes_at_end && path.then.is_some() {
        base.deferred_jump = path.as_jump();
    }
    if base.deferred_jump.is_some() {
        return (limit > 0).then(|| vec![base]);
    }

    let mut routes_left = limit;
    let side_effects = definition.side_effects_of(piece, path);
    base.side_effects = side_effects
        .map(|effect| side_effect_plan(definition, effect, path.is_drop, &mut routes_left))
        .collect::<Option<_>>()?;
    base.notes_removals = !base.side_effects.is_empty() || promotes_by_capture(definition, piece);
    base.revisits_origin = revisits_origin(&definition.board, path);
    base.strides = strides(&base);

    let promotions = fixed_promotions(definition, piece, &base);
    let shapes = base.enumerate(definition, limit / promotions.len().max(1))?;
    let with_promotion =
        |plan: &Plan, promotion: &Option<_>| Plan { promotion: promotion.clone(), ..plan.clone() };
    Some(
        shapes
            .iter()
            .flat_map(|plan| promotions.iter().map(|promotion| with_promotion(plan, promotion)))
            .collect(),
    )
}

/// Whether a promotion depends on whether the move captures.
fn promotes_by_capture(definition: &Definition, piece: PieceId) -> bool {
    definition.pieces[piece]
        .promotions
        .iter()
        .any(|rule| matches!(rule.on, Trigger::Capture | Trigger::Quiet))
}

/// The plans for the [code](super::PathCode) of a path, which choose only its side and its promotion, and move no
/// second piece. `None` if it has a side effect, a limit on promotion, or a capture that waits for the end of the chain.
pub(super) fn open_plans(definition: &Definition, piece: PieceId, path: &Path) -> Option<Vec<Plan>> {
    let promotions = fixed_promotions(definition, piece, &Plan::new(path.clone()));
    if definition.side_effects_of(piece, path).next().is_some()
        || promotions.iter().flatten().any(|promotion| promotion.limit.is_some())
        || definition.chains.removes_at_end && path.then.is_some()
    {
        return None;
    }
    let plan = |mut path: Path, promotion: &Option<FixedPromotion>| {
        path.legs
            .iter_mut()
            .for_each(|leg| leg.effects.retain(|effect| !matches!(effect, Effect::Lift | Effect::Put)));
        Plan {
            strides: vec![Stride::Fixed; path.legs.len()],
            revisits_origin: !path.is_drop,
            promotion: promotion.clone(),
            notes_removals: promotes_by_capture(definition, piece),
            ..Plan::new(path)
        }
    };
    let sides = split_by_side(definition, path);
    Some(
        sides
            .iter()
            .flat_map(|path| promotions.iter().map(|promotion| plan(path.clone(), promotion)))
            .collect(),
    )
}

fn side_effect_plan(
    definition: &Definition,
    effect: &SideEffect,
    is_of_drop: bool,
    routes_left: &mut usize,
) -> Option<SideEffectPlan> {
    let board = &definition.board;
    let needs_origin = |route: &Path| route.legs.iter().any(|leg| leg.start == Start::Origin);
    let mut routes = Vec::new();
    for route in
        effect.routes_in_canonical_order().into_iter().filter(|route| !(is_of_drop && needs_origin(route)))
    {
        let mut base = Plan::new(definition.sparing_immune_pieces(route.bounded(board)));
        base.revisits_origin = !leads_straight_away(board, route);
        // The tests of a route recognise every square by themselves, so only a ring needs each length written out.
        let is_cyclic = |leg: &Leg| leg.heading().is_some_and(|(heading, _)| board.is_cyclic(heading));
        let stride =
            |leg| Some(natural_stride(leg, is_cyclic(leg))).filter(|&stride| stride != Stride::EachLength);
        base.strides = base.path.legs.iter().map(|leg| stride(leg).unwrap_or(Stride::Fixed)).collect();
        let plans = base.enumerate(definition, *routes_left)?;
        *routes_left -= plans.len();
        routes.extend(plans);
    }
    Some(SideEffectPlan {
        routes,
        on: effect.on,
        zone: effect.zone.clone(),
        is_required: effect.is_required,
        has_effects: effect.effects().next().is_some(),
        moves_pieces: effect.moves_pieces(),
    })
}

/// Whether a route goes on in one direction, in which it never comes back, and looks to no side.
fn leads_straight_away(board: &Board, route: &Path) -> bool {
    let Some((heading, _)) = route.legs.first().and_then(Leg::heading) else { return false };
    let goes_on =
        |leg: &Leg| leg.start == Start::Previous && leg.heading().is_some_and(|(own, _)| own == heading);
    route.legs.iter().all(goes_on) && route.all_probes().next().is_none() && !board.is_cyclic(heading)
}

/// A leg of several lengths that cannot have a loop is `Fixed`, and gets a block for each length.
fn strides(plan: &Plan) -> Vec<Stride> {
    let path = &plan.path;
    let allows_loop =
        |leg: &Leg| !leg.has_effects() && leg.start == Start::Previous && leg.motion != Motion::Nearest;
    let may_loop = path.lands_last() && !plan.revisits_origin && path.legs.iter().all(allows_loop);
    let mut is_mark_free = may_loop && !plan.side_effects_move_pieces();
    let mut strides = Vec::new();
    for (index, leg) in path.legs.iter().enumerate() {
        let mut stride = natural_stride(leg, plan.revisits_origin);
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
    let Some((heading, range)) = leg.heading().filter(|(_, range)| range.min < range.max) else {
        return Stride::Fixed;
    };
    let needs_obstacle_ahead =
        |probe: &Probe| probe.place == Place::Offset(heading) && !probe.test.contents.is_empty;
    let is_plain_slide = leg.over == Test::EMPTY && leg.along.is_empty();
    match leg.test.contents {
        _ if revisits_origin || !range.is_unbounded() => Stride::EachLength,
        _ if !leg.over.meets(&leg.test) => Stride::ToFirstObstacle,
        Contents::EMPTY if is_plain_slide && leg.probes.iter().any(needs_obstacle_ahead) => {
            Stride::ToLastEmpty
        }
        _ => Stride::EachLength,
    }
}

/// An instruction that creates an enemy piece must name its owner, and one that gives a piece away counts from the
/// player who moves. So such a path is specialised to each side.
fn split_by_side(definition: &Definition, path: &Path) -> Vec<Path> {
    let depends_on_side =
        |effect| matches!(effect, Effect::Create { owner: Owner::Enemy, .. } | Effect::Give(_));
    if !path.effects().any(depends_on_side) {
        return vec![path.clone()];
    }
    let seats = definition.seats().filter(|&seat| path.is_for(seat));
    seats.map(|seat| Path { side: Some(seat), ..path.clone() }).collect()
}

/// The versions of a leg that each need a block: one for each target of a jump, or for each length of a line.
fn leg_choices(board: &Board, leg: &Leg, stride: Stride, is_drop_landing: bool) -> Vec<Leg> {
    match leg.motion {
        Motion::Jump if !is_drop_landing => {
            let zone = leg.zone.clone().unwrap_or_else(|| board.common_zone(board.grid().collect()));
            let to_cell = |cell| {
                let only_cell = board.zone_by(|seat| Cells::from_iter(zone[seat].get(&cell).copied()));
                Leg { zone: Some(only_cell), ..leg.clone() }
            };
            zone.union().into_iter().map(to_cell).collect()
        }
        Motion::Line(heading, range) if stride == Stride::Fixed && range.min < range.max => {
            let of_length =
                |length| Leg { motion: Motion::Line(heading, Range::exactly(length)), ..leg.clone() };
            (range.min..=range.max.min(board.max_steps(heading))).map(of_length).collect()
        }
        _ => vec![leg.clone()],
    }
}

/// Just `None` if the `Add` can offer the promotions itself.
fn fixed_promotions(definition: &Definition, piece: PieceId, plan: &Plan) -> Vec<Option<FixedPromotion>> {
    let path = &plan.path;
    let follows_rules = path.landing.is_some() && path.becomes.is_none();
    let rules = if follows_rules { &definition.pieces[piece].promotions[..] } else { &[] };
    let is_partly_marked = |choices: &Vec<PieceId>| {
        let marked = choices.iter().filter(|&&choice| definition.marks_promotion(piece, choice)).count();
        0 < marked && marked < choices.len()
    };
    let needs_fixing = path.moves_other_pieces()
        || !plan.side_effects.is_empty()
        || rules.iter().any(|rule| !rule.limits.is_empty() || is_partly_marked(&rule.choices))
        || path.becomes.as_ref().is_some_and(is_partly_marked);
    if !needs_fixing {
        return vec![None];
    }

    let outcome = |becomes, rules_passed, is_by_rule, limit| {
        Some(FixedPromotion { becomes, rules_passed, is_by_rule, limit, is_within_limit: None })
    };
    if let Some(choices) = &path.becomes {
        return choices.iter().map(|&becomes| outcome(becomes, 0, false, None)).collect();
    }
    let mut outcomes = Vec::new();
    for (index, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.on.admits(path)) {
        outcomes.extend(rule.choices.iter().map(|&becomes| {
            outcome(becomes, index, true, rule.limit_of(becomes).filter(|_| becomes != piece))
        }));
    }
    outcomes.push(outcome(piece, rules.len(), false, None));
    outcomes
}

/// Whether any route of the path crosses or tests its origin, other than by a leg that starts and stays there, or that
/// goes to the nearest squares.
fn revisits_origin(board: &Board, path: &Path) -> bool {
    if path.is_drop {
        return false;
    }
    let looks_along_line = |leg: &Leg| {
        leg.probes
            .iter()
            .chain(leg.exclusions.iter().flatten())
            .any(|probe| probe.place.line_of_sight().is_some())
    };
    if path
        .legs
        .iter()
        .any(|leg| matches!(leg.start, Start::LastFrom | Start::LastTo) || looks_along_line(leg))
    {
        return true;
    }
    let is_straight = |leg: &Leg| match leg.motion {
        Motion::Line(heading, _) => !board.is_cyclic(heading),
        Motion::Stay | Motion::Nearest => true,
        Motion::Jump => false,
    };
    if matches!(&path.legs[..], [only] if is_straight(only)) && path.all_probes().next().is_none() {
        return false;
    }
    if path.never_turns_back(board) {
        return false;
    }
    // The origin counts as empty, so a test that needs a piece would hide the very routes that are sought.
    let mut untested = path.clone();
    untested.probes.clear();
    untested.legs.retain(|leg| leg.motion != Motion::Nearest);
    for leg in &mut untested.legs {
        (leg.test, leg.over) = (Test::ANY, Test::ANY);
        leg.probes.extend(leg.exclusions.drain(..).flatten());
        for probe in &mut leg.probes {
            probe.test = (Contents::ANY | Contents::EDGE).into();
        }
    }
    let mut routes_left = MAX_ROUTES_SEARCHED;
    let legs_at_origin = path.legs.iter().filter(|leg| leg.stays_at_origin()).count();
    let mut revisits = |seat, origin| {
        let search = untested.routes(board, seat, Some(origin), Contents::EMPTY, |route| {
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
