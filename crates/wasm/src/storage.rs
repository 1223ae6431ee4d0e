//! The user's data in memory. The page fills it from the browser's database, and copies each change there.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use zrf::{
    Error, Result,
    app::user_data::{Storage, now},
    source::Location,
};

#[derive(Default)]
pub(crate) struct MemoryStorage(Mutex<Contents>);

#[derive(Default)]
pub(crate) struct Contents {
    /// With the time of the last change.
    pub files: BTreeMap<PathBuf, (Vec<u8>, Duration)>,
    /// What has been written or removed, and is not yet in the database.
    pub changed: BTreeSet<PathBuf>,
}

impl MemoryStorage {
    pub fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        self.lock().files.get(path).map(|(bytes, _)| bytes.clone())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut contents = self.lock();
        contents.files.insert(path.into(), (bytes.into(), now()));
        contents.changed.insert(path.into());
        Ok(())
    }

    fn remove(&self, path: &Path) -> Result<()> {
        let mut contents = self.lock();
        contents.files.remove(path);
        contents.changed.insert(path.into());
        Ok(())
    }

    fn list(&self, folder: &Path) -> Vec<(String, Duration)> {
        let contents = self.lock();
        let within = contents.files.iter().filter(|(path, _)| path.parent() == Some(folder));
        within
            .filter_map(|(path, &(_, modified))| Some((path.file_name()?.to_str()?.into(), modified)))
            .collect()
    }

    fn full_path(&self, path: &Path) -> Result<PathBuf> {
        Ok(path.into())
    }

    fn locate(&self, full_path: &Path) -> Result<Location> {
        let stored = full_path.ancestors().find_map(|file| Some((file, self.read(file)?)));
        let (file, bytes) = stored.ok_or_else(|| missing(full_path))?;
        let folder = file.parent().unwrap_or(file);
        within_upload(full_path.strip_prefix(folder).unwrap_or(full_path), bytes)
    }
}

/// Opens a path whose first part is the name of a file with these bytes, which may be a zip.
pub(crate) fn within_upload(path: &Path, bytes: Vec<u8>) -> Result<Location> {
    let mut parts = path.iter();
    let upload = Location::in_memory(&parts.next().unwrap_or_default().to_string_lossy(), bytes)?;
    match parts.as_path().to_str() {
        Some("") => Ok(upload),
        rest => rest.and_then(|rest| upload.find_files(rest).into_iter().next()).ok_or_else(|| missing(path)),
    }
}

fn missing(path: &Path) -> Error {
    Error::io(format!("cannot find {}", path.display()))
}
