//! `Session`, without a front end.
