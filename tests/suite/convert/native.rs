//! The native format: what each key means, that each is written back unchanged, and the errors of the reader.

use miette::Diagnostic;
use zrf::{
    Budget, Game, Outcome, Result, RuleFile, Rules,
    convert::{Conversion, Options, convert},
    formats::{FenUciCodec, Format},
};

use super::small;
use crate::support::sample;

/// Long enough for an unoptimised build on a busy machine.
pub(super) fn ample_budget() -> Budget<'static> {
    Budget::seconds(900)
}

fn try_load(text: &str) -> Result<Rules> {
    Rules::load(RuleFile::from_text("game.toml", text)?.default_variant())
}

#[track_caller]
fn start(text: &str) -> Game {
    Game::new(try_load(text).unwrap()).unwrap()
}

#[track_caller]
pub(super) fn converted(text: &str, format: Format) -> Conversion {
    convert(&try_load(text).unwrap(), Options::new(format), ample_budget()).unwrap()
}

/// The text in a format. A conversion has one only if it is proved to be the same game.
#[track_caller]
pub(super) fn written(text: &str, format: Format) -> String {
    let conversion = converted(text, format);
    conversion.text().unwrap_or_else(|| panic!("not converted: {}", reasons(&conversion))).into()
}

pub(super) fn reasons(conversion: &Conversion) -> String {
    conversion.discrepancies().iter().map(|discrepancy| format!("{discrepancy}\n")).collect()
}

#[track_caller]
pub(super) fn at_fen(game: &Game, fen: &str) -> Game {
    let codec = FenUciCodec::new(game.rules(), ample_budget()).unwrap();
    game.starting_from(codec.position(fen).unwrap()).unwrap()
}

/// Sorted.
#[track_caller]
pub(super) fn uci_moves(game: &Game) -> Vec<String> {
    let codec = FenUciCodec::new(game.rules(), ample_budget()).unwrap();
    let mut moves: Vec<_> = game.legal_moves().iter().map(|step| codec.uci(game.position(), step)).collect();
    moves.sort_unstable();
    moves
}

/// The game after it has been written and read again, so that each test covers the writer as well as the reader.
#[track_caller]
fn rewritten(text: &str) -> Game {
    start(&written(text, Format::Native))
}

/// The targets of a piece `X` on c3, among whatever else the FEN has.
#[track_caller]
fn targets(moves: &str, fen: &str) -> String {
    let pieces = format!(
        "[pieces.X]\nstart = \"a1 c1\"\nmoves = {moves}\n[pieces.Man]\nstart = \"b2 d2\"\nmoves = \"W\"\n"
    );
    let moves = uci_moves(&at_fen(&rewritten(&small(&pieces)), fen));
    moves.iter().filter_map(|uci| uci.strip_prefix("c3")).collect::<Vec<_>>().join(" ")
}

#[test]
fn leapers_riders_and_lame_leapers() {
    assert_eq!(targets("\"fhN\"", "5/5/2X2/5/5"), "a4 b5 d5 e4");
    assert_eq!(targets("\"fRbcF\"", "2m2/5/2X2/1m3/5"), "b2 c4 c5");
    assert_eq!(targets("\"nN\"", "5/2M2/1mX2/2m2/5"), "e2 e4");
}

#[test]
fn hoppers() {
    assert_eq!(targets("\"cpR\"", "2m2/2M2/1mX1m/5/5"), "c5");
    assert_eq!(targets("\"gQ\"", "5/1m3/2XM1/5/5"), "a5 e3");
}

#[test]
fn a_bent_rider_turns_outwards() {
    assert_eq!(targets("\"fyafsW\"", "5/5/2X2/5/5"), "b5 d5");
}

#[test]
fn a_lion_captures_and_stays() {
    assert_eq!(targets("\"fcabW\"", "5/2m2/2X2/5/5"), "c3");
}

#[test]
fn a_bifurcator_turns_before_what_stops_it() {
    let moves =
        r#"{ legs = [{ slide = "n", if = { n = "blocked" } }, { slide = "e" }], symmetry = "left-right" }"#;
    assert_eq!(targets(moves, "5/5/2X2/5/5"), "a5 b5 d5 e5");
    assert_eq!(targets(moves, "2m2/1m1M1/2X2/5/5"), "b4");
}

