//! `--to ludii`. What Ludii makes of the texts is judged by `benches/ludii.rs`.

use std::collections::BTreeSet;

use super::{ludii_samples as samples, small};
use crate::support::Sandbox;

fn written(name: &str, rules: &str) -> String {
    Sandbox::new().file(name, rules).convert(name, "ludii", &[]).ok()
}

/// The text with its comments' line breaks undone, and without indentation.
fn flat(text: &str) -> String {
    text.replace("\n// ", " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn zrf(players: &str, moves: &str, rest: &str) -> String {
    format!(
        "(game (title \"Row\") {players}\n\
         (board (grid (start-rectangle 0 0 9 9) (dimensions (\"a/b/c/d\" (9 0)) (\"1\" (0 9))) (directions (e 1 0) (w -1 0))))\n\
         (piece (name Man) (moves {moves}))\n(board-setup (White (Man a1)))\n{rest})"
    )
}

#[test]
#[ignore = "it converts every sample"]
fn ludii_has_judged_the_text_of_every_sample() {
    let mut rows: Vec<_> =
        samples::names().iter().map(|name| samples::row(name, &samples::converted(name))).collect();
    rows.sort();
    let judged = std::fs::read_to_string(samples::TABLE).unwrap();
    let changed: Vec<_> =
        rows.iter().filter(|row| !judged.lines().any(|line| line == row.trim_end())).collect();
    assert!(
        changed.is_empty(),
        "have Ludii judge these with `cargo bench --bench ludii -- samples`: {changed:#?}"
    );
    assert_eq!(judged.lines().count(), rows.len());
}

#[test]
fn common_moves_and_goals_are_ludii_s_own() {
    let sandbox = Sandbox::new().sample("four-in-a-row.zrf");
    let text = flat(&sandbox.convert("four-in-a-row.zrf", "ludii", &[]).ok());
    assert!(text.contains("(is Line 4 ") && text.contains("(move Add "), "{text}");
    assert!(text.contains("Proved: the definition that this text was made from is the same game."), "{text}");
    assert!(text.contains("Only tested: that Ludii reads such a text as it is meant."), "{text}");

    let text = flat(&written("a.toml", &small("[pieces.Rider]\nstart = \"a1\"\nmoves = \"RN\"\n")));
    for ludeme in ["(board (square 5))", "(move Step ", "(move Slide Orthogonal ", "(move Leap "] {
        assert!(text.contains(ludeme), "{ludeme} is not in {text}");
    }
    assert!(text.contains("Nothing is proved.") && !text.contains("Moves written"), "{text}");
}

#[test]
fn backward_diagonals_are_named_as_ludii_sees_them() {
    let text = flat(&written("a.toml", &small("[pieces.Crab]\nstart = \"a1\"\nmoves = \"brF\"\n")));
    assert!(text.contains("(move Step BL "), "{text}");
}

#[test]
fn a_path_with_several_slides_is_a_loop_over_lines_of_sight() {
    let bouncer = "[pieces.Bouncer]\nstart = 'a1'\nmoves = [{ symmetry = 'full', legs = [\n\
                   { slide = 'n', onto = 'empty', if = { n = 'piece' } }, { slide = 'e', onto = 'enemy' }] }]\n";
    let text = flat(&written("a.toml", &small(bouncer)));
    for part in [
        "(forEach Site (sites LineOfSight Empty at:(from) #1)",
        "(forEach Site (sites LineOfSight Piece at:(site) #2)",
        "(\"BouncerPath\" N E)",
        "(\"BouncerPath\" W S)",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(!text.contains("Moves written"), "{text}");
}

#[test]
fn a_slide_whose_end_is_still_needed_keeps_its_own_variable() {
    let puller = "[pieces.Puller]\nstart = 'a1'\nmoves = [{ legs = [\n\
                  { slide = 'n', onto = 'empty', land = true }, { slide = 'e', onto = 'enemy', do = 'capture' }] },\n\
                  { legs = [{ slide = 'e', over = 'friend', onto = 'empty' }] }]\n";
    let text = flat(&written("a.toml", &small(puller).replace("format = 1", "format = 2")));
    assert!(text.contains("(forEach Value (array (sites LineOfSight Piece at:(site) "), "{text}");
    assert!(text.contains("(to (site) (apply (remove (value))))"), "{text}");
    assert!(text.contains("stop:(not (is Friend (who at:(to)))) stopIncluded:True"), "{text}");
}

#[test]
fn a_jump_along_the_lines_of_a_board_is_a_hop() {
    let rules = "format = 2\ntitle = 'Lines'\n[board]\nfiles = 3\nranks = 3\n\
                 lines = ['a1 b1 c1', 'a3 b3 c3', 'a1 a2 a3', 'c1 c2 c3', 'a1 b2 c3']\n\
                 [pieces.Man]\nstart = 'a1'\nmoves = 'mKcafmK'\n";
    let text = flat(&written("a.toml", rules));
    assert!(text.contains("(graph vertices:") && text.contains("(move Hop Orthogonal "), "{text}");
    assert!(!text.contains("Moves written"), "{text}");
}

#[test]
fn goals_that_are_one_pattern_in_many_places_are_written_once() {
    let goal = "[[goals]]\nresult = 'win'\npattern = [{ here = 'empty', e = 'friend', ee = 'friend' }]\n";
    let text = flat(&written("a.toml", &small(goal).replace("format = 1", "format = 2")));
    assert!(
        text.contains("(all Sites ") && text.contains("(ahead (site) ") && !text.contains("(coord "),
        "{text}"
    );
}

#[test]
fn a_region_has_the_name_of_its_zone() {
    let rules = small(
        "[zones]\ngarden = 'a1-b2'\n[pieces.Man]\nstart = 'a1'\nmoves = [{ betza = 'W', in = 'garden' }]\n",
    );
    let text = flat(&written("a.toml", &rules));
    assert!(text.contains("(is In (to) (sites Mover \"garden\"))"), "{text}");
}

#[test]
fn no_region_has_a_name_that_is_a_part_of_another() {
    let zones = [("camp", "a1-b2"), ("Camp", "a2-b3"), ("far-camp", "c1-d2"), ("far-camp-gate", "c2-d3")];
    let declared = zones.map(|(name, squares)| format!("{name} = '{squares}'\n")).concat();
    let moves = zones
        .iter()
        .zip(["W", "F", "N", "D"])
        .map(|((name, _), betza)| format!("{{ betza = '{betza}', in = '{name}' }}, "));
    let rules =
        format!("[zones]\n{declared}[pieces.Man]\nstart = 'a1'\nmoves = [{}]\n", moves.collect::<String>());
    let text = written("a.toml", &small(&rules));
    let names: BTreeSet<_> =
        text.split("(regions \"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(Vec::from_iter(names), ["_camp_", "camp-2", "far-camp-gate", "far-camp_"]);
}

/// Two men can each shoot the square between them. Either shot is written `x b1`.
fn shooters(further_moves: &str) -> String {
    let moves = format!(
        "((verify (enemy? e)) (capture e) add) ((verify (enemy? w)) (capture w) add) {further_moves}"
    );
    zrf("(players White Black) (turn-order White Black)", &moves, "(loss-condition (White Black) stalemated)")
        .replace("(White (Man a1))", "(White (Man a1 c1)) (Black (Man b1))")
}

#[test]
fn moves_that_are_written_alike_are_refused_if_a_rule_can_tell_them_apart() {
    let shooters = shooters("((verify (last-to? e)) w add)");
    Sandbox::new().file("a.zrf", shooters).convert("a.zrf", "ludii", &[]).fails(1, "offer both");
}

#[test]
fn a_drop_that_is_written_like_a_copy_is_refused() {
    let rules = zrf(
        "(players White) (turn-order White)",
        "(e (verify empty?) add-copy)",
        "(win-condition (White) stalemated)",
    )
    .replace("(moves", "(drops ((verify empty?) add)) (moves")
    .replace("(Man a1)", "(Man a1 off 1)");
    Sandbox::new().file("a.zrf", rules).convert("a.zrf", "ludii", &[]).fails(1, "offer both");
}

#[test]
fn moves_that_differ_only_in_a_last_move_that_no_rule_sees_note_none() {
    let text = flat(&written("a.zrf", &shooters("((verify (and (last-to? e) (last-from? w))) w add)")));
    assert!(text.contains("(set Var \"lastFrom\" -1) (set Var \"lastTo\" -1)"), "{text}");
}

#[test]
fn a_single_player_without_a_move_loses() {
    let rules = "format = 2\ntitle = 'Solo'\nplayers = ['You']\n[board]\nfiles = 3\nranks = 3\n\
                 [pieces.Man]\nstart = 'a1'\nmoves = 'fW'\n";
    assert!(flat(&written("a.toml", rules)).contains("(if (no Moves Next) (result P1 Loss))"));
}

#[test]
fn passes_do_not_end_the_game() {
    let rules =
        zrf("(players White Black) (turn-order White Black)", "(e add)", "(option \"pass turn\" true)");
    assert!(written("a.zrf", &rules).contains("(meta (passEnd NoEnd))"));
}

#[test]
fn text_from_the_rules_stays_text() {
    let hostile = r#"\") (define \"X\" #1) (game 1..9 // {"#;
    let rules = small(&format!(
        "[pieces.\"Die1..9\"]\nletter = \"D\"\nstart = \"a1\"\nmoves = \"W\"\nhelp = \"{hostile}\"\n"
    ));
    let rules = rules.replace("format = 1", "format = 2");
    let text = written(
        "a.toml",
        &rules.replace("\"Small\"", &format!("\"{hostile}\"\ndescription = \"{hostile}\"")),
    );
    assert_eq!(text.matches("(game").count(), 1, "{text}");
    assert!(!text.contains("(define \"X\""), "{text}");
    let rules: String = text.lines().filter(|line| !line.starts_with("//")).collect();
    assert!(!rules.contains("1..9"), "{text}");
    let outside_strings: String = rules.split('"').step_by(2).collect();
    let count = |bracket| outside_strings.matches(bracket).count();
    assert_eq!((count('('), count('{')), (count(')'), count('}')), "{text}");
}

#[test]
fn a_rule_that_ludii_would_play_differently_is_refused_with_its_place() {
    let rules = zrf(
        "(players White) (turn-order White)",
        "(e add)",
        "(draw-condition (White) (absolute-config Man (d1)))",
    );
    let output = Sandbox::new().file("a.zrf", rules).convert("a.zrf", "ludii", &[]);
    output.fails(1, "`ludii` cannot hold a draw");
    assert!(!output.stderr.contains("no format can hold it"), "{}", output.stderr);
    assert!(output.stderr.contains("a.zrf:5:") && output.stdout.is_empty(), "{}", output.stderr);
}

#[test]
fn a_move_limit_for_one_player_can_be_left_out() {
    let rules = "format = 2\ntitle = 'Solo'\nplayers = ['You']\nmove-limit = 4\n[board]\nfiles = 3\nranks = 3\n\
                 [pieces.Man]\nstart = 'a1'\nmoves = 'W'\n";
    let sandbox = Sandbox::new().file("a.toml", rules);
    sandbox.convert("a.toml", "ludii", &[]).fails(1, "`--ignore move-limit` leaves it out");
    assert!(
        flat(&sandbox.convert("a.toml", "ludii", &["--ignore", "move-limit"]).ok()).contains("apart from")
    );
    assert!(
        flat(&sandbox.convert("a.toml", "ludii", &["--lossy"]).ok()).contains("This is not the same game")
    );
}

#[test]
fn a_random_turn_in_which_two_pieces_make_one_copy_is_refused() {
    let moves = "(e (verify empty?) add-copy) (w (verify empty?) add-copy)";
    let rules =
        zrf("(players White ?Dice) (turn-order ?Dice White)", moves, "(win-condition (White) stalemated)")
            .replace("(White (Man a1))", "(?Dice (Man a1 c1))");
    Sandbox::new().file("a.zrf", rules).convert("a.zrf", "ludii", &[]).fails(1, "twice");
}
