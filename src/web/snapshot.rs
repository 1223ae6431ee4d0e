//! All that the page shows at one moment, in parts that change at different rates.

use std::sync::Arc;

use super::{
    app_state::AppState,
    media::{Media, MediaFile},
    protocol::{KnownStamps, Position, Scene, Stamp, Status, Update},
    view,
};

pub(super) struct Snapshot {
    pub stamp: Stamp,
    game: Option<GameSnapshot>,
}

struct GameSnapshot {
    media: Arc<Media>,
    scene: Arc<Scene>,
    position: Arc<Position>,
    status: Status,
}

impl Snapshot {
    /// The scene and the position are shared with `previous` if they have not changed.
    pub fn new(state: &AppState, previous: Option<&Self>) -> Self {
        let previous = previous.and_then(|previous| previous.game.as_ref());
        let game = state.game().ok().map(|game| GameSnapshot {
            media: game.media.clone(),
            scene: match previous {
                Some(previous) if previous.scene.stamp == game.scene_stamp => previous.scene.clone(),
                _ => Arc::new(view::scene(game)),
            },
            position: match previous {
                Some(previous) if previous.position.stamp == game.revision().stamp => {
                    previous.position.clone()
                }
                _ => Arc::new(view::position(game)),
            },
            status: view::status(game, &state.settings),
        });
        Self { stamp: Stamp::next(), game }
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
        }
    }

    pub fn media_file(&self, scene: Stamp, index: usize) -> Option<&MediaFile> {
        self.game.as_ref().filter(|game| game.scene.stamp == scene)?.media.files.get(index)
    }
}
