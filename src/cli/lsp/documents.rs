//! The texts that the editor has open.

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::{Value, json};
use zrf::source::Location;

use super::positions;

#[derive(Clone)]
pub(super) struct Document {
    /// One that was never saved gets a path of its own, with nothing beside it.
    pub path: PathBuf,
    pub text: Arc<str>,
    pub version: Value,
}

/// By URI.
#[derive(Clone, Default)]
pub(super) struct Documents(pub BTreeMap<String, Document>);

impl Documents {
    pub fn set(&mut self, uri: &str, text: &str, version: Value) {
        let path = positions::path_of(uri).unwrap_or_else(|| uri.replace(['/', '\\', ':'], "-").into());
        self.0.insert(uri.into(), Document { path, text: text.into(), version });
    }

    pub fn location(&self, uri: &str) -> Option<Location> {
        let Document { path, text, .. } = self.0.get(uri)?;
        if !path.is_absolute() {
            return Location::in_memory(&path.to_string_lossy(), text.as_bytes().into()).ok();
        }
        let texts = self.0.values().map(|open| (open.path.clone(), open.text.clone()));
        Some(Location::edited(path, texts.collect()))
    }

    /// As the editor spells it, if the file is open.
    pub fn uri(&self, file: &str) -> String {
        let open = self.0.iter().find(|(_, document)| document.path == Path::new(file));
        open.map_or_else(|| positions::uri_of(Path::new(file)), |(uri, _)| uri.clone())
    }

    pub fn place(&self, file: &str, text: &str, bytes: Range<usize>) -> Value {
        json!({ "uri": self.uri(file), "range": positions::range(text, bytes) })
    }
}
