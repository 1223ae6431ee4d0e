//! Hands, castling from any squares, stacks, sowing and surrounded groups.

use zrf::{Game, RuleFile, lint};

use super::{document, play, refusal, start};
use crate::support::{Playing, sample};

const KINGS: &str = "[board]\nfiles = 4\nranks = 4\n[pieces.King]\nroyal = true\nstart = 'a1'\nmoves = 'K'\n";

/// The squares on which the side to move can drop a piece, in the order of their names.
fn drops(game: &Game, piece: &str) -> String {
    let names = &game.rules().names;
    let legs = game.legal_moves().iter().filter_map(|step| step.primary_leg());
    let drops = legs.filter(|leg| leg.from.is_none() && &names.pieces[leg.piece.kind] == piece);
    let mut squares: Vec<_> = drops.map(|leg| &names.squares[leg.to]).collect();
    squares.sort_unstable();
    squares.join(" ")
}

fn hands(game: &Game) -> String {
    let names = &game.rules().names;
    let held = game.position().stores.iter();
    let held = held
        .map(|(&(owner, kind), count)| format!("{} {count} {}", &names.players[owner], &names.pieces[kind]));
    held.collect::<Vec<_>>().join(", ")
}

/// The height of the stack on each of some squares.
fn heights(game: &Game, squares: &str) -> Vec<u32> {
    let rules = game.rules();
    let height = |name| {
        let piece = game.position().squares[rules.names.squares.get(name).unwrap()];
        piece.map_or(0, |piece| rules.presentation.pieces[piece.kind].stack.unwrap().1)
    };
    squares.split(' ').map(height).collect()
}

#[test]
fn a_captured_piece_goes_to_the_captor_or_the_owner() {
    let after_capture = |whose: &str| {
        let rooks = "[pieces.Rook]\nstart = 'd1'\nmoves = 'R'";
        play(start(&format!("[hands]\ncaptures = '{whose}'\n{KINGS}{rooks}")), "d1-d4 a4-a3")
    };
    assert_eq!(hands(&after_capture("owner")), "Black 1 Rook");
    let game = after_capture("captor");
    assert_eq!(hands(&game), "White 1 Rook");
    assert_eq!(drops(&game, "Rook").split(' ').count(), 13);
}

#[test]
fn a_promoted_piece_turns_back_in_the_hand() {
    let hand_after = |hands_key: &str, gold_key: &str, moves: &str| {
        let game = start(&format!(
            "[hands]\ncaptures = 'captor'\n{hands_key}\n[board]\nfiles = 3\nranks = 3
            [pieces.Pawn]\nstart = {{ White = 'a2' }}\nmoves = 'fW'\npromotion = {{ in = 'a3-c3', to = 'Gold' }}
            [pieces.Gold]\nstart = {{ White = 'c1' }}\nmoves = 'W'\n{gold_key}
            [pieces.Rook]\nstart = {{ Black = 'c3' }}\nmoves = 'R'"
        ));
        hands(&play(game, moves))
    };
    assert_eq!(hand_after("", "", "a2-a3 c3-a3"), "Black 1 Gold");
    assert_eq!(hand_after("demote = 'Pawn'", "", "a2-a3 c3-a3"), "Black 1 Pawn");
    assert_eq!(hand_after("demote = 'Pawn'", "", "a2-a3 c3-c1"), "Black 1 Gold");
    assert_eq!(hand_after("", "captured-as = 'Pawn'", "a2-a3 c3-c1"), "Black 1 Pawn");
}

