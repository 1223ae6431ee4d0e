//! Keeps out other sites and whoever lacks a link, and keeps the page from loading anything but its own files.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, Uri, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use zrf::{app::Client, source::checksum};

const SECURITY_HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; media-src 'self'; \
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
pub(super) struct Access {
    pub port: u16,
    /// A secret is the first part of every path. It is not a cookie, since a browser sends those to every port of a host.
    pub host_secret: String,
    /// One for each seat. There are none unless the server is to be reached over a network.
    pub guest_secrets: Vec<String>,
}

/// Passes on the requests of a page, with the secret taken out of their paths and the [`Client`] added.
pub(super) async fn guard(State(access): State<Arc<Access>>, mut request: Request, next: Next) -> Response {
    let forbidden = |text| (StatusCode::FORBIDDEN, text).into_response();
    let uri = request.uri().clone();
    let mut response = match identify(&uri, &access) {
        _ if !is_same_origin(&request, &access) => forbidden("This server answers only its own page."),
        None => forbidden("Open the whole address that `zrf play` has printed. It is new each time."),
        Some((_, "")) => Redirect::to(&format!("{}/", uri.path())).into_response(),
        Some((client, rest)) => {
            *request.uri_mut() = rest.parse().unwrap_or_default();
            request.extensions_mut().insert(client);
            next.run(request).await
        }
    };
    for (name, value) in SECURITY_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Whose secret the path starts with, and the rest of it. Hashes are compared, which prevents a timing attack.
fn identify<'u>(uri: &'u Uri, access: &Access) -> Option<(Client, &'u str)> {
    let path = uri.path_and_query()?.as_str().strip_prefix('/')?;
    let (first, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
    let guests = access.guest_secrets.iter().enumerate().map(|(seat, secret)| (Client::Guest(seat), secret));
    let mut clients = [(Client::Host, &access.host_secret)].into_iter().chain(guests);
    let given = checksum(first.as_bytes());
    clients.find(|(_, secret)| checksum(secret.as_bytes()) == given).map(|(client, _)| (client, rest))
}

/// The test of `Host` prevents DNS rebinding, and that of `Origin` cross-site request forgery. Browsers omit `Origin`
/// only from requests that change nothing. Over a network the machine may go by any name, or stand behind a proxy
/// that adds TLS, so there only the secrets keep others out.
fn is_same_origin(request: &Request, access: &Access) -> bool {
    let headers = request.headers();
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    let is_networked = !access.guest_secrets.is_empty();
    let is_own_origin = match headers.get(header::ORIGIN) {
        Some(origin) => {
            *origin == format!("http://{host}") || is_networked && *origin == format!("https://{host}")
        }
        None => matches!(*request.method(), Method::GET | Method::HEAD),
    };
    is_own_origin
        && (is_networked
            || matches!(name, "127.0.0.1" | "localhost") && named_port == access.port.to_string())
}
