mod sandbox;
mod toy;

pub use sandbox::{Output, Sandbox};
pub use toy::{GRID, Playing, Toy, start};

/// The full path of a file in `zrf-samples`.
pub fn sample(name: &str) -> String {
    format!("{}/zrf-samples/{name}", env!("CARGO_MANIFEST_DIR"))
}
