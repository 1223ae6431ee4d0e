//! `cargo xtask fuzz`: seeds the fuzzer from the samples, and runs each target.

use std::{collections::BTreeSet, fs, path::Path};

use clap::Args;
use walkdir::WalkDir;

use crate::shell::{Result, cargo, root, run};

const TARGETS: [&str; 5] = ["rules", "zsg", "betza", "native", "ini"];
/// A longer seed would be cut off, and so would not load.
const MAX_INPUT_BYTES: u64 = 8_192;
const SEED_FOLDERS: [&str; 3] = ["zrf-samples", "tests/fixtures", ".fuzz/seeds"];
const BETZA_SEEDS: [&str; 9] = ["fmWfceFifmnD", "mRcpR", "KAD", "NN0", "yafsF", "gQ", "nN", "R4", "mcaK"];
/// The sources whose string literals go into the dictionary.
const READERS: [&str; 4] =
    ["crates/syntax/src", "crates/definition/src", "crates/engine/src/notation", "src/saved_game"];

#[derive(Args)]
pub struct Fuzz {
    /// How long to run each target
    seconds: u32,
    /// Which to run [default: all]
    #[arg(value_parser = TARGETS)]
    targets: Vec<String>,
}

impl Fuzz {
    pub fn run(self) -> Result<()> {
        let folder = root().join(".fuzz");
        fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        write_seeds(&folder.join("corpus"))?;
        fs::write(folder.join("corpus/words"), dictionary()?)?;
        let is_wanted =
            |target: &&str| self.targets.is_empty() || self.targets.iter().any(|own| own == target);
        for target in TARGETS.into_iter().filter(is_wanted) {
            // There is no unsafe code for a sanitizer to watch.
            run(cargo(&[
                "+nightly",
                "fuzz",
                "run",
                "--fuzz-dir",
                ".",
                "--sanitizer",
                "none",
                "--debug-assertions",
            ])
            .args(["--codegen-units", "16", target, "--", "-timeout=60", "-dict=corpus/words"])
            .args([format!("-max_total_time={}", self.seconds), format!("-max_len={MAX_INPUT_BYTES}")])
            .current_dir(&folder))?;
        }
        Ok(())
    }
}

fn write_seeds(corpus: &Path) -> Result<()> {
    TARGETS.iter().try_for_each(|target| fs::create_dir_all(corpus.join(target)))?;
    for entry in SEED_FOLDERS.iter().flat_map(|folder| WalkDir::new(root().join(folder))) {
        let entry = entry?;
        let target = match entry.path().extension().and_then(|extension| extension.to_str()) {
            Some("zrf") => "rules",
            Some("zsg") => "zsg",
            Some("toml") => "native",
            Some("ini") => "ini",
            _ => continue,
        };
        if entry.metadata()?.len() <= MAX_INPUT_BYTES {
            fs::copy(entry.path(), corpus.join(target).join(entry.file_name()))?;
        }
    }
    Ok(BETZA_SEEDS.iter().try_for_each(|betza| fs::write(corpus.join("betza").join(betza), betza))?)
}

/// Every quoted word of the readers is a keyword, or harmless.
fn dictionary() -> Result<String> {
    let is_word = |text: &&str| {
        (2..=30).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphabetic() || "?@$-".contains(c))
    };
    let mut words = BTreeSet::new();
    for entry in READERS.iter().flat_map(|folder| WalkDir::new(root().join(folder))) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let source = fs::read_to_string(entry.path())?;
            words.extend(source.split('"').filter(is_word).map(|word| format!("\"{word}\"\n")));
        }
    }
    Ok(words.into_iter().collect())
}
