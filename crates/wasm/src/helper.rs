//! Does the work of tickets, in a worker of its own.

use std::time::Duration;

use wasm_bindgen::prelude::*;
use zrf::{
    Budget, Game, Result,
    app::{Job, monotonic_clock},
    session::{Session, TimeControl},
};

use crate::{
    Thrown,
    line::Line,
    report_progress,
    ticket::{Ticket, Work},
    to_json,
};

/// Longer than any search, so that the ticket alone sets the time.
const AMPLE_TIME: Duration = Duration::from_secs(1 << 24);

#[wasm_bindgen]
#[derive(Default)]
pub struct Helper {
    /// That of the last search. It keeps what the computer has learnt about the rules.
    session: Option<Session>,
}

#[wasm_bindgen]
impl Helper {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the JSON of the result. A search also reports each improved one.
    pub fn run(&mut self, ticket: &[u8]) -> Result<String, Thrown> {
        let budget = Budget::with_clock(&monotonic_clock, Duration::MAX);
        let (ticket, rules) = Ticket::decode(ticket)?;
        let game = ticket.game(rules.first().or(self.session.as_ref().map(Session::rules)))?;
        Ok(match ticket.work {
            Work::Search { strength, time, seed } => {
                let session = self.session_with(game, seed)?;
                session.set_strength(strength);
                // Getting ready comes off the time, unless that would leave too little for a sound move.
                to_json(&search(
                    session,
                    budget.at_most(time.saturating_sub(budget.elapsed()).max(time / 2)),
                )?)
            }
            Work::Job(request) => {
                let other = rules.get(1).cloned().map(Game::new).transpose()?;
                to_json(&Job { request, game, other }.run(budget)?)
            }
        })
    }
}

impl Helper {
    fn session_with(&mut self, game: Game, seed: u64) -> Result<&mut Session> {
        let session = match self.session.take() {
            Some(mut session) => session.replace_game(game).map(|()| session)?,
            None => Session::new(game, seed)?,
        };
        Ok(self.session.insert(session))
    }
}

fn search(session: &mut Session, budget: Budget) -> Result<Line> {
    session.set_time_control(TimeControl::PerMove(AMPLE_TIME));
    let mut search = session.begin_search();
    search.run(budget, &mut |result| report_progress(&to_json(&Line::of(session, result))));
    let result = session.finish_search(search)?;
    Ok(Line::of(session, &result))
}
