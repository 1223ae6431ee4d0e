//! What happens once a move is whole: the turn passes on, counters are updated, and restrictions are tested.

use zrf_base::diagnostic::Result;

use super::{GoalContext, Interpreter, Move, Position, first};
use crate::{MoveFacts, Predicate};

impl<'r> Interpreter<'r> {
    /// Ends the move whose first step had these facts. They are `None` if no rule asks for them.
    pub(super) fn complete_move(&self, next: &mut Position, facts: Option<MoveFacts>) -> Result<()> {
        let (rules, turn) = (self.rules, next.turn);
        let mover = rules.turns[turn].player;
        (next.chain, next.first_step, next.last_mover) = (None, None, Some(mover));
        next.turn = rules.turn_after(turn);
        if facts.is_none() || !rules.is_side(mover) {
            return Ok(());
        }
        let context = GoalContext::after_move(mover, facts);
        for update in &rules.updates {
            self.work.enter(&update.span);
            if self.is_met(&update.when, mover, next, context)? {
                let value = self.value(&update.value, mover, next, context)?;
                for slot in rules.counter_slots(update.counter, update.whose, mover) {
                    next.counters[slot] = value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
                }
            }
        }
        if let Some(extra_turn) = &rules.extra_turn
            && self.is_met(&extra_turn.goal, mover, next, context)?
        {
            next.turn = rules.turn_repeating(turn);
        }
        Ok(())
    }

    /// The facts that a move will be known by, if `step` begins or continues it and any rule asks for them.
    pub(super) fn facts_of_move(&self, position: &Position, step: &Move) -> Option<MoveFacts> {
        self.rules.reads_move_facts().then(|| position.first_step.unwrap_or_else(|| position.facts_of(step)))
    }

    /// A restriction that forbids a step. A partial step is forbidden only if every way of completing it is.
    pub fn broken_restriction(&self, position: &Position, step: &Move) -> Result<Option<&'r Predicate>> {
        let (rules, mover) = (self.rules, self.rules.turns[position.turn].player);
        if rules.restrictions.is_empty() || !rules.is_side(mover) {
            return Ok(None);
        }
        let context = GoalContext::after_move(mover, self.facts_of_move(position, step));
        // A stack, not recursion: a chain may be thousands of steps long.
        let (mut path, mut broken) = (vec![(position.clone(), vec![step.clone()])], None);
        while let Some((position, untried)) = path.last_mut() {
            let Some(step) = untried.pop() else {
                path.pop();
                continue;
            };
            let (next, mut continuations) = self.play_and_continuations(position, &step)?;
            if next.chain.is_some() {
                continuations.extend(rules.options.pass_partial.then(Move::pass));
                path.push((next, continuations));
                continue;
            }
            broken = first(&rules.restrictions, |restriction| {
                self.work.enter(&restriction.span);
                Ok(self.is_met(&restriction.goal, mover, &next, context)?.then_some(restriction))
            })?;
            if broken.is_none() {
                break;
            }
        }
        Ok(broken)
    }
}
