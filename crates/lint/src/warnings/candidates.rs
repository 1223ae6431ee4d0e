//! Candidate warnings, collected over all the variants of a file.
//!
//! Variants share text, so a site is reported only if no variant shows it to be useful.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use zrf_base::diagnostic::{Error, Span};

use super::{Code, Finding};

/// A place in the source, with as much of its macro call stack as tells two uses apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Site(SmallVec<[(usize, usize); 3]>);

impl Site {
    /// All the uses of this text.
    pub fn text(span: &Span) -> Self {
        Self([span.key()].into_iter().collect())
    }

    /// Only the use through these macro calls.
    pub fn call(span: &Span) -> Self {
        Self(span.with_calls().map(Span::key).collect())
    }

    /// This place in a block, in all uses of that block.
    pub fn in_block(span: &Span, block: &Span) -> Self {
        let Self(mut keys) = Self::call(span);
        keys.truncate(keys.len().saturating_sub(block.macro_calls().count()).max(1));
        Self(keys)
    }
}

#[derive(Default)]
pub(super) struct Candidates {
    /// `None` for a site that has been cleared.
    by_site: IndexMap<(Code, Site), Option<Finding>, FxBuildHasher>,
    /// The title of the variant that is being checked, if the file has several.
    pub variant: Option<String>,
}

impl Candidates {
    /// Keeps the first warning about a site, unless the site is cleared, whether before or after.
    pub fn flag(&mut self, code: Code, site: Site, warning: impl FnOnce() -> Error) {
        let finding = || Some(Finding::warning(code, warning()).in_variant(self.variant.clone()));
        self.by_site.entry((code, site)).or_insert_with(finding);
    }

    /// Flags the text at which the warning points.
    pub fn warn(&mut self, code: Code, warning: Error) {
        if let Some(site) = warning.span().map(Site::text) {
            self.flag(code, site, || warning);
        }
    }

    /// Records that the site is fine in some variant, so that it gets no warning.
    pub fn clear(&mut self, code: Code, site: Site) {
        self.by_site.insert((code, site), None);
    }

    /// Flags or clears a site.
    pub fn record(&mut self, code: Code, site: Site, is_faulty: bool, warning: impl FnOnce() -> Error) {
        if is_faulty { self.flag(code, site, warning) } else { self.clear(code, site) }
    }

    pub fn is_cleared(&self, code: Code, site: &Site) -> bool {
        matches!(self.by_site.get(&(code, site.clone())), Some(None))
    }

    pub fn findings(self) -> impl Iterator<Item = Finding> {
        self.by_site.into_values().flatten()
    }
}
