//! The result of checking a file.

use zrf_base::diagnostic::Error;

use super::Code;

/// One error or warning.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The message, with its places in the source.
    pub error: Error,
    /// The kind of warning. An error has none.
    pub code: Option<Code>,
    /// The title of the first variant that shows it, if the file has several.
    pub variant: Option<String>,
}

impl Finding {
    /// An error.
    pub fn error(error: Error) -> Self {
        Self { error, code: None, variant: None }
    }

    /// A warning of some kind.
    pub fn warning(code: Code, warning: Error) -> Self {
        Self { error: warning.into_warning().with_code(code.name()), code: Some(code), variant: None }
    }

    pub(super) fn in_variant(self, variant: Option<String>) -> Self {
        Self { variant, ..self }
    }
}

/// All that was found in one file.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The errors, or if there are none, the warnings in the order of their codes.
    pub findings: Vec<Finding>,
    /// How many variants were checked. The rest are skipped after a limit, or after many failures with no new error.
    pub variants: usize,
}
