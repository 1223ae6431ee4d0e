//! `zrf lsp`: a language server, on standard input and output.

mod client;
mod completion;
mod diagnostics;
mod documents;
mod outline;
mod positions;
mod queries;
mod server;
mod transport;

use std::{io, mem, sync::mpsc, thread};

use clap::Args;
use lsp_server::Message;
use lsp_types::notification::{Exit, Notification as _};
use zrf::{Error, Result};

use self::server::Server;
use super::{STACK_BYTES, Status, selection::Assets};

/// Run as a language server, for an editor
///
/// It gives diagnostics as you type, go to definition, hover with a macro's expansion, completion and formatting.
#[derive(Args)]
pub(super) struct Lsp {
    /// Does nothing, and is there because some editors pass it
    #[arg(long, hide = true)]
    stdio: bool,

    #[command(flatten)]
    assets: Assets,
}

impl Lsp {
    pub fn run(self) -> Result<Status> {
        let assets = self.assets.open()?;
        let (changes, received) = mpsc::channel();
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || diagnostics::publish_on_change(&received, assets.as_ref()))
            .map_err(|cause| Error::io(format!("cannot start a thread: {cause}")))?;
        let mut server = Server::new(changes);
        while let Some(message) = transport::receive()? {
            match message {
                Message::Notification(notification) if notification.method == Exit::METHOD => break,
                Message::Notification(notification) => server.handle_notification(notification),
                Message::Request(request) => transport::send(server.handle_request(request)),
                Message::Response(_) => {}
            }
        }
        // The other thread may be sending diagnostics. The lock is never released, so no message is cut off by the exit.
        mem::forget(io::stdout().lock());
        Ok(if server.has_shut_down() { Status::Yes } else { Status::No })
    }
}
