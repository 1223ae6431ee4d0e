//! Makes text from a rule file safe for Ludii.
//!
//! Ludii has no escapes that all its passes respect. It searches the raw text, strings included, for its directives
//! and ranges, and replaces any string that is the name of a define.

use std::collections::BTreeSet;

use zrf_definition::formats::ludii::without_directives;

/// Names to which Ludii gives a meaning. Its other defines have a capital inside, which [`identifier`] never leaves.
const RESERVED: [&str; 8] = ["Bag", "Ball", "Board", "Card", "Checkmate", "Deck", "Dice", "Hand"];
/// A piece with one of these anywhere in its name is taken for that equipment.
const RESERVED_PARTS: [&str; 2] = ["Die", "Domino"];
const MAX_NAME_LENGTH: usize = 40;

/// A name of letters, digits and hyphens that ends in no digit, since Ludii appends the owner's number.
fn identifier(name: &str) -> String {
    let mut safe = String::new();
    for character in name.replace('+', "Promoted-").chars().take(MAX_NAME_LENGTH) {
        let is_within_word = safe.ends_with(char::is_alphanumeric);
        let starts_word = character.is_uppercase() && !safe.ends_with(char::is_uppercase);
        if is_within_word && (starts_word || !character.is_alphanumeric()) {
            safe.push('-');
        }
        safe.extend(character.is_alphanumeric().then_some(character));
    }
    let mut safe = safe.trim_end_matches('-').to_owned();
    for part in RESERVED_PARTS {
        safe = safe.replace(part, &part.to_lowercase());
    }
    if safe.is_empty() || safe.ends_with(|last: char| last.is_ascii_digit()) || RESERVED.contains(&&*safe) {
        safe.push('_');
    }
    safe
}

/// Hands out distinct names.
#[derive(Default)]
pub struct Namespace(BTreeSet<String>);

impl Namespace {
    pub fn name_for(&mut self, wanted: &str) -> String {
        self.unique(identifier(wanted))
    }

    /// A region may end in a digit, and has no underscore.
    pub fn region_name_for(&mut self, wanted: &str) -> String {
        let name = identifier(&wanted.to_lowercase());
        let stem = Some(name.trim_end_matches('_')).filter(|stem| !stem.is_empty()).unwrap_or("zone");
        let mut numbered = std::iter::once(stem.into()).chain((2..).map(|number| format!("{stem}-{number}")));
        numbered.find(|name: &String| self.0.insert(name.clone())).unwrap_or_default()
    }

    fn unique(&mut self, mut name: String) -> String {
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

/// The words of a name run together, each with a capital, as in the name of a define.
pub fn camel_case(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    identifier(name).split(['-', '_']).map(capitalised).collect()
}

/// The title of a game or the name of a player, in quotes.
pub fn quoted_title(title: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-'.,:;!?&+*=".contains(character);
    let words: Vec<_> =
        title.split(|character| !is_plain(character)).filter(|word| !word.is_empty()).collect();
    quoted_prose(&if words.is_empty() { "Untitled".into() } else { words.join(" ") })
}

/// Free text for the metadata, in quotes.
pub fn quoted_prose(prose: &str) -> String {
    let mut safe = without_directives(&prose.split_whitespace().collect::<Vec<_>>().join(" "));
    safe = safe.replace('"', "'").replace('\\', "/").replace('#', "No. ");
    while safe.contains("..") {
        safe = safe.replace("..", ". .");
    }
    let may_name_define = !safe.contains(' ') && safe.chars().skip(1).any(char::is_uppercase);
    format!("\"{safe}{}\"", if may_name_define { " " } else { "" })
}
