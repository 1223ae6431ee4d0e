//! The server's state: the open game and what outlasts it. Every command is dispatched here.

use zrf::{
    Catalog, Error, Game, Result, RuleFile, Rules,
    saved_game::{ReplayOptions, SavedGame},
    selection_screen,
    session::Session,
    source::Location,
};

use super::{
    autosave::Autosaves,
    library::Library,
    open_game::OpenGame,
    protocol::{Command, Stamp, by_index},
    saves,
    seats::{self, SeatAssignment},
};
use crate::user_data::{DataFolder, RecentGame, Reopened, Settings};

/// What the command line sets.
pub(crate) struct ServerOptions {
    /// Where two name one player, the later one wins.
    pub seats: Vec<SeatAssignment>,
    pub settings: Settings,
    pub folder: DataFolder,
    pub seed: u64,
    pub replay_options: ReplayOptions,
    /// A folder from which rule files may take includes, pictures and sounds.
    pub assets: Option<Location>,
}

pub(super) struct AppState {
    pub settings: Settings,
    game: Option<OpenGame>,
    folder: DataFolder,
    /// Gives each session its seed.
    rng: fastrand::Rng,
    seat_assignments: Vec<SeatAssignment>,
    replay_options: ReplayOptions,
    assets: Option<Location>,
}

impl AppState {
    pub fn new(
        ServerOptions { seats, settings, folder, seed, replay_options, assets }: ServerOptions,
    ) -> Self {
        let rng = fastrand::Rng::with_seed(seed);
        Self { settings, game: None, folder, rng, seat_assignments: seats, replay_options, assets }
    }

    pub fn game(&self) -> Result<&OpenGame> {
        self.game.as_ref().ok_or_else(no_game)
    }

    pub fn game_mut(&mut self) -> Result<&mut OpenGame> {
        self.game.as_mut().ok_or_else(no_game)
    }

    /// The open game, if it is still at this revision.
    pub fn game_at(&mut self, stamp: Stamp) -> Option<&mut OpenGame> {
        self.game.as_mut().filter(|game| game.revision().stamp == stamp)
    }

    pub fn execute(&mut self, command: Command, library: &Library) -> Result<()> {
        match command {
            Command::Open { game, variant } => {
                let file = RuleFile::read(&library.file(game)?.with_assets(self.assets.as_ref()))?;
                self.open_file(&file, variant)?;
            }
            Command::Reopen { id } => self.reopen(&id)?,
            Command::Remove { id } => self.folder.remove_game(&id)?,
            Command::Variant { variant } => self.open_variant(variant)?,
            Command::Follow { kind } => self.open_target_of(kind)?,
            Command::Restart => self.game_mut()?.restart()?,
            Command::Play { position, step } => self.game_mut()?.play(position, step)?,
            Command::Undo => self.game_mut()?.undo()?,
            Command::Redo => self.game_mut()?.redo()?,
            Command::GoTo { events } => self.game_mut()?.go_to(events)?,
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

    /// The rule file of the open game.
    fn current_file(&self) -> Option<Location> {
        self.game.as_ref()?.rules().source().location.clone()
    }

    /// Takes a saved game, rule file or zip, and returns whether it opened a game. A zip of several opens none.
    pub fn upload(&mut self, name: &str, bytes: Vec<u8>, library: &Library) -> Result<bool> {
        let location = Location::in_memory(name, bytes)?.with_assets(self.assets.as_ref());
        if location.has_extension("zsg") {
            self.open_uploaded_save(&SavedGame::read(location)?, library)?;
            return Ok(true);
        }
        let main = if location.is_folder() {
            Catalog::of(location.clone()).main()?
        } else {
            Some(RuleFile::read(&location)?)
        };
        library.add_upload(location);
        let Some(file) = main else { return Ok(false) };
        self.open_file(&file, None)?;
        Ok(true)
    }

    fn open_uploaded_save(&mut self, saved: &SavedGame, library: &Library) -> Result<()> {
        let mut candidates = Vec::from_iter(self.current_file());
        candidates.extend(library.files().into_iter().filter(|file| saved.names(file)));
        candidates.extend(self.folder.known_rules(saved));
        let game = saves::replay_upload(saved, &candidates, self.replay_options)?;
        self.open_game(game, Some(&saved.seats), None)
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

    pub fn open_variant(&mut self, variant: usize) -> Result<()> {
        self.open_file(&RuleFile::read(&self.current_file().ok_or_else(no_game)?)?, Some(variant))
    }

    fn open_file(&mut self, file: &RuleFile, variant: Option<usize>) -> Result<()> {
        let variant = match variant {
            Some(index) => by_index(file.variants(), index)?,
            None => file.default_variant(),
        };
        self.open_rules(Rules::load(variant)?)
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

        // Another variant of the same file inherits the seats and the orientation.
        let path = |rules: &Rules| rules.source().location.as_ref().map(Location::absolute_path);
        let previous = self.game.as_ref().filter(|previous| path(previous.rules()) == path(&rules));
        let from_flags = seats::from_flags(&rules, &self.seat_assignments);
        let has_saved_seats = seat_letters.is_some() && from_flags.is_none();
        let seating = match (seat_letters, previous) {
            (Some(letters), _) => from_flags.or_else(|| seats::from_save(&rules, letters)),
            (None, Some(previous)) => seats::from_previous_game(&rules, previous.session()).or(from_flags),
            (None, None) => from_flags,
        };
        for (side, seat) in seating.unwrap_or_else(|| seats::by_default(&rules)) {
            session.set_seat(side, seat)?;
        }

        let mut game = OpenGame::new(session, autosaves);
        // A saved game between computers is opened to be looked at, and not to be continued.
        game.set_paused(has_saved_seats && !game.session().has_human());
        if let Some(previous) = previous.filter(|previous| previous.media.set_count == game.media.set_count) {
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
