//! Suspicions, gathered over all the variants of a file. Text that is of use in one variant is not at fault.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use zrf_base::diagnostic::{Error, Span};

use super::{Code, Finding};

/// Which uses of a text are judged together.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Site(SmallVec<[(usize, usize); 3]>);

impl Site {
    /// All its uses.
    pub fn text(span: &Span) -> Self {
        Self([span.key()].into_iter().collect())
    }

    /// Only the one through these macro calls.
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
pub(super) struct Docket {
    /// `None` is an acquittal.
    cases: IndexMap<(Code, Site), Option<Finding>, FxBuildHasher>,
    /// The title of the variant that is being looked at, if the file has several.
    pub variant: Option<String>,
}

impl Docket {
    /// The first accusation of a site stands, unless the site is acquitted before or after.
    pub fn accuse(&mut self, code: Code, site: Site, warning: impl FnOnce() -> Error) {
        self.cases
            .entry((code, site))
            .or_insert_with(|| Some(Finding::warning(code, warning(), &self.variant)));
    }

    /// Accuses the text at which the warning points.
    pub fn warn(&mut self, code: Code, warning: Error) {
        if let Some(site) = warning.span().map(Site::text) {
            self.accuse(code, site, || warning);
        }
    }

    pub fn acquit(&mut self, code: Code, site: Site) {
        self.cases.insert((code, site), None);
    }

    pub fn judge(&mut self, code: Code, site: Site, is_suspect: bool, warning: impl FnOnce() -> Error) {
        if is_suspect { self.accuse(code, site, warning) } else { self.acquit(code, site) }
    }

    pub fn is_acquitted(&self, code: Code, site: &Site) -> bool {
        matches!(self.cases.get(&(code, site.clone())), Some(None))
    }

    pub fn findings(self) -> impl Iterator<Item = Finding> {
        self.cases.into_values().flatten()
    }
}
