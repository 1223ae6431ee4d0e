//! All that one page shows at one moment, in parts that change at different rates.

use std::sync::Arc;

use web_time::Instant;

use super::{
    media::MediaFile,
    open_game::OpenGame,
    protocol::{KnownStamps, Position, Scene, Stamp, Status, Update},
    seats::Client,
    stage::Stage,
    state::AppState,
    view,
};

pub struct Snapshot {
    /// It changes only if something does that this page may see.
    pub stamp: Stamp,
    game: Option<GameSnapshot>,
}

struct GameSnapshot {
    stage: Arc<Stage>,
    scene: Arc<Scene>,
    position: Arc<Position>,
    status: Status,
    /// When the running clock was started.
    clock_start: Option<Instant>,
}

impl Snapshot {
    /// What has not changed since `previous` is shared with it.
    pub fn new(state: &AppState, client: Client, previous: Option<&Self>) -> Self {
        let old = previous.and_then(|previous| previous.game.as_ref());
        let game = state.game().ok().map(|game| {
            let old = old.filter(|old| old.stage.stamp == game.stage.stamp);
            GameSnapshot {
                stage: game.stage.clone(),
                scene: old.map_or_else(|| view::scene(&game.stage).into(), |old| old.scene.clone()),
                position: position(game, client, old.map(|old| &old.position)),
                status: view::status(state, game, client),
                clock_start: game.running_clock().map(|(_, start)| start),
            }
        });
        let is_same = match (&game, old) {
            (Some(new), Some(old)) => Arc::ptr_eq(&new.position, &old.position) && new.status == old.status,
            (new, old) => new.is_none() && old.is_none(),
        };
        Self { stamp: previous.filter(|_| is_same).map_or_else(Stamp::next, |previous| previous.stamp), game }
    }

    /// The parts that the page does not have yet.
    pub fn update_for(&self, known: &KnownStamps) -> Update<'_> {
        let game = self.game.as_ref();
        Update {
            stamp: self.stamp,
            scene: game.map(|game| &*game.scene).filter(|scene| Some(scene.stamp) != known.scene),
            position: game
                .map(|game| &*game.position)
                .filter(|position| Some(position.stamp) != known.position),
            status: game.map(|game| &game.status),
            elapsed: game
                .and_then(|game| game.clock_start)
                .map_or(0, |start| start.elapsed().as_millis() as u64),
        }
    }

    /// The pictures and sounds of a scene, if it is the open one.
    pub fn media(&self, scene: Stamp) -> &[MediaFile] {
        self.game
            .as_ref()
            .filter(|game| game.scene.stamp == scene)
            .map_or(&[], |game| &game.stage.media.files)
    }
}

fn position(game: &OpenGame, client: Client, old: Option<&Arc<Position>>) -> Arc<Position> {
    let stamp = game.revision().stamp;
    let Some(old) = old else { return game.position(client).into() };
    if old.stamp == stamp {
        return old.clone();
    }
    // A new stamp alone would tell of a step that this page is not to see. One that offers steps needs it, though.
    let new = Position { stamp: old.stamp, ..game.position(client) };
    if new.steps.is_empty() && new == **old { old.clone() } else { Position { stamp, ..new }.into() }
}
