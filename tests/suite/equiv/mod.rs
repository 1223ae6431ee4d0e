//! Comparing rule sets.

mod command;
mod edits;
mod generated;
mod history;
mod inventor;
mod matching;
mod proofs;
mod rig;
mod search;
mod tiny;

use serde_json::Value;

use crate::support::{Sandbox, Toy, sample};

fn both(a: &str, b: &str) -> Sandbox {
    Sandbox::new().file("a.zrf", a).file("b.zrf", b)
}

/// The report on two rule files, whose verdict must go with the exit status. Each game that it saves must replay.
#[track_caller]
fn compare_with(a: &str, b: &str, arguments: &[&str]) -> Value {
    let sandbox = both(a, b);
    // The time is only a net. No test that expects a verdict comes near it.
    let time = if arguments.contains(&"--time") { &[][..] } else { &["--time", "100"] };
    let output =
        sandbox.run(&[&["equiv", "a.zrf", "b.zrf", "--json", "-o", "out"], time, arguments].concat());
    let report: Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
    let verdict = ["equivalent", "different", "", "undecided"][output.status as usize];
    assert_eq!(report["verdict"], verdict);
    for side in ["a", "b"].into_iter().filter(|_| verdict == "different") {
        let own = &report["differences"][0][side];
        let replay = sandbox.run(&["replay", &format!("out/{side}.zsg"), "--json"]).json();
        let steps: Vec<_> =
            replay["steps"].as_array().unwrap().iter().map(|step| step["move"].clone()).collect();
        assert_eq!((&Value::from(steps), &replay["result"]), (&own["steps"], &own["result"]));
    }
    report
}

#[track_caller]
fn compare(a: &str, b: &str) -> Value {
    compare_with(a, b, &[])
}

/// Whether a proof over the rules goes through, with no play to refute it first.
fn is_proved(a: &str, b: &str, arguments: &[&str]) -> bool {
    let output =
        both(a, b).run(&[&["debug", "prove", "a.zrf", "b.zrf", "--time", "600"], arguments].concat());
    assert!(matches!(output.status, 0 | 3), "{}", output.stderr);
    output.status == 0
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(sample(name)).unwrap()
}

/// A text with a part of it replaced, which must be there.
#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "`{old}` is not in the text");
    text.replace(old, new)
}

/// Kings that walk about, so that the game is too large to go through.
fn walkers(setup: &str) -> Toy {
    let steps = ["n", "e", "s", "w"].map(|way| format!("({way} (verify empty?) add)")).concat();
    Toy::new(&format!("White K a1 b1, Black K c4 d4, {setup}")).moves("K", &steps)
}
