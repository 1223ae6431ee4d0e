//! Opens the saves that version 0.1 wrote for rule files that it decoded in the wrong code page.
//!
//! It read every code page as Windows-1252 or Windows-1251, and saved the garbled names in UTF-8 wherever they did not
//! fit that code page again. Garbling loses bytes, so it is undone by garbling the right names and looking them up.

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
use rustc_hash::FxHashMap;
use zrf_base::source::Charset;
use zrf_rules::Vocabulary;

use super::SavedGame;
use crate::{RuleFile, Rules};

impl SavedGame {
    /// The same save with the names that `file` really has, if it holds garbled ones.
    pub(super) fn ungarbled(&self, file: &RuleFile) -> Option<Self> {
        let may_be_garbled =
            self.fingerprint.is_none() && self.charset == Charset::UTF_8 && file.charset().is_code_page();
        let text = str::from_utf8(&self.bytes).ok().filter(|text| may_be_garbled && !text.is_ascii())?;
        [WINDOWS_1252, WINDOWS_1251].into_iter().filter(|&read_as| read_as != file.charset().0).find_map(
            |read_as| {
                let garbled = |name: &str| {
                    Charset(read_as).decode(&file.charset().0.encode(name).0).unwrap_or_default()
                };
                let variant =
                    file.variants().find(|variant| garbled(variant.title()).trim() == self.title().trim())?;
                let rules = Rules::load(variant).ok()?;
                let Vocabulary { players, pieces, squares, attributes, .. } = &rules.names;
                let names =
                    players.iter().chain(pieces.iter()).chain(squares.iter()).chain(attributes.iter());
                let words: FxHashMap<_, _> =
                    names.chain(variant.title().split(' ')).map(|name| (garbled(name), name)).collect();
                let repaired = replace_words(text, &words);
                let repaired = Some(repaired).filter(|repaired| repaired != text)?;
                let saved = Self::parse(self.location.clone(), repaired.into(), Charset::UTF_8).ok()?;
                Some(Self { fingerprint: Some(variant.fingerprint().as_str().into()), ..saved })
            },
        )
    }
}

fn replace_words(text: &str, words: &FxHashMap<String, &str>) -> String {
    let is_separator = |c: char| matches!(c, ' ' | '(' | ')' | '=' | '\r' | '\n');
    let replaced = |part: &str| {
        let word = part.trim_end_matches(is_separator);
        [words.get(word).copied().unwrap_or(word), &part[word.len()..]].concat()
    };
    text.split_inclusive(is_separator).map(replaced).collect()
}
