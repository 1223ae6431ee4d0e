//! Names.

use std::{fmt, sync::Arc};

use zrf_base::diagnostic::Span;

/// A bare word. Names are case-sensitive.
#[derive(Clone)]
pub struct Name {
    pub(crate) text: Arc<str>,
    pub(crate) span: Span,
}

impl Name {
    /// The name, with any macro arguments put in.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where it was written.
    pub fn span(&self) -> &Span {
        &self.span
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` at {:?}", self.text, self.span)
    }
}