#[test]
fn a_withdrawer_captures_behind_it() {
    let moves = r#"{ legs = [{ slide = "n", onto = "empty", land = true }, { start = "origin", step = "s", do = "capture" }] }"#;
    assert_eq!(targets(moves, "5/5/2X2/2m2/5"), "c4 c5");
    assert_eq!(targets(moves, "5/5/2X2/2M2/5"), "");
}

#[test]
fn a_swap_moves_a_second_piece() {
    let moves = r#"["W", { legs = [{ step = "ne", onto = "friend Man", land = true, do = "lift" }, { start = "origin", do = "put" }] }]"#;
    assert_eq!(targets(moves, "5/2MM1/1MXM1/2M2/5"), "d4");
}

#[test]
fn a_set_up_phase_drops_the_pieces() {
    let rest = "[pieces.Rook]\nhand = 1\nmoves = [\"R\", { legs = [{ jump = \"a1-c1\" }], drop = true, kind = \"place\" }]\n\
                [turns]\nopening = [\"White place\", \"Black place\"]\n";
    assert_eq!(rewritten(&small(rest)).perft(2).unwrap(), 9);
}

#[test]
fn gating_brings_a_waiting_piece_in() {
    let rest = "[pieces.Knight]\nstart = \"a1\"\nmoves = \"N\"\ngating = { White = \"x1\", Black = \"x2\" }\n\
                [pieces.Hawk]\nstart = { White = \"x1\", Black = \"x2\" }\nmoves = \"BN\"\n";
    let game = rewritten(&small(rest).replace("ranks = 5", "ranks = 5\nextra = \"x1 x2\""));
    let moves: Vec<_> = game.legal_moves().iter().map(|step| game.notation(step)).collect();
    assert_eq!(moves.iter().filter(|text| text.contains("Hawk x1")).count(), 2, "{moves:?}");
}

#[test]
fn each_kind_of_goal_ends_a_game() {
    let goals = [
        ("left = 1", "4k/5/5/5/R3K b"),
        ("left = 0\nof = \"Rook\"", "4k/5/5/5/R3K b"),
        ("reach = \"c3\"\nof = \"Rook\"", "4k/5/2r2/5/R3K b"),
        ("fill = \"b4 c3\"", "4k/1R3/2r2/1r3/4K b"),
        ("line = 2\nof = \"Rook\"", "4k/5/2r2/1r3/R3K b"),
    ];
    for (goal, fen) in goals {
        let rest = format!(
            "[pieces.Rook]\nstart = \"a1 c1\"\nmoves = \"R\"\n[[goals]]\nresult = \"loss\"\n{goal}\n"
        );
        let game = at_fen(&rewritten(&small(&rest)), fen);
        assert_eq!(game.outcome(), Some(&Outcome::Win("White".into())), "{goal}");
    }
}

/// The counts are those that draughts programmers have published.
#[test]
fn draughts_has_the_known_counts() {
    for (name, count) in [("english", 179_740), ("international", 1_049_442), ("russian", 190_146)] {
        let game = Game::open(sample(&format!("native/{name}-draughts.toml"))).unwrap();
        assert_eq!(game.perft(7).unwrap(), count, "{name}");
    }
}

#[test]
fn the_rules_of_chains_are_written() {
    let text =
        written(&std::fs::read_to_string(sample("native/russian-draughts.toml")).unwrap(), Format::Native);
    assert!(text.contains("remove = \"at-end\"") && text.contains("must-go-on = true"), "{text}");
}

#[test]
fn a_written_definition_is_laid_out_like_the_manual() {
    let text = written(include_str!("../../fixtures/0.1/every-key.toml"), Format::Native);
    let without_comments: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    insta::assert_snapshot!(without_comments.join("\n").trim());
}

