use std::{
    fs::{self, Metadata},
    io::{self, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use crate::diagnostic::{Error, Result};

/// Replaces a regular file whole, or leaves it as it was.
///
/// That is done by renaming, which would turn a device, FIFO or link into a regular file. Those are written through.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = |path: &Path| {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    let written = match fs::metadata(path) {
        Ok(target) if target.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(target) if target.is_file() && !has_hard_links(&target) => {
            path.canonicalize().and_then(|target| replace(&target))
        }
        Err(_) if !path.is_symlink() => replace(path),
        _ => fs::write(path, bytes),
    };
    written.map_err(|cause| Error::io(format!("cannot write {}: {cause}", path.display())))
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path)
        .map_err(|cause| Error::io(format!("cannot make the folder {}: {cause}", path.display())))
}

#[cfg(unix)]
fn has_hard_links(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_hard_links(_: &Metadata) -> bool {
    false
}
