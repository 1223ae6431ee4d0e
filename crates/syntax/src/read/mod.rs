//! From an expanded tree to the typed AST. This is where keywords get their meaning.

mod board;
mod code;
mod condition;
mod form;
mod game;
mod goal;
mod piece;

pub(crate) use code::INSTRUCTION_KEYWORDS;
pub(crate) use condition::CONDITION_KEYWORDS;
pub(crate) use game::SECTION_KEYWORDS;

use zrf_base::diagnostic::{Error, Errors, Result, did_you_mean, shortened};

use self::form::Form;
use crate::{ast::Sound, macros::Macros, node::Node};

pub(super) const TOP_LEVEL_KEYWORDS: [&str; 6] =
    ["game", "variant", "define", "include", "version", "translate"];

/// The keywords that can stand in a list. `heads` are the first names of it and of those around it, innermost first.
pub fn keywords_in<'h>(mut heads: impl Iterator<Item = &'h str>) -> Vec<&'static str> {
    let code = || [INSTRUCTION_KEYWORDS, CONDITION_KEYWORDS, &["else", "move-type"]].concat();
    let keywords = heads.find_map(|head| {
        Some(match head {
            "game" | "variant" => {
                SECTION_KEYWORDS.iter().copied().chain(Sound::ALL.map(Sound::keyword)).collect()
            }
            "piece" => piece::PIECE_KEYWORDS.into(),
            "board" => board::BOARD_KEYWORDS.into(),
            "grid" => vec!["start-rectangle", "dimensions", "directions"],
            "zone" => vec!["name", "players", "positions"],
            "board-setup" => vec!["off"],
            "turn-order" => vec!["repeat"],
            "option" | "attribute" => vec!["true", "false"],
            "moves" | "drops" | "define" => code(),
            _ if head.ends_with("-condition") => [goal::GOAL_KEYWORDS, &["opponent", "any-owner"]].concat(),
            _ => return None,
        })
    });
    keywords.unwrap_or(TOP_LEVEL_KEYWORDS.into())
}

/// Reads a tree, going on past an invalid item so as to find the next.
pub(super) struct Reader<'m> {
    /// A misspelt macro looks like an unknown keyword, so its name is suggested too.
    macros: &'m Macros,
    errors: Errors,
}

impl<'m> Reader<'m> {
    pub fn run<T>(macros: &'m Macros, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut reader = Self { macros, errors: Errors::default() };
        let value = read(&mut reader);
        if let Err(error) = &value {
            reader.errors.push(error.clone());
        }
        reader.errors.finish().and(value)
    }

    /// Reads each node but the empty lists, keeping the errors for later.
    fn read_each<'n, T>(
        &mut self,
        nodes: &'n [Node],
        mut read: impl FnMut(&mut Self, &'n Node) -> Result<T>,
    ) -> Vec<T> {
        let mut values = Vec::with_capacity(nodes.len());
        for node in nodes.iter().filter(|node| !node.items().is_some_and(<[_]>::is_empty)) {
            if self.errors.is_full() {
                break;
            }
            let value = read(self, node);
            values.extend(self.errors.keep(value));
        }
        values
    }

    /// The error for an unknown keyword.
    fn unknown(&self, what: &str, form: &Form, keywords: &[&str]) -> Error {
        let hint = did_you_mean(form.keyword(), keywords.iter().copied().chain(self.macros.names()));
        Error::invalid(format!("unknown {what} `{}`", shortened(form.keyword())))
            .at(form.head.span(), "neither a keyword here nor a macro")
            .advice(hint)
    }
}
