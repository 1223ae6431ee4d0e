//! Reading Fairy-Stockfish's variants.ini.

use crate::support::Sandbox;

fn with_ini(text: &str) -> Sandbox {
    Sandbox::new().sample("chess.zrf").file("variants.ini", text)
}

#[test]
fn a_port_that_inherits_is_proved_once_it_has_no_move_limit() {
    let sandbox = with_ini("[base:chess]\ncastling = false\nnMoveRule = 0\n\n[port:base]\ncastling = true\n");
    sandbox.assert_same("chess.zrf", "variants.ini", &["--variant-b", "port"]);
}

/// The counts are Fairy-Stockfish's own.
#[test]
fn options_combine_as_they_do_there() {
    let promoting =
        "[base:chess]\nstartFen = 7k/8/1R4N1/8/8/8/8/K7 w - - 0 1\npromotedPieceType = r:q\n[own:base]";
    let passant = "[own:chess]\ncustomPiece1 = a:fmWfceF\nstartFen = 7k/1p6/8/2A5/8/8/8/K7 b - - 0 1";
    let extinct = "[own:chess]\nextinctionValue = loss\nstartFen = 2r4k/8/8/8/8/8/8/K1R5 w - - 0 1";
    let cases = [
        (promoting, "promotedPieceType = n:b", "1", "24"),
        (promoting, "promotedPieceType = r:-", "1", "21"),
        (passant, "", "2", "22"),
        (passant, "enPassantTypes = p", "2", "21"),
        (passant, "pawnTypes = p", "2", "21"),
        (extinct, "extinctionPieceTypes = r*", "2", "201"),
        (extinct, "extinctionPieceTypes = *", "2", "203"),
    ];
    for (section, option, depth, count) in cases {
        let sandbox = with_ini(&format!("{section}\n{option}\n"));
        assert_eq!(
            sandbox.run(&["perft", "variants.ini", depth, "--variant", "own"]).ok().trim(),
            count,
            "{option}"
        );
    }
}

#[test]
fn a_section_that_the_program_ignores_is_refused() {
    for name in ["shako", "capablanca"] {
        with_ini(&format!("[{name}:chess]")).run(&["moves", "variants.ini"]).fails(1, "ignores this section");
    }
    with_ini("[a:chess]\n[a:gardner]")
        .run(&["moves", "variants.ini", "--variant", "#2"])
        .fails(1, "an earlier section");
}

#[test]
fn a_section_is_named_as_pychess_wants_it() {
    for title in
        ["A game with a title that goes on and on", "Donaudampfschifffahrtsgesellschaftsschach", "将棋"]
    {
        let sandbox = Sandbox::new().file("game.toml", super::small("").replace("Small", title));
        let text = sandbox.convert("game.toml", "fairy-stockfish", &[]).ok();
        let name = text.lines().find_map(|line| line.strip_prefix('[')?.strip_suffix(']')).unwrap();
        assert!((3..=32).contains(&name.len()), "{name}");
    }
}

#[test]
fn a_faulty_port_is_shown_in_fen_and_uci() {
    let sandbox = with_ini("[port:chess]\ndoubleStepRegionBlack = a7 b7 c7 d7 e7 f7 g7\n");
    let output = sandbox.run(&["equiv", "chess.zrf", "variants.ini", "--json"]);
    let uci = &serde_json::from_str::<serde_json::Value>(&output.stdout).unwrap()["differences"][0]["uci"];
    assert_eq!((output.status, &uci["move"], uci["moves"].as_array().unwrap().len()), (1, &"h7h5".into(), 1));
    assert!(uci["fen"].as_str().unwrap().starts_with("rnbqkbnr/pppppppp/8/8/"), "{uci}");
}

#[test]
fn a_promotion_that_the_port_lacks_has_its_letter() {
    let start =
        "[a:chess]\nnMoveRule = 0\nstartFen = 4k3/P7/8/8/8/8/8/RN2K3 w - - 0 1\npromotionPieceTypes = q";
    let sandbox = with_ini(start).file("both.ini", format!("{start}r"));
    sandbox.convert("both.ini", "native", &["-o", "both.toml"]).ok();
    let shown = sandbox.run(&["equiv", "both.toml", "variants.ini", "--time", super::TIME]).stdout;
    assert!(shown.contains("a7a8r"), "{shown}");
}

#[test]
fn a_castling_by_one_step_is_written_onto_the_rook() {
    let fen = "3k4/8/8/8/8/8/8/R2K3R w KQ - 0 1";
    let moves = with_ini(&format!("[a:chess]\nstartFen = {fen}")).uci_moves("variants.ini", fen);
    assert!(moves.contains("d1a1 d1c1 d1c2 d1d2 d1e1 d1e2 d1g1"), "{moves}");
}

/// The counts are Fairy-Stockfish's own.
#[test]
fn built_in_parents_have_their_counts() {
    for (parent, count) in
        [("capablanca", "25228"), ("berolina", "28328"), ("knightmate", "6765"), ("breakthrough", "11132")]
    {
        assert_eq!(
            with_ini(&format!("[own:{parent}]")).run(&["perft", "variants.ini", "3"]).ok().trim(),
            count,
            "{parent}"
        );
    }
}

