//! What the user's commands do to the open game.

use std::sync::atomic::Ordering;

use super::OpenGame;
use crate::{
    Adjudication, Error, Game, Result,
    app::{
        editor::{Accepted, Draft},
        protocol::{EditAction, Stamp, Task, by_index, not_on_offer},
        seats::Client,
        user_data::Settings,
    },
    ir::{Player, interpreter::Position},
    session::{Seat, Session, Viewer},
};

impl OpenGame {
    pub fn play(&mut self, client: Client, stamp: Stamp, step: usize) -> Result<()> {
        if !self.at_revision(stamp)?.awaits_user_move() {
            return Err(not_on_offer());
        }
        let step = by_index(self.view(client).legal_moves().iter(), step)?.clone();
        if !self.forfeit_if_out_of_time()? {
            self.session.play(step)?;
            self.after_user_move();
        }
        Ok(())
    }

    /// The player for whom a page resigns and offers draws.
    fn player_of(&self, client: Client) -> Result<Player> {
        match self.view(client).viewer() {
            Viewer::Player(player) if self.draft.is_none() && !self.public_view().can_redo() => Ok(player),
            _ => Err(not_on_offer()),
        }
    }

    pub fn resign(&mut self, client: Client) -> Result<()> {
        let player = self.player_of(client)?;
        self.session.adjudicate(Adjudication::Resignation(player))?;
        self.after_user_move();
        Ok(())
    }

    pub fn offer_draw(&mut self, client: Client) -> Result<()> {
        self.agree_to_draw(&[self.player_of(client)?])
    }

    /// At one screen, the answer is that of all who have not offered.
    pub fn answer_draw(&mut self, client: Client, accepts: bool) -> Result<()> {
        let answering: Vec<_> = match client {
            Client::Host => {
                self.rules().sides().filter(|&side| self.session.seat(side) == Seat::Human).collect()
            }
            Client::Guest(_) => vec![self.player_of(client)?],
        };
        if self.public_view().draw_offers().is_empty() {
            return Err(Error::usage("the offer has lapsed"));
        }
        if accepts {
            return self.agree_to_draw(&answering);
        }
        self.session.decline_draw();
        self.revision.is_draw_declined = true;
        Ok(())
    }

    fn agree_to_draw(&mut self, sides: &[Player]) -> Result<()> {
        for &side in sides {
            self.revision.is_draw_declined = !self.session.offer_draw(side)?;
            if self.public_view().outcome().is_some() {
                self.after_user_move();
                break;
            }
        }
        Ok(())
    }

    pub fn reset_clocks(&mut self, settings: &Settings) {
        settings.start_clocks(&mut self.session);
        self.running_clock = None;
        self.next_revision();
    }

    pub(super) fn after_user_move(&mut self) {
        self.is_paused = false;
        self.shows_solution = false;
        self.has_user_played = true;
        self.automatic_steps = 0;
        self.next_revision();
        self.revision.follows_user_move = true;
        self.autosave();
    }

    /// From the setup, wherever this game began.
    pub fn restart(&mut self) -> Result<()> {
        let game = self.session.game().starting_from(Position::start(self.rules()))?;
        self.session.replace_game(game)?;
        self.after_new_game();
        Ok(())
    }

    /// Goes to the start of a finished game, and then replays it step by step.
    pub fn show_solution(&mut self, solved: Game) -> Result<()> {
        self.session.replace_game(solved)?;
        let result = self.session.go_to(0);
        self.after_new_game();
        self.shows_solution = true;
        result
    }

    fn after_new_game(&mut self) {
        self.autosaves.reset(&self.session.game());
        (self.has_user_played, self.is_modified) = (false, false);
        (self.is_paused, self.shows_solution) = (false, false);
        (self.draft, self.report, self.warning) = (None, None, None);
        (self.at_screen, self.running_clock) = (None, None);
        self.next_revision();
    }

