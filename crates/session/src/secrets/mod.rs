//! Hidden information.
//!
//! A [`Mask`] turns secret pieces into their disguises. A [`Perspective`] is the game as one viewer has seen it unfold,
//! and it alone feeds that viewer's [`View`](crate::View) and the computer's [`Belief`].

mod belief;
mod mask;
mod perspective;

use zrf_engine::game::Game;

pub(crate) use self::{
    belief::Belief,
    mask::{Mask, has_same_board},
    perspective::Perspective,
};

/// Whether the only legal step just tidies up beside the board, in a game with secrets. Nobody is asked to play it,
/// since the question would tell that something has happened there.
pub(crate) fn is_formality(game: &Game) -> bool {
    let (rules, position) = (game.rules(), game.position());
    let [step] = game.legal_moves() else { return false };
    rules.presentation.has_secrets()
        && !step.is_pass()
        && position.moved(rules, step).is_some_and(|next| has_same_board(rules, position, &next))
}
