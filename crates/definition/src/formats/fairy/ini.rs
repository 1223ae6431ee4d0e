//! The lines of an ini file.

use std::sync::Arc;

use zrf_base::diagnostic::{Error, Origin, Result, Span};

/// The values that the program compares with the whole rest of the line, and that differ from what it falls back on.
const EXACT_WORDS: [&str; 5] = ["true", "win", "loss", "draw", "top"];

/// A word or a value, with its place.
#[derive(Clone)]
pub(super) struct Text {
    pub text: String,
    pub span: Span,
}

pub(super) struct Section {
    pub name: Text,
    pub parent: Option<Text>,
    pub options: Vec<(Text, Text)>,
    /// The first line that is none of those.
    pub fault: Option<Error>,
}

impl Text {
    pub fn error(&self, message: impl AsRef<str>) -> Error {
        Error::invalid(message).at(&self.span, "")
    }
}

/// Lines before the first section are passed over, as Fairy-Stockfish does.
pub(super) fn sections(origin: &Arc<Origin>) -> Result<Vec<Section>> {
    let whole = origin.text();
    let text = |part: &str| {
        let (part, start) = (part.trim(), part.trim_start().as_ptr() as usize - whole.as_ptr() as usize);
        Text { text: part.into(), span: Span::new(origin, start..start + part.len()) }
    };
    let mut sections: Vec<Section> = Vec::new();
    for line in
        whole.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with(['#', ';']))
    {
        if let Some(heading) = line.trim_start().strip_prefix('[') {
            if !line.starts_with('[') {
                return Err(text(line).error("Fairy-Stockfish does not see a section that is indented"));
            }
            let (heading, _) = heading
                .split_once(']')
                .ok_or_else(|| text(line).error("the name of a variant must end with `]`"))?;
            let (name, parent) =
                heading.split_once(':').map_or((heading, None), |(name, parent)| (name, Some(parent)));
            let fault = parent.filter(|parent| parent.trim() != *parent).map(|parent| {
                let fault =
                    text(parent).error("Fairy-Stockfish finds no parent with a blank beside its name");
                fault.hint("remove the blank")
            });
            let parent = parent.map(text).filter(|parent| !parent.text.is_empty());
            sections.push(Section { name: text(name), parent, options: Vec::new(), fault });
        } else if let Some(section) = sections.last_mut() {
            match line.split_once('=') {
                Some((_, value)) if let Some(at) = value.find(['#', ';']) => {
                    let fault =
                        text(&value[at..]).error("Fairy-Stockfish takes this for a part of the value");
                    section.fault.get_or_insert(fault.hint("a comment needs a line of its own"));
                }
                Some((key, _)) if key.trim_end_matches(' ') != key.trim() => {
                    let fault = text(key).error("Fairy-Stockfish passes over this option");
                    section.fault.get_or_insert(fault.hint("do not indent it, and put no tab before `=`"));
                }
                Some((_, value)) if value != value.trim_end() && EXACT_WORDS.contains(&value.trim()) => {
                    let fault =
                        text(value).error("Fairy-Stockfish does not know this word with a blank after it");
                    section.fault.get_or_insert(fault.hint("remove the blank at the end of the line"));
                }
                Some((key, value)) => section.options.push((text(key), text(value))),
                None => {
                    _ = section
                        .fault
                        .get_or_insert_with(|| text(line).error("an option is written `name = value`"))
                }
            }
        }
    }
    Ok(sections)
}
