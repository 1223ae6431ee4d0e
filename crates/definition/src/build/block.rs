//! Generates the code of one block from its [`Plan`].
//!
//! The code walks the cursor along the legs, testing squares and recording effects on the way. It then takes the
//! cursor to the landing square and adds the move.

use zrf_base::diagnostic::Span;
use zrf_rules::{
    Id, PieceType, Region,
    program::{self, Add, Condition, Continuation, Instruction, Place::Cursor},
};

use super::{
    RulesBuilder, UNMOVED,
    code::Code,
    condition::{SquareQuery, all, equals, has_attribute, is_empty, is_on_board},
    plan::{FixedPromotion, Plan, Stride},
    player,
};
use crate::{
    ChainPromotion, Contents, Definition, Effect, Heading, Motion, Path, PieceId, Place, Probe, Range, Start,
    Test, Zone,
};

pub(super) struct BlockBuilder<'b, 'd> {
    pub rules: &'b mut RulesBuilder<'d>,
    pub definition: &'d Definition,
    /// The type of the moving piece.
    pub piece: PieceId,
    pub path: &'b Path,
    /// Where the move was written.
    pub span: &'b Span,
    plan: &'b Plan,
}

pub(super) struct BlockBody {
    /// For a drop, the squares on which the block runs, if not all.
    pub drop_region: Option<Region>,
    pub code: Code,
}

/// What code does when a test fails or a step leaves the board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnFailure {
    EndBlock,
    /// Inside a loop, whose later rounds must still run.
    SkipRest,
}

