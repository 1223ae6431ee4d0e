//! The table of the samples' conversions that Ludii has judged. `benches/ludii.rs` writes it, and a test reads it.

use std::path::Path;

use sha2::{Digest, Sha256};
use zrf::{
    Budget, RuleFile, Rules,
    convert::{Conversion, Format, Mode, Options, convert},
};

pub const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/outside/ludii-samples.tsv");
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/zrf-samples");

pub fn names() -> Vec<String> {
    let paths = walkdir::WalkDir::new(SAMPLES).into_iter().map(|entry| entry.unwrap().into_path());
    let rule_files = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "zrf" || extension == "toml"));
    rule_files.map(|path| path.strip_prefix(SAMPLES).unwrap().to_string_lossy().replace('\\', "/")).collect()
}

/// No analysis runs out of time, so the text does not depend on the machine. A rule that cannot be written is left
/// out, so that Ludii judges the rest.
pub fn converted(name: &str) -> Conversion {
    let file = RuleFile::open(Path::new(SAMPLES).join(name)).unwrap();
    let rules = Rules::load(file.default_variant()).unwrap();
    convert(&rules, Options::new(Format::Ludii).with_mode(Mode::Lossy), Budget::seconds(3_600)).unwrap()
}

pub fn hash(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The name, the status, and the hash of the text.
pub fn row(name: &str, conversion: &Conversion) -> String {
    format!("{name}\t{:?}\t{}\n", conversion.status(), conversion.text().map_or("-".into(), hash))
}
