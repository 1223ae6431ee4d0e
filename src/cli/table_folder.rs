//! The endgame tables of one game, in the data folder. They are a cache, so failing to keep one is no error.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use atomic_write_file::AtomicWriteFile;
use zrf::{
    Rules,
    search::endgame::{Oracle, TableStore, Tablebase},
    source::checksum,
};

use super::{
    data_folder::{data_folder, make_private_folder},
    output,
};

pub(super) struct TableFolder(PathBuf);

impl TableFolder {
    /// Another version may number the positions differently, so each has its own.
    pub fn of(rules: &Rules) -> Option<Self> {
        // A fingerprint is that of the whole file.
        let variant = (rules.source().fingerprint.as_str(), rules.title(), rules.source().number);
        let path = Path::new("endgames")
            .join(env!("CARGO_PKG_VERSION"))
            .join(checksum(format!("{variant:?}").as_bytes()));
        data_folder().0.full_path(&path).ok().map(Self)
    }

    fn try_write(&self, name: &str, parts: &mut dyn Iterator<Item = Vec<u8>>) -> io::Result<()> {
        make_private_folder(&self.0)?;
        let mut file = BufWriter::with_capacity(1 << 20, AtomicWriteFile::open(self.0.join(name))?);
        for part in parts {
            file.write_all(&part)?;
        }
        file.into_inner()?.commit()
    }
}

/// The tables that `zrf endgame` has made for these rules, if there are any.
pub(super) fn stored_tables(rules: &Rules) -> Option<Arc<dyn Oracle>> {
    let folder = TableFolder::of(rules).filter(|folder| folder.0.is_dir())?;
    Some(Arc::new(Tablebase::new(rules.ir().clone(), Some(Box::new(folder))).ok()?))
}

impl TableStore for TableFolder {
    fn has(&self, name: &str) -> bool {
        self.0.join(name).is_file()
    }

    fn read(&self, name: &str, offset: u64, bytes: &mut [u8]) -> Option<()> {
        let mut file = File::open(self.0.join(name)).ok()?;
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(bytes)).ok()
    }

    fn write(&self, name: &str, parts: &mut dyn Iterator<Item = Vec<u8>>) {
        if let Err(cause) = self.try_write(name, parts) {
            output::note(format_args!(
                "A table is not kept, since {} cannot be written: {cause}",
                self.0.display()
            ));
        }
    }
}
