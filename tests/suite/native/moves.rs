//! Moves, effects, marks and promotions of native definitions.
//!
//! A position is a picture, with its ranks from the north and a `/` between them. `A`, `B` and `C` are White's pieces,
//! the same in lower case are Black's, and `#` is a neutral wall.

use std::{collections::BTreeSet, fs, sync::Arc};

use zrf::{Engine, Game, RuleFile, Rules, formats::Format, ir::Ignored};

use crate::support::{Playing, sample};

const TYPES: [(char, &str); 4] = [('A', "A"), ('B', "B"), ('C', "C"), ('#', "Wall")];

/// A small game in which only the type `A` moves.
#[derive(Clone, Copy, Default)]
struct Small<'t> {
    picture: &'t str,
    /// The keys of `A`.
    keys: &'t str,
    /// Keys for the top of the file.
    header: &'t str,
    /// Further keys of `[board]`.
    board: &'t str,
    /// Further tables.
    tables: &'t str,
}

fn small<'t>(picture: &'t str, keys: &'t str) -> Small<'t> {
    Small { picture, keys, ..Small::default() }
}

fn load(name: &str, text: &str) -> zrf::Result<Arc<Rules>> {
    Rules::load(RuleFile::from_text(name, text)?.default_variant()).map(Arc::new)
}

impl<'t> Small<'t> {
    fn with(self, tables: &'t str) -> Self {
        Self { tables, ..self }
    }

    /// Each square's name and letter, a rank at a time.
    fn ranks(self) -> Vec<Vec<(String, char)>> {
        let height = self.picture.split('/').count();
        let rank = |(row, letters): (usize, &str)| {
            ('a'..)
                .zip(letters.chars())
                .map(|(file, letter)| (format!("{file}{}", height - row), letter))
                .collect()
        };
        self.picture.split('/').enumerate().map(rank).collect()
    }

    fn text(self) -> String {
        let ranks = self.ranks();
        let Self { header, board, tables, .. } = self;
        let (width, height) = (ranks[0].len(), ranks.len());
        let mut text = format!(
            "format = 2\ntitle = \"Small\"\n{header}\n[board]\nfiles = {width}\nranks = {height}\n{board}\n"
        );
        for (letter, name) in TYPES {
            let owners = match letter {
                '#' => vec![("neutral", letter)],
                _ => vec![("White", letter), ("Black", letter.to_ascii_lowercase())],
            };
            text += &format!("[pieces.{name}]\n");
            for (owner, letter) in owners {
                let squares = ranks.iter().flatten().filter(|(_, own)| *own == letter);
                let squares: Vec<_> = squares.map(|(square, _)| square.as_str()).collect();
                if !squares.is_empty() {
                    text += &format!("start.{owner} = \"{}\"\n", squares.join(" "));
                }
            }
            text += match letter {
                'A' => self.keys,
                '#' => "immune = true",
                _ => "",
            };
            text.push('\n');
        }
        text + tables
    }

    fn picture_of(self, game: &Game) -> String {
        let letter = |(square, _): &(String, char)| match game.piece_on(square) {
            None => '.',
            Some((_, "Wall")) => '#',
            Some(("White", name)) => name.chars().next().unwrap(),
            Some((_, name)) => name.chars().next().unwrap().to_ascii_lowercase(),
        };
        let ranks: Vec<String> = self.ranks().iter().map(|rank| rank.iter().map(letter).collect()).collect();
        ranks.join("/")
    }

    /// The pictures after each sequence of so many steps.
    fn pictures_after(self, game: &mut Game, steps: usize) -> BTreeSet<String> {
        if steps == 0 {
            return [self.picture_of(game)].into();
        }
        let mut pictures = BTreeSet::new();
        for step in game.legal_moves().to_vec() {
            game.play(step).unwrap();
            pictures.extend(self.pictures_after(game, steps - 1));
            game.undo();
        }
        pictures
    }

