//! How each piece of the showcase games moves, to be held against the rules.

use crate::support::{Sandbox, sample};

fn diagrams(file: &str, arguments: &[&str], pieces: &str) -> String {
    let (sandbox, path) = (Sandbox::new(), sample(file));
    let diagram = |piece| sandbox.run(&[&["info", &path, "--piece", piece], arguments].concat()).ok();
    pieces.split(' ').map(diagram).collect::<Vec<_>>().join("\n--------\n\n")
}

#[test]
fn kung_fu() {
    let pieces = "Shaolin-Master Disciple Monkey Panther Crab Snake Tiger Crane Dragon Praying-Mantis Ng-Mui \
                  Wing-Chun Bruce-Lee Super-Wing-Chun Super-Lee";
    insta::assert_snapshot!(diagrams("kungfu.zrf", &[], pieces));
}

#[test]
fn gladiatrix() {
    let (file, variant) = ("GladiatrixChess.zrf", "Gladiatrix Chess, with Kwaggas");
    insta::assert_snapshot!(
        [
            diagrams(file, &[], "King Queen Rook Bishop Knight Pawn"),
            diagrams(file, &["--at", "c3"], "Gladiatrix"),
            diagrams(file, &["--variant", variant, "--at", "b1"], "Kwagga"),
        ]
        .join("\n--------\n\n")
    );
}

#[test]
fn i_chess() {
    insta::assert_snapshot!(diagrams("IChess.zrf", &[], "King Queen Rook Bishop Knight Wolf Eagle Pawn"));
}

#[test]
fn wuxia() {
    insta::assert_snapshot!(diagrams(
        "WuxiaChess.zrf",
        &[],
        "King Queen Rook Bishop Knight Pawn Secret-Hero"
    ));
}
