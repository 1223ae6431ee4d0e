//! Generates the code of one block from its [`Plan`].
//!
//! The code walks the cursor along the legs, testing squares and recording effects on the way. It then takes the
//! cursor to the landing square and [adds the move](super::finish). The same walk serves each route of a
//! [side effect](super::side_effects).

use zrf_base::diagnostic::Span;
use zrf_rules::{
    Region,
    program::{self, Condition, Place::Cursor},
};

use super::{
    RulesBuilder, UNMOVED,
    code::Code,
    condition::{
        ALWAYS, SquareQuery, all, choice, conjunction, equals, has_attribute, is_constant, is_empty,
        is_on_board, negation,
    },
    flags::Flags,
    plan::{Plan, Stride},
    side_effects::RouteContext,
    waypoint::Waypoint,
};
use crate::{
    Cell, Contents, Definition, Effect, Heading, Motion, Owner, Path, PieceId, Place, Probe, Range, Start,
    Test, Zone,
};

pub(super) struct BlockBuilder<'b, 'd> {
    pub rules: &'b mut RulesBuilder<'d>,
    pub definition: &'d Definition,
    /// The type of the moving piece.
    pub piece: PieceId,
    /// The path of the move, or the route of a side effect.
    pub path: &'b Path,
    /// Where the move was written.
    pub span: &'b Span,
    pub plan: &'b Plan,
    pub flags: &'b mut Flags,
    /// Set while the path is the route of a side effect.
    pub route: Option<&'b RouteContext>,
    /// What the landing square may hold, at the point in the code that is being written.
    pub landing_contents: Contents,
    /// Where a leg to the nearest squares ends, at that point.
    pub nearest_cell: Option<Cell>,
}

pub(super) struct BlockBody {
    /// For a drop, the squares on which the block runs, if not all.
    pub drop_region: Option<Region>,
    pub code: Code,
}

/// What code does when a test fails or a step leaves the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnFailure {
    EndBlock,
    /// Inside a loop or a side effect, where later code must still run.
    SkipRest,
}

impl OnFailure {
    /// Runs `rest` only if the condition holds.
    pub fn guard(self, condition: Option<Condition>, rest: Code) -> Code {
        match (condition.filter(|condition| !is_constant(condition, true)), self) {
            (None, _) => rest,
            (Some(condition), Self::EndBlock) => Code::new().verify(condition).append(rest),
            (Some(condition), Self::SkipRest) => Code::new().if_then(condition, rest),
        }
    }

    /// Takes a step and runs `rest`, if the step stays on the board.
    fn step(self, ahead: program::Place, rest: Code) -> Code {
        let code = Code::new().step(ahead).append(rest);
        match self {
            Self::EndBlock => code,
            Self::SkipRest => Code::new().if_then(is_on_board(ahead), code),
        }
    }
}

impl<'b, 'd> BlockBuilder<'b, 'd> {
    pub fn new(
        rules: &'b mut RulesBuilder<'d>,
        piece: PieceId,
        plan: &'b Plan,
        span: &'b Span,
        flags: &'b mut Flags,
    ) -> Self {
        Self {
            definition: rules.definition,
            rules,
            piece,
            path: &plan.path,
            span,
            plan,
            flags,
            route: None,
            landing_contents: Contents::ANY,
            nearest_cell: None,
        }
    }

    pub fn build(mut self) -> BlockBody {
        if let Some(jump) = self.plan.deferred_jump {
            return BlockBody { drop_region: None, code: self.deferred_jump(jump) };
        }
        let (precondition, drop_region) = (self.precondition(), self.drop_region());
        let legs = self.legs_from(0, OnFailure::EndBlock);
        let code = self.flags_of_origin().append(legs);
        BlockBody { drop_region, code: OnFailure::EndBlock.guard(precondition, code) }
    }

    /// The square one step away from the cursor.
    pub fn along(&self, heading: impl Into<Heading>) -> program::Place {
        program::Place::Step(self.rules.board.step(heading.into()))
    }

    pub fn query(&self, place: program::Place, may_be_origin: bool) -> SquareQuery {
        SquareQuery {
            place,
            may_be_origin,
            piece_count: self.definition.pieces.len(),
            unmoved: self.rules.attributes.get(UNMOVED),
            first_mark: self.rules.first_mark,
            attack_types: self.rules.attack_types,
        }
    }

    /// The conditions under which a square passes a test, on the board as the path sees it.
    pub fn passes(&mut self, place: program::Place, test: Test) -> Vec<Condition> {
        match self.route {
            Some(route) => self.passes_after_move(route, place, test),
            None => self.query(place, self.may_be_on_origin()).passes(test),
        }
    }

