//! Ground rules.