#[test]
fn limits_on_drops() {
    let pawn_drops = |hands: &str, limits: &str| {
        let pawn = "start = { White = 'b1 c1 c2' }\nhand = 1\nmoves = 'fW'\ndrops = 'a3-d4'";
        let game =
            start(&format!("[hands]\n{hands}\n{KINGS}[pieces.Pawn]\n{pawn}\ndrop-limits = {{ {limits} }}"));
        drops(&game, "Pawn")
    };
    assert_eq!(pawn_drops("", ""), "a3 b3 b4 c3 c4 d3 d4");
    assert_eq!(pawn_drops("mobile = true", ""), "a3 b3 c3 d3");
    assert_eq!(pawn_drops("", "per-file = 1"), "a3 d3 d4");
    assert_eq!(pawn_drops("", "per-file = 2"), "a3 b3 b4 d3 d4");
    assert_eq!(pawn_drops("mobile = true", "check = false"), "b3 c3 d3");
    assert_eq!(pawn_drops("mobile = true", "mate = false"), "a3 b3 c3 d3");
}

#[test]
fn a_drop_that_mates_can_be_forbidden() {
    let game = |limits: &str| {
        let rooks = "[pieces.Rook]\nstart = { White = 'b3 b2' }\nmoves = 'R'";
        let pawn = "hand = 1\nmoves = 'fW'\ndrops = 'a3 d3'";
        start(&format!("{KINGS}{rooks}\n[pieces.Pawn]\n{pawn}\ndrop-limits = {{ {limits} }}"))
    };
    assert_eq!(play(game(""), "Pawn@a3").outcome().unwrap().to_string(), "White wins");
    let game = game("mate = false");
    assert_eq!(drops(&game, "Pawn"), "d3");
    assert_eq!(
        lint::explain_move(&game, "White Pawn a3").unwrap().explanations[0].reason,
        lint::Reason::Forbidden
    );
}

#[test]
fn a_forced_drop_gives_way_when_it_is_illegal() {
    let with_rook_on = |square: &str| {
        let rook = format!("[pieces.Rook]\nstart = {{ Black = '{square}' }}\nmoves = 'R'");
        start(&format!("[hands]\nmust-drop = true\n{KINGS}{rook}\n[pieces.Stone]\nhand = 1\ndrops = 'c2'"))
            .list()
            .join(", ")
    };
    assert_eq!(with_rook_on("d3"), "White Stone c2");
    assert_eq!(with_rook_on("d1"), "King a1 - a2, King a1 - b2");
}

#[test]
fn a_piece_enters_on_the_square_that_a_first_move_leaves() {
    let game = start(&format!("{KINGS}[pieces.Hawk]\nhand = 1\nmoves = 'F'\nenters = 'a1-d1'"));
    let game = play(game, "a1-b1");
    assert_eq!((game.player_to_move(), game.legal_moves().len()), ("White", 2));
    let mut gated = game.clone();
    gated.play(game.legal_moves()[0].clone()).unwrap();
    assert_eq!((gated.piece_on("a1"), hands(&gated).as_str()), (Some(("White", "Hawk")), "Black 1 Hawk"));
    assert_eq!(play(game, "pass a4-b4 pass b1-a1").player_to_move(), "Black");
}

#[test]
fn castling_from_any_squares() {
    let castled = |king: &str, rook: &str| {
        let mut game = start(&format!(
            "[board]\nfiles = 8\nranks = 4\n[pieces.Rook]\nstart = '{rook}'
            [pieces.King]\nstart = '{king}'
            castling = {{ from = 'b1-g1', to = 'g1', partner = 'east', partner-to = 'f1', with = 'Rook' }}"
        ));
        game.play(game.legal_moves().first()?.clone()).unwrap();
        Some([game.piece_on("f1")?.1, game.piece_on("g1")?.1].join(" "))
    };
    for (king, rook) in [("b1", "c1"), ("f1", "g1"), ("g1", "h1"), ("e1", "f1")] {
        assert_eq!(castled(king, rook).as_deref(), Some("Rook King"), "{king} {rook}");
    }
    assert_eq!(castled("e1", "a1"), None);
}

