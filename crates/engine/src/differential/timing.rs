//! Times the fast engine on the games of a comparison.
//!
//! The order in which it lists moves depends on which of its tables it has built, and so on all that it has been
//! asked. An index into a list is therefore good only for an engine with the very same past. So the games are first
//! played untimed to find the indices, and then timed on another new engine that is asked just the same.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use zrf_base::diagnostic::{Error, Result};
use zrf_rules::interpreter::{Move, Position};

use super::{Occurrences, Playouts, fast_status};
use crate::fast::{self, FastEngine, Try};

/// Picks the index of a step among those that an engine has listed.
type Chooser<'c> = dyn FnMut(&dyn FastEngine, Range<usize>, &Move) -> Option<usize> + 'c;

/// How the replay of one game has ended.
#[derive(PartialEq, Eq)]
enum ReplayEnd {
    /// In the position with this repetition key.
    Finished(Option<u64>),
    /// The engine declined. It did so in the comparison too, and the game ended there.
    Declined,
    MoveNotFound,
}

impl Playouts {
    /// What the same games take on a new fast engine, the building of its tables included.
    pub fn time_fast_engine(&self) -> Result<Duration> {
        let mut indices = Vec::new();
        let untimed = self.replay(&mut |engine, mut listed, step| {
            let record = step.record();
            let index = listed.find(|&index| engine.move_at(index).record() == record)?;
            indices.push(index);
            Some(index)
        });
        let (mut indices, begun) = (indices.into_iter(), Instant::now());
        let timed = self.replay(&mut |_, listed, _| indices.next().filter(|index| listed.contains(index)));
        let time = begun.elapsed();
        if untimed.contains(&ReplayEnd::MoveNotFound) || timed != untimed {
            let title = self.rules.title();
            return Err(Error::invalid(format!(
                "a new fast engine does not play the same games of `{title}`"
            )));
        }
        Ok(time)
    }

    fn replay(&self, choose: &mut Chooser) -> Vec<ReplayEnd> {
        let start = Position::start(&self.rules);
        let Ok(mut engine) = fast::new_engine(self.rules.clone(), self.grounding) else { return Vec::new() };
        let mut replay_game = |steps: &[Move]| -> Try<ReplayEnd> {
            let mut occurrences = Occurrences::default();
            engine.load(&start)?;
            for step in steps {
                let (listed, _) = fast_status(&self.rules, &mut *engine, &mut occurrences)?;
                let Some(index) = choose(&*engine, listed, step) else { return Ok(ReplayEnd::MoveNotFound) };
                engine.play(index)?;
            }
            fast_status(&self.rules, &mut *engine, &mut occurrences)?;
            Ok(ReplayEnd::Finished(engine.repetition_key()))
        };
        self.games.iter().map(|steps| replay_game(steps).unwrap_or(ReplayEnd::Declined)).collect()
    }
}
