//! Errors in a rule file, and warnings about likely bugs.

pub use zrf_lint::warnings::{Code, Finding, Report};

use crate::{RuleFile, Rules};

/// Loads every variant of a file, and reports all that is wrong with them.
pub fn check(file: &RuleFile) -> Report {
    match file.as_zrf() {
        Some(zrf) => zrf_lint::warnings::check(zrf),
        None => zrf_lint::warnings::check_loading(
            file.variants().map(|variant| (variant.title(), variant)),
            |variant| Ok(Rules::load(variant)?.ir().clone()),
        ),
    }
}
