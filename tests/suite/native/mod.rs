//! The native format, a file for each area.

mod moves;
