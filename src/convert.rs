//! Converts rules to other variant formats.
