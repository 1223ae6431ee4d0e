//! The native definition in TOML. `docs/native.md` describes it, and `docs/native.schema.json` is its schema.

mod check;
mod node;
mod read;
mod read_moves;
mod write;
mod write_moves;

pub(super) use self::{read::read, write::write};
use crate::{Contents, Crowning, Effect, Leg, Motion, Pass, Start, Test};

/// The version of the format. A reader must go on reading every earlier one.
const FORMAT: i64 = 1;
const ANYWHERE: &str = "anywhere";
const NEUTRAL: &str = "neutral";
const HERE: &str = "here";

const PASSES: [(&str, Pass); 3] =
    [("never", Pass::Never), ("when-stuck", Pass::WhenStuck), ("always", Pass::Always)];
const CROWNINGS: [(&str, Crowning); 3] =
    [("goes-on", Crowning::GoesOn), ("stops", Crowning::Stops), ("at-end", Crowning::AtEnd)];
const REMOVALS: [(&str, bool); 2] = [("at-once", false), ("at-end", true)];
const STARTS: [(&str, Start); 2] = [("origin", Start::Origin), ("landing", Start::Landing)];
/// How many of the symmetries each takes.
const SYMMETRY_WORDS: [(&str, usize); 3] = [("full", 8), ("left-right", 2), ("none", 1)];
const EFFECTS: [(&str, Effect); 5] = [
    ("capture", Effect::Capture),
    ("lift", Effect::Lift),
    ("put", Effect::Put),
    ("convert", Effect::Convert),
    ("disturb", Effect::Disturb),
];

fn word_for<T: PartialEq>(words: &[(&'static str, T)], value: &T) -> Option<&'static str> {
    words.iter().find(|(_, own)| own == value).map(|(word, _)| *word)
}

/// What a leg ends on if it does not say.
fn usual_test(leg: &Leg, is_landing: bool, is_drop: bool) -> Test {
    Test::of(match () {
        () if leg.motion == Motion::Stay => Contents::ANY,
        () if leg.effects.contains(&Effect::Lift) => Contents::PIECE,
        () if leg.effects.contains(&Effect::Capture) => Contents::ENEMY,
        () if is_landing && !is_drop => Contents::NOT_FRIEND,
        () => Contents::EMPTY,
    })
}
