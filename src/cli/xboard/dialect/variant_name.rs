//! Names a game's own variant. XBoard takes any name that contains one of its built-in names for that variant.

const MAX_TITLE_CHARACTERS: usize = 24;
const RESERVED_WORDS: [&str; 15] = [
    "wildcastle",
    "nocastle",
    "fischerandom",
    "frc",
    "960",
    "bughouse",
    "crazyhouse",
    "losers",
    "suicide",
    "giveaway",
    "twokings",
    "kriegspiel",
    "atomic",
    "3check",
    "shatranj",
];

/// The title's letters and digits, with a hyphen inside each word that XBoard would recognise.
pub(super) fn from_title(title: &str) -> String {
    let characters = title.chars().filter(char::is_ascii_alphanumeric).take(MAX_TITLE_CHARACTERS);
    let plain = characters.collect::<String>().to_lowercase();
    // XBoard also recognises these two words when they are apart.
    let also_reserved = plain.contains("fischer").then_some("random");
    let mut name = String::from("zrf-");
    for (index, character) in plain.char_indices() {
        let (before, rest) = plain.split_at(index);
        // The chess servers number their variants `w1` or `wild1`, and so on.
        if character.is_ascii_digit() && (before.ends_with('w') || before.ends_with("wild")) {
            name.push('-');
        }
        name.push(character);
        if RESERVED_WORDS.into_iter().chain(also_reserved).any(|word| rest.starts_with(word)) {
            name.push('-');
        }
    }
    name
}
