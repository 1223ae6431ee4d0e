//! Go to definition, hover and completion.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use zrf::{
    internals::{
        diagnostic::Origin,
        syntax::{
            Family,
            tokens::{Kind, Token},
        },
    },
    source::Location,
};

use super::{
    completion,
    documents::Documents,
    outline::{Cursor, Symbol, SymbolKind, definitions, list_at, walk},
    positions,
};

const HOVER_LINES: usize = 60;
const HOVER_BYTES: usize = 8_000;
/// The arguments that a call within a macro is shown to inherit.
const INHERITED: usize = 9;

/// A question about one place in one file.
pub(super) struct Query<'q> {
    documents: &'q Documents,
    family: &'q Family,
    file: &'q Location,
    text: &'q str,
    offset: usize,
    cursor: Cursor<'q>,
}

impl<'q> Query<'q> {
    pub fn new(
        documents: &'q Documents,
        family: &'q Family,
        file: &'q Location,
        position: &Value,
    ) -> Option<Self> {
        let text = family.members.iter().find(|(member, _)| member.path() == file.path())?.1.text();
        let offset = positions::offset(text, position)?;
        Some(Self { documents, family, file, text, offset, cursor: Cursor::at(text, offset) })
    }

    pub fn definition(&self) -> Option<Value> {
        let token = self.cursor.token?;
        if token.kind == Kind::Text && self.cursor.lists.last()?.head == "include" {
            let included = self.family.included(self.file, token.text.trim_matches('"'))?;
            return Some(json!([self.documents.place(&included.to_string(), "", 0..0)]));
        }
        let place = |(origin, symbol): (&Origin, Symbol)| {
            self.documents.place(origin.name(), origin.text(), symbol.name.range())
        };
        Some(self.resolve(token).into_iter().map(place).collect())
    }

    pub fn hover(&self, is_markdown: bool) -> Option<Value> {
        let token = self.cursor.token?;
        let (origin, definition) = self.resolve(token).pop()?;
        let written = || origin.text()[list_at(origin.text(), definition.list)].to_owned();
        let (caption, code) = match self.call().filter(|_| definition.kind == SymbolKind::Macro) {
            Some(call) => self
                .family
                .expansion(&call)
                .map_or_else(|_| ("macro", written()), |text| ("expands to", text)),
            None => (definition.kind.described().0, written()),
        };
        let code = code.trim_end();
        let shown: Vec<_> = code[..code.floor_char_boundary(HOVER_BYTES)].lines().take(HOVER_LINES).collect();
        let shown = shown.join("\n");
        let shown = if shown.len() < code.len() { shown + "\n…" } else { shown };
        // No run of backquotes in the text may end the block.
        let fence = "`".repeat(shown.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
        let contents = match is_markdown {
            true => {
                json!({ "kind": "markdown", "value": format!("{caption}\n{fence}zrf\n{shown}\n{fence}") })
            }
            false => json!({ "kind": "plaintext", "value": format!("{caption}\n{shown}") }),
        };
        Some(json!({ "contents": contents, "range": positions::range(self.text, token.range()) }))
    }

    pub fn completion(&self) -> Option<Value> {
        let typed = match self.cursor.token {
            Some(token) if token.kind == Kind::Name => token.range(),
            Some(token) if token.start < self.offset => return None,
            _ => self.offset..self.offset,
        };
        let definitions = self.definitions().into_iter().map(|(_, symbol)| symbol);
        Some(completion::list(self.text, typed, &self.cursor, definitions))
    }

    /// In the order of reading.
    fn definitions(&self) -> Vec<(&'q Origin, Symbol<'q>)> {
        let mut found = Vec::new();
        for ((_, origin), way) in self.family.members.iter().zip(&self.family.ways) {
            let placed =
                |symbol: Symbol<'q>| ([&way[..], &[symbol.name.start]].concat(), (&**origin, symbol));
            found.extend(definitions(origin.text()).into_iter().map(placed));
        }
        found.sort_by(|(one, _), (other, _)| one.cmp(other));
        let macros: BTreeSet<_> = found
            .iter()
            .filter(|(_, (_, symbol))| symbol.kind == SymbolKind::Macro)
            .map(|(_, (_, symbol))| symbol.name.text)
            .collect();
        // Among directions and positions, a call of a macro looks like one of them.
        let is_call = |symbol: &Symbol| {
            matches!(symbol.kind, SymbolKind::Direction | SymbolKind::Position)
                && macros.contains(symbol.name.text)
        };
        found.into_iter().map(|(_, one)| one).filter(|(_, symbol)| !is_call(symbol)).collect()
    }

    /// Of a macro, only the definition that counts.
    fn resolve(&self, token: Token) -> Vec<(&'q Origin, Symbol<'q>)> {
        let named = |name: &str| {
            self.definitions().into_iter().filter(|(_, symbol)| symbol.name.text == name).collect::<Vec<_>>()
        };
        let mut all = named(token.text);
        if let Some(plain) = token.text.strip_prefix("not-").filter(|_| all.is_empty()) {
            all = named(plain);
        }
        let (mut macros, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|(_, symbol)| symbol.kind == SymbolKind::Macro);
        match macros.pop().filter(|_| self.cursor.is_head() || others.is_empty()) {
            Some(last) => vec![last],
            None => others,
        }
    }

    /// The list that starts with the name, with `$n` for what it inherits if it is within a macro.
    fn call(&self) -> Option<String> {
        let list = self.cursor.lists.last().filter(|_| self.cursor.is_head())?;
        let unclosed = self.text[list_at(self.text, list.start)].strip_suffix(')')?;
        let given = walk(unclosed, |_, _| {}).first()?.items - 1;
        let inherits = self.cursor.lists.iter().any(|outer| outer.head == "define");
        let inherited = (given + 1..=INHERITED).filter(|_| inherits).map(|number| format!(" ${number}"));
        Some(format!("{unclosed}{})", inherited.collect::<String>()))
    }
}
