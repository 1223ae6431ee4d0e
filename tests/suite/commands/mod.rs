//! The program, run as a user runs it.

mod analyse;
mod autosave;
mod bench;
mod check;
mod debug;
mod endgame;
mod endings;
mod expand;
mod fmt;
mod info;
mod installed;
mod lsp;
mod moves;
mod overwriting;
mod perft;
mod play;
mod playtest;
mod replay;
mod saves;
mod solve;
mod warnings;
mod why;
mod xboard;

use crate::support::Toy;

/// A race north from a1 and d1, which White's A wins on a3.
fn race() -> Toy {
    Toy::new("White A a1, Black A d1")
        .moves("A", "(n add)")
        .with("(win-condition (White) (absolute-config A (a3)))")
}

/// A saved game of the toy, with `lines` after its header.
fn save(rules_file: &str, lines: &str) -> String {
    format!("Zillions Save Game File Version 0.02 HC\nRulesFile={rules_file}\nVariantName=Toy\n{lines}\n")
}
