//! Compares the default variants of two rule files.
//!
//! ```sh
//! cargo run --example compare -- old.zrf new.zrf
//! ```
//!
//! With no arguments it compares the first two variants of the draughts sample.

use std::{env, sync::Arc};

use zrf::{
    Budget, RuleFile, Rules,
    equiv::{self, Comparison, Options, Side, Verdict},
};

fn main() -> zrf::Result<()> {
    let [a, b] = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [a, b] => [
            Rules::load(RuleFile::open(a)?.default_variant())?,
            Rules::load(RuleFile::open(b)?.default_variant())?,
        ],
        _ => {
            let file = RuleFile::open("zrf-samples/draughts.zrf")?;
            [Rules::load(file.variant("#1")?)?, Rules::load(file.variant("#2")?)?]
        }
    };
    println!("A is {}, and B is {}.", a.title(), b.title());
    let comparison = equiv::compare(&Arc::new(a), &Arc::new(b), &Options::default(), Budget::seconds(20))?;

    match &comparison.verdict {
        Verdict::Equivalent { .. } => println!("They are the same game."),
        Verdict::Different { .. } => println!("They differ."),
        Verdict::Undecided { .. } => {
            println!("Undecided after {} positions.", comparison.statistics.positions)
        }
    }
    print_renamed_pieces(&comparison);
    print_findings(&comparison);
    Ok(())
}

fn print_renamed_pieces(comparison: &Comparison) {
    for group in comparison.named_matching().pieces.iter().filter(|group| group.a != group.b) {
        println!("{:?} in A is {:?} in B.", group.a, group.b);
    }
}

fn print_findings(comparison: &Comparison) {
    let rules = comparison.rules().map(|rules| &**rules);
    for counterexample in comparison.counterexamples() {
        println!("\nDiffers: {}", counterexample.rule.describe(rules, Side::NAMES));
        for step in counterexample.steps(Side::A) {
            println!("  {}. {}", step.number, step.notation);
        }
        println!("  Here {}.", counterexample.summary(Side::NAMES));
    }
    for obligation in comparison.unproved() {
        println!("\nNot proved: {}", obligation.rule.describe(rules, Side::NAMES));
        println!("  Because {}.", obligation.describe_cause(rules));
    }
}
