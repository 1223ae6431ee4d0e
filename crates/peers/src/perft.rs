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
    pub fn perft(self, variant: &str, depth: u32) -> io::Result<u64> {
        let (program, script) = match self {
            Self::FairyStockfish => (
                "fairy-stockfish",
                format!(
                    "uci\nsetoption name UCI_Variant value {variant}\nposition startpos\ngo perft {depth}\nquit\n"
                ),
            ),
            Self::Sjaak => ("sjaakii", format!("xboard\nvariant {variant}\nperft {depth}\nquit\n")),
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
