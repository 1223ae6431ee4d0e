//! The checksum by which a saved game identifies its rules.

use std::sync::{Arc, OnceLock};

use zrf_base::{diagnostic::Origin, source::checksum};

use crate::tokens::{TokenKind, tokens};

/// The sections whose strings are only displayed, and so are left out of a fingerprint.
const PROSE: [&str; 4] = ["description", "history", "strategy", "help"];

/// Identifies rules by their content, so that a saved game can tell its own from others of the same name.
///
/// Saved games hold it, so the way it is computed must never change. It ignores comments, layout and prose.
#[derive(Clone)]
pub struct Fingerprint {
    /// A ZRF and all that it includes. Hashing them waits until a game is saved or loaded.
    texts: Arc<[Arc<Origin>]>,
    checksum: Arc<OnceLock<String>>,
}

impl Fingerprint {
    pub(crate) fn of_zrf(texts: impl IntoIterator<Item = Arc<Origin>>) -> Self {
        Self { texts: texts.into_iter().collect(), checksum: Arc::default() }
    }

    /// For rules in another format than ZRF. `content` is their text without comments.
    pub fn of_words(content: &str) -> Self {
        Self { texts: [].into(), checksum: Arc::new(checksum_of_words([content]).into()) }
    }

    /// The checksum, as a saved game writes it.
    pub fn as_str(&self) -> &str {
        self.checksum.get_or_init(|| {
            let all = self.texts.iter().flat_map(|origin| tokens(origin.text()));
            let mut is_in_prose = false;
            let kept = all.filter(|token| token.kind != TokenKind::Comment).filter(|token| {
                let is_prose = is_in_prose && token.kind == TokenKind::Text;
                is_in_prose = is_prose || token.kind == TokenKind::Name && PROSE.contains(&token.text);
                !is_prose
            });
            checksum_of_words(kept.map(|token| token.text))
        })
    }
}

fn checksum_of_words<'t>(parts: impl IntoIterator<Item = &'t str>) -> String {
    checksum(parts.into_iter().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ").as_bytes())
}
