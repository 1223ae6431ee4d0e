//! The open game and what outlasts it. Every command is dispatched here.

use super::{
    autosave::Autosaves,
    jobs::Job,
    library::Library,
    open_game::OpenGame,
    package,
    protocol::{Choice, ChoicesRequest, Command, JobRequest, Stamp, by_index},
    saves,
    seats::{self, Client, SeatAssignment},
    user_data::{DataFolder, RecentGame, Reopened, Settings},
    view,
};
use crate::{
    Error, Game, Result, RuleFile, Rules,
    saved_game::ReplayOptions,
    selection_screen,
    session::{Session, Viewer},
    source::Location,
};

/// What the host sets.
pub struct AppOptions {
    /// Where two name one player, the later one wins.
    pub seats: Vec<SeatAssignment>,
    pub settings: Settings,
    pub folder: DataFolder,
    pub seed: u64,
    pub replay_options: ReplayOptions,
    /// A folder from which rule files may take includes, pictures and sounds.
    pub assets: Option<Location>,
    /// The address of each [guest](Client::Guest)'s page. There are none unless the game is played over a network.
    pub links: Vec<String>,
}

pub struct AppState {
    pub(super) settings: Settings,
    pub(super) links: Vec<String>,
    pub(super) folder: DataFolder,
    pub(super) replay_options: ReplayOptions,
    pub(super) assets: Option<Location>,
    game: Option<OpenGame>,
    /// One for each link.
    guests: Vec<Preferences>,
    /// Gives each session its seed.
    rng: fastrand::Rng,
    seat_assignments: Vec<SeatAssignment>,
}

/// What each page chooses for itself. `None` leaves it to the game.
#[derive(Clone, Copy, Default)]
pub(super) struct Preferences {
    pub is_flipped: Option<bool>,
    pub piece_set: Option<usize>,
    pub has_sound: Option<bool>,
    pub has_smart_moves: Option<bool>,
}

impl AppState {
    pub fn new(
        AppOptions { seats, settings, folder, seed, replay_options, assets, links }: AppOptions,
    ) -> Self {
        let (rng, guests) = (fastrand::Rng::with_seed(seed), vec![Preferences::default(); links.len()]);
        Self {
            settings,
            links,
            folder,
            replay_options,
            assets,
            game: None,
            guests,
            rng,
            seat_assignments: seats,
        }
    }

    pub(super) fn preferences(&self, game: &OpenGame, client: Client) -> Preferences {
        match client {
            Client::Guest(seat) => self.guests[seat],
            Client::Host => Preferences {
                is_flipped: game.is_flipped,
                piece_set: None,
                has_sound: Some(self.settings.has_sound),
                has_smart_moves: self.settings.has_smart_moves,
            },
        }
    }

    pub(super) fn game(&self) -> Result<&OpenGame> {
        self.game.as_ref().ok_or_else(no_game)
    }

    pub(super) fn game_mut(&mut self) -> Result<&mut OpenGame> {
        self.game.as_mut().ok_or_else(no_game)
    }

    /// The open game, if it is still at this revision.
    pub(super) fn game_at(&mut self, stamp: Stamp) -> Option<&mut OpenGame> {
        self.game.as_mut().filter(|game| game.revision().stamp == stamp)
    }

    /// The session of the open game, with nothing withheld.
    pub fn session(&self) -> Result<&Session> {
        self.game().map(OpenGame::session)
    }

