//! Splits an ini file into sections and options, and rejects the lines that Fairy-Stockfish would silently misread.

use std::sync::Arc;

use zrf_base::diagnostic::{Error, Origin, Result, Span};

const COMMENT_MARKERS: [char; 2] = ['#', ';'];
/// The values that the program compares with the whole rest of the line, and that differ from what it falls back on.
const EXACT_WORDS: &str = "true win loss draw reversi ataxx quadwrangle snort anyside top arrow duck edge past static \
    janggi unweighted whitedrawodds blackdrawodds makruk cambodian asean axf";

/// A name, a key or a value, without the white space around it.
#[derive(Clone)]
pub(super) struct Token {
    pub text: String,
    pub span: Span,
}

/// A line `key = value`.
pub(super) struct Assignment {
    pub key: Token,
    pub value: Token,
}

/// A heading `[name:parent]` and the lines under it.
pub(super) struct Section {
    pub name: Token,
    pub parent: Option<Token>,
    pub assignments: Vec<Assignment>,
    /// For the first faulty line. It does not affect the other sections, unless they inherit from this one.
    pub error: Option<Error>,
}

impl Token {
    /// `part` is a slice of the origin's text.
    fn new(origin: &Arc<Origin>, part: &str) -> Self {
        let start = part.trim_start().as_ptr().addr() - origin.text().as_ptr().addr();
        let text = part.trim();
        Self { text: text.into(), span: Span::new(origin, start..start + text.len()) }
    }

    pub fn error(&self, message: impl AsRef<str>) -> Error {
        Error::invalid(message).at(&self.span, "")
    }
}

impl Section {
    /// The assignments that count, which are those with a value.
    pub fn options(&self) -> impl DoubleEndedIterator<Item = &Assignment> {
        self.assignments.iter().filter(|assignment| !assignment.value.text.is_empty())
    }

    /// The last option with this key.
    pub fn option(&self, key: &str) -> Option<&Assignment> {
        self.options().rfind(|assignment| assignment.key.text == key)
    }
}

/// Lines before the first section are skipped, as Fairy-Stockfish skips them.
pub(super) fn sections(origin: &Arc<Origin>) -> Result<Vec<Section>> {
    let mut sections: Vec<Section> = Vec::new();
    for line in origin.text().lines() {
        let content = line.trim_start();
        if content.starts_with('[') {
            sections.push(heading(origin, line)?);
        } else if let Some(section) = sections.last_mut()
            && !content.is_empty()
            && !content.starts_with(COMMENT_MARKERS)
        {
            match assignment(origin, line) {
                Ok(assignment) => section.assignments.push(assignment),
                Err(error) => _ = section.error.get_or_insert(error),
            }
        }
    }
    Ok(sections)
}

fn heading(origin: &Arc<Origin>, line: &str) -> Result<Section> {
    let token = |part| Token::new(origin, part);
    let Some(rest) = line.strip_prefix('[') else {
        return Err(token(line).error("Fairy-Stockfish does not see a section that is indented"));
    };
    let Some((names, _)) = rest.split_once(']') else {
        return Err(token(line).error("the name of a variant must end with `]`"));
    };
    let (name, parent) = names.split_once(':').map_or((names, None), |(name, parent)| (name, Some(parent)));
    let error = parent.filter(|parent| parent.trim() != *parent).map(|parent| {
        token(parent)
            .error("Fairy-Stockfish finds no parent with a blank beside its name")
            .hint("remove the blank")
    });
    let parent = parent.map(token).filter(|parent| !parent.text.is_empty());
    Ok(Section { name: token(name), parent, assignments: Vec::new(), error })
}

fn assignment(origin: &Arc<Origin>, line: &str) -> Result<Assignment> {
    let token = |part| Token::new(origin, part);
    let Some((key, value)) = line.split_once('=') else {
        return Err(token(line).error("an option is written `name = value`"));
    };
    if let Some(comment) = value.find(COMMENT_MARKERS) {
        let error = token(&value[comment..]).error("Fairy-Stockfish takes this for a part of the value");
        return Err(error.hint("a comment needs a line of its own"));
    }
    if key.trim_end_matches(' ') != key.trim() {
        let error = token(key).error("Fairy-Stockfish passes over this option");
        return Err(error.hint("do not indent it, and put no tab before `=`"));
    }
    if value != value.trim_end() && EXACT_WORDS.split(' ').any(|word| word == value.trim()) {
        let error = token(value).error("Fairy-Stockfish does not know this word with a blank after it");
        return Err(error.hint("remove the blank at the end of the line"));
    }
    Ok(Assignment { key: token(key), value: token(value) })
}
