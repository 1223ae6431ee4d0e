//! The grid that a board's squares form.
