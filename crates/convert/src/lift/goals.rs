//! Lifts the conditions that end the game, by recognising the shapes of their ground goals.
//!
//! The source states a goal for each player, and often once for each square or direction. Such runs of goals are
//! merged into the one goal that a person would write.

use std::mem::{Discriminant, discriminant};

use zrf_base::diagnostic::Span;
use zrf_definition::{Cell, Condition, Definition, Objective, PieceId, SEATS, Seat, Verdict, Zone};
use zrf_engine::ground::{GroundGoal, GroundRules, PieceCount};
use zrf_rules::{EndConditionId, Owner, PieceType, Rules, Square, interpreter::Position};

use crate::{Feature, Unsupported, correspondence::Correspondence};

/// A goal that asks for one objective, which is the only sort that is lifted.
struct Goal {
    verdict: Verdict,
    side: Option<Seat>,
    aim: Objective,
    of: Vec<PieceId>,
    span: Option<Span>,
}

impl From<Goal> for zrf_definition::Goal {
    fn from(Goal { verdict, side, aim, of, span }: Goal) -> Self {
        Self { verdict, side, condition: Condition::Meets(aim, of), span }
    }
}

/// Sets the definition's goals, its royal pieces, and its results for checkmate, stalemate and repetition.
pub(super) fn lift_goals(
    ground: &GroundRules,
    correspondence: &Correspondence,
    definition: &mut Definition,
    unsupported: &mut Vec<Unsupported>,
) {
    let rules = ground.rules();
    let mut lifter = GoalLifter { rules, correspondence, definition, goals: Vec::new(), decided: Vec::new() };
    for id in rules.end_condition_ids() {
        if let Err(feature) = lifter.add_condition(ground, id) {
            unsupported.push(feature.at(&rules.end_condition(id).span));
        }
    }
    let mut goals = Vec::new();
    for goal in lifter.goals {
        push_or_merge_sides(&mut goals, goal);
    }
    omit_complete_piece_lists(&mut goals, definition.pieces.len());
    definition.goals = goals.into_iter().map(Into::into).collect();
}

/// The goals of which any one ends the game. A zone or a pattern stays whole, though it is a disjunction too.
fn disjuncts(goal: &GroundGoal) -> Vec<&GroundGoal> {
    match goal {
        GroundGoal::Any(goals) if !goals.iter().all(is_placement) => {
            goals.iter().flat_map(disjuncts).collect()
        }
        GroundGoal::All(goals) if goals.len() == 1 && !is_region(&goals[0]) => disjuncts(&goals[0]),
        _ => vec![goal],
    }
}

/// Whether it asks for a piece on any of some squares.
fn is_region(goal: &GroundGoal) -> bool {
    matches!(goal, GroundGoal::Any(tests) if tests.iter().all(|test| matches!(test, GroundGoal::Holds(..))))
}

/// Whether it asks for a piece on each of some squares, as a pattern does in one place on the board.
fn is_placement(goal: &GroundGoal) -> bool {
    matches!(goal, GroundGoal::All(tests) if tests.iter().all(|test| matches!(test, GroundGoal::Holds(..))))
}

/// The squares and types that a region or a placement names. A definition's goals speak only of a side's own pieces.
fn own_pieces(goal: &GroundGoal) -> Result<Vec<(Square, PieceType)>, Feature> {
    let (GroundGoal::Any(tests) | GroundGoal::All(tests)) = goal else { return Err(Feature::Goal) };
    let own_piece = |test: &GroundGoal| match *test {
        GroundGoal::Holds(square, occupant) if !occupant.is_negated && occupant.owner == Owner::Own => {
            Ok((square, occupant.piece))
        }
        _ => Err(Feature::Goal),
    };
    tests.iter().map(own_piece).collect()
}

struct GoalLifter<'g> {
    rules: &'g Rules,
    correspondence: &'g Correspondence,
    definition: &'g mut Definition,
    goals: Vec<Goal>,
    /// Which of checkmate, stalemate and repetition have a result. The first condition on each counts.
    decided: Vec<Discriminant<GroundGoal>>,
}

