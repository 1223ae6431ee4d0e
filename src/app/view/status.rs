//! What can change while the position does not: the seats, the settings and the search.

use super::{error_messages, indices, option_is_on};
use crate::{
    Error,
    app::{
        open_game::OpenGame,
        protocol::{self, SearchReport, Status},
        seats::Client,
        state::AppState,
        user_data::{GameClock, RecentGame},
    },
    ir::Id,
    search::SearchResult,
    session::{View, Viewer},
};

/// How many steps of the principal variation are shown.
const MAX_LINE_LENGTH: usize = 6;

pub(in crate::app) fn status(state: &AppState, game: &OpenGame, client: Client) -> Status {
    let (view, settings, preferences) = (game.view(client), &state.settings, state.preferences(game, client));
    let rules = view.rules();
    let viewer = if let Viewer::Player(player) = view.viewer() { Some(player.index()) } else { None };
    // Errors quote the host's paths, and its other games are no business of a guest's.
    let is_host = client == Client::Host;
    let messages = |error: &Option<Error>| error.as_ref().filter(|_| is_host).map(error_messages);
    let link = |player| {
        state.links.get(rules.contestants().position(|side| side == player)?).filter(|_| is_host).cloned()
    };
    // A score depends on the secrets of its side.
    let may_see = |report: &&SearchReport| {
        is_host && !rules.presentation.has_secrets() || viewer == Some(report.player)
    };
    let clock = |player| view.clock(player).remaining.as_millis() as u64;
    Status {
        seats: rules.roles.ids().map(|player| view.seat(player).into()).collect(),
        viewer,
        is_guest: !is_host,
        links: rules.roles.ids().map(link).collect(),
        hand_over: game.hand_over().map(Id::index),
        clocks: rules.roles.ids().filter(|_| game.session().has_clocks()).map(clock).collect(),
        running_clock: game.running_clock().map(|(player, _)| player.index()),
        draw_offers: indices(view.draw_offers().iter().copied()),
        is_draw_declined: game.revision().is_draw_declined,
        is_record_open: game.is_record_open(),
        recent_id: game.autosaves().id().filter(|_| is_host).map(String::from),
        task: game.apparent_task(view),
        is_paused: game.is_paused(),
        shows_solution: game.shows_solution(),
        is_unsaved: is_host && game.is_unsaved(),
        warning: messages(&game.warning),
        autosave_error: messages(&game.autosaves().error),
        resumable: game.autosaves().resumable.as_ref().filter(|_| is_host).map(recent_game),
        next_level: game.next_level(),
        hint: view.hint().filter(|_| is_host && game.awaits_user_move()),
        is_hint_a_guess: game.revision().is_hint_a_guess,
        report: game.report.as_ref().filter(may_see).cloned(),
        error: messages(&game.revision().error).or(game.revision().error.as_ref().map(|_| Vec::new())),
        is_flipped: preferences.is_flipped,
        piece_set: preferences.piece_set.unwrap_or(game.piece_set).min(game.stage.media.set_count),
        strength: settings.strength(),
        move_time: settings.move_time().as_millis() as u64,
        clock: GameClock::of(game.session().time_control()),
        has_sound: preferences.has_sound.unwrap_or(true),
        has_smart_moves: preferences.has_smart_moves.or(option_is_on(rules, "smart moves")).unwrap_or(false),
    }
}

/// `result` must be of the viewed position.
pub(in crate::app) fn search_report(view: View, result: &SearchResult) -> SearchReport {
    SearchReport {
        player: view.to_move().index(),
        depth: result.depth,
        nodes: result.nodes,
        score: result.score.to_string(),
        line: view.line_texts(&result.line[..result.line.len().min(MAX_LINE_LENGTH)]),
    }
}

pub(in crate::app) fn recent_game(recent: &RecentGame) -> protocol::RecentGame {
    protocol::RecentGame {
        id: recent.id.clone(),
        title: recent.saved.title().into(),
        file: recent.saved.rules_name().into(),
        steps: recent.steps(),
        result: recent.result(),
        modified: recent.modified.as_millis() as u64,
    }
}