    /// Both engines must reach exactly these pictures, and so must the definition as we write it, and as ZRF.
    #[track_caller]
    fn after_steps(self, steps: usize, expected: &[&str]) {
        let rules = load("small.toml", &self.text()).unwrap();
        let written =
            Format::Native.write(rules.definition().unwrap(), None, |_| unreachable!()).unwrap().text;
        let mut forms =
            vec![("as given", rules.clone()), ("as written", load("written.toml", &written).unwrap())];
        if rules.ir().predicates.is_empty() {
            forms.push((
                "as ZRF",
                load("printed.zrf", &rules.to_zrf_ignoring(Ignored::ALL).unwrap()).unwrap(),
            ));
        }
        let expected: BTreeSet<_> = expected.iter().map(|&picture| picture.to_owned()).collect();
        for (form, rules) in forms {
            for engine in [Engine::Fast, Engine::Reference] {
                let mut game = Game::with_engine(rules.clone(), engine).unwrap();
                assert_eq!(self.pictures_after(&mut game, steps), expected, "{form}:\n{written}");
            }
        }
    }

    #[track_caller]
    fn leads_to(self, expected: &[&str]) {
        self.after_steps(1, expected);
    }

    #[track_caller]
    fn is_refused(self, message: &str) {
        let error = load("small.toml", &self.text()).map(drop).expect_err("it loads").to_string();
        assert!(error.contains(message), "{error}");
    }
}

const EXPLOSION: &str = r#"
[[effects]]
on = "capture"
betza = "K"
onto = "piece except C"
do = "capture"

[[effects]]
on = "capture"
do = "capture"
"#;

const CUSTODIAN: &str = r#"
[[effects]]
legs = [{ betza = "W", onto = "enemy", do = "capture" }, { step = "ahead", onto = "friend" }]
"#;

