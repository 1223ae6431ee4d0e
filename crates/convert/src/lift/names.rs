//! Turns the source's names into names that a definition accepts.

use std::collections::BTreeSet;

use zrf_definition::{CAPTURE, ORDINARY, is_name};

/// Hands out valid names, each only once.
#[derive(Clone, Default)]
pub(super) struct NameAllocator {
    taken: BTreeSet<String>,
}

impl NameAllocator {
    /// `wanted` with hyphens for its invalid characters, and with a number if it is taken or reserved.
    pub fn allocate(&mut self, wanted: &str) -> String {
        let sanitized: String =
            wanted.chars().map(|c| if is_name(&c.to_string()) { c } else { '-' }).collect();
        let stem = match sanitized.trim_matches('-') {
            "" => "x",
            stem => stem,
        };
        let (mut name, mut number) = (stem.to_owned(), 1);
        while !self.is_free(&name) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        self.taken.insert(name.clone());
        name
    }

    fn is_free(&self, name: &str) -> bool {
        is_name(name) && ![ORDINARY, CAPTURE].contains(&name) && !self.taken.contains(name)
    }
}