impl GoalLifter<'_> {
    /// Adds as much of the condition as a definition can express, and fails if that is not all.
    fn add_condition(&mut self, ground: &GroundRules, id: EndConditionId) -> Result<(), Feature> {
        let condition = self.rules.end_condition(id);
        let verdict = match condition.verdict {
            zrf_rules::Verdict::Win => Verdict::Win,
            zrf_rules::Verdict::Loss => Verdict::Loss,
            zrf_rules::Verdict::Draw => Verdict::Draw,
            zrf_rules::Verdict::Count => return Err(Feature::CountCondition),
        };
        let mut result = Ok(());
        for seat in SEATS {
            let player = self.correspondence.seats[seat];
            if condition.players.contains(&player) {
                for goal in disjuncts(ground.goal(id, player).ok_or(Feature::Goal)?) {
                    result = result.and(self.add(goal, seat, verdict, &condition.span));
                }
            }
        }
        result
    }

    fn add(&mut self, goal: &GroundGoal, seat: Seat, verdict: Verdict, span: &Span) -> Result<(), Feature> {
        let result = match goal {
            GroundGoal::Stalemated => &mut self.definition.stalemate,
            GroundGoal::Repetition => &mut self.definition.repetition.verdict,
            GroundGoal::Checkmated(types) => {
                for piece in self.correspondence.pieces_of_types(types) {
                    self.definition.pieces[piece].is_royal = true;
                }
                &mut self.definition.checkmate
            }
            _ => {
                if let Some((aim, of)) = self.objective(goal, seat)? {
                    let goal = Goal { verdict, side: Some(seat), aim, of, span: Some(span.clone()) };
                    push_or_merge_with_last(&mut self.goals, goal);
                }
                return Ok(());
            }
        };
        if !self.decided.contains(&discriminant(goal)) {
            self.decided.push(discriminant(goal));
            *result = verdict;
        }
        Ok(())
    }

    /// The objective, with the pieces that count towards it. `None` if the goal can never be met.
    fn objective(&self, goal: &GroundGoal, seat: Seat) -> Result<Option<(Objective, Vec<PieceId>)>, Feature> {
        let (objective, types) = match *goal {
            GroundGoal::Count(PieceCount { owner: Some(_), kind: None, equals, .. }) => {
                let on_board = equals.checked_sub(self.pieces_on_scaffolding(seat));
                return Ok(on_board.map(|count| (Objective::Left(count), Vec::new())));
            }
            GroundGoal::Count(PieceCount { owner: Some(_), kind: Some(kind), equals, .. }) => {
                (Objective::Left(equals), vec![kind])
            }
            GroundGoal::Captured(ref types) => (Objective::Captured, types.to_vec()),
            GroundGoal::All(ref regions) if regions.iter().all(is_region) => self.zone(regions, seat)?,
            GroundGoal::Any(ref placements) => match self.line(placements)? {
                Some((line, kind)) => (line, vec![kind]),
                None => return Ok(None),
            },
            _ => return Err(Feature::Goal),
        };
        let pieces = self.correspondence.pieces_of_types(&types);
        Ok(if pieces.is_empty() { None } else { Some((objective, pieces)) })
    }

    /// The source counts these among a player's pieces, and the definition does not have them.
    fn pieces_on_scaffolding(&self, seat: Seat) -> u32 {
        let (start, player) = (Position::start(self.rules), self.correspondence.seats[seat]);
        let own = start.pieces().filter(|(_, piece)| piece.owner == player);
        own.filter(|&(square, _)| self.correspondence.is_scaffolding(square)).count() as u32
    }

    /// One region must be reached, and several single squares must all be filled.
    fn zone(&self, regions: &[GroundGoal], seat: Seat) -> Result<(Objective, Vec<PieceType>), Feature> {
        let (mut zone, mut types) = (Zone::default(), Vec::new());
        for region in regions {
            let pieces = own_pieces(region)?;
            if regions.len() > 1 && pieces.iter().any(|&(square, _)| square != pieces[0].0) {
                return Err(Feature::Goal);
            }
            for (square, kind) in pieces {
                zone[seat].extend(self.correspondence.cells[square]);
                types.push(kind);
            }
        }
        Ok((if regions.len() == 1 { Objective::Reach(zone) } else { Objective::Fill(zone) }, types))
    }

    /// Reads a pattern as a straight row of one type, from the first place where it fits. `None` if it fits nowhere.
    fn line(&self, placements: &[GroundGoal]) -> Result<Option<(Objective, PieceType)>, Feature> {
        for placement in placements {
            let pieces = own_pieces(placement)?;
            let cells: Option<Vec<Cell>> =
                pieces.iter().map(|&(square, _)| self.correspondence.cells[square]).collect();
            let Some(cells) = cells else { continue };
            let mut steps = cells.windows(2).map(|pair| self.definition.board.offset(pair[0], pair[1]));
            let step = steps.next().flatten().ok_or(Feature::Goal)?;
            let kind = pieces[0].1;
            if steps.any(|other| other != Some(step)) || pieces.iter().any(|&(_, other)| other != kind) {
                return Err(Feature::Goal);
            }
            // A row is the same from either end, so the sign of its step is normalised.
            return Ok(Some((
                Objective::Line { length: cells.len(), along: vec![step.max(-step).into()] },
                kind,
            )));
        }
        Ok(None)
    }
}

