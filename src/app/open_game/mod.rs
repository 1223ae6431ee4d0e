//! The game that the page shows: a [`Session`], and what the page adds to it, such as pausing and the editor.

mod audience;
mod commands;
mod tasks;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use web_time::Instant;

use super::{
    autosave::Autosaves,
    editor::Draft,
    media::Media,
    protocol::{SearchReport, Stamp},
    stage::Stage,
};
use crate::{
    Error, Outcome, Result, Rules,
    ir::Player,
    session::{Clock, NextActor, Seat, Session, View, Viewer},
};

pub(super) struct OpenGame {
    pub stage: Arc<Stage>,
    /// The host's choice. `None` leaves it to the page.
    pub is_flipped: Option<bool>,
    pub piece_set: usize,
    /// Of the running search, or of the last one.
    pub report: Option<SearchReport>,
    /// About how the game was opened.
    pub warning: Option<Error>,
    session: Session,
    revision: Revision,
    /// `Some` while the editor is open.
    draft: Option<Draft>,
    autosaves: Autosaves,
    /// Whether the seats are played from pages of their own.
    has_guests: bool,
    /// Of the humans who share the screen in a game with secrets, the one who has last taken it.
    at_screen: Option<Player>,
    running_clock: Option<RunningClock>,
    is_paused: bool,
    shows_solution: bool,
    /// Whether a human has played in this game. It is not autosaved before then, so that it does not displace the
    /// unfinished game that is on offer.
    has_user_played: bool,
    /// Whether it has changed since the user last downloaded it.
    is_modified: bool,
    /// Since the last move of a human.
    automatic_steps: usize,
}

/// The clock of `player` has not been charged for the time since `start`.
#[derive(Clone, Copy)]
struct RunningClock {
    player: Player,
    start: Instant,
    /// How many steps a spectator had seen by then.
    played: usize,
}

/// The state that lasts only until the next change to the position, the seats or the pause.
pub(super) struct Revision {
    /// Requests and search results carry this, so that late ones can be rejected.
    pub stamp: Stamp,
    created: Instant,
    /// Stops a search of this revision. It is also set when the revision is replaced.
    pub stop_search: Arc<AtomicBool>,
    /// Why play cannot go on by itself.
    pub error: Option<Error>,
    pub is_hint_a_guess: bool,
    pub is_draw_declined: bool,
    is_hint_requested: bool,
    /// Whether a human's move led here, with nothing but automatic steps after it.
    follows_user_move: bool,
}

impl OpenGame {
    pub fn new(session: Session, autosaves: Autosaves, has_guests: bool) -> Self {
        let (rules, media) = (session.rules(), Media::load(session.rules()));
        Self {
            is_flipped: None,
            piece_set: media.best_set(rules),
            stage: Stage::new(&session.game(), media).into(),
            report: None,
            warning: None,
            has_user_played: session.game().history().next().is_some(),
            session,
            revision: Revision::new(),
            draft: None,
            autosaves,
            has_guests,
            at_screen: None,
            running_clock: None,
            is_paused: false,
            shows_solution: false,
            is_modified: false,
            automatic_steps: 0,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    fn public_view(&self) -> View<'_> {
        self.session.view(Viewer::Spectator)
    }

    /// The view of whoever is to move, for describing a search.
    fn movers_view(&self) -> View<'_> {
        self.session.view(Viewer::Player(self.mover()))
    }

    /// Who is to move, whatever others are led to think.
    fn mover(&self) -> Player {
        crate::session::SessionState::game(&self.session).to_move()
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.session.rules()
    }

    pub fn revision(&self) -> &Revision {
        &self.revision
    }

    pub fn autosaves(&self) -> &Autosaves {
        &self.autosaves
    }

    /// Whether a pause is holding something up.
    pub fn is_paused(&self) -> bool {
        self.is_paused && self.task_unless_paused().is_some()
    }

    pub fn shows_solution(&self) -> bool {
        self.shows_solution && self.public_view().can_redo()
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_modified && self.autosaves.error.is_some()
    }

    /// Fails if the page that sent `stamp` is out of date.
    pub fn at_revision(&self, stamp: Stamp) -> Result<&Self> {
        if stamp == self.revision.stamp { Ok(self) } else { Err(Error::usage("the position has changed")) }
    }

    pub fn awaits_user_move(&self) -> bool {
        self.draft.is_none() && self.session.next_actor() == NextActor::Human
    }

    /// The variant after this one, if a human has won this one.
    pub fn next_level(&self) -> Option<usize> {
        let Some(Outcome::Win(winner)) = self.public_view().outcome() else { return None };
        let has_human_won = self.session.seat(self.rules().names.players.get(winner)?) == Seat::Human;
        let next = self.stage.variants.current + 1;
        (has_human_won && next < self.stage.variants.titles.len()).then_some(next)
    }

    /// Whose clock is running, and since when.
    pub fn running_clock(&self) -> Option<(Player, Instant)> {
        self.running_clock.map(|clock| (clock.player, clock.start))
    }

    fn time_left(&self) -> Option<Duration> {
        let (player, start) = self.running_clock()?;
        Some(self.public_view().clock(player).remaining.saturating_sub(start.elapsed()))
    }

    /// Charges the running clock, and starts that of the player to move. A step that is not seen changes neither.
    fn switch_clocks(&mut self) {
        let view = self.public_view();
        let (player, played) = (view.to_move(), view.played().len());
        let is_waiting =
            self.is_paused || self.draft.is_some() || self.hand_over().is_some() || view.can_redo();
        let has_begun = self.has_user_played || !self.session.has_human();
        let is_timed = self.session.has_clocks() && self.rules().is_contestant(player);
        let runs = is_timed && has_begun && !is_waiting && view.outcome().is_none();
        if runs && self.running_clock.is_some_and(|clock| (clock.player, clock.played) == (player, played)) {
            return;
        }
        if let Some((running, remaining)) = self.running_clock.zip(self.time_left()) {
            let clock = Clock { remaining, ..self.public_view().clock(running.player) };
            self.session.set_clock(running.player, clock);
        }
        self.running_clock = runs.then(|| RunningClock { player, start: Instant::now(), played });
    }

    fn next_revision(&mut self) {
        self.revision = Revision::new();
        self.switch_clocks();
    }

    fn autosave(&mut self) {
        self.autosaves.save_game(&self.session);
        self.is_modified = true;
    }
}

impl Revision {
    fn new() -> Self {
        Self {
            stamp: Stamp::next(),
            created: Instant::now(),
            stop_search: Arc::default(),
            error: None,
            is_hint_a_guess: false,
            is_draw_declined: false,
            is_hint_requested: false,
            follows_user_move: false,
        }
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        self.stop_search.store(true, Ordering::Relaxed);
    }
}