#[test]
fn any_title_and_description_survive_writing() {
    let description =
        format!("a \\ \"quoted\" 'text'\nwith  {}and \"\"\" at its end\"", "many words ".repeat(20));
    let header = format!("title = \"\\\"Small\\\" \\\\ 将棋\"\ndescription = {description:?}");
    let game = rewritten(&small("").replace("title = \"Small\"", &header));
    assert_eq!(game.rules().title(), "\"Small\" \\ 将棋");
    assert_eq!(game.rules().definition().unwrap().description.as_deref(), Some(description.as_str()));
}

#[test]
fn a_zone_may_be_empty() {
    let rest = "[pieces.X]\nstart = \"a1\"\nmoves = { betza = \"W\", from = \"\" }\n";
    assert_eq!(start(&small(rest)).perft(1).unwrap(), 3);
}

#[test]
fn the_example_in_the_manual_runs() {
    let manual = include_str!("../../../docs/native.md");
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(start(example).perft(1).unwrap(), 9);
}

/// The message, the text that it points at, and the help.
fn report(text: &str) -> String {
    let error = try_load(text).expect_err(text);
    let span = error.span().unwrap();
    let help = error.help().map(|help| format!("  help: {help}\n")).unwrap_or_default();
    format!("{error}\n  at {}:{} `{}`\n{help}", span.line(), span.column(), span.text())
}

#[test]
fn a_value_of_the_wrong_shape_is_shown_in_its_place() {
    let faults = [
        "[pieces.X\n",
        "[pieces.X]\nstrat = \"a1\"",
        "[pieces.X]\nmoves = [\"W\", { legs = [{ setp = \"n\" }] }]",
        "[pieces.X]\nmoves = { betza = \"W\", symmetry = \"ful\" }",
        "[pieces.X]\nmoves = { betza = \"W\", symmetry = true }",
        "[pieces.X]\nmoves = [[\"W\"]]",
        "[pieces.X]\nroyal = \"yes\"",
        "[pieces.X]\nstart = [\"a1\"]",
        "[pieces.X]\nstart = { White = 1 }",
        "[pieces.X]\nhand = -1",
        "[pieces.X]\nhand = 1.5",
        "[pieces.X]\nhand = 99999999999999999999",
        "[pieces.X]\npromotion = { in = \"a5\" }",
        "[pieces.X]\npromotion = [[\"a5\", \"King\"]]",
        "[turn]",
    ];
    let headers = [("format = 1", "format = 3\nnew = 1"), ("format = 1", ""), ("files = 5", "files = 129")];
    let texts = faults.map(small).into_iter().chain(headers.map(|(old, new)| small("").replace(old, new)));
    insta::assert_snapshot!(texts.map(|text| report(&text)).collect::<String>());
}

#[test]
fn a_value_without_a_meaning_is_shown_in_its_place() {
    let faults = [
        "[pieces.X]\nmoves = \"WzB\"",
        "[pieces.X]\nstart = \"a1 f9\"",
        "[pieces.X]\nstart = \"e1\"",
        "[pieces.X]\nstart = { Whit = \"a1\" }",
        "[pieces.empty]",
        "[pieces.X]\nmoves = { legs = [{ step = \"up\" }] }",
        "[pieces.X]\nmoves = { legs = [{ step = \"n\", slide = \"n\" }] }",
        "[pieces.X]\nmoves = { legs = [{ step = \"n\", onto = \"enemy Kong\" }] }",
        "[pieces.X]\nmoves = { legs = [{ step = \"n\", do = \"captur\" }] }",
        "[pieces.X]\nmoves = { legs = [{ step = \"n\", do = \"lift\" }] }",
        "[pieces.X]\nmoves = { betza = \"W\", then = \"hop\" }",
        "[pieces.X]\nmoves = { betza = \"fceF\", first = true }",
        "castling = { to = \"c2\", partner = \"a1\", with = \"King\" }",
        "[[goals]]\nresult = \"win\"",
        "[[goals]]\nresult = \"win\"\nleft = 0\nalong = \"n\"",
        "[chains]\nmust-go-on = true",
    ];
    insta::assert_snapshot!(faults.map(|rest| report(&small(rest))).concat());
}
