//! From text to the legal move that it means.

use zrf_base::diagnostic::{Error, ErrorKind, Result, counted, listed, shortened};
use zrf_rules::interpreter::Move;

use super::{parse::ParsedMove, visible_actions};
use crate::game::Game;

/// Legal moves that an error offers in place of an illegal one.
const OFFERED_MOVES: usize = 5;
/// Words of a move that are compared to find the nearest.
const COMPARED_WORDS: usize = 24;
/// The words of a first leg, as in `Pawn e2 - e4`.
const LEADING_WORDS: usize = 4;

impl Game {
    /// The legal move that `text` stands for in Zillions' notation.
    ///
    /// If no move has exactly this text, the order of effects is ignored, and then the numbers of
    /// attributes and of `partial`. The error for an illegal move offers the nearest legal ones.
    pub fn find_move(&self, text: &str) -> Result<Move> {
        let words = text.split_whitespace();
        let exact = self.legal_moves().iter().find(|step| self.notation(step).split(' ').eq(words.clone()));
        if let Some(step) = exact {
            return Ok(step.clone());
        }
        let mut candidates = self.moves_parsed_as(text, ParsedMove::unordered);
        if candidates.is_empty() {
            candidates = self.moves_parsed_as(text, ParsedMove::unnumbered);
        }
        let Some((&first, others)) = candidates.split_first() else {
            return Err(self.illegal_move_error(text));
        };

        let reached = self.preview(first)?;
        for other in others {
            let alternative = self.preview(other)?;
            if (&alternative.squares, &alternative.stores, alternative.chain)
                != (&reached.squares, &reached.stores, reached.chain)
            {
                let texts = candidates.iter().take(OFFERED_MOVES).map(|step| self.notation(step));
                return Err(Error::new(
                    ErrorKind::IllegalMove,
                    format!("`{}` could be more than one move", shortened(text)),
                )
                .advice(listed("it fits each of these:", texts)));
            }
        }
        Ok(first.clone())
    }

    /// The one legal move that differs from `text` only in dummy pieces and hidden squares.
    pub fn find_lookalike(&self, text: &str) -> Option<Move> {
        let as_seen = |parsed: ParsedMove| {
            let visible = visible_actions(self.rules(), self.position(), &parsed.actions);
            ParsedMove { actions: visible.into_iter().map(|(_, action)| action).collect(), ..parsed }
                .unnumbered()
        };
        match self.moves_parsed_as(text, as_seen)[..] {
            [only] => Some(only.clone()),
            _ => None,
        }
    }

    /// The legal moves that parse to the same as `text`, once `normalise` has been applied to both.
    ///
    /// The moves go through their text too, so that an ambiguous name is read alike on both sides.
    fn moves_parsed_as(&self, text: &str, normalise: impl Fn(ParsedMove) -> ParsedMove) -> Vec<&Move> {
        let read = |text: &str| ParsedMove::read(&self.rules().names, text).map(&normalise);
        let Some(wanted) = read(text) else { return Vec::new() };
        self.legal_moves()
            .iter()
            .filter(|step| read(&self.notation(step)).as_ref() == Some(&wanted))
            .collect()
    }

    fn illegal_move_error(&self, text: &str) -> Error {
        let error = |why: String| Error::new(ErrorKind::IllegalMove, format!("`{}` {why}", shortened(text)));
        if let Some(outcome) = self.outcome() {
            return error(format!("comes after the end of the game: {outcome}"));
        }
        let texts: Vec<_> = self.legal_moves().iter().map(|step| self.notation(step)).collect();
        let heading = match texts.len() {
            0 => "there is no legal move".into(),
            1..=OFFERED_MOVES => format!(
                "there {} only {}:",
                if texts.len() == 1 { "is" } else { "are" },
                counted(texts.len(), "legal move")
            ),
            _ => format!("the nearest of {}:", counted(texts.len(), "legal move")),
        };
        error(format!("is not a legal move for {}", self.player_to_move()))
            .advice(listed(&heading, nearest_moves(text, &texts)))
    }
}

/// The few of `texts` that are most like `wanted`, the nearest first.
pub fn nearest_moves<'t>(wanted: &str, texts: &'t [String]) -> Vec<&'t str> {
    fn start(text: &str) -> Vec<&str> {
        text.split_whitespace().take(COMPARED_WORDS).collect()
    }
    let mut nearest: Vec<&str> = texts.iter().map(String::as_str).collect();
    nearest.sort_by_cached_key(|text| {
        // The first words say which piece goes where, and matter more than the effects after them.
        let shared =
            start(wanted).into_iter().zip(start(text)).take(LEADING_WORDS).filter(|(a, b)| a == b).count();
        let words = strsim::generic_levenshtein(&start(wanted), &start(text));
        (usize::MAX - shared, words, strsim::levenshtein(&shortened(wanted), &shortened(text)))
    });
    nearest.truncate(OFFERED_MOVES);
    nearest
}
