//! The read-eval-print loop of a game in the terminal.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use rustyline::{DefaultEditor, error::ReadlineError};
use zrf::{
    Adjudication, Budget, Error, ErrorKind, Game, Move, Result,
    app::user_data::{Settings, saved_seat},
    ir::Player,
    search::{STRONGEST, SearchResult},
    selection_screen,
    session::{NextActor, Seat, Session, SessionState, View, Viewer},
    wording::{did_you_mean, grouped, shortened},
};

use super::{
    Diagram, Storage,
    command::{self, Command},
    display,
};
use crate::cli::{info, output, selection, table_folder::stored_tables};

/// After this many steps in a row without a human, the prompt comes back.
const MAX_AUTOMATIC_STEPS: usize = 1_000;

/// Up to this many legal moves are listed without being asked for. So few are often unusual ones, which are hard to guess.
const MAX_MOVES_LISTED_UNASKED: usize = 8;

/// Clears the screen and what has scrolled off it.
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[3J\x1b[H";

pub(in crate::cli) struct Repl {
    session: Session,
    settings: Settings,
    storage: Storage,
    /// The moves last listed, from which a number picks.
    listed_moves: Vec<Move>,
    /// Whether the user asked for that list.
    is_list_requested: bool,
    /// Whether any seat has been assigned in this run. If not, a resumed game brings its own seats.
    has_assigned_seats: bool,
    /// Whether the user has had a step played in this game. It is not autosaved before then, so that it does not
    /// displace the unfinished game that `resume` offers.
    has_user_played: bool,
    /// Of the humans who share the terminal in a game with secrets, the one who has last taken it.
    at_screen: Option<Player>,
    /// The time up to which the clock of the human to move has been charged.
    charged_until: Instant,
}

impl Repl {
    pub fn new(game: Game, seed: u64, settings: Settings, mut storage: Storage) -> Result<Self> {
        storage.start_game(&game);
        let tables = stored_tables(game.rules());
        let mut session = Session::new(game, seed)?;
        session.set_oracle(tables);
        settings.start_clocks(&mut session);
        settings.apply_to(&mut session);
        Ok(Self {
            session,
            settings,
            storage,
            listed_moves: Vec::new(),
            is_list_requested: false,
            has_assigned_seats: false,
            has_user_played: false,
            at_screen: None,
            charged_until: Instant::now(),
        })
    }

    /// Assigns the seat of the player that the user has named, or every seat for `all`.
    pub fn assign_seat(&mut self, player: &str, seat: Seat) -> Result<()> {
        for side in selection::sides(self.session.rules(), player)? {
            self.session.set_seat(side, seat)?;
        }
        self.has_assigned_seats = true;
        Ok(())
    }

    /// Plays until `quit` or the end of the input.
    pub fn run(mut self) -> Result<()> {
        let read_error = |cause: ReadlineError| Error::io(format!("cannot read from the terminal: {cause}"));
        let mut editor = DefaultEditor::new().map_err(read_error)?;
        output::line(format_args!("{}. Type `help` for the commands.", self.title()))?;
        self.storage.offer_to_resume(&self.session)?;
        // An error returns to the prompt, so that the game can still be saved. The last one decides the exit status.
        let mut last_error = self.advance().inspect_err(output::report).err();
        loop {
            let next_player = self.hand_over();
            let prompt = next_player.map_or("> ".into(), |player| {
                let name =
                    self.session.rules().presentation.player_label(&self.session.rules().names, player);
                format!("Pass the keyboard to {name}, who presses Enter. ")
            });
            let line = match editor.readline(&prompt) {
                Ok(line) => line,
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => {
                    let is_unsaved = std::mem::take(&mut self.storage.is_unsaved);
                    if !is_unsaved || !io::stdin().is_terminal() {
                        break;
                    }
                    output::note("The game is not saved. Type `save FILE`, or press that again to leave.");
                    continue;
                }
                Err(cause) => return Err(read_error(cause)),
            };
            if next_player.is_some() {
                editor.clear_history().map_err(read_error)?;
                self.take_screen(next_player)?;
                continue;
            }
            editor.add_history_entry(&line).map_err(read_error)?;
            let command = Command::parse(&line);
            if let Command::Quit = command {
                break;
            }
            if let Err(error) = self.execute(command) {
                output::report(&error);
                last_error = Some(error);
            }
        }
        match last_error {
            Some(error) if error.kind() == ErrorKind::Limit => {
                Err(Error::limit(format!("the game could not go on: {error}")))
            }
            _ => Ok(()),
        }
    }

    /// The prompt acts for the player to move. Among secrets, it never shows what only the computer may see.
    fn view(&self) -> View<'_> {
        if self.session.rules().presentation.has_secrets() {
            return self.session.view(self.session.hot_seat());
        }
        self.session.view(Viewer::Player(self.session.view(Viewer::Spectator).to_move()))
    }

    /// The human who has to take the terminal before their secrets are shown on it. A script is not asked.
    fn hand_over(&self) -> Option<Player> {
        let rules = self.session.rules();
        let humans = rules.sides().filter(|&side| self.session.seat(side) == Seat::Human);
        let is_shared = rules.presentation.has_secrets() && humans.count() > 1 && io::stdin().is_terminal();
        let next = self.view().to_move();
        (is_shared && self.session.next_actor() == NextActor::Human && self.at_screen != Some(next))
            .then_some(next)
    }

    fn take_screen(&mut self, player: Option<Player>) -> Result<()> {
        (self.at_screen, self.charged_until) = (player, Instant::now());
        display::last_step(self.view(), 0, None)?;
        self.show_position_and_few_moves()
    }

    /// Charges the human to move for the time at the prompt, and ends the game if it was too much.
    fn forfeit_if_out_of_time(&mut self) -> Result<bool> {
        let elapsed = std::mem::replace(&mut self.charged_until, Instant::now()).elapsed();
        if !self.session.has_clocks()
            || !self.has_user_played
            || self.session.next_actor() != NextActor::Human
        {
            return Ok(false);
        }
        self.session.charge_time(elapsed);
        let mover = self.view().to_move();
        let is_late = self.view().clock(mover).remaining.is_zero();
        if is_late {
            self.session.adjudicate(Adjudication::TimeForfeit(mover))?;
            self.advance()?;
        }
        Ok(is_late)
    }

    fn offer_draw(&mut self) -> Result<()> {
        let rules = self.session.rules().clone();
        let (mover, offers) = (self.view().to_move(), self.view().draw_offers());
        // At one keyboard, the second `draw` is the answer.
        let other =
            rules.sides().find(|side| !offers.contains(side) && self.session.seat(*side) == Seat::Human);
        let side = other.filter(|_| offers.contains(&mover)).unwrap_or(mover);
        if !self.session.offer_draw(side)? {
            output::line("The offer is declined.")
        } else if self.view().outcome().is_none() {
            output::line(
                "A draw is offered. Another `draw` accepts it, and a move of the other side declines it.",
            )
        } else {
            self.advance_after_user_move()
        }
    }

    fn title(&self) -> &str {
        let rules = self.session.rules();
        rules.presentation.translated(rules.title())
    }

    fn execute(&mut self, command: Command) -> Result<()> {
        let rules = self.session.rules().clone();
        if self.forfeit_if_out_of_time()? && matches!(command, Command::Move(_)) {
            return Ok(());
        }
        match command {
            Command::Move(typed) if rules.options.selection_screen => self.open_menu_entry(typed),
            Command::Move(typed) => self.enter_move(typed),
            Command::Moves if self.view().legal_moves().is_empty() => display::status(self.view()),
            Command::Moves => self.list_moves(self.view().legal_moves().to_vec(), true),
            Command::Undo => self.undo(),
            Command::Resign => {
                let player = self.view().to_move();
                self.session.adjudicate(Adjudication::Resignation(player))?;
                self.advance_after_user_move()
            }
            Command::Draw => self.offer_draw(),
            Command::RandomMove => self.play_random().and_then(|()| self.advance_after_user_move()),
            Command::ComputerMove => self.play_computer().and_then(|()| self.advance_after_user_move()),
            Command::Hint => {
                let result = self.session.think(Budget::new(Duration::MAX), &mut |_| {})?;
                display::hint(self.view(), &result)
            }
            Command::Strength(typed) => {
                let strength = parse_number(typed, STRONGEST.into())?;
                self.change_settings(&|settings| settings.strength = strength as u8)
            }
            Command::Time(typed) => {
                let milliseconds = parse_number(typed, u32::MAX)?;
                self.change_settings(&|settings| settings.move_time_ms = milliseconds.into())
            }
            Command::Seat { player, seat } => self.assign_seat(player, seat).and_then(|()| self.advance()),
            Command::Save { file, may_replace } => self.storage.save(file, may_replace, &self.session),
            Command::Load(file) => {
                let game = self.storage.load(&file, &rules)?;
                self.replace_game(game)?;
                output::line(format_args!("Loaded a game of {}.", self.title()))?;
                self.advance()
            }
            Command::Recent => self.storage.list_recent(),
            Command::Resume(number) => self.resume(number),
            Command::New => {
                self.start_game(Game::with_engine(rules, self.storage.replay_options.engine)?)?;
                self.advance()
            }
            Command::Board => display::board(&rules, self.view()),
            Command::WholeBoard => output::line(Diagram::whole(&rules, self.view().position()).text()),
            Command::History => display::history(self.view()),
            Command::Rules => output::line(info::description(&rules)),
            Command::MissingArgument(argument) => Err(Error::usage(format!("that needs {argument}"))),
            Command::Help | Command::Quit => output::line(command::HELP),
        }
    }

    fn change_settings(&mut self, change: &dyn Fn(&mut Settings)) -> Result<()> {
        // The change holds for this run even if it cannot be stored.
        let stored = self.storage.folder.change_settings(&mut self.settings, change);
        self.settings.apply_to(&mut self.session);
        stored
    }

    fn advance_after_user_move(&mut self) -> Result<()> {
        self.has_user_played = true;
        self.advance()
    }

    /// Plays the steps that need no human, and then shows the position.
    fn advance(&mut self) -> Result<()> {
        self.listed_moves.clear();
        let result = self.play_automatic_steps();
        self.autosave();
        self.charged_until = Instant::now();
        result
    }

    fn play_automatic_steps(&mut self) -> Result<()> {
        for _ in 0..MAX_AUTOMATIC_STEPS {
            if let NextActor::Human | NextActor::Nobody = self.session.next_actor() {
                return self.show_position_and_few_moves();
            }
            // Even a forced step of the computer's is searched, so that it is printed with a score.
            if self.session.seat(SessionState::game(&self.session).to_move()) == Seat::Computer {
                // Ctrl-C ends the program while the computer thinks.
                self.autosave();
                self.play_computer()?;
            } else {
                self.play_random()?;
            }
        }
        display::board(self.session.rules(), self.view())?;
        let steps = grouped(MAX_AUTOMATIC_STEPS);
        output::line(format_args!("Paused after {steps} steps. `go` or `random` goes on."))
    }

    fn show_position_and_few_moves(&mut self) -> Result<()> {
        if self.hand_over().is_some() {
            output::bytes(CLEAR_SCREEN.as_bytes())?;
            return display::board(self.session.rules(), self.session.view(Viewer::Spectator));
        }
        display::board(self.session.rules(), self.view())?;
        let moves = self.view().legal_moves();
        if (1..=MAX_MOVES_LISTED_UNASKED).contains(&moves.len()) {
            self.list_moves(moves.to_vec(), false)?;
        }
        Ok(())
    }

    fn autosave(&mut self) {
        if self.has_user_played || !self.session.has_human() {
            self.storage.autosave(&self.session);
        }
    }

    fn play_random(&mut self) -> Result<()> {
        self.play_and_announce(|session| session.play_random().map(|()| None))
    }

    fn play_computer(&mut self) -> Result<()> {
        self.play_and_announce(|session| session.play_computer(Budget::new(Duration::MAX)).map(Some))
    }

    /// The step is told as whoever is at the keyboard sees it.
    fn play_and_announce(
        &mut self,
        play: impl FnOnce(&mut Session) -> Result<Option<SearchResult>>,
    ) -> Result<()> {
        let viewer = self.session.hot_seat();
        let seen_before = self.session.view(viewer).played().len();
        let search = play(&mut self.session)?;
        display::last_step(self.session.view(viewer), seen_before, search.as_ref())
    }

    fn enter_move(&mut self, typed: &str) -> Result<()> {
        // Where squares are named by numbers, a list that was not asked for must not take those names over.
        let names_square = !self.is_list_requested && self.session.rules().names.squares.get(typed).is_some();
        let candidates = match list_index(typed).and_then(|index| self.listed_moves.get(index)) {
            Some(step) if !names_square => vec![step.clone()],
            _ => self.view().moves_matching(typed),
        };
        // A square alone does not tell that the user means to spend a power.
        let is_bare_square =
            list_index(typed).is_none() && self.session.rules().names.squares.get(typed).is_some();
        match &candidates[..] {
            [] => Err(self.unrecognised_input(typed)),
            [step] if !is_bare_square || self.view().describe(step).power().is_none() => {
                self.play_and_announce(|session| session.play(step.clone()).map(|()| None))?;
                self.advance_after_user_move()
            }
            _ => {
                output::line("Which one?")?;
                self.list_moves(candidates, true)
            }
        }
    }

    fn unrecognised_input(&self, typed: &str) -> Error {
        let word = typed.split(' ').next().unwrap_or(typed);
        if command::NAMES.contains(&word) {
            return Error::usage(format!("`{word}` is not used like that")).hint("`help` lists the commands");
        }
        let advice =
            did_you_mean(word, command::NAMES).unwrap_or_else(|| match self.view().nearest_move(typed) {
                None => "the game is over: `undo`, `new`, `save FILE` or `quit`".into(),
                Some(nearest) if typed.contains(' ') => {
                    format!("the nearest is `{nearest}`, and `moves` lists them all")
                }
                Some(_) => "`moves` lists the legal ones, and `help` the commands".into(),
            });
        Error::new(ErrorKind::IllegalMove, format!("`{}` is not a legal move", shortened(typed)))
            .advice(advice)
    }

    fn list_moves(&mut self, mut moves: Vec<Move>, is_requested: bool) -> Result<()> {
        let view = self.view();
        moves.sort_by_cached_key(|step| view.describe(step).text());
        display::numbered_moves(view, &moves)?;
        (self.listed_moves, self.is_list_requested) = (moves, is_requested);
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        if !self.session.undo()? {
            return Err(Error::usage("there is no move of yours to take back"));
        }
        self.advance()
    }

    fn open_menu_entry(&mut self, typed: &str) -> Result<()> {
        let targets = selection_screen::targets(self.session.rules(), self.view().position());
        let Some(target) = list_index(typed).and_then(|index| targets.get(index)) else {
            return Err(Error::usage("choose a game by its number"));
        };
        let rules = selection_screen::open(self.session.rules(), target)?;
        let game = Game::with_engine(rules, self.storage.replay_options.engine)?;
        output::line(game.rules().presentation.translated(game.rules().title()))?;
        self.start_game(game)?;
        self.advance()
    }

    fn resume(&mut self, number: Option<&str>) -> Result<()> {
        let number = number.map(|typed| parse_number(typed, u32::MAX)).transpose()?;
        let (game, seat_letters) =
            self.storage.resume(number.map(|number| number as usize), self.session.rules())?;
        let rules = game.rules().clone();
        self.replace_game(game)?;
        if !self.has_assigned_seats {
            for side in rules.sides().filter(|&side| saved_seat(&seat_letters, side) == Some(Seat::Computer))
            {
                self.session.set_seat(side, Seat::Computer)?;
                self.has_assigned_seats = true;
            }
        }
        output::line(format_args!("Resumed a game of {}.", self.title()))?;
        self.advance_after_user_move()
    }

    fn start_game(&mut self, game: Game) -> Result<()> {
        self.storage.start_game(&game);
        self.replace_game(game)?;
        self.storage.offer_to_resume(&self.session)
    }

    fn replace_game(&mut self, game: Game) -> Result<()> {
        (self.has_user_played, self.at_screen) = (false, None);
        self.session.replace_game(game)
    }
}

/// The index that `3` or `#3` picks from a numbered list.
fn list_index(typed: &str) -> Option<usize> {
    let number: usize = typed.strip_prefix('#').unwrap_or(typed).parse().ok()?;
    number.checked_sub(1)
}

fn parse_number(typed: &str, max: u32) -> Result<u32> {
    match typed.parse() {
        Ok(number) if (1..=max).contains(&number) => Ok(number),
        _ => Err(Error::usage(format!("`{}` is no number from 1 to {}", shortened(typed), grouped(max)))),
    }
}
