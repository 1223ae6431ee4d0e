//! What is kept from one run to the next, in the platform's data folder. `docs/saved-games.md` has its layout.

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
    recent::{RecentGame, Reopened},
    settings::Settings,
};

const OVERRIDE: &str = "ZRF_DATA_DIR";

/// It is made when the first file is written.
#[derive(Clone)]
pub(crate) struct DataFolder(Option<PathBuf>);

impl DataFolder {
    pub fn locate() -> Self {
        let named = env::var_os(OVERRIDE).filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || Some(ProjectDirs::from("", "", "zrf")?.data_local_dir().to_owned());
        Self(named.and_then(|path| std::path::absolute(path).ok()).or_else(usual))
    }

    fn path(&self, relative: impl AsRef<Path>) -> Result<PathBuf> {
        let lacking = || Error::io("there is no data folder").advice(format!("name one in {OVERRIDE}"));
        Ok(self.0.as_ref().ok_or_else(lacking)?.join(relative))
    }

    /// Writes a file, in folders that only this user can open, and gives its path.
    pub fn write(&self, relative: impl AsRef<Path>, bytes: &[u8]) -> Result<PathBuf> {
        let (path, mut builder) = (self.path(relative)?, DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let folder = path.parent().unwrap_or(&path);
        builder.recursive(true).create(folder).map_err(|cause| {
            Error::io(format!("cannot make the folder {}: {cause}", folder.display()))
                .advice(format!("{OVERRIDE} names another data folder"))
        })?;
        write_file(&path, bytes).map(|()| path)
    }
}
