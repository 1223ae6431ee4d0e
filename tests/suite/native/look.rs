//! How a definition is drawn and described: the keys of its look, and what the commands make of format 2.

use zrf::ir::look::{BoardStyle, PieceStyle};

use super::{document, load, refusal, rewritten};
use crate::support::Sandbox;

const ROOK: &str = "[board]\nfiles = 4\nranks = 4\n[pieces.Rook]\nstart = \"a1\"\nmoves = \"R\"\n";

fn sample(name: &str) -> String {
    format!("zrf-samples/native/{name}.toml")
}

/// What the terminal shows of a built-in sample, given commands that are separated by commas.
fn screen(name: &str, typed: &str) -> String {
    Sandbox::new().type_into(&["play", &sample(name), "--terminal"], &typed.replace(", ", "\n")).ok()
}

/// The same for a definition, given all but its first two keys.
fn screen_of(body: &str, typed: &str) -> String {
    let sandbox = Sandbox::new().file("game.toml", document(body));
    sandbox.type_into(&["play", "game.toml", "--terminal"], &typed.replace(", ", "\n")).ok()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

#[test]
fn the_look_is_written_back() {
    let text = document(&format!(
        r#"{ROOK}look = "cannon"
        help = "Slides."
        [look]
        board = "points"
        pieces = "discs"
        colours = {{ White = "red" }}
        shade = {{ Black = "d4", neutral = "b2 c2" }}
        stars = "b3"
        river = "a2-d3"
        lines = ["a1 b2 c1"]"#
    ));
    let rules = load(&rewritten(&text)).unwrap();
    let look = rules.presentation.look.as_ref().unwrap();
    let names =
        |squares: &[_]| squares.iter().map(|&square| &rules.names.squares[square]).collect::<Vec<_>>();

    assert!(look.board.style == BoardStyle::Points && look.piece_style == PieceStyle::Discs);
    assert_eq!(look.players.values().map(|player| player.colour).collect::<Vec<_>>(), [Some("red"), None]);
    let shades: Vec<_> =
        look.board.shades.iter().map(|area| (area.owner.is_some(), names(&area.squares))).collect();
    assert_eq!(shades, [(false, vec!["b2", "c2"]), (true, vec!["d4"])]);
    assert_eq!((names(&look.board.stars), look.board.river.len()), (vec!["b3"], 8));
    assert_eq!(names(look.board.lines.as_flattened()), ["a1", "b2", "b2", "c1"]);
    let rook = rules.names.pieces.get("Rook").unwrap();
    assert_eq!(look.pieces[rook].figure, Some("cannon"));
    assert_eq!(rules.presentation.pieces[rook].help.as_ref().unwrap().displayed(), "Slides.");
}

#[test]
fn an_unknown_figure_colour_or_square_is_refused() {
    let refused = |rest: &str| refusal(&document(&format!("{ROOK}{rest}")));
    assert_has(&refused("look = \"quen\""), &["\"quen\"", "figure", "`queen`"]);
    assert_has(&refused("[look]\ncolours = { White = \"gren\" }"), &["colour", "`green`"]);
    assert_has(&refused("[look]\nlines = \"a1 z9\""), &["there is no square `z9`"]);
    assert_has(&refused("[look]\nlines = \"a1\""), &["a line needs two squares"]);
}

#[test]
fn hexagons_triangles_and_levels_are_labelled() {
    let diagram = |board: &str| {
        let screen =
            screen_of(&format!("[board]\n{board}\n[pieces.Stone]\nhand = 1\ndrops = \"anywhere\""), "");
        screen.split("\n\n").find(|part| part.contains(" a ")).unwrap().to_owned()
    };
    let boards = [
        "shape = \"hex\"\nside = 3",
        "shape = \"hex\"\ntop = \"pointy\"\nfiles = 3\nranks = 3",
        "shape = \"triangle\"\nside = 3",
        "files = 2\nranks = 2\nlevels = 2",
    ];
    insta::assert_snapshot!(boards.map(diagram).join("\n\n"));
}

#[test]
fn a_sowing_an_arrow_and_a_drop_are_typed_briefly() {
    assert_has(&screen("oware", "a1"), &["South: Sow a1", ".  5  5  5  5  4", "score: South 24, North 24"]);
    assert_has(
        &screen("amazons", "d1d5, g5"),
        &["White places the Arrow.", "White: Arrow g5", "neutral: # Arrow"],
    );
    let drop = screen("crazyhouse", "e2e4, d7d5, exd5, Qxd5, P@e4");
    assert_has(&drop, &["P Pawn (1 in store)", "White: White Pawn e4"]);
}

#[test]
fn a_promotion_is_typed_briefly_and_a_drop_is_not_taken_for_a_move() {
    let shogi = screen("shogi", "c3c4, g7g6, b2h8=B, undo, b2h8+");
    assert_has(&shogi, &["Sente: Bishop b2 x h8\n", "Sente: Bishop b2 x h8 = Horse"]);
    let crazyhouse = screen("crazyhouse", "h2h4, g7g5, h4g5, h7h6, g5g6, a7a6, g6g7, a6a5, g7h8q, a5a4, e4");
    assert_has(&crazyhouse, &["White: Pawn g7 x h8 = Queen\n", "Q~", "Which one?"]);
}

#[test]
fn a_move_from_a_stack_reads_as_that_of_one_piece() {
    let stacks =
        "[board]\nfiles = 3\nranks = 3\n[pieces.Man]\nstart = \"a1\"\nstack = { start = 3 }\nmoves = \"W\"";
    assert_has(&screen_of(stacks, "a1b1, a3b3, a1b1"), &["White: Man a1 - b1\n", "M1 M2"]);
}

#[test]
fn why_takes_a_sowing_by_its_pit() {
    assert_has(&Sandbox::new().run(&["why", &sample("oware"), "a1"]).ok(), &["is legal"]);
}

#[test]
fn the_end_of_a_game_is_explained() {
    assert_has(
        &screen("go", "e5, pass, pass"),
        &["score: Black 81, White 7.5", "2 passes in a row. The highest score wins."],
    );
    let checks = "[board]\nfiles = 4\nranks = 4\n[pieces.King]\nroyal = true\nstart = \"a1\"\nmoves = \"K\"\n\
                  [pieces.Rook]\nstart = { White = \"d2\" }\nmoves = \"R\"\n[[goals]]\nresult = \"win\"\nchecks = 1";
    assert_has(
        &screen_of(checks, "d2d4"),
        &["checks given: White 1 of 1, Black 0 of 1", "White: 1 check given."],
    );
}

#[test]
fn the_move_clock_is_shown_only_near_its_limit() {
    let body = format!("move-limit = 2\n{ROOK}");
    assert!(!screen_of(&body, "a1b1, a4c4").contains("without progress"));
    assert_has(&screen_of(&body, "a1b1, a4c4, b1b2"), &["half-moves without progress: 3 of 4"]);
}

#[test]
fn info_describes_goals_hands_and_teams_without_what_is_generated() {
    let info = |name: &str| Sandbox::new().run(&["info", &sample(name)]).ok();
    assert_has(&info("hex"), &["hexagons", "win for Red: a chain of Stone joins a1…k1 and a11…k11"]);
    assert_has(
        &info("shogi"),
        &["captured pieces go to the captor", "Tokin as Pawn", "perpetual check", "occurs 4 times"],
    );
    assert_has(&info("go"), &["White: Stone + territory + 7.5"]);
    assert_has(&info("four-player-chess"), &["(Red and Yellow)"]);
    assert!(!info("oware").contains("Seed-") && !info("royal-game-of-ur").contains("Roll-"));
}

#[test]
fn a_team_has_one_seat_in_a_playtest() {
    let teams = "players = [\"A\", \"B\", \"C\", \"D\"]\nteams = { Odd = [\"A\", \"C\"], Even = [\"B\", \"D\"] }\n\
                 [board]\nfiles = 5\nranks = 5\n[pieces.Rook]\nstart = \"b1\"\nmoves = \"mR\"\n\
                 [[goals]]\nresult = \"win\"\nreach = \"c3\"";
    let sandbox = Sandbox::new().file("game.toml", document(teams));
    let report =
        sandbox.run(&["playtest", "game.toml", "--games", "6", "--players", "random", "--json"]).json();
    let seats = report["seats"].as_array().unwrap();
    assert_eq!(seats.iter().map(|seat| &seat["name"]).collect::<Vec<_>>(), ["Odd", "Even"]);
    assert!(seats.iter().map(|seat| seat["wins"].as_u64().unwrap()).sum::<u64>() > 0, "{report}");
}

#[test]
fn xboard_refuses_what_it_cannot_show() {
    for (name, reason) in
        [("glinski", "not a grid of squares"), ("oware", "stacks"), ("royal-game-of-ur", "dice")]
    {
        Sandbox::new().run(&["xboard", &sample(name)]).fails(2, reason);
    }
}

#[test]
fn a_save_of_a_native_sample_opens_in_any_folder() {
    let sandbox = Sandbox::new();
    sandbox.type_into(&["play", &sample("reversi"), "--terminal"], "d3\nsave game").ok();
    let elsewhere = Sandbox::new().file("moved.zsg", sandbox.read("game.zsg"));
    assert_has(&elsewhere.run(&["play", "moved.zsg", "--terminal"]).ok(), &["White to move."]);
    sandbox.run(&["info", "shogi"]).fails(2, "zrf-samples/native/shogi.toml");
}
