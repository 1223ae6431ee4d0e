//! How well the computer plays: `cargo bench --bench opponent -- CORPUS [endgames|fairymax|random|samples|values|solve]...`.
//!
//! The exit status tells whether the targets in `docs/performance.md` are met.

mod endgames;
mod fairymax;
mod random;
mod samples;
mod solve;
mod values;

use std::{
    env,
    error::Error,
    path::Path,
    process::{Command, ExitCode, Output},
};

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Prints its figures, and tells whether its targets are met.
type Part = fn(&Path) -> Result<bool>;

const ZRF: &str = env!("CARGO_BIN_EXE_zrf");
const PARTS: [(&str, Part); 6] = [
    ("values", values::run),
    ("solve", solve::run),
    ("endgames", endgames::run),
    ("random", random::run),
    ("samples", samples::run),
    ("fairymax", fairymax::run),
];

fn main() -> Result<ExitCode> {
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let corpus = std::path::absolute(arguments.next().ok_or("name the folder of the corpus")?)?;
    let wanted: Vec<_> = arguments.collect();
    if let Some(unknown) = wanted.iter().find(|&name| PARTS.iter().all(|part| part.0 != name)) {
        return Err(format!("there is no part `{unknown}`").into());
    }
    let mut are_met = true;
    for (name, run) in
        PARTS.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|own| own == name))
    {
        println!("\n# {name}");
        let is_met = run(&corpus)?;
        println!("{}", if is_met { "The target is met." } else { "The target is missed." });
        are_met &= is_met;
    }
    Ok(if are_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn zrf(command: &str, rules: &Path, flags: &[&str]) -> Result<Output> {
    Ok(Command::new(ZRF)
        .arg(command)
        .arg(rules)
        .args(flags)
        .env("ZRF_DATA_DIR", env!("CARGO_TARGET_TMPDIR"))
        .output()?)
}

fn playtest(rules: &Path, flags: &[&str]) -> Result<Value> {
    let output = zrf("playtest", rules, &[flags, &["--json"]].concat())?;
    serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr).into())
}
