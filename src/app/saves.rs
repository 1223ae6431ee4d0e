//! Replays the saved games that are uploaded, or that the rules name as a solution.

use std::sync::Arc;

use crate::{
    Error, Game, Result, RuleFile, Rules,
    saved_game::{ReplayOptions, SavedGame},
    source::Location,
    wording::shortened,
};

use super::media;

/// A browser does not tell which folder a file came from, so the rules are looked for among `candidates`.
pub(super) fn replay_upload(
    saved: &SavedGame,
    candidates: &[Location],
    options: ReplayOptions,
) -> Result<Game> {
    let found = saved.find_rules(candidates.iter().cloned()).ok();
    // Without a fingerprint, every file of the right name is tried, until the game can be played in one.
    let same_name = candidates.iter().filter(|file| saved.fingerprint.is_none() && saved.names(file));
    let files = found.into_iter().chain(same_name.filter_map(|file| RuleFile::read(file).ok()));
    let mut first_error = None;
    for file in files.filter(|file| saved.is_for(file)) {
        match saved.replay(&file, None, options).and_then(|replay| replay.finished()) {
            Ok(game) => return Ok(game),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    Err(first_error.unwrap_or_else(|| {
        let name = shortened(saved.rules_name());
        Error::io(format!("this game was saved under the rules of `{name}`, which are not at hand"))
            .hint("open that rule file or its zip first")
    }))
}

pub(super) fn solution_file(rules: &Rules) -> Option<Location> {
    media::candidate_files(rules, rules.presentation.solution.as_ref()?.as_str()).next()
}

/// The game at the end of the solution that the rules name.
pub(super) fn solution(rules: &Arc<Rules>, options: ReplayOptions) -> Result<Game> {
    let missing = || Error::io(format!("the solution of `{}` is not at hand", shortened(rules.title())));
    let saved = SavedGame::read(solution_file(rules).ok_or_else(missing)?)?;
    saved.replay_under(rules.clone(), ReplayOptions { lenient: true, ..options })?.finished()
}
