//! The code of a path with its slides and jumps left open, for a target language that has a loop over squares.
//!
//! A block has no such loop, so it [enumerates](super::plan) the ends of most legs. That is lost on a reader.

use std::ops::Range;

use zrf_rules::{
    Id, PieceType, Square, Step,
    program::{Condition, Instruction, Place::Cursor},
};

use super::{
    RulesBuilder,
    block::{BlockBuilder, OnFailure},
    code::Code,
    condition::conjunction,
    flags::Flags,
    plan::{self, Plan},
};
use crate::{Contents, Effect, Leg, Motion, Path, PieceId, Start, Test};

/// A path with a leg that can end on several squares.
pub struct OpenPath {
    pub piece: PieceType,
    /// The indices of its blocks.
    pub blocks: Range<u32>,
    /// Whether such a leg is a slide.
    pub slides: bool,
    /// Together they make the same moves as the blocks. There are none if the path does not allow that.
    pub codes: Vec<PathCode>,
}

/// The parts run one after another, with the same registers and flags.
pub struct PathCode {
    /// It runs on the origin.
    pub departure: Box<[Instruction]>,
    pub legs: Vec<LegCode>,
    /// The leg at whose end the piece lands. Here and below, `None` is the origin.
    pub landing: Option<usize>,
    /// The legs at whose ends a second piece is lifted and put down.
    pub carried: Option<(usize, Option<usize>)>,
    /// It runs on the landing square, and adds the move.
    pub finish: Box<[Instruction]>,
}

pub struct LegCode {
    /// The earlier leg at whose end it starts.
    pub start: Option<usize>,
    /// The steps that it takes in any case.
    pub approach: Box<[Instruction]>,
    /// All that follows runs once for each of these squares, if it has a choice.
    pub ends: Option<Ends>,
    /// The tests and effects at its end.
    pub arrival: Box<[Instruction]>,
    pub has_effects: bool,
    /// Whether it goes over empty squares, and asks only what its last one holds.
    pub is_plain_slide: bool,
}

pub enum Ends {
    /// From one step ahead up to the first square that is not passable. `contents` is what the leg may end on.
    Slide { step: Step, most_steps: Option<usize>, passable: Condition, contents: Contents },
    /// The squares for each seat.
    Jump(Vec<Vec<Square>>),
}

fn has_choice(path: &Path, index: usize) -> bool {
    match path.legs[index].motion {
        Motion::Line(_, range) => range.min < range.max,
        Motion::Jump => !(path.is_drop && index == 0),
        Motion::Stay | Motion::Nearest => false,
    }
}

/// Whether a path has nothing that needs the blocks' own way of retracing a leg.
fn is_suitable(path: &Path) -> bool {
    let is_plain = |(index, leg): (usize, &Leg)| {
        matches!(leg.start, Start::Previous | Start::Origin | Start::Landing)
            && leg.motion != Motion::Nearest
            && (leg.along.is_empty() || !has_choice(path, index))
    };
    path.legs.iter().enumerate().all(is_plain)
        && path.requires.is_none()
        && path.effects().all(|effect| effect != Effect::Push)
        && !(path.is_drop && path.moves_other_pieces())
}

impl RulesBuilder<'_> {
    pub(super) fn open_path(&mut self, piece: PieceId, path: &Path, blocks: Range<u32>) -> Option<OpenPath> {
        let choices = (0..path.legs.len()).filter(|&index| has_choice(path, index));
        let slides = choices.map(|index| path.legs[index].heading().is_some()).max()?;
        let plans = if is_suitable(path) { plan::open_plans(self.definition, piece, path) } else { None };
        let span = self.default_span.clone();
        let code_of =
            |plan: Plan| BlockBuilder::new(self, piece, &plan, &span, &mut Flags::default()).path_code(path);
        let codes = plans.into_iter().flatten().map(code_of).collect();
        Some(OpenPath { piece: PieceType::from_index(piece), blocks, slides, codes })
    }
}

impl BlockBuilder<'_, '_> {
    /// `whole` is the path of the plan, with the second piece that it may move.
    fn path_code(mut self, whole: &Path) -> PathCode {
        let precondition = self.precondition();
        let legs =
            (0..whole.legs.len()).map(|index| self.leg_code(index, &whole.legs[index].effects)).collect();
        self.landing_contents = whole.landing.map_or(Contents::ANY, |leg| whole.legs[leg].test.contents);
        let finish = self.finish_on_landing_square(OnFailure::EndBlock).into_body();
        PathCode {
            // It comes last, since it sets the flags that the rest has asked for.
            departure: OnFailure::EndBlock.guard(precondition, self.flags_of_origin()).into_body(),
            legs,
            landing: whole.landing,
            carried: whole.leg_with(Effect::Lift).map(|lift| (lift, whole.leg_with(Effect::Put))),
            finish,
        }
    }

    fn leg_code(&mut self, index: usize, effects: &[Effect]) -> LegCode {
        let (path, leg) = (self.path, &self.path.legs[index]);
        let (approach, ends) = self.approach(index);
        let mut conditions = if leg.stays_at_origin() && !path.is_drop {
            vec![Condition::Constant(leg.test.contents.is_empty)]
        } else {
            self.passes(Cursor, Test::of(leg.test.contents))
        };
        conditions.extend(self.other_conditions(index));
        let arrival =
            OnFailure::EndBlock.guard(Some(conjunction(conditions)), self.effects_on_the_way(effects));
        LegCode {
            start: match leg.start {
                Start::Previous => index.checked_sub(1),
                Start::Landing if index > 0 => path.landing,
                _ => None,
            },
            approach: approach.into_body(),
            ends,
            arrival: arrival.into_body(),
            has_effects: leg.has_effects() || !effects.is_empty(),
            is_plain_slide: leg.heading().is_some() && *leg == Leg::new(leg.motion, leg.test.contents),
        }
    }

    fn approach(&mut self, index: usize) -> (Code, Option<Ends>) {
        let (leg, board) = (&self.path.legs[index], &self.definition.board);
        let has_choice = has_choice(self.path, index);
        let Some((heading, range)) = leg.heading() else {
            let zone = leg.zone.clone().unwrap_or_else(|| board.common_zone(board.grid().collect()));
            let squares = |seat| zone[seat].iter().map(|&cell| self.rules.board.square(cell)).collect();
            return (Code::new(), has_choice.then(|| Ends::Jump(board.seats().map(squares).collect())));
        };
        let (ahead, passable) = (self.along(heading), self.is_passable(index, Cursor));
        let mut code = Code::new();
        for _ in 1..range.min {
            code = code.step(ahead).verify(passable.clone()).append(self.effects_on_the_way(&leg.along));
        }
        if !has_choice {
            return (code.step(ahead), None);
        }
        let most_steps = (!range.is_unbounded()).then(|| usize::from(range.max - range.min) + 1);
        let step = self.rules.board.step(heading);
        (code, Some(Ends::Slide { step, most_steps, passable, contents: leg.test.contents }))
    }
}
