use std::io::{self, IsTerminal};

use rustyline::{DefaultEditor, error::ReadlineError};
use zrf::{
    Error, ErrorKind, Game, Move, Outcome, Result,
    internals::{
        engine::{
            game::Event,
            notation::{meanings, nearest_moves, shown_text},
        },
        search::{STRONGEST, Score, SearchResult},
    },
    selection_screen,
    wording::{did_you_mean, grouped, shortened},
};

use super::{
    Diagram, Seats, Sitter, Storage,
    command::{self, Command},
};
use crate::{
    cli::{info, output},
    user_data::Settings,
};

/// Steps played without a person's word, after which the prompt comes back.
const UNATTENDED_STEPS: usize = 1_000;

/// Up to this many legal moves are listed unasked.
const FEW_MOVES: usize = 8;

/// One sitting at the terminal.
pub(in crate::cli) struct Session {
    game: Game,
    seats: Seats,
    /// The moves last listed, from which a number picks.
    listed: Vec<Move>,
    is_list_asked_for: bool,
    storage: Storage,
    /// Whether a person has had a step played in this game. Until then, it must not displace the one on offer.
    is_begun: bool,
}

impl Session {
    pub fn new(game: Game, seats: Seats, mut storage: Storage) -> Self {
        storage.begin(&game);
        Self { game, seats, listed: Vec::new(), is_list_asked_for: false, storage, is_begun: false }
    }

