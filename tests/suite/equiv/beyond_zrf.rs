//! The rules that only a definition can have. Each must be proved equal to a rewrite, and shown to differ from mutants.

use zrf::{
    RuleFile, Rules,
    equiv::{Comparison, Role, Side, Topic},
    ir::RuleKind,
};

use super::{Case, is_different, is_equivalent, is_proved_from_rules};

/// Every key has a line of its own, so that reversing the lines reorders the pieces and the counters.
const SMALL_CHESS: &str = r#"
    players = ["White", "Black"]
    board = { files = 4, ranks = 5 }
    pieces.King.royal = true
    pieces.King.start = "a1"
    pieces.King.moves = "K"
    pieces.Rook.start = "d1"
    pieces.Rook.moves = "R"
    pieces.Pawn.start = "a2 b2"
    pieces.Pawn.moves = "fmWfcF"
    pieces.Pawn.promotion = { in = "a5-d5", to = "Rook" }
"#;

const STONES: &str = r#"
    players = ["White", "Black"]
    board = { files = 4, ranks = 4 }
    pieces.Stone.hand = 40
    pieces.Stone.drops = "anywhere"
"#;

const RENAMINGS: [(&str, &str); 8] = [
    ("White", "Blanc"),
    ("Black", "Noir"),
    ("King", "Roi"),
    ("Rook", "Tour"),
    ("Pawn", "Pion"),
    ("Stone", "Pierre"),
    ("Seed", "Graine"),
    ("tally", "compte"),
];

#[track_caller]
fn load(keys: &str) -> Rules {
    let text = format!("format = 2\ntitle = \"Test\"\n{keys}");
    let rules = RuleFile::from_text("game.toml", &text).and_then(|file| Rules::load(file.default_variant()));
    rules.unwrap_or_else(|error| panic!("{error:?}\n{text}"))
}

/// A game, with the rule that a test is about.
struct Feature {
    game: &'static str,
    rule: String,
}

impl Feature {
    fn of(game: &'static str, rule: &str) -> Self {
        Self { game, rule: rule.into() }
    }

    #[track_caller]
    fn against(&self, other: &str) -> Case {
        Case::of([load(&format!("{}\n{}", self.game, self.rule)), load(other)])
    }

    /// The game with this spelling of the rule, other names and its keys in reverse order is proved the same.
    #[track_caller]
    fn equals(self, spelling: &str) -> Self {
        let text = format!("{}\n{spelling}", self.game);
        let reversed = text.lines().rev().collect::<Vec<_>>().join("\n");
        let renamed = RENAMINGS.iter().fold(reversed, |text, (old, new)| text.replace(old, new));
        assert!(is_proved_from_rules(&self.against(&renamed).compare()), "not proved the same: {spelling}");
        self
    }

    #[track_caller]
    fn equals_itself(self) -> Self {
        let spelling = self.rule.clone();
        self.equals(&spelling)
    }

    /// No method proves a mutant of the rule the same.
    #[track_caller]
    fn is_not_proved_with(&self, old: &str, new: &str) -> Case {
        let mutant = format!("{}\n{}", self.game, super::edited(&self.rule, old, new));
        let case = self.against(&mutant).matching_by_name();
        assert!(!case.is_proved(), "`{new}` is proved the same as `{old}`");
        case
    }

    /// And a game shows the difference.
    #[track_caller]
    fn compare_with_mutant(&self, old: &str, new: &str) -> Comparison {
        let comparison = self.is_not_proved_with(old, new).compare();
        assert!(is_different(&comparison), "no game shows that `{new}` is not `{old}`");
        comparison
    }

    #[track_caller]
    fn differs_with(self, old: &str, new: &str) -> Self {
        self.compare_with_mutant(old, new);
        self
    }

    /// The shortest game that differs from the one without the rule.
    #[track_caller]
    fn topic_when_removed(&self) -> Topic {
        self.compare_with_mutant(&self.rule, "").counterexamples()[0].rule.topic
    }
}

