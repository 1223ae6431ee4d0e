//! The game that the page shows: a [`Session`], and what the page adds to it, such as pausing and the editor.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

use zrf::{
    Error, Game, Outcome, Result, RuleFile, Rules,
    ir::Player,
    session::{NextActor, Search, Seat, Session, View},
};

use super::{
    autosave::Autosaves,
    editor::Draft,
    media::Media,
    protocol::{EditAction, SearchReport, Stamp, Task, by_index, not_on_offer},
    view,
};
use crate::user_data::Settings;

/// The game pauses after this many steps in a row without a human.
const MAX_AUTOMATIC_STEPS: usize = 2_000;

pub(super) struct OpenGame {
    pub scene_stamp: Stamp,
    pub media: Arc<Media>,
    pub variants: VariantMenu,
    /// `None` leaves it to the page.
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

/// The variants of the rule file.
#[derive(Default)]
pub(super) struct VariantMenu {
    pub titles: Vec<String>,
    pub current: usize,
}

/// The state that lasts only until the next change to the position, the seats or the pause.
pub(super) struct Revision {
    /// Requests and search results carry this, so that late ones can be rejected.
    pub stamp: Stamp,
    pub created: Instant,
    /// Stops a search of this revision. It is also set when the revision is replaced.
    pub stop_search: Arc<AtomicBool>,
    /// Why play cannot go on by itself.
    pub error: Option<Error>,
    is_hint_requested: bool,
    /// Whether a human's move led here, with nothing but automatic steps after it.
    follows_user_move: bool,
}

/// The state.
impl OpenGame {
    pub fn new(session: Session, autosaves: Autosaves) -> Self {
        let (rules, media) = (session.rules(), Media::load(session.rules()));
        Self {
            scene_stamp: Stamp::next(),
            variants: VariantMenu::of(rules).unwrap_or_default(),
            is_flipped: None,
            piece_set: media.best_set(rules),
            media: media.into(),
            report: None,
            warning: None,
            has_user_played: !session.view(session.hot_seat()).played().is_empty(),
            session,
            revision: Revision::new(),
            draft: None,
            autosaves,
            is_paused: false,
            shows_solution: false,
            is_modified: false,
            automatic_steps: 0,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Every tab shows the same page, so the humans share one screen.
    pub fn view(&self) -> View<'_> {
        self.session.view(self.session.hot_seat())
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.session.rules()
    }

    pub fn revision(&self) -> &Revision {
        &self.revision
    }

    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    pub fn autosaves(&self) -> &Autosaves {
        &self.autosaves
    }

    /// Whether a pause is holding something up.
    pub fn is_paused(&self) -> bool {
        self.is_paused && self.task_unless_paused().is_some()
    }

    pub fn shows_solution(&self) -> bool {
        self.shows_solution && self.view().can_redo()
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

    /// What the autoplay thread has to do.
    pub fn task(&self) -> Option<Task> {
        if self.revision.is_hint_requested {
            Some(Task::Advise)
        } else if self.is_paused {
            None
        } else {
            self.task_unless_paused()
        }
    }

    fn task_unless_paused(&self) -> Option<Task> {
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

    /// The variant after this one, if a human has won this one.
    pub fn next_level(&self) -> Option<usize> {
        let Some(Outcome::Win(winner)) = self.view().outcome() else { return None };
        let has_human_won = self.session.seat(self.rules().names.players.get(winner)?) == Seat::Human;
        let next = self.variants.current + 1;
        (has_human_won && next < self.variants.titles.len()).then_some(next)
    }

    fn next_revision(&mut self) {
        self.revision = Revision::new();
    }

    fn autosave(&mut self) {
        self.autosaves.save_game(&self.session);
        self.is_modified = true;
    }
}

/// The user's commands.
impl OpenGame {
    pub fn play(&mut self, stamp: Stamp, step: usize) -> Result<()> {
        if !self.at_revision(stamp)?.awaits_user_move() {
            return Err(not_on_offer());
        }
        let step = by_index(self.view().legal_moves().iter(), step)?.clone();
        self.session.play(step)?;
        self.after_user_move();
        Ok(())
    }

    fn after_user_move(&mut self) {
        self.is_paused = false;
        self.shows_solution = false;
        self.has_user_played = true;
        self.automatic_steps = 0;
        self.autosave();
        self.next_revision();
        self.revision.follows_user_move = true;
    }

    pub fn restart(&mut self) -> Result<()> {
        self.session.restart()?;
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
        self.next_revision();
    }

    /// Goes back to the last choice that a human had, or by one step if there was none.
    pub fn undo(&mut self) -> Result<()> {
        let one_back = self.view().played().len().saturating_sub(1);
        self.navigate(|session| if session.undo()? { Ok(()) } else { session.go_to(one_back) })
    }

    pub fn redo(&mut self) -> Result<()> {
        self.navigate(|session| session.redo())
    }

    pub fn go_to(&mut self, entries: usize) -> Result<()> {
        self.navigate(|session| session.go_to(entries))
    }

    fn navigate(&mut self, movement: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
        let result = movement(&mut self.session);
        // Before the end of the move list, an automatic step would overwrite what follows.
        self.is_paused = self.view().can_redo();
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
        if self.awaits_user_move() && self.view().hint().is_none() {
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
        let bytes = self.session.whole_game()?.saved(None, |player| self.session.seat(player) == Seat::Human);
        self.autosaves.remember_rules(self.rules());
        self.is_modified = false;
        Ok(bytes)
    }

    pub fn begin_edit(&mut self) {
        self.draft = Some(Draft::new(self.view().position()));
        self.next_revision();
    }

    pub fn edit(&mut self, action: EditAction) -> Result<()> {
        let draft = self.draft.as_mut().ok_or_else(|| Error::usage("the editor is closed"))?;
        let view = self.session.view(self.session.hot_seat());
        draft.apply(view.rules(), action)?;
        // A board on which the rules fail is not saved, since it could not be opened again.
        let mut edited = self.session.game();
        if edited.edit(draft.edits(view)).is_ok() {
            self.autosaves.save_draft(&edited, &self.session);
            self.is_modified = true;
        }
        self.next_revision();
        Ok(())
    }

    /// If the rules fail on the new board, the editor stays open.
    pub fn end_edit(&mut self, keep: bool) -> Result<()> {
        let edits = self.draft.as_ref().map(|draft| draft.edits(self.view())).unwrap_or_default();
        if keep && !edits.is_empty() {
            self.session.edit(edits)?;
            self.after_user_move();
        }
        self.draft = None;
        self.next_revision();
        self.autosaves.close_draft(keep)
    }
}

/// The tasks of the autoplay thread.
impl OpenGame {
    pub fn play_random(&mut self) -> Result<()> {
        self.session.play_random()?;
        self.after_automatic_step();
        Ok(())
    }

    pub fn continue_solution(&mut self) -> Result<()> {
        let next = self.view().played().len() + 1;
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

    /// Plays the step that was found, or leaves it as the hint if one was requested.
    pub fn finish_search(&mut self, search: Search) -> Result<()> {
        let result = self.session.finish_search(search)?;
        self.report = Some(view::search_report(self.view(), &result));
        if self.revision.is_hint_requested {
            self.revision.is_hint_requested = false;
        } else {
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

impl VariantMenu {
    fn of(rules: &Rules) -> Option<Self> {
        let file = RuleFile::read(rules.source().location.as_ref()?).ok()?;
        let titles: Vec<_> = file.variants().map(|variant| variant.title().to_owned()).collect();
        let current = match rules.source().number {
            Some(number) => number - 1,
            None => titles.iter().position(|title| title == rules.title())?,
        };
        Some(Self { titles, current })
    }
}

impl Revision {
    fn new() -> Self {
        Self {
            stamp: Stamp::next(),
            created: Instant::now(),
            stop_search: Arc::default(),
            error: None,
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
