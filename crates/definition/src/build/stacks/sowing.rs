//! Builds the move that sows a stack, and the extra turn that it may earn.

use std::sync::Arc;

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::{
    BlockId, Goal, Id, MoveTest, MoveType, PieceType, Player, Predicate, Region, Rules, Square, Zone,
    ZoneEntry,
    intrinsic::{Intrinsic, Sowing, SowingCapture, SowingVictims},
    program::{Add, Block, Condition, Instruction, Place, Test},
};

use crate::{
    ORDINARY, Victims,
    build::{RulesBuilder, code::Code},
};

pub(super) struct SowingPlan {
    /// It does not know the types of the stacks yet.
    sowing: Sowing,
    from: Option<Zone>,
    again: Option<Zone>,
    pub again_if: Option<Goal>,
    move_type: Option<MoveType>,
    span: Span,
}

impl RulesBuilder<'_> {
    pub(super) fn sowing_plan(&mut self, sowing: &crate::Sowing) -> Result<SowingPlan> {
        let capture = sowing.capture.as_ref().map(|capture| SowingCapture {
            zone: self.board.zone(&capture.zone, "capture"),
            heights: capture.heights.clone(),
            victims: match capture.victims {
                Victims::Last => SowingVictims::Last,
                Victims::Run => SowingVictims::Run,
                Victims::Opposite(across) => SowingVictims::Opposite(self.board.step(across)),
            },
            spares_last: capture.spares_last,
            store: self.board.zone(&capture.store, "store"),
        });
        let step = self.board.step(sowing.along);
        let span = self.span_or_default(sowing.span.as_ref());
        let again_if = sowing.again_if.as_ref().map(|condition| self.goal_after_move(condition, &span));
        Ok(SowingPlan {
            again_if: again_if.transpose()?,
            sowing: Sowing { step, stacks: Vec::new(), skips_origin: sowing.skips_origin, capture },
            from: sowing.from.as_ref().map(|zone| self.board.zone(zone, "start")),
            again: sowing.again.as_ref().map(|zone| self.board.zone(zone, "again")),
            move_type: self.uses_move_kinds.then(|| self.move_types.intern(ORDINARY)),
            span,
        })
    }
}

impl SowingPlan {
    pub(super) fn add_to(&self, rules: &mut Rules, types: &[PieceType]) {
        let sowing = Sowing { stacks: types.to_vec(), ..self.sowing.clone() };
        if let Some(zone) = self.again {
            let mut earned = self.ends_in(rules, &sowing, zone);
            if let Some(condition) = &self.again_if {
                earned = vec![Goal::And(vec![condition.clone(), Goal::Or(earned)])];
            }
            let otherwise = rules.extra_turn.take().map(|rule| rule.goal);
            let goal = Goal::Or(earned.into_iter().chain(otherwise).collect());
            rules.extra_turn = Some(Predicate { span: self.span.clone(), goal });
        }
        let add = Add {
            span: self.span.clone(),
            promotions: Box::default(),
            is_copy: false,
            continuation: None,
            intrinsic: Some(Arc::new(Intrinsic::Sow(sowing))),
        };
        let is_in_zone = self.from.map(|zone| Condition::Test(Test::InZone(zone), Place::Cursor));
        let code =
            is_in_zone.into_iter().fold(Code::new(), Code::verify).push(Instruction::Add(Box::new(add)));
        // `renumber_blocks` gives it its identity and places.
        let block = Block {
            id: BlockId { piece: types[0], index: 0 },
            span: self.span.clone(),
            move_type: self.move_type,
            body: code.into_body(),
            places: Box::default(),
        };
        types.iter().for_each(|&kind| rules.pieces[kind].moves.push(block.clone()));
    }

    /// The moves whose last piece lands in a zone. A sowing is known by its origin and height, so there is one goal
    /// for each height, with a zone of origins.
    fn ends_in(&self, rules: &mut Rules, sowing: &Sowing, zone: Zone) -> Vec<Goal> {
        let mut goals = Vec::new();
        for (height, &kind) in (1..).zip(&sowing.stacks) {
            let entry = |side: Player| {
                let ends_in_zone = |&origin: &Square| {
                    let last = sowing.route(rules, origin, height, side).pop();
                    last.is_some_and(|last| rules.board.is_in_zone(last, zone, side))
                };
                let origins: Vec<_> = match self.from {
                    Some(from) => rules.board.squares_in(Region::Zone(from), side).collect(),
                    None => rules.board.live_squares().collect(),
                };
                ZoneEntry {
                    players: 1 << side.index(),
                    squares: origins.into_iter().filter(ends_in_zone).collect(),
                }
            };
            let entries: Vec<_> =
                rules.sides().map(entry).filter(|entry| !entry.squares.is_empty()).collect();
            if entries.is_empty() {
                continue;
            }
            let origins = Zone::from_index(rules.board.zones.len());
            rules.board.zones.push(entries);
            let name = format!("again-with-{}", &rules.names.pieces[kind]);
            rules.names.zones.push(&name);
            let tests = [MoveTest::Piece(vec![kind]), MoveTest::From(origins)];
            goals.push(Goal::And(tests.map(Goal::Moved).into()));
        }
        goals
    }
}
