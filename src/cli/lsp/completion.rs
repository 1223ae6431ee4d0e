//! Completion: the keywords and names that fit at the cursor.

use std::{collections::BTreeMap, ops::Range};

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, TextEdit};
use zrf::syntax::keywords_in;

use super::{
    outline::{Cursor, Symbol, SymbolKind},
    positions,
};

/// `typed` is the part of `text` that a choice replaces.
pub(super) fn list<'t>(
    text: &str,
    typed: Range<usize>,
    cursor: &Cursor,
    symbols: impl Iterator<Item = Symbol<'t>>,
) -> CompletionList {
    let wanted = kinds_for(cursor);
    // A keyword has no kind of symbol.
    let mut words: BTreeMap<String, Option<SymbolKind>> = BTreeMap::new();
    if wanted.is_none() {
        for keyword in keywords_in(cursor.lists.iter().rev().map(|list| list.head)) {
            if keyword.ends_with('?') {
                words.insert(format!("not-{keyword}"), None);
            }
            words.insert(keyword.into(), None);
        }
    }
    for Symbol { name, kind, .. } in symbols {
        // The same slice of the same text, and not merely an equal word.
        let is_being_typed = cursor.token.is_some_and(|token| std::ptr::eq(token.text, name.text));
        let fits =
            wanted.map_or(kind != SymbolKind::Macro || cursor.is_head(), |kinds| kinds.contains(&kind));
        if fits && !is_being_typed {
            words.insert(name.text.into(), Some(kind));
        }
    }
    // Some editors match only what follows the last hyphen, and would offer `friend?` for `not-fr`.
    let stem = text[typed.clone()].trim_end_matches(|c| c != '-');
    words.retain(|word, _| word.starts_with(stem));
    let range = positions::range(text, typed);
    let items = words.into_iter().map(|(word, kind)| CompletionItem {
        kind: Some(kind.map_or(CompletionItemKind::KEYWORD, item_kind)),
        detail: Some(kind.map_or("keyword", SymbolKind::name).into()),
        text_edit: Some(TextEdit::new(range, word.clone()).into()),
        label: word,
        ..CompletionItem::default()
    });
    CompletionList { is_incomplete: true, items: items.collect() }
}

/// The nearest of the kinds that every editor knows.
fn item_kind(kind: SymbolKind) -> CompletionItemKind {
    match kind {
        SymbolKind::Macro => CompletionItemKind::FUNCTION,
        SymbolKind::Piece => CompletionItemKind::CLASS,
        SymbolKind::Player => CompletionItemKind::MODULE,
        SymbolKind::Direction => CompletionItemKind::UNIT,
        SymbolKind::Position => CompletionItemKind::VALUE,
        SymbolKind::Zone => CompletionItemKind::ENUM,
        SymbolKind::Attribute => CompletionItemKind::PROPERTY,
        SymbolKind::MoveType => CompletionItemKind::INTERFACE,
        SymbolKind::Flag => CompletionItemKind::VARIABLE,
    }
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
