//! Takes the cursor back to squares that a path has visited, and moves the pieces that it lifts or pushes.
//!
//! A block remembers few squares. But the board does not change while it runs, so a leg that has been walked can be
//! retraced without its tests.

use zrf_rules::{
    GoTarget,
    program::{Instruction, Place},
};

use super::{block::BlockBuilder, code::Code, plan::Stride};
use crate::{Effect, Motion, Start};

/// Where the cursor is, or is to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Waypoint {
    /// Where the walk began: the origin of a move, and the landing square for the route of a side effect.
    Home,
    EndOfLeg(usize),
    /// A square that the machine remembers.
    Register(GoTarget),
    /// Only as a starting point.
    Unknown,
}

impl Waypoint {
    /// Home stands in for no leg.
    pub fn end_of(leg: Option<usize>) -> Self {
        leg.map_or(Self::Home, Self::EndOfLeg)
    }

    /// Where the cursor is once the legs before this one have been walked.
    pub fn before(leg: usize) -> Self {
        Self::end_of(leg.checked_sub(1))
    }
}

impl BlockBuilder<'_, '_> {
    pub fn start_of(&self, index: usize) -> Waypoint {
        match self.path.legs[index].start {
            Start::Previous => Waypoint::before(index),
            Start::Origin if self.route.is_some() => Waypoint::Register(GoTarget::From),
            Start::Landing if index > 0 => Waypoint::end_of(self.path.landing),
            Start::Origin | Start::Landing | Start::Victim => Waypoint::Home,
            Start::LastFrom => Waypoint::Register(GoTarget::LastFrom),
            Start::LastTo => Waypoint::Register(GoTarget::LastTo),
        }
    }

    /// Takes the cursor to a square that it has already visited, by retracing the legs that lead there.
    pub fn go(&mut self, from: Waypoint, to: Waypoint) -> Code {
        match to {
            _ if from == to => Code::new(),
            Waypoint::Unknown => Code::new(),
            Waypoint::Home => Code::new().go(self.route.map_or(GoTarget::Mark, |route| route.landing)),
            Waypoint::Register(register) => Code::new().go(register),
            Waypoint::EndOfLeg(index) if Some(index) == self.landing_held_in_to() => {
                Code::new().go(GoTarget::To)
            }
            // A jump reaches its square from anywhere.
            Waypoint::EndOfLeg(index)
                if matches!(self.path.legs[index].motion, Motion::Jump | Motion::Nearest)
                    && !self.is_drop_landing(index) =>
            {
                self.retrace(index)
            }
            Waypoint::EndOfLeg(index) => self.go(from, self.start_of(index)).append(self.retrace(index)),
        }
    }

    /// Takes the cursor from the start of a leg to its end, without any test.
    pub fn retrace(&mut self, index: usize) -> Code {
        self.retrace_with(index, &|_, ahead| Code::new().step(ahead))
    }

    /// Like [`retrace`](Self::retrace). `pass_over` takes the cursor from a square on the way to the next one.
    pub fn retrace_with(&mut self, index: usize, pass_over: &dyn Fn(&Self, Place) -> Code) -> Code {
        let leg = &self.path.legs[index];
        let target = match leg.motion {
            Motion::Line(heading, range) => {
                let ahead = self.along(heading);
                let steps = (1..range.min)
                    .fold(Code::new().step(ahead), |code, _| code.append(pass_over(self, ahead)));
                return match self.plan.strides[index] {
                    Stride::ToFirstObstacle => steps.while_loop(
                        self.span,
                        self.is_passable(index, Place::Cursor),
                        pass_over(self, ahead),
                    ),
                    Stride::ToLastEmpty => steps.append(self.for_each_passable(index, ahead, Code::new())),
                    Stride::Fixed | Stride::EachLength => steps,
                };
            }
            // The plan has narrowed the zone to one cell.
            Motion::Jump if !self.is_drop_landing(index) => {
                leg.zone.as_ref().and_then(|zone| zone.union().first().copied())
            }
            Motion::Nearest => self.nearest_cell,
            Motion::Jump | Motion::Stay => None,
        };
        target.map_or(Code::new(), |cell| Code::new().step(Place::Square(self.rules.board.square(cell))))
    }

    /// Adds a leg to the move for each piece that the path lifts or pushes, and leaves the last one open for an `Add`
    /// or a further `Cascade`. If a leg is open already, it must have its `To`.
    ///
    /// The cursor ends where the last piece is put down.
    pub fn move_other_pieces(&mut self, mut at: Waypoint, is_leg_open: bool) -> Code {
        let path = self.path;
        let mut code = Code::new();
        if let Some(lift) = path.leg_with(Effect::Lift) {
            let (lift, put) = (Waypoint::EndOfLeg(lift), Waypoint::end_of(path.leg_with(Effect::Put)));
            if is_leg_open {
                code = code.push(Instruction::Cascade);
            }
            code = code.append(self.go(at, lift)).push(Instruction::From).append(self.go(lift, put));
            if !self.adds_at_cursor() {
                code = code.push(Instruction::To);
            }
            at = put;
        }
        let push = |ahead| Code::new().push(Instruction::Cascade).step(ahead).push(Instruction::To);
        for (index, leg) in path.legs.iter().enumerate() {
            let Some((heading, _)) = leg.heading() else { continue };
            if leg.along.contains(&Effect::Push) {
                code = code.append(self.go(at, self.start_of(index)));
                code = code.append(self.retrace_with(index, &|_, ahead| push(ahead)));
                at = Waypoint::EndOfLeg(index);
            }
            if leg.effects.contains(&Effect::Push) {
                code = code.append(self.go(at, Waypoint::EndOfLeg(index))).append(push(self.along(heading)));
                at = Waypoint::Unknown;
            }
        }
        code
    }

    /// Whether the cursor is on the end of the last leg when the move is added, so that no leg needs a `To`.
    pub fn adds_at_cursor(&self) -> bool {
        self.route.is_none()
            && self.plan.side_effects.is_empty()
            && !self.path.effects().any(|effect| effect == Effect::Push)
    }
}
