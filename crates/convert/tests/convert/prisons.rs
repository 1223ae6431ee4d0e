//! Captured pieces that a ZRF keeps on squares beside the board become a hand, but only where they are one.

use zrf_base::Budget;
use zrf_convert::{Discrepancy, Options, ProofStatus, Status};
use zrf_definition::formats::Format;
use zrf_engine::ground::{GroundRules, Scope, Usage};
use zrf_equiv::{EquivalenceCheck, MatchingOverrides, TestResult, Verdict, WithHands, with_hands};
use zrf_rules::{Ignored, RuleKind};

use crate::support::{TestGame, ignoring};

/// Each side has a king and a pawn on the board, and White a guard in prison. A captured king leaves the game.
const POCKET_SHOGI: &str = r#"
(define end
  (if (or empty? (piece? King)) add else
    (set-flag promoted (piece? Tokin))
    cascade gate (while not-empty? cell) (if (flag? promoted) (change-type Pawn)) flip add))
(define go ((verify (in-zone? field)) $1 (verify not-friend?) (end)))
(define promote ((set-flag may (in-zone? camp)) (verify (in-zone? field)) $1 (verify not-friend?)
  (verify (or (flag? may) (in-zone? camp))) (change-type Tokin) (end)))
(define twin (and (friend? $1) (piece? Pawn $1)))
(define drop ((verify (not-in-zone? field)) $1 (verify empty?) add))
(define drop-pawn ((verify (not-in-zone? field)) $1 (verify empty?)
  (verify (not (or (twin $2) (twin $3) (twin $4)))) add))
(define file (drop-pawn $1 $2 $3 $4) (drop-pawn $2 $1 $3 $4) (drop-pawn $3 $1 $2 $4) (drop-pawn $4 $1 $2 $3))
(define rank (drop $1) (drop $2) (drop $3))
(game (title "Pocket") (players White Black) (turn-order White Black)
  (board
    (grid (start-rectangle 0 0 10 10) (dimensions ("a/b/c" (10 0)) ("4/3/2/1" (0 10)))
      (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0)))
    (positions (w1 50 0 60 10) (w2 50 10 60 20) (w3 50 20 60 30) (k1 70 0 80 10) (k2 70 10 80 20) (k3 70 20 80 30))
    (links cell (w1 w2) (w2 w3) (k1 k2) (k2 k3))
    (links gate (a1 w1) (b1 w1) (c1 w1) (a2 w1) (b2 w1) (c2 w1) (a3 w1) (b3 w1) (c3 w1) (a4 w1) (b4 w1) (c4 w1))
    (links other (a1 k1) (b1 k1) (c1 k1) (a2 k1) (b2 k1) (c2 k1) (a3 k1) (b3 k1) (c3 k1) (a4 k1) (b4 k1) (c4 k1))
    (symmetry Black (n s) (s n) (gate other))
    (zone (name field) (players White Black) (positions a1 b1 c1 a2 b2 c2 a3 b3 c3 a4 b4 c4))
    (zone (name camp) (players White) (positions a4 b4 c4))
    (zone (name camp) (players Black) (positions a1 b1 c1)))
  (board-setup (White (King a1) (Pawn c1) (Guard w1)) (Black (King c4) (Pawn a4)))
  (piece (name King) (moves (go n) (go e) (go s) (go w)))
  (piece (name Guard) (moves (go e) (go w) (rank a1 b1 c1) (rank a2 b2 c2) (rank a3 b3 c3) (rank a4 b4 c4)))
  (piece (name Pawn)
    (moves (go n) (go s) (promote n) (promote s) (file a1 a2 a3 a4) (file b1 b2 b3 b4) (file c1 c2 c3 c4)))
  (piece (name Tokin) (moves (go n) (go e) (go w)))
  (loss-condition (White Black) (checkmated King)))"#;

fn pocket_shogi() -> TestGame {
    TestGame::parse("pocket.zrf", POCKET_SHOGI)
}

#[track_caller]
fn edited(old: &str, new: &str) -> TestGame {
    assert!(POCKET_SHOGI.contains(old));
    TestGame::parse("pocket.zrf", &POCKET_SHOGI.replace(old, new))
}

fn restated(game: &TestGame) -> Option<WithHands> {
    let usage = Usage::analyse(&mut GroundRules::new(game.rules.clone()), Scope::USUAL).ok().unwrap();
    with_hands(&game.rules, &usage, Budget::UNLIMITED)
}

#[test]
fn a_prison_becomes_a_hand() {
    let source = pocket_shogi();
    let text = source.exact_text(Options::new(Format::Native));
    insta::assert_snapshot!(text);

    // The games are played on the source as it is written, so they do not depend on the restatement.
    let converted = TestGame::parse("pocket.toml", &text);
    let overrides = MatchingOverrides::default();
    let rules = [&source.rules, &converted.rules];
    let check =
        EquivalenceCheck::new(rules, &overrides, Ignored::default(), 1, Budget::seconds(600)).unwrap();
    let comparison = check.run(&|_| {});
    assert!(matches!(comparison.verdict, Verdict::Equivalent { repetition_timing_may_differ: true, .. }));
    let ignored = Ignored::default().with(RuleKind::Repetition);
    let check = EquivalenceCheck::new(rules, &overrides, ignored, 1, Budget::seconds(600)).unwrap();
    match check.test(&comparison.matching, 100) {
        TestResult::Agreed(agreement) => assert_eq!(agreement.games, 100),
        TestResult::Different(difference) => panic!("{}", difference.summary(["A", "B"])),
        TestResult::Inconclusive => panic!("some steps did not match"),
    }
}

