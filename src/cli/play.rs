//! `zrf play`: starts a game in the terminal, or the server of the browser page.

use std::{
    net::{IpAddr, SocketAddr},
    path::{Path, PathBuf},
};

use clap::{Args, value_parser};
use zrf::{
    Catalog, Error, Result,
    app::{
        AppOptions, SeatAssignment,
        user_data::{DataFolder, GameClock, Settings},
    },
    search::STRONGEST,
    session::Seat,
    source::Location,
};

use super::{
    STACK_BYTES, Status, clock,
    data_folder::data_folder,
    output,
    selection::{self, Choice, PositionArgs, RulesArgs},
    terminal::{Repl, Storage},
};
use crate::server::{Server, StartPage};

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

    /// If RULES is a saved game, the rules to use instead of those that it names
    #[arg(long = "rules", value_name = "RULES", requires = "rules", conflicts_with = "from")]
    rules_of_save: Option<PathBuf>,

    /// Start from a position, in a game that converts
    #[arg(long, conflicts_with = "from", requires = "rules")]
    fen: Option<String>,

    #[command(flatten)]
    replay: super::selection::ReplayArgs,

    /// Play in the terminal
    #[arg(long, requires = "rules", conflicts_with_all = ["port", "no_open", "listen"])]
    terminal: bool,

    /// Give a seat to the computer: a player's name, or `all`. May be repeated
    #[arg(long, value_name = "PLAYER")]
    computer: Vec<String>,

    /// Give a seat to the random mover: a player's name, or `all`. May be repeated
    #[arg(long, value_name = "PLAYER")]
    random: Vec<String>,

    /// How well the computer plays, from 1 to 10 [default: as last set, or 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(STRONGEST)))]
    strength: Option<u8>,

    /// How long the computer thinks about a move, in milliseconds [default: as last set, or 1000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    move_time: Option<u64>,

    /// Play with clocks: minutes for the game, and seconds added for each move, as in 5+3
    #[arg(long, value_name = "M+S", value_parser = clock::game_clock, conflicts_with = "move_time")]
    clock: Option<GameClock>,

    /// Make the random moves repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The page's port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,

    /// Play over a network, with a secret link for each seat: an IP address of this machine or 0.0.0.0, and a port or none
    #[arg(long, value_name = "ADDR", value_parser = listen_address)]
    listen: Option<SocketAddr>,

    /// Print the page's address, but open no browser
    #[arg(long)]
    no_open: bool,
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
            rules_of_save: self.rules_of_save.clone(),
            fen: self.fen.clone(),
            replay: self.replay,
        })
    }

    /// The stored settings, with those that the flags override for this run.
    fn settings(&self, folder: &DataFolder) -> Settings {
        let stored = folder.settings();
        let strength = self.strength.unwrap_or(stored.strength);
        // The terminal shows no ticking clock, so it has one only on request.
        let clock = self.clock.or(stored.clock.filter(|_| self.move_time.is_none() && !self.terminal));
        Settings { strength, move_time_ms: self.move_time.unwrap_or(stored.move_time_ms), clock, ..stored }
    }

    fn seat_assignments(&self) -> Vec<SeatAssignment> {
        let computer = self.computer.iter().map(|player| (player, Seat::Computer));
        let random = self.random.iter().map(|player| (player, Seat::Random));
        computer.chain(random).map(|(player, seat)| SeatAssignment { player: player.clone(), seat }).collect()
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }

    fn in_terminal(&self, position: &PositionArgs) -> Result<()> {
        let (game, folder) = (position.game()?, data_folder());
        let settings = self.settings(&folder);
        let storage = Storage::new(folder, self.choice.assets.open()?, self.replay.options());
        let mut repl = Repl::new(game, self.seed(), settings, storage)?;
        for SeatAssignment { player, seat } in self.seat_assignments() {
            repl.assign_seat(&player, seat)?;
        }
        repl.run()
    }

    fn in_browser(&self, position: Option<&PositionArgs>) -> Result<()> {
        let start = match position {
            Some(position) => start_page(position)?,
            None if self.choice.is_made() => return Err(Error::usage("--file and --variant need RULES")),
            None => StartPage::default(),
        };
        let mut options = self.app_options()?;
        // A misspelt player is an error only here. A game that is opened later may have other players.
        if let Some(game) = &start.game {
            for assignment in &options.seats {
                selection::sides(game.rules(), &assignment.player)?;
            }
        }
        let port = self.listen.map(|address| address.port()).filter(|&port| port != 0).unwrap_or(self.port);
        let server = Server::bind(self.listen.map(|address| address.ip()), port)?;
        options.links = server.links();
        output::line(server.url())?;
        print_links(&start, &options)?;
        if !self.no_open && open_browser(&server.url(), &options.folder).is_err() {
            output::note("No browser could be started.");
        }
        output::note(
            "Open that address in a browser, and keep it to yourself. Games save themselves. Ctrl-C ends this.",
        );
        server.run(start, options, STACK_BYTES)
    }

    fn app_options(&self) -> Result<AppOptions> {
        let folder = data_folder();
        Ok(AppOptions {
            links: Vec::new(),
            seats: self.seat_assignments(),
            settings: self.settings(&folder),
            folder,
            seed: self.seed(),
            replay_options: self.replay.options(),
            assets: self.choice.assets.open()?,
        })
    }
}

fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    let without_port = || text.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, 0));
    text.parse()
        .or_else(|_| without_port())
        .map_err(|_| "it is an IP address, as in 0.0.0.0 or 192.168.1.5:8000")
}

/// A line for each seat that is left to a person. The host's page has the links for any later game.
fn print_links(start: &StartPage, options: &AppOptions) -> Result<()> {
    if options.links.is_empty() {
        return Ok(());
    }
    if let Some(rules) = start.game.as_ref().map(|game| game.rules()) {
        for (side, link) in rules.contestants().zip(&options.links) {
            if !options.seats.iter().any(|assignment| rules.is_named(side, &assignment.player)) {
                output::line(format_args!(
                    "{}: {link}",
                    rules.presentation.player_label(&rules.names, side)
                ))?;
            }
        }
    }
    output::note("Send each player the link for their seat. The traffic is not encrypted.");
    Ok(())
}

/// Other users can read a command line, and the URL holds a secret. So the browser gets a private file that redirects to it.
fn open_browser(url: &str, folder: &DataFolder) -> Result<()> {
    let page = format!(
        "<!doctype html>\n<meta http-equiv=\"refresh\" content=\"0; url={url}\">\n<a href=\"{url}\">zrf</a>\n"
    );
    let file = Path::new("launch/page.html");
    folder.0.write(file, page.as_bytes())?;
    open::that_detached(folder.0.full_path(file)?).map_err(|cause| Error::io(cause.to_string()))
}

/// A folder opens as a library, and so does a zip of several games, unless one of them is asked for.
fn start_page(position: &PositionArgs) -> Result<StartPage> {
    let choice = &position.rules.choice;
    let collection = Some(choice.assets.locate(&position.rules.rules)?).filter(Location::is_folder);
    let names_one_game = position.from.is_some() || position.fen.is_some() || choice.is_made();
    if !names_one_game && let Some(folder) = &collection {
        let catalog = Catalog::of(folder.clone());
        let has_definitions = !catalog.definitions().is_empty();
        if !has_definitions && folder.files_below(&["zrf", "zip"]).is_empty() {
            return Err(catalog.empty());
        }
        let has_only_definitions = has_definitions && folder.files_below(&["zrf"]).is_empty();
        if folder.is_on_disk() || has_only_definitions || catalog.main()?.is_none() {
            return Ok(StartPage { collection, ..StartPage::default() });
        }
    }
    let game = Some(position.game()?);
    let saved = position.save().map(|save| choice.open_save(save)).transpose()?;
    Ok(StartPage { game, seat_letters: saved.map(|saved| saved.seats), collection })
}
