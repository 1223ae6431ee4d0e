//! One game at the page: its moves, its seats, and what is to happen next without a person.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

use zrf::{Error, Game, Move, Outcome, Result, RuleFile, Rules, internals::engine::game::Event, ir::Player};

use super::{
    desk::nth,
    editor::{Draft, Stroke},
    keeper::Keeper,
    media::Media,
    seats::{Seat, Seats},
    snapshot::Stamp,
    timeline::Timeline,
};

/// Steps played without a person's word, after which the game is paused.
const UNATTENDED_STEPS: usize = 2_000;

pub(super) struct GameSession {
    pub scene_stamp: Stamp,
    pub media: Arc<Media>,
    pub menu: Menu,
    /// `None` leaves it to the page.
    pub is_flipped: Option<bool>,
    pub piece_set: usize,
    /// What the computer last reported, while it thinks and after it has moved.
    pub report: Option<Report>,
    /// About how the game was opened.
    pub warning: Option<Error>,
    timeline: Timeline,
    seats: Seats,
    draft: Option<Draft>,
    is_paused: bool,
    shows_solution: bool,
    keeper: Keeper,
    /// Whether a person has played in this game. Until then, it must not displace the one on offer.
    is_begun: bool,
    /// Whether it has changed since a person saved it.
    is_changed: bool,
    unattended_steps: usize,
    moment: Moment,
}

/// The variants of the file.
#[derive(Default)]
pub(super) struct Menu {
    pub titles: Vec<String>,
    pub chosen: usize,
}

/// What lasts only until the next change to the board or the seats.
pub(super) struct Moment {
    stamp: Stamp,
    pub began: Instant,
    /// Set when thinking about this moment has to end.
    pub stop: Arc<AtomicBool>,
    pub hint: Hint,
    /// Why play cannot go on by itself.
    pub fault: Option<Error>,
    /// Whether a person's own move led here.
    follows_person: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hint {
    None,
    Wanted,
    Step(usize),
}

#[derive(serde::Serialize)]
pub(super) struct Report {
    pub player: usize,
    pub depth: u32,
    pub nodes: u64,
    pub score: String,
    pub line: Vec<String>,
}

/// What happens next if nobody does anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// A throw of dice, a random seat's move, or a step that leaves no choice.
    AnyStep,
    Think,
    Advise,
    /// The next step of a solution.
    Redo,
    NextLevel,
}

