//! Play in a browser: a server on the loopback address, which holds the game and serves the page.
//!
//! The page sends [`Command`](command::Command)s, and draws the [`Snapshot`](snapshot::Snapshot) that
//! follows each change. It knows no rules.

mod autoplay;
mod command;
mod desk;
mod editor;
mod guard;
mod host;
mod keeper;
mod library;
mod media;
mod page;
mod picture;
mod routes;
mod saves;
mod seats;
mod sitting;
mod snapshot;
mod timeline;
mod view;

use std::{
    net::{Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
    thread,
};

use zrf::{Error, Game, Result, source::Location};

use self::{desk::AppState, guard::Address, host::Host, library::Library};
pub(crate) use self::{
    desk::Setup,
    seats::{Seat, SeatPlan},
};

const SECRET_BYTES: usize = 16;

/// What the page shows first.
#[derive(Default)]
pub(crate) struct Start {
    /// Without a game, it is the library.
    pub game: Option<Game>,
    /// Who sat where, by the letters of the saved game that `game` comes from.
    pub saved_seats: Option<String>,
    /// A folder or zip whose games the library lists.
    pub shelf: Option<Location>,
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
            std::io::Result::Ok(Self { address: listener.local_addr()?, listener, secret })
        };
        bind().map_err(|cause| {
            Error::io(format!("cannot listen on port {port}: {cause}")).hint("--port 0 picks a free one")
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}/{}/", self.address, self.secret)
    }

    /// Serves until the process ends. Each thread that handles rules gets a stack of `stack_bytes`.
    pub fn run(self, start: Start, setup: Setup, stack_bytes: usize) -> Result<()> {
        let library = Library::new(setup.folder.clone());
        let mut desk = AppState::new(setup);
        if let Some(game) = start.game {
            desk.sit_down(game, start.saved_seats.as_deref(), None)?;
        }
        let host = Arc::new(Host::new(desk, library));
        let in_background = |work: Box<dyn FnOnce(&Host) + Send>| {
            let host = host.clone();
            thread::Builder::new().stack_size(stack_bytes).spawn(move || work(&host))
        };
        let serve = || {
            in_background(Box::new(|host| host.library.stock(start.shelf)))?;
            in_background(Box::new(autoplay::run))?;
            let mut runtime = tokio::runtime::Builder::new_current_thread();
            runtime.enable_all().thread_stack_size(stack_bytes).build()?.block_on(async {
                let listener = tokio::net::TcpListener::from_std(self.listener)?;
                let address = Address { port: self.address.port(), secret: self.secret };
                axum::serve(listener, routes::router(host.clone(), address)).await
            })
        };
        serve().map_err(|cause| Error::io(format!("cannot serve the page: {cause}")))
    }
}
