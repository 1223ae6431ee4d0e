//! Runs the outside programs that the tests and benchmarks compare `zrf` with. It knows nothing of `zrf`.

mod perft;
pub mod xboard;

use std::path::Path;

pub use perft::Peer;

/// The command that runs a program. Debian's games are not on everyone's path.
pub fn installed(program: &str) -> String {
    let path = Path::new("/usr/games").join(program);
    if path.exists() { path.display().to_string() } else { program.into() }
}