    pub fn execute(&mut self, client: Client, command: Command, library: &Library) -> Result<()> {
        let guest = if let Client::Guest(seat) = client { self.guests.get_mut(seat) } else { None };
        match command {
            Command::Play { position, step } => self.game_mut()?.play(client, position, step)?,
            Command::Resign => self.game_mut()?.resign(client)?,
            Command::OfferDraw => self.game_mut()?.offer_draw(client)?,
            Command::AnswerDraw { accepts } => self.game_mut()?.answer_draw(client, accepts)?,
            Command::Flip { is_flipped } if let Some(guest) = guest => guest.is_flipped = Some(is_flipped),
            Command::PieceSet { set } if let Some(guest) = guest => guest.piece_set = Some(set),
            Command::Sound { is_on } if let Some(guest) = guest => guest.has_sound = Some(is_on),
            Command::SmartMoves { is_on } if let Some(guest) = guest => guest.has_smart_moves = Some(is_on),
            _ if client != Client::Host => client.must_be_host()?,

            Command::Open { game, variant } => {
                let file = RuleFile::read(&library.file(game)?.with_assets(self.assets.as_ref()))?;
                self.open_file(&file, variant)?;
            }
            Command::Reopen { id } => self.reopen(&id)?,
            Command::Remove { id } => self.folder.remove_game(&id)?,
            Command::Forget { collection } => library.forget(collection)?,
            Command::Variant { variant } => self.open_variant(variant)?,
            Command::Follow { kind } => self.open_target_of(kind)?,
            Command::Restart => self.game_mut()?.restart()?,
            Command::TakeScreen => self.game_mut()?.take_screen(),
            Command::Undo => self.game_mut()?.undo()?,
            Command::Redo => self.game_mut()?.redo()?,
            Command::GoTo { events } => self.game_mut()?.go_to(events)?,
            Command::Review { events } => self.game_mut()?.review(events)?,
            Command::Pause { is_paused } => self.game_mut()?.set_paused(is_paused),
            Command::Hint => self.game_mut()?.request_hint(),
            Command::MoveNow => self.game()?.move_now(),
            Command::Solution => {
                let solved = saves::solution(self.game()?.rules(), self.replay_options)?;
                self.game_mut()?.show_solution(solved)?;
            }
            Command::Seat { player, seat } => {
                let game = self.game_mut()?;
                game.set_seat(by_index(game.rules().roles.ids(), player)?, seat.into())?;
            }
            Command::Strength { strength } => {
                self.change_settings(&|settings| settings.strength = strength)?
            }
            Command::MoveTime { milliseconds } => {
                self.change_settings(&|settings| settings.move_time_ms = milliseconds)?;
            }
            Command::Clock { clock } => {
                let stored = self.change_settings(&|settings| settings.clock = clock);
                self.game.as_mut().ok_or_else(no_game)?.reset_clocks(&self.settings);
                stored?;
            }
            Command::Flip { is_flipped } => self.game_mut()?.is_flipped = Some(is_flipped),
            Command::PieceSet { set } => {
                self.game_mut()?.piece_set = set;
                let fingerprint = self.game()?.rules().source().fingerprint.as_str().to_owned();
                self.change_settings(&|settings| _ = settings.piece_sets.insert(fingerprint.clone(), set))?;
            }
            Command::Sound { is_on } => self.change_settings(&|settings| settings.has_sound = is_on)?,
            Command::SmartMoves { is_on } => {
                self.change_settings(&|settings| settings.has_smart_moves = Some(is_on))?;
            }
            Command::BeginEdit => self.game_mut()?.begin_edit(),
            Command::Edit { stroke } => self.game_mut()?.edit(stroke)?,
            Command::EndEdit { keep } => self.game_mut()?.end_edit(keep)?,
        }
        Ok(())
    }

    fn change_settings(&mut self, change: &dyn Fn(&mut Settings)) -> Result<()> {
        self.folder.change_settings(&mut self.settings, change)
    }

    /// Describes some legal steps for the chooser.
    pub fn choices(&self, client: Client, request: &ChoicesRequest) -> Result<Vec<Choice>> {
        view::choices(self.game()?.at_revision(request.position)?.view(client), &request.steps)
    }

    /// A copy of the session for slow questions about it, and whose view of it a page has.
    pub fn session_at(&self, client: Client, position: Stamp) -> Result<(Session, Viewer)> {
        let game = self.game()?.at_revision(position)?;
        Ok((game.session().clone(), game.view(client).viewer()))
    }

    /// The bytes of a saved game.
    pub fn download(&mut self) -> Result<Vec<u8>> {
        self.game_mut()?.download()
    }

    /// A zip of the open game's rules, pictures and sounds.
    pub fn package(&self) -> Result<Vec<u8>> {
        package::zip_of(self.game()?.rules())
    }

    pub fn job(&self, request: JobRequest, library: &Library) -> Result<Job> {
        let game = self.game()?;
        let other = match request {
            JobRequest::Compare { game, variant, .. } => {
                let file = RuleFile::read(&library.file(game)?.with_assets(self.assets.as_ref()))?;
                Some(self.new_game(&file, variant)?)
            }
            JobRequest::Analyse { .. } | JobRequest::Pgn if !game.is_record_open() => {
                return Err(
                    Error::usage("that would give away the secrets of this game").hint("finish it first")
                );
            }
            _ => None,
        };
        Ok(Job { request, game: game.session().whole_game()?, other })
    }

