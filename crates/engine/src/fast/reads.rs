//! Which parts of a position the rules can read, beyond its squares. The engine hashes only those.

use zrf_rules::{Goal, Rules, Term, intrinsic::Intrinsic, program::Instruction};

/// What any rule reads. It takes a look at the goals alone.
#[derive(Clone, Copy)]
pub struct RuleReads {
    pub captures: bool,
    pub stores: bool,
}

impl RuleReads {
    pub fn of(rules: &Rules) -> Self {
        let options = rules.options;
        let is_of_stores = |term: &Term| matches!(term, Term::InStore(_));
        Self {
            captures: goals(rules).any(reads_captures)
                || assigned_terms(rules).any(|term| matches!(term, Term::Captured(_))),
            stores: rules.pieces.values().any(|piece| !piece.drops.is_empty())
                || options.recycle_promotions
                || options.include_off_pieces
                || goals(rules).any(|goal| goal.has_term(&is_of_stores))
                || assigned_terms(rules).any(is_of_stores),
        }
    }
}

/// What blocks read of the last move. It takes a pass over all code.
#[derive(Clone, Copy)]
pub struct LastMoveReads {
    pub squares: bool,
    pub captures: bool,
}

impl LastMoveReads {
    pub fn of(rules: &Rules) -> Self {
        let squares = rules.reads_last_move();
        let captures =
            squares && has_ko(rules) || rules.predicates.values().any(|rule| reads_captures(&rule.goal));
        Self { squares, captures }
    }
}

fn reads_captures(goal: &Goal) -> bool {
    goal.has_part(&|part| matches!(part, Goal::Captured(_)))
        || goal.has_term(&|term| matches!(term, Term::Captured(_)))
}

/// The goal of every rule that has one.
fn goals(rules: &Rules) -> impl Iterator<Item = &Goal> {
    let predicates = rules.restrictions.iter().chain(&rules.extra_turn).chain(rules.predicates.values());
    (rules.end_conditions.iter().map(|condition| &condition.goal))
        .chain(predicates.map(|predicate| &predicate.goal))
        .chain(rules.updates.iter().map(|update| &update.when))
        .chain(&rules.repetition.rights)
}

/// The terms of the sums that are no part of a goal.
fn assigned_terms(rules: &Rules) -> impl Iterator<Item = &Term> {
    let sums =
        rules.updates.iter().map(|update| &update.value).chain(rules.score.iter().map(|score| &score.sum));
    sums.flat_map(|sum| &sum.terms).map(|(_, term)| term)
}

fn has_ko(rules: &Rules) -> bool {
    rules.blocks().flat_map(|block| block.instructions()).any(|instruction| match instruction {
        Instruction::Add(add) => {
            matches!(add.intrinsic.as_deref(), Some(Intrinsic::Surround(rule)) if rule.has_ko)
        }
        _ => false,
    })
}
