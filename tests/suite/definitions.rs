//! Rules that are built from a definition, and rules printed as ZRF.

use std::{fs, path::Path};

use serde_json::Value;
use zrf::{ErrorKind, Game, RuleFile, Rules, Variant, ast};

use crate::support::{Sandbox, sample};

const TOML: &str = r#"format = 1
title = "Small"

[board]
files = 5
ranks = 5

[pieces.King]
royal = true
start = "e1"
moves = "K"

[pieces.Runner]
start = "a1"
moves = [
  "sW",
  "fmR2",
]

[[goals]]
result = "win"
of = "Runner"
reach = "b1"
"#;

const INI: &str = "# A comment, so that the section is not on the first line.
[small:chess]
maxRank = 5
maxFile = 5
castling = false
startFen = a3k/5/5/5/A3K w - - 0 1
customPiece1 = a:fmR2sW
nMoveRule = 0
";

fn load(name: &str, text: &str) -> zrf::Result<Rules> {
    Rules::load(RuleFile::from_text(name, text)?.default_variant())
}

/// The number of the line that holds `needle`, from 1.
fn line_of(text: &str, needle: &str) -> u64 {
    text.lines().position(|line| line.contains(needle)).unwrap() as u64 + 1
}

/// The file and line of a place in a JSON report.
fn file_and_line(place: &Value) -> (&str, u64) {
    (place["file"].as_str().unwrap(), place["line"].as_u64().unwrap())
}

/// The report of a command that must answer no.
#[track_caller]
fn negative_report(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    let output = sandbox.run(&[arguments, &["--json"]].concat());
    assert_eq!(output.status, 1, "{}{}", output.stdout, output.stderr);
    serde_json::from_str(&output.stdout).unwrap()
}

#[test]
fn why_points_at_the_move_that_the_user_wrote() {
    for (name, text) in [("game.toml", TOML), ("game.ini", INI)] {
        let report = Sandbox::new().file(name, text).run(&["why", name, "a1a3", "--json"]).json();
        let path = report["explanations"][0]["path"].as_array().unwrap();
        assert!(path.len() > 1, "{report}");
        for stop in path {
            assert_eq!(file_and_line(stop), (name, line_of(text, "fmR2")), "{report}");
        }
    }
}

#[test]
fn why_points_at_the_goal_that_ended_the_game() {
    let sandbox = Sandbox::new()
        .file("game.toml", TOML)
        .file("won.zsg", "Zillions Save Game File Version 0.02 HH\nRulesFile=game.toml\n1. Runner a1 - b1\n");
    let report = negative_report(&sandbox, &["why", "won.zsg", "a5a4"]);
    let (file, line) = file_and_line(&report["explanations"][0]["path"][0]);
    assert!(file.ends_with("game.toml") && line >= line_of(TOML, "[[goals]]"), "{report}");
}

#[test]
fn equiv_points_at_the_move_that_differs() {
    for (extension, text) in [("toml", TOML), ("ini", INI)] {
        let [short, long] = ["short", "long"].map(|stem| format!("{stem}.{extension}"));
        let sandbox = Sandbox::new().file(&short, text).file(&long, text.replace("fmR2", "fmR3"));
        let report = negative_report(&sandbox, &["equiv", &short, &long, "--time", "900"]);
        let sources = report["differences"][0]["sources"].as_array().unwrap_or_else(|| panic!("{report}"));
        let places: Vec<_> = sources.iter().map(|source| file_and_line(&source["place"])).collect();
        assert!(places.contains(&(&long, line_of(text, "fmR2"))), "{report}");
        assert!(places.iter().all(|(file, _)| [&*short, &*long].contains(file)), "{report}");
    }
}

#[test]
fn a_run_time_error_points_at_the_move_that_caused_it() {
    let endless = r#"{ legs = [{ start = "origin" }], kind = "spin", then = "spin" }"#;
    let text = TOML.replace("royal = true", "").replace(r#""fmR2""#, endless) + "[chains]\nlongest = true\n";
    let error = Game::new(load("game.toml", &text).unwrap()).and_then(|game| game.perft(1)).unwrap_err();
    let span = error.span().unwrap();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error:?}");
    assert_eq!((span.file_name(), span.line() as u64), ("game.toml", line_of(&text, "spin")), "{error:?}");
}

/// A run-time error is reported at a block or an end condition, so none of those may lie in a built-in parent.
#[test]
fn every_rule_of_an_ini_has_its_place_in_the_users_file() {
    let rules = load("game.ini", "# Inherits everything.\n[plain:chess]\n").unwrap();
    let blocks = rules.pieces.values().flat_map(|piece| piece.blocks()).map(|block| &block.span);
    let spans: Vec<_> = blocks.chain(rules.end_conditions.iter().map(|condition| &condition.span)).collect();
    assert!(spans.len() > rules.pieces.len());
    for span in spans {
        assert_eq!((span.file_name(), span.line()), ("game.ini", 2));
    }
}

#[test]
fn a_move_that_needs_too_many_blocks_is_an_error_at_that_move() {
    let anywhere = r#"{ jump = "anywhere" }"#;
    let text = TOML.replace(r#""fmR2""#, &format!("{{ legs = [{}] }}", [anywhere; 4].join(", ")));
    let error = load("game.toml", &text).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error:?}");
    assert_eq!(error.span().unwrap().line() as u64, line_of(&text, "anywhere"));
}

