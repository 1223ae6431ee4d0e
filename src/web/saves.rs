//! Saved games that come from the page, or that the rules name as a solution.

use zrf::{
    Error, Game, Result, RuleFile, Rules,
    saved_game::{ReplayOptions, SavedGame},
    source::Location,
    wording::shortened,
};

use super::{media, sitting::GameSession};

/// A browser does not tell where a file lay, so the rules are also looked for among the files that the page has seen.
pub(super) fn replayed(
    saved: &SavedGame,
    seen: Vec<Location>,
    replay_options: ReplayOptions,
) -> Result<Game> {
    let replay = |file: &RuleFile| saved.replay(file, None, replay_options)?.finished();
    let missing = || {
        let message = format!(
            "this game was saved under the rules of `{}`, which are not at hand",
            shortened(saved.rules_name())
        );
        Error::io(message).hint("open that rule file or its zip first")
    };
    let found = saved.find_rules(seen.iter().cloned()).ok();
    // Without a fingerprint, the file of that name in which the game can be played is taken.
    let namesakes = seen.iter().filter(|file| saved.fingerprint.is_none() && saved.names(file));
    let files = found.into_iter().chain(namesakes.filter_map(|file| RuleFile::read(file).ok()));
    let mut fault = None;
    for file in files.filter(|file| saved.is_for(file)) {
        match replay(&file) {
            Ok(game) => return Ok(game),
            Err(error) => _ = fault.get_or_insert(error),
        }
    }
    Err(fault.unwrap_or_else(missing))
}

pub(super) fn solution_file(rules: &Rules) -> Option<Location> {
    media::find(rules, rules.presentation.solution.as_ref()?.as_str()).next()
}

/// The open variant, played to the end of its solution.
pub(super) fn solution(sitting: &GameSession, replay_options: ReplayOptions) -> Result<Game> {
    let rules = sitting.rules();
    let missing = || Error::io(format!("the solution of `{}` is not at hand", shortened(rules.title())));
    let saved = SavedGame::read(solution_file(rules).ok_or_else(missing)?)?;
    saved.replay_under(rules.clone(), ReplayOptions { lenient: true, ..replay_options })?.finished()
}
