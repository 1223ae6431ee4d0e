//! Gets the verdict on a case, and checks it.

use std::{fs, path::Path};

use fastrand::Rng;
use zrf::Budget;
use zrf_mutate::{Node, Oracle, OracleVerdict};

use crate::{
    Options, Result,
    case::{Case, Expectation},
    program::{self, Verdict},
};

const ORACLE_STEPS: usize = 2_000_000;
/// Only in a tiny game can the oracle play every line, so that gets a small share of its time.
const EXHAUSTIVE_SHARE: f64 = 0.2;
/// The rest of a long verdict of the oracle is in the folder of the case.
const SHOWN_CHARACTERS: usize = 300;

pub struct Record {
    pub kind: &'static str,
    pub verdict: Verdict,
    pub seconds: f64,
    /// What the oracle made of a mutant that was not shown different.
    pub oracle: Option<OracleVerdict>,
    pub is_as_expected: bool,
    pub is_wrong: bool,
    /// Lines to print under the case.
    pub remark: String,
}

impl Record {
    /// Whether the oracle found a difference that `equiv` did not.
    pub fn is_missed(&self) -> bool {
        matches!(self.oracle, Some(OracleVerdict::Different { .. }))
    }
}

pub fn evaluate(case: &Case, folder: &Path, options: &Options) -> Result<Record> {
    let (verdict, seconds) = program::equiv(case, folder, options.time)?;
    let oracle = match &case.expectation {
        Expectation::Mutant(games) if verdict != Verdict::Different => Some(consult_oracle(games, options)?),
        _ => None,
    };
    let error = match verdict {
        Verdict::Different => program::replay_error(folder)?,
        Verdict::Failed => Some(program::error_message(folder)?),
        _ => None,
    };
    let mut remarks = Vec::from_iter(error.clone());
    if let Some(oracle) = &oracle {
        fs::write(folder.join("oracle"), format!("{oracle}\n"))?;
        remarks.push(format!("oracle: {oracle}").chars().take(SHOWN_CHARACTERS).collect());
    }
    let is_wrong = error.is_some()
        || matches!(
            (&case.expectation, verdict, &oracle),
            (Expectation::Same, Verdict::Different, _)
                | (_, Verdict::Equivalent, Some(OracleVerdict::Different { .. }))
        );
    let expected = if matches!(case.expectation, Expectation::Mutant(_)) {
        Verdict::Different
    } else {
        Verdict::Equivalent
    };
    let remark = remarks.iter().flat_map(|remark| ["\n    ", remark]).collect();
    Ok(Record {
        kind: case.kind,
        verdict,
        seconds,
        oracle,
        is_as_expected: verdict == expected && !is_wrong,
        is_wrong,
        remark,
    })
}

fn consult_oracle([a, b]: &[Node; 2], options: &Options) -> Result<OracleVerdict> {
    let oracle = Oracle::between(a, b).map_err(|error| error.to_string())?;
    let budget = Budget::seconds(options.oracle_time);
    Ok(match oracle.play_every_game(ORACLE_STEPS, budget.share(EXHAUSTIVE_SHARE)) {
        OracleVerdict::Inconclusive { .. } => {
            oracle.play_at_random(ORACLE_STEPS, budget, &mut Rng::with_seed(options.seed))
        }
        verdict => verdict,
    })
}
