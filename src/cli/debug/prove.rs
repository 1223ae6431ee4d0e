use std::time::Instant;

use clap::Args;

use crate::{
    cli::{
        Status,
        equiv::{PairArgs, unproved},
        output,
    },
    diagnostic::Result,
    equiv::{Attempt, Deadline, Inquiry, Method},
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
        let (games, begun) = (self.pair.games()?, Instant::now());
        let (rules, elapsed) = (games.each_ref().map(|game| &**game.rules()), || begun.elapsed());
        let deadline = Deadline::new(&elapsed, self.pair.time);
        let (pins, ignored) = (&self.pair.pins(rules)?, self.pair.ignore.kinds());
        let attempts = Inquiry { games: &games, pins, ignored, seed: 0, deadline }.attempts();
        for attempt in &attempts {
            let method = match attempt.method {
                Method::Mirror => "on any board",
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
            output::line(unproved(rules, &heading, &attempt.doubts).unwrap_or(heading))?;
        }
        Ok(if attempts.iter().any(Attempt::is_proof) { Status::Yes } else { Status::Undecided })
    }
}