    /// Whether a move may have come back to its origin.
    pub fn may_be_on_origin(&self) -> bool {
        self.plan.revisits_origin || self.nearest_cell.is_some() && !self.path.is_drop
    }

    /// Whether the slide of a leg may pass over a square.
    pub fn is_passable(&mut self, index: usize, place: program::Place) -> Condition {
        all(self.passes(place, self.path.legs[index].over)).unwrap_or(ALWAYS)
    }

    /// Whether the cursor is in a zone.
    pub fn in_zone(&mut self, zone: &Zone, purpose: &str) -> Condition {
        Condition::Test(program::Test::InZone(self.rules.board.zone(zone, purpose)), Cursor)
    }

    /// Steps for as long as the cursor is on an empty square.
    pub fn advance_to_occupied(&self, ahead: program::Place) -> Code {
        Code::new().while_loop(self.span, is_empty(Cursor), Code::new().step(ahead))
    }

    /// Steps onto each of the empty squares ahead, and runs `body` on it.
    pub fn for_each_empty(&self, ahead: program::Place, body: Code) -> Code {
        Code::new().while_loop(self.span, is_empty(ahead), Code::new().step(ahead).append(body))
    }

    pub fn advance_to_last_empty(&self, ahead: program::Place) -> Code {
        self.for_each_empty(ahead, Code::new())
    }

    /// Steps onto each of the squares ahead that a leg may pass over, and runs `body` on it.
    pub fn for_each_passable(&mut self, index: usize, ahead: program::Place, body: Code) -> Code {
        Code::new().while_loop(
            self.span,
            self.is_passable(index, ahead),
            Code::new().step(ahead).append(body),
        )
    }

    /// What must hold on the origin before the piece sets out.
    pub fn precondition(&mut self) -> Option<Condition> {
        let path = self.path;
        let mut conditions = Vec::new();
        if let Some(is_first) = path.is_first {
            conditions.push(equals(has_attribute(self.rules.attributes.get(UNMOVED), Cursor), is_first));
        }
        conditions.extend(path.once.map(|mark| self.query(Cursor, false).has_mark(mark)));
        conditions.extend(self.in_start_zone());

        let is_of_origin = |probe: &&Probe| probe.place == Place::Offset(Heading::ZERO);
        for probe in path.probes.iter().filter(|probe| !is_of_origin(probe)) {
            conditions.extend(self.probe_as_it_stands(probe));
        }
        // The origin holds the moving piece, so only its facts and marks are tested.
        for probe in path.probes.iter().filter(is_of_origin) {
            conditions.extend(self.query(Cursor, false).passes(probe.test.facts_only()));
        }
        for group in &path.exclusions {
            let all_pass =
                conjunction(group.iter().flat_map(|probe| self.probe_as_it_stands(probe)).collect());
            conditions.push(negation(all_pass));
        }
        conditions.extend(self.plan.requirement.clone());
        all(conditions)
    }

    /// A block cannot ask who runs it, so a path for one side gets a start zone that is empty for the others.
    fn in_start_zone(&mut self) -> Option<Condition> {
        let (definition, path) = (self.definition, self.path);
        let Some(side) = path.side else { return Some(self.in_zone(path.from.as_ref()?, "start")) };
        let mut zone = Zone::default();
        let purpose = match &path.from {
            Some(from) => {
                zone[side] = from[side].clone();
                "start".to_owned()
            }
            None => {
                zone[side] = definition.board.cells().collect();
                definition.players[side].to_lowercase()
            }
        };
        Some(self.in_zone(&zone, &purpose))
    }

    fn drop_region(&mut self) -> Option<Region> {
        if !self.path.is_drop {
            return None;
        }
        let board = &self.definition.board;
        let zone = match self.path.legs.first().and_then(|leg| leg.zone.as_ref()) {
            Some(zone) => zone,
            None if board.extra.is_empty() => return None,
            // A drop without a zone must still keep off the extra squares.
            None => &board.common_zone(board.grid().collect()),
        };
        Some(Region::Zone(self.rules.board.zone(zone, "drop")))
    }

    /// The conditions under which a probe passes, given those under which one square passes a test.
    fn look(
        &mut self,
        probe: &Probe,
        passes: fn(&mut Self, program::Place, Test) -> Vec<Condition>,
    ) -> Vec<Condition> {
        let (heading, steps_beyond) = match probe.place {
            Place::Offset(Heading::ZERO) => return passes(self, Cursor, probe.test),
            Place::Offset(offset) => return passes(self, self.along(offset), probe.test),
            Place::Extra(cell) => {
                return passes(self, program::Place::Square(self.rules.board.square(cell)), probe.test);
            }
            Place::First(heading) => (heading, 0),
            Place::Behind(heading) => (heading, 1),
        };
        // A condition has no loop, so the line is unrolled, from its far end inwards.
        let at_edge = Condition::Constant(probe.test.contents.is_edge);
        let mut rest = at_edge.clone();
        for steps in (1..=i32::from(self.definition.board.max_steps(heading))).rev() {
            let square = self.along(heading * steps);
            let is_open = conjunction(passes(self, square, Test::EMPTY));
            let if_blocked =
                conjunction(passes(self, self.along(heading * (steps + steps_beyond)), probe.test));
            rest = choice(is_open, rest, choice(negation(is_on_board(square)), at_edge.clone(), if_blocked));
        }
        vec![rest]
    }

