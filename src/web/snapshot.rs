//! All that the page shows at one moment, in parts that change at different rates.

use std::{
    sync::{
        Arc, LazyLock,
        atomic::{AtomicU64, Ordering},
    },
    time::{SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    desk::AppState,
    media::{Media, MediaFile},
    view,
};

/// Names one state of something. A later stamp is greater, even after the server is started again.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp(u64);

impl Stamp {
    pub fn fresh() -> Self {
        static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| {
            AtomicU64::new(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64)
        });
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

pub(super) struct Snapshot {
    pub stamp: Stamp,
    game: Option<GameParts>,
}

struct GameParts {
    media: Arc<Media>,
    scene: Part,
    position: Part,
    status: Value,
}

#[derive(Clone)]
struct Part {
    stamp: Stamp,
    view: Arc<Value>,
}

/// The stamps of what a page has already.
#[derive(Deserialize)]
pub(super) struct Known {
    pub snapshot: Option<Stamp>,
    scene: Option<Stamp>,
    position: Option<Stamp>,
}

/// With no game open, there is only the stamp.
#[derive(Serialize)]
pub(super) struct News<'s> {
    stamp: Stamp,
    scene: Option<&'s Value>,
    position: Option<&'s Value>,
    status: Option<&'s Value>,
}

impl Snapshot {
    pub fn of(desk: &AppState, previous: Option<&Self>) -> Self {
        let old = previous.and_then(|previous| previous.game.as_ref());
        let game = desk.sitting().ok().map(|sitting| GameParts {
            media: sitting.media.clone(),
            scene: Part::renewed(old.map(|old| &old.scene), sitting.scene_stamp, || view::scene(sitting)),
            position: Part::renewed(old.map(|old| &old.position), sitting.stamp(), || {
                view::position(sitting)
            }),
            status: view::status(sitting, &desk.settings),
        });
        Self { stamp: Stamp::fresh(), game }
    }

    pub fn news(&self, known: &Known) -> News<'_> {
        let game = self.game.as_ref();
        News {
            stamp: self.stamp,
            scene: game.and_then(|game| game.scene.unless(known.scene)),
            position: game.and_then(|game| game.position.unless(known.position)),
            status: game.map(|game| &game.status),
        }
    }

    pub fn medium(&self, scene: Stamp, index: usize) -> Option<&MediaFile> {
        self.game.as_ref().filter(|game| game.scene.stamp == scene)?.media.files.get(index)
    }
}

impl Part {
    fn renewed(old: Option<&Self>, stamp: Stamp, view: impl FnOnce() -> Value) -> Self {
        old.filter(|old| old.stamp == stamp).cloned().unwrap_or_else(|| Self { stamp, view: view().into() })
    }

    fn unless(&self, known: Option<Stamp>) -> Option<&Value> {
        (known != Some(self.stamp)).then_some(&*self.view)
    }
}
