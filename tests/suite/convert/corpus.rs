//! Real files, which `.ci/run` has, through the public library.

use zrf::{
    Budget, RuleFile, Rules, Variant,
    convert::{Format, Options, Status, convert},
};

use crate::support::{Sandbox, corpus, sample};

#[track_caller]
fn native_text(variant: Variant) -> String {
    let rules = Rules::load(variant).unwrap();
    let conversion = convert(&rules, Options::new(Format::Native), Budget::seconds(900)).unwrap();
    assert_eq!(conversion.status(), Status::Exact, "{variant:?}: {conversion:?}");
    conversion.text().unwrap().into()
}

#[test]
#[ignore = "needs the corpus"]
fn the_inventors_gladiatrix_chess_converts_to_ours() {
    let file = RuleFile::open(corpus("winther/GladiatrixChess/GladiatrixChess.zrf")).unwrap();
    let sandbox = Sandbox::new().file("theirs.toml", native_text(file.default_variant()));
    sandbox.assert_same("theirs.toml", &sample("native/gladiatrix.toml"), &[]);
}

#[test]
#[ignore = "needs the corpus"]
fn the_common_kinds_of_draughts_convert() {
    let file = RuleFile::open(corpus("chelnokov/CheckersCollection/CheckersCollection.zrf")).unwrap();
    let kinds = [
        ("Checkers (English draughts)", "promotion = \"stops\""),
        ("International Checkers", "promotion = \"at-end\""),
        ("Russian Checkers", "remove = \"at-end\""),
    ];
    for (title, rule) in kinds {
        assert!(native_text(file.variant(title).unwrap()).contains(rule), "{title}");
    }
}
