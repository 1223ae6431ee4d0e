//! Bytes to text: folders and zips behind one trait, Windows paths, and encodings.

mod disk;
mod edited;
mod encoding;
mod location;
mod memory;
mod names;
mod package;
mod samples;
mod store;

pub(crate) use disk::write_atomically;
pub(crate) use encoding::{Charset, Verbatim, tidy, without_end_mark};
pub(crate) use location::Location;
pub(crate) use names::components;
