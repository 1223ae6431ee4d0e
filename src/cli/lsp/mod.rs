//! A language server, on standard input and output.

mod client;
mod completion;
mod diagnostics;
mod documents;
mod outline;
mod positions;
mod queries;

use std::{io, sync::mpsc, thread};

use clap::Args;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use zrf::{
    Error, Result,
    internals::{
        definition::formats::Format,
        syntax::{Family, formatted},
    },
    source::{tidy, without_end_mark},
};

use self::{client::Client, diagnostics::Change, documents::Documents, queries::Query};
use super::{STACK_BYTES, Status, output, selection::Assets};

/// The protocol's number for sending the whole text at each change.
const FULL_SYNC: u8 = 1;
const OFFERED: [&str; 4] =
    ["textDocument/definition", "textDocument/hover", "textDocument/completion", "textDocument/formatting"];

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    New,
    Running,
    ShutDown,
}

struct Server {
    stage: Stage,
    documents: Documents,
    changes: mpsc::Sender<Change>,
    client: Client,
}

impl Lsp {
    pub fn run(self) -> Result<Status> {
        let (assets, (changes, received)) = (self.assets.open()?, mpsc::channel());
        let checker = thread::Builder::new().stack_size(STACK_BYTES);
        (checker.spawn(move || diagnostics::follow(&received, assets.as_ref())))
            .map_err(|cause| Error::io(format!("cannot start a thread: {cause}")))?;
        let mut server =
            Server { stage: Stage::New, documents: Documents::default(), changes, client: Client::default() };
        while let Some(message) = receive()? {
            match message {
                Message::Notification(note) if note.method == "exit" => break,
                Message::Notification(note) if server.stage == Stage::Running => _ = server.note(&note),
                Message::Request(request) => send(server.answer(request)),
                Message::Notification(_) | Message::Response(_) => {}
            }
        }
        Ok(if server.stage == Stage::ShutDown { Status::Yes } else { Status::No })
    }
}

/// The next message that can be read. Each of the others is answered with an error.
fn receive() -> Result<Option<Message>> {
    loop {
        match Message::read(&mut io::stdin().lock()) {
            Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                // The library has no answer without an id.
                let error =
                    json!({ "code": ErrorCode::ParseError as i32, "message": "the message cannot be read" });
                let answer = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
                output::bytes(format!("Content-Length: {}\r\n\r\n{answer}", answer.len()).as_bytes())?;
            }
            read => {
                return read.map_err(|cause| Error::io(format!("cannot read the editor's message: {cause}")));
            }
        }
    }
}

/// If the editor has gone, the end of its input ends the server.
fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

impl Server {
    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let refusal =
            |code: ErrorCode, message: &str| Response::new_err(id.clone(), code as i32, message.into());
        let result = match (self.stage, &*method) {
            (Stage::New, "initialize") => Some(self.initialize(&params)),
            (Stage::New, _) => return refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first"),
            (Stage::ShutDown, _) => return refusal(ErrorCode::InvalidRequest, "the server has shut down"),
            (_, "initialize") => return refusal(ErrorCode::InvalidRequest, "the server is running already"),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                None
            }
            _ if OFFERED.contains(&&*method) && !params["textDocument"]["uri"].is_string() => {
                return refusal(ErrorCode::InvalidParams, "no document is named");
            }
            (_, "textDocument/definition") => self.ask(&params, |query| query.definition()),
            (_, "textDocument/hover") => self.ask(&params, |query| query.hover(self.client.prefers_markdown)),
            (_, "textDocument/completion") => self.ask(&params, |query| query.completion()),
            (_, "textDocument/formatting") => self.formatting(&params),
            _ => return refusal(ErrorCode::MethodNotFound, "the server does not offer this"),
        };
        Response::new_ok(id, result)
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.client = Client::of(&params["capabilities"]);
        self.stage = Stage::Running;
        json!({
            "serverInfo": { "name": "zrf", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": FULL_SYNC, "save": true },
                "definitionProvider": true,
                "hoverProvider": true,
                "completionProvider": { "triggerCharacters": ["("] },
                "documentFormattingProvider": true,
            },
        })
    }

    fn note(&mut self, Notification { method, params }: &Notification) -> Option<()> {
        if method == "workspace/didChangeWatchedFiles" {
            let mut uris = params["changes"].as_array()?.iter().filter_map(|change| change["uri"].as_str());
            return uris.try_for_each(|uri| self.announce(uri));
        }
        let document = &params["textDocument"];
        let (uri, version) = (document["uri"].as_str()?, document["version"].clone());
        match &**method {
            "textDocument/didOpen" => self.documents.set(uri, document["text"].as_str()?, version),
            "textDocument/didChange" => {
                self.documents.set(
                    uri,
                    params["contentChanges"].as_array()?.last()?["text"].as_str()?,
                    version,
                );
            }
            "textDocument/didClose" => _ = self.documents.0.remove(uri),
            "textDocument/didSave" => {}
            _ => return None,
        }
        self.announce(uri)
    }

    fn announce(&self, uri: &str) -> Option<()> {
        self.changes.send((self.documents.clone(), uri.into(), self.client)).ok()
    }

    fn ask(&self, params: &Value, question: impl Fn(&Query) -> Option<Value>) -> Option<Value> {
        let file = self.documents.location(params["textDocument"]["uri"].as_str()?)?;
        question(&Query::new(&self.documents, &Family::of(&file).ok()?, &file, &params["position"])?)
    }

    /// A text that cannot be laid out has a diagnostic that says why.
    fn formatting(&self, params: &Value) -> Option<Value> {
        let uri = params["textDocument"]["uri"].as_str().filter(|uri| Format::of_file(uri).is_none())?;
        let before = without_end_mark(&self.documents.0.get(uri)?.text);
        let (after, lines) = (formatted(uri, before).ok()?, tidy(before));
        let edit = json!({ "range": positions::range(&lines, 0..lines.len()), "newText": after });
        Some((after != before).then_some(edit).into_iter().collect())
    }
}
