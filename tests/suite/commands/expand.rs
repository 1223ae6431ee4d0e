use crate::support::{Sandbox, Toy};

#[test]
fn it_prints_the_file_after_includes_and_macros() {
    let text = Toy::new("White A a1").moves("A", "(step n) (step e)").text() + r#"(include "macros.inc")"#;
    let sandbox =
        Sandbox::new().file("toy.zrf", text).file("macros.inc", "(define step ($1 (verify empty?) add))");
    insta::assert_snapshot!(sandbox.run(&["expand", "toy.zrf"]).ok());
}

#[test]
fn its_output_is_the_same_game() {
    let sandbox = Sandbox::new().sample("draughts.zrf");
    let expanded = sandbox.run(&["expand", "draughts.zrf", "--variant", "Giveaway Draughts"]).ok();
    assert!(!expanded.contains("define"));
    let sandbox = sandbox.file("flat.zrf", expanded);
    let perft = |file| sandbox.run(&["perft", file, "5", "--divide", "--variant", "Giveaway Draughts"]).ok();
    assert_eq!(perft("flat.zrf"), perft("draughts.zrf"));
}
