use std::sync::{Arc, OnceLock};

use super::tokens::{Kind, tokens};
use crate::{diagnostic::Origin, source::checksum};

/// Identifies rules by their content, so that a saved game can tell its own from others of the same name.
///
/// Saved games hold it, so what goes into it must never change. Comments, layout and encoding do not go in.
#[derive(Clone)]
pub(crate) struct Fingerprint {
    /// A ZRF and all that it includes. Hashing them waits until a game is saved or loaded.
    texts: Arc<[Arc<Origin>]>,
    checksum: Arc<OnceLock<String>>,
}

impl Fingerprint {
    pub(super) fn of_zrf(texts: impl IntoIterator<Item = Arc<Origin>>) -> Self {
        Self { texts: texts.into_iter().collect(), checksum: Arc::default() }
    }

    /// `content` is the text of a definition without its comments.
    pub(super) fn of_definition(content: &str) -> Self {
        Self { texts: [].into(), checksum: Arc::new(checksum_of_words([content]).into()) }
    }

    pub fn as_str(&self) -> &str {
        self.checksum.get_or_init(|| {
            let all = self.texts.iter().flat_map(|origin| tokens(origin.text()));
            checksum_of_words(all.filter(|token| token.kind != Kind::Comment).map(|token| token.text))
        })
    }
}

fn checksum_of_words<'t>(parts: impl IntoIterator<Item = &'t str>) -> String {
    checksum(parts.into_iter().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ").as_bytes())
}