#[test]
fn stacks_split_join_and_count() {
    let game = |keys: &str| {
        start(&format!(
            "[board]\nfiles = 2\nranks = 3\n[pieces.Man]\nstart = 'a1'\nmoves = 'W'\nstack = {{ start = 3, {keys} }}
            [[goals]]\nresult = 'loss'\nleft = 1"
        ))
    };
    let split = play(game(""), "a1-b1 a3-a2 a1-b1");
    assert_eq!(heights(&split, "a1 b1 a2 a3"), [1, 2, 1, 2]);
    assert_eq!(play(split, "a3-b3 b1-b2 a2-a3 b2-b3 a3-b3").outcome(), None);
    assert_eq!(heights(&play(game("whole = true"), "a1-b1"), "a1 b1"), [0, 3]);
    assert_eq!(play(game(""), "a1-a2").matching_moves("a3-a2").len(), 1);
    assert_eq!(play(game("safe = 2"), "a1-a2 a3-b3").matching_moves("a2-a3"), []);
    assert_eq!(play(game(""), "a1-a2 a3-b3 a2-a3").outcome().unwrap().to_string(), "White wins");
}

#[test]
fn a_further_turn_for_sowing_may_have_a_condition() {
    let mover_after = |condition: &str| {
        let game = start(&format!(
            "[board]\nfiles = 3\nranks = 2\n[links]\ntrack = 'a1 b1 c1 c2 b2 a2 a1'
            [pieces.Seed]\nshared = true\nstart = {{ neutral = 'a1-c2' }}\nstack = {{ start = 1 }}
            sow = {{ along = 'track', again = 'c1', again-if = {{ count = '{condition}' }} }}"
        ));
        play(game, "b1").player_to_move().to_owned()
    };
    assert_eq!(mover_after("neutral Seed in c1 = 2"), "White");
    assert_eq!(mover_after("neutral Seed in c1 = 1"), "Black");
}

#[test]
fn kalah_moves_again_and_captures_opposite() {
    let game = start(
        "[board]\nfiles = 3\nranks = 2\nextra = 's1 s2'\nsymmetry = 'rotate'
        [zones]\nstore = { White = 's1', Black = 's2' }
        [links]\ntrack = { White = 'a1 b1 c1 s1 c2 b2 a2 a1', Black = 'c2 b2 a2 s2 a1 b1 c1 c2' }
        [pieces.Seed]\nshared = true\nstart = { neutral = 'a1-c2' }\nstack = { start = 1 }
        [pieces.Seed.sow]\nalong = 'track'\nfrom = 'a1-c1'\nagain = 'store'
        capture = { in = 'a1-c1', at = 1, opposite = 'n', to = 'store' }",
    );
    let game = play(game, "c1");
    assert_eq!(game.player_to_move(), "White");
    let game = play(game, "b1");
    assert_eq!((game.player_to_move(), heights(&game, "a1 b1 c1 c2 s1")), ("Black", vec![1, 0, 0, 0, 3]));
}

#[test]
fn oware_has_its_known_move_counts() {
    let game = Game::open(sample("native/oware.toml")).unwrap();
    assert_eq!([1, 2, 3, 4, 5, 6].map(|depth| game.perft(depth).unwrap()), [6, 36, 190, 1014, 5219, 27332]);
}

#[test]
fn surrounded_groups_suicide_and_ko() {
    let game = |keys: &str| {
        start(&format!(
            "[board]\nfiles = 4\nranks = 2\n[surround]\n{keys}
            [pieces.Stone]\nstart = {{ White = 'a1 b2', Black = 'b1 c2 d1' }}\nhand = 9\ndrops = 'anywhere'"
        ))
    };
    let captured = play(game(""), "c1");
    assert_eq!(captured.piece_on("b1"), None);
    assert_eq!(drops(&captured, "Stone"), "b1");
    assert_eq!(drops(&play(game("ko = true"), "c1"), "Stone"), "");
    let after_suicide = play(game("ko = true\nsuicide = true"), "c1 d2");
    assert_eq!(["c2", "d1", "d2"].map(|square| after_suicide.piece_on(square)), [None; 3]);
}

