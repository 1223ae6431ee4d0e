//! Comments in Ludii's language. The crate `zrf-ludii` writes the rest, since it needs no definition.

pub(super) const WHAT_IS_TESTED: &str = "that Ludii reads such a text as it is meant. It does so in random games of \
    other conversions, but this one has not been tried.";

/// What Ludii looks for after a bracket. It searches the raw text, comments and strings included.
const DIRECTIVES: [&str; 8] = ["ai", "define", "game", "match", "metadata", "option", "ruleset", "useFor"];

/// The text with a space after each bracket that would start a directive.
pub fn without_directives(text: &str) -> String {
    DIRECTIVES.iter().fold(text.into(), |text, word| text.replace(&format!("({word}"), &format!("( {word}")))
}

pub(super) fn comment(line: &str) -> String {
    format!("// {}", without_directives(&line.replace(char::is_control, " "))).trim_end().to_owned() + "\n"
}
