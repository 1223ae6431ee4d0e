//! The server's life cycle, and the dispatch of requests and notifications.

use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Notification, Request, Response};
use lsp_types::{
    CompletionOptions, HoverProviderCapability, InitializeResult, OneOf, ServerCapabilities, ServerInfo,
    TextDocumentIdentifier, TextDocumentPositionParams, TextDocumentSyncKind, TextDocumentSyncOptions,
    TextEdit, Uri,
    notification::{
        self, DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
        DidSaveTextDocument, Notification as _,
    },
    request::{Completion, Formatting, GotoDefinition, HoverRequest, Initialize, Request as _, Shutdown},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use zrf::{
    formats::Format,
    source::{tidy, without_end_mark},
    syntax::{IncludeTree, format_source},
};

use super::{client::Client, diagnostics::Change, documents::Documents, positions, queries::Query};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Uninitialized,
    Running,
    ShutDown,
}

pub(super) struct Server {
    stage: Stage,
    documents: Documents,
    changes: Sender<Change>,
    client: Client,
}

/// The code and message of an error response.
type Refusal = (ErrorCode, &'static str);

const INVALID_PARAMS: Refusal = (ErrorCode::InvalidParams, "the parameters do not fit the request");

impl Server {
    pub fn new(changes: Sender<Change>) -> Self {
        Self {
            stage: Stage::Uninitialized,
            documents: Documents::default(),
            changes,
            client: Client::default(),
        }
    }

    pub fn has_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    pub fn handle_request(&mut self, Request { id, method, params }: Request) -> Response {
        match self.answer(&method, params) {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message.into()),
        }
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        match (self.stage, method) {
            (Stage::Uninitialized, Initialize::METHOD) => Ok(to_json(self.initialize(params))),
            (Stage::Uninitialized, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` comes first")),
            (Stage::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has shut down")),
            (_, Initialize::METHOD) => Err((ErrorCode::InvalidRequest, "the server is running already")),
            (_, Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, GotoDefinition::METHOD) => self.query(params, &|query| to_json(query.definition())),
            (_, HoverRequest::METHOD) => self.query(params, &|query| to_json(query.hover(self.client))),
            (_, Completion::METHOD) => self.query(params, &|query| to_json(query.completion())),
            (_, Formatting::METHOD) => {
                // The editor's tab size does not apply, so the document is all that is read.
                let document = TextDocumentIdentifier::deserialize(&params["textDocument"]);
                Ok(to_json(self.format(&document.map_err(|_| INVALID_PARAMS)?.uri)))
            }
            _ => Err((ErrorCode::MethodNotFound, "the server does not offer this")),
        }
    }

    fn initialize(&mut self, mut params: Value) -> InitializeResult {
        // Capabilities that cannot be parsed cost the editor some detail, and not the whole server.
        let capabilities = params.get_mut("capabilities").map(Value::take).unwrap_or_default();
        self.client = serde_json::from_value(capabilities).map(Client::of).unwrap_or_default();
        self.stage = Stage::Running;
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::FULL),
            save: Some(true.into()),
            ..Default::default()
        };
        let completion =
            CompletionOptions { trigger_characters: Some(vec!["(".into()]), ..Default::default() };
        InitializeResult {
            server_info: Some(ServerInfo {
                name: "zrf".into(),
                version: Some(env!("CARGO_PKG_VERSION").into()),
            }),
            capabilities: ServerCapabilities {
                text_document_sync: Some(sync.into()),
                definition_provider: Some(OneOf::Left(true)),
                hover_provider: Some(HoverProviderCapability::Simple(true)),
                completion_provider: Some(completion),
                document_formatting_provider: Some(OneOf::Left(true)),
                ..Default::default()
            },
        }
    }

    /// Answers a request about a position, or with null if the document is not open.
    fn query(&self, params: Value, answer: &dyn Fn(&Query) -> Value) -> Result<Value, Refusal> {
        let TextDocumentPositionParams { text_document, position } =
            serde_json::from_value(params).map_err(|_| INVALID_PARAMS)?;
        let Some(file) = self.documents.location(text_document.uri.as_str()) else { return Ok(Value::Null) };
        let Ok(includes) = IncludeTree::of(&file) else { return Ok(Value::Null) };
        Ok(Query::new(&self.documents, &includes, &file, position)
            .map_or(Value::Null, |query| answer(&query)))
    }

    /// `None` if the text cannot be formatted, in which case a diagnostic says why.
    fn format(&self, uri: &Uri) -> Option<Vec<TextEdit>> {
        let is_definition = Format::of_file(uri.as_str()).is_some();
        if is_definition {
            return None;
        }
        let before = without_end_mark(&self.documents.get(uri.as_str())?.text);
        let after = format_source(uri.as_str(), before).ok()?;
        if after == before {
            return Some(Vec::new());
        }
        let lines = tidy(before);
        Some(vec![TextEdit::new(positions::range(&lines, 0..lines.len()), after)])
    }

    pub fn handle_notification(&mut self, notification: Notification) {
        if self.stage != Stage::Running {
            return;
        }
        for uri in self.apply(notification).unwrap_or_default() {
            _ = self.changes.send(Change { documents: self.documents.clone(), uri, client: self.client });
        }
    }

    /// Updates the open documents, and returns those that must be checked again. `None` if it cannot be parsed.
    fn apply(&mut self, Notification { method, params }: Notification) -> Option<Vec<String>> {
        let uri = match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let document = parse::<DidOpenTextDocument>(params)?.text_document;
                self.documents.set(&document.uri, &document.text, document.version);
                document.uri
            }
            DidChangeTextDocument::METHOD => {
                let params = parse::<DidChangeTextDocument>(params)?;
                let document = params.text_document;
                self.documents.set(&document.uri, &params.content_changes.last()?.text, document.version);
                document.uri
            }
            DidCloseTextDocument::METHOD => {
                let uri = parse::<DidCloseTextDocument>(params)?.text_document.uri;
                self.documents.close(&uri);
                uri
            }
            DidSaveTextDocument::METHOD => parse::<DidSaveTextDocument>(params)?.text_document.uri,
            DidChangeWatchedFiles::METHOD => {
                let changes = parse::<DidChangeWatchedFiles>(params)?.changes;
                return Some(changes.iter().map(|change| change.uri.as_str().into()).collect());
            }
            _ => return None,
        };
        Some(vec![uri.as_str().into()])
    }
}

fn parse<N: notification::Notification>(params: Value) -> Option<N::Params> {
    serde_json::from_value(params).ok()
}

fn to_json(result: impl Serialize) -> Value {
    serde_json::to_value(result).unwrap_or_default()
}
