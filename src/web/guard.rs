//! Keeps other sites and other users of this machine out, and keeps the page from loading anything but its own files.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, Uri, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use zrf::source::checksum;

const SECURITY_HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// What a request must be addressed to.
pub(super) struct Address {
    pub port: u16,
    /// The first part of every path. It is not a cookie, since a browser sends those to every port of a host.
    pub secret: String,
}

/// Passes on the requests of the page, with the secret taken out of their paths.
pub(super) async fn guard(State(address): State<Arc<Address>>, mut request: Request, next: Next) -> Response {
    let forbidden = |text| (StatusCode::FORBIDDEN, text).into_response();
    let mut response = match strip_secret(request.uri(), &address.secret) {
        _ if !is_same_origin(&request, address.port) => forbidden("This server answers only its own page."),
        None => forbidden("Open the whole address that `zrf play` has printed. It is new each time."),
        Some("") => Redirect::to(&format!("/{}/", address.secret)).into_response(),
        Some(rest) => {
            *request.uri_mut() = rest.parse().unwrap_or_default();
            next.run(request).await
        }
    };
    for (name, value) in SECURITY_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// The rest of the path, if it starts with the secret. Hashes are compared, which prevents a timing attack.
fn strip_secret<'u>(uri: &'u Uri, secret: &str) -> Option<&'u str> {
    let path = uri.path_and_query()?.as_str().strip_prefix('/')?;
    let (first, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
    (checksum(first.as_bytes()) == checksum(secret.as_bytes())).then_some(rest)
}

/// The test of `Host` prevents DNS rebinding, and that of `Origin` cross-site request forgery. Browsers omit `Origin`
/// only from requests that change nothing.
fn is_same_origin(request: &Request, port: u16) -> bool {
    let headers = request.headers();
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    let is_own_origin = match headers.get(header::ORIGIN) {
        Some(origin) => *origin == format!("http://{host}"),
        None => matches!(*request.method(), Method::GET | Method::HEAD),
    };
    matches!(name, "127.0.0.1" | "localhost") && named_port == port.to_string() && is_own_origin
}
