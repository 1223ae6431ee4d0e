//! Bytes to text: folders and zips behind one trait, Windows paths, and encodings.

mod checksum;
mod disk;
mod edited;
mod encoding;
mod listing;
mod location;
mod memory;
mod names;
mod pack;
mod package;
mod references;
mod store;
mod write;

pub use checksum::checksum;
pub use encoding::{Charset, Verbatim, tidy, without_end_mark};
pub use location::Location;
pub use names::{components, folded};
pub use pack::{Compression, pack};
pub use write::{make_folder, write_file};
