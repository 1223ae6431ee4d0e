//! Cases that are variants of real files, meant to be the same game.

use std::path::Path;

use fastrand::Rng;
use zrf::{RuleFile, Variant};

use crate::{
    Result,
    case::{Case, Expectation, Side},
    corpus, rule_files, samples,
};

const PHRASE: &str = "personalityb";

pub fn pairs() -> Result<Vec<Case>> {
    let ours = samples().join("GladiatrixChess.zrf");
    let inventors = corpus()?.join("winther/GladiatrixChess/GladiatrixChess.zrf");
    let (chess, classic) = (samples().join("chess.zrf"), corpus()?.join("classic/examples/Chess.zrf"));
    let (plain, kwaggas) = ("Gladiatrix Chess", "Gladiatrix Chess, with Kwaggas");
    let pairs = [
        ("gladiatrix", (&ours, plain), (&inventors, plain)),
        ("kwaggas", (&ours, kwaggas), (&inventors, kwaggas)),
        ("personality", (&inventors, plain), (&inventors, "Gladiatrix Chess (personality B)")),
        ("chess", (&chess, "#1"), (&classic, "Chess")),
    ];
    let cases = pairs.into_iter().map(|(kind, (a, a_title), (b, b_title))| {
        let (a_file, b_file) = (RuleFile::open(a)?, RuleFile::open(b)?);
        Ok(case(kind, (a, a_file.variant(a_title)?), (b, b_file.variant(b_title)?)))
    });
    cases.collect()
}

/// Lists those that have no partner, and gives the others, or `count` of them.
pub fn personalities(count: Option<usize>, seed: u64) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in rule_files(&corpus()?.join("winther")) {
        let Ok(file) = RuleFile::open(&path) else { continue };
        for second in file.variants().filter(|variant| folded(variant.title()).contains(PHRASE)) {
            let title = folded(second.title()).replace(PHRASE, "");
            let same_title = file.variants().filter(|variant| folded(variant.title()) == title);
            // Titles may repeat, and a personality follows its partner.
            let nearest = same_title.min_by_key(|first| {
                (first.number() > second.number(), first.number().abs_diff(second.number()))
            });
            match nearest.or_else(|| file.variants().find(|first| first.number() + 1 == second.number())) {
                Some(first) => cases.push(case("personality", (&path, first), (&path, second))),
                None => println!("{} | no partner | {second:?}", path.display()),
            }
        }
    }
    if let Some(count) = count {
        Rng::with_seed(seed).shuffle(&mut cases);
        cases.truncate(count);
    }
    Ok(cases)
}

fn folded(title: &str) -> String {
    title.to_lowercase().replace(|c: char| c.is_whitespace() || ",;()".contains(c), "")
}

fn case(kind: &'static str, a: (&Path, Variant), b: (&Path, Variant)) -> Case {
    Case {
        origin: b.0.into(),
        kind,
        description: format!("{:?} against {:?}", a.1, b.1),
        sides: [a, b].map(|(path, variant)| Side::Variant(path.into(), variant.number())),
        expectation: Expectation::ClaimedSame,
    }
}
