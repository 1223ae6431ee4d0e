use zrf::{RuleFile, lint};

use crate::support::{Sandbox, Toy};

fn toy() -> Toy {
    Toy::new("White A a1, Black A d4").moves("A", "(n add) (s add)")
}

fn with_block(block: &str) -> String {
    toy().moves("A", block).text()
}

/// The code of each warning.
fn codes(text: &str) -> Vec<String> {
    let report = lint::check(&RuleFile::from_text("toy.zrf", text).unwrap());
    report.findings.iter().map(|finding| finding.code.expect("no error").name().into()).collect()
}

#[track_caller]
fn warns(code: &str, texts: &[String]) {
    texts.iter().for_each(|text| assert_eq!(codes(text), [code], "{text}"));
}

#[track_caller]
fn is_quiet(texts: &[String]) {
    texts.iter().for_each(|text| assert_eq!(codes(text), [""; 0], "{text}"));
}

#[test]
fn a_block_that_can_never_add() {
    let dead = [
        "(n)",
        "(n (verify empty?) (verify enemy?) add)",
        "(n n n n add)",
        "(n (verify (piece? K)) add)",
        "((verify empty?) n add)",
    ];
    warns("dead-block", &dead.map(with_block));
    let dropping = |setup| {
        Toy::new(setup).moves("A", "(n add) (s add)").board("(zone (name z) (players Black) (positions b2))")
    };
    warns(
        "dead-block",
        &[
            dropping("White A a1").drops("K", "(add)").text(),
            dropping("White A a1, White K off 1").drops("K", "(z add)").text(),
        ],
    );
    let bigger = r#"(variant (title "With a K") (board-setup (White (A a1)) (Black (K a3))))"#;
    is_quiet(&[
        with_block("(n n n add)"),
        with_block("(n (verify (piece? K)) add)") + bigger,
        toy().moves("B", "(n n n n add)").text(),
    ]);
}

#[test]
fn all_the_scaffolding_is_one_warning() {
    let far = "(define far ($1 $1 add))";
    warns(
        "scaffolding",
        &[
            with_block(&"((verify false) add)".repeat(40)),
            toy().board("(links up (a1 a2))").moves("A", "(far n) (far up)").text() + far,
        ],
    );
}

#[test]
fn a_flag_read_before_it_is_set() {
    let early = [
        "((verify (not-flag? f)) (set-flag f true) n add)",
        "((while (not-flag? f) (set-flag f true)) n add)",
        "((verify (not-position-flag? f)) n add)",
    ];
    warns("unset-flag", &early.map(with_block));
    let fine = [
        "((set-flag f empty?) (verify (not-flag? f)) n add)",
        "((while (on-board? n) (if empty? (verify (flag? f))) (set-flag f true) n) add)",
    ];
    is_quiet(&fine.map(with_block));
}

#[test]
fn an_effect_after_the_last_add() {
    warns("late-effect", &["(n add capture)", "(n (if empty? add else flip))"].map(with_block));
    is_quiet(&[with_block("(n (while empty? add (capture e) n))")]);
}

#[test]
fn an_attribute_on_an_empty_square() {
    let marked = |block| toy().piece("A", "(attribute moved false)").moves("A", block).text();
    warns(
        "attribute-on-empty",
        &["((set-attribute moved true) n add)", "(n (verify empty?) (set-attribute moved true) n add)"]
            .map(marked),
    );
    // Nothing ever stands on the square that is passed, so its test is answered beforehand.
    let alone = Toy::new("White A a1").piece("A", "(attribute moved false)");
    warns(
        "attribute-on-empty",
        &[alone.moves("A", "(n (verify empty?) (set-attribute moved true) n add)").text()],
    );
    is_quiet(
        &["(n (verify empty?) (set-attribute moved true) add)", "((set-attribute moved true) n add-copy)"]
            .map(marked),
    );
}