    /// Goes back to the last choice that a human had, or by one step if there was none.
    pub fn undo(&mut self) -> Result<()> {
        let one_back = self.public_view().events_through(self.public_view().played().len().saturating_sub(1));
        self.navigate(|session| if session.undo()? { Ok(()) } else { session.go_to(one_back) })
    }

    pub fn redo(&mut self) -> Result<()> {
        self.navigate(|session| session.redo())
    }

    /// `entries` are those of the host's move list.
    pub fn go_to(&mut self, entries: usize) -> Result<()> {
        let events = self.view(Client::Host).events_through(entries);
        self.navigate(|session| session.go_to(events))
    }

    pub fn review(&mut self, events: usize) -> Result<()> {
        if self.is_record_open() {
            self.navigate(|session| session.go_to(events))
        } else {
            Err(not_on_offer())
        }
    }

    fn navigate(&mut self, movement: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
        let result = movement(&mut self.session);
        // Before the end of the move list, an automatic step would overwrite what follows.
        self.is_paused = self.public_view().can_redo();
        (self.draft, self.report) = (None, None);
        self.next_revision();
        result.and(self.autosaves.close_draft(false))
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.next_revision();
    }

    pub fn set_seat(&mut self, side: Player, seat: Seat) -> Result<()> {
        self.session.set_seat(side, seat)?;
        self.next_revision();
        Ok(())
    }

    pub fn request_hint(&mut self) {
        if self.awaits_user_move() && self.movers_view().hint().is_none() {
            self.revision.is_hint_requested = true;
        }
    }

    pub fn move_now(&self) {
        if matches!(self.task(), Some(Task::Think | Task::Advise)) {
            self.revision.stop_search.store(true, Ordering::Relaxed);
        }
    }

    /// The bytes of a save of the whole game, whichever position of it is shown.
    pub fn download(&mut self) -> Result<Vec<u8>> {
        if self.has_guests && !self.is_record_open() {
            return Err(Error::usage("a saved game would show the secrets of both sides")
                .hint("it can be saved once it is over"));
        }
        let bytes = self.session.whole_game()?.saved(None, |player| self.session.seat(player) == Seat::Human);
        self.autosaves.remember_rules(self.rules());
        self.is_modified = false;
        Ok(bytes)
    }

    /// Tells the user that the autosave has not lasted, where that is learnt only after it was written.
    pub fn report_lost_autosave(&mut self, error: Error) {
        self.autosaves.error = Some(error);
    }

    pub fn begin_edit(&mut self) {
        self.draft = Some(Draft::new(&self.session.game(), self.view(Client::Host).position()));
        self.next_revision();
    }

    pub fn edit(&mut self, action: EditAction) -> Result<()> {
        let draft = self.draft.as_mut().ok_or_else(|| Error::usage("the editor is closed"))?;
        draft.apply(self.session.rules(), action)?;
        // A board on which the rules fail is not saved, since it could not be opened again.
        if let Ok(edited) = draft.game(self.session.game()) {
            self.autosaves.save_draft(&edited, &self.session);
            self.is_modified = true;
        }
        self.next_revision();
        Ok(())
    }

    /// If the rules fail on the new board, the editor stays open.
    pub fn end_edit(&mut self, keep: bool) -> Result<()> {
        match self.draft.as_ref().filter(|_| keep).map(|draft| draft.accepted(&self.session.game())) {
            Some(Accepted::Edits(edits)) if !edits.is_empty() => {
                self.session.edit(edits)?;
                self.after_user_move();
            }
            Some(Accepted::NewStart(position)) => {
                let game = self.session.game().starting_from(*position)?;
                self.session.replace_game(game)?;
                self.autosaves.close_draft(true)?;
                self.after_new_game();
                self.autosaves.save_start(&self.session);
                (self.has_user_played, self.is_modified) = (true, true);
            }
            _ => {}
        }
        self.draft = None;
        self.next_revision();
        self.autosaves.close_draft(keep)
    }
}