impl OnFailure {
    /// Runs `rest` only if the condition holds.
    fn guard(self, condition: Option<Condition>, rest: Code) -> Code {
        match (condition, self) {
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

/// A square that the cursor can be taken back to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Waypoint {
    Origin,
    EndOfLeg(usize),
}

impl Waypoint {
    /// The origin stands in for no leg.
    fn end_of(leg: Option<usize>) -> Self {
        leg.map_or(Self::Origin, Self::EndOfLeg)
    }

    /// Where the cursor is once the legs before this one have been walked.
    fn before(leg: usize) -> Self {
        Self::end_of(leg.checked_sub(1))
    }
}

impl<'b, 'd> BlockBuilder<'b, 'd> {
    pub fn new(rules: &'b mut RulesBuilder<'d>, piece: PieceId, plan: &'b Plan, span: &'b Span) -> Self {
        Self { definition: rules.definition, rules, piece, path: &plan.path, span, plan }
    }

    pub fn build(mut self) -> BlockBody {
        if let Some(jump) = self.plan.deferred_jump {
            return BlockBody { drop_region: None, code: self.deferred_jump(jump) };
        }
        let (precondition, drop_region) = (self.precondition(), self.drop_region());
        let legs = self.legs_from(0, OnFailure::EndBlock);
        BlockBody { drop_region, code: OnFailure::EndBlock.guard(precondition, legs) }
    }

    /// The square one step away from the cursor.
    pub fn along(&self, heading: impl Into<Heading>) -> program::Place {
        program::Place::Step(self.rules.board.step(heading))
    }

    pub fn query(&self, place: program::Place, may_be_origin: bool) -> SquareQuery {
        let unmoved = self.rules.attributes.get(UNMOVED);
        SquareQuery { place, may_be_origin, piece_count: self.definition.pieces.len(), unmoved }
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

    /// What must hold on the origin before the piece sets out.
    fn precondition(&mut self) -> Option<Condition> {
        let path = self.path;
        let mut conditions = Vec::new();
        if let Some(is_first) = path.is_first {
            conditions.push(equals(has_attribute(self.rules.attributes.get(UNMOVED), Cursor), is_first));
        }
        conditions.extend(self.in_start_zone());

        let is_of_origin = |probe: &&Probe| probe.place == Place::Offset(Heading::ZERO);
        for probe in path.probes.iter().filter(|probe| !is_of_origin(probe)) {
            conditions.extend(self.probe(probe, false));
        }
        // The origin holds the moving piece, so only its facts are tested.
        for probe in path.probes.iter().filter(is_of_origin) {
            conditions.extend(self.query(Cursor, false).passes(probe.test.facts_only()));
        }
        all(conditions)
    }

    /// A block cannot ask who runs it, so a path for one side gets a start zone that is empty for the other.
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

    fn probe(&self, probe: &Probe, may_be_origin: bool) -> Vec<Condition> {
        let place = match probe.place {
            Place::Offset(Heading::ZERO) => Cursor,
            Place::Offset(offset) => self.along(offset),
            Place::Extra(cell) => program::Place::Square(self.rules.board.square(cell)),
        };
        self.query(place, may_be_origin).passes(probe.test)
    }

    /// A drop's block starts on the square where the piece lands, so its first leg is already walked.
    fn is_drop_landing(&self, leg: usize) -> bool {
        self.path.is_drop && leg == 0
    }

    /// Walks this leg and all later ones, and adds the move.
    fn legs_from(&mut self, index: usize, on_failure: OnFailure) -> Code {
        let Some(leg) = self.path.legs.get(index) else { return self.finish() };
        let to_start = self.go(Waypoint::before(index), self.start_of(index));
        let Motion::Line(vector, range) = leg.motion else {
            return to_start.append(self.retrace(index)).append(self.arrive(
                index,
                Contents::ANY,
                on_failure,
            ));
        };
        let mut code = self.line_from_min_length(index, vector, range, on_failure);
        for _ in 1..range.min {
            code = on_failure.step(self.along(vector), on_failure.guard(self.may_pass_through(), code));
        }
        to_start.append(code)
    }

    /// Walks the rest of a line, with the cursor one step short of the nearest square on which it may end.
    fn line_from_min_length(
        &mut self,
        index: usize,
        vector: Heading,
        range: Range,
        on_failure: OnFailure,
    ) -> Code {
        let ahead = self.along(vector);
        match (self.plan.strides[index], on_failure) {
            (Stride::Fixed, _) => self.step_and_arrive(index, ahead, on_failure),
            (Stride::ToFirstOccupied, OnFailure::EndBlock) => {
                let contents = self.path.legs[index].test.contents;
                let still_to_test = if contents == Contents::PIECE { Contents::ANY } else { contents };
                let conditions = self.query(Cursor, false).passes(still_to_test.into());
                let advance = Code::new().step(ahead).append(self.advance_to_occupied(ahead));
                advance.append(self.arrive_if(index, conditions, on_failure))
            }
            (Stride::ToFirstOccupied, OnFailure::SkipRest) => {
                self.advance_to_last_empty(ahead).append(self.step_and_arrive(index, ahead, on_failure))
            }
            (Stride::ToLastEmpty, _) => {
                let arrival = self.arrive(index, Contents::EMPTY, on_failure);
                on_failure.guard(Some(is_empty(ahead)), self.advance_to_last_empty(ahead).append(arrival))
            }
            (Stride::EachLength, _) if range.is_unbounded() => self.unbounded_slide(index, ahead, on_failure),
            (Stride::EachLength, _) => {
                // There is no counter for a loop, so a bounded slide is unrolled, from its far end inwards.
                let mut code = self.step_and_arrive(index, ahead, on_failure);
                for _ in range.min..range.max.min(self.definition.board.max_steps(vector)) {
                    let stop_here = self.arrive(index, Contents::ANY, OnFailure::SkipRest);
                    let go_further = on_failure.guard(self.may_pass_through(), code);
                    code = on_failure.step(ahead, stop_here.append(go_further));
                }
                code
            }
        }
    }

    /// Tries to end a leg on each empty square ahead, and then on the piece that blocks it.
    fn unbounded_slide(&mut self, index: usize, ahead: program::Place, on_failure: OnFailure) -> Code {
        let mut on_empty = self.arrive(index, Contents::EMPTY, OnFailure::SkipRest);
        if index + 1 < self.path.legs.len() {
            // The later legs take the cursor away.
            on_empty = Code::new().mark().append(on_empty).back();
        }
        if self.path.legs[index].test.contents == Contents::EMPTY {
            return self.for_each_empty(ahead, on_empty);
        }
        match on_failure {
            OnFailure::EndBlock => Code::new()
                .step(ahead)
                .while_loop(self.span, is_empty(Cursor), on_empty.step(ahead))
                .append(self.arrive(index, Contents::ANY, on_failure)),
            OnFailure::SkipRest => {
                self.for_each_empty(ahead, on_empty).append(self.step_and_arrive(index, ahead, on_failure))
            }
        }
    }

    fn may_pass_through(&self) -> Option<Condition> {
        all(self.query(Cursor, self.plan.revisits_origin).passes(Test::EMPTY))
    }

    fn step_and_arrive(&mut self, index: usize, ahead: program::Place, on_failure: OnFailure) -> Code {
        on_failure.step(ahead, self.arrive(index, Contents::ANY, on_failure))
    }

    /// Ends a leg on the cursor, whose square is already `known` to hold one of these things, and walks on.
    fn arrive(&mut self, index: usize, known: Contents, on_failure: OnFailure) -> Code {
        let leg = &self.path.legs[index];
        // To allow what cannot be there anyway makes the test shorter.
        let allowed = leg.test.contents | (Contents::ANY & !known);
        let conditions = if leg.stays_at_origin() && !self.path.is_drop {
            // The origin counts as empty, whatever the block sees there.
            if allowed.is_empty { Vec::new() } else { vec![Condition::Constant(false)] }
        } else {
            self.query(Cursor, self.plan.revisits_origin).passes(allowed.into())
        };
        self.arrive_if(index, conditions, on_failure)
    }

    /// Like [`arrive`](Self::arrive), given the conditions on the square's contents.
    fn arrive_if(&mut self, index: usize, mut conditions: Vec<Condition>, on_failure: OnFailure) -> Code {
        conditions.extend(self.other_conditions(index));
        let rest = self.effects(index).append(self.legs_from(index + 1, on_failure));
        on_failure.guard(all(conditions), rest)
    }

    /// The zone, the probes and the facts that a leg tests at its end.
    fn other_conditions(&mut self, index: usize) -> Vec<Condition> {
        let leg = &self.path.legs[index];
        let mut conditions = Vec::new();
        if let Some(zone) = &leg.zone {
            // A jump goes straight to its one square. Its zone matters only if one side may not go there.
            let is_implied = self.is_drop_landing(index)
                || leg.motion == Motion::Jump && self.definition.board.is_common(zone);
            if !is_implied {
                conditions.push(self.in_zone(zone, "target"));
            }
        }
        let blocked_ahead = leg
            .heading()
            .map(|(vector, _)| Probe { place: Place::Offset(vector), test: (!Contents::EMPTY).into() });
        for probe in &leg.probes {
            let is_implied = self.plan.strides[index] == Stride::ToLastEmpty && Some(*probe) == blocked_ahead;
            if !is_implied {
                conditions.extend(self.probe(probe, self.plan.revisits_origin));
            }
        }
        conditions.extend(self.query(Cursor, false).passes(leg.test.facts_only()));
        conditions
    }

    fn start_of(&self, index: usize) -> Waypoint {
        match self.path.legs[index].start {
            Start::Landing if index > 0 => Waypoint::end_of(self.path.landing),
            Start::Previous => Waypoint::before(index),
            Start::Origin | Start::Landing => Waypoint::Origin,
        }
    }

    /// Takes the cursor to a square that it has already visited, by retracing the legs that lead there.
    fn go(&self, from: Waypoint, to: Waypoint) -> Code {
        match to {
            _ if from == to => Code::new(),
            Waypoint::Origin => Code::new().back(),
            // A jump reaches its square from anywhere.
            Waypoint::EndOfLeg(index)
                if self.path.legs[index].motion == Motion::Jump && !self.is_drop_landing(index) =>
            {
                self.retrace(index)
            }
            Waypoint::EndOfLeg(index) => self.go(from, self.start_of(index)).append(self.retrace(index)),
        }
    }

    /// Takes the cursor from the start of a leg to its end, without any test.
    fn retrace(&self, index: usize) -> Code {
        let leg = &self.path.legs[index];
        match leg.motion {
            Motion::Jump if !self.is_drop_landing(index) => {
                // The plan has narrowed the zone to one cell.
                let target = leg.zone.iter().flat_map(Zone::iter).flatten().next();
                target.map_or(Code::new(), |&cell| {
                    Code::new().step(program::Place::Square(self.rules.board.square(cell)))
                })
            }
            Motion::Jump | Motion::Stay => Code::new(),
            Motion::Line(vector, range) => {
                let ahead = self.along(vector);
                let steps = (0..range.min).fold(Code::new(), |code, _| code.step(ahead));
                match self.plan.strides[index] {
                    Stride::ToFirstOccupied => steps.append(self.advance_to_occupied(ahead)),
                    Stride::ToLastEmpty => steps.append(self.advance_to_last_empty(ahead)),
                    Stride::Fixed | Stride::EachLength => steps,
                }
            }
        }
    }

    fn effects(&self, index: usize) -> Code {
        let mut code = Code::new();
        for effect in &self.path.legs[index].effects {
            code = match *effect {
                // `finish` moves the second piece.
                Effect::Lift | Effect::Put => code,
                Effect::Capture => code.capture(),
                Effect::Convert => code.push(Instruction::ChangeOwner(Cursor)),
                Effect::Disturb => code.append(self.clear_unmoved()),
                Effect::Change(piece) => {
                    code.push(Instruction::ChangeType(PieceType::from_index(piece), Cursor))
                }
                Effect::Create { piece, is_enemy } => {
                    let owner = self
                        .path
                        .side
                        .filter(|_| is_enemy)
                        .and_then(|seat| self.definition.opponents(seat).next())
                        .map(player);
                    let code = code.push(Instruction::Create(owner, PieceType::from_index(piece), Cursor));
                    if self.rules.tracks_unmoved[piece] { code.append(self.clear_unmoved()) } else { code }
                }
            };
        }
        code
    }

    /// Records that the piece which ends up on the cursor has moved.
    fn clear_unmoved(&self) -> Code {
        self.rules.attributes.get(UNMOVED).map_or(Code::new(), |unmoved| {
            Code::new().push(Instruction::SetAttribute(unmoved, Condition::Constant(false)))
        })
    }

    /// After the last leg: goes to the landing square and adds the move.
    fn finish(&mut self) -> Code {
        let path = self.path;
        let mut code = self.go(Waypoint::before(path.legs.len()), Waypoint::end_of(path.landing));
        if self.rules.tracks_unmoved[self.piece] && !path.keeps_unmoved {
            code = code.append(self.clear_unmoved());
        }
        let continues_if_promoted = self.definition.chains.crowning != ChainPromotion::Stops;
        code.append(match (&self.plan.promotion, &path.becomes) {
            (Some(promotion), _) => self.add_with_second_piece(promotion, continues_if_promoted),
            (None, Some(choices)) => self.add(choices, continues_if_promoted || *choices == [self.piece]),
            (None, None) if path.landing.is_none() => self.add(&[], true),
            (None, None) => self.add_with_promotions(true, continues_if_promoted),
        })
    }

    /// Lands the piece on the cursor, and moves the one that the path lifts to where the path puts it.
    fn add_with_second_piece(&mut self, promotion: &FixedPromotion, continues_if_promoted: bool) -> Code {
        let path = self.path;
        let mut code = Code::new();
        for (zone, is_inside) in &promotion.zones {
            code = code.verify(equals(self.in_zone(zone, "promotion"), *is_inside));
        }
        let is_promoted = promotion.becomes != self.piece;
        if is_promoted {
            code = code.push(Instruction::ChangeType(PieceType::from_index(promotion.becomes), Cursor));
        }
        if path.landing.is_some() {
            code = code.push(Instruction::Cascade);
        }
        let [lift, put] = [Effect::Lift, Effect::Put].map(|effect| Waypoint::end_of(path.leg_with(effect)));
        code.append(self.go(Waypoint::end_of(path.landing), lift))
            .push(Instruction::From)
            .append(self.go(lift, put))
            .append(self.add(&[], continues_if_promoted || !is_promoted))
    }

    /// Adds the move to the cursor, with the choices of the first promotion rule whose zone the cursor is in.
    pub fn add_with_promotions(&mut self, continues: bool, continues_if_promoted: bool) -> Code {
        let mut code = self.add(&[], continues);
        for rule in self.definition.pieces[self.piece].promotions.iter().rev() {
            let in_zone = self.in_zone(&rule.zone, "promotion");
            code = Code::new().if_else(in_zone, self.add(&rule.choices, continues_if_promoted), code);
        }
        code
    }

    /// Adds the move to the cursor, once for each type in `choices`. If it `continues`, the path's chain goes on.
    pub fn add(&mut self, choices: &[PieceId], continues: bool) -> Code {
        let choices = if choices == [self.piece] { &[] } else { choices };
        let next_kind = self.path.then.as_deref().filter(|_| continues);
        let add = Add {
            span: self.span.clone(),
            promotions: choices.iter().copied().map(PieceType::from_index).collect(),
            is_copy: self.path.leaves_copy,
            intrinsic: None,
            continuation: next_kind
                .map(|kind| Continuation { move_type: Some(self.rules.move_types.intern(kind)) }),
        };
        Code::new().push(Instruction::Add(Box::new(add)))
    }
}
