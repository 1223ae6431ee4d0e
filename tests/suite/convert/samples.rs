//! Each sample in each format.

use crate::support::{Sandbox, sample};

const FORMATS: [&str; 5] = ["native", "fairy-stockfish", "sjaak", "diagram", "zrf"];

/// A refusal is kept without the source that it quotes, and without its example, which a search finds.
/// A large game takes long to lift, so with `is_large` the other formats are made from its native definition.
fn snapshot(name: &str, is_large: bool) -> Sandbox {
    let mut file = format!("{name}.zrf");
    let mut sandbox = Sandbox::new().sample(&file);
    for format in FORMATS {
        let flags = if format == "sjaak" { &["--ignore", "move-limit"][..] } else { &[] };
        let output = sandbox.convert(&file, format, flags);
        let is_kept = |line: &&str| {
            ["  × ", "  help: ", "`"].iter().any(|start| line.starts_with(start)) && !line.ends_with(':')
        };
        let refusal: Vec<_> = output.stderr.lines().filter(is_kept).collect();
        let text = if output.status == 0 { output.stdout.clone() } else { refusal.join("\n") };
        insta::assert_snapshot!(format!("{name}-{format}"), format!("status {}\n\n{text}", output.status));
        if format == "native" {
            sandbox = sandbox.file("converted.toml", output.stdout);
            file = if is_large { "converted.toml".into() } else { file };
        }
    }
    sandbox
}

#[test]
fn chess() {
    snapshot("chess", false);
}

#[test]
fn draughts() {
    snapshot("draughts", false).assert_same("converted.toml", &sample("native/english-draughts.toml"), &[]);
}

#[test]
fn four_in_a_row() {
    snapshot("four-in-a-row", false);
}

#[test]
fn peg_triangle() {
    snapshot("peg-triangle", false);
}

#[test]
fn kung_fu_chess() {
    snapshot("kungfu", true).assert_same("converted.toml", &sample("native/kungfu.toml"), &[]);
}

#[test]
fn gladiatrix_chess() {
    snapshot("GladiatrixChess", true).assert_same("converted.toml", &sample("native/gladiatrix.toml"), &[]);
}

#[test]
fn i_chess() {
    snapshot("IChess", true).assert_same("converted.toml", &sample("native/i-chess.toml"), &[]);
}

#[test]
fn kung_fu_chess_as_nearly_as_a_diagram_has_it() {
    let sandbox = Sandbox::new().sample("native/kungfu.toml");
    insta::assert_snapshot!(sandbox.convert("native/kungfu.toml", "diagram", &["--lossy"]).ok());
}

#[test]
fn wuxia_chess() {
    let sandbox = snapshot("WuxiaChess", false);
    let nearest = sandbox.convert("WuxiaChess.zrf", "native", &["--lossy"]).ok();
    assert!(
        nearest.contains("This is not the same game") && nearest.contains("- a move of Bishop:"),
        "{nearest}"
    );
    let moves = sandbox.file("nearest.toml", nearest).run(&["perft", "nearest.toml", "3"]).ok();
    assert!(moves.trim().parse::<u64>().unwrap() > 0);
}
