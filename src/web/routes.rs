//! The requests that the page makes. They are no interface for other programs.

use std::{sync::Arc, time::Duration};

use axum::{
    Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, Path, Query, State, rejection::BytesRejection},
    http::{StatusCode, Uri, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::Deserialize;
use serde_json::Value;
use zrf::{Error, Result, limits};

use super::{
    command::Command,
    guard::{Address, guard},
    host::Host,
    page,
    snapshot::{Known, Stamp},
    view,
};

/// How long a request for news is held open when there is none.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

type Shared = State<Arc<Host>>;

pub(super) fn router(host: Arc<Host>, address: Address) -> Router {
    let routes = Router::new()
        .route("/api/news", get(news))
        .route("/api/command", post(command))
        .route("/api/choices", post(choices))
        .route("/api/why", post(why))
        .route("/api/library", get(library))
        .route("/api/upload", post(upload).layer(DefaultBodyLimit::max(limits::UPLOAD_BYTES)))
        .route("/api/save", post(save))
        .route("/media/{scene}/{index}", get(media))
        .fallback(get(page_file))
        .with_state(host);
    // The guard changes the path, and so must come before the routing.
    Router::new().fallback_service(routes).layer(middleware::from_fn_with_state(Arc::new(address), guard))
}

/// An error, as the page shows it.
struct Refusal(Error);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, Json(view::fault(&self.0))).into_response()
    }
}

/// Rules may take seconds and a deep stack, so they never run on the thread that serves.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T, Refusal> {
    let done = tokio::task::spawn_blocking(work).await;
    done.unwrap_or_else(|cause| Err(Error::io(format!("zrf failed: {cause}")))).map_err(Refusal)
}

/// Waits for a snapshot other than the one that the page has, and gives the parts that differ.
async fn news(State(host): Shared, Query(known): Query<Known>) -> Response {
    let mut snapshots = host.snapshots();
    let differs = snapshots.wait_for(|snapshot| Some(snapshot.stamp) != known.snapshot);
    _ = tokio::time::timeout(LONGEST_WAIT, differs).await;
    let snapshot = snapshots.borrow().clone();
    Json(snapshot.news(&known)).into_response()
}

async fn command(State(host): Shared, Json(command): Json<Command>) -> Result<Json<Stamp>, Refusal> {
    aside(move || host.change(|desk| desk.obey(command, &host.library)).map(|()| Json(host.stamp()))).await
}

#[derive(Deserialize)]
struct Candidates {
    position: Stamp,
    steps: Vec<usize>,
}

async fn choices(State(host): Shared, Json(asked): Json<Candidates>) -> Result<Json<Value>, Refusal> {
    aside(move || view::choices(host.desk().sitting()?.at(asked.position)?, &asked.steps).map(Json)).await
}

#[derive(Deserialize)]
struct Attempt {
    position: Stamp,
    from: Option<usize>,
    to: usize,
    kind: Option<usize>,
}

async fn why(State(host): Shared, Json(tried): Json<Attempt>) -> Result<Json<Value>, Refusal> {
    aside(move || {
        let game = host.desk().sitting()?.at(tried.position)?.game().clone();
        view::refusal(&game, tried.from, tried.to, tried.kind).map(Json)
    })
    .await
}

async fn library(State(host): Shared) -> Result<Json<Value>, Refusal> {
    aside(move || Ok(Json(host.library.view()))).await
}

#[derive(Deserialize)]
struct Upload {
    name: String,
}

async fn upload(
    State(host): Shared,
    Query(Upload { name }): Query<Upload>,
    bytes: Result<Bytes, BytesRejection>,
) -> Result<Json<Value>, Refusal> {
    let bytes = bytes.map_err(|_| {
        let limit =
            format!("the limit is {} MB; `zrf play` can open a larger zip", limits::UPLOAD_BYTES >> 20);
        Refusal(Error::io(format!("{name} is too large")).advice(limit))
    })?;
    aside(move || {
        let is_open = host.change(|desk| desk.receive(&name, bytes.into(), &host.library))?;
        Ok(Json(serde_json::json!({ "isOpen": is_open, "stamp": host.stamp() })))
    })
    .await
}

async fn save(State(host): Shared) -> Result<Response, Refusal> {
    let bytes = aside(move || host.change(|desk| desk.sitting_mut()?.save())).await?;
    Ok(([(header::CONTENT_TYPE, "application/octet-stream")], bytes).into_response())
}

/// A picture or sound, by its place in the list of those that the open game names.
async fn media(State(host): Shared, Path((scene, index)): Path<(Stamp, usize)>) -> Response {
    let snapshot = host.snapshots().borrow().clone();
    // No other game will have this address.
    let keep = (header::CACHE_CONTROL, "private, max-age=86400, immutable");
    match snapshot.medium(scene, index) {
        Some(file) => ([(header::CONTENT_TYPE, file.media_type()), keep], file.bytes.clone()).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn page_file(uri: Uri) -> Response {
    match page::file(uri.path()) {
        Some((media_type, bytes)) => ([(header::CONTENT_TYPE, media_type)], bytes).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
