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

/// One folder of files that are on no disk.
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
        if path == self.folder { Some(Kind::Folder) } else { self.files.get(path).map(|_| Kind::File) }
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let names = self.files.keys().filter_map(|file| file.file_name());
        Listing::new(names.filter(|_| folder == self.folder)).into()
    }

    fn parent(&self, path: &Path) -> Option<PathBuf> {
        (path != self.folder).then(|| self.folder.clone())
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.files.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..bytes.len().min(limit)].to_vec())
    }

    fn medium(&self) -> Medium {
        Medium::Memory
    }
}
