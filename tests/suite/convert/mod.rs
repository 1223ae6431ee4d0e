//! The command `zrf convert`, the library behind it, and the formats that it reads and writes.
//!
//! Lifting and verification are tested in `crates/convert/tests`.

mod command;
mod corpus;
mod diagram;
mod fairy;
mod fairy_rules;
mod ludii;
mod ludii_samples;
mod native;
mod positions;

use crate::support::{Output, Sandbox};

/// Long enough for an unoptimised build on a busy machine.
const TIME: &str = "900";

/// A board of five by five with two kings, and then `rest`.
fn small(rest: &str) -> String {
    format!(
        "format = 1\ntitle = \"Small\"\n[board]\nfiles = 5\nranks = 5\n\
         [pieces.King]\nroyal = true\nstart = \"e1\"\nmoves = \"K\"\n{rest}"
    )
}

impl Sandbox {
    fn convert(&self, rules: &str, format: &str, more: &[&str]) -> Output {
        self.run(&[&["convert", rules, "--to", format, "--time", TIME], more].concat())
    }

    #[track_caller]
    fn assert_same(&self, a: &str, b: &str, more: &[&str]) {
        let output = self.run(&[&["equiv", a, b, "--time", TIME], more].concat());
        assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
    }

    /// Sorted, and as one line.
    fn uci_moves(&self, rules: &str, fen: &str) -> String {
        let listed = self.run(&["moves", rules, "--uci", "--fen", fen]).ok();
        let mut moves: Vec<_> = listed.lines().collect();
        moves.sort_unstable();
        moves.join(" ")
    }
}
