//! Computer against computer, and what the games say of the rules.

mod json;
mod plots;
mod record;
mod regression;
mod report;
mod statistics;
mod summary;
mod text;

use std::{
    path::PathBuf,
    sync::atomic::{AtomicU32, Ordering},
    time::Duration,
};

use clap::{Args, value_parser};
use zrf::{
    Error, Game, Result,
    search::{Computer, Method},
    source::make_folder,
    wording::{counted, shortened},
};

use self::{
    record::{GameRecord, MatchSettings},
    summary::Summary,
};
use super::{
    Status, interrupt, output,
    overwrite::{Force, OutputFiles},
    progress,
    selection::{PositionArgs, Threads, check_playable},
};

/// Let the computer play itself, and report on balance, length and piece values
#[derive(Args)]
pub(super) struct Playtest {
    #[command(flatten)]
    position: PositionArgs,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,

    /// The players, who change seats with each game [default: `auto` for each seat]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = crate::cli::values::method())]
    players: Vec<Method>,

    /// The time for each move
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = value_parser!(u32).range(1..))]
    move_time: u32,

    /// Call a game a draw when the sides have made this many moves between them
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    max_moves: u32,

    /// Play this many moves at random first, to vary the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    opening: u32,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Write one HTML page with the figures and their plots
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Save each game in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    #[command(flatten)]
    force: Force,

    /// The seed of the dice and of the players' random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    threads: Threads,
}

impl Playtest {
    pub fn run(self) -> Result<Status> {
        let start = self.position.game()?;
        let settings = self.settings(&start)?;
        self.prepare_output()?;
        let computer = Computer::new(start.rules().ir().clone(), Method::Auto, self.seed);
        let records = self.play_all(&start, &computer, &settings)?;
        let is_whole = records.len() == self.games as usize;
        if !is_whole {
            output::note(format_args!("Interrupted after {}.", counted(records.len(), "game")));
        }
        if records.is_empty() {
            return Ok(Status::Undecided);
        }
        let summary = Summary::new(start.rules(), &computer, &settings, &records);
        if self.json { output::line(json::json(&summary)) } else { output::line(text::text(&summary)) }?;
        if let Some(path) = &self.report {
            self.files()
                .write(path, report::page(&summary).as_bytes(), |line| format!("<!-- {line} -->\n"))?;
        }
        Ok(if is_whole { Status::Yes } else { Status::Undecided })
    }

    fn settings(&self, start: &Game) -> Result<MatchSettings> {
        check_playable(start)?;
        let (title, seats) = (shortened(start.rules().title()), start.rules().rivals().count());
        if let Some(outcome) = start.outcome() {
            return Err(Error::usage(format!("the game is over before it starts: {outcome}")));
        }
        if seats == 0 || self.players.len() > seats.max(2) {
            let given = counted(self.players.len(), "player");
            return Err(Error::usage(format!(
                "`{title}` has {}, and --players names {given}",
                counted(seats, "seat")
            )));
        }
        let players = match self.players[..] {
            [] => vec![Method::Auto; seats],
            [only] => vec![only; seats],
            _ => self.players.clone(),
        };
        let move_time = Duration::from_millis(self.move_time.into());
        Ok(MatchSettings {
            players,
            move_time,
            max_moves: self.max_moves,
            opening: self.opening,
            seed: self.seed,
        })
    }

    fn prepare_output(&self) -> Result<()> {
        (0..self.games)
            .filter_map(|number| self.save_path(number))
            .try_for_each(|path| self.files().check(&path))?;
        self.save.as_deref().map_or(Ok(()), make_folder)?;
        let Some(path) = &self.report else { return Ok(()) };
        if ["zrf", "zsg", "zip"]
            .iter()
            .any(|kind| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind)))
        {
            return Err(
                Error::usage(format!("{} is no name for a report", path.display())).hint("a report is HTML")
            );
        }
        self.files().check_with_folder(path)
    }

    fn files(&self) -> OutputFiles {
        self.force.for_command("playtest")
    }

    fn save_path(&self, number: u32) -> Option<PathBuf> {
        Some(self.save.as_ref()?.join(format!(
            "{:0width$}.zsg",
            number + 1,
            width = self.games.to_string().len()
        )))
    }

    fn play_all(
        &self,
        start: &Game,
        computer: &Computer,
        settings: &MatchSettings,
    ) -> Result<Vec<GameRecord>> {
        let (bar, next) = (progress::bar(self.games.into()), AtomicU32::new(0));
        interrupt::catch();
        bar.set_message("games");
        bar.tick();
        let play = |number: u32| {
            let path = self.save_path(number);
            let Some((record, game)) = GameRecord::play(start, computer, settings, number, path.is_some())?
            else {
                return Ok(None);
            };
            path.zip(game).map_or(Ok(()), |(path, game)| self.files().save(&path, &game, false))?;
            Ok::<_, Error>(Some(record))
        };
        let batches = self.threads.on_each(|| {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let records = numbers
                .take_while(|&number| number < self.games)
                .map_while(|number| play(number).transpose())
                .inspect(|_| bar.inc(1));
            // A fault stops the other threads too.
            records.collect::<Result<Vec<_>>>().inspect_err(|_| next.store(self.games, Ordering::Relaxed))
        })?;
        let mut records: Vec<_> = batches.into_iter().flatten().collect();
        records.sort_by_key(|record| record.number);
        Ok(records)
    }
}
