//! Checks the open files on a thread of its own, so that a slow one holds up no request.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::mpsc::Receiver,
    time::Duration,
};

use lsp_server::Notification;
use miette::Diagnostic;
use serde_json::{Value, json};
use zrf::{
    RuleFile, Span,
    internals::syntax::Family,
    lint::{self, Code, Finding},
    source::Location,
};

use super::{client::Client, documents::Documents, positions, send};

/// How long typing must pause before a check starts.
const PAUSE: Duration = Duration::from_millis(100);
const UNNECESSARY: u8 = 1;

/// All that is open, and the URI of the one that was opened, changed, saved or closed.
pub(super) type Change = (Documents, String, Client);
/// By URI.
type Diagnostics = BTreeMap<String, Vec<Value>>;

pub(super) fn follow(changes: &Receiver<Change>, assets: Option<&Location>) {
    // For each main file, the diagnostics of all its family.
    let mut known: BTreeMap<String, Diagnostics> = BTreeMap::new();
    while let Ok((mut documents, uri, client)) = changes.recv() {
        let mut changed = BTreeSet::from([uri]);
        while let Ok((newer, uri, _)) = changes.recv_timeout(PAUSE) {
            documents = newer;
            changed.insert(uri);
        }
        let (mut stale, mut touched) = (std::mem::take(&mut known), changed.clone());
        for file in documents.0.keys().filter_map(|uri| documents.location(uri)) {
            let file = file.with_assets(assets);
            let family = Family::of(&file).map(|family| family.members).unwrap_or_default();
            let head = family.first().map_or(&file, |(head, _)| head);
            let key = documents.uri(&head.to_string());
            let is_changed =
                family.iter().any(|(member, _)| changed.contains(&documents.uri(&member.to_string())));
            known.entry(key.clone()).or_insert_with(|| {
                let kept = if is_changed || changed.contains(&key) { None } else { stale.remove(&key) };
                kept.unwrap_or_else(|| {
                    let found = check(head, &documents, client);
                    touched.extend(found.keys().cloned());
                    found
                })
            });
        }
        touched.extend(stale.into_values().flat_map(Diagnostics::into_keys));
        for uri in touched {
            let mut all: Vec<_> = known.values().filter_map(|found| found.get(&uri)).flatten().collect();
            all.dedup();
            let mut published = json!({ "uri": uri, "diagnostics": all });
            if let Some(open) = documents.0.get(&uri).filter(|open| open.version.is_number()) {
                published["version"] = open.version.clone();
            }
            send(Notification::new("textDocument/publishDiagnostics".into(), published));
        }
    }
}

fn check(head: &Location, documents: &Documents, client: Client) -> Diagnostics {
    let findings = match RuleFile::read(head) {
        Ok(file) => lint::check(&file).findings,
        Err(error) => error.split().map(Finding::error).collect(),
    };
    let (mut found, main) = (Diagnostics::new(), head.to_string());
    for finding in &findings {
        let symbol = finding.error.span();
        let mut spans = vec![symbol];
        // An error in an included file must show in the main one too, which may be the only one open.
        if let Some(symbol) = symbol.filter(|symbol| finding.code.is_none() && symbol.file_name() != main) {
            spans.push(symbol.with_calls().find(|call| call.file_name() == main));
        }
        for span in spans {
            let uri = documents.uri(span.map_or(&main, Span::file_name));
            found.entry(uri).or_default().push(described(finding, span, documents, client));
        }
    }
    found
}

fn described(
    Finding { error, code, variant }: &Finding,
    span: Option<&Span>,
    documents: &Documents,
    client: Client,
) -> Value {
    // A whole block or game underlined would hide all else in it.
    let first_line =
        |span: &Span| span.range().start..span.range().start + span.text().lines().next().map_or(0, str::len);
    let related =
        error.places().iter().filter(|(other, _)| span.is_none_or(|symbol| !symbol.starts_with(other)));
    let related = related.map(|(span, label)| {
        let place = documents.place(span.file_name(), &span.source().text, first_line(span));
        json!({ "location": place, "message": if label.is_empty() { "here" } else { label } })
    });
    let label = error.places().first().map(|(_, label)| label.clone()).filter(|label| !label.is_empty());
    let lines = [
        Some(label.map_or_else(|| error.to_string(), |label| format!("{error}: {label}"))),
        error.help().map(|help| help.to_string()),
        variant.as_ref().map(|title| format!("in `{title}`")),
    ];
    let mut diagnostic = json!({
        "range": span.map_or(positions::range("", 0..0), |span| positions::range(&span.source().text, first_line(span))),
        "severity": code.map_or(1, |code| if code >= Code::UnusedMacro { 3 } else { 2 }),
        "source": "zrf",
        "message": lines.into_iter().flatten().collect::<Vec<_>>().join("\n"),
    });
    if client.shows_related {
        diagnostic["relatedInformation"] = related.collect();
    }
    if client.shows_tags && *code == Some(Code::UnusedMacro) {
        diagnostic["tags"] = json!([UNNECESSARY]);
    }
    if let Some(code) = code {
        diagnostic["code"] = code.name().into();
    }
    diagnostic
}
