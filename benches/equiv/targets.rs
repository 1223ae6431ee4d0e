//! The targets of `docs/performance.md`.

use crate::{Suite, evaluate::Record, program::Verdict};

/// For the proof of each real pair.
const MAX_PAIR_SECONDS: f64 = 10.0;
const MIN_PERCENT_OF_REWRITES_PROVED: usize = 95;
/// Of the mutants that `equiv` or the oracle shows to be another game.
const MIN_PERCENT_OF_MUTANTS_REFUTED: usize = 95;

const MAX_UNDECIDED_PERSONALITIES: usize = 20;

/// A line for each target that these results miss.
pub fn misses(suite: Suite, records: &[Record]) -> Vec<String> {
    let count =
        |is_counted: &dyn Fn(&Record) -> bool| records.iter().filter(|record| is_counted(record)).count();
    let mut misses = Vec::new();
    let wrong = count(&|record| record.is_wrong);
    if wrong > 0 {
        misses.push(format!("{wrong} verdicts are wrong"));
    }
    match suite {
        Suite::Pairs => {
            for record in records {
                if record.verdict != Verdict::Equivalent || record.seconds > MAX_PAIR_SECONDS {
                    misses.push(format!(
                        "the pair `{}` is not proved within {MAX_PAIR_SECONDS} s",
                        record.kind
                    ));
                }
            }
        }
        Suite::Rewrites => {
            let proved = count(&|record| record.verdict == Verdict::Equivalent);
            misses.extend(shortfall(
                "rewrites are proved",
                proved,
                records.len(),
                MIN_PERCENT_OF_REWRITES_PROVED,
            ));
        }
        Suite::Mutants => {
            let refuted = count(&|record| record.verdict == Verdict::Different);
            let known = refuted + count(&Record::is_missed);
            let what = "mutants that are known to differ are shown different";
            misses.extend(shortfall(what, refuted, known, MIN_PERCENT_OF_MUTANTS_REFUTED));
        }
        Suite::Personalities => {
            let undecided =
                count(&|record| ![Verdict::Equivalent, Verdict::Different].contains(&record.verdict));
            misses.extend((undecided > MAX_UNDECIDED_PERSONALITIES).then(|| {
                format!(
                    "{undecided} pairs are undecided, and the target is at most {MAX_UNDECIDED_PERSONALITIES}"
                )
            }));
        }
        Suite::ValidateRewrites => {}
    }
    misses
}

fn shortfall(what: &str, part: usize, whole: usize, min_percent: usize) -> Option<String> {
    (100 * part < min_percent * whole)
        .then(|| format!("{part} of {whole} {what}, and the target is {min_percent}%"))
}
