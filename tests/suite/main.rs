//! Every test, in one binary: one file for each feature.

mod commands;
mod convert;
mod definitions;
mod engines;
mod equiv;
mod errors;
mod fixtures;
mod formats;
mod language;
mod library;
mod limits;
mod native;
mod properties;
mod reading;
mod references;
mod samples;
mod search;
mod secrets;
mod session;
mod support;
mod syntax_tree;
mod web;
