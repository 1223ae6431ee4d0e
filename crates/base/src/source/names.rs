//! File names as Windows and DOS saw them.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

/// The parts of a path that is written with `\`, `\\` or `/`.
pub fn components(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['\\', '/']).filter(|part| !part.is_empty() && *part != ".")
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A name without what Windows ignores: case, and final dots and spaces. It is in Unicode's composed form, since
/// macOS stores accents apart from their letters.
pub fn folded(name: &str) -> String {
    name.trim_end_matches(['.', ' ']).to_lowercase().nfc().collect()
}

/// Whether `short`, such as `CAPABL~1.ZRF`, could be the 8.3 name of `name`.
///
/// The number after the tilde depends on the order in which files came to a disk, so it says nothing.
pub(super) fn is_short_name_of(short: &str, name: &str) -> bool {
    let (short_stem, short_extension) = short.rsplit_once('.').unwrap_or((short, ""));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let Some((prefix, number)) = short_stem.rsplit_once('~') else { return false };
    let in_dos = |part: &str, length: usize| -> String {
        let kept = part.chars().filter(|c| !" .".contains(*c));
        let replaced = kept.map(|c| if "+,;=[]".contains(c) { '_' } else { c });
        replaced.take(length).flat_map(char::to_uppercase).collect()
    };
    number.parse::<u16>().is_ok()
        && prefix.to_uppercase() == in_dos(stem, 7_usize.saturating_sub(number.len()))
        && short_extension.to_uppercase() == in_dos(extension, 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_on_every_separator() {
        assert_eq!(components(r".\a\\b/c.zrf").collect::<Vec<_>>(), ["a", "b", "c.zrf"]);
    }

    #[test]
    fn matches_short_names() {
        assert!(is_short_name_of("LONGNA~1.ZRF", "Long Name.of a game.zrf"));
        assert!(is_short_name_of("LONGN~12.ZRF", "LongName.zrf"));
        assert!(is_short_name_of("A_B~1", "a + b"));
        assert!(!is_short_name_of("LONGNA~1.ZRF", "LongName.zsg"));
        assert!(!is_short_name_of("LONG~1.ZRF", "LongName.zrf"));
    }
}
