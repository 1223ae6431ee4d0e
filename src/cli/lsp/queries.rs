//! Go to definition, hover and completion.

use std::collections::BTreeSet;

use lsp_types::{CompletionList, Hover, HoverContents, MarkupContent, MarkupKind, Position};
use zrf::{
    source::Location,
    syntax::{IncludeTree, SourceFile, Token, TokenKind},
};

use super::{
    client::Client,
    completion,
    documents::Documents,
    outline::{Cursor, Symbol, SymbolKind, list_at, symbols, walk},
    positions,
};

const HOVER_LINES: usize = 60;
const HOVER_BYTES: usize = 8_000;
/// The arguments that a call within a macro is shown to inherit.
const INHERITED: usize = 9;

/// A request about one position in one file.
pub(super) struct Query<'q> {
    documents: &'q Documents,
    includes: &'q IncludeTree,
    file: &'q Location,
    text: &'q str,
    offset: usize,
    cursor: Cursor<'q>,
}

impl<'q> Query<'q> {
    pub fn new(
        documents: &'q Documents,
        includes: &'q IncludeTree,
        file: &'q Location,
        position: Position,
    ) -> Option<Self> {
        let text = includes.files().iter().find(|member| member.location.path() == file.path())?.text();
        let offset = positions::offset(text, position);
        Some(Self { documents, includes, file, text, offset, cursor: Cursor::at(text, offset) })
    }

    pub fn definition(&self) -> Option<Vec<lsp_types::Location>> {
        let token = self.cursor.token?;
        if token.kind == TokenKind::Text && self.cursor.lists.last()?.head == "include" {
            let included = self.includes.resolve_include(self.file, token.text.trim_matches('"'))?;
            return Some(vec![self.documents.lsp_location(&included.to_string(), "", 0..0)?]);
        }
        let location = |(file, symbol): (&SourceFile, Symbol)| {
            self.documents.lsp_location(file.name(), file.text(), symbol.name.range())
        };
        Some(self.resolve(token).into_iter().filter_map(location).collect())
    }

    pub fn hover(&self, client: Client) -> Option<Hover> {
        let token = self.cursor.token?;
        let (file, definition) = self.resolve(token).pop()?;
        let written = || file.text()[list_at(file.text(), definition.list)].to_owned();
        let (caption, code) = match self.call().filter(|_| definition.kind == SymbolKind::Macro) {
            Some(call) => self
                .includes
                .expand_call(&call)
                .map_or_else(|_| ("macro", written()), |text| ("expands to", text)),
            None => (definition.kind.name(), written()),
        };
        let code = code.trim_end();
        let shown: Vec<_> = code[..code.floor_char_boundary(HOVER_BYTES)].lines().take(HOVER_LINES).collect();
        let shown = shown.join("\n");
        let shown = if shown.len() < code.len() { shown + "\n…" } else { shown };
        let contents = if client.prefers_markdown {
            MarkupContent { kind: MarkupKind::Markdown, value: format!("{caption}\n{}", code_block(&shown)) }
        } else {
            MarkupContent { kind: MarkupKind::PlainText, value: format!("{caption}\n{shown}") }
        };
        Some(Hover {
            contents: HoverContents::Markup(contents),
            range: Some(positions::range(self.text, token.range())),
        })
    }

    pub fn completion(&self) -> Option<CompletionList> {
        let typed = match self.cursor.token {
            Some(token) if token.kind == TokenKind::Name => token.range(),
            Some(token) if token.start < self.offset => return None,
            _ => self.offset..self.offset,
        };
        let symbols = self.symbols().into_iter().map(|(_, symbol)| symbol);
        Some(completion::list(self.text, typed, &self.cursor, symbols))
    }

    /// The symbols of all the files, in the order in which the parser reads them.
    fn symbols(&self) -> Vec<(&'q SourceFile, Symbol<'q>)> {
        let files = self.includes.files().iter();
        let mut found: Vec<_> = files
            .flat_map(|file| symbols(file.text()).into_iter().map(move |symbol| (file, symbol)))
            .collect();
        found.sort_by_cached_key(|(file, symbol)| [&file.include_offsets[..], &[symbol.name.start]].concat());
        let macros: BTreeSet<_> = found
            .iter()
            .filter(|(_, symbol)| symbol.kind == SymbolKind::Macro)
            .map(|(_, symbol)| symbol.name.text)
            .collect();
        // Among directions and positions, a call of a macro looks like one of them.
        found.retain(|(_, symbol)| {
            !matches!(symbol.kind, SymbolKind::Direction | SymbolKind::Position)
                || !macros.contains(symbol.name.text)
        });
        found
    }

    /// The definitions of a name. Of a macro only the last one counts.
    fn resolve(&self, token: Token) -> Vec<(&'q SourceFile, Symbol<'q>)> {
        let named = |name: &str| {
            self.symbols().into_iter().filter(|(_, symbol)| symbol.name.text == name).collect::<Vec<_>>()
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

/// Fenced by more backquotes than any run in the code, so that the code cannot end the block.
fn code_block(code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}zrf\n{code}\n{fence}")
}
