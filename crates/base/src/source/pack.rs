use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipWriter, result::ZipResult, write::SimpleFileOptions};

use crate::diagnostic::{Error, Result};

/// Whether the files of a zip are made smaller, which takes time.
#[derive(Clone, Copy)]
pub enum Compression {
    None,
    Deflate,
}

/// A zip of files, each with its path. No path may come twice.
pub fn pack<'f>(
    files: impl IntoIterator<Item = (&'f str, &'f [u8])>,
    compression: Compression,
) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(match compression {
        Compression::None => CompressionMethod::Stored,
        Compression::Deflate => CompressionMethod::Deflated,
    });
    let write = || -> ZipResult<_> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(|cause| Error::io(format!("cannot make a zip: {cause}")))
}
