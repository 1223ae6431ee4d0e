//! The rules in which games of two rows differ, and the native definition for each choice among them.

use zrf_rules::{Rules, Verdict};

use super::pits::Pits;

/// The index of one option for each rule: captures, extra turns, an empty row, the score, and a win by more than half.
pub(super) type Choice = [usize; OPTION_COUNTS.len()];

pub(super) const OPTION_COUNTS: [usize; 5] = [CAPTURES.len(), 2, EMPTY_ROWS.len(), SCORES.len(), 2];

const CAPTURES: [&str; 5] = [
    "",
    r#"capture = { in = "row", at = 1, opposite = "n", to = "store" }"#,
    r#"capture = { in = "enemy-row", at = [2, 3], run = true, to = "store" }"#,
    r#"capture = { in = "enemy-row", at = [2, 3], run = true, spare-last = true, to = "store" }"#,
    r#"capture = { in = "enemy-row", at = [2, 3], to = "store" }"#,
];
/// A side without seeds has no move, or ends the game at once, or has to be given one.
const EMPTY_ROWS: [&str; 3] = [
    "",
    "[[goals]]\nresult = 'score'\ncount = 'neutral Seed in row = 0'",
    "[[illegal]]\ncount = 'neutral Seed in enemy-row = 0'",
];
const SCORES: [&str; 3] = [
    "neutral Seed in row + neutral Seed in store",
    "neutral Seed in store",
    "neutral Seed in enemy-row + neutral Seed in store",
];
/// A ZRF counts pieces, and a pit holds one however many seeds it stands for. So the stores alone decide.
const REPETITION_BY_STORES: &str = "
    [[goals]]\nresult = 'win'\nrepeated = true\ncount = 'neutral Seed in store > neutral Seed in enemy-store'
    [[goals]]\nresult = 'loss'\nrepeated = true\ncount = 'neutral Seed in store < neutral Seed in enemy-store'";
const RUN_COUNTER: &str =
    "[counters.moves-in-a-row]\nshown = false\nupdates = [{ add = 1 }, { set = 0, for = 'enemy' }]";

/// The name of each pit of a player's row, in the order of sowing.
pub(super) fn row_names(side: usize, length: usize) -> Vec<String> {
    let file = |index| if side == 0 { index } else { length - 1 - index };
    (0..length).filter_map(|index| Some(format!("{}{}", ('a'..='z').nth(file(index))?, side + 1))).collect()
}

/// `players` must be valid names.
pub(super) fn definition(
    rules: &Rules,
    pits: &Pits,
    [first, second]: &[String; 2],
    choice: Choice,
) -> String {
    let [capture, has_extra_turns, empty_row, score, ends_at_majority] = choice;
    let (length, seeds) = (pits.rows[0].len(), pits.seeds_at_start);
    let [south, north] = [0, 1].map(|side| row_names(side, length).join(" "));
    let [first_pit, second_pit] = [0, 1].map(|side| row_names(side, length).swap_remove(0));
    let track = if pits.sows_store {
        format!(
            "{{ '{first}' = '{south} store1 {north} {first_pit}', '{second}' = '{north} store2 {south} {second_pit}' }}"
        )
    } else {
        format!("'{south} {north} {first_pit}'")
    };
    let mut text = format!(
        "format = 2\ntitle = 'Sowing'\nplayers = ['{first}', '{second}']
        score = '{}'\nstalemate = 'score'
        [board]\nfiles = {length}\nranks = 2\nextra = 'store1 store2'\nsymmetry = 'rotate'
        points = {{ store1 = [{length}.2, 0.5], store2 = [-1.2, 0.5] }}
        [look]\nboard = 'pits'
        [zones]\nrow = '{south}'\nenemy-row = '{north}'
        store = {{ '{first}' = 'store1', '{second}' = 'store2' }}
        enemy-store = {{ '{first}' = 'store2', '{second}' = 'store1' }}
        [links]\ntrack = {track}
        [pieces.Seed]\nshared = true\nstart = {{ neutral = '{south} {north}' }}\nstack = {{ start = {seeds} }}
        [pieces.Seed.sow]\nalong = 'track'\nfrom = 'row'\nskip-origin = {}\n{}\n",
        SCORES[score], pits.skips_origin, CAPTURES[capture]
    );
    if has_extra_turns == 1 {
        // A ZRF gives each side several turns in a row, and has it pass those that it has not earned.
        let most = rules.turns.iter().filter(|turn| turn.player == pits.players[0]).count();
        text +=
            &format!("again = 'store'\nagain-if = {{ count = 'moves-in-a-row < {most}' }}\n{RUN_COUNTER}\n");
    }
    if ends_at_majority == 1 {
        let half = length as u32 * seeds;
        text += &format!("[[goals]]\nresult = 'win'\ncount = 'neutral Seed in store > {half}'\n");
    }
    text += EMPTY_ROWS[empty_row];
    if rules.repetition_verdicts().any(|verdict| verdict == Verdict::Count) {
        text += REPETITION_BY_STORES;
    }
    text
}
