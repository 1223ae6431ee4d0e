//! The little that changes while the board does not.

use std::time::UNIX_EPOCH;

use serde_json::{Value, json};

use super::fault;
use crate::{
    user_data::{RecentGame, Settings},
    web::sitting::{GameSession, Hint, Task},
};

pub(in crate::web) fn status(sitting: &GameSession, settings: &Settings) -> Value {
    let wants_smart_moves = sitting.rules().presentation.level("smart moves").is_some_and(|level| level > 0);
    json!({
        "seats": sitting.seats().values().collect::<Vec<_>>(),
        "task": sitting.task().map(|task| match task {
            Task::AnyStep => "anyStep",
            Task::Think => "think",
            Task::Advise => "advise",
            Task::Redo => "solution",
            Task::NextLevel => "nextLevel",
        }),
        "isPaused": sitting.is_paused(),
        "showsSolution": sitting.shows_solution(),
        "isUnsaved": sitting.is_unsaved(),
        "warning": sitting.warning.as_ref().map(fault),
        "autosaveFault": sitting.keeper().fault.as_ref().map(fault),
        "resumable": sitting.keeper().resumable.as_ref().map(recent_game),
        "nextLevel": sitting.next_level(),
        "hint": match sitting.moment().hint {
            Hint::Step(step) => Some(step),
            Hint::None | Hint::Wanted => None,
        },
        "report": sitting.report,
        "fault": sitting.moment().fault.as_ref().map(fault),
        "isFlipped": sitting.is_flipped,
        "pieceSet": sitting.piece_set.min(sitting.media.sets),
        "strength": settings.strength(),
        "moveTime": settings.move_time().as_millis() as u64,
        "hasSound": settings.has_sound,
        "hasSmartMoves": settings.has_smart_moves.unwrap_or(wants_smart_moves),
    })
}

pub(in crate::web) fn recent_game(recent: &RecentGame) -> Value {
    json!({
        "id": recent.id,
        "title": recent.saved.title(),
        "file": recent.saved.rules_name(),
        "steps": recent.saved.steps(),
        "result": recent.result(),
        "changed": recent.changed.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64,
    })
}