    /// Plays until `quit` or the end of the input.
    pub fn run(mut self) -> Result<()> {
        let broken = |cause: ReadlineError| Error::io(format!("cannot read from the terminal: {cause}"));
        let mut editor = DefaultEditor::new().map_err(broken)?;
        output::line(format_args!(
            "{}. Type `help` for the commands.",
            self.shown(self.game.rules().title())
        ))?;
        self.storage.offer_to_resume(&self.game)?;
        // A fault in the rules ends a run that nobody attends. Otherwise the game can still be saved.
        let mut fault = self.go_on().inspect_err(output::report).err();
        loop {
            let line = match editor.readline("> ") {
                Ok(line) => line,
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => {
                    if !(std::mem::take(&mut self.storage.is_unsaved) && io::stdin().is_terminal()) {
                        break;
                    }
                    output::note("The game is not saved. Type `save FILE`, or press that again to leave.");
                    continue;
                }
                Err(cause) => return Err(broken(cause)),
            };
            editor.add_history_entry(&line).map_err(broken)?;
            match Command::parse(&line) {
                Command::Quit => break,
                command => fault = self.obey(command).inspect_err(output::report).err().or(fault),
            }
        }
        match fault.filter(|fault| fault.kind() == ErrorKind::Limit) {
            Some(fault) => Err(Error::limit(format!("the game could not go on: {fault}"))),
            None => Ok(()),
        }
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Move(typed) => return self.enter(typed),
            Command::Moves if self.game.legal_moves().is_empty() => return self.show_status(),
            Command::Moves => return self.list(self.game.legal_moves().to_vec(), true),
            Command::Save { file, may_replace } => {
                let is_human = |player| self.seats.is_human(self.game.rules(), player);
                return self.storage.save(file, may_replace, &self.game, is_human);
            }
            Command::Recent => return self.storage.list_recent(),
            Command::Lacks(argument) => return Err(Error::usage(format!("that needs {argument}"))),
            Command::Board => return self.show(),
            Command::WholeBoard => {
                return output::line(Diagram::whole(self.game.rules(), self.game.position()).text());
            }
            Command::History => return self.show_history(),
            Command::Rules => return output::line(info::description(self.game.rules())),
            Command::Help | Command::Quit => return output::line(command::HELP),
            Command::Undo => self.undo()?,
            Command::RandomMove => self.play_at_random().map(|()| self.is_begun = true)?,
            Command::ComputerMove => self.play_by_computer().map(|()| self.is_begun = true)?,
            Command::Hint => return self.hint(),
            Command::Strength(typed) => {
                let level = number(typed, STRONGEST.into())?;
                return self.change_settings(|settings| settings.strength = level as u8);
            }
            Command::Time(typed) => {
                let time = number(typed, u32::MAX)?;
                return self.change_settings(|settings| settings.move_time_ms = time.into());
            }
            Command::Seat { player, sitter } => self.seats.give(self.game.rules(), player, sitter)?,
            Command::Load(file) => {
                let game = self.storage.load(&file, &self.game)?;
                self.switch_to(game, "Loaded")?;
            }
            Command::Resume(typed) => {
                let number = typed.map(|typed| number(typed, u32::MAX)).transpose()?;
                let (game, seats) = self.storage.resume(number.map(|number| number as usize), &self.game)?;
                self.seats.restore(game.rules(), &seats);
                self.switch_to(game, "Resumed")?;
                self.is_begun = true;
            }
            Command::New => {
                self.start(Game::with_engine(self.game.rules().clone(), self.storage.replay_options.engine)?)?
            }
        }
        self.go_on()
    }

    fn change_settings(&mut self, change: impl Fn(&mut Settings)) -> Result<()> {
        self.storage.folder.change_settings(&mut self.seats.settings, change)
    }

    /// Plays the steps that need no person, then shows the position.
    fn go_on(&mut self) -> Result<()> {
        self.listed.clear();
        let played = self.play_unattended();
        self.autosave();
        played
    }

    fn autosave(&mut self) {
        let is_human = |player| self.seats.is_human(self.game.rules(), player);
        if self.is_begun || !self.game.rules().sides().any(is_human) {
            self.storage.keep(&self.game, is_human);
        }
    }

    fn play_unattended(&mut self) -> Result<()> {
        for _ in 0..UNATTENDED_STEPS {
            let moves = self.game.legal_moves();
            if moves.is_empty() || self.has_choice() {
                self.show()?;
                // A few moves are often odd ones, which nobody would think to type.
                return if (1..=FEW_MOVES).contains(&moves.len()) {
                    self.list(moves.to_vec(), false)
                } else {
                    Ok(())
                };
            }
            match self.seats.sitter(self.game.rules(), self.game.to_move()) {
                Sitter::Computer => {
                    // Ctrl-C ends the program while the computer thinks.
                    self.autosave();
                    self.play_by_computer()?;
                }
                Sitter::Human | Sitter::Random => self.play_at_random()?,
            }
        }
        self.show()?;
        output::line(format_args!(
            "Paused after {} steps. `go` or `random` goes on.",
            grouped(UNATTENDED_STEPS)
        ))
    }

    /// Whether a person is to move, and can do something other than pass.
    fn has_choice(&self) -> bool {
        self.seats.is_human(self.game.rules(), self.game.to_move())
            && !self.game.legal_moves().iter().all(Move::is_pass)
    }

    fn enter(&mut self, typed: &str) -> Result<()> {
        let number =
            typed.strip_prefix('#').unwrap_or(typed).parse::<usize>().ok().and_then(|n| n.checked_sub(1));
        if self.game.rules().options.selection_screen {
            let targets = selection_screen::targets(&self.game);
            let target = number
                .and_then(|index| targets.get(index))
                .ok_or_else(|| Error::usage("choose a game by its number"))?;
            let game = Game::with_engine(
                selection_screen::open(self.game.rules(), target)?,
                self.storage.replay_options.engine,
            )?;
            output::line(game.rules().presentation.translated(game.rules().title()))?;
            self.start(game)?;
            return self.go_on();
        }
        // A list that nobody asked for must not take over the name of a square.
        let is_square = !self.is_list_asked_for && self.game.rules().names.squares.get(typed).is_some();
        let meanings = match number.filter(|_| !is_square).and_then(|index| self.listed.get(index)) {
            Some(step) => vec![step.clone()],
            None => meanings(&self.game, typed),
        };
        match &meanings[..] {
            [] => Err(self.not_understood(typed)),
            [step] => {
                self.play(step.clone(), "")?;
                self.is_begun = true;
                self.go_on()
            }
            _ => output::line("Which one?").and_then(|()| self.list(meanings, true)),
        }
    }

    fn not_understood(&self, typed: &str) -> Error {
        let word = typed.split(' ').next().unwrap_or(typed);
        if command::WORDS.contains(&word) {
            return Error::usage(format!("`{word}` is not used like that")).hint("`help` lists the commands");
        }
        let texts: Vec<_> = self.game.legal_moves().iter().map(|step| self.text(step)).collect();
        let advice = did_you_mean(word, command::WORDS).unwrap_or_else(|| {
            match nearest_moves(typed, &texts).first() {
                None => "the game is over: `undo`, `new`, `save FILE` or `quit`".into(),
                Some(near) if typed.contains(' ') => {
                    format!("the nearest is `{near}`, and `moves` lists them all")
                }
                Some(_) => "`moves` lists the legal ones, and `help` the commands".into(),
            }
        });
        Error::new(ErrorKind::IllegalMove, format!("`{}` is not a legal move", shortened(typed)))
            .advice(advice)
    }

    fn play_at_random(&mut self) -> Result<()> {
        let step = self.seats.pick_at_random(&self.game).ok_or_else(no_move)?;
        self.play(step, "")
    }

    fn play_by_computer(&mut self) -> Result<()> {
        let thought = self.seats.think(&self.game).ok_or_else(no_move)?;
        self.play(thought.line[0].clone(), &remark(&thought))
    }

    fn hint(&mut self) -> Result<()> {
        let thought = self.seats.think(&self.game).ok_or_else(no_move)?;
        output::line(format_args!("Try {}{}", self.text(&thought.line[0]), remark(&thought)))
    }

    fn play(&mut self, step: Move, remark: &str) -> Result<()> {
        let announcement =
            format!("{}: {}{remark}", self.shown(self.game.player_to_move()), self.text(&step));
        self.game.play(step)?;
        output::line(announcement)
    }

    /// Goes back to the last choice that a person made.
    fn undo(&mut self) -> Result<()> {
        let unchanged = self.game.clone();
        while self.game.undo().is_some() {
            if self.has_choice() {
                return Ok(());
            }
        }
        self.game = unchanged;
        Err(Error::usage("there is no move of yours to take back"))
    }

    fn start(&mut self, game: Game) -> Result<()> {
        self.storage.begin(&game);
        (self.game, self.is_begun) = (game, false);
        self.storage.offer_to_resume(&self.game)
    }

    fn switch_to(&mut self, game: Game, verb: &str) -> Result<()> {
        (self.game, self.is_begun) = (game, false);
        output::line(format_args!("{verb} a game of {}.", self.shown(self.game.rules().title())))
    }

    fn list(&mut self, mut moves: Vec<Move>, is_asked_for: bool) -> Result<()> {
        moves.sort_by_cached_key(|step| self.text(step));
        let texts: Vec<_> = moves.iter().map(|step| self.text(step)).collect();
        let entries = moves.iter().zip(&texts).enumerate().map(|(index, (step, text))| {
            // Moves that look alike are told apart by what they do out of sight.
            let has_twin = texts.get(index + 1) == Some(text) || texts[..index].last() == Some(text);
            let text = if has_twin { &self.game.notation(step) } else { text };
            format!("{:>4}  {text}", index + 1)
        });
        output::line(output::in_columns(&entries.collect::<Vec<_>>()))?;
        (self.listed, self.is_list_asked_for) = (moves, is_asked_for);
        Ok(())
    }

    fn show(&self) -> Result<()> {
        if !self.game.rules().options.selection_screen {
            let diagram = Diagram::new(self.game.rules(), self.game.position(), self.game.legal_moves());
            output::line(format_args!("\n{}\n", diagram.text()))?;
        }
        self.show_status()
    }

    fn show_status(&self) -> Result<()> {
        if self.game.rules().options.selection_screen {
            for (index, target) in selection_screen::targets(&self.game).iter().enumerate() {
                output::line(format_args!("{:>4}  {}", index + 1, selection_screen::label(target)))?;
            }
            return output::line("Choose a game by its number.");
        }
        let player = self.shown(self.game.player_to_move());
        output::line(match self.game.outcome() {
            None if self.game.position().chain.is_some() => {
                let may_stop = self.game.legal_moves().iter().any(Move::is_pass);
                format!(
                    "{player} moves the same piece again{}.",
                    if may_stop { ", or stops with `pass`" } else { "" }
                )
            }
            None => format!("{player} to move{}.", if self.game.is_in_check()? { ", in check" } else { "" }),
            Some(Outcome::Win(winner)) => format!("Game over: {} wins.", self.shown(winner)),
            Some(Outcome::Loss(loser)) => format!("Game over: {} loses.", self.shown(loser)),
            Some(Outcome::Draw) => "Game over: a draw.".into(),
        })
    }

    fn show_history(&self) -> Result<()> {
        let rules = self.game.rules();
        self.game.numbered_history().try_for_each(|(number, position, event)| match event {
            Event::Step(step) => {
                let player = self.shown(&rules.names.players[rules.turns[position.turn].player]);
                output::line(format_args!("{number}. {player}: {}", shown_text(rules, position, step)))
            }
            Event::Edits(_) => output::line("(the board is edited)"),
        })
    }

    fn text(&self, step: &Move) -> String {
        shown_text(self.game.rules(), self.game.position(), step)
    }

    fn shown<'a>(&'a self, name: &'a str) -> &'a str {
        self.game.rules().presentation.translated(name)
    }
}

fn no_move() -> Error {
    Error::usage("there is no move to play")
}

fn remark(thought: &SearchResult) -> String {
    match thought.score {
        Score::Unknown => String::new(),
        score => format!("   ({score}, depth {})", thought.depth),
    }
}

fn number(typed: &str, most: u32) -> Result<u32> {
    let number = typed.parse().ok().filter(|number| (1..=most).contains(number));
    number.ok_or_else(|| {
        Error::usage(format!("`{}` is no number from 1 to {}", shortened(typed), grouped(most)))
    })
}