impl GameSession {
    pub fn new(timeline: Timeline, seats: Seats, media: Media, keeper: Keeper) -> Self {
        let (rules, is_begun) = (timeline.game().rules(), timeline.played() > 0);
        Self {
            scene_stamp: Stamp::fresh(),
            menu: Menu::of(rules).unwrap_or_default(),
            is_flipped: None,
            piece_set: media.best_set(rules),
            media: media.into(),
            report: None,
            warning: None,
            timeline,
            seats,
            draft: None,
            is_paused: false,
            shows_solution: false,
            keeper,
            is_begun,
            is_changed: false,
            unattended_steps: 0,
            moment: Moment::new(),
        }
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.game().rules()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    pub fn moment(&self) -> &Moment {
        &self.moment
    }

    pub fn stamp(&self) -> Stamp {
        self.moment.stamp
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused && self.pending_task().is_some()
    }

    pub fn shows_solution(&self) -> bool {
        self.shows_solution && self.timeline.can_redo()
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_changed && self.keeper.fault.is_some()
    }

    pub fn keeper(&self) -> &Keeper {
        &self.keeper
    }

    /// Itself, unless the page that asks is behind the game.
    pub fn at(&self, position: Stamp) -> Result<&Self> {
        (position == self.stamp()).then_some(self).ok_or_else(|| Error::usage("the position has changed"))
    }

    /// Whether a person is to move, and can do something other than pass.
    pub fn has_choice(&self) -> bool {
        self.draft.is_none()
            && self.seats[self.game().to_move()] == Seat::Person
            && !self.game().legal_moves().iter().all(Move::is_pass)
    }

    pub fn task(&self) -> Option<Task> {
        match self.moment.hint {
            Hint::Wanted => Some(Task::Advise),
            _ => self.pending_task().filter(|_| !self.is_paused),
        }
    }

    fn pending_task(&self) -> Option<Task> {
        let game = self.game();
        let is_progressive =
            game.rules().presentation.level("progressive levels").is_some_and(|level| level > 0);
        match game.legal_moves().len() {
            _ if self.draft.is_some() || self.moment.fault.is_some() => None,
            _ if self.shows_solution() => Some(Task::Redo),
            0 => self
                .next_level()
                .filter(|_| is_progressive && self.moment.follows_person)
                .and(Some(Task::NextLevel)),
            _ if self.has_choice() => None,
            2.. if self.seats[game.to_move()] == Seat::Computer => Some(Task::Think),
            _ => Some(Task::AnyStep),
        }
    }

    /// The variant after this one, if a person has won this one.
    pub fn next_level(&self) -> Option<usize> {
        let Some(Outcome::Win(winner)) = self.game().outcome() else { return None };
        let is_won = self.seats[self.rules().names.players.get(winner)?] == Seat::Person;
        Some(self.menu.chosen + 1).filter(|&next| is_won && next < self.menu.titles.len())
    }

    pub fn play(&mut self, position: Stamp, step: usize) -> Result<()> {
        let offered = self.at(position)?.game().legal_moves().iter().filter(|_| self.has_choice());
        self.add_by_hand(Event::Step(nth(offered, step)?.clone()))
    }

    pub fn play_unattended(&mut self, step: Move) {
        // A win that comes with a forced pass or a throw of dice is still the person's.
        let follows_person = self.moment.follows_person;
        match self.timeline.add(Event::Step(step)) {
            Ok(()) => self.move_on(),
            Err(fault) => return self.fail(fault),
        }
        if self.is_begun || !self.has_person() {
            self.autosave();
        }
        self.moment.follows_person = follows_person;
        self.unattended_steps += 1;
        self.is_paused = self.unattended_steps.is_multiple_of(UNATTENDED_STEPS);
    }

    pub fn fail(&mut self, fault: Error) {
        (self.moment.fault, self.moment.hint) = (Some(fault), Hint::None);
    }

    pub fn restart(&mut self) -> Result<()> {
        let mut game = self.game().clone();
        game.rewind(0);
        self.begin(Timeline::new(game)?, false);
        Ok(())
    }

    /// Plays a finished game through from its start.
    pub fn show_solution(&mut self, solved: Game) -> Result<()> {
        let mut timeline = Timeline::new(solved)?;
        timeline.go_to(0)?;
        self.begin(timeline, true);
        Ok(())
    }

    pub fn continue_solution(&mut self) {
        match self.timeline.go_to(self.timeline.played() + 1) {
            Ok(()) => self.move_on(),
            Err(fault) => self.fail(fault),
        }
    }

    /// Goes back to the last choice that a person had, or one step if there was none.
    pub fn undo(&mut self) -> Result<()> {
        let one_back = self.timeline.played().saturating_sub(1);
        while self.has_person() && self.timeline.played() > 0 {
            self.go_to(self.timeline.played() - 1)?;
            if self.has_choice() {
                return Ok(());
            }
        }
        self.go_to(one_back)
    }

    /// Goes on to the next choice that a person had.
    pub fn redo(&mut self) -> Result<()> {
        loop {
            self.go_to(self.timeline.played() + 1)?;
            if self.has_choice() || !self.has_person() || !self.timeline.can_redo() {
                return Ok(());
            }
        }
    }

    /// Within the game nothing moves by itself, or looking back would overwrite what follows.
    pub fn go_to(&mut self, events: usize) -> Result<()> {
        let arrival = self.timeline.go_to(events);
        (self.is_paused, self.draft, self.report) = (self.timeline.can_redo(), None, None);
        self.move_on();
        arrival.and(self.keeper.close_draft(false))
    }

    pub fn pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.move_on();
    }

