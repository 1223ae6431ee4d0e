//! Names that a definition can use, as near to those of the source as they can be.

use std::collections::BTreeSet;

use zrf_definition::{CAPTURE, ORDINARY, is_name};

#[derive(Clone, Default)]
pub(super) struct Namer(BTreeSet<String>);

impl Namer {
    pub fn name(&mut self, wanted: &str) -> String {
        let letters =
            wanted.chars().map(|c| if is_name(&c.to_string()) { c } else { '-' }).collect::<String>();
        let base = if letters.trim_matches('-').is_empty() { "x" } else { letters.trim_matches('-') };
        let names = [base.to_owned()].into_iter().chain((2..).map(|number| format!("{base}-{number}")));
        let is_free = |name: &String| {
            is_name(name) && ![ORDINARY, CAPTURE].contains(&&**name) && !self.0.contains(name)
        };
        let name = names.into_iter().find(is_free).unwrap_or_default();
        self.0.insert(name.clone());
        name
    }
}
