//! The entries of a move list.

use zrf_engine::{
    game::Game,
    notation::{begins_round, brief_text, display_text, visible_actions},
};
use zrf_rules::{Player, interpreter::Move};

const EDIT_TEXT: &str = "The board is edited";
const SECRET_TEXT: &str = "A secret choice";

/// One line of the move list: a step, or an edit of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveListEntry {
    /// The move number, which all the steps of one round share.
    pub number: usize,
    /// Who played the step, or `None` for an edit.
    pub player: Option<Player>,
    /// The step with names translated, and without dummy pieces and hidden squares.
    pub text: String,
    /// A shorter form of `text`, for a narrow list.
    pub brief_text: String,
    /// Whether there is nothing to see: it is a forced pass, or touches only dummy pieces and hidden squares.
    pub is_invisible: bool,
    /// Whether it is a pass, and nothing else was legal.
    pub is_forced_pass: bool,
}

impl MoveListEntry {
    /// For an edit that is about to be made in `game`.
    pub(crate) fn of_edit(game: &Game, previous: Option<&Self>) -> Self {
        Self::with_text(game, previous, EDIT_TEXT)
    }

    /// For a step that is about to be played in `game`, or with `None` for one that is secret.
    pub(crate) fn of_step(game: &Game, step: Option<&Move>, previous: Option<&Self>) -> Self {
        let (rules, position) = (game.rules(), game.position());
        let secret = Self { player: Some(game.to_move()), ..Self::with_text(game, previous, SECRET_TEXT) };
        let Some(step) = step else { return secret };
        let is_forced_pass = step.is_pass() && game.legal_moves().len() == 1;
        Self {
            text: display_text(rules, position, step),
            brief_text: brief_text(rules, position, step),
            is_invisible: is_forced_pass
                || !step.is_pass() && visible_actions(rules, position, &step.actions()).is_empty(),
            is_forced_pass,
            ..secret
        }
    }

    fn with_text(game: &Game, previous: Option<&Self>, text: &str) -> Self {
        let follows_step = previous.is_some_and(|entry| entry.player.is_some());
        Self {
            number: previous.map_or(1, |entry| entry.number)
                + usize::from(follows_step && begins_round(game.rules(), game.position())),
            player: None,
            text: text.into(),
            brief_text: text.into(),
            is_invisible: false,
            is_forced_pass: false,
        }
    }
}
