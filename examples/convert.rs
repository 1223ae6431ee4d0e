//! Converts a game to every format, and says what is in the way where that fails.
//!
//! `cargo run --example convert -- zrf-samples/chess.zrf`

use zrf::{
    Budget, RuleFile, Rules,
    convert::{Format, Options, SIDE_NAMES, convert},
};

fn main() -> zrf::Result<()> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "zrf-samples/draughts.zrf".into());
    let file = RuleFile::open(path)?;
    let rules = Rules::load(file.default_variant())?;

    for format in Format::ALL {
        let conversion = convert(&rules, Options::new(format), Budget::seconds(60))?;
        println!("== {}: {:?}", format.name(), conversion.status());
        if let Some(text) = conversion.text() {
            println!("{text}");
        }
        for discrepancy in conversion.discrepancies() {
            println!("- {discrepancy}");
        }
        if let Some(counterexample) = conversion.counterexample() {
            println!("For example, {}.", counterexample.summary(SIDE_NAMES));
        }
    }
    Ok(())
}