#[test]
fn macros() {
    let used = |definitions: &str| with_block("(step e)") + definitions;
    warns("macro-redefined", &[used("(define step (n add)) (define step ($1 add))")]);
    warns("unused-macro", &[used("(define step ($1 add)) (define spare n)")]);
    warns("missing-argument", &[used("(define step ($1 $2 add))")]);
    is_quiet(&[
        used("(define step ((inner) add)) (define inner $1)"),
        with_block("(step e) (step e n)") + "(define step ($1 $2 add))",
        with_block("(apply step)") + "(define apply ($1 e)) (define step ($1 add))",
    ]);
}

#[test]
fn a_move_type_that_no_block_has() {
    let typed = || toy().moves("A", "(move-type jump) (e add)");
    let faulty = [
        typed().with("(move-priorities jmup)"),
        typed().with("(turn-order White (Black jmup))"),
        typed().moves("A", "(e (add-partial jmup)) (w (add-partial jmup))"),
        typed().moves("A", "(e (verify (not-attacked? jmup)) add)"),
    ];
    warns("unknown-move-type", &faulty.map(|toy| toy.text()));
    is_quiet(&[
        typed().with("(move-priorities jump normal)").text(),
        typed().moves("A", "(e (add-partial K none))").text(),
    ]);
    is_quiet(&[typed().with("(move-priorities jump) (turn-order White (White Black) (Black jump))").text()]);
}

#[test]
fn a_goal_that_cannot_hold() {
    let goal = |goal: &str| toy().with(&format!("(win-condition (White) {goal})")).text();
    let never = [
        "(captured K)",
        "(pieces-remaining 2)",
        "(total-piece-count 17)",
        "(absolute-config A (b2))",
        "(and (captured A) (relative-config A e A))",
    ];
    warns("impossible-goal", &never.map(goal));
    let one_sided = Toy::new("White A a1, White K c1, Black A d4")
        .moves("A", "(n add) (s add)")
        .board("(zone (name z) (players White) (positions a4))");
    warns(
        "impossible-goal",
        &["(loss-condition (Black) (captured K))", "(win-condition (White Black) (absolute-config A (z)))"]
            .map(|goal| one_sided.clone().with(goal).text()),
    );
    warns(
        "impossible-goal",
        &[toy().option("pass turn", "true").with("(loss-condition (White) stalemated)").text()],
    );
    is_quiet(
        &[
            "(absolute-config A (a4))",
            "(or (captured K) (captured A))",
            "(not (captured K))",
            "(pieces-remaining 0 K)",
        ]
        .map(goal),
    );
}

