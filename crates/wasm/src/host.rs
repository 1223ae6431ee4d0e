//! Answers the page's requests, and keeps the game going between them.

use std::{
    path::Path,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zrf::{
    Error, Result, Rules,
    app::{
        AppOptions, AppState, Client, Library, RunningSearch, Snapshot, explanations,
        protocol::{Stamp, WhyRequest},
        user_data::{DataFolder, Storage},
    },
    saved_game::ReplayOptions,
    search::SearchResult,
};

use crate::{
    Thrown, from_json,
    line::Line,
    storage::MemoryStorage,
    ticket::{Ticket, Work},
    to_json,
};

/// The time for a new search, when the user ends one that has found nothing yet.
const HURRIED_TIME: Duration = Duration::from_millis(100);

/// The user's data, which has to be filled before a [`Host`] is made of it.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Arc<MemoryStorage>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a file from the database, or with no bytes learns that it is gone. `modified` is in milliseconds.
    pub fn load(&self, path: &str, bytes: Option<Vec<u8>>, modified: f64) {
        let (files, modified) = (&mut self.0.lock().files, Duration::from_millis(modified as u64));
        match bytes {
            Some(bytes) => files.insert(path.into(), (bytes, modified)),
            None => files.remove(Path::new(path)),
        };
    }

    /// The paths that have been written or removed since the last call.
    #[wasm_bindgen(js_name = takeChanged)]
    pub fn take_changed(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().changed).iter().map(|path| path.display().to_string()).collect()
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.read(Path::new(path))
    }
}

#[wasm_bindgen]
pub struct Host {
    state: AppState,
    library: Library,
    snapshot: Snapshot,
    search: Option<DelegatedSearch>,
    /// Those that the helper for searches has.
    helpers_rules: Option<Arc<Rules>>,
}

struct DelegatedSearch {
    running: RunningSearch,
    best: Option<SearchResult>,
    is_hurried: bool,
}

/// What the page has to do after a [tick](Host::tick).
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Instructions {
    /// The milliseconds until the next tick, if one is due without any request.
    wait: Option<f64>,
    /// Whether to end the helper for searches.
    cancels_search: bool,
    /// Whether to give it a [ticket](Host::search_ticket), after that.
    begins_search: bool,
}

#[wasm_bindgen]
impl Host {
    #[wasm_bindgen(constructor)]
    pub fn new(files: &Files, seed: u64) -> Self {
        // There is no other source of randomness here.
        fastrand::seed(seed);
        let folder = DataFolder(files.0.clone());
        let library = Library::new(folder.clone(), None, true);
        let state = AppState::new(AppOptions {
            seats: Vec::new(),
            settings: folder.settings(),
            folder,
            seed: fastrand::u64(..),
            replay_options: ReplayOptions::default(),
            assets: None,
            links: Vec::new(),
        });
        let snapshot = Snapshot::new(&state, Client::Host, None);
        Self { state, library, snapshot, search: None, helpers_rules: None }
    }

    /// Answers as the server's route of this name does, except that `news` does not wait and `job` gives a ticket.
    pub fn request(&mut self, route: &str, query: &str, body: Vec<u8>) -> Result<Vec<u8>, Thrown> {
        let (state, library, query) = (&mut self.state, &self.library, query.as_bytes());
        let json = match route {
            "command" => to_json(&state.execute(Client::Host, from_json(&body)?, library)?),
            "choices" => to_json(&state.choices(Client::Host, &from_json(&body)?)?),
            "why" => {
                let request: WhyRequest = from_json(&body)?;
                let (session, viewer) = state.session_at(Client::Host, request.position)?;
                to_json(&explanations(session.view(viewer), &request)?)
            }
            "library" => to_json(&library.listing()),
            "upload" => to_json(&state.upload(&from_json(query)?, body, library)?),
            "news" => to_json(&self.refreshed().update_for(&from_json(query)?)),
            "stamp" => to_json(&self.refreshed().stamp),
            "save" => return Ok(state.download()?),
            "package" => return Ok(state.package()?),
            "job" => {
                let job = state.job(from_json(&body)?, library)?;
                let rules: Vec<_> =
                    [&job.game].into_iter().chain(&job.other).map(|game| &**game.rules()).collect();
                return Ok(Ticket::encode(Work::Job(job.request), &job.game, &rules)?);
            }
            _ => return Err(Error::usage(format!("there is no request `{route}`")).into()),
        };
        Ok(json.into_bytes())
    }

