//! The HTTP routes. They are private to the page, and no interface for other programs.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use axum::{
    Extension, Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, Path, Query, Request, State, rejection::BytesRejection},
    http::{StatusCode, Uri, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use zrf::{
    Budget, Error, Result,
    app::{
        AppState, Client, error_messages, explanations,
        protocol::{
            Choice, ChoicesRequest, Command, Explanation, JobRequest, JobResult, KnownStamps, Library, Stamp,
            UploadQuery, UploadResult, WhyRequest,
        },
    },
    limits,
};

use super::{
    guard::{Access, guard},
    shared::Shared,
    static_files,
};

/// How long a poll is held open while nothing changes.
const POLL_TIMEOUT: Duration = Duration::from_secs(25);

type SharedState = State<Arc<Shared>>;
type JsonResult<T> = Result<Json<T>, ApiError>;

pub(super) fn router(shared: Arc<Shared>, access: Access) -> Router {
    let for_host = Router::new()
        .route("/api/library", get(library))
        .route("/api/upload", post(upload).layer(DefaultBodyLimit::max(limits::UPLOAD_BYTES)))
        .route("/api/save", post(save))
        .route("/api/package", post(package))
        .route("/api/job", post(job))
        .route_layer(middleware::from_fn(only_for_host));
    let routes = for_host
        .route("/api/news", get(poll))
        .route("/api/stamp", get(stamp))
        .route("/api/command", post(command))
        .route("/api/choices", post(choices))
        .route("/api/why", post(why))
        .route("/media/{scene}/{index}", get(media))
        .fallback(get(static_file))
        .with_state(shared);
    // The guard rewrites the path, so it has to run before the routing.
    Router::new().fallback_service(routes).layer(middleware::from_fn_with_state(Arc::new(access), guard))
}

async fn only_for_host(
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    client.must_be_host().map_err(ApiError)?;
    Ok(next.run(request).await)
}

/// An error for the page to show.
struct ApiError(Error);

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, Json(error_messages(&self.0))).into_response()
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
async fn poll(
    State(shared): SharedState,
    Extension(client): Extension<Client>,
    Query(known): Query<KnownStamps>,
) -> Response {
    let mut snapshots = shared.subscribe(client);
    let changed = snapshots.wait_for(|snapshot| Some(snapshot.stamp) != known.snapshot);
    _ = tokio::time::timeout(POLL_TIMEOUT, changed).await;
    Json(shared.snapshot(client).update_for(&known)).into_response()
}

/// That of the latest snapshot, so that the page can wait until it shows what a request has done.
async fn stamp(State(shared): SharedState, Extension(client): Extension<Client>) -> Json<Stamp> {
    Json(shared.snapshot(client).stamp)
}

async fn command(
    State(shared): SharedState,
    Extension(client): Extension<Client>,
    Json(command): Json<Command>,
) -> JsonResult<()> {
    run_blocking(move || shared.update(|state| state.execute(client, command, &shared.library)).map(Json))
        .await
}

async fn choices(
    State(shared): SharedState,
    Extension(client): Extension<Client>,
    Json(request): Json<ChoicesRequest>,
) -> JsonResult<Vec<Choice>> {
    run_blocking(move || shared.lock().choices(client, &request).map(Json)).await
}

async fn why(
    State(shared): SharedState,
    Extension(client): Extension<Client>,
    Json(request): Json<WhyRequest>,
) -> JsonResult<Vec<Explanation>> {
    run_blocking(move || {
        // An explanation can take long, so it is worked out on a copy, without the lock.
        let (session, viewer) = shared.lock().session_at(client, request.position)?;
        explanations(session.view(viewer), &request).map(Json)
    })
    .await
}

async fn library(State(shared): SharedState) -> JsonResult<Library> {
    run_blocking(move || Ok(Json(shared.library.listing()))).await
}

async fn upload(
    State(shared): SharedState,
    Query(query): Query<UploadQuery>,
    body: Result<Bytes, BytesRejection>,
) -> JsonResult<UploadResult> {
    let bytes = body.map_err(|_| ApiError(AppState::too_large(&query.name)))?;
    let for_scan = shared.clone();
    let result =
        run_blocking(move || shared.update(|state| state.upload(&query, bytes.into(), &shared.library)))
            .await;
    tokio::task::spawn_blocking(move || for_scan.scan_library());
    result.map(Json)
}

async fn save(State(shared): SharedState) -> Result<Vec<u8>, ApiError> {
    run_blocking(move || shared.update(AppState::download)).await
}

async fn package(State(shared): SharedState) -> Result<Vec<u8>, ApiError> {
    run_blocking(move || shared.lock().package()).await
}

/// Cancels a job when it is dropped, as the handler is once the page has given up the request.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

async fn job(State(shared): SharedState, Json(request): Json<JobRequest>) -> JsonResult<JobResult> {
    let canceller = CancelOnDrop(Arc::default());
    let is_cancelled = canceller.0.clone();
    run_blocking(move || {
        let job = shared.lock().job(request, &shared.library)?;
        job.run(Budget::new(Duration::MAX).cancelled_by(&|| is_cancelled.load(Ordering::Relaxed))).map(Json)
    })
    .await
}

/// A picture or sound of the open game, by its media index.
async fn media(State(shared): SharedState, Path((scene, index)): Path<(Stamp, usize)>) -> Response {
    // The scene's stamp is in the URL, so no other file will ever have it.
    let caching = (header::CACHE_CONTROL, "private, max-age=86400, immutable");
    match shared.snapshot(Client::Host).media(scene).get(index) {
        Some(file) => {
            ([(header::CONTENT_TYPE, file.media_type()), caching], file.bytes.to_vec()).into_response()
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
