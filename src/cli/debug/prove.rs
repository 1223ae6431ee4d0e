//! `zrf debug prove`: shows what each method of proof does by itself.

use clap::Args;
use zrf::{
    Budget, Result,
    equiv::{self, Method, ProofAttempt},
};

use crate::cli::{
    Status,
    equiv::{PairArgs, list_unproved},
    output,
};

/// Try each method of proof that `equiv` has, with no search for a counterexample
///
/// Exit status: 0 if any of them proves the two the same game, else 3.
#[derive(Args)]
pub(in crate::cli) struct Prove {
    #[command(flatten)]
    pair: PairArgs,
}

impl Prove {
    pub fn run(self) -> Result<Status> {
        let [a, b] = self.pair.load()?;
        let options = self.pair.options([&a, &b])?;
        let attempts = equiv::attempt_proofs(&a, &b, &options, Budget::new(self.pair.time))?;
        for attempt in &attempts {
            let heading = heading(attempt);
            output::line(list_unproved([&a, &b], &heading, &attempt.failed).unwrap_or(heading))?;
        }
        Ok(if attempts.iter().any(ProofAttempt::is_proof) { Status::Yes } else { Status::Undecided })
    }
}

fn heading(attempt: &ProofAttempt) -> String {
    let method = match attempt.method {
        Method::SamePrograms => "on any board",
        Method::Reachability => "from the setup",
        Method::ReachabilityByType => "from the setup, by type",
        Method::TransientAttribute => "from the setup, with an attribute that is set only within chains",
    };
    let result = if attempt.stopped.is_some() {
        "cut short"
    } else if attempt.is_proof() {
        "proved"
    } else {
        "not proved"
    };
    format!("{method}, {} squares: {result}", attempt.matching.squares.pairs().count())
}
