//! What persists between runs, in the platform's data folder: autosaves, settings, and where rule files are.
//! `docs/saved-games.md` has its layout.

mod autosave;
mod known_rules;
mod recent;
mod settings;

use std::{
    env,
    fs::DirBuilder,
    path::{Path, PathBuf},
};

use directories::ProjectDirs;
use zrf::{Error, Result, source::write_file};

pub(crate) use self::{
    autosave::Autosave,
    recent::{RecentGame, Reopened, saved_seat},
    settings::Settings,
};

const FOLDER_VARIABLE: &str = "ZRF_DATA_DIR";

/// The data folder, or `None` if the platform has none. It is created when the first file is written.
#[derive(Clone)]
pub(crate) struct DataFolder(Option<PathBuf>);

impl DataFolder {
    pub fn locate() -> Self {
        let from_environment =
            env::var_os(FOLDER_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
        let platform_default = || Some(ProjectDirs::from("", "", "zrf")?.data_local_dir().to_owned());
        Self(from_environment.and_then(|path| std::path::absolute(path).ok()).or_else(platform_default))
    }

    fn path(&self, relative: impl AsRef<Path>) -> Result<PathBuf> {
        let missing =
            || Error::io("there is no data folder").advice(format!("name one in {FOLDER_VARIABLE}"));
        Ok(self.0.as_ref().ok_or_else(missing)?.join(relative))
    }

    /// Writes a file and returns its path. The folders that it creates are private to this user.
    pub fn write(&self, relative: impl AsRef<Path>, bytes: &[u8]) -> Result<PathBuf> {
        let (path, mut builder) = (self.path(relative)?, DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let folder = path.parent().unwrap_or(&path);
        builder.recursive(true).create(folder).map_err(|cause| {
            Error::io(format!("cannot make the folder {}: {cause}", folder.display()))
                .advice(format!("{FOLDER_VARIABLE} names another data folder"))
        })?;
        write_file(&path, bytes).map(|()| path)
    }
}
