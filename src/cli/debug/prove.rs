use clap::Args;
use zrf::{
    Budget, Result,
    internals::equiv::{Attempt, EquivalenceCheck, Method},
};

use crate::cli::{
    Status,
    equiv::{PairArgs, unproved},
    output,
};

/// Try each method of proof that `equiv` has, with no search for a game
///
/// Exit status: 0 if any of them proves the two the same game, else 3.
#[derive(Args)]
pub(in crate::cli) struct Prove {
    #[command(flatten)]
    pair: PairArgs,
}

impl Prove {
    pub fn run(self) -> Result<Status> {
        let games = self.pair.games()?;
        let rules = games.each_ref().map(|game| &**game.rules());
        let budget = Budget::new(self.pair.time);
        let (pins, ignored) = (&self.pair.pins(rules)?, self.pair.ignore.kinds());
        let attempts = EquivalenceCheck {
            games: &games.each_ref().map(|game| game.state().clone()),
            pins,
            ignored,
            seed: 0,
            budget,
        }
        .attempts();
        for attempt in &attempts {
            let method = match attempt.method {
                Method::Bisimulation => "on any board",
                Method::Reach => "from the setup",
                Method::ReachByType => "from the setup, by type",
                Method::Marks => "from the setup, with marks only within chains",
            };
            let end = if attempt.halt.is_some() {
                "cut short"
            } else if attempt.is_proof() {
                "proved"
            } else {
                "not proved"
            };
            let heading = format!("{method}, {} squares: {end}", attempt.matching.squares.pairs().count());
            output::line(
                unproved(rules.map(|rules| &**rules), &heading, &attempt.doubts).unwrap_or(heading),
            )?;
        }
        Ok(if attempts.iter().any(Attempt::is_proof) { Status::Yes } else { Status::Undecided })
    }
}
