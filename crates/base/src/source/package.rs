use std::{
    collections::BTreeMap,
    fmt::Display,
    fs::File,
    io::{self, BufReader, Cursor, Read, Seek},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use encoding_rs::IBM866;
use zip::ZipArchive;

use super::{
    Charset,
    listing::{Listing, ListingCache},
    names::{components, has_extension},
    store::{Kind, Medium, Store},
};
use crate::{
    diagnostic::{Error, Result, grouped},
    limits,
};

/// A zip, read in place. Its files have paths below the zip's own: `game.zip/Game/game.zrf`.
pub(super) struct Package {
    root: PathBuf,
    archive: Mutex<ZipArchive<Box<dyn Reader>>>,
    medium: Medium,
    /// Each file's index in the archive.
    files: BTreeMap<PathBuf, usize>,
    listings: ListingCache,
}

trait Reader: Read + Seek + Send {}

impl<T: Read + Seek + Send> Reader for T {}

impl Package {
    pub fn open(root: &Path) -> Result<Self> {
        let file = File::open(root).map_err(|cause| broken(root, &cause))?;
        Self::index(root, Box::new(BufReader::new(file)), Medium::ZipOnDisk)
    }

    pub fn in_memory(root: &Path, bytes: Arc<[u8]>) -> Result<Self> {
        Self::index(root, Box::new(Cursor::new(bytes)), Medium::Memory)
    }

    fn index(root: &Path, reader: Box<dyn Reader>, medium: Medium) -> Result<Self> {
        let archive = ZipArchive::new(reader).map_err(|cause| broken(root, &cause))?;

        let (mut files, charset) = (BTreeMap::new(), charset_of_names(&archive));
        let (mut all_bytes, mut rule_bytes) = (0_u64, 0_u64);
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(|cause| broken(root, &cause))?;
            let name = match charset.filter(|_| str::from_utf8(entry.name_raw()).is_err()) {
                Some(Charset(encoding)) => encoding.decode_without_bom_handling(entry.name_raw()).0,
                None => entry.name().map_err(|cause| broken(root, &cause))?,
            };
            let inner: PathBuf = components(&name).filter(|&part| part != "..").collect();
            if name.ends_with(['/', '\\']) || inner.as_os_str().is_empty() || inner.has_root() {
                continue;
            }
            all_bytes = all_bytes.saturating_add(entry.size());
            if has_extension(&inner, "zrf") {
                rule_bytes = rule_bytes.saturating_add(entry.size());
            }
            files.insert(root.join(inner), index);
        }
        check_size(root, "files", all_bytes, limits::PACKAGE_BYTES)?;
        check_size(root, "rule files", rule_bytes, limits::PACKAGE_RULE_BYTES)?;
        if files.keys().filter(|file| has_extension(file, "zrf")).count() > limits::PACKAGE_RULE_FILES {
            let most = grouped(limits::PACKAGE_RULE_FILES);
            return Err(Error::io(format!("{} holds more than {most} rule files", root.display()))
                .hint("unpack it, and name the folder"));
        }
        Ok(Self {
            root: root.to_owned(),
            archive: Mutex::new(archive),
            medium,
            files,
            listings: ListingCache::default(),
        })
    }

    /// The files at or under `path`, relative to it.
    fn under<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Path> {
        self.files.range(path.to_owned()..).map_while(move |(file, _)| file.strip_prefix(path).ok())
    }
}

/// Windows names a zip's files in its DOS code page. The format's own, 437, stands for the Latin ones, which
/// `chardetng` does not know.
fn charset_of_names(archive: &ZipArchive<Box<dyn Reader>>) -> Option<Charset> {
    let entries = (0..archive.len()).filter_map(|index| archive.by_index_data(index).ok());
    let names: Vec<_> = entries.map(|entry| entry.name_raw().to_vec()).collect();
    Some(Charset::detect(&names.join(&b'\n')))
        .filter(|charset| charset.is_code_page() && (!charset.0.is_single_byte() || charset.0 == IBM866))
}

fn broken(zip: &Path, cause: &dyn Display) -> Error {
    Error::io(format!("cannot open {} as a zip: {cause}", zip.display()))
        .hint("it may be damaged, or cut off by an unfinished download")
}

fn check_size(zip: &Path, what: &str, bytes: u64, limit: u64) -> Result<()> {
    if bytes <= limit {
        return Ok(());
    }
    let (size, limit) = (grouped(bytes >> 20), grouped(limit >> 20));
    Err(Error::io(format!("the {what} in {} would unpack to {size} MB", zip.display()))
        .advice(format!("the limit is {limit} MB")))
}

impl Store for Package {
    fn kind(&self, path: &Path) -> Option<Kind> {
        if self.files.contains_key(path) {
            return Some(Kind::File);
        }
        (path == self.root || self.under(path).next().is_some()).then_some(Kind::Folder)
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        self.listings
            .get(folder, None, || Listing::new(self.under(folder).filter_map(|file| file.iter().next())))
    }

    fn parent(&self, path: &Path) -> Option<PathBuf> {
        path.parent().filter(|_| path != self.root).map(Path::to_owned)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let index = *self.files.get(path).ok_or(io::ErrorKind::NotFound)?;
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = archive.by_index(index)?;
        // The sizes checked on opening are only the zip's claims.
        let claimed = entry.size();
        let mut bytes = Vec::new();
        entry.take(claimed.saturating_add(1).min(limit as u64)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > claimed {
            return Err(io::Error::other("it unpacks to more than the zip says"));
        }
        Ok(bytes)
    }

    fn medium(&self) -> Medium {
        self.medium
    }
}
