//! Whose view each page is given.

use super::OpenGame;
use crate::{
    app::{
        protocol::{Position, Task},
        seats::Client,
        view,
    },
    ir::Player,
    session::{Seat, View, Viewer},
};

impl OpenGame {
    pub fn view(&self, client: Client) -> View<'_> {
        self.session.view(self.viewer(client))
    }

    /// A guest has the seat of their link, while that is a human's. The host's tabs share one screen.
    fn viewer(&self, client: Client) -> Viewer {
        match client {
            Client::Guest(seat) => {
                let side = self.rules().contestants().nth(seat);
                side.filter(|&side| self.session.seat(side) == Seat::Human)
                    .map_or(Viewer::Spectator, Viewer::Player)
            }
            Client::Host if self.has_guests && self.has_secrets() || self.hand_over().is_some() => {
                Viewer::Spectator
            }
            Client::Host => self.session.hot_seat(),
        }
    }

    pub fn position(&self, client: Client) -> Position {
        let draft = self.draft.as_ref().filter(|_| client == Client::Host);
        view::position(&self.stage, self.view(client), self.revision.stamp, draft, self.awaits_user_move())
    }

    fn has_secrets(&self) -> bool {
        self.rules().presentation.has_secrets()
    }

    /// The human who has to take the shared screen before their secrets are shown on it.
    pub fn hand_over(&self) -> Option<Player> {
        let humans = self.rules().sides().filter(|&side| self.session.seat(side) == Seat::Human);
        let is_shared = self.has_secrets() && !self.has_guests && humans.count() > 1;
        let Viewer::Player(next) = self.session.hot_seat() else { return None };
        (is_shared && self.at_screen != Some(next) && self.public_view().outcome().is_none()).then_some(next)
    }

    pub fn take_screen(&mut self) {
        self.at_screen = self.hand_over().or(self.at_screen);
        self.next_revision();
    }

    /// Whether what each player has chosen may be shown: there are no secrets, or the game is over.
    pub fn is_record_open(&self) -> bool {
        !self.has_secrets() || self.session.has_ended()
    }

    /// The [task](Self::task) as it seems in a view. Among secrets, it goes by the seat that seems to be to move.
    pub fn apparent_task(&self, view: View) -> Option<Task> {
        match self.task()? {
            Task::Think | Task::AnyStep if self.has_secrets() => match view.seat(view.to_move()) {
                Seat::Human => None,
                Seat::Computer => Some(Task::Think),
                Seat::Random => Some(Task::AnyStep),
            },
            task => Some(task),
        }
    }
}
