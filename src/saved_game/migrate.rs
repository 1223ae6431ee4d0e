//! Opens the saves that version 0.1 made of games from a `variants.ini`.
//!
//! It did not play their move limit, and counted their repetitions as ZRF does. Nothing in a save tells which version
//! wrote it, but only such a save can go on after one of those ends.

use std::sync::Arc;

use zrf_base::diagnostic::Result;
use zrf_definition::{Definition, Repetition, formats::Format};

use super::{Replay, ReplayOptions, SavedGame};
use crate::Rules;

impl SavedGame {
    /// Replays under these rules, or under their form in version 0.1 if only that plays the save to its end.
    pub(super) fn replay_migrating(&self, rules: Arc<Rules>, options: ReplayOptions) -> Result<Replay> {
        let replay = self.replay_under(rules.clone(), options)?;
        let has_ended_early = replay.fault.is_some() && replay.game.outcome().is_some();
        let Some(definition) = has_ended_early.then(|| as_in_version_0_1(&rules)).flatten() else {
            return Ok(replay);
        };
        let migrated = self.replay_under(rules.redefined(definition)?.into(), options)?;
        Ok(if migrated.fault.is_none() { migrated } else { replay })
    }
}

/// `None` if the rules are not from an ini, or have a rule of repetition with which that version refused them.
fn as_in_version_0_1(rules: &Rules) -> Option<Definition> {
    let is_ini = Format::of_file(&rules.source().file_name) == Some(Format::FairyStockfish);
    let definition = rules.definition().filter(|definition| is_ini && !definition.repetition.is_unusual())?;
    let repetition = Repetition { verdict: definition.repetition.verdict, ..Repetition::default() };
    Some(Definition { move_limit: None, repetition, ..definition.clone() })
}