/// Goals are tested in order, so a new one can be merged only with the last of its side.
fn push_or_merge_with_last(goals: &mut Vec<Goal>, new: Goal) {
    let last = goals.iter_mut().rfind(|goal| goal.side == new.side);
    let Some(last) = last.filter(|goal| goal.verdict == new.verdict) else { return goals.push(new) };
    match (&mut last.aim, &new.aim) {
        (Objective::Reach(zone), Objective::Reach(more)) if last.of == new.of => extend_zone(zone, more),
        (Objective::Line { length, along }, Objective::Line { length: new_length, along: more })
            if last.of == new.of && length == new_length =>
        {
            for axis in more {
                if !along.contains(axis) {
                    along.push(*axis);
                }
            }
            along.sort_by_key(|axis| Objective::ALL_LINES.iter().position(|line| line == axis));
        }
        (aim, new_aim)
            if aim == new_aim
                && !matches!(aim, Objective::Fill(_))
                && !last.of.is_empty()
                && !new.of.is_empty() =>
        {
            last.of.extend(new.of);
            last.of.sort_unstable();
            last.of.dedup();
        }
        _ => goals.push(new),
    }
}

/// If the other side has the same goal, apart from its zone, the two become one goal for both sides.
fn push_or_merge_sides(goals: &mut Vec<Goal>, new: Goal) {
    let is_counterpart = |goal: &&mut Goal| {
        let has_same_aim = match (&goal.aim, &new.aim) {
            (Objective::Reach(_), Objective::Reach(_)) | (Objective::Fill(_), Objective::Fill(_)) => true,
            (aim, new_aim) => aim == new_aim,
        };
        has_same_aim
            && goal.side == new.side.map(Seat::other)
            && goal.verdict == new.verdict
            && goal.of == new.of
    };
    let Some(counterpart) = goals.iter_mut().find(is_counterpart) else { return goals.push(new) };
    if let (Objective::Reach(zone) | Objective::Fill(zone), Objective::Reach(more) | Objective::Fill(more)) =
        (&mut counterpart.aim, &new.aim)
    {
        extend_zone(zone, more);
    }
    counterpart.side = None;
}

fn extend_zone(zone: &mut Zone, more: &Zone) {
    for seat in SEATS {
        zone[seat].extend(&more[seat]);
    }
}

/// For goals about where pieces stand, an empty list means every piece.
fn omit_complete_piece_lists(goals: &mut [Goal], type_count: usize) {
    for goal in goals {
        let is_about_placement =
            matches!(goal.aim, Objective::Reach(_) | Objective::Fill(_) | Objective::Line { .. });
        if is_about_placement && goal.of.len() == type_count {
            goal.of.clear();
        }
    }
}
