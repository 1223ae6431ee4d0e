//! The known longest mates of chess, from the unchanged rule file.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use serde_json::Value;

use super::{Result, zrf};

const TARGET: Duration = Duration::from_secs(120);
const ENDINGS: [(&str, &str, u64); 4] = [
    ("King,Queen", "King", 10),
    ("King,Rook", "King", 16),
    ("King,Bishop,Knight", "King", 33),
    ("King,Queen", "King,Rook", 35),
];

pub fn run(corpus: &Path) -> Result<bool> {
    let mut are_met = true;
    for (first, second, known) in ENDINGS {
        let start = Instant::now();
        let output = zrf(
            "endgame",
            &corpus.join("classic/examples/Chess.zrf"),
            &[first, second, "--no-cache", "--json"],
        )?;
        let (time, figures) = (start.elapsed(), serde_json::from_slice::<Value>(&output.stdout)?);
        println!(
            "{first} against {second}: mate in {}, known to be {known}, in {time:.1?}",
            figures["longest_mate"]
        );
        are_met &= figures["longest_mate"] == known && time < TARGET;
    }
    Ok(are_met)
}
