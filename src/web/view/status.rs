//! What can change while the position does not: the seats, the settings and the search.

use std::time::UNIX_EPOCH;

use zrf::{ir::Id, search::SearchResult, session::View};

use super::{error_messages, option_is_on};
use crate::{
    user_data::{RecentGame, Settings},
    web::{
        open_game::OpenGame,
        protocol::{self, SearchReport, Status},
    },
};

/// How many steps of the principal variation are shown.
const MAX_LINE_LENGTH: usize = 6;

pub(in crate::web) fn status(game: &OpenGame, settings: &Settings) -> Status {
    let view = game.view();
    Status {
        seats: view.rules().roles.ids().map(|player| view.seat(player).into()).collect(),
        task: game.task(),
        is_paused: game.is_paused(),
        shows_solution: game.shows_solution(),
        is_unsaved: game.is_unsaved(),
        warning: game.warning.as_ref().map(error_messages),
        autosave_error: game.autosaves().error.as_ref().map(error_messages),
        resumable: game.autosaves().resumable.as_ref().map(recent_game),
        next_level: game.next_level(),
        hint: view.hint().filter(|_| game.awaits_user_move()),
        report: game.report.clone(),
        error: game.revision().error.as_ref().map(error_messages),
        is_flipped: game.is_flipped,
        piece_set: game.piece_set.min(game.media.set_count),
        strength: settings.strength(),
        move_time: settings.move_time().as_millis() as u64,
        has_sound: settings.has_sound,
        has_smart_moves: settings
            .has_smart_moves
            .or(option_is_on(view.rules(), "smart moves"))
            .unwrap_or(false),
    }
}

/// `result` must be of the viewed position.
pub(in crate::web) fn search_report(view: View, result: &SearchResult) -> SearchReport {
    SearchReport {
        player: view.to_move().index(),
        depth: result.depth,
        nodes: result.nodes,
        score: result.score.to_string(),
        line: view.line_texts(&result.line[..result.line.len().min(MAX_LINE_LENGTH)]),
    }
}

pub(in crate::web) fn recent_game(recent: &RecentGame) -> protocol::RecentGame {
    protocol::RecentGame {
        id: recent.id.clone(),
        title: recent.saved.title().into(),
        file: recent.saved.rules_name().into(),
        steps: recent.saved.steps(),
        result: recent.result(),
        modified: recent.modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64,
    }
}