#[test]
fn a_prisoner_may_be_created_and_not_moved_there() {
    let game = edited(
        "cascade gate (while not-empty? cell) (if (flag? promoted) (change-type Pawn)) flip add",
        "(set-flag guard (piece? Guard)) to gate (while not-empty? cell) \
         (if (flag? guard) (create Guard) else (create Pawn)) add",
    );
    assert_eq!(
        game.exact_text(Options::new(Format::Native)),
        pocket_shogi().exact_text(Options::new(Format::Native))
    );
}

#[test]
fn a_prison_that_can_fill_is_not_proved_a_hand() {
    assert!(!restated(&pocket_shogi()).unwrap().may_overflow);
    assert!(restated(&edited("(w2 w3) ", "")).unwrap().may_overflow);
}

#[test]
fn a_repetition_that_decides_depends_on_the_order_of_the_prisoners() {
    let game = edited("(checkmated King))", "(checkmated King)) (loss-condition (White Black) repetition)");
    let text = game.exact_text(ignoring(Format::Native, RuleKind::Repetition));
    assert!(text.contains("captures = \"captor\""), "{text}");
    let Verdict::Undecided { unproved, .. } = game.compare(&TestGame::parse("pocket.toml", &text)) else {
        panic!("the moment of a repetition cannot be proved")
    };
    assert_eq!(Vec::from_iter(unproved.iter().map(|each| each.ignorable_as())), [Some(RuleKind::Repetition)]);

    let conversion = game.convert(Options::new(Format::Native));
    assert_eq!((conversion.status(), conversion.proof()), (Status::Refused, ProofStatus::AllButRepetition));
    assert!(matches!(conversion.discrepancies(), [Discrepancy::Difference(_)]), "{conversion:?}");
}

#[test]
fn squares_that_are_more_than_a_hand_are_not_restated() {
    let edits = [
        // A prisoner keeps its side.
        ("flip add", "add"),
        // Only the first prisoner may leave.
        (
            "(define drop ((verify (not-in-zone? field))",
            "(define drop ((verify (or (position? w1) (position? k1)))",
        ),
        // A prisoner captures, and so gives check.
        ("$1 (verify empty?) add))", "$1 (verify not-friend?) add))"),
        // A move depends on having a prisoner.
        ("(go n) (go e) (go w)))", "(go n) (go e) ((verify (not-empty? w1)) w (verify empty?) add)))"),
        // What a piece becomes in prison depends on where it was captured.
        ("(set-flag promoted (piece? Tokin))", "(set-flag promoted (and (piece? Tokin) (not-position? b1)))"),
        // A move makes a piece, so nothing bounds the number of prisoners.
        ("(go n) (go e) (go w)))", "(go n) (go e) ((verify (in-zone? field)) w (verify empty?) add-copy)))"),
        // Goals that see the prison.
        ("(checkmated King))", "(checkmated King)) (win-condition (White) (absolute-config Pawn (w2)))"),
        ("(checkmated King))", "(checkmated King)) (loss-condition (White) (captured Guard))"),
        ("(checkmated King))", "(checkmated King)) (draw-condition (White) (total-piece-count 1 Pawn))"),
    ];
    for (old, new) in edits {
        assert!(restated(&edited(old, new)).is_none(), "{new}");
    }
}

#[test]
fn a_count_of_pieces_takes_in_the_prisoners() {
    let game = edited(
        "(checkmated King))",
        "(checkmated King)) (loss-condition (White Black) (pieces-remaining 0 Pawn))",
    );
    let text = game.exact_text(Options::new(Format::Native));
    assert!(text.contains("Pawn + Pawn in hand = 0"), "{text}");
}

#[test]
fn promoted_twins_of_other_types_are_demoted_pieces() {
    let game = edited("(moves (go n) (go e) (go w)))", "(moves (go e) (go w)))");
    let text = game.exact_text(Options::new(Format::Native));
    assert!(text.contains("demote = \"Pawn\"") && !text.contains("Tokin"), "{text}");
}

#[test]
fn a_capture_that_names_its_victim_first_is_not_called_a_difference() {
    let usual = edited("(promote n) (promote s)", "");
    let with_hands = TestGame::parse("pocket.toml", &usual.exact_text(Options::new(Format::Native)));
    let text = POCKET_SHOGI
        .replace("(end)", "(end $1)")
        .replace("cascade gate", "from gate")
        .replace("flip add", "flip cascade back from $1 add");
    let victim_first = TestGame::parse("pocket.zrf", &text.replace("(promote n) (promote s)", ""));
    assert!(matches!(victim_first.compare(&with_hands), Verdict::Undecided { .. }));
}
