//! The shapes of board, their directions, and how each player sees them.

use std::collections::BTreeSet;

use zrf::{Game, ir::Rectangle};

use super::{document, load, play, refusal, start};
use crate::support::{Playing, sample};

const HEXAGON: &str = "shape = 'hex'\nside = 4";
const POINTY: &str = "shape = 'hex'\ntop = 'pointy'\nside = 4";
const TRIANGLES: &str = "shape = 'triangle'\nfiles = 9\nranks = 5";
const CUBE: &str = "files = 3\nranks = 3\nlevels = 3";
const MORRIS: &str = "files = 5\nranks = 5\nlines = 'a1 c1 e1 e3 e5 c5 a5 a3 a1, c1 c2 c3, a1 b2 c3'";
const STAR: &str = "shape = 'graph'
points = { hub = [0, 0], a = [0, 1], b = [0, 2], c = [1, -0.5], d = [-1, -0.5] }
lines = ['b a hub c', 'hub d', 'a c d a']";

/// The squares to which the side to move can go, in the order of their names.
fn destinations(game: &Game) -> String {
    let squares = &game.rules().ir().names.squares;
    let ends: BTreeSet<_> = game.legal_moves().iter().map(|step| &squares[step.legs[0].to]).collect();
    ends.into_iter().map(|name| name.to_string()).collect::<Vec<_>>().join(" ")
}

/// Where a piece that stands alone can go.
#[track_caller]
fn reach(board: &str, square: &str, moves: &str) -> String {
    let piece = format!("[pieces.X]\nstart = '{square}'\nmoves = {moves}");
    destinations(&start(&format!("players = 'Solo'\n[board]\n{board}\n{piece}")))
}

/// The squares on which a player's pieces stand.
fn squares_of(game: &Game, player: &str) -> String {
    let mut names: Vec<_> = game.rules().ir().names.squares.iter().collect();
    names.retain(|name| game.piece_on(name).is_some_and(|(owner, _)| owner == player));
    names.sort_unstable();
    names.join(" ")
}

#[test]
fn betza_among_hexagons() {
    for (betza, expected) in [
        ("W", "c3 c4 d3 d5 e3 e4"),
        ("F", "b3 c2 c5 e2 e5 f3"),
        ("N", "a2 a3 b1 b5 c1 c6 e1 e6 f1 f5 g2 g3"),
        ("fW", "d5"),
        ("fsW", "c4 e4"),
        ("fhW", "c4 d5 e4"),
        ("brW", "e3"),
        ("sF", "b3 f3"),
        ("ffN", "c6 e6"),
        ("hrN", "a2 b5 c1 e6 f1 g3"),
        ("frR", "e4 f4 g4"),
        ("fafrW", "e5"),
    ] {
        assert_eq!(reach(HEXAGON, "d4", &format!("'{betza}'")), expected, "{betza}");
    }
    assert_eq!(reach(POINTY, "d4", "'fW'"), "c5 d5");
    assert_eq!(reach(POINTY, "d4", "'sW'"), "c4 e4");
    assert_eq!(reach(POINTY, "d4", "'fF'"), "c6");
}

#[test]
fn legs_among_hexagons_have_twelve_symmetries() {
    let leap = |symmetry| format!("{{ legs = {{ step = 'n+n+ne' }}, symmetry = '{symmetry}' }}");
    assert_eq!(reach(HEXAGON, "d4", &leap("left-right")), "c6 e6");
    assert_eq!(reach(HEXAGON, "d4", &leap("full")), reach(HEXAGON, "d4", "'N'"));
}

#[test]
fn a_rhombus_leans_and_a_staggered_board_does_not() {
    let rhombus = "shape = 'hex'\ntop = 'pointy'\nfiles = 4\nranks = 4";
    assert_eq!(reach(rhombus, "b2", "'W'"), "a1 a2 b1 b3 c2 c3");
    let staggered = format!("{rhombus}\nstaggered = true");
    assert_eq!(reach(&staggered, "b2", "'W'"), "a2 b1 b3 c1 c2 c3");
    assert_eq!(reach(&staggered, "b3", "'W'"), "a2 a3 a4 b2 b4 c3");
}

#[test]
fn a_triangle_has_three_neighbours_and_twelve_that_touch_it() {
    assert_eq!(reach(TRIANGLES, "e3", "'W'"), "d3 e2 f3");
    assert_eq!(reach(TRIANGLES, "d3", "'W'"), "c3 d4 e3");
    assert_eq!(reach(TRIANGLES, "e3", "'WFD'"), "c2 c3 d2 d3 d4 e2 e4 f2 f3 f4 g2 g3");
    assert_eq!(reach(TRIANGLES, "a1", "'frR'"), "b1 b2 c2 c3 d3 d4 e4 e5 f5");
    assert_eq!(reach("shape = 'triangle'\nside = 3", "a3", "'R'"), "a1 a2 b1 b2 c2 d1 e1");
}

