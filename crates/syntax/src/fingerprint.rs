use std::sync::{Arc, OnceLock};

use zrf_base::{diagnostic::Origin, source::checksum};

use super::tokens::{Kind, tokens};

/// The sections whose strings are only shown.
const PROSE: [&str; 4] = ["description", "history", "strategy", "help"];

/// Identifies rules by their content, so that a saved game can tell its own from others of the same name.
///
/// Saved games hold it, so what goes into it must never change. Comments, layout and prose do not go in.
#[derive(Clone)]
pub struct Fingerprint {
    /// A ZRF and all that it includes. Hashing them waits until a game is saved or loaded.
    texts: Arc<[Arc<Origin>]>,
    checksum: Arc<OnceLock<String>>,
}

impl Fingerprint {
    pub(super) fn of_zrf(texts: impl IntoIterator<Item = Arc<Origin>>) -> Self {
        Self { texts: texts.into_iter().collect(), checksum: Arc::default() }
    }

    /// `content` is the text of a definition without its comments.
    pub fn of_definition(content: &str) -> Self {
        Self { texts: [].into(), checksum: Arc::new(checksum_of_words([content]).into()) }
    }

    pub fn as_str(&self) -> &str {
        self.checksum.get_or_init(|| {
            let all = self.texts.iter().flat_map(|origin| tokens(origin.text()));
            let mut is_in_prose = false;
            let kept = all.filter(|token| token.kind != Kind::Comment).filter(|token| {
                let is_prose = is_in_prose && token.kind == Kind::Text;
                is_in_prose = is_prose || token.kind == Kind::Name && PROSE.contains(&token.text);
                !is_prose
            });
            checksum_of_words(kept.map(|token| token.text))
        })
    }
}

fn checksum_of_words<'t>(parts: impl IntoIterator<Item = &'t str>) -> String {
    checksum(parts.into_iter().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ").as_bytes())
}
