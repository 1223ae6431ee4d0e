//! Splits a string of a condition into words, and keeps their places for errors.

use std::collections::VecDeque;

use zrf_base::diagnostic::{Error, Result, Span, shortened};

use super::super::{Reader, span_in_string};
use crate::Zone;

/// These make words of their own even without spaces around them. No name can have one.
const SIGN_CHARACTERS: [char; 5] = ['<', '>', '=', '!', '*'];

/// The words of a string that have not been read yet. Each is a slice of the string.
pub(super) struct Words<'t> {
    text: &'t str,
    span: &'t Span,
    rest: VecDeque<&'t str>,
}

impl<'t> Words<'t> {
    pub fn new(text: &'t str, span: &'t Span) -> Self {
        let mut rest = VecDeque::new();
        for mut chunk in text.split_whitespace() {
            while !chunk.is_empty() {
                let is_sign = chunk.starts_with(SIGN_CHARACTERS);
                let end = chunk.find(|c| SIGN_CHARACTERS.contains(&c) != is_sign).unwrap_or(chunk.len());
                rest.push_back(&chunk[..end]);
                chunk = &chunk[end..];
            }
        }
        Self { text, span, rest }
    }

    pub fn peek(&self) -> Option<&'t str> {
        self.rest.front().copied()
    }

    pub fn next(&mut self) -> Option<&'t str> {
        self.rest.pop_front()
    }

    /// Reads the next word if it is this one.
    pub fn take(&mut self, word: &str) -> Option<&'t str> {
        self.rest.pop_front_if(|next| *next == word)
    }

    /// Reads up to one of `ends`. There must be a word before it, which is `what` follows the word `after`.
    pub fn until(&mut self, ends: &[&str], after: &str, what: &str) -> Result<Vec<&'t str>> {
        let words: Vec<_> =
            std::iter::from_fn(|| self.rest.pop_front_if(|next| !ends.contains(next))).collect();
        if words.is_empty() {
            return Err(Error::invalid(format!("{what} must follow `{after}`")).at(&self.span_of(after), ""));
        }
        Ok(words)
    }

    /// The place of a word that was read from here.
    pub fn span_of(&self, word: &str) -> Span {
        self.span_from(word, word)
    }

    fn span_from(&self, first: &str, last: &str) -> Span {
        span_in_string(self.span, self.text, self.offset(first)..self.offset(last) + last.len())
    }

    fn offset(&self, word: &str) -> usize {
        word.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The error for the next word, or the end of the string, where `what` should have come.
    pub fn expected(&self, what: &str) -> Error {
        match self.peek() {
            Some(word) => Error::invalid(format!("expected {what}, and found `{}`", shortened(word)))
                .at(&self.span_of(word), ""),
            None => Error::invalid(format!("expected {what} at the end of this")).at(self.span, ""),
        }
    }
}

impl Reader<'_> {
    /// The zone that follows the word `after`, up to one of `ends`.
    pub(super) fn zone_in_words(&self, words: &mut Words, after: &str, ends: &[&str]) -> Result<Zone> {
        let parts = words.until(ends, after, "a zone")?;
        self.zone_of_text(&parts.join(" "), &words.span_from(parts[0], parts[parts.len() - 1]))
    }
}