#[test]
fn levels_add_a_third_dimension() {
    for (betza, count) in [("W", 6), ("F", 12), ("T", 8), ("K", 26)] {
        assert_eq!(reach(CUBE, "Bb2", &format!("'{betza}'")).split(' ').count(), count, "{betza}");
    }
    assert_eq!(reach(CUBE, "Aa1", "'N'"), "Ab3 Ac2 Ba3 Bc1 Ca2 Cb1");
    assert_eq!(reach(CUBE, "Aa1", "{ legs = { slide = 'neu' } }"), "Bb2 Cc3");
    let game =
        start(&format!("[board]\n{CUBE}\n[pieces.X]\nstart = 'Aa1'\nmoves = {{ legs = {{ step = 'u' }} }}"));
    assert_eq!(game.after(&["X Aa1 - Ba1"]).list(), ["X Ca3 - Ba3"]);
}

#[test]
fn a_slide_goes_once_round_a_wrapped_board() {
    let cylinder = "files = 4\nranks = 3\nwrap = 'files'";
    assert_eq!(reach(cylinder, "a1", "'B'"), "b2 c3 d2");
    // It may capture friends, but it is not its own friend.
    assert_eq!(reach(cylinder, "a1", "'smdR'"), "b1 c1 d1");
    // The second leg runs round a rank on which nothing stands.
    assert_eq!(reach(cylinder, "a1", "{ legs = [{ step = 'n' }, { slide = 'e' }] }"), "b2 c2 d2");
    assert_eq!(reach("files = 3\nranks = 2\nwrap = 'both'", "a1", "'frB'"), "a2 b1 b2 c1 c2");
}

#[test]
fn a_slide_stops_short_of_its_origin_on_rings_of_any_length() {
    let rings = "files = 4\nranks = 2\n[links]\nring = 'a1-d1 a1, a2-c2 a2'";
    let slide = "{ legs = { slide = 'ring', onto = 'any' } }";
    assert_eq!(reach(rings, "b1", slide), "a1 c1 d1");
    assert_eq!(reach(rings, "b2", slide), "a2 c2");
    assert_eq!(reach(rings, "a1", "{ legs = { step = '-ring+-ring' } }"), "c1");
}

#[test]
fn steps_keep_to_the_lines_of_a_grid() {
    assert_eq!(reach(MORRIS, "a1", "'K'"), "a3 b2 c1");
    assert_eq!(reach(MORRIS, "c1", "'K'"), "a1 c2 e1");
    assert_eq!(reach(MORRIS, "a1", "'R'"), "a3 a5 c1 e1");
}

#[test]
fn steps_and_slides_follow_the_lines_of_a_graph() {
    assert_eq!(reach(STAR, "hub", "'W'"), "a c d");
    assert_eq!(reach(STAR, "b", "'R'"), "a c hub");
    assert_eq!(reach(STAR, "b", "'D'"), "hub");
    assert_eq!(reach(STAR, "hub", "{ legs = [{ step = 'line' }, { step = 'line' }] }"), "b");
}

#[test]
fn a_link_is_mapped_to_each_player_unless_it_says_otherwise() {
    let second_move = |track: &str| {
        let piece = "[pieces.X]\nstart = 'b1'\nmoves = { legs = { step = 'track' } }";
        let game = start(&format!("[board]\nfiles = 3\nranks = 2\n[links]\ntrack = {track}\n{piece}"));
        destinations(&game.after(&["X b1 - c1"]))
    };
    assert_eq!(second_move("'a1-c1'"), "c2");
    assert_eq!(second_move("{ all = 'a1-c1 c2-a2 a1' }"), "a2");
    assert_eq!(second_move("{ White = 'b1 c1', Black = 'b2 b1' }"), "b1");
}

#[test]
fn players_sit_clockwise_round_the_board() {
    let game = |players: &str, board: &str, square: &str| {
        start(&format!("players = {players}\n[board]\n{board}\n[pieces.X]\nstart = '{square}'\nmoves = 'fW'"))
    };
    let four = game("['A', 'B', 'C', 'D']", "files = 6\nranks = 6", "b1");
    assert_eq!(["B", "C", "D"].map(|player| squares_of(&four, player)), ["a5", "e6", "f2"]);
    assert_eq!(four.after(&["X b1 - b2", "X a5 - b5", "X e6 - e5"]).list(), ["X f2 - e2"]);

    let three = game("['A', 'B', 'C']", HEXAGON, "d1");
    assert_eq!(three.after(&["X d1 - d2", "X a4 - b4"]).list(), ["X g4 - f4"]);
    let six = game("['A', 'B', 'C', 'D', 'E', 'F']", HEXAGON, "d1");
    assert_eq!(
        ["B", "C", "D", "E", "F"].map(|player| squares_of(&six, player)),
        ["a1", "a4", "d7", "g4", "g1"]
    );
    let corners = game("['A', 'B', 'C']", "shape = 'triangle'\nside = 4", "a1");
    assert_eq!(["B", "C"].map(|player| squares_of(&corners, player)), ["a4", "g1"]);

    let two = |keys: &str| game("['A', 'B']", &format!("files = 4\nranks = 4\n{keys}"), "b1");
    assert_eq!(squares_of(&two(""), "B"), "b4");
    assert_eq!(squares_of(&two("symmetry = 'rotate'"), "B"), "c4");
    assert_eq!(squares_of(&two("symmetry = 'rotate'\nfacing = { B = 90 }"), "B"), "a3");
}

