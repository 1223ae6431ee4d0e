//! The formatter behind `zrf fmt`. It keeps the author's line breaks, and changes only white space.

use zrf_base::{
    diagnostic::{Origin, Result},
    limits,
    source::tidy,
};

use crate::{
    balance,
    tokens::{DIRECTIVE, Token, TokenKind, is_space, tokens},
};

const MAX_WIDTH: usize = 120;
const INDENT: usize = 2;
/// Beyond this, deeper lists are indented no further.
const MAX_INDENT: usize = 80;

/// Formats ZRF text as `zrf fmt` does. `name` stands for the file in an error.
///
/// It fails only if parentheses or quotes are unbalanced, or the text is beyond the size limits.
pub fn format_source(name: &str, text: &str) -> Result<String> {
    let origin = Origin::file(name.into(), tidy(text));
    balance::check(&origin, &mut { limits::WRITTEN_ITEMS })?;
    Ok(lay_out(text))
}

/// Formats text that is known to be balanced.
pub(crate) fn lay_out(text: &str) -> String {
    let tokens: Vec<_> = tokens(text).collect();
    let mut formatter = Formatter {
        shapes: shapes(&tokens),
        is_under_directive: directive_lines(&tokens),
        tokens: &tokens,
        lines: Vec::new(),
        open: Vec::new(),
    };
    (0..tokens.len()).for_each(|index| formatter.write_token(index));
    render(&formatter.lines, line_ending(text))
}

/// The measurements of an item that decide where lines break.
#[derive(Clone, Copy, Default)]
struct Shape {
    /// Its width in columns, if it is written on one line.
    width: Option<usize>,
    /// Levels of lists.
    depth: usize,
    /// Whether the list around it ends with it.
    is_last: bool,
}

/// A shape for each token that starts an item.
fn shapes(tokens: &[Token]) -> Vec<Shape> {
    let mut shapes = vec![Shape::default(); tokens.len()];
    // Each open list, and its latest item.
    let mut open: Vec<(usize, Option<usize>)> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if let Some(&(list, _)) = open.last().filter(|_| token.line_breaks_before() > 0) {
            shapes[list].width = None;
        }
        let item = match token.kind {
            TokenKind::Comment => continue,
            TokenKind::Open => {
                shapes[index] = Shape { width: Some(2), depth: 1, is_last: false };
                open.push((index, None));
                continue;
            }
            TokenKind::Close => {
                let Some((list, last)) = open.pop() else { continue };
                last.into_iter().for_each(|last| shapes[last].is_last = true);
                list
            }
            TokenKind::Name | TokenKind::Text => {
                shapes[index].width =
                    (!token.text.contains(['\n', '\r'])).then(|| token.text.chars().count());
                index
            }
        };
        if let Some((list, latest)) = open.last_mut() {
            let (Shape { width, depth, .. }, outer) = (shapes[item], &mut shapes[*list]);
            let space = usize::from(latest.replace(item).is_some());
            outer.width = outer.width.zip(width).map(|(outer, inner)| outer + space + inner);
            outer.depth = outer.depth.max(depth + 1);
        }
    }
    shapes
}

/// For each token, whether a directive applies to its line. Such a line must not be broken.
fn directive_lines(tokens: &[Token]) -> Vec<bool> {
    let (mut flags, mut follows_directive) = (Vec::new(), false);
    for line in tokens.chunk_by(|_, next| next.line_breaks_before() == 0) {
        let has_directive =
            line.iter().any(|token| token.kind == TokenKind::Comment && token.text.contains(DIRECTIVE));
        flags.extend(line.iter().map(|_| has_directive || follows_directive));
        follows_directive = line[0].kind == TokenKind::Comment && (has_directive || follows_directive);
    }
    flags
}

#[derive(Default)]
struct Line<'t> {
    indent: usize,
    code: String,
    /// The column after the code, which a line break inside a string resets.
    end: usize,
    comment: Option<&'t str>,
}

struct OpenList<'t> {
    head: &'t str,
    line: usize,
    /// The indentation of the lines that start inside it.
    indent: usize,
    items: usize,
    /// It was written on one line that is too long, so each list in it gets a line of its own.
    is_exploded: bool,
}

struct Formatter<'t> {
    tokens: &'t [Token<'t>],
    shapes: Vec<Shape>,
    is_under_directive: Vec<bool>,
    lines: Vec<Line<'t>>,
    open: Vec<OpenList<'t>>,
}