#[test]
fn a_move_limit() {
    let limit = Feature::of(SMALL_CHESS, "move-limit = { moves = 12 }")
        .equals(r#"move-limit = { moves = 12, reset = { or = [{ move = "Pawn" }, { move = "capture" }, { move = "drop" }, { move = "promotion" }] } }"#)
        .differs_with("12", "13")
        .differs_with("12", r#"12, reset = { move = "capture" }"#)
        .differs_with("12", "12, start = 1")
        .differs_with("12", r#"12, result = "loss""#);
    assert_eq!(limit.topic_when_removed(), Topic::MoveLimit(Side::A));
    assert!(is_equivalent(&limit.against(SMALL_CHESS).ignoring(RuleKind::MoveLimit).compare()));
}

#[test]
fn repetition_by_another_count() {
    let fourfold = Feature::of(SMALL_CHESS, "repetition = { times = 4 }")
        .equals_itself()
        .differs_with("4", "5")
        .differs_with("{ times = 4 }", r#""none""#);
    assert_eq!(fourfold.topic_when_removed(), Topic::Repetition);
    assert!(is_equivalent(&fourfold.against(SMALL_CHESS).ignoring(RuleKind::Repetition).compare()));
}

#[test]
fn perpetual_check_and_chase() {
    let check = Feature::of(SMALL_CHESS, r#"repetition = { perpetual-check = "loss" }"#)
        .equals_itself()
        .differs_with("loss", "win");
    assert_eq!(check.topic_when_removed(), Topic::Goal(Side::A));
    assert!(is_equivalent(&check.against(SMALL_CHESS).ignoring(RuleKind::Repetition).compare()));

    Feature::of(SMALL_CHESS, r#"repetition = { perpetual-chase = { result = "loss", ranking = "Rook" } }"#)
        .equals_itself()
        .is_not_proved_with("Rook", "Pawn");
}

#[test]
fn counters_are_matched_by_what_they_count() {
    let rule = r#"
        counters.tally = { updates = [{ when = { move = "Rook" }, add = 1 }, { when = { move = "Pawn" }, set = 0 }] }
        counters.walks = { updates = [{ when = { move = "King" }, add = 1 }] }
        goals = [{ result = "win", count = "tally >= 3" }, { result = "loss", count = "walks > 4" }]"#;
    let respelled = r#"
        counters.walks = { updates = [{ when = { move = "Pawn" }, set = 0 }, { when = { move = "Rook", not = { move = "Pawn" } }, set = "walks + 1" }] }
        counters.tally = { updates = [{ when = { move = "King" }, add = 1 }] }
        goals = [{ result = "win", count = "2 walks > 4" }, { result = "loss", not = { count = "tally <= 4" } }]"#;
    Feature::of(SMALL_CHESS, rule)
        .equals(respelled)
        .differs_with("set = 0", "set = 1")
        .differs_with(">= 3", "> 3")
        .differs_with("counters.walks = {", "counters.walks = { start = 1,")
        .differs_with("counters.walks = {", "counters.walks = { shared = true,")
        .differs_with(r#""King""#, r#""King capture""#);
}

#[test]
fn checks_are_counted() {
    Feature::of(SMALL_CHESS, r#"goals = [{ result = "win", checks = 2 }]"#)
        .equals_itself()
        .differs_with("2", "3");
}

#[test]
fn captures_go_to_the_hand() {
    Feature::of(
        SMALL_CHESS,
        "hands = { captures = \"captor\", demote = \"Pawn\" }\npieces.Pawn.drops = \"a2-d4\"",
    )
    .equals_itself()
    .differs_with(r#""captor", demote = "Pawn""#, r#""owner""#)
    .differs_with(", demote = \"Pawn\"", "")
    .differs_with("pieces.Pawn.drops", "pieces.Rook.captured-as = \"Pawn\"\npieces.Pawn.drops");
}

#[test]
fn hands_agree_where_the_moves_are_other_programs() {
    let game = format!("{SMALL_CHESS}\nhands = {{ captures = \"captor\" }}");
    let respelled = game.replace(
        r#"moves = "R""#,
        r#"moves = ["W", { legs = { slide = "n", min = 2 }, symmetry = "full" }]"#,
    );
    assert!(Case::of([load(&game), load(&respelled)]).is_proved());
    let demoting = format!("{respelled}\npieces.Rook.captured-as = \"Pawn\"");
    assert!(!Case::of([load(&game), load(&demoting)]).is_proved());
}

#[test]
fn a_restriction() {
    let rule = r#"illegal = [{ gives-check = true, move = "Rook" }, { count = "King in a3-d3 > 0" }]"#;
    let respelled = r#"illegal = [{ or = [{ count = "2 King in a3-d3 >= 1" }, { and = [{ move = "Rook" }, { gives-check = true }] }] }]"#;
    let restriction = Feature::of(SMALL_CHESS, rule)
        .equals(respelled)
        .differs_with("Rook", "Pawn")
        .differs_with("a3-d3", "a3-b3");
    let comparison = restriction.compare_with_mutant(rule, "");
    let counterexample = &comparison.counterexamples()[0];
    assert_eq!(counterexample.rule.topic, Topic::Restriction(Side::A));
    assert!(counterexample.citations.iter().any(|citation| citation.role == Role::Forbids));
}

#[test]
fn a_rule_sees_how_a_move_is_made() {
    // Both swaps leave the same board, but in one the second piece moves too, and in the other it is created.
    let swapper = |effects: [&str; 2], forbidden: &str| {
        let [at_end, at_origin] = effects;
        let legs = format!(
            r#"[{{ step = "n", onto = "friend Pawn", land = true{at_end} }}, {{ start = "origin", do = "{at_origin}" }}]"#
        );
        load(&format!(
            "{SMALL_CHESS}\npieces.Horse = {{ start = 'b1', moves = {{ legs = {legs} }} }}\nillegal = {{ move = '{forbidden}' }}"
        ))
    };
    let swaps = |forbidden| {
        Case::of([[", do = 'lift'", "put"], ["", "create Pawn"]].map(|effects| swapper(effects, forbidden)))
    };
    assert!(swaps("promotion").is_proved());
    for forbidden in ["capture", "castling"] {
        assert!(!swaps(forbidden).is_proved(), "{forbidden}");
        assert!(is_different(&swaps(forbidden).compare()), "{forbidden}");
    }
}

#[test]
fn an_extra_turn() {
    let again = Feature::of(SMALL_CHESS, r#"turns = { again = { move = "capture" } }"#)
        .equals_itself()
        .differs_with("capture", "capture Pawn");
    assert_eq!(again.topic_when_removed(), Topic::ExtraTurn(Side::A));
}

#[test]
fn a_move_that_requires_a_condition() {
    let jumper = |condition: &str| {
        format!("pieces.Horse = {{ start = \"c1\", moves = {{ betza = \"N\", requires = {condition} }} }}")
    };
    Feature::of(SMALL_CHESS, &jumper(r#"{ count = ["Pawn < 2", "Rook > 0"] }"#))
        .equals(&jumper(r#"{ not = [{ count = "Rook = 0" }, { count = "Pawn >= 2" }] }"#))
        .differs_with("Pawn < 2", "Pawn < 1")
        .differs_with("Rook > 0", "enemy Rook > 0");
}

#[test]
fn only_legal_moves_are_forced() {
    let rule = r#"
        pieces.Horse = { start = "d2", moves = "N" }
        turns = { must-capture = true, forced = "legal" }"#;
    Feature::of(SMALL_CHESS, rule).equals_itself().differs_with("legal", "pseudo-legal");
}

#[test]
fn only_a_landing_attacks() {
    let rule = r#"
        attacks = "landing"
        effects = [{ on = "capture", betza = "K", onto = "enemy", do = "capture" }]"#;
    Feature::of(SMALL_CHESS, rule).equals_itself().differs_with(r#"attacks = "landing""#, "");
}

#[test]
fn a_shared_piece() {
    let rule = "pieces.Ball = { start = { neutral = \"c3\" }, moves = \"mW\", shared = true }";
    Feature::of(SMALL_CHESS, rule).equals_itself().differs_with("true", "false").differs_with("mW", "mF");
}

#[test]
fn teams() {
    let game = r#"
        players = ["White", "Red", "Black", "Green"]
        board = { files = 5, ranks = 5 }
        pieces.Rook.start = "c1"
        pieces.Rook.moves = "W"
        goals = [{ result = "win", reach = "c3" }]"#;
    let rule = r#"teams = { Even = ["White", "Black"], Odd = ["Red", "Green"] }"#;
    Feature::of(game, rule)
        .equals_itself()
        .differs_with(rule, r#"teams = { Even = ["White", "Red"], Odd = ["Black", "Green"] }"#)
        .differs_with(rule, "");
}

#[test]
fn a_connection() {
    Feature::of(STONES, r#"goals = [{ result = "win", connect = ["a1-d1", "a4-d4"] }]"#)
        .equals(r#"goals = [{ result = "win", connect = ["a4-d4", "a1-d1"], along = ["e", "n"] }]"#)
        .differs_with("a4-d4", "a4-c4")
        .differs_with("] }", r#"], along = ["n", "e", "ne"] }"#);
}

#[test]
fn surrounded_groups_and_a_score() {
    let rule = r#"
        surround = { ko = true }
        score = "Stone + territory"
        komi = { Black = 0.5 }
        turns = { pass = "always" }
        goals = [{ result = "score", passes = 2 }]"#;
    Feature::of(STONES, rule)
        .equals(&rule.replace("Stone + territory", "2 territory + 2 Stone").replace("0.5", "1"))
        .differs_with("ko = true", "ko = false")
        .differs_with("ko = true", "ko = true, suicide = true")
        .differs_with(" + territory", "")
        .differs_with("0.5", "1.5")
        .differs_with("passes = 2", "passes = 3");
}

#[test]
fn sowing() {
    let game = r#"
        players = ["White", "Black"]
        board = { files = 4, ranks = 2, extra = "x1 y1", symmetry = "rotate" }
        zones = { store = { White = "x1", Black = "y1" } }
        links = { round = "a1 b1 c1 d1 d2 c2 b2 a2 a1" }
        pieces.Seed.shared = true
        pieces.Seed.start = { neutral = "a1-d2" }
        pieces.Seed.stack = { start = 3 }
        goals = [{ result = "win", count = "neutral Seed in store > 10" }]"#;
    let rule = r#"pieces.Seed.sow = { along = "round", from = "a1-d1", skip-origin = true, capture = { in = "a2-d2", at = [2, 3], run = true, to = "store" } }"#;
    Feature::of(game, rule)
        .equals(&rule.replace("[2, 3]", "[3, 2]"))
        .differs_with("[2, 3]", "[2]")
        .differs_with("run = true", "run = false")
        .differs_with("skip-origin = true", "skip-origin = false")
        .differs_with("a2-d2", "a2-c2");
}
