//! Perft by two outside programs, from the Debian packages of their names.

use std::{
    io::{self, Write},
    process::{Command, Stdio},
};

#[derive(Clone, Copy, Debug)]
pub enum Peer {
    FairyStockfish,
    Sjaak,
}

impl Peer {
    /// From the start of the game.
    pub fn perft(self, variant: &str, depth: u32) -> io::Result<u64> {
        self.perft_from(variant, None, depth)
    }

    /// From a FEN, or else from the start.
    pub fn perft_from(self, variant: &str, fen: Option<&str>, depth: u32) -> io::Result<u64> {
        let (program, script) = match self {
            Self::FairyStockfish => {
                let position = fen.map_or("startpos".into(), |fen| format!("fen {fen}"));
                let setup = format!("uci\nsetoption name UCI_Variant value {variant}\nposition {position}");
                ("fairy-stockfish", format!("{setup}\ngo perft {depth}\nquit\n"))
            }
            Self::Sjaak => {
                let position = fen.map_or(String::new(), |fen| format!("setboard {fen}\n"));
                ("sjaakii", format!("xboard\nvariant {variant}\n{position}perft {depth}\nquit\n"))
            }
        };
        let mut command = Command::new(crate::installed(program));
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            started.map_err(|cause| io::Error::other(format!("cannot run {program}: {cause}")))?;
        child.stdin.take().map_or(Ok(()), |mut input| input.write_all(script.as_bytes()))?;
        let output = String::from_utf8_lossy(&child.wait_with_output()?.stdout).into_owned();

        let count = |line: &str| match (self, &line.split_whitespace().collect::<Vec<_>>()[..]) {
            (Self::FairyStockfish, ["Nodes", "searched:", count]) => count.parse().ok(),
            (Self::Sjaak, [level, count, ..]) if *level == depth.to_string() => count.parse().ok(),
            _ => None,
        };
        output
            .lines()
            .find_map(count)
            .ok_or_else(|| io::Error::other(format!("{program} gave no count:\n{output}")))
    }
}
