use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Location,
    disk::Disk,
    listing::Listing,
    store::{Kind, Medium, Store},
};

/// The disk, with the texts that an editor has open in place of their files.
struct Edited(BTreeMap<PathBuf, Arc<str>>);

impl Location {
    pub fn edited(path: &Path, texts: BTreeMap<PathBuf, Arc<str>>) -> Self {
        Self::new(Edited(texts), path)
    }
}

impl Store for Edited {
    fn kind(&self, path: &Path) -> Option<Kind> {
        if self.0.contains_key(path) { Some(Kind::File) } else { Disk.kind(path) }
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        Disk.listing(folder)
    }

    fn parent(&self, path: &Path) -> Option<PathBuf> {
        Disk.parent(path)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.0.get(path).map_or_else(|| Disk.read(path, limit), |text| Ok(text.bytes().take(limit).collect()))
    }

    fn medium(&self) -> Medium {
        Medium::Disk
    }
}
