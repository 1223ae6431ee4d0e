//! Paths and offsets as the protocol has them: URIs, and lines with columns in UTF-16.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// `None` unless it names a file on this machine.
pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    let path = uri.strip_prefix("file:")?;
    let path = ["//localhost", "//"].iter().find_map(|host| path.strip_prefix(host)).unwrap_or(path);
    let path = percent_decode_str(path).decode_utf8().ok().filter(|path| path.starts_with('/'))?;
    // On Windows, the slash before the drive's letter is no part of the path.
    Some(Path::new(&path[usize::from(cfg!(windows))..]).components().collect())
}

pub(super) fn uri_of(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}

/// `text` has `\n` for each line end. A position beyond a line or the text means its end.
pub(super) fn offset(text: &str, position: &Value) -> Option<usize> {
    let (line, mut units) = (position["line"].as_u64()?, position["character"].as_u64()?);
    let start: usize = text.split_inclusive('\n').take(line.try_into().ok()?).map(str::len).sum();
    let before = text[start..].chars().take_while(|&c| {
        units.checked_sub(c.len_utf16() as u64).filter(|_| c != '\n').map(|left| units = left).is_some()
    });
    Some(start + before.map(char::len_utf8).sum::<usize>())
}

pub(super) fn range(text: &str, bytes: Range<usize>) -> Value {
    let position = |offset: usize| {
        let before = &text[..offset];
        let line = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
    };
    json!({ "start": position(bytes.start), "end": position(bytes.end) })
}
