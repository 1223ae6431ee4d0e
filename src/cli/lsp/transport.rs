//! JSON-RPC messages on standard input and output.

use std::io;

use lsp_server::{ErrorCode, Message};
use serde_json::json;
use zrf::{Error, Result};

use crate::cli::output;

/// The next message that can be parsed. Each of the others is answered with an error.
pub(super) fn receive() -> Result<Option<Message>> {
    loop {
        match Message::read(&mut io::stdin().lock()) {
            Err(cause) if cause.kind() == io::ErrorKind::InvalidData => send_parse_error()?,
            read => {
                return read.map_err(|cause| Error::io(format!("cannot read the editor's message: {cause}")));
            }
        }
    }
}

/// A failure is ignored: if the editor has gone, the end of its input ends the server.
pub(super) fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

/// `lsp_server::Response` cannot have the null id that this answer needs.
fn send_parse_error() -> Result<()> {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": "the message cannot be read" });
    let answer = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    output::bytes(format!("Content-Length: {}\r\n\r\n{answer}", answer.len()).as_bytes())
}