#[test]
fn what_cannot_work_is_refused() {
    let refused = |body: &str| refusal(&document(&format!("{KINGS}{body}")));
    insta::assert_snapshot!(
        [
            "[pieces.Gold]\ncaptured-as = 'King'",
            "stack = { start = 2 }",
            "[pieces.Seed]\nsow = { along = 'e' }",
            "[pieces.Seed]\nstart = 'b1'\nstack = { start = { c1 = 2 } }",
            "[pieces.Seed]\nstart = 'b1'\nstack = { start = 150 }",
            "[pieces.Man]\nstart = 'b1'\nmoves = 'QN'\nstack = { max = 200 }",
            "[pieces.Man]\nstart = 'b1'\nstack = {}\n[[goals]]\nresult = 'win'\nline = 3",
            "castling = { to = 'a1', partner = 'b1', partner-to = 'b1', with = 'King' }",
        ]
        .map(refused)
        .join("\n")
    );
}

#[test]
fn check_warns_about_definitions() {
    let warnings = |body: &str| {
        let file = RuleFile::from_text("game.toml", &document(&format!("{KINGS}{body}"))).unwrap();
        let findings = lint::check(&file).findings;
        let describe = |finding: &lint::Finding| {
            format!("{} at {}", finding.code.unwrap().name(), finding.error.span().unwrap().text())
        };
        findings.iter().map(describe).collect::<Vec<_>>().join(", ")
    };
    let pawn = "[pieces.Pawn]\nstart = 'b1'\nmoves = 'fW'\ndrops = 'anywhere'";
    assert_eq!(warnings(pawn), "never-in-hand at 'anywhere'");
    assert_eq!(warnings(&format!("{pawn} # zrf: allow never-in-hand")), "");
    assert_eq!(warnings(&format!("{pawn}\n[hands]\ncaptures = 'captor'")), "");
    assert_eq!(warnings("drop-limits = { mate = false }"), "no-effect at { mate = false }");
    assert!(warnings("[[goals]]\nresult = 'draw'\npasses = 2").starts_with("no-effect"));
    assert_eq!(warnings("[pieces.Stone]\nhand = 1"), "never-dropped at Stone");
    assert_eq!(warnings("[pieces.Queen]\nmoves = 'Q'"), "unused-piece at Queen");
    assert_eq!(
        warnings("[pieces.Pawn]\nstart = 'b1'\nmoves = ['fW', { betza = 'W', from = 'c1' }]")
            .split(" at ")
            .next(),
        Some("dead-block")
    );
    assert!(
        warnings(
            "[pieces.Stone]\nhand = 1\ndrops = 'b1'\n[[goals]]\nresult = 'loss'\nleft = 0\nof = 'Stone'"
        )
        .starts_with("over-at-start")
    );
}

#[test]
fn no_native_sample_gets_a_warning() {
    for location in zrf::samples::folder().files_below(&["toml"]) {
        let findings = lint::check(&RuleFile::read(&location).unwrap()).findings;
        assert!(findings.is_empty(), "{location}: {findings:?}");
    }
}

#[test]
fn a_drop_and_a_copy_to_one_square_are_two_moves() {
    let game = start(
        "[board]\nfiles = 3\nranks = 3\n[pieces.Seed]\nstart = 'a1'\nhand = 1\ndrops = 'anywhere'\n\
         moves = { betza = 'mW', copy = true }\n",
    );
    let after = |text| {
        let mut game = game.clone();
        game.play(game.find_move(text).unwrap()).unwrap();
        hands(&game)
    };
    assert_eq!(after("White Seed b1"), "White 1 Seed, Black 1 Seed");
    assert_eq!(after("White Seed b1 = Seed"), "Black 1 Seed");
    // Saves of 0.1 have this text for a drop where there is no copy.
    assert_eq!(after("White Seed c1"), "Black 1 Seed");
}