#[test]
fn a_capture_explodes_and_a_quiet_move_does_not() {
    small("..Bc/A.b#/...b", r#"moves = "rR""#)
        .with(EXPLOSION)
        .leads_to(&["..Bc/.Ab#/...b", "...c/...#/...."]);
}

#[test]
fn a_capture_by_a_leg_sets_off_side_effects_too() {
    let jump = r#"moves = { legs = [{ step = "e", do = "capture" }, { step = "e" }] }"#;
    small("Ab.bb", jump).with(EXPLOSION).leads_to(&["....b"]);
}

#[test]
fn an_explosion_attacks_unless_only_landing_does() {
    let blast = r#"
[[moves]]
by = "B"
betza = "fcW"
effects = { betza = "W", do = "capture" }"#;
    let text =
        |header| Small { header, ..small("a..b/..AB", "royal = true\nmoves = \"sW\"") }.with(blast).text();
    let is_in_check =
        |header| Game::new(load("small.toml", &text(header)).unwrap()).unwrap().is_in_check().unwrap();
    assert!(is_in_check(""));
    assert!(!is_in_check("attacks = \"landing\""));
}

#[test]
fn custodian_capture_takes_on_every_side_at_once() {
    small("..B../..b../Bb.bb/..A..", r#"moves = "fmW""#)
        .with(CUSTODIAN)
        .leads_to(&["..B../...../B.Abb/....."]);
}

#[test]
fn side_effects_see_the_origin_empty_and_the_piece_landed() {
    // The piece that has leapt is not also its own partner.
    small("Ab.", r#"moves = "rmD""#).with(CUSTODIAN).leads_to(&[".bA"]);
    let back_to_landing = r#"[[effects]]
legs = [{ step = "e", onto = "enemy", do = "capture" }, { step = "w", onto = "friend A" }]"#;
    small("A.b", r#"moves = "rmW""#).with(back_to_landing).leads_to(&[".A."]);
}

#[test]
fn a_required_side_effect_leaves_nothing_behind_in_a_slide() {
    let tables = r#"
[[effects]]
legs = { step = "s", do = "convert" }

[[effects]]
required = true
legs = { step = "n", do = "capture" }"#;
    small("..b./A.../.bbb", r#"moves = "rmR""#).with(tables).leads_to(&["..../..A./.bBb"]);
}

const ENCLOSED_LINES: &str = r#"
[[effects]]
required = true
legs = { betza = "Q", min = 2, over = "enemy", along = "convert", onto = "friend" }
"#;

#[test]
fn a_drop_flips_the_lines_that_it_encloses() {
    small("Bbb.bB.b", "hand = 1\ndrops = \"anywhere\"").with(ENCLOSED_LINES).leads_to(&["BBBABB.b"]);
}

#[test]
fn a_line_that_goes_round_a_wrapped_board_ends() {
    let ring =
        |picture| Small { board: "wrap = \"files\"", ..small(picture, "hand = 1\ndrops = \"anywhere\"") };
    ring("bB.b").with(ENCLOSED_LINES).leads_to(&["BBAB"]);
    ring("bb.b").with(ENCLOSED_LINES).leads_to(&[]);
}

#[test]
fn side_effects_follow_the_directions_of_a_hexagonal_board() {
    let flip = "[[effects]]\nbetza = \"W\"\ndo = \"convert\"";
    let game = Small { board: "shape = \"hex\"", ..small("bbb/b.b/bbb", "hand = 1\ndrops = \"anywhere\"") }
        .with(flip);
    let mut played = Game::new(load("hex.toml", &game.text()).unwrap()).unwrap();
    let [picture] = &Vec::from_iter(game.pictures_after(&mut played, 1))[..] else { panic!() };
    assert_eq!(picture.matches('B').count(), 6, "{picture}");
}

#[test]
fn a_row_is_pushed_up_to_its_limit() {
    let push = r#"moves = { legs = [
        { step = "e", land = true, do = "push" }, { slide = "e", max = 2, over = "piece", along = "push" }] }"#;
    small("Ab..", push).leads_to(&[".Ab."]);
    small("AbC.", push).leads_to(&[".AbC"]);
    small("AbCb.", push).leads_to(&[]);
    small("Ab", push).leads_to(&[]);
}

#[test]
fn the_last_piece_of_a_row_is_pushed_off_the_board() {
    let push = r#"moves = { legs = [{ step = "e", land = true, do = "push" },
        { slide = "e", over = "piece", along = "push", onto = "piece", if = { e = "edge" } }] }"#;
    small("AbCc", push).leads_to(&[".AbC"]);
    small("AbC#", push).leads_to(&[]);
}

#[test]
fn a_side_effect_pushes_several_pieces_from_each_landing() {
    let repel = "[[effects]]\nlegs = [{ betza = \"vW\", do = \"push\" }, { step = \"ahead\" }]";
    small(".../.bc/A../.B./...", r#"moves = "rmR""#)
        .with(repel)
        .leads_to(&[".b./..c/.A./.../.B.", "..c/.b./..A/.B./..."]);
}

#[test]
fn a_side_effect_carries_the_victim_away() {
    let carry = r#"[[effects]]
legs = [{ start = "victim", onto = "enemy B", do = "lift" }, { jump = "a2", do = "put" }]"#;
    small("..../cA.b", r#"moves = "sR""#).with(carry).leads_to(&["..../A..b", "..../c.Ab", "b.../c..A"]);
}

#[test]
fn a_neighbour_is_thrown() {
    let throw =
        r#"moves = { stay = true, legs = [{ betza = "K", do = "lift" }, { slide = "ahead", do = "put" }] }"#;
    small("Ab..c", throw).leads_to(&["A.b.c", "A..bc"]);
}

const SECOND_STEP: &str = r#"
[turns]
order = ["White ordinary", "Black ordinary"]

[kinds.ordinary]
then = "wall"
"#;

#[test]
fn an_arrow_is_the_second_step_of_a_move() {
    let moves = r#"moves = ["W", { kind = "wall", stay = true, legs = { betza = "R", do = "create neutral Wall" } }]"#;
    let game = small("#A..", moves).with(SECOND_STEP);
    game.leads_to(&["#.A."]);
    game.after_steps(2, &["##A.", "#.A#"]);
}

#[test]
fn the_duck_moves_to_any_other_empty_square() {
    let moves = r#"moves = ["W", { kind = "wall", stay = true, legs = { jump = "anywhere", do = "create neutral Wall" }, effects = [
        { legs = { jump = "anywhere", onto = "Wall", do = "capture" } }] }]"#;
    small("#A..", moves).with(SECOND_STEP).after_steps(2, &[".#A.", "..A#"]);
}

#[test]
fn a_piece_leaves_a_wall_or_turns_into_one() {
    let trail = r#"moves = "W"
effects = { legs = { start = "origin", onto = "empty", do = "create neutral Wall" } }"#;
    small("A.", trail).leads_to(&["#A"]);
    let petrify = r#"moves = "W"
promotion = { to = ["B", "C"] }
effects = { on = "capture", do = "create neutral Wall" }"#;
    small(".Ab", petrify).leads_to(&["B.b", "C.b", "..#"]);
}