    /// Tells the user that what was stored has not lasted, where that is learnt only afterwards.
    pub fn report_lost_data(&mut self, error: Error) {
        if let Ok(game) = self.game_mut() {
            game.report_lost_autosave(error);
        }
    }

    /// The rule file of the open game.
    pub(super) fn current_file(&self) -> Option<Location> {
        self.game.as_ref()?.rules().source().location.clone()
    }

    fn reopen(&mut self, id: &str) -> Result<()> {
        let Reopened { game, seat_letters, recent, warning } =
            self.folder.reopen(id, self.current_file(), self.assets.as_ref(), self.replay_options)?;
        self.open_game(game, Some(&seat_letters), recent.as_ref())?;
        self.game_mut()?.warning = warning;
        Ok(())
    }

    /// Opens what a piece of a selection screen leads to.
    fn open_target_of(&mut self, kind: usize) -> Result<()> {
        let rules = self.game()?.rules();
        let Some(target) = &by_index(rules.presentation.pieces.values(), kind)?.open else {
            return Err(Error::usage("that piece opens nothing"));
        };
        self.open_rules(selection_screen::open(rules, target)?)
    }

    pub(super) fn open_variant(&mut self, variant: usize) -> Result<()> {
        self.open_file(&RuleFile::read(&self.current_file().ok_or_else(no_game)?)?, Some(variant))
    }

    fn open_file(&mut self, file: &RuleFile, variant: Option<usize>) -> Result<()> {
        self.open_game(self.new_game(file, variant)?, None, None)
    }

    pub(super) fn new_game(&self, file: &RuleFile, variant: Option<usize>) -> Result<Game> {
        let variant = match variant {
            Some(index) => by_index(file.variants(), index)?,
            None => file.default_variant(),
        };
        Game::with_engine(Rules::load(variant)?, self.replay_options.engine)
    }

    fn open_rules(&mut self, rules: Rules) -> Result<()> {
        self.open_game(Game::with_engine(rules, self.replay_options.engine)?, None, None)
    }

    /// Replaces the open game. If `game` comes from a save, `seat_letters` are that save's, and it may be a `recent` one.
    pub fn open_game(
        &mut self,
        game: Game,
        seat_letters: Option<&str>,
        recent: Option<&RecentGame>,
    ) -> Result<()> {
        let rules = game.rules().clone();
        let autosaves = Autosaves::new(&self.folder, &game, recent);
        let mut session = Session::new(game, self.rng.u64(..))?;
        session.set_oracle(self.folder.0.endgame_tables(&rules));
        match recent.and_then(RecentGame::clocks) {
            Some(clocks) => clocks.restore(&mut session),
            None if rules.sides().count() > 1 => self.settings.start_clocks(&mut session),
            None => {}
        }

        // Another variant of the same file inherits the seats and the orientation.
        let path = |rules: &Rules| rules.source().location.as_ref().map(Location::absolute_path);
        let previous = self.game.as_ref().filter(|previous| path(previous.rules()) == path(&rules));
        let from_flags = seats::from_flags(&rules, &self.seat_assignments);
        let has_guests = !self.links.is_empty();
        let has_saved_seats = seat_letters.is_some() && from_flags.is_none();
        let seating = match (seat_letters, previous) {
            (Some(letters), _) => from_flags.or_else(|| seats::from_save(&rules, letters)),
            (None, Some(previous)) => seats::from_previous_game(&rules, previous.session()).or(from_flags),
            (None, None) => from_flags,
        };
        for (side, seat) in seating.unwrap_or_else(|| seats::by_default(&rules, has_guests)) {
            session.set_seat(side, seat)?;
        }

        let mut game = OpenGame::new(session, autosaves, has_guests);
        // A saved game between computers is opened to be looked at, and not to be continued.
        game.set_paused(has_saved_seats && !game.session().has_human());
        if let Some(previous) =
            previous.filter(|previous| previous.stage.media.set_count == game.stage.media.set_count)
        {
            game.is_flipped = previous.is_flipped;
        }
        if let Some(&piece_set) = self.settings.piece_sets.get(rules.source().fingerprint.as_str()) {
            game.piece_set = piece_set;
        }
        self.game = Some(game);
        Ok(())
    }
}

fn no_game() -> Error {
    Error::usage("no game is open")
}
