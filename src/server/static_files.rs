//! The page's own files. A debug build reads the scripts and styles from `web/` on each request.

use std::borrow::Cow;

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web/art"]
struct Art;

#[derive(Embed)]
#[folder = "web/page"]
struct Scripts;

#[derive(Embed)]
#[folder = "web/style"]
struct Styles;

/// The media type and the bytes of the file at a URL's path.
pub(super) fn get(path: &str) -> Option<(&'static str, Cow<'static, [u8]>)> {
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let bytes = match name.split_once('/').unwrap_or(("", name)) {
        // A debug build reads from the disk, where this could lead out of the folder.
        _ if name.contains("..") => return None,
        ("", "index.html") => include_bytes!("../../web/index.html").into(),
        ("", "icon.svg") => include_bytes!("../../web/icon.svg").into(),
        ("art", name) => Art::get(name)?.data,
        ("page", name) => Scripts::get(name)?.data,
        ("style", name) => Styles::get(name)?.data,
        _ => return None,
    };
    Some((media_type, bytes))
}