#[test]
fn what_is_not_modelled_is_named() {
    let faults = [
        ("[a:chess]\nblastOnCapture = true", "`blastOnCapture = true` is not modelled"),
        ("[a:chess]\nnFoldRule = 4", "only `nFoldRule = 3` is"),
        ("[a:chess]\npromotionPieceTypes = qk", "`promotionPieceTypes` with the king"),
        ("[a:chess]\nflagPiece = k\nflagRegion = e1", "a goal that is met already"),
        ("[a:shogi]", "the parent `shogi` is not modelled"),
        ("[a:chess]\ncustomPiece1 = n:CC", "it rides only along W, F and N"),
    ];
    for (text, message) in faults {
        with_ini(text).run(&["moves", "variants.ini"]).fails(1, message);
    }
}

#[test]
fn it_goes_to_zrf() {
    let sandbox = with_ini("[small:gardner]\nnMoveRule = 0\n");
    sandbox.convert("variants.ini", "zrf", &["-o", "mini.zrf"]).ok();
    assert_eq!(sandbox.run(&["perft", "mini.zrf", "3"]).ok().trim(), "506");
}

#[test]
fn where_the_program_plays_otherwise_than_it_seems_the_section_is_refused() {
    let faults = [
        ("promotionRegionBlack = *3 *2 *1", "capture en passant in its promotion zone"),
        ("mobilityRegionWhitePawn = *2 *4 *5", "both a region and a double step"),
        ("promotionPieceTypes = q # not rook", "a comment needs a line of its own"),
    ];
    for (option, message) in faults {
        with_ini(&format!("[a:chess]\n{option}")).run(&["moves", "variants.ini"]).fails(1, message);
    }
}

#[test]
fn a_piece_is_dropped_only_where_it_may_move() {
    let section =
        "[a:gardner]\npieceDrops = true\nmobilityRegionWhiteKnight = *1\nstartFen = k4/5/5/5/K4[N] w - - 0 1";
    assert_eq!(with_ini(section).run(&["moves", "variants.ini", "--uci"]).ok().matches('@').count(), 4);

    let knight =
        "[pieces.Knight]\nhand = 1\ndrops = \"anywhere\"\nmoves = { betza = \"N\", in = \"a1-e2\" }\n";
    let sandbox = Sandbox::new().file("game.toml", super::small(knight));
    sandbox.convert("game.toml", "fairy-stockfish", &[]).fails(1, "drops a piece only where it may move");
}

#[test]
fn what_the_program_would_misread_is_refused() {
    let faults = [
        ("customPiece1 = n:NifD", "a first move never captures"),
        ("customPiece1 = n:RfR2", "takes the place of an earlier term"),
        ("customPiece1 = n:NnN", "takes the place of an earlier term"),
        ("customPiece1 = n:sfN", "does not combine these directions"),
        ("mustCapture = true ", "with a blank after it"),
        ("  castling = false", "passes over this option"),
        ("castling\t= false", "passes over this option"),
        (" [b:chess]", "a section that is indented"),
        ("doubleStepRank = 3\ndoubleStepRankMin = 2", "reads only one of them"),
        ("extinctionPseudoRoyal = true", "`extinctionPseudoRoyal = true` is not modelled"),
        ("flagPiece = kq\nflagRegion = e4", "other than one of the variant's pieces"),
        ("pawnTypes = k", "for a king"),
        ("castlingKingsideFile = G", "a letter in lower case"),
        ("maxRank = h", "`maxRank` must be from 1 to 10"),
        ("promotionPieceTypes = *", "with `*`"),
        ("castlingKingPiece = q", "for another piece than the royal king"),
    ];
    for (options, message) in faults {
        with_ini(&format!("[a:chess]\n{options}\n")).run(&["moves", "variants.ini"]).fails(1, message);
    }
    for (section, message) in [
        ("[a:kingofthehill]\ncommoner = k", "other than one of the variant's pieces"),
        ("[a:extinction]\namazon = q", "with a piece that was removed"),
    ] {
        with_ini(section).run(&["moves", "variants.ini"]).fails(1, message);
    }
}

#[test]
fn what_a_parent_has_lost_stays_lost() {
    let moves = |text: &str| with_ini(text).run(&["moves", "variants.ini", "--uci"]).ok();
    assert!(
        !moves("[a:grasshopper]\ndoubleStep = true\nstartFen = k7/8/8/8/8/8/4P3/K7 w - - 0 1")
            .contains("e2e4")
    );
    let promotions = moves("[a:chess]\nknight = n\nstartFen = k7/4P3/8/8/8/8/8/K7 w - - 0 1");
    assert!(promotions.contains("e7e8q") && !promotions.contains("e7e8n"), "{promotions}");
}

#[test]
fn a_long_slide_is_written_after_the_short_one_that_would_overwrite_it() {
    let sandbox = Sandbox::new().file("game.toml", super::small("[pieces.Tower]\nmoves = \"vRW2\"\n"));
    let section = sandbox.convert("game.toml", "fairy-stockfish", &[]).ok();
    assert!(section.contains(":R2vR\n") || section.contains(":vRsR2\n"), "{section}");
}
