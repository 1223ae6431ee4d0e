//! The user's data on disk, in the platform's data folder.

use std::{
    env,
    fs::{self, DirBuilder},
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, UNIX_EPOCH},
};

use directories::ProjectDirs;
use zrf::{
    Error, Result, Rules,
    app::user_data::{DataFolder, Storage},
    search::endgame::Oracle,
    source::{Location, write_file},
};

use super::table_folder::stored_tables;

const FOLDER_VARIABLE: &str = "ZRF_DATA_DIR";

/// The folder, or `None` if the platform has none. It is created when the first file is written.
struct DiskStorage(Option<PathBuf>);

pub(super) fn data_folder() -> DataFolder {
    let from_environment = env::var_os(FOLDER_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
    let platform_default = || Some(ProjectDirs::from("", "", "zrf")?.data_local_dir().to_owned());
    let root = from_environment.and_then(|path| std::path::absolute(path).ok()).or_else(platform_default);
    DataFolder(Arc::new(DiskStorage(root)))
}

/// The folders that it creates are private to this user.
pub(super) fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

impl Storage for DiskStorage {
    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        fs::read(self.full_path(path).ok()?).ok()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let path = self.full_path(path)?;
        let folder = path.parent().unwrap_or(&path);
        make_private_folder(folder).map_err(|cause| {
            Error::io(format!("cannot make the folder {}: {cause}", folder.display()))
                .advice(format!("{FOLDER_VARIABLE} names another data folder"))
        })?;
        write_file(&path, bytes)
    }

    fn remove(&self, path: &Path) -> Result<()> {
        let path = self.full_path(path)?;
        fs::remove_file(&path)
            .map_err(|cause| Error::io(format!("cannot remove {}: {cause}", path.display())))
    }

    fn list(&self, folder: &Path) -> Vec<(String, Duration)> {
        let entries = self.full_path(folder).ok().and_then(|folder| fs::read_dir(folder).ok());
        let dated = entries.into_iter().flatten().flatten().filter_map(|entry| {
            let modified = entry.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
            Some((entry.file_name().into_string().ok()?, modified))
        });
        dated.collect()
    }

    fn full_path(&self, path: &Path) -> Result<PathBuf> {
        let missing =
            || Error::io("there is no data folder").advice(format!("name one in {FOLDER_VARIABLE}"));
        Ok(self.0.as_ref().ok_or_else(missing)?.join(path))
    }

    fn locate(&self, full_path: &Path) -> Result<Location> {
        zrf::locate(full_path)
    }

    fn endgame_tables(&self, rules: &Rules) -> Option<Arc<dyn Oracle>> {
        stored_tables(rules)
    }
}
