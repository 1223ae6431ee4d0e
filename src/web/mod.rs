//! Play in a browser: a server on the loopback address, which holds the game and serves the page.
//!
//! The page knows no rules. It sends [commands](protocol::Command), and long-polls for the
//! [snapshot](snapshot::Snapshot) that follows each change. [`routes`] handles the requests, and the [`autoplay`] thread
//! plays the steps that need no human. Both change the [`AppState`] behind one lock.

mod app_state;
mod autoplay;
mod autosave;
mod editor;
mod guard;
mod library;
mod media;
mod open_game;
mod picture;
mod protocol;
mod routes;
mod saves;
mod seats;
mod shared;
mod snapshot;
mod static_files;
mod view;

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
    thread,
};

use zrf::{Error, Game, Result, source::Location};

use self::{app_state::AppState, guard::Address, library::Library, shared::Shared};
pub(crate) use self::{app_state::ServerOptions, seats::SeatAssignment};

const SECRET_BYTES: usize = 16;

/// What the page shows first.
#[derive(Default)]
pub(crate) struct StartPage {
    /// Without a game, the page shows the library.
    pub game: Option<Game>,
    /// The seats of the saved game that `game` comes from.
    pub seat_letters: Option<String>,
    /// A folder or zip whose games the library lists.
    pub collection: Option<Location>,
}

pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
    secret: String,
}

impl Server {
    /// Port 0 is any free one.
    pub fn bind(port: u16) -> Result<Self> {
        let mut random = [0; SECRET_BYTES];
        getrandom::fill(&mut random).map_err(|cause| Error::io(format!("cannot make a secret: {cause}")))?;
        let secret = random.iter().map(|byte| format!("{byte:02x}")).collect();
        let bind = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            io::Result::Ok(Self { address: listener.local_addr()?, listener, secret })
        };
        bind().map_err(|cause| {
            Error::io(format!("cannot listen on port {port}: {cause}")).hint("--port 0 picks a free one")
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}/{}/", self.address, self.secret)
    }

    /// Serves until the process ends. Each thread that runs rules gets a stack of `stack_bytes`.
    pub fn run(self, start: StartPage, options: ServerOptions, stack_bytes: usize) -> Result<()> {
        let library = Library::new(options.folder.clone());
        let mut state = AppState::new(options);
        if let Some(game) = start.game {
            state.open_game(game, start.seat_letters.as_deref(), None)?;
        }
        self.serve(Arc::new(Shared::new(state, library)), start.collection, stack_bytes)
            .map_err(|cause| Error::io(format!("cannot serve the page: {cause}")))
    }

    fn serve(self, shared: Arc<Shared>, collection: Option<Location>, stack_bytes: usize) -> io::Result<()> {
        let (for_scan, for_autoplay) = (shared.clone(), shared.clone());
        thread::Builder::new().stack_size(stack_bytes).spawn(move || for_scan.library.scan(collection))?;
        thread::Builder::new().stack_size(stack_bytes).spawn(move || autoplay::run(&for_autoplay))?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().thread_stack_size(stack_bytes).build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let address = Address { port: self.address.port(), secret: self.secret };
            axum::serve(listener, routes::router(shared, address)).await
        })
    }
}
