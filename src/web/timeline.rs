//! A game, and what has been taken back from it.

use serde::Serialize;
use zrf::{
    Game, Result,
    internals::engine::notation::begins_round,
    internals::engine::{
        game::Event,
        notation::{brief_text, shown_text, visible_actions},
    },
    ir::Id,
};

pub(super) struct Timeline {
    game: Game,
    /// What can be played again, the next last.
    undone: Vec<Event>,
    /// One for each event, played or undone.
    lines: Vec<Line>,
}

/// A line of the move list.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Line {
    number: usize,
    /// Who moved. An edit has nobody.
    player: Option<usize>,
    text: String,
    brief: String,
    /// Whether it is a forced pass, or moves only what is out of sight.
    pub is_dummy: bool,
}

impl Timeline {
    pub fn new(mut game: Game) -> Result<Self> {
        let events = game.rewind(0);
        let mut timeline = Self { game, undone: Vec::new(), lines: Vec::new() };
        events.into_iter().rev().try_for_each(|event| timeline.add(event))?;
        Ok(timeline)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game with all that was taken back played again.
    pub fn whole(&self) -> Result<Game> {
        let mut game = self.game.clone();
        self.undone.iter().rev().try_for_each(|event| apply(&mut game, event.clone()))?;
        Ok(game)
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The lines of the events that lie behind the present position.
    pub fn past(&self) -> &[Line] {
        &self.lines[..self.played()]
    }

    pub fn played(&self) -> usize {
        self.lines.len() - self.undone.len()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Plays an event. What was undone is forgotten, unless this is how it began.
    pub fn add(&mut self, event: Event) -> Result<()> {
        let (played, is_redone, line) =
            (self.played(), self.undone.last() == Some(&event), self.line(&event));
        apply(&mut self.game, event)?;
        if is_redone {
            self.undone.pop();
        } else {
            self.undone.clear();
            self.lines.truncate(played);
            self.lines.push(line);
        }
        Ok(())
    }

    /// Goes back or forward to the position after so many events, or as near as there is.
    pub fn go_to(&mut self, events: usize) -> Result<()> {
        self.undone.extend(self.game.rewind(events));
        while let Some(next) = self.undone.last().filter(|_| self.played() < events) {
            self.add(next.clone())?;
        }
        Ok(())
    }

    /// The line for an event that is about to happen.
    fn line(&self, event: &Event) -> Line {
        let (game, rules, position) = (&self.game, self.game.rules(), self.game.position());
        let previous = self.past().last();
        let is_new_round =
            previous.is_some_and(|line| line.player.is_some()) && begins_round(rules, position);
        let number = previous.map_or(1, |line| line.number) + usize::from(is_new_round);
        let Event::Step(step) = event else {
            let text = String::from("The board is edited");
            return Line { number, player: None, brief: text.clone(), text, is_dummy: false };
        };
        let is_dummy = if step.is_pass() {
            game.legal_moves().len() == 1
        } else {
            visible_actions(rules, position, &step.actions()).is_empty()
        };
        Line {
            number,
            player: Some(game.to_move().index()),
            text: shown_text(rules, position, step),
            brief: brief_text(rules, position, step),
            is_dummy,
        }
    }
}

fn apply(game: &mut Game, event: Event) -> Result<()> {
    match event {
        Event::Step(step) => game.play(step),
        Event::Edits(edits) => game.edit(edits),
    }
}