    pub fn seat(&mut self, side: Player, seat: Seat) {
        self.seats[side] = seat;
        self.move_on();
    }

    pub fn ask_for_hint(&mut self) {
        if self.has_choice() && self.moment.hint == Hint::None {
            self.moment.hint = Hint::Wanted;
        }
    }

    pub fn give_hint(&mut self, step: &Move) {
        let index = self.game().legal_moves().iter().position(|legal| legal.record() == step.record());
        self.moment.hint = index.map_or(Hint::None, Hint::Step);
    }

    pub fn move_now(&self) {
        if matches!(self.task(), Some(Task::Think | Task::Advise)) {
            self.moment.stop.store(true, Ordering::Relaxed);
        }
    }

    pub fn begin_edit(&mut self) {
        self.draft = Some(Draft(self.game().position().squares.clone()));
        self.move_on();
    }

    pub fn edit(&mut self, stroke: Stroke) -> Result<()> {
        let draft = self.draft.as_mut().ok_or_else(|| Error::usage("the editor is closed"))?;
        let mut edited = self.timeline.game().clone();
        draft.apply(edited.rules(), stroke)?;
        // A board on which the rules fail could not be opened again.
        let edits = draft.edits(edited.rules(), edited.position());
        if edited.edit(edits).is_ok() {
            self.keeper.keep_draft(&edited, &self.seats);
            self.is_changed = true;
        }
        self.move_on();
        Ok(())
    }

    /// If the rules fail on the new board, the editor stays open.
    pub fn end_edit(&mut self, keep: bool) -> Result<()> {
        let kept = self.draft.as_ref().filter(|_| keep);
        let edits = kept.map(|draft| draft.edits(self.rules(), self.game().position()));
        if let Some(edits) = edits.filter(|edits| !edits.is_empty()) {
            self.add_by_hand(Event::Edits(edits))?;
        }
        self.draft = None;
        self.move_on();
        self.keeper.close_draft(keep)
    }

    /// The whole game, wherever in it the board stands.
    pub fn save(&mut self) -> Result<Vec<u8>> {
        let bytes = self.timeline.whole()?.saved(None, |player| self.seats[player] == Seat::Person);
        self.keeper.remember(self.rules());
        self.is_changed = false;
        Ok(bytes)
    }

    pub fn has_person(&self) -> bool {
        self.seats.values().any(|&seat| seat == Seat::Person)
    }

    fn add_by_hand(&mut self, event: Event) -> Result<()> {
        self.timeline.add(event)?;
        (self.is_paused, self.shows_solution, self.is_begun) = (false, false, true);
        self.autosave();
        self.unattended_steps = 0;
        self.move_on();
        self.moment.follows_person = true;
        Ok(())
    }

    fn autosave(&mut self) {
        self.keeper.keep(self.timeline.game(), &self.seats);
        self.is_changed = true;
    }

    fn begin(&mut self, timeline: Timeline, shows_solution: bool) {
        (self.keeper, self.is_begun) = (self.keeper.successor(timeline.game()), false);
        (self.timeline, self.shows_solution, self.warning) = (timeline, shows_solution, None);
        (self.is_paused, self.is_changed, self.draft, self.report) = (false, false, None, None);
        self.move_on();
    }

    fn move_on(&mut self) {
        self.moment = Moment::new();
    }
}

impl Menu {
    fn of(rules: &Rules) -> Option<Self> {
        let file = RuleFile::read(rules.source().location.as_ref()?).ok()?;
        let titles: Vec<_> = file.variants().map(|variant| variant.title().to_owned()).collect();
        let by_title = titles.iter().position(|title| title == rules.title());
        Some(Self { chosen: rules.source().number.map(|number| number - 1).or(by_title)?, titles })
    }
}

impl Moment {
    fn new() -> Self {
        Self {
            stamp: Stamp::fresh(),
            began: Instant::now(),
            stop: Arc::default(),
            hint: Hint::None,
            fault: None,
            follows_person: false,
        }
    }
}

impl Drop for Moment {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
