//! Says where a key belongs that is written in the wrong table.

/// The tables that are searched: the start of a dotted key within each, and how a message refers to it.
const TABLES: [(&str, &str); 14] = [
    ("", "at the top of the file, before the first table"),
    ("board.", "under `[board]`"),
    ("look.", "under `[look]`"),
    ("turns.", "under `[turns]`"),
    ("dice.", "under `[dice]`"),
    ("setup.", "under `[setup]`"),
    ("chains.", "under `[chains]`"),
    ("hands.", "under `[hands]`"),
    ("surround.", "under `[surround]`"),
    ("pieces.Any.", "under `[pieces.NAME]`"),
    ("pieces.Any.moves.", "in a move"),
    ("pieces.Any.moves.legs.", "in a leg of a move"),
    ("effects.", "under `[[effects]]`"),
    ("goals.", "under `[[goals]]`"),
];

/// The help for a key that other tables have. `has_key` tells whether the format has a dotted key.
pub(super) fn places_of(key: &str, has_key: fn(&str) -> bool) -> Option<String> {
    if !key.chars().all(|c| c.is_ascii_lowercase() || c == '-') {
        return None;
    }
    let tables = TABLES.iter().filter(|(prefix, _)| has_key(&format!("{prefix}{key}")));
    let places: Vec<_> = tables.map(|&(_, place)| place).collect();
    (!places.is_empty()).then(|| format!("it belongs {}", places.join(", or ")))
}
