use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::listing::Listing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    Folder,
}

/// Where a store keeps its files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    Disk,
    ZipOnDisk,
    Memory,
}

/// A tree of files. Paths are exact here; `Location` adds Windows' tolerance.
pub(super) trait Store: Send + Sync {
    fn kind(&self, path: &Path) -> Option<Kind>;

    fn listing(&self, folder: &Path) -> Arc<Listing>;

    /// The folder above, unless `path` is the top of the store.
    fn parent(&self, path: &Path) -> Option<PathBuf>;

    /// The first `limit` bytes of a file.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    fn medium(&self) -> Medium;
}