    /// A picture or sound of a scene, whose stamp is given as JSON. There is none past the last.
    pub fn media(&self, scene: &str, index: usize) -> Result<Option<Vec<u8>>, Thrown> {
        let scene: Stamp = from_json(scene.as_bytes())?;
        Ok(self.snapshot.media(scene).get(index).map(|file| file.bytes.to_vec()))
    }

    /// Does one thing that is due, and returns the JSON of the instructions that follow.
    pub fn tick(&mut self) -> String {
        let mut instructions = self.review_search();
        match self.state.due().filter(|_| self.search.is_none()) {
            Some(due) if due.wait.is_zero() && due.is_search => {
                let begun = self.state.begin_search(due.stamp);
                self.search = begun.map(|running| DelegatedSearch { running, best: None, is_hurried: false });
                instructions.begins_search = self.search.is_some();
            }
            Some(due) if due.wait.is_zero() => {
                self.state.perform(due.stamp);
                instructions.wait = Some(0.0);
            }
            _ if self.library.scan_next() => instructions.wait = Some(0.0),
            due => instructions.wait = due.map(|due| due.wait.as_secs_f64() * 1e3),
        }
        to_json(&instructions)
    }

    /// For the search that the last tick has begun.
    #[wasm_bindgen(js_name = searchTicket)]
    pub fn search_ticket(&mut self) -> Result<Vec<u8>, Thrown> {
        let search = self.search.as_ref().ok_or_else(|| Error::usage("there is no search"))?;
        let (session, time) = (self.state.session()?, search.running.search.time());
        let work = Work::Search {
            strength: search.running.search.strength(),
            time: if search.is_hurried { time.min(HURRIED_TIME) } else { time },
            seed: fastrand::u64(..),
        };
        let previous = self.helpers_rules.replace(session.rules().clone());
        let is_known = previous.is_some_and(|previous| Arc::ptr_eq(&previous, session.rules()));
        let rules = Vec::from_iter((!is_known).then(|| &**session.rules()));
        Ok(Ticket::encode(work, &session.game(), &rules)?)
    }

    /// Takes a line that the helper has found, which is its last if the search `is_over`.
    #[wasm_bindgen(js_name = takeLine)]
    pub fn take_line(&mut self, json: &str, is_over: bool) -> Result<(), Thrown> {
        let line: Line = from_json(json.as_bytes())?;
        let Some(search) = &mut self.search else { return Ok(()) };
        if let Some(result) = line.result_in(self.state.session()?) {
            self.state.report_progress(search.running.stamp, &result);
            search.best = Some(result);
        }
        if is_over {
            self.finish_search();
        }
        Ok(())
    }

    /// Stops automatic play, since the helper has failed and has been ended.
    #[wasm_bindgen(js_name = failSearch)]
    pub fn fail_search(&mut self, message: &str) {
        self.helpers_rules = None;
        if let Some(search) = self.search.take() {
            self.state.fail(search.running.stamp, Error::io(message));
        }
    }

    /// Tells the user that the database has not taken a change.
    #[wasm_bindgen(js_name = reportLostData)]
    pub fn report_lost_data(&mut self, cause: &str) {
        self.state.report_lost_data(Error::io(format!("the browser does not keep it: {cause}")));
    }
}

impl Host {
    fn refreshed(&mut self) -> &Snapshot {
        self.snapshot = Snapshot::new(&self.state, Client::Host, Some(&self.snapshot));
        &self.snapshot
    }

    /// Ends the search if the game has changed, or the user will not wait.
    fn review_search(&mut self) -> Instructions {
        let stopped = self.search.as_mut().filter(|search| search.running.stop.load(Ordering::Relaxed));
        let Some(search) = stopped else { return Instructions::default() };
        let is_current = self.state.due().is_some_and(|due| due.stamp == search.running.stamp);
        let must_hurry = is_current && search.best.is_none();
        if must_hurry && std::mem::replace(&mut search.is_hurried, true) {
            return Instructions::default();
        } else if !must_hurry {
            self.finish_search();
        }
        self.helpers_rules = None;
        Instructions { wait: None, cancels_search: true, begins_search: must_hurry }
    }

    fn finish_search(&mut self) {
        if let Some(DelegatedSearch { mut running, best, .. }) = self.search.take() {
            best.into_iter().for_each(|result| running.search.set_result(result));
            self.state.finish_search(running);
        }
    }
}
