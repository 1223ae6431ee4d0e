//! Games that are too large to analyse get a definition from sampled play, which is only ever called tested.

use zrf_convert::{Conversion, Discrepancy, Options, Status};
use zrf_definition::formats::Format;

use crate::support::{TestGame, lossy};

#[track_caller]
fn tested_text(game: &TestGame) -> String {
    assert!(game.convert(Options::new(Format::Native)).may_convert_from_samples());
    let conversion = game.convert(Options::new(Format::Native).allowing_unproved(true));
    assert_eq!(conversion.status(), Status::Tested, "{conversion:?}");
    conversion.text().unwrap().into()
}

#[track_caller]
fn refusal(game: &TestGame) -> Conversion {
    let conversion = game.convert(Options::new(Format::Native).allowing_unproved(true));
    assert_eq!((conversion.status(), conversion.text()), (Status::Refused, None), "{conversion:?}");
    conversion
}

fn for_each(words: &str, template: &str) -> String {
    words.split(' ').map(|word| template.replace('$', word)).collect()
}

/// Five by five squares, with a link through all of them to `end`, and the hidden squares `white` and `black`.
fn board() -> String {
    let squares: Vec<_> =
        "abcde".chars().flat_map(|file| (1..=5).map(move |rank| format!("{file}{rank}"))).collect();
    let links: String = squares.windows(2).map(|pair| format!("({} {})", pair[0], pair[1])).collect();
    format!(
        r#"(board (grid (start-rectangle 0 0 10 10) (dimensions ("a/b/c/d/e" (10 0)) ("5/4/3/2/1" (0 10)))
               (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0) (ne 1 -1) (se 1 1) (sw -1 1) (nw -1 -1)))
           (dummy end white black) (links next {links} (e5 end)) (links other (white black))
           (zone (name field) (players White Black) (positions {}))
           (zone (name near) (players White) (positions a1 b1 c1 d1 e1)) (zone (name far) (players White) (positions a5 b5 c5 d5 e5))
           (zone (name near) (players Black) (positions a1 a2 a3 a4 a5)) (zone (name far) (players Black) (positions e1 e2 e3 e4 e5)))"#,
        squares.join(" ")
    )
}

/// Floods the stones that pass `is_own` from the near edge, and runs `on_win` if the far edge is reached.
fn flood(is_own: &str, directions: &str, on_win: &str) -> String {
    let joined = for_each(directions, "(position-flag? wet $)");
    format!(
        "(set-flag again true) (while (flag? again) (set-flag again false) a1 (while (not-position? end)
            (if (and {is_own} (not-position-flag? wet) (or (in-zone? near) {joined}))
                (set-position-flag wet true) (set-flag again true) (if (in-zone? far) {on_win})) next))"
    )
}

const SIGNAL: &str =
    "(piece (name Lamp) (dummy)) (win-condition (White Black) (absolute-config Lamp (white)))";

fn connection_game(directions: &str) -> TestGame {
    let search = flood("(or friend? marked?)", directions, "(change-owner white)");
    let sections = format!(
        "(players White Black Nobody) {} {SIGNAL}
         (board-setup (White (A off 25)) (Black (A off 25)) (Nobody (Lamp white)))",
        board()
    );
    TestGame::toy(&format!("(drops (field (verify empty?) to mark {search} add))"), &sections)
}

