use std::{path::PathBuf, time::Duration};

use clap::{Args, value_parser};

use super::{
    STACK_BYTES, Status, output,
    selection::{self, Assets, Choice, PositionArgs, RulesArgs},
    terminal::{Seats, Session, Sitter},
};
use crate::{
    diagnostic::{Error, Result},
    notation::{Manner, SavedGame},
    search::STRONGEST,
    source::Location,
    syntax::Catalog,
    web::{Seat, SeatPlan, Server, Setup, Start},
};

/// Play a game, in the browser or in the terminal
#[derive(Args)]
pub(super) struct Play {
    /// A rule file (.zrf), a package (.zip), a folder of games or a saved game (.zsg) [default: the samples]
    rules: Option<PathBuf>,

    #[command(flatten)]
    choice: Choice,

    /// Start from the end of a saved game
    #[arg(long, value_name = "SAVE.zsg")]
    from: Option<PathBuf>,

    /// Start from a position, in a game that converts
    #[arg(long, conflicts_with = "from", requires = "rules")]
    fen: Option<String>,

    #[command(flatten)]
    manner: Manner,

    /// Play in the terminal
    #[arg(long, requires = "rules", conflicts_with_all = ["port", "no_open"])]
    terminal: bool,

    /// Give a seat to the computer: a player's name, or `all`. May be repeated
    #[arg(long, value_name = "PLAYER")]
    computer: Vec<String>,

    /// Give a seat to the random mover: a player's name, or `all`. May be repeated
    #[arg(long, value_name = "PLAYER")]
    random: Vec<String>,

    /// How well the computer plays, from 1 to 10
    #[arg(long, value_name = "N", default_value_t = STRONGEST, value_parser = value_parser!(u8).range(1..=i64::from(STRONGEST)))]
    strength: u8,

    /// How long the computer thinks about a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1_000, value_parser = value_parser!(u64).range(1..))]
    move_time: u64,

    /// Make the random moves repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The page's port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,

    /// Print the page's address, but open no browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    assets: Assets,
}

impl Play {
    pub fn run(self) -> Result<Status> {
        match self.position() {
            Some(position) if self.terminal => self.in_terminal(&position),
            position => self.in_browser(position.as_ref()),
        }
        .map(|()| Status::Yes)
    }

    fn position(&self) -> Option<PositionArgs> {
        // A saved game names its own rules.
        let rules = self.rules.clone().or(self.from.clone())?;
        let from = self.from.clone().filter(|_| self.rules.is_some());
        Some(PositionArgs {
            rules: RulesArgs { rules, choice: self.choice.clone() },
            from,
            fen: self.fen.clone(),
            manner: self.manner,
        })
    }

    fn in_terminal(&self, position: &PositionArgs) -> Result<()> {
        let (game, mut seats) =
            (position.game()?, Seats::new(self.strength, Duration::from_millis(self.move_time), self.seed));
        for (players, sitter) in [(&self.computer, Sitter::Computer), (&self.random, Sitter::Random)] {
            players.iter().try_for_each(|player| seats.give(game.rules(), player, sitter))?;
        }
        Session::new(game, seats, self.manner).run()
    }

    fn in_browser(&self, position: Option<&PositionArgs>) -> Result<()> {
        let start = match position {
            Some(position) => start(position)?,
            None if self.choice.is_made() => return Err(Error::usage("--file and --variant need RULES")),
            None => Start::default(),
        };
        let setup = self.setup()?;
        if let Some(game) = &start.game {
            setup
                .seats
                .0
                .iter()
                .try_for_each(|(typed, _)| selection::sides(game.rules(), typed).map(drop))?;
        }
        let server = Server::bind(self.port)?;
        output::line(server.url())?;
        if !self.no_open && open::that_detached(server.url()).is_err() {
            output::note("No browser could be started. Open that address in one.");
        }
        output::note("The game lasts as long as this program runs. Ctrl-C ends it.");
        server.run(start, setup, STACK_BYTES)
    }

    fn setup(&self) -> Result<Setup> {
        let given =
            |players: &[String], seat| players.iter().map(|typed| (typed.clone(), seat)).collect::<Vec<_>>();
        Ok(Setup {
            seats: SeatPlan(
                [given(&self.computer, Seat::Computer), given(&self.random, Seat::Random)].concat(),
            ),
            strength: self.strength,
            move_time: Duration::from_millis(self.move_time),
            seed: self.seed,
            manner: self.manner,
            assets: self.assets.open()?,
        })
    }
}

/// A folder opens as a library, and so does a zip of several games, unless one of them is asked for.
fn start(position: &PositionArgs) -> Result<Start> {
    let shelf = Some(Location::open(&position.rules.rules)?).filter(Location::is_folder);
    if let Some(shelf) = shelf
        .as_ref()
        .filter(|_| position.from.is_none() && position.fen.is_none() && !position.rules.choice.is_made())
    {
        let catalog = Catalog::of(shelf.clone());
        if shelf.files_below(&["zrf", "zip"]).is_empty() {
            return Err(catalog.empty());
        }
        if shelf.is_on_disk() || catalog.main()?.is_none() {
            return Ok(Start { shelf: Some(shelf.clone()), ..Start::default() });
        }
    }
    let game = Some(position.game()?);
    let saved = position.save().map(SavedGame::open).transpose()?;
    Ok(Start { game, saved_seats: saved.map(|saved| saved.seats), shelf })
}
