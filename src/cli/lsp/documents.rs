//! The texts that the editor has open.

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use lsp_types::Uri;
use zrf::source::Location;

use super::positions;

#[derive(Clone)]
pub(super) struct Document {
    /// One that was never saved gets a path of its own, with nothing beside it.
    pub path: PathBuf,
    pub text: Arc<str>,
    pub version: i32,
}

/// By the text of their URIs.
#[derive(Clone, Default)]
pub(super) struct Documents(BTreeMap<String, Document>);

impl Documents {
    pub fn set(&mut self, uri: &Uri, text: &str, version: i32) {
        let uri = uri.as_str();
        let path = positions::path_of(uri).unwrap_or_else(|| uri.replace(['/', '\\', ':'], "-").into());
        self.0.insert(uri.into(), Document { path, text: text.into(), version });
    }

    pub fn close(&mut self, uri: &Uri) {
        self.0.remove(uri.as_str());
    }

    pub fn get(&self, uri: &str) -> Option<&Document> {
        self.0.get(uri)
    }

    /// Each open document as a file.
    pub fn locations(&self) -> impl Iterator<Item = Location> {
        self.0.keys().filter_map(|uri| self.location(uri))
    }

    /// An open document as a file, beside which the other open documents take the place of their saved files.
    pub fn location(&self, uri: &str) -> Option<Location> {
        let Document { path, text, .. } = self.0.get(uri)?;
        if !path.is_absolute() {
            return Location::in_memory(&path.to_string_lossy(), text.as_bytes().into()).ok();
        }
        let texts = self.0.values().map(|open| (open.path.clone(), open.text.clone()));
        Some(Location::edited(path, texts.collect()))
    }

    /// The URI of a file, spelt as the editor spells it if the file is open.
    pub fn uri(&self, file: &str) -> String {
        let open = self.0.iter().find(|(_, document)| document.path == Path::new(file));
        open.map_or_else(|| positions::uri_of(Path::new(file)), |(uri, _)| uri.clone())
    }

    /// Some bytes of a file's text, as the protocol names them.
    pub fn lsp_location(&self, file: &str, text: &str, bytes: Range<usize>) -> Option<lsp_types::Location> {
        Some(lsp_types::Location::new(self.uri(file).parse().ok()?, positions::range(text, bytes)))
    }
}
