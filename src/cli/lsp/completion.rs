//! The words that fit a place.

use std::{collections::BTreeMap, ops::Range};

use serde_json::{Value, json};
use zrf::internals::syntax::keywords_in;

use super::{
    outline::{Cursor, Symbol, SymbolKind},
    positions,
};

const KEYWORD: u8 = 14;

/// `typed` is the part of `text` that a choice replaces.
pub(super) fn list<'t>(
    text: &str,
    typed: Range<usize>,
    cursor: &Cursor,
    definitions: impl Iterator<Item = Symbol<'t>>,
) -> Value {
    let (wanted, mut words) = (kinds_for(cursor), BTreeMap::new());
    if wanted.is_none() {
        let keywords = keywords_in(cursor.lists.iter().rev().map(|list| list.head));
        let negated = keywords.iter().filter(|word| word.ends_with('?')).map(|word| format!("not-{word}"));
        let all = keywords.iter().map(|&word| word.to_owned()).chain(negated);
        words.extend(all.map(|word| (word, ("keyword", KEYWORD))));
    }
    for Symbol { name, kind, .. } in definitions {
        let is_being_typed = cursor.token.is_some_and(|token| std::ptr::eq(token.text, name.text));
        if !is_being_typed
            && wanted.map_or(kind != SymbolKind::Macro || cursor.is_head(), |kinds| kinds.contains(&kind))
        {
            words.insert(name.text.into(), kind.described());
        }
    }
    // Some editors match only what follows the last hyphen, and would offer `friend?` for `not-fr`.
    let stem = text[typed.clone()].trim_end_matches(|c| c != '-');
    words.retain(|word, _| word.starts_with(stem));
    let range = positions::range(text, typed);
    let item = |(word, (detail, kind))| json!({ "label": word, "kind": kind, "detail": detail, "textEdit": { "range": range, "newText": word } });
    json!({ "isIncomplete": true, "items": words.into_iter().map(item).collect::<Value>() })
}

/// `None` where more than names can stand.
fn kinds_for(cursor: &Cursor) -> Option<&'static [SymbolKind]> {
    let list = cursor.lists.last()?;
    Some(match (list.head.trim_start_matches("not-"), list.items) {
        ("piece?" | "change-type", 1) | ("add" | "add-copy" | "checkmated" | "captured", 1..) => {
            &[SymbolKind::Piece]
        }
        ("add-partial" | "add-copy-partial", 1..) => &[SymbolKind::Piece, SymbolKind::MoveType],
        ("in-zone?", 1) => &[SymbolKind::Zone],
        ("flag?" | "position-flag?" | "set-flag" | "set-position-flag", 1) => &[SymbolKind::Flag],
        ("set-attribute", 1) => &[SymbolKind::Attribute],
        ("move-type" | "move-priorities", 1..) => &[SymbolKind::MoveType],
        _ => return None,
    })
}
