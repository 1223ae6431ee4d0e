//! The open game, and what outlasts it. Every command ends here.

use zrf::{
    Catalog, Error, Game, Result, RuleFile, Rules,
    saved_game::{ReplayOptions, SavedGame},
    selection_screen,
    source::Location,
};

use super::{
    command::Command,
    keeper::Keeper,
    library::Library,
    media::Media,
    saves,
    seats::{self, SeatPlan},
    sitting::GameSession,
    timeline::Timeline,
};
use crate::user_data::{DataFolder, RecentGame, Reopened, Settings};

/// What the command line sets.
pub(crate) struct Setup {
    pub seats: SeatPlan,
    pub settings: Settings,
    pub folder: DataFolder,
    pub seed: Option<u64>,
    pub replay_options: ReplayOptions,
    /// A folder from which rule files may take includes, pictures and sounds.
    pub assets: Option<Location>,
}

pub(super) struct AppState {
    pub settings: Settings,
    folder: DataFolder,
    pub dice: fastrand::Rng,
    sitting: Option<GameSession>,
    seat_plan: SeatPlan,
    replay_options: ReplayOptions,
    assets: Option<Location>,
}

impl AppState {
    pub fn new(Setup { seats, settings, folder, seed, replay_options, assets }: Setup) -> Self {
        Self {
            settings,
            folder,
            dice: seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed),
            sitting: None,
            seat_plan: seats,
            replay_options,
            assets,
        }
    }

    pub fn sitting(&self) -> Result<&GameSession> {
        self.sitting.as_ref().ok_or_else(no_game)
    }

    pub fn sitting_mut(&mut self) -> Result<&mut GameSession> {
        self.sitting.as_mut().ok_or_else(no_game)
    }

    pub fn obey(&mut self, command: Command, library: &Library) -> Result<()> {
        match command {
            Command::Open { game, variant } => {
                self.open(&RuleFile::read(&library.file(game)?.with_assets(self.assets.as_ref()))?, variant)?;
            }
            Command::Reopen { id } => {
                let Reopened { game, seats, recent, warning } =
                    self.folder.reopen(&id, self.open_file(), self.assets.as_ref(), self.replay_options)?;
                self.sit_down(game, Some(&seats), recent.as_ref())?;
                self.sitting_mut()?.warning = warning;
            }
            Command::Remove { id } => self.folder.remove_game(&id)?,
            Command::Variant { variant } => self.open_variant(variant)?,
            Command::Follow { kind } => {
                let rules = self.sitting()?.rules();
                let target = nth(rules.presentation.pieces.values(), kind)?.open.as_ref();
                self.start(selection_screen::open(
                    rules,
                    target.ok_or_else(|| Error::usage("that piece opens nothing"))?,
                )?)?;
            }
            Command::Restart => self.sitting_mut()?.restart()?,
            Command::Play { position, step } => self.sitting_mut()?.play(position, step)?,
            Command::Undo => self.sitting_mut()?.undo()?,
            Command::Redo => self.sitting_mut()?.redo()?,
            Command::GoTo { events } => self.sitting_mut()?.go_to(events)?,
            Command::Pause { is_paused } => self.sitting_mut()?.pause(is_paused),
            Command::Hint => self.sitting_mut()?.ask_for_hint(),
            Command::MoveNow => self.sitting()?.move_now(),
            Command::Solution => {
                let solved = saves::solution(self.sitting()?, self.replay_options)?;
                self.sitting_mut()?.show_solution(solved)?;
            }
            Command::Seat { player, seat } => {
                let sitting = self.sitting_mut()?;
                let player = nth(sitting.rules().roles.ids(), player)?;
                let side = sitting.rules().sides().find(|&side| side == player);
                sitting.seat(side.ok_or_else(|| Error::usage("that player has no seat"))?, seat);
            }
            Command::Strength { strength } => self.change_settings(|own| own.strength = strength)?,
            Command::MoveTime { milliseconds } => {
                self.change_settings(|own| own.move_time_ms = milliseconds)?
            }
            Command::Flip { is_flipped } => self.sitting_mut()?.is_flipped = Some(is_flipped),
            Command::PieceSet { set } => {
                self.sitting_mut()?.piece_set = set;
                let rules = self.sitting()?.rules().source().fingerprint.clone();
                self.change_settings(|own| _ = own.piece_sets.insert(rules.as_str().into(), set))?;
            }
            Command::Sound { is_on } => self.change_settings(|own| own.has_sound = is_on)?,
            Command::SmartMoves { is_on } => self.change_settings(|own| own.has_smart_moves = Some(is_on))?,
            Command::BeginEdit => self.sitting_mut()?.begin_edit(),
            Command::Edit { stroke } => self.sitting_mut()?.edit(stroke)?,
            Command::EndEdit { keep } => self.sitting_mut()?.end_edit(keep)?,
        }
        Ok(())
    }

    fn change_settings(&mut self, change: impl Fn(&mut Settings)) -> Result<()> {
        self.folder.change_settings(&mut self.settings, change)
    }

    fn open_file(&self) -> Option<Location> {
        self.sitting.as_ref()?.rules().source().location.clone()
    }

    /// Takes a saved game, rule file or zip. Of a zip with several games, none is opened.
    pub fn receive(&mut self, name: &str, bytes: Vec<u8>, library: &Library) -> Result<bool> {
        let location = Location::in_memory(name, bytes)?.with_assets(self.assets.as_ref());
        if location.has_extension("zsg") {
            let saved = SavedGame::read(location)?;
            let namesakes = library.files().into_iter().filter(|file| saved.names(file));
            let seen = self.open_file().into_iter().chain(namesakes).chain(self.folder.known_rules(&saved));
            self.sit_down(
                saves::replayed(&saved, seen.collect(), self.replay_options)?,
                Some(&saved.seats),
                None,
            )?;
            return Ok(true);
        }
        let main = if location.is_folder() {
            Catalog::of(location.clone()).main()?
        } else {
            Some(RuleFile::read(&location)?)
        };
        library.add_upload(location);
        main.as_ref().map_or(Ok(false), |file| self.open(file, None).map(|()| true))
    }

    pub fn open_variant(&mut self, variant: usize) -> Result<()> {
        self.open(&RuleFile::read(&self.open_file().ok_or_else(no_game)?)?, Some(variant))
    }

    fn open(&mut self, file: &RuleFile, variant: Option<usize>) -> Result<()> {
        let variant = variant.map_or(Ok(file.default_variant()), |index| nth(file.variants(), index))?;
        self.start(Rules::load(variant)?)
    }

    fn start(&mut self, rules: Rules) -> Result<()> {
        self.sit_down(Game::with_engine(rules, self.replay_options.engine)?, None, None)
    }

    /// `saved_seats` are the letters of the saved game that `game` comes from, which may be a `recent` one.
    pub fn sit_down(
        &mut self,
        game: Game,
        saved_seats: Option<&str>,
        recent: Option<&RecentGame>,
    ) -> Result<()> {
        let (rules, keeper) = (game.rules().clone(), Keeper::new(&self.folder, &game, recent));
        let timeline = Timeline::new(game)?;
        let file = |rules: &Rules| rules.source().location.as_ref().map(Location::absolute_path);
        let sibling = self.sitting.take().filter(|last| file(last.rules()) == file(&rules));
        let planned = self.seat_plan.seats(&rules);
        let is_planned = planned.is_some();
        let seats = (sibling.as_ref().filter(|_| saved_seats.is_none()))
            .and_then(|last| seats::carried_over(last.rules(), last.seats(), &rules))
            .or(planned)
            .or_else(|| seats::saved(&rules, saved_seats?))
            .unwrap_or_else(|| seats::usual(&rules));

        let sitting = self.sitting.insert(GameSession::new(timeline, seats, Media::of(&rules), keeper));
        // Whoever opens a game between two computers has come to look at it.
        sitting.pause(saved_seats.is_some() && !is_planned && !sitting.has_person());
        if let Some(last) = sibling.filter(|last| last.media.sets == sitting.media.sets) {
            sitting.is_flipped = last.is_flipped;
        }
        if let Some(&chosen) = self.settings.piece_sets.get(rules.source().fingerprint.as_str()) {
            sitting.piece_set = chosen;
        }
        Ok(())
    }
}

fn no_game() -> Error {
    Error::usage("no game is open")
}

/// The item that the page names by its index.
pub(super) fn nth<T>(mut items: impl Iterator<Item = T>, index: usize) -> Result<T> {
    items.nth(index).ok_or_else(|| Error::usage("that is not on offer").hint("reload the page"))
}