#[test]
fn a_definition_has_a_syntax_tree_and_an_expansion() {
    let file = RuleFile::from_text("game.toml", TOML).unwrap();
    let game = file.default_variant().syntax().unwrap();
    let blocks = |piece: &ast::Piece| (piece.name.as_str().to_owned(), piece.moves.len());
    assert_eq!(
        game.pieces.iter().map(blocks).collect::<Vec<_>>(),
        [("King".into(), 8), ("Runner".into(), 3)]
    );

    let expansion: Vec<_> = file.expanded(None).collect::<zrf::Result<_>>().unwrap();
    assert_eq!(expansion, [Rules::load(file.default_variant()).unwrap().to_zrf().unwrap().trim_end()]);
}

#[test]
fn what_zrf_cannot_express_is_refused_with_its_place() {
    let text = TOML.replace("format = 1", "format = 2\nmove-limit = 40\nillegal = { gives-check = true }");
    let file = RuleFile::from_text("game.toml", &text).unwrap();
    let rules = Rules::load(file.default_variant()).unwrap();
    let lines =
        |error: zrf::Error| Vec::from_iter(error.iter().map(|each| each.span().unwrap().line() as u64));
    let [illegal, limit] = ["illegal", "move-limit"].map(|key| line_of(&text, key));

    assert_eq!(lines(rules.to_zrf().unwrap_err()), [illegal, limit]);
    assert_eq!(lines(file.default_variant().syntax().err().unwrap()), [illegal, limit]);
    assert_eq!(lines(file.expanded(None).next().unwrap().unwrap_err()), [illegal, limit]);
    assert_eq!(lines(rules.to_zrf_ignoring(zrf::ir::Ignored::ALL).unwrap_err()), [illegal]);
}

#[test]
fn expand_leaves_out_a_move_limit_only_if_told_to() {
    let sandbox = Sandbox::new().file("own.ini", "[own:gardner]\n");
    let refused = sandbox.run(&["expand", "own.ini"]);
    assert!(
        refused.stdout.is_empty() && refused.stderr.contains("--ignore move-limit"),
        "{}",
        refused.stderr
    );
    assert!(sandbox.run(&["expand", "own.ini", "--ignore", "move-limit"]).stdout.contains("(game"));
}

#[test]
fn printed_text_cannot_leave_its_string() {
    let prose = r#"x") (players Evil) ; \ $1"#;
    let text = TOML.replace(r#"title = "Small""#, &format!("title = '{prose}'\ndescription = '{prose}'"));
    let printed = load("printed.zrf", &load("game.toml", &text).unwrap().to_zrf().unwrap()).unwrap();
    assert_eq!(printed.players().collect::<Vec<_>>(), ["White", "Black"]);
    assert_eq!(printed.title(), prose.replace('"', "`"));
    assert_eq!(printed.presentation.description.as_ref().unwrap().displayed(), prose.replace('\\', "/"));
}

#[test]
fn a_printed_macro_does_not_hide_a_piece_of_the_same_name() {
    let file = RuleFile::from_text("game.toml", &TOML.replace("King", "leap")).unwrap();
    assert_printed_rules_play_the_same(file.default_variant());
}

#[test]
fn every_sample_plays_the_same_after_printing() {
    let mut checked = 0;
    for folder in [sample(""), sample("native")] {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "zrf" || extension == "toml") {
                let file = RuleFile::open(path).unwrap();
                let is_printable = |variant: &Variant| Rules::load(*variant).unwrap().beyond_zrf().is_empty();
                for variant in file.variants().filter(is_printable) {
                    assert_printed_rules_play_the_same(variant);
                    checked += 1;
                }
            }
        }
    }
    assert!(checked >= 14, "only {checked} samples were found");
}

#[test]
fn every_key_of_the_native_format_plays_the_same_after_printing() {
    let file =
        RuleFile::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.1/every-key.toml"));
    assert_printed_rules_play_the_same(file.unwrap().default_variant());
}

/// Prints a variant and loads the text. The two must list the same moves in the same order throughout a random game,
/// in the notation of saved games, which includes the numbers of attributes and move types.
fn assert_printed_rules_play_the_same(variant: Variant) {
    const STEPS: usize = 80;
    let original = Rules::load(variant).unwrap();
    let text = original.to_zrf().unwrap();
    let printed = load("printed.zrf", &text).unwrap_or_else(|error| panic!("{error:?}\n{text}"));
    assert_eq!(printed.to_zrf().unwrap(), text, "{variant:?}: printing is not stable");
    assert_eq!(
        zrf::syntax::format_source("printed.zrf", &text).unwrap(),
        text,
        "{variant:?} is not formatted"
    );

    let mut games = [original, printed].map(|rules| Game::new(rules).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for step in 0..STEPS {
        let [expected, found] = games.each_ref().map(|game| {
            let moves: Vec<_> = game.legal_moves().iter().map(|legal| game.notation(legal)).collect();
            (moves, game.outcome().map(ToString::to_string))
        });
        assert_eq!(found, expected, "{variant:?} after {step} steps");
        if expected.0.is_empty() {
            break;
        }
        let choice = random.usize(..expected.0.len());
        for game in &mut games {
            game.play(game.legal_moves()[choice].clone()).unwrap();
        }
    }
}

#[test]
fn messages_quote_a_definition_as_it_is_written() {
    let sandbox = Sandbox::new().file("short.ini", INI).file("long.ini", INI.replace("fmR2", "fmR3"));
    let line = INI.lines().find(|line| line.contains("fmR2")).unwrap();
    let difference = sandbox.run(&["equiv", "short.ini", "long.ini", "--time", "900"]).stdout;
    assert!(difference.contains(&line.replace("fmR2", "fmR3")), "{difference}");
    let trace = sandbox.run(&["why", "short.ini", "a1a3"]).stdout;
    assert_eq!(trace.matches("short.ini:").count(), 1, "{trace}");
}
