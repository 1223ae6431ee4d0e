//! Checks the open files on a thread of its own, so that a slow one holds up no request.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::mpsc::Receiver,
    time::Duration,
};

use lsp_server::Notification;
use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, NumberOrString,
    PublishDiagnosticsParams,
    notification::{Notification as _, PublishDiagnostics},
};
use zrf::{
    RuleFile, Span,
    lint::{self, Code, Finding},
    source::Location,
    syntax::IncludeTree,
};

use super::{client::Client, documents::Documents, positions, transport};

/// How long typing must pause before a check starts.
const DEBOUNCE: Duration = Duration::from_millis(100);

/// A document was opened, changed, saved or closed.
pub(super) struct Change {
    /// All that are open after the change.
    pub documents: Documents,
    pub uri: String,
    pub client: Client,
}

/// The diagnostics of one main file and all that it includes, by URI.
type Diagnostics = BTreeMap<String, Vec<Diagnostic>>;

pub(super) fn publish_on_change(changes: &Receiver<Change>, assets: Option<&Location>) {
    // By the URI of the main file.
    let mut cache: BTreeMap<String, Diagnostics> = BTreeMap::new();
    while let Ok(Change { mut documents, uri, client }) = changes.recv() {
        let mut changed = BTreeSet::from([uri]);
        while let Ok(newer) = changes.recv_timeout(DEBOUNCE) {
            documents = newer.documents;
            changed.insert(newer.uri);
        }
        let mut previous = std::mem::take(&mut cache);
        let mut to_publish = changed.clone();
        for file in documents.locations().map(|file| file.with_assets(assets)) {
            let includes = IncludeTree::of(&file).ok();
            let members = || includes.iter().flat_map(IncludeTree::files).map(|member| &member.location);
            let main = members().next().unwrap_or(&file);
            let is_changed =
                members().chain([main]).any(|member| changed.contains(&documents.uri(&member.to_string())));
            cache.entry(documents.uri(&main.to_string())).or_insert_with_key(|main_uri| {
                if !is_changed && let Some(unchanged) = previous.remove(main_uri) {
                    return unchanged;
                }
                let found = check(main, &documents, client);
                to_publish.extend(found.keys().cloned());
                found
            });
        }
        // What is left of the previous results is stale, and must be cleared in the editor.
        to_publish.extend(previous.into_values().flat_map(Diagnostics::into_keys));
        for uri in &to_publish {
            publish(uri, &cache, &documents);
        }
    }
}

fn publish(uri: &str, cache: &BTreeMap<String, Diagnostics>, documents: &Documents) {
    let mut diagnostics: Vec<_> =
        cache.values().filter_map(|found| found.get(uri)).flatten().cloned().collect();
    diagnostics.dedup();
    let version = documents.get(uri).map(|open| open.version);
    if let Ok(uri) = uri.parse() {
        let params = PublishDiagnosticsParams::new(uri, diagnostics, version);
        transport::send(Notification::new(PublishDiagnostics::METHOD.into(), params));
    }
}

fn check(main: &Location, documents: &Documents, client: Client) -> Diagnostics {
    let findings = match RuleFile::read(main) {
        Ok(file) => lint::check(&file).findings,
        Err(error) => error.split().map(Finding::error).collect(),
    };
    let (mut found, main) = (Diagnostics::new(), main.to_string());
    for finding in &findings {
        let primary = finding.error.span();
        let mut spans = vec![primary];
        // An error in an included file must show in the main one too, which may be the only one open.
        if let Some(primary) = primary.filter(|span| finding.code.is_none() && span.file_name() != main) {
            spans.push(primary.with_calls().find(|call| call.file_name() == main));
        }
        for span in spans {
            let uri = documents.uri(span.map_or(&main, Span::file_name));
            found.entry(uri).or_default().push(diagnostic(finding, span, documents, client));
        }
    }
    found
}

/// `span` is where it is to be shown. Without one, that is the start of the file.
fn diagnostic(finding: &Finding, span: Option<&Span>, documents: &Documents, client: Client) -> Diagnostic {
    let severity = match finding.code {
        None => DiagnosticSeverity::ERROR,
        Some(code) if code.is_minor() => DiagnosticSeverity::INFORMATION,
        Some(_) => DiagnosticSeverity::WARNING,
    };
    let other_places =
        finding.error.places().iter().filter(|(other, _)| span.is_none_or(|own| !own.starts_with(other)));
    let related = other_places.filter_map(|(other, label)| {
        let location = documents.lsp_location(other.file_name(), &other.source().text, first_line(other))?;
        let message = if label.is_empty() { "here".into() } else { label.clone() };
        Some(DiagnosticRelatedInformation { location, message })
    });
    let is_unnecessary = client.shows_tags && finding.code == Some(Code::UnusedMacro);
    Diagnostic {
        range: span.map(|span| positions::range(&span.source().text, first_line(span))).unwrap_or_default(),
        severity: Some(severity),
        code: finding.code.map(|code| NumberOrString::String(code.name().into())),
        source: Some("zrf".into()),
        message: message(finding),
        related_information: client.shows_related.then(|| related.collect()),
        tags: is_unnecessary.then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}

/// Underlining a whole block or game would hide every other diagnostic in it.
fn first_line(span: &Span) -> Range<usize> {
    let start = span.range().start;
    start..start + span.text().lines().next().map_or(0, str::len)
}

fn message(Finding { error, variant, .. }: &Finding) -> String {
    let mut lines = vec![match error.places().first() {
        Some((_, label)) if !label.is_empty() => format!("{error}: {label}"),
        _ => error.to_string(),
    }];
    lines.extend(miette::Diagnostic::help(error).map(|help| help.to_string()));
    lines.extend(variant.as_ref().map(|title| format!("in `{title}`")));
    lines.join("\n")
}
