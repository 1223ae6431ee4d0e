use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path, PathBuf},
    sync::{Arc, LazyLock},
};

use super::{
    listing::{Listing, ListingCache},
    store::{Kind, Medium, Store},
};

static LISTINGS: LazyLock<ListingCache> = LazyLock::new(ListingCache::default);

/// The file system. The empty path is the current folder, which keeps paths in messages short.
pub(super) struct Disk;

fn or_current(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

impl Store for Disk {
    /// Pipes and devices have no kind, so that no include or search waits on one.
    fn kind(&self, path: &Path) -> Option<Kind> {
        let metadata = fs::metadata(or_current(path)).ok()?;
        if metadata.is_dir() { Some(Kind::Folder) } else { metadata.is_file().then_some(Kind::File) }
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let folder = or_current(folder);
        let list =
            || Listing::new(fs::read_dir(folder).into_iter().flatten().flatten().map(|e| e.file_name()));
        match (std::path::absolute(folder), fs::metadata(folder).and_then(|folder| folder.modified())) {
            (Ok(key), Ok(changed)) => LISTINGS.get(&key, Some(changed), list),
            _ => list().into(),
        }
    }

    fn parent(&self, path: &Path) -> Option<PathBuf> {
        match path.components().next_back() {
            Some(Component::Normal(_)) => path.parent().map(Path::to_owned),
            Some(Component::RootDir | Component::Prefix(_)) => None,
            Some(Component::CurDir | Component::ParentDir) | None => Some(path.join("..")),
        }
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn medium(&self) -> Medium {
        Medium::Disk
    }
}
