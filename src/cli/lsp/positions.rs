//! Paths and offsets as the protocol has them: URIs, and lines with columns in UTF-16.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use lsp_types::Position;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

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
pub(super) fn offset(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let line = text[start..].split('\n').next().unwrap_or_default();
    let mut units = 0;
    for (index, character) in line.char_indices() {
        units += character.len_utf16();
        if units > position.character as usize {
            return start + index;
        }
    }
    start + line.len()
}

pub(super) fn range(text: &str, bytes: Range<usize>) -> lsp_types::Range {
    let position = |offset: usize| {
        let before = &text[..offset];
        let line = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        Position::new(before.matches('\n').count() as u32, line.encode_utf16().count() as u32)
    };
    lsp_types::Range::new(position(bytes.start), position(bytes.end))
}
