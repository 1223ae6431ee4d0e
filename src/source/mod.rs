//! Bytes to text: folders and zips behind one trait, Windows paths, and encodings.

mod checksum;
mod disk;
mod edited;
mod encoding;
mod listing;
mod location;
mod memory;
mod names;
mod package;
mod references;
mod samples;
mod store;
mod write;

pub(crate) use checksum::checksum;
pub(crate) use encoding::{Charset, Verbatim, tidy, without_end_mark};
pub(crate) use location::Location;
pub(crate) use names::{components, folded};
pub(crate) use write::{make_folder, write_file};
