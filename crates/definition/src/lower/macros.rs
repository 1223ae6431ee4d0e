//! Blocks that differ only in their directions and squares become calls of one macro.

use indexmap::IndexMap;

use super::{text::filled, vocabulary::Vocabulary};

/// Stands before a word of a block that is to be an argument.
pub(super) const ARGUMENT: char = '§';

pub(super) struct Block {
    /// What its macro should be called.
    pub name: String,
    pub code: String,
}

/// Each body with its name.
#[derive(Default)]
pub(super) struct Macros(IndexMap<String, String>);

impl Macros {
    pub fn call(&mut self, block: Block, words: &mut Vocabulary) -> String {
        let mut parts = block.code.split(ARGUMENT);
        let (mut body, mut arguments) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
        for part in parts {
            let (word, rest) = part.split_at(part.find([' ', ')']).unwrap_or(part.len()));
            let known = arguments.iter().position(|&known| known == word);
            arguments.extend(known.is_none().then_some(word));
            body += &format!("${}{rest}", known.map_or(arguments.len(), |known| known + 1));
        }
        let name = self.0.entry(body).or_insert_with(|| words.fresh(&block.name));
        format!("({})", [name.as_str()].into_iter().chain(arguments).collect::<Vec<_>>().join(" "))
    }

    pub fn text(&self) -> String {
        let define = |(body, name): (&String, &String)| {
            let line = filled(0, &format!("(define {name} ({body}))"));
            match line.contains('\n') {
                true => format!("(define {name} (\n{}))\n\n", filled(2, body).replace("\n  ", "\n")),
                false => line + "\n\n",
            }
        };
        self.0.iter().map(define).collect()
    }
}
