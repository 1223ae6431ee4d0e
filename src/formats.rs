//! Variant formats and position notations.
