//! The layout that `zrf fmt` gives a file. The author's lines are kept, and only white space changes.

use zrf_base::{
    diagnostic::{Origin, Result},
    limits,
    source::tidy,
};

use super::{
    balance,
    tokens::{DIRECTIVE, Kind, Token, is_space, tokens},
};

const WIDTH: usize = 120;
const STEP: usize = 2;
/// Beyond this, deeper lists are indented no further.
const DEEPEST_INDENT: usize = 80;

/// `text`, as it is in the file called `name`, laid out. Its parentheses and quotes must be in pairs.
pub fn formatted(name: &str, text: &str) -> Result<String> {
    let origin = Origin::file(name.into(), tidy(text));
    balance::check(&origin, &mut { limits::WRITTEN_ITEMS })?;
    let tokens: Vec<_> = tokens(text).collect();
    let mut page = Page {
        shapes: shapes(&tokens),
        is_pinned: pinned(&tokens),
        tokens: &tokens,
        lines: Vec::new(),
        open: Vec::new(),
    };
    (0..tokens.len()).for_each(|index| page.put(index));
    Ok(joined(&page.lines, line_end(text)))
}

/// What an item looks like from outside.
#[derive(Clone, Copy, Default)]
struct Shape {
    /// Its columns, if it is written on one line.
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
            Kind::Comment => continue,
            Kind::Open => {
                shapes[index] = Shape { width: Some(2), depth: 1, is_last: false };
                open.push((index, None));
                continue;
            }
            Kind::Close => {
                let Some((list, last)) = open.pop() else { continue };
                last.into_iter().for_each(|last| shapes[last].is_last = true);
                list
            }
            Kind::Name | Kind::Text => {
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

/// For each token, whether a directive speaks of its line, which must then stay whole.
fn pinned(tokens: &[Token]) -> Vec<bool> {
    let (mut pinned, mut is_announced) = (Vec::new(), false);
    for line in tokens.chunk_by(|_, next| next.line_breaks_before() == 0) {
        let has_directive =
            line.iter().any(|token| token.kind == Kind::Comment && token.text.contains(DIRECTIVE));
        pinned.extend(line.iter().map(|_| has_directive || is_announced));
        is_announced = line[0].kind == Kind::Comment && (has_directive || is_announced);
    }
    pinned
}

#[derive(Default)]
struct Line<'t> {
    indent: usize,
    code: String,
    /// The column after the code. A string may have started it anew.
    end: usize,
    comment: Option<&'t str>,
}

struct List<'t> {
    head: &'t str,
    line: usize,
    /// Of the lines that start inside it.
    indent: usize,
    items: usize,
    /// It was one line, too long, and each list in it gets a line of its own.
    is_unfolded: bool,
}

struct Page<'t> {
    tokens: &'t [Token<'t>],
    shapes: Vec<Shape>,
    is_pinned: Vec<bool>,
    lines: Vec<Line<'t>>,
    open: Vec<List<'t>>,
}

impl<'t> Page<'t> {
    fn put(&mut self, index: usize) {
        let token = &self.tokens[index];
        let follows_open = index > 0 && self.tokens[index - 1].kind == Kind::Open;
        if token.line_breaks_before() > 1 && index > 0 && !follows_open && token.kind != Kind::Close {
            self.lines.push(Line::default());
        }
        if index == 0
            || token.line_breaks_before() > 0
            || !self.is_pinned[index] && self.must_move_down(index)
        {
            let indent = self.indent_of(token);
            self.lines.push(Line { indent, end: indent, ..Line::default() });
        }
        let number = self.lines.len() - 1;
        let line = &mut self.lines[number];
        if token.kind == Kind::Comment {
            line.comment = Some(token.text.trim_end_matches(is_space));
            return;
        }
        if !line.code.is_empty() && !follows_open && token.kind != Kind::Close {
            line.append(" ");
        }
        let (indent, column) = (line.indent, line.end);
        line.append(token.text);
        if token.kind == Kind::Close {
            self.open.pop();
            return;
        }
        if let Some(list) = self.open.last_mut() {
            list.head = if list.items == 0 { token.text } else { list.head };
            list.items += 1;
        }
        if token.kind == Kind::Open {
            let Shape { width, depth, is_last } = self.shapes[index];
            let indent = match self.open.last().filter(|outer| outer.line == number) {
                // As the block in `(define name (`, so that a body is indented once.
                Some(outer) if is_last => outer.indent,
                Some(outer) => outer.indent + STEP,
                None => self.open.last().map_or(indent, |outer| outer.indent) + STEP,
            };
            let is_unfolded = depth > 2 && width.is_some_and(|width| column + width > WIDTH);
            self.open.push(List {
                head: "",
                line: number,
                indent: indent.min(DEEPEST_INDENT),
                items: 0,
                is_unfolded,
            });
        }
    }

    /// Whether a token starts a line although the author did not put it so.
    fn must_move_down(&self, index: usize) -> bool {
        let (token, shape) = (&self.tokens[index], self.shapes[index]);
        let Some(line) = self.lines.last() else { return false };
        let Some(list) = self.open.last() else { return token.kind == Kind::Open };
        let is_subject = list.items == 1 && matches!(list.head, "if" | "while" | "define");
        if list.items == 0 || is_subject || !matches!(token.kind, Kind::Open | Kind::Name) {
            return false;
        }
        let follows_list = self.tokens[index - 1].kind == Kind::Close;
        let stands_alone = token.kind == Kind::Open || follows_list || token.text == "else";
        list.is_unfolded && stands_alone || shape.width.is_some_and(|width| line.end + 1 + width > WIDTH)
    }

    fn indent_of(&self, first: &Token) -> usize {
        self.open.last().map_or(0, |list| {
            let stands_out = first.kind == Kind::Close || first.text == "else" && list.head == "if";
            list.indent - if stands_out { STEP } else { 0 }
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

    fn has_remark(&self) -> bool {
        self.comment.is_some() && !self.code.is_empty()
    }
}

/// The lines as text, with the comments after neighbouring lines of code in one column.
fn joined(lines: &[Line], line_end: &str) -> String {
    let mut text = String::new();
    for run in lines.chunk_by(|above, below| above.has_remark() && below.has_remark()) {
        let column = run.iter().map(|line| line.end).max().unwrap_or(0) + STEP;
        for line in run {
            let padding = if line.has_remark() { (column - line.end).min(WIDTH) } else { 0 };
            let comment = line.comment.unwrap_or_default();
            text.extend([&" ".repeat(line.indent), &line.code, &" ".repeat(padding), comment, line_end]);
        }
    }
    text
}

/// The commonest between tokens. Those in strings stay as they are.
fn line_end(text: &str) -> &'static str {
    let end = tokens(text).last().map_or(0, |last| last.range().end);
    let gaps = tokens(text).map(|token| token.gap).chain([&text[end..]]);
    let count = |mark: &str| gaps.clone().map(|gap| gap.matches(mark).count()).sum::<usize>();
    let both = count("\r\n");
    let counts = [(count("\r") - both, "\r"), (both, "\r\n"), (count("\n") - both, "\n")];
    counts.into_iter().max_by_key(|&(count, _)| count).map_or("\n", |(_, mark)| mark)
}
