mod arranged;
mod sandbox;
mod toy;

pub use arranged::arranged;
use proptest::test_runner::{Config, RngSeed};
pub use sandbox::{Output, Sandbox};
pub use toy::{GRID, Playing, Toy, start};

/// The full path of a file in `zrf-samples`.
pub fn sample(name: &str) -> String {
    format!("{}/zrf-samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A black BMP of any size, in a few bytes: its run-length code ends at once.
pub fn bitmap(width: u32, height: u32) -> Vec<u8> {
    let fields = [60, 0, 58, 40, width, height, 1 | 8 << 16, 1, 2, 0, 0, 1, 0, 0];
    [b"BM", &*fields.map(u32::to_le_bytes).concat(), &[0, 1]].concat()
}

/// The full path of a file in the corpus.
pub fn corpus(name: &str) -> String {
    let shared = std::env::var("ZRF_SHARED").expect("ZRF_SHARED names the folder that holds the corpus");
    std::path::absolute(format!("{shared}/corpus/{name}")).unwrap().display().to_string()
}

/// For a property test that tries the same cases each time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
