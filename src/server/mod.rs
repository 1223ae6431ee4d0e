//! Serves the page to a browser, and runs [the application](zrf::app) behind it.
//!
//! The page long-polls for the snapshot that follows each change. [`routes`] handles the requests, and the [`autoplay`]
//! thread plays the steps that need no human. Both change the state behind one lock.

mod autoplay;
mod guard;
mod routes;
mod shared;
mod static_files;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
    thread,
};

use zrf::{
    Error, Game, Result,
    app::{AppOptions, AppState, Library},
    limits,
    source::Location,
};

use self::{guard::Access, shared::Shared};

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
    access: Access,
}

impl Server {
    /// Port 0 is any free one. With an address to `listen` on, each seat gets a link. Otherwise it listens on loopback.
    pub fn bind(listen: Option<IpAddr>, port: u16) -> Result<Self> {
        let wanted = SocketAddr::new(listen.unwrap_or(Ipv4Addr::LOCALHOST.into()), port);
        let bind = || {
            let listener = TcpListener::bind(wanted)?;
            listener.set_nonblocking(true)?;
            io::Result::Ok((listener.local_addr()?, listener))
        };
        let (address, listener) = bind().map_err(|cause| match cause.kind() {
            io::ErrorKind::AddrNotAvailable => {
                Error::io(format!("cannot listen on {}: {cause}", wanted.ip()))
                    .hint("it must be an address of this machine, or 0.0.0.0 for all of them")
            }
            _ => {
                Error::io(format!("cannot listen on port {port}: {cause}")).hint("--port 0 picks a free one")
            }
        })?;
        let guests = (0..if listen.is_some() { limits::GUESTS } else { 0 }).map(|_| new_secret());
        let access = Access {
            port: address.port(),
            host_secret: new_secret()?,
            guest_secrets: guests.collect::<Result<_>>()?,
        };
        Ok(Self { listener, address, access })
    }

    /// The address of the host's page.
    pub fn url(&self) -> String {
        self.url_at(Ipv4Addr::LOCALHOST.into(), &self.access.host_secret)
    }

    /// The address of each seat's page.
    pub fn links(&self) -> Vec<String> {
        let interfaces = if self.address.ip().is_unspecified() {
            if_addrs::get_if_addrs().unwrap_or_default()
        } else {
            Vec::new()
        };
        let outward =
            interfaces.iter().find(|interface| !interface.is_loopback() && interface.ip().is_ipv4());
        let ip = outward.map_or(Ipv4Addr::LOCALHOST.into(), if_addrs::Interface::ip);
        self.access.guest_secrets.iter().map(|secret| self.url_at(ip, secret)).collect()
    }

    /// `fallback` stands in for an address that means all of the machine's.
    fn url_at(&self, fallback: IpAddr, secret: &str) -> String {
        let ip = if self.address.ip().is_unspecified() { fallback } else { self.address.ip() };
        format!("http://{}/{secret}/", SocketAddr::new(ip, self.address.port()))
    }

    /// Serves until the process ends. Each thread that runs rules gets a stack of `stack_bytes`.
    pub fn run(self, start: StartPage, options: AppOptions, stack_bytes: usize) -> Result<()> {
        let library = Library::new(options.folder.clone(), start.collection, false);
        let mut state = AppState::new(options);
        if let Some(game) = start.game {
            state.open_game(game, start.seat_letters.as_deref(), None)?;
        }
        let shared = Shared::new(state, library, self.access.guest_secrets.len());
        self.serve(shared.into(), stack_bytes)
            .map_err(|cause| Error::io(format!("cannot serve the page: {cause}")))
    }

    fn serve(self, shared: Arc<Shared>, stack_bytes: usize) -> io::Result<()> {
        let (for_scan, for_autoplay) = (shared.clone(), shared.clone());
        thread::Builder::new().stack_size(stack_bytes).spawn(move || for_scan.scan_library())?;
        thread::Builder::new().stack_size(stack_bytes).spawn(move || autoplay::run(&for_autoplay))?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().thread_stack_size(stack_bytes).build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, routes::router(shared, self.access)).await
        })
    }
}

fn new_secret() -> Result<String> {
    let mut random = [0; SECRET_BYTES];
    getrandom::fill(&mut random).map_err(|cause| Error::io(format!("cannot make a secret: {cause}")))?;
    Ok(random.iter().map(|byte| format!("{byte:02x}")).collect())
}