#[test]
fn a_flood_fill_that_lights_a_hidden_square_is_a_connection() {
    let text = tested_text(&connection_game("n e s w ne se sw nw"));
    assert!(text.contains(r#"connect = ["near", "far"]"#) && text.contains(r#""ne""#), "{text}");
    assert!(text.contains(r#"drops = "anywhere""#) && !text.contains("Lamp"), "{text}");
    assert!(!text.contains("takes more steps"), "{text}");
}

#[test]
fn a_flood_fill_of_another_shape_is_not_taken_for_one() {
    assert!(refusal(&connection_game("n e s w ne")).refuted_proposals() > 0);
}

#[test]
fn squares_may_be_joined_as_hexagons_are() {
    let text = tested_text(&connection_game("n e s w ne sw"));
    assert!(text.contains(r#""ne""#) && !text.contains(r#""nw""#), "{text}");
}

#[test]
fn a_referee_who_only_looks_for_a_connection_loses_its_turns() {
    let search = flood("friend?", "n e s w", "(change-owner white)");
    let sections = format!(
        "(players White Black Referee) {} {SIGNAL}
         (turn-order (White stone) (Referee White look) (Black stone) (Referee Black look))
         (piece (name Eye) (drops (move-type look) (black to {search} add)))
         (board-setup (White (A off 25) (Eye off 99)) (Black (A off 25) (Eye off 99)) (Referee (Lamp white)))",
        board()
    );
    let text =
        tested_text(&TestGame::toy("(drops (move-type stone) (field (verify empty?) add))", &sections));
    assert!(text.contains("connect = ") && !text.contains("Referee"), "{text}");
    assert!(text.contains("The source takes more steps"), "{text}");
}

#[test]
fn a_tally_of_captures_that_is_kept_as_a_piece_is_a_counter() {
    let count = "(set-flag three (flag? two)) (set-flag two (flag? one)) (set-flag one true)";
    let captures =
        for_each("n e s w ne se sw nw", &format!("(if (enemy? $) $ (if (friend? $) capture {count}) back)"));
    let read = "white (while enemy? other) (set-flag one (not-piece? T0)) (set-flag two (piece? T2)) back";
    let write = "white (while enemy? other) (if (flag? three) (change-type T3) else
                 (if (flag? two) (change-type T2) else (if (flag? one) (change-type T1)))) back";
    let sections = format!(
        "{} {} (win-condition (White Black) (pieces-remaining 1 T3))
         (board-setup (White (A off 99) (T0 white)) (Black (A off 99) (T0 black)))",
        board(),
        for_each("T0 T1 T2 T3", "(piece (name $))")
    );
    let drop = format!("(drops (field (verify empty?) mark {read} {captures} {write} add))");
    let text = tested_text(&TestGame::toy(&drop, &sections));
    assert!(text.contains("[counters.taken]") && text.contains("taken >= 3"), "{text}");
}

/// Kalah without captures or extra turns, in which the type `Sn` stands for n seeds. A pit of `odd_count` sows one less.
fn mancala(odd_count: usize) -> TestGame {
    const SURVEY: &str = "store0-1 (while (on-board? on) (set-position-flag full not-empty?) on)";
    const SEEDS: usize = 12;
    let rows = [("White", ["a1", "b1", "c1"]), ("Black", ["c2", "b2", "a2"])];
    let store = |side: usize| (1..=SEEDS).map(move |place| format!("store{side}-{place}"));
    let sowing = |count: usize, side: usize, index: usize| {
        let track = [&rows[side].1[..], &["store"], &rows[1 - side].1].concat();
        let sown: Vec<_> =
            track.iter().cycle().skip(index + 1).take(count - usize::from(count == odd_count)).collect();
        let change = |&pit: &&str| {
            let added = sown.iter().filter(|&&&each| each == pit).count();
            let step =
                |from: usize| format!("(if (piece? S{from} {pit}) (change-type S{} {pit}))", from + added);
            match pit {
                "store" => {
                    format!(
                        "store{side}-1 (while (position-flag? full) on) {}",
                        "(create Seed) on ".repeat(added)
                    )
                }
                _ if pit == track[index] => format!("(change-type S{added} {pit})"),
                _ => (0..=SEEDS - added).filter(|_| added > 0).map(step).collect(),
            }
        };
        format!(
            "((verify (position? {})) to {SURVEY} {} add)",
            track[index],
            track.iter().map(change).collect::<String>()
        )
    };
    let piece = |count: usize| {
        let blocks: String =
            (0..6).filter(|_| count > 0).map(|pit| sowing(count, pit / 3, pit % 3)).collect();
        format!("(piece (name S{count}) (moves {blocks}))")
    };
    let squares: Vec<_> = store(0).chain(["gap".into()]).chain(store(1)).chain(["end".into()]).collect();
    let links: String = squares.windows(2).map(|pair| format!("({} {})", pair[0], pair[1])).collect();
    let setup: String = rows.map(|(player, row)| format!("({player} (S2 {}))", row.join(" "))).concat();
    let sections = format!(
        r#"(board (grid (start-rectangle 0 0 10 10) (dimensions ("a/b/c" (10 0)) ("2/1" (0 10))))
               (dummy {}) (links on {links}))
           (board-setup {setup}) (piece (name Seed)) {} (count-condition (White Black) stalemated)"#,
        squares.join(" "),
        (0..=SEEDS).map(piece).collect::<String>()
    );
    TestGame::toy("", &sections)
}

#[test]
fn a_type_for_each_number_of_seeds_is_a_stack_that_is_sown() {
    let text = tested_text(&mancala(0));
    assert!(text.contains("stack = { start = 2") && text.contains(r#"sow = { along = "track""#), "{text}");
    assert!(text.contains(r#"score = "neutral piece in store""#) && !text.contains("capture"), "{text}");
}

#[test]
fn a_sowing_with_an_exception_is_refused() {
    assert!(refusal(&mancala(5)).refuted_proposals() > 0);
}

#[test]
fn a_lossy_conversion_finds_it_too_and_another_format_names_what_it_lacks() {
    let game = mancala(0);
    assert_eq!(game.convert(lossy(Format::Native).allowing_unproved(true)).status(), Status::Tested);
    let conversion = game.convert(Options::new(Format::Zrf).allowing_unproved(true));
    let [Discrepancy::Loss(loss), ..] = conversion.discrepancies() else { panic!("{conversion:?}") };
    assert!(
        loss.span.is_none() && conversion.alternatives().holding(loss) == [Format::Native],
        "{conversion:?}"
    );
}