    fn probe_as_it_stands(&mut self, probe: &Probe) -> Vec<Condition> {
        self.look(probe, |builder, place, test| builder.query(place, false).passes(test))
    }

    /// A probe from the end of a leg. The victim of a move is seen before it is replaced.
    fn probe(&mut self, index: usize, probe: &Probe) -> Vec<Condition> {
        if probe.place == Place::Offset(Heading::ZERO) && self.path.legs[index].start == Start::Victim {
            self.probe_as_it_stands(probe)
        } else {
            self.look(probe, Self::passes)
        }
    }

    /// A drop's block starts on the square where the piece lands, so its first leg is already walked.
    pub fn is_drop_landing(&self, leg: usize) -> bool {
        self.path.is_drop && leg == 0
    }

    /// Walks this leg and all later ones, and then adds the move or applies the route.
    pub fn legs_from(&mut self, index: usize, on_failure: OnFailure) -> Code {
        let Some(leg) = self.path.legs.get(index) else {
            return match self.route {
                Some(route) => self.finish_route(route),
                None => self.finish(on_failure),
            };
        };
        let to_start = self.go(Waypoint::before(index), self.start_of(index));
        to_start.append(match leg.motion {
            Motion::Stay | Motion::Jump => {
                self.retrace(index).append(self.arrive(index, Contents::ANY, on_failure))
            }
            Motion::Nearest => self.walk_to_nearest(index),
            Motion::Line(heading, range) => {
                let mut code = self.line_from_min_length(index, heading, range, on_failure);
                for _ in 1..range.min {
                    let pass_over = self.effects_on_the_way(&leg.along).append(code);
                    let guarded = on_failure.guard(Some(self.is_passable(index, Cursor)), pass_over);
                    code = on_failure.step(self.along(heading), guarded);
                }
                code
            }
        })
    }

    /// Walks the rest of a line, with the cursor one step short of the nearest square on which it may end.
    fn line_from_min_length(
        &mut self,
        index: usize,
        heading: Heading,
        range: Range,
        on_failure: OnFailure,
    ) -> Code {
        let (leg, ahead) = (&self.path.legs[index], self.along(heading));
        match (self.plan.strides[index], on_failure) {
            (Stride::Fixed, _) => self.step_and_arrive(index, ahead, on_failure),
            (Stride::ToFirstObstacle, OnFailure::EndBlock) => {
                let is_implied = leg.over == Test::EMPTY && leg.test.contents == Contents::PIECE;
                let still_to_test = if is_implied { Contents::ANY } else { leg.test.contents };
                let conditions = self.passes(Cursor, still_to_test.into());
                let pass_over = self.effects_on_the_way(&leg.along).step(ahead);
                Code::new()
                    .step(ahead)
                    .while_loop(self.span, self.is_passable(index, Cursor), pass_over)
                    .append(self.arrive_if(index, leg.test.contents, conditions, on_failure))
            }
            (Stride::ToFirstObstacle, OnFailure::SkipRest) => {
                let advance = self.for_each_passable(index, ahead, Code::new());
                advance.append(self.step_and_arrive(index, ahead, on_failure))
            }
            (Stride::ToLastEmpty, _) => {
                let arrival = self.arrive(index, Contents::EMPTY, on_failure);
                let advance = self.for_each_passable(index, ahead, Code::new());
                on_failure.guard(Some(self.is_passable(index, ahead)), advance.append(arrival))
            }
            (Stride::EachLength, _) if range.is_unbounded() => self.unbounded_slide(index, ahead, on_failure),
            (Stride::EachLength, _) => {
                // There is no counter for a loop, so a bounded slide is unrolled, from its far end inwards.
                let mut code = self.step_and_arrive(index, ahead, on_failure);
                for _ in range.min..range.max.min(self.definition.board.max_steps(heading)) {
                    let stop_here = self.arrive(index, Contents::ANY, OnFailure::SkipRest);
                    let go_further = on_failure.guard(Some(self.is_passable(index, Cursor)), code);
                    code = on_failure.step(ahead, stop_here.append(go_further));
                }
                code
            }
        }
    }

