//! Compares two rule sets.
