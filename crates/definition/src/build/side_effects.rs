//! Generates the code for side effects, which runs with the cursor on the landing square and returns it there.
//!
//! An effect that has been queued cannot be taken back. So each route is walked twice: once to test it, and, if it
//! matches, again to queue its effects. The board does not change while a block runs, so position flags mark the
//! squares that look different after the move.

use zrf_rules::{
    GoTarget,
    program::{Condition, Instruction, Place},
};

use super::{
    block::{BlockBuilder, OnFailure},
    code::Code,
    condition::{NEVER, choice, conjunction, equals, is_constant, negation},
    flags::FlagMeaning,
    plan::{Plan, SideEffectPlan},
    waypoint::Waypoint,
};
use crate::{Contents, PieceId, PieceSet, Test};

/// What the code of a route needs to know of the move that has it.
pub(super) struct RouteContext {
    /// The register that holds the landing square.
    pub landing: GoTarget,
    /// Whether the move captures by landing. It holds only with the cursor there.
    pub has_victim: Condition,
    purpose: Purpose,
    /// The type of the piece once it has landed.
    mover: PieceId,
    /// Whether the move takes any piece off its square.
    vacates_squares: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// To find out whether any route matches.
    Search,
    Apply,
}

impl BlockBuilder<'_, '_> {
    /// Code that queues nothing, and the condition that tells after it whether each required side effect has a match.
    pub fn required_side_effects(&mut self) -> Option<(Code, Condition)> {
        let mut required = self.plan.side_effects.iter().filter(|effect| effect.is_required).peekable();
        required.peek()?;
        let has_matched = self.flags.get(FlagMeaning::HasMatched);
        let mut code = Code::new().push(Instruction::To).set_flag(has_matched, true);
        for effect in required {
            let applies = conjunction(vec![Condition::Flag(has_matched), self.applies(effect)]);
            let search = Code::new().set_flag(has_matched, false).append(self.routes(
                effect,
                GoTarget::To,
                Purpose::Search,
            ));
            code = code.choose(applies, search, Code::new());
        }
        Some((code, Condition::Flag(has_matched)))
    }

    /// Those that move no piece. `To` must have been set to the landing square.
    pub fn side_effects_in_place(&mut self) -> Code {
        self.apply_all(false, GoTarget::To)
    }

    /// The others. Each piece that they move takes the registers `From` and `To`, so the mark holds the landing square.
    pub fn side_effects_that_move_pieces(&mut self) -> Code {
        let code = self.apply_all(true, GoTarget::Mark);
        if code.is_empty() { code } else { Code::new().mark().append(code) }
    }

    fn apply_all(&mut self, moves_pieces: bool, landing: GoTarget) -> Code {
        let mut code = Code::new();
        for effect in self.plan.side_effects.iter().filter(|effect| effect.moves_pieces == moves_pieces) {
            let applies = self.applies(effect);
            if effect.has_effects && !is_constant(&applies, false) {
                code = code.choose(applies, self.routes(effect, landing, Purpose::Apply), Code::new());
            }
        }
        code
    }

    /// Whether the move that lands on the cursor has this side effect.
    fn applies(&mut self, effect: &SideEffectPlan) -> Condition {
        let mut conditions = vec![self.is_triggered(effect.on)];
        conditions.extend(effect.zone.as_ref().map(|zone| self.in_zone(zone, "effect")));
        conjunction(conditions)
    }

    fn routes(&mut self, effect: &SideEffectPlan, landing: GoTarget, purpose: Purpose) -> Code {
        let context = RouteContext {
            landing,
            has_victim: self.has_victim(),
            purpose,
            mover: self.plan.promotion.as_ref().map_or(self.piece, |promotion| promotion.becomes),
            vacates_squares: !self.path.is_drop || self.path.effects().next().is_some(),
        };
        let mut code = Code::new();
        for route in &effect.routes {
            code = code.append(self.route_code(route, &context));
        }
        if !effect.routes.iter().any(|route| route.revisits_origin) {
            return code;
        }
        let flag = self.flags.get(FlagMeaning::Landing);
        Code::new().set_position_flag(flag, true).append(code).set_position_flag(flag, false)
    }

    fn route_code(&mut self, route: &Plan, context: &RouteContext) -> Code {
        let is_still_sought = (context.purpose == Purpose::Search)
            .then(|| negation(Condition::Flag(self.flags.get(FlagMeaning::HasMatched))));
        let mut builder = BlockBuilder {
            route: Some(context),
            ..BlockBuilder::new(self.rules, self.piece, route, self.span, self.flags)
        };
        let precondition = conjunction(is_still_sought.into_iter().chain(builder.precondition()).collect());
        let walk = builder.legs_from(0, OnFailure::SkipRest).go(context.landing);
        OnFailure::SkipRest.guard(Some(precondition), walk)
    }

    /// After the last leg of a route, all of whose tests have passed.
    pub fn finish_route(&mut self, context: &RouteContext) -> Code {
        if context.purpose == Purpose::Search {
            return Code::new().set_flag(self.flags.get(FlagMeaning::HasMatched), true);
        }
        let (mut code, mut at) = (Code::new(), Waypoint::before(self.path.legs.len()));
        for (index, leg) in self.path.legs.iter().enumerate() {
            if !self.effects(&leg.along).is_empty() {
                code = code.append(self.go(at, self.start_of(index)));
                code = code.append(
                    self.retrace_with(index, &|builder, ahead| builder.effects(&leg.along).step(ahead)),
                );
                at = Waypoint::EndOfLeg(index);
            }
            let effects = self.effects(&leg.effects);
            if !effects.is_empty() {
                code = code.append(self.go(at, Waypoint::EndOfLeg(index))).append(effects);
                at = Waypoint::EndOfLeg(index);
            }
        }
        code.append(self.move_other_pieces(at, true))
    }

    /// The conditions under which a square passes a test once the move has been made. Its facts are those before.
    pub fn passes_after_move(&mut self, context: &RouteContext, place: Place, test: Test) -> Vec<Condition> {
        let query = self.query(place, false);
        let mut occupant = conjunction(query.occupant_passes(test));
        if context.vacates_squares {
            let is_vacated = self.has_position_flag(FlagMeaning::Vacated, place);
            occupant = choice(is_vacated, Condition::Constant(test.admits_empty()), occupant);
        }
        if self.plan.revisits_origin {
            let is_landing = self.has_position_flag(FlagMeaning::Landing, place);
            occupant = choice(is_landing, self.mover_passes(context.mover, test), occupant);
        }
        let mut conditions = vec![occupant];
        conditions.extend(query.facts_pass(test));
        conditions
    }

    /// Whether the piece that has just landed passes a test, with the marks that it had before the move.
    fn mover_passes(&mut self, mover: PieceId, test: Test) -> Condition {
        if !test.contents.meets(Contents::friend(PieceSet::state(mover, false))) {
            return NEVER;
        }
        let has =
            |(mark, is_set)| equals(Condition::Flag(self.flags.get(FlagMeaning::MoverHas(mark))), is_set);
        conjunction(test.each_mark().map(has).collect())
    }
}
