//! A game with its move list and redo stack.

use zrf_base::diagnostic::Result;
use zrf_engine::{
    game::{Event, Game},
    notation::{begins_round, brief_text, display_text, visible_actions},
};
use zrf_rules::{Player, interpreter::Move};

const EDIT_TEXT: &str = "The board is edited";

/// One line of the move list: a step, or an edit of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveListEntry {
    /// The move number, which all the steps of one round share.
    pub number: usize,
    /// Who played the step, or `None` for an edit.
    pub player: Option<Player>,
    /// The step with names translated, and without dummy pieces and hidden squares.
    pub text: String,
    /// A shorter form of `text`, for a narrow list.
    pub brief_text: String,
    /// Whether there is nothing to see: it is a forced pass, or touches only dummy pieces and hidden squares.
    pub is_invisible: bool,
}

#[derive(Clone)]
pub(crate) struct History {
    /// At the current position.
    game: Game,
    /// The events that have been undone. The last is the next to redo.
    redo_stack: Vec<Event>,
    /// One for each event, whether played or undone.
    move_list: Vec<MoveListEntry>,
    /// For each entry of `move_list`, the player who had more to do than pass in the position before it.
    choosers: Vec<Option<Player>>,
}

impl History {
    /// Replays `game` from its start, since an entry's text depends on the position before it.
    pub fn new(mut game: Game) -> Result<Self> {
        let events = game.rewind(0);
        let mut history = Self { game, redo_stack: Vec::new(), move_list: Vec::new(), choosers: Vec::new() };
        for event in events.into_iter().rev() {
            history.push(event)?;
        }
        Ok(history)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game with every undone event played again.
    pub fn whole_game(&self) -> Result<Game> {
        let mut game = self.game.clone();
        for event in self.redo_stack.iter().rev() {
            apply(&mut game, event.clone())?;
        }
        Ok(game)
    }

    pub fn move_list(&self) -> &[MoveListEntry] {
        &self.move_list
    }

    /// The number of events before the current position.
    pub fn played(&self) -> usize {
        self.move_list.len() - self.redo_stack.len()
    }

    /// Who had a choice before each event, if anybody did.
    pub fn choosers(&self) -> &[Option<Player>] {
        &self.choosers
    }

    /// The player to move, unless there is nothing to do but pass.
    pub fn chooser(&self) -> Option<Player> {
        let has_choice = !self.game.legal_moves().iter().all(Move::is_pass);
        has_choice.then(|| self.game.to_move())
    }

    /// Plays an event. It clears the redo stack, unless it is the event that a redo would play.
    pub fn push(&mut self, event: Event) -> Result<()> {
        if self.redo_stack.last() == Some(&event) {
            apply(&mut self.game, event)?;
            self.redo_stack.pop();
            return Ok(());
        }
        let (played, entry, chooser) = (self.played(), self.entry_for(&event), self.chooser());
        apply(&mut self.game, event)?;
        self.redo_stack.clear();
        self.move_list.truncate(played);
        self.move_list.push(entry);
        self.choosers.truncate(played);
        self.choosers.push(chooser);
        Ok(())
    }

    /// Goes back or forward to the position after `events` events, or to the end if there are fewer.
    pub fn go_to(&mut self, events: usize) -> Result<()> {
        self.redo_stack.extend(self.game.rewind(events));
        while self.played() < events
            && let Some(next) = self.redo_stack.last()
        {
            self.push(next.clone())?;
        }
        Ok(())
    }

    /// The entry for an event that is about to be played.
    fn entry_for(&self, event: &Event) -> MoveListEntry {
        let (rules, position) = (self.game.rules(), self.game.position());
        let previous = self.move_list[..self.played()].last();
        let follows_step = previous.is_some_and(|entry| entry.player.is_some());
        let number = previous.map_or(1, |entry| entry.number)
            + usize::from(follows_step && begins_round(rules, position));
        let Event::Step(step) = event else {
            let (text, brief_text) = (EDIT_TEXT.into(), EDIT_TEXT.into());
            return MoveListEntry { number, player: None, text, brief_text, is_invisible: false };
        };
        let is_invisible = if step.is_pass() {
            self.game.legal_moves().len() == 1
        } else {
            visible_actions(rules, position, &step.actions()).is_empty()
        };
        MoveListEntry {
            number,
            player: Some(self.game.to_move()),
            text: display_text(rules, position, step),
            brief_text: brief_text(rules, position, step),
            is_invisible,
        }
    }
}

fn apply(game: &mut Game, event: Event) -> Result<()> {
    match event {
        Event::Step(step) => game.play(step),
        Event::Edits(edits) => game.edit(edits),
    }
}
