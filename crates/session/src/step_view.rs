//! One step, as it is shown.

use std::fmt;

use zrf_engine::notation::{brief_text, display_text, power_used, roll_of, visible_actions};
use zrf_rules::{
    Player, Rules,
    interpreter::{Action, Move, Position},
};

/// A step together with the position that it is played from, which its description depends on.
#[derive(Clone, Copy)]
pub struct StepView<'s> {
    pub(crate) rules: &'s Rules,
    pub(crate) before: &'s Position,
    pub(crate) step: &'s Move,
}

impl<'s> StepView<'s> {
    /// The step itself.
    pub fn step(self) -> &'s Move {
        self.step
    }

    /// The player who chooses it.
    pub fn player(self) -> Player {
        self.rules.turns[self.before.turn].player
    }

    /// Its text, with names translated, and without dummy pieces and hidden squares.
    pub fn text(self) -> String {
        display_text(self.rules, self.before, self.step)
    }

    /// A shorter form of [`text`](Self::text), for a narrow list.
    pub fn brief_text(self) -> String {
        brief_text(self.rules, self.before, self.step)
    }

    /// The name of the power that it uses, such as one that a piece has only once.
    pub fn power(self) -> Option<String> {
        power_used(self.rules, self.before, self.step)
    }

    /// The number that it rolls, if it is the roll of a die.
    pub fn roll(self) -> Option<u32> {
        roll_of(self.rules, self.before, self.step)
    }

    /// Its actions, except those on hidden squares and those that involve only dummy pieces.
    pub fn visible_actions(self) -> Vec<Action> {
        let indexed = visible_actions(self.rules, self.before, &self.step.actions());
        indexed.into_iter().map(|(_, action)| action).collect()
    }
}

impl fmt::Debug for StepView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("StepView").field(&self.text()).finish()
    }
}
