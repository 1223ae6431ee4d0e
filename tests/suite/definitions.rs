//! Rules that are built from a definition.
