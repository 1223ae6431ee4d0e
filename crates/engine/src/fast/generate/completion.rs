//! What happens once a move is whole: counters are updated, a turn may be repeated, and restrictions are tested.
//!
//! It does what the reference interpreter's module of the same name does.

use zrf_rules::{MoveFacts, Player, interpreter::GoalContext};

use super::{Mode, MoveGenerator};
use crate::fast::{
    MOST_RECURSION, Try, ensure, goal_view::GoalView, moves::PackedMove, restrictions::Restrictions,
};

impl<const N: usize> MoveGenerator<N> {
    /// [`Self::play`] for rules that ask about moves. It gives the facts that the whole move is known by.
    #[inline(never)]
    pub(super) fn play_and_update(&mut self, step: PackedMove) -> Try<MoveFacts> {
        let facts = self.facts_of_move(step);
        if self.surely_ends_turn(step) {
            self.move_pieces(step)?;
        } else {
            self.play_partial(step)?;
            self.board.mailbox.set_first_step(Some(facts));
            if self.can_continue()? {
                return Ok(facts);
            }
        }
        self.complete_move(facts)?;
        Ok(facts)
    }

    /// Whether the moves of the player to move are subject to restrictions.
    #[inline(always)]
    pub(super) fn has_restrictions(&self) -> bool {
        let mailbox = &self.board.mailbox;
        self.reads_move_facts
            && !mailbox.rules.restrictions.is_empty()
            && mailbox.rules.is_side(mailbox.turn().player)
    }

    /// Drops the listed steps from index `first` on that a restriction forbids. If steps are to be counted, it also
    /// drops those that surely end the turn, and gives their number.
    pub(super) fn remove_forbidden(&mut self, first: usize, mode: Mode) -> Try<u64> {
        let (mut kept, mut counted) = (first, 0);
        for index in first..self.moves.list.len() {
            let step = self.moves.list[index];
            if self.is_forbidden(step)? {
                continue;
            }
            if mode == Mode::Count && self.surely_ends_turn(step) {
                counted += 1;
            } else {
                self.moves.list[kept] = step;
                kept += 1;
            }
        }
        self.moves.list.truncate(kept);
        Ok(counted)
    }

    /// Whether a restriction forbids a step of a side.
    #[inline]
    pub(super) fn is_forbidden(&mut self, step: PackedMove) -> Try<bool> {
        let mailbox = &self.board.mailbox;
        let (mover, is_first_step) = (mailbox.turn().player, mailbox.first_step.is_none());
        let may_be_forbidden = match step {
            PackedMove::Simple { entry, .. }
                if is_first_step && !self.tables.entries[entry as usize].may_be_restricted =>
            {
                false
            }
            _ => Restrictions::may_forbid(&mailbox.rules, mover, &self.facts_of_move(step)),
        };
        Ok(may_be_forbidden && self.is_every_completion_forbidden(step, mover, 0)?)
    }

    /// The facts of each legal step, for a goal. `None` if they are being generated for another goal.
    pub fn look_ahead(&mut self) -> Try<Option<Vec<MoveFacts>>> {
        if std::mem::replace(&mut self.is_looking_ahead, true) {
            return Ok(None);
        }
        let frame = self.moves.frame();
        self.legal_steps(Mode::List)?;
        let facts = self.moves.list[frame.list..].iter().map(|&step| self.decoder().facts(step)).collect();
        self.moves.pop_to(frame);
        self.is_looking_ahead = false;
        Ok(Some(facts))
    }

    fn facts_of_move(&self, step: PackedMove) -> MoveFacts {
        self.board.mailbox.first_step.unwrap_or_else(|| self.decoder().facts(step))
    }

    fn complete_move(&mut self, facts: MoveFacts) -> Try<()> {
        let mailbox = &mut self.board.mailbox;
        let (rules, turn, mover) = (mailbox.rules_handle(), mailbox.state.turn, mailbox.turn().player);
        mailbox.set_first_step(None);
        mailbox.end_turn();
        if !rules.is_side(mover) {
            return Ok(());
        }
        let context = GoalContext::after_move(mover, Some(facts));
        for update in &rules.updates {
            let mut view = GoalView::Game(self);
            let mut evaluator = view.evaluator(&rules, context);
            if evaluator.holds(&update.when, mover)? {
                let value = evaluator.value(&update.value, mover)?.clamp(i32::MIN.into(), i32::MAX.into());
                for slot in rules.counter_slots(update.counter, update.whose, mover) {
                    self.board.mailbox.set_counter(slot, value as i32);
                }
            }
        }
        if let Some(extra_turn) = &rules.extra_turn
            && GoalView::Game(self).evaluator(&rules, context).holds(&extra_turn.goal, mover)?
        {
            self.board.mailbox.state.turn = rules.turn_repeating(turn as usize) as u32;
        }
        Ok(())
    }

    #[inline(never)]
    fn is_every_completion_forbidden(
        &mut self,
        step: PackedMove,
        mover: Player,
        recursion: usize,
    ) -> Try<bool> {
        ensure(recursion < MOST_RECURSION)?;
        let (checkpoint, frame) = (self.board.checkpoint(), self.moves.frame());
        let facts = self.play_and_update(step)?;
        let mut is_forbidden = true;
        if self.board.mailbox.state.chain.is_none() {
            is_forbidden = self.is_restriction_broken(mover, facts)?;
        } else {
            self.check_free_steps(Mode::List)?;
            if self.board.mailbox.rules.options.pass_partial {
                self.moves.list.push(PackedMove::Pass);
            }
            for index in frame.list..self.moves.list.len() {
                if !self.is_every_completion_forbidden(self.moves.list[index], mover, recursion + 1)? {
                    is_forbidden = false;
                    break;
                }
            }
        }
        self.moves.pop_to(frame);
        self.board.restore(&checkpoint);
        Ok(is_forbidden)
    }

    fn is_restriction_broken(&mut self, mover: Player, facts: MoveFacts) -> Try<bool> {
        let (rules, mut view) = (self.board.mailbox.rules_handle(), GoalView::Game(self));
        let mut evaluator = view.evaluator(&rules, GoalContext::after_move(mover, Some(facts)));
        for restriction in &rules.restrictions {
            if evaluator.holds(&restriction.goal, mover)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
