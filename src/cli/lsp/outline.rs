//! The symbols that a text defines, and the lists around the cursor. Both come from tokens alone, so they work on
//! text that does not parse.

use std::ops::Range;

use zrf::{
    limits,
    syntax::{Token, TokenKind, tokens},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SymbolKind {
    Macro,
    Piece,
    Player,
    Direction,
    Position,
    Zone,
    Attribute,
    MoveType,
    Flag,
}

impl SymbolKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Macro => "macro",
            Self::Piece => "piece",
            Self::Player => "player",
            Self::Direction => "direction",
            Self::Position => "position",
            Self::Zone => "zone",
            Self::Attribute => "attribute",
            Self::MoveType => "move type",
            Self::Flag => "flag",
        }
    }
}

pub(super) struct Symbol<'t> {
    pub name: Token<'t>,
    pub kind: SymbolKind,
    /// Where the list that defines it opens.
    pub list: usize,
}

#[derive(Clone, Copy)]
pub(super) struct List<'t> {
    pub start: usize,
    pub head: &'t str,
    pub items: usize,
}

/// Gives `visit` each token with the lists that are open before it, outermost first, and returns those never closed.
pub(super) fn walk<'t>(text: &'t str, mut visit: impl FnMut(Token<'t>, &[List<'t>])) -> Vec<List<'t>> {
    let mut open: Vec<List> = Vec::new();
    for token in tokens(text) {
        visit(token, &open);
        match (token.kind, open.last_mut()) {
            (TokenKind::Close, _) => _ = open.pop(),
            (TokenKind::Comment, _) | (_, None) => {}
            (_, Some(list)) => {
                list.head = if list.items == 0 { token.text } else { list.head };
                list.items += 1;
            }
        }
        if token.kind == TokenKind::Open && open.len() < limits::NESTING {
            open.push(List { start: token.start, head: "", items: 0 });
        }
    }
    open
}

pub(super) fn symbols(text: &str) -> Vec<Symbol<'_>> {
    let mut found = Vec::new();
    walk(text, |name, open| {
        let Some((list, outer)) =
            open.split_last().filter(|_| name.kind == TokenKind::Name && !name.text.contains('$'))
        else {
            return;
        };
        let kind = match (outer.last().map_or("", |parent| parent.head), list.head, list.items) {
            (_, "define", 1) => SymbolKind::Macro,
            ("zone", "name", 1) => SymbolKind::Zone,
            (_, "name", 1) => SymbolKind::Piece,
            (parent, "players", 1..) if parent != "zone" => SymbolKind::Player,
            ("directions", _, 0) | (_, "links", 1) => SymbolKind::Direction,
            ("positions", _, 0) if outer.iter().all(|list| list.head != "zone") => SymbolKind::Position,
            ("board", "dummy", 1..) => SymbolKind::Position,
            (_, "attribute", 1) => SymbolKind::Attribute,
            (_, "move-type", 1) => SymbolKind::MoveType,
            (_, "set-flag" | "set-position-flag", 1) => SymbolKind::Flag,
            _ => return,
        };
        let whole =
            outer.last().filter(|parent| matches!((parent.head, list.head), ("piece" | "zone", "name")));
        found.push(Symbol { name, kind, list: whole.unwrap_or(list).start });
    });
    found
}

/// A place in a text.
pub(super) struct Cursor<'t> {
    /// The name, string or comment that it is in, or at an end of.
    pub token: Option<Token<'t>>,
    /// The lists around it, outermost first, with the items that come before it.
    pub lists: Vec<List<'t>>,
}

impl<'t> Cursor<'t> {
    pub fn at(text: &'t str, offset: usize) -> Self {
        let (mut cursor, mut is_settled) = (Self { token: None, lists: Vec::new() }, false);
        let mut visit = |token: Token<'t>, open: &[List<'t>]| {
            let is_word = !matches!(token.kind, TokenKind::Open | TokenKind::Close);
            let touches = is_word && (token.start..=token.range().end).contains(&offset);
            if !is_settled && (touches || token.start >= offset) {
                (cursor.token, cursor.lists, is_settled) = (touches.then_some(token), open.to_vec(), true);
            }
        };
        let still_open = walk(text, &mut visit);
        visit(Token { kind: TokenKind::Close, start: text.len(), text: "", gap: "" }, &still_open);
        cursor
    }

    /// Whether it is the first item of a list, where a macro's name stands.
    pub fn is_head(&self) -> bool {
        self.lists.last().is_some_and(|list| list.items == 0)
    }
}

/// The list that opens at `start`, as far as it goes.
pub(super) fn list_at(text: &str, start: usize) -> Range<usize> {
    let mut depth = 0;
    let closing = tokens(&text[start..]).find(|token| {
        depth += i64::from(token.kind == TokenKind::Open) - i64::from(token.kind == TokenKind::Close);
        depth == 0
    });
    start..closing.map_or(text.len(), |closing| start + closing.range().end)
}