    /// Tries to end a leg on each square ahead that it may pass over, and then on the one that blocks it.
    fn unbounded_slide(&mut self, index: usize, ahead: program::Place, on_failure: OnFailure) -> Code {
        let leg = &self.path.legs[index];
        let mut on_passable = self.arrive(index, leg.over.contents, OnFailure::SkipRest);
        if index + 1 < self.path.legs.len() {
            // The later legs take the cursor away.
            on_passable = Code::new().mark().append(on_passable).back();
        }
        if leg.over.includes(&leg.test) {
            return self.for_each_passable(index, ahead, on_passable);
        }
        match on_failure {
            OnFailure::EndBlock => Code::new()
                .step(ahead)
                .while_loop(self.span, self.is_passable(index, Cursor), on_passable.step(ahead))
                .append(self.arrive(index, Contents::ANY, on_failure)),
            OnFailure::SkipRest => (self.for_each_passable(index, ahead, on_passable))
                .append(self.step_and_arrive(index, ahead, on_failure)),
        }
    }

    fn step_and_arrive(&mut self, index: usize, ahead: program::Place, on_failure: OnFailure) -> Code {
        on_failure.step(ahead, self.arrive(index, Contents::ANY, on_failure))
    }

    /// Ends a leg on the cursor, whose square is already `known` to hold one of these things, and walks on.
    fn arrive(&mut self, index: usize, known: Contents, on_failure: OnFailure) -> Code {
        let leg = &self.path.legs[index];
        // To allow what cannot be there anyway makes the test shorter.
        let allowed = leg.test.contents | (Contents::ANY & !known);
        let conditions = match self.route {
            Some(route) if leg.start == Start::Victim => {
                let mut conditions = vec![route.has_victim.clone()];
                conditions.extend(self.query(Cursor, false).passes(allowed.into()));
                conditions
            }
            // The origin counts as empty, whatever the block sees there.
            None if leg.stays_at_origin() && !self.path.is_drop => {
                vec![Condition::Constant(allowed.is_empty)]
            }
            _ => self.passes(Cursor, allowed.into()),
        };
        self.arrive_if(index, leg.test.contents & known, conditions, on_failure)
    }

    /// Like [`arrive`](Self::arrive), given the conditions under which the square holds one of `contents`.
    fn arrive_if(
        &mut self,
        index: usize,
        contents: Contents,
        mut conditions: Vec<Condition>,
        on_failure: OnFailure,
    ) -> Code {
        if Some(index) == self.path.landing {
            self.landing_contents = contents;
        }
        conditions.extend(self.other_conditions(index));
        let effects = self.effects_on_the_way(&self.path.legs[index].effects);
        on_failure.guard(Some(conjunction(conditions)), effects.append(self.legs_from(index + 1, on_failure)))
    }

    /// All that a leg tests at its end besides the contents of the square.
    pub fn other_conditions(&mut self, index: usize) -> Vec<Condition> {
        let leg = &self.path.legs[index];
        let mut conditions = Vec::new();
        if let Some(zone) = &leg.zone {
            // A jump goes straight to its one square. Its zone matters only if some side may not go there.
            let is_implied = self.is_drop_landing(index)
                || leg.motion == Motion::Jump && self.definition.board.is_common(zone);
            if !is_implied {
                conditions.push(self.in_zone(zone, "target"));
            }
        }
        let ahead = leg.heading().map(|(heading, _)| heading);
        let blocked_ahead =
            ahead.map(|ahead| Probe { place: Place::Offset(ahead), test: (!Contents::EMPTY).into() });
        for probe in &leg.probes {
            let is_implied = self.plan.strides[index] == Stride::ToLastEmpty && Some(*probe) == blocked_ahead;
            if !is_implied {
                conditions.extend(self.probe(index, probe));
            }
        }
        for group in &leg.exclusions {
            let all_pass = conjunction(group.iter().flat_map(|probe| self.probe(index, probe)).collect());
            conditions.push(negation(all_pass));
        }
        if let Some(ahead) = ahead.filter(|_| leg.effects.contains(&Effect::Push)) {
            conditions.push(is_on_board(self.along(ahead)));
        }
        // A piece that stays does not wall itself in, although its square counts as empty.
        let creates_wall =
            leg.effects.iter().any(|effect| matches!(effect, Effect::Create { owner: Owner::Neutral, .. }));
        let stays = self.path.landing.is_none() && self.route.is_none();
        if (leg.ends_elsewhere || creates_wall && stays) && self.may_be_on_origin() && !leg.stays_at_origin()
        {
            conditions.push(negation(Condition::Test(program::Test::Marked, Cursor)));
        }
        conditions.extend(
            self.probe(index, &Probe { place: Place::Offset(Heading::ZERO), test: leg.test.facts_only() }),
        );
        conditions
    }
}
