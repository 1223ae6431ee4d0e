//! What happens without the user: the computer's moves, chance moves, a solution, and a loss on time.

use std::time::Duration;

use super::OpenGame;
use crate::{
    Adjudication, Error, Result,
    app::{protocol::Task, user_data::Settings, view},
    search::SearchResult,
    session::{NextActor, Search},
};

/// How long a position stays on the board before the next step, so that the eye can follow.
const STEP_DELAY: Duration = Duration::from_millis(300);
/// The same between chance moves and after invisible steps, of which some games have dozens in a row.
const SHORT_DELAY: Duration = Duration::from_millis(25);
const SOLUTION_DELAY: Duration = Duration::from_millis(600);
const NEXT_LEVEL_DELAY: Duration = Duration::from_secs(2);
/// The game pauses after this many steps in a row without a human.
const MAX_AUTOMATIC_STEPS: usize = 2_000;

impl OpenGame {
    /// What is to be done if the user does nothing.
    pub fn task(&self) -> Option<Task> {
        if self.revision.is_hint_requested {
            Some(Task::Advise)
        } else if self.is_paused {
            None
        } else {
            self.task_unless_paused()
        }
    }

    pub(super) fn task_unless_paused(&self) -> Option<Task> {
        if self.draft.is_some() || self.revision.error.is_some() {
            return None;
        }
        if self.shows_solution() {
            return Some(Task::Solution);
        }
        match self.session.next_actor() {
            NextActor::Human => None,
            NextActor::Computer => Some(Task::Think),
            NextActor::Random | NextActor::Forced => Some(Task::AnyStep),
            NextActor::Nobody => {
                let is_progressive = view::option_is_on(self.rules(), "progressive levels") == Some(true);
                let has_just_won = self.revision.follows_user_move && self.next_level().is_some();
                (is_progressive && has_just_won).then_some(Task::NextLevel)
            }
        }
    }

    /// How long it is until a task is due.
    pub fn time_until(&self, task: Task) -> Duration {
        let (view, rules) = (self.public_view(), self.rules());
        let follows_chance = view.position().last_mover.is_none_or(|mover| rules.is_random(mover));
        let follows_invisible_step = view.played().last().is_some_and(|entry| entry.is_invisible);
        let delay = match task {
            Task::AnyStep if follows_chance && rules.is_random(view.to_move()) => SHORT_DELAY,
            // A step that others do not see must not show as a wait.
            Task::AnyStep if view.to_move() != self.mover() => Duration::ZERO,
            Task::AnyStep | Task::Think | Task::Solution if follows_invisible_step => SHORT_DELAY,
            // The wait would come off the computer's clock.
            Task::AnyStep | Task::Think if self.running_clock.is_some() => SHORT_DELAY,
            Task::AnyStep | Task::Think => STEP_DELAY,
            Task::Advise => Duration::ZERO,
            Task::Solution => SOLUTION_DELAY,
            Task::NextLevel => NEXT_LEVEL_DELAY,
        };
        delay.saturating_sub(self.revision.created.elapsed())
    }

    /// How long it is until the running clock shows no time.
    pub fn time_until_forfeit(&self) -> Option<Duration> {
        self.time_left().filter(|_| self.revision.error.is_none())
    }

    /// Ends the game if a clock has run out, and returns whether it has.
    pub fn forfeit_if_out_of_time(&mut self) -> Result<bool> {
        let late = self.running_clock().filter(|_| self.time_until_forfeit() == Some(Duration::ZERO));
        let Some((player, _)) = late else { return Ok(false) };
        self.session.adjudicate(Adjudication::TimeForfeit(player))?;
        self.after_user_move();
        Ok(true)
    }

    pub fn play_random(&mut self) -> Result<()> {
        self.session.play_random()?;
        self.after_automatic_step();
        Ok(())
    }

    pub fn continue_solution(&mut self) -> Result<()> {
        let next = self.public_view().events_through(self.public_view().played().len() + 1);
        self.session.go_to(next)?;
        self.next_revision();
        Ok(())
    }

    pub fn begin_search(&mut self, settings: &Settings) -> Search {
        settings.apply_to(&mut self.session);
        self.session.begin_search()
    }

    pub fn cancel_search(&mut self, search: Search) {
        self.session.cancel_search(search);
    }

    pub fn report_progress(&mut self, result: &SearchResult) {
        self.report = Some(view::search_report(self.movers_view(), result));
    }

    /// Plays the step that was found, or leaves it as the hint if one was requested.
    pub fn finish_search(&mut self, search: Search) -> Result<()> {
        // The running clock charges for the search, so the session must not as well.
        let (mover, clock) = (self.mover(), self.public_view().clock(self.mover()));
        let result = self.session.finish_search(search)?;
        self.session.set_clock(mover, clock);
        self.report_progress(&result);
        if self.revision.is_hint_requested {
            self.revision.is_hint_a_guess = self.movers_view().is_guess(&result);
            self.revision.is_hint_requested = false;
        } else if !self.forfeit_if_out_of_time()? {
            self.session.play(result.line[0].clone())?;
            self.after_automatic_step();
        }
        Ok(())
    }

    /// Stops automatic play until the next change.
    pub fn fail(&mut self, error: Error) {
        self.revision.error = Some(error);
        self.revision.is_hint_requested = false;
    }

    fn after_automatic_step(&mut self) {
        // A win that comes after a forced pass or a chance move is still the user's.
        let follows_user_move = self.revision.follows_user_move;
        self.next_revision();
        self.revision.follows_user_move = follows_user_move;
        if self.has_user_played || !self.session.has_human() {
            self.autosave();
        }
        self.automatic_steps += 1;
        self.is_paused = self.automatic_steps.is_multiple_of(MAX_AUTOMATIC_STEPS);
    }
}