#[test]
fn a_slide_passes_over_what_it_is_told_to() {
    small("AB.Cb.", r#"moves = { legs = { slide = "e", over = "empty or friend" } }"#)
        .leads_to(&[".BACb.", ".B.CA."]);
    let trample =
        r#"moves = { legs = { slide = "e", min = 2, over = "enemy", along = "capture", onto = "empty" } }"#;
    small("Abc..", trample).leads_to(&["...A."]);
}

#[test]
fn only_the_nearest_pieces_are_offered() {
    let ricochet = r#"moves = { legs = [{ step = "e", land = true }, { nearest = "anywhere", onto = "enemy B", do = "capture" }] }"#;
    small("...b./Acc.b/...b.", ricochet).leads_to(&["...../.Ac.b/...b.", "...b./.Ac.b/....."]);
    small("A.c", ricochet).leads_to(&[]);
}

#[test]
fn a_leg_starts_from_the_last_move() {
    let moves = r#"moves = ["fmW", { stay = true, legs = { start = "last-from", do = "create B" } }]"#;
    small("a./../../.A", moves).after_steps(2, &["../a./.A/..", "a./../.A/.b"]);
}

#[test]
fn a_power_is_used_once() {
    let moves = r#"moves = ["rmW", { betza = "rmD", once = "leap" }]"#;
    let game = small("A....", moves).with("[turns]\norder = [\"White\", \"White\", \"Black\"]");
    game.after_steps(2, &["..A..", "...A."]);
}

#[test]
fn a_marked_piece_is_held_by_the_rules_of_its_kind() {
    let moves =
        r#"moves = ["mW", { stay = true, legs = { betza = "D", onto = "enemy", do = "mark frozen" } }]"#;
    let tables = "[marks]\nfrozen = []\n[kinds.ordinary]\nunless = { here = \"frozen\" }";
    small("A#a.", moves).with(tables).after_steps(2, &[]);
    small("A#a.", moves).with("[marks]\nfrozen = []").after_steps(2, &["A#.a", "A#a."]);
}

#[test]
fn a_promotion_depends_on_how_the_move_crosses_its_zone() {
    let game = |when: &str, picture: &str, expected: &[&str]| {
        let keys = format!("moves = \"W\"\npromotion = {{ in = \"c1 d1\", when = \"{when}\", to = \"B\" }}");
        small(picture, &keys).leads_to(expected);
    };
    game("ends", "..A.", &[".A..", "...B"]);
    game("starts-or-ends", "..A.", &[".B..", "...B"]);
    game("leaves", "..A.", &[".B..", "...A"]);
    game("enters", "..A.", &[".A..", "...A"]);
    game("enters", ".A..", &["A...", "..B."]);
}

#[test]
fn a_promotion_is_optional_until_it_is_forced() {
    let keys = r#"moves = "R"
promotion = { in = "c1 d1", to = "B", forced = "d1" }"#;
    small("A...", keys).leads_to(&[".A..", "..A.", "..B.", "...B"]);
}

#[test]
fn only_the_chosen_moves_promote() {
    small(".Ab", "moves = \"W\"\npromotion = { on = \"capture\", to = \"C\" }").leads_to(&["A.b", "..C"]);
    small("b.", "hand = 1\ndrops = \"anywhere\"\npromotion = { to = \"C\" }").leads_to(&["bA"]);
    small("b.", "hand = 1\ndrops = \"anywhere\"\npromotion = { on = \"any\", to = \"C\" }").leads_to(&["bC"]);
}

#[test]
fn a_promotion_stops_at_its_limit() {
    let keys = "moves = \"rW\"\npromotion = { to = [\"B\", \"C\"], limit = 1 }";
    small("bBA.", keys).leads_to(&["bB.C"]);
    small("CBA.", keys).leads_to(&[]);
}

#[test]
fn a_move_requires_a_condition_of_the_whole_position() {
    let keys = r#"moves = { betza = "rW", requires = { count = "B = 0" } }"#;
    small("bA.", keys).leads_to(&["b.A"]);
    small("BA.", keys).leads_to(&[]);
}

#[test]
fn a_shared_piece_is_moved_by_either_side() {
    let text = small("#..", "").text().replace("immune = true", "shared = true\nmoves = \"sW\"");
    let mut game = Game::new(load("shared.toml", &text).unwrap()).unwrap();
    assert_eq!(small("#..", "").pictures_after(&mut game, 2), ["#..".to_owned(), "..#".to_owned()].into());
}

#[test]
fn only_what_surely_captures_is_forced() {
    let forced = "[turns]\nmust-capture = true";
    let push = r#"moves = ["mW", { legs = [{ step = "e", land = true, do = "push" }, { step = "e" }] }]"#;
    small(".Ab.", push).with(forced).leads_to(&["A.b.", "..Ab"]);
    let crush = r#"moves = { legs = { step = "e", do = "push" } }"#;
    small("A.", crush).with(forced).is_refused("cannot tell beforehand");
    small("A.", "moves = \"W\"").with(&format!("{forced}{CUSTODIAN}")).is_refused("cannot tell beforehand");
}

#[test]
fn a_piece_is_given_to_or_created_for_any_owner() {
    let acting = |effect: &str| {
        format!(r#"moves = {{ stay = true, legs = {{ step = "e", onto = "any", do = "{effect}" }} }}"#)
    };
    small("AB", &acting("give enemy")).leads_to(&["Ab"]);
    small("AB", &acting("give Black")).leads_to(&["Ab"]);
    small("Ab", &acting("give Black")).leads_to(&["Ab"]);
    small("Ab", &acting("give White")).leads_to(&["AB"]);
    small("A.", &acting("create Black C")).leads_to(&["Ac"]);
    small("A.", &acting("give Red")).is_refused("Red");
}

#[test]
fn a_piece_is_given_to_one_of_several_players() {
    for owner in ["White", "Black", "Red", "neutral"] {
        let keys = format!(
            r#"moves = {{ stay = true, legs = {{ step = "e", onto = "piece", do = "give {owner}" }} }}"#
        );
        let text = Small { header: r#"players = ["White", "Black", "Red"]"#, ..small("Ab", &keys) }.text();
        let mut game = Game::new(load("small.toml", &text).unwrap()).unwrap();
        game.play(game.legal_moves()[0].clone()).unwrap();
        assert!(game.piece_on("b1").unwrap().0.eq_ignore_ascii_case(owner), "{owner}");
    }
}

#[test]
fn a_leg_may_have_to_end_elsewhere() {
    let there_and_on = |key: &str| {
        format!(
            r#"moves = {{ legs = [{{ step = "e", onto = "enemy", do = "capture" }}, {{ step = ["e", "w"]{key} }}] }}"#
        )
    };
    small("Ab.", &there_and_on("")).leads_to(&["A..", "..A"]);
    small("Ab.", &there_and_on(", elsewhere = true")).leads_to(&["..A"]);
}

#[test]
fn a_test_may_look_along_a_line() {
    let unless_watched = r#"moves = { betza = "fW", unless = { first-e = "enemy B" } }"#;
    small("..../A..b", unless_watched).leads_to(&[]);
    small("..../A.cb", unless_watched).leads_to(&["A.../..cb"]);
    small("..../A...", unless_watched).leads_to(&["A.../...."]);

    let before_a_gap = r#"moves = { betza = "fW", if = { behind-e = "empty" } }"#;
    small("..../A.b.", before_a_gap).leads_to(&["A.../..b."]);
    small("..../A.bb", before_a_gap).leads_to(&[]);
    small("..../A..b", before_a_gap).leads_to(&[]);
    small("..../A...", r#"moves = { betza = "fW", if = { first-e = "edge" } }"#).leads_to(&["A.../...."]);
}

#[test]
fn a_test_may_ask_for_attacks_of_one_kind() {
    let enemies = r#"
[[moves]]
by = "B"
betza = "cW"
kind = "stab"

[[moves]]
by = "C"
betza = "cW""#;
    let onto = |test: &str| format!(r#"moves = {{ betza = "smW", onto = "{test}" }}"#);
    small("b.A.c", &onto("safe")).with(enemies).leads_to(&[]);
    small("b.A.c", &onto("safe from stab")).with(enemies).leads_to(&["b..Ac"]);
    small("b.A.c", &onto("attacked by stab")).with(enemies).leads_to(&["bA..c"]);
    small("B.A.C", &onto("defended by stab")).with(enemies).leads_to(&["BA..C"]);
    small("b.A.c", &onto("safe from jab")).with(enemies).is_refused("jab");
    small("b.A.c", &onto("safe from x, safe from y, safe from z")).is_refused("at most 2 kinds");
}

#[test]
fn what_has_no_meaning_is_refused_with_its_cause() {
    let refused = |keys, message| small("A.", keys).is_refused(message);
    refused(r#"effects = { betza = "K" }"#, "does nothing");
    refused(r#"effects = { betza = "mafsW", do = "capture" }"#, "only plain leaps and slides");
    refused(r#"effects = { kind = "jump", do = "capture" }"#, "move of the kind");
    refused(
        r#"effects = { legs = [{ step = "n", do = "lift" }, { slide = "n", do = "put" }] }"#,
        "one possible end",
    );
    refused("drops = \"anywhere\"\neffects = { betza = \"W\", do = \"push\" }", "a drop or a copy");
    refused(r#"moves = { legs = { step = "ahead" } }"#, "earlier leg");
    refused(r#"effects = { legs = { step = "n", elsewhere = true, do = "capture" } }"#, "`elsewhere`");
    refused(r#"moves = { legs = { step = "n", over = "piece" } }"#, "only a slide");
    refused(r#"moves = { legs = { jump = "a1", do = "push" } }"#, "with a direction");
    refused(r#"moves = { legs = { start = "victim" } }"#, "only a side effect");
    refused(r#"moves = { legs = { step = "n", do = "mark lost" } }"#, "lost");
    refused(r#"moves = { betza = "W", once = "safe" }"#, "cannot name a mark");
    refused(r#"moves = { legs = [{ nearest = "anywhere" }, { step = "n" }] }"#, "must be the last leg");
    refused(
        r#"moves = { legs = [{ betza = "K" }, { betza = "K" }, { betza = "K" }, { betza = "K" }] }"#,
        "2,000",
    );
}

fn sample_game(name: &str) -> Game {
    Game::new(load(name, &fs::read_to_string(sample(name)).unwrap()).unwrap()).unwrap()
}

fn perft(game: &mut Game, depth: usize) -> usize {
    if depth == 1 {
        return game.legal_moves().len();
    }
    let mut count = 0;
    for step in game.legal_moves().to_vec() {
        game.play(step).unwrap();
        count += perft(game, depth - 1);
        game.undo();
    }
    count
}

#[test]
fn reversi_has_the_published_counts_of_games() {
    let mut game = sample_game("native/reversi.toml");
    assert_eq!([1, 2, 3, 4, 5].map(|depth| perft(&mut game, depth)), [4, 12, 56, 244, 1396]);
}

/// Brandubh with the king and the attackers on these squares, after the attackers' move.
fn brandubh(king: &str, attackers: &str, step: &str) -> Game {
    let text = fs::read_to_string(sample("native/brandubh.toml")).unwrap();
    let text = text
        .replace("{ Defenders = \"d4\" }", &format!("{{ Defenders = \"{king}\" }}"))
        .replace("d1 d2 a4 b4 f4 g4 d6 d7", attackers)
        .replace("Defenders = \"beside-throne\"", "Defenders = \"f7\"");
    Game::new(load("brandubh.toml", &text).unwrap()).unwrap().after(&[step])
}

#[test]
fn the_king_in_brandubh_is_harder_to_capture_near_his_throne() {
    let is_captured = |king, attackers, step| brandubh(king, attackers, step).piece_on(king).is_none();
    assert!(is_captured("b3", "a3 c1", "Warrior c1 - c3 x b3"));
    assert!(is_captured("b1", "c3", "Warrior c3 - c1 x b1"));
    assert!(!is_captured("d3", "c3 e1", "Warrior e1 - e3"));
    assert!(is_captured("d3", "c3 d2 e1", "Warrior e1 - e3 x d3"));
    assert!(is_captured("d3", "c3 e3 d1", "Warrior d1 - d2 x d3"));
    assert!(!is_captured("d4", "c4 d5 e1", "Warrior e1 - e4"));
    assert!(is_captured("d4", "c4 d5 d3 e1", "Warrior e1 - e4 x d4"));
}
