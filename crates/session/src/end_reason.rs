//! Why a game has ended, in words.

use zrf_engine::game::Game;
use zrf_rules::{
    EndCondition, Goal, Pattern, Player, Verdict,
    interpreter::{GoalContext, Interpreter},
};

use crate::goal_text::{goal_text, is_checkmate};

/// A sentence. There is none for a plain checkmate, nor for ZRF, whose goals are often in terms of dummy pieces.
pub(crate) fn end_reason(game: &Game) -> Option<String> {
    let (rules, position) = (&**game.rules(), game.position());
    game.outcome().and(rules.presentation.look.as_ref())?;
    let interpreter = Interpreter::new(rules);
    let has_no_move = interpreter.legal_moves(position).ok()?.is_empty();
    let context = GoalContext::of(rules, position, has_no_move, game.cycle());
    let ending = FinalPosition { game, interpreter, context };

    let Some((condition, player)) = ending.deciding_condition() else {
        let goal = if game.is_repeated() { Goal::Repetition } else { Goal::Stalemated };
        return Some(ending.sentence(&goal, game.to_move()));
    };
    let goal = ending.part_that_holds(&condition.goal, player);
    match condition.verdict {
        Verdict::Count => Some(format!("{} The highest score wins.", ending.sentence(goal, player))),
        Verdict::Loss if is_checkmate(rules, goal) => None,
        _ => Some(ending.sentence(goal, player)),
    }
}

struct FinalPosition<'g> {
    game: &'g Game,
    interpreter: Interpreter<'g>,
    context: GoalContext,
}

impl<'g> FinalPosition<'g> {
    fn holds(&self, goal: &Goal, player: Player) -> bool {
        self.interpreter.is_met(goal, player, self.game.position(), self.context).unwrap_or(false)
    }

    /// With the player for whom it holds. `None` if the game ends by a default rule.
    fn deciding_condition(&self) -> Option<(&'g EndCondition, Player)> {
        let (rules, mut deciding) = (self.game.rules(), None);
        let decided = self.context.decide(rules, |id, player| {
            let condition = rules.end_condition(id);
            deciding = self.holds(&condition.goal, player).then_some((condition, player));
            Ok::<_, ()>(deciding.is_some())
        });
        decided.ok().and(deciding)
    }

    /// Of alternatives, the first that holds.
    fn part_that_holds(&self, goal: &'g Goal, player: Player) -> &'g Goal {
        match goal {
            Goal::Or(goals) => {
                let part = goals.iter().find(|part| self.holds(part, player));
                part.map_or(goal, |part| self.part_that_holds(part, player))
            }
            Goal::And(goals) if goals.len() == 1 => self.part_that_holds(&goals[0], player),
            _ => goal,
        }
    }

    fn sentence(&self, goal: &Goal, player: Player) -> String {
        let rules = self.game.rules();
        let name = &rules.names.players[player];
        match goal {
            Goal::Stalemated => format!("{name} has no move."),
            Goal::Repetition => "The position has been repeated.".into(),
            Goal::RelativeConfig(patterns) if is_line(patterns) => {
                format!("{name} has {} in a row.", patterns.len().div_ceil(2))
            }
            _ => {
                let text = goal_text(rules, goal, player);
                let is_same_for_all = rules.sides().all(|side| self.holds(goal, side));
                if is_same_for_all { format!("{}.", capitalised(&text)) } else { format!("{name}: {text}.") }
            }
        }
    }
}

/// Whether one occupant and one step alternate.
fn is_line(patterns: &[Pattern]) -> bool {
    patterns.len() > 2 && patterns.iter().zip(&patterns[2..]).all(|(one, other)| one == other)
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
