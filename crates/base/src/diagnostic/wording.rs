//! Small pieces of the sentences in messages.

use std::{borrow::Cow, fmt::Display};

/// The longest name or phrase that a message quotes in full.
const QUOTED_CHARS: usize = 80;

/// A hint that names the candidate nearest to `name`, if one is near enough to be a slip.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    if name.len() > QUOTED_CHARS {
        return None;
    }
    let wanted = name.to_lowercase();
    let tolerance = (wanted.chars().count() / 3).max(1);
    // Among equally near names, the one that starts alike is the likelier slip.
    let shared_start = |other: &str| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= 2 * tolerance)
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance && distance < wanted.len())
        .min_by_key(|&(distance, candidate)| (distance, usize::MAX - shared_start(candidate)))
        .map(|(_, candidate)| format!("did you mean `{candidate}`?"))
}

/// `text` with nothing left in it that a terminal would obey rather than show.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        let reorders_text = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        reorders_text || c.is_control() && c != '\n' && c != '\t'
    };
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{FFFD}").into() } else { text.into() }
}

/// `text` on one line, as a title must be to stand in a menu or a saved game.
pub fn joined_lines(text: &str) -> String {
    if !text.contains('\n') {
        return text.into();
    }
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `text`, cut short if it would swamp a message.
pub fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A heading, then the items indented, one to a line.
pub fn listed(heading: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().fold(heading.to_owned(), |list, item| format!("{list}\n  {item}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_names() {
        let names = ["verify", "Pawn", "ne"];
        assert_eq!(did_you_mean("verfiy", names).unwrap(), "did you mean `verify`?");
        assert_eq!(did_you_mean("PAWN", names).unwrap(), "did you mean `Pawn`?");
        assert_eq!(did_you_mean("castle", names), None);
    }

    #[test]
    fn groups_digits_in_threes() {
        assert_eq!([999, 1_000, 12_345_678].map(grouped), ["999", "1,000", "12,345,678"]);
    }
}