#[test]
fn a_board_may_have_more_files_than_there_are_letters() {
    assert_eq!(reach("files = 128\nranks = 128", "dx128", "'W'"), "dw128 dx127");
    // Loading must not try each route of a move with two slides from each square.
    assert_eq!(reach("files = 128\nranks = 128", "a1", "'pR yafsF'").split(' ').count(), 2 * 126);
}

#[test]
fn neighbouring_hexagons_are_drawn_edge_to_edge() {
    let game = start(&format!("[board]\n{HEXAGON}\n[pieces.X]\nstart = 'd1'"));
    let rules = game.rules().ir();
    let drawn = |name| rules.presentation.squares[rules.names.squares.get(name).unwrap()].rectangle;
    assert_eq!(rules.names.squares.len(), 37);
    assert_eq!(drawn("d7"), Rectangle { left: 135, top: 0, right: 195, bottom: 52 });
    assert_eq!(drawn("e6"), Rectangle { left: 180, top: 26, right: 240, bottom: 78 });
}

#[test]
fn glinskis_chess_has_the_known_move_counts_and_its_pawn_rules() {
    let game = Game::open(sample("native/glinski.toml")).unwrap();
    assert_eq!([1, 2, 3].map(|depth| game.perft(depth).unwrap()), [51, 2_586, 137_858]);
    let game = game.after(&["Pawn e4 - e6", "Pawn d7 - d5"]);
    assert!(!game.list().iter().any(|text| text.starts_with("Pawn e6 - e8")));
    let game = game.after(&["Pawn e6 - d6 x d5", "Pawn b7 - b6"]);
    assert_eq!(game.piece_on("d5"), None);

    // A pawn that captures onto another starting cell has the double step again.
    let text = std::fs::read_to_string(sample("native/glinski.toml")).unwrap();
    let text = text.replace(r#"start = "pawn-cells""#, "start = { White = 'b1 a5' }");
    let game = Game::new(load(&text.replace(r#""d1 h1""#, "{ Black = 'c2' }")).unwrap()).unwrap();
    let moves = play(game, "b1xc2 g10-h9").list();
    for expected in ["Pawn c2 - c4", "Pawn a5 - a6 = Queen"] {
        assert!(moves.iter().any(|text| text == expected), "{moves:?}");
    }
}

#[test]
fn boards_that_make_no_sense_are_refused() {
    let refused =
        |board: &str, piece: &str| refusal(&document(&format!("[board]\n{board}\n[pieces.X]\n{piece}\n")));
    let messages = [
        refused("files = 3\nranks = 3\nside = 2", ""),
        refused("shape = 'hex'\nside = 3\nfiles = 4", ""),
        refused("shape = 'hex'\nside = 3\nwrap = 'both'", ""),
        refused("shape = 'triangle'\nfiles = 5\nranks = 2\nwrap = 'files'", ""),
        refused("files = 100\nranks = 100\nlevels = 3", ""),
        refused("shape = 'graph'", ""),
        refused("shape = 'graph'\npoints = { a = [0, 0], b = [0, 0] }", ""),
        refused("shape = 'graph'\npoints = { a = [0, nan] }", ""),
        refused("files = 3\nranks = 3\nlines = 'a1 b3'", ""),
        refused("files = 3\nranks = 3\n[links]\ntrack = 'a1 a2 a1 b1'", ""),
        refused("files = 3\nranks = 3\n[links]\ntrack = 'a1-b3'", ""),
        refused("files = 3\nranks = 3\n[links]\nne = 'a1 a2'", ""),
        refused("files = 3\nranks = 3\nfacing = { Black = 90 }", ""),
        refused("shape = 'triangle'\nside = 3", "start = 'a1'"),
        refused(HEXAGON, "moves = { legs = { step = 'nne' } }"),
        refused(STAR, "moves = 'N'"),
        refused("files = 17\nranks = 16\nwrap = 'both'", "moves = 'B'"),
    ];
    insta::assert_snapshot!(messages.join("\n"));
}
