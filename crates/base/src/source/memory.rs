use std::{
    borrow::Cow,
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    listing::Listing,
    store::{Kind, Medium, Store},
};

type Bytes = Cow<'static, [u8]>;

/// A folder of files that are on no disk. A name with slashes puts its file in a folder below.
pub(super) struct Memory {
    folder: PathBuf,
    files: BTreeMap<PathBuf, Bytes>,
}

impl Memory {
    pub fn new<'n>(folder: &str, files: impl IntoIterator<Item = (&'n str, Bytes)>) -> Self {
        let folder = PathBuf::from(folder);
        Self { files: files.into_iter().map(|(name, bytes)| (folder.join(name), bytes)).collect(), folder }
    }
}

impl Store for Memory {
    fn kind(&self, path: &Path) -> Option<Kind> {
        if self.files.contains_key(path) {
            return Some(Kind::File);
        }
        let holds_files =
            path.starts_with(&self.folder) && self.files.keys().any(|file| file.starts_with(path));
        holds_files.then_some(Kind::Folder)
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        Listing::new(self.files.keys().filter_map(|file| file.strip_prefix(folder).ok()?.iter().next()))
            .into()
    }

    fn parent(&self, path: &Path) -> Option<PathBuf> {
        path.parent().filter(|_| path != self.folder).map(Path::to_owned)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.files.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..bytes.len().min(limit)].to_vec())
    }

    fn medium(&self) -> Medium {
        Medium::Memory
    }
}