impl<'t> Formatter<'t> {
    fn write_token(&mut self, index: usize) {
        let token = &self.tokens[index];
        let follows_open = index > 0 && self.tokens[index - 1].kind == TokenKind::Open;
        if token.line_breaks_before() > 1 && index > 0 && !follows_open && token.kind != TokenKind::Close {
            self.lines.push(Line::default());
        }
        if index == 0
            || token.line_breaks_before() > 0
            || !self.is_under_directive[index] && self.needs_line_break(index)
        {
            let indent = self.indent_of(token);
            self.lines.push(Line { indent, end: indent, ..Line::default() });
        }
        let number = self.lines.len() - 1;
        let line = &mut self.lines[number];
        if token.kind == TokenKind::Comment {
            line.comment = Some(token.text.trim_end_matches(is_space));
            return;
        }
        if !line.code.is_empty() && !follows_open && token.kind != TokenKind::Close {
            line.append(" ");
        }
        let (indent, column) = (line.indent, line.end);
        line.append(token.text);
        if token.kind == TokenKind::Close {
            self.open.pop();
            return;
        }
        if let Some(list) = self.open.last_mut() {
            list.head = if list.items == 0 { token.text } else { list.head };
            list.items += 1;
        }
        if token.kind == TokenKind::Open {
            let Shape { width, depth, is_last } = self.shapes[index];
            let indent = match self.open.last().filter(|outer| outer.line == number) {
                // As the block in `(define name (`, so that a body is indented once.
                Some(outer) if is_last => outer.indent,
                Some(outer) => outer.indent + INDENT,
                None => self.open.last().map_or(indent, |outer| outer.indent) + INDENT,
            };
            let is_exploded = depth > 2 && width.is_some_and(|width| column + width > MAX_WIDTH);
            self.open.push(OpenList {
                head: "",
                line: number,
                indent: indent.min(MAX_INDENT),
                items: 0,
                is_exploded,
            });
        }
    }

    /// Whether a token starts a line although the author did not put it so.
    fn needs_line_break(&self, index: usize) -> bool {
        let (token, shape) = (&self.tokens[index], self.shapes[index]);
        let Some(line) = self.lines.last() else { return false };
        let Some(list) = self.open.last() else { return token.kind == TokenKind::Open };
        let is_first_argument = list.items == 1 && matches!(list.head, "if" | "while" | "define");
        if list.items == 0 || is_first_argument || !matches!(token.kind, TokenKind::Open | TokenKind::Name) {
            return false;
        }
        let follows_list = self.tokens[index - 1].kind == TokenKind::Close;
        let stands_alone = token.kind == TokenKind::Open || follows_list || token.text == "else";
        list.is_exploded && stands_alone || shape.width.is_some_and(|width| line.end + 1 + width > MAX_WIDTH)
    }

    fn indent_of(&self, first: &Token) -> usize {
        self.open.last().map_or(0, |list| {
            let is_outdented = first.kind == TokenKind::Close || first.text == "else" && list.head == "if";
            list.indent - if is_outdented { INDENT } else { 0 }
        })
    }
}

impl Line<'_> {
    fn append(&mut self, text: &str) {
        self.code.push_str(text);
        self.end = match text.rsplit_once(['\n', '\r']) {
            Some((_, last_line)) => last_line.chars().count(),
            None => self.end + text.chars().count(),
        };
    }

    fn has_trailing_comment(&self) -> bool {
        self.comment.is_some() && !self.code.is_empty()
    }
}

/// The lines as text, with the comments after neighbouring lines of code in one column.
fn render(lines: &[Line], line_ending: &str) -> String {
    let mut text = String::new();
    for run in lines.chunk_by(|above, below| above.has_trailing_comment() && below.has_trailing_comment()) {
        let column = run.iter().map(|line| line.end).max().unwrap_or(0) + INDENT;
        for line in run {
            let padding = if line.has_trailing_comment() { (column - line.end).min(MAX_WIDTH) } else { 0 };
            let comment = line.comment.unwrap_or_default();
            text.extend([&" ".repeat(line.indent), &line.code, &" ".repeat(padding), comment, line_ending]);
        }
    }
    text
}

/// The commonest line ending between tokens. Those inside strings are never changed.
fn line_ending(text: &str) -> &'static str {
    let end = tokens(text).last().map_or(0, |last| last.range().end);
    let gaps = tokens(text).map(|token| token.gap).chain([&text[end..]]);
    let count = |mark: &str| gaps.clone().map(|gap| gap.matches(mark).count()).sum::<usize>();
    let both = count("\r\n");
    let counts = [(count("\r") - both, "\r"), (both, "\r\n"), (count("\n") - both, "\n")];
    counts.into_iter().max_by_key(|&(count, _)| count).map_or("\n", |(_, mark)| mark)
}
