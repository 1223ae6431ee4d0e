//! The HTTP routes. They are private to the page, and no interface for other programs.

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
use zrf::{Error, Result, limits};

use super::{
    guard::{Address, guard},
    protocol::{
        Choice, ChoicesRequest, Command, Explanation, KnownStamps, Library, Stamp, UploadQuery, UploadResult,
        WhyRequest,
    },
    shared::Shared,
    static_files, view,
};

/// How long a poll is held open while nothing changes.
const POLL_TIMEOUT: Duration = Duration::from_secs(25);

type SharedState = State<Arc<Shared>>;
type JsonResult<T> = Result<Json<T>, ApiError>;

pub(super) fn router(shared: Arc<Shared>, address: Address) -> Router {
    let routes = Router::new()
        .route("/api/news", get(poll))
        .route("/api/command", post(command))
        .route("/api/choices", post(choices))
        .route("/api/why", post(why))
        .route("/api/library", get(library))
        .route("/api/upload", post(upload).layer(DefaultBodyLimit::max(limits::UPLOAD_BYTES)))
        .route("/api/save", post(save))
        .route("/media/{scene}/{index}", get(media))
        .fallback(get(static_file))
        .with_state(shared);
    // The guard rewrites the path, so it has to run before the routing.
    Router::new().fallback_service(routes).layer(middleware::from_fn_with_state(Arc::new(address), guard))
}

/// An error for the page to show.
struct ApiError(Error);

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, Json(view::error_messages(&self.0))).into_response()
    }
}

/// Rules may take seconds and need a deep stack, so they never run on the thread that serves.
async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T, ApiError> {
    let joined = tokio::task::spawn_blocking(work).await;
    joined.unwrap_or_else(|cause| Err(Error::io(format!("zrf failed: {cause}")))).map_err(ApiError)
}

/// Waits for a snapshot other than the one that the page has, and returns the parts that differ.
async fn poll(State(shared): SharedState, Query(known): Query<KnownStamps>) -> Response {
    let mut snapshots = shared.subscribe();
    let changed = snapshots.wait_for(|snapshot| Some(snapshot.stamp) != known.snapshot);
    _ = tokio::time::timeout(POLL_TIMEOUT, changed).await;
    Json(shared.snapshot().update_for(&known)).into_response()
}

/// Returns the stamp of a snapshot that shows the command's result.
async fn command(State(shared): SharedState, Json(command): Json<Command>) -> JsonResult<Stamp> {
    run_blocking(move || {
        shared.update(|state| state.execute(command, &shared.library))?;
        Ok(Json(shared.stamp()))
    })
    .await
}

async fn choices(State(shared): SharedState, Json(request): Json<ChoicesRequest>) -> JsonResult<Vec<Choice>> {
    run_blocking(move || {
        let state = shared.lock();
        view::choices(state.game()?.at_revision(request.position)?.view(), &request.steps).map(Json)
    })
    .await
}

async fn why(State(shared): SharedState, Json(request): Json<WhyRequest>) -> JsonResult<Vec<Explanation>> {
    run_blocking(move || {
        // An explanation can take long, so it is worked out on a copy, without the lock.
        let session = shared.lock().game()?.at_revision(request.position)?.session().clone();
        view::explanations(session.view(session.hot_seat()), &request).map(Json)
    })
    .await
}

async fn library(State(shared): SharedState) -> JsonResult<Library> {
    run_blocking(move || Ok(Json(shared.library.listing()))).await
}

async fn upload(
    State(shared): SharedState,
    Query(UploadQuery { name }): Query<UploadQuery>,
    body: Result<Bytes, BytesRejection>,
) -> JsonResult<UploadResult> {
    let Ok(bytes) = body else {
        let advice =
            format!("the limit is {} MB; `zrf play` can open a larger zip", limits::UPLOAD_BYTES >> 20);
        return Err(ApiError(Error::io(format!("{name} is too large")).advice(advice)));
    };
    run_blocking(move || {
        let is_open = shared.update(|state| state.upload(&name, bytes.into(), &shared.library))?;
        Ok(Json(UploadResult { is_open, stamp: shared.stamp() }))
    })
    .await
}

async fn save(State(shared): SharedState) -> Result<Response, ApiError> {
    let bytes = run_blocking(move || shared.update(|state| state.game_mut()?.download())).await?;
    Ok(([(header::CONTENT_TYPE, "application/octet-stream")], bytes).into_response())
}

/// A picture or sound of the open game, by its media index.
async fn media(State(shared): SharedState, Path((scene, index)): Path<(Stamp, usize)>) -> Response {
    // The scene's stamp is in the URL, so no other file will ever have it.
    let caching = (header::CACHE_CONTROL, "private, max-age=86400, immutable");
    match shared.snapshot().media_file(scene, index) {
        Some(file) => {
            ([(header::CONTENT_TYPE, file.media_type()), caching], file.bytes.clone()).into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn static_file(uri: Uri) -> Response {
    match static_files::get(uri.path()) {
        Some((media_type, bytes)) => ([(header::CONTENT_TYPE, media_type)], bytes).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