#[test]
fn missing_pictures_are_one_warning_and_are_looked_for_as_in_play() {
    let text = toy().piece("A", r#"(image White "Images\W.bmp" Black "images\b.bmp")"#).text();
    let sandbox = Sandbox::new().file("game/toy.zrf", text);
    sandbox.run(&["check", "game"]).fails(0, "cannot find 2 pictures");
    let sandbox = sandbox.file("game/images/w.BMP", "").file("zillions/Images/B.bmp", "");
    sandbox.run(&["check", "game"]).fails(0, "cannot find 1 picture");
    assert_eq!(sandbox.run(&["check", "game", "--assets", "zillions"]).stderr, "");
}

#[test]
fn a_misspelt_option() {
    warns("unknown-option", &[toy().option("maximal capture", "true").text()]);
    is_quiet(&[toy().option("animate captures", "true").option("of a later version", "true").text()]);
}

#[test]
fn a_silence_covers_a_whole_list_and_no_more_and_outlasts_fmt() {
    let unset = "((verify (not-flag? f)) n add)";
    warns("unset-flag", &[with_block(&format!("\n{unset} ; zrf: allow unset-flag\n{unset}"))]);
    warns("late-effect", &[with_block("\n; zrf: allow late-effect\n(n add)\n(e add capture)")]);
    is_quiet(&[with_block("\n; zrf: allow dead-blok, late-effect: it is meant\n(n\nadd\ncapture)")]);
    let two = toy().text() + "(define x (n add)) (define y (s add)) ; zrf: allow unused-macro\n";
    is_quiet(&[Sandbox::new().type_into(&["fmt", "-"], &two).ok()]);
}

#[test]
fn a_limit_of_zillions() {
    let attributes = |count| {
        toy().piece("A", &(0..count).map(|n| format!("(attribute x{n} true)")).collect::<String>()).text()
    };
    warns(
        "zillions-limit",
        &[attributes(33), toy().with(&format!("(history \"{}\")", "long ".repeat(60_000))).text()],
    );
    is_quiet(&[attributes(32)]);
}

#[test]
fn a_point_that_is_our_choice() {
    let choices = [
        toy().with("(piece (name B))"),
        toy().board("(zone (name home) (players Whyte) (positions a1))"),
        toy().board("(links a2 (a1 b1))"),
        toy().moves("A", "(n (go to) add)"),
        toy().moves("A", "(n (set-attribute new true) add)"),
        toy().option("maximal captures", "2"),
        toy()
            .with("(players White Black Red) (turn-order White Black Red) (loss-condition (Red) stalemated)"),
    ];
    warns("our-choice", &choices.map(|toy| toy.text()));
}

#[test]
fn a_comment_or_a_flag_silences_a_warning() {
    is_quiet(&[
        with_block("\n(n) ; zrf: allow dead-block\n"),
        with_block("\n; zrf: allow late-effect, dead-block because it is a stub\n; and more\n(n)\n"),
        with_block("\n(stub) ; zrf: allow dead-block\n") + "(define stub (n))",
        with_block("(n)") + "; zrf: allow-file dead-block",
    ]);
    warns(
        "dead-block",
        &["\n(n) ; zrf: allow late-effect\n", "(e add) ; zrf: allow dead-block\n(n)"].map(with_block),
    );
    let sandbox = Sandbox::new().file("toy.zrf", with_block("(n)"));
    assert_eq!(sandbox.run(&["check", "toy.zrf", "--allow", "dead-block"]).stderr, "");
    sandbox.run(&["check", "toy.zrf", "--allow", "dead-blok"]).fails(2, "dead-block");
}

#[test]
fn only_the_first_few_of_a_kind_are_shown() {
    let sandbox = Sandbox::new().file("toy.zrf", with_block("\n(n)\n\n(e)\n\n(s)\n\n(w)\n\n(ne)\n"));
    let output = sandbox.run(&["check", "toy.zrf"]);
    insta::assert_snapshot!(output.stderr + &output.stdout);
    assert_eq!(sandbox.run(&["check", "toy.zrf", "--all"]).stderr.matches("can never add").count(), 5);
}

#[test]
fn json_has_errors_and_warnings_with_their_places() {
    let sandbox = Sandbox::new()
        .file("a.zrf", with_block("(late e)") + "(define late ($1 add flip))")
        .file("b.zrf", "(game");
    let output = sandbox.run(&["check", "--json", "a.zrf", "b.zrf", "c.zrf"]);
    assert_eq!((output.status, &*output.stderr), (2, ""));
    insta::assert_snapshot!(format!("{:#}", output.stdout.parse::<serde_json::Value>().unwrap()));
}

#[test]
fn the_manual_has_a_section_for_each_code() {
    let refusal = Sandbox::new().run(&["check", "x", "--allow", "?"]).stderr;
    let codes: Vec<_> = refusal
        .split_once("values:")
        .unwrap()
        .1
        .split_once(']')
        .unwrap()
        .0
        .split(',')
        .map(str::trim)
        .collect();
    let headings =
        include_str!("../../../docs/warnings.md").lines().filter_map(|line| line.strip_prefix("### "));
    assert_eq!(headings.collect::<Vec<_>>(), codes);
}
