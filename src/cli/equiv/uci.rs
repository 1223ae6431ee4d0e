//! A difference as Fairy-Stockfish would be told it.

use zrf::{
    Rules,
    internals::{
        definition::formats::Format,
        equiv::{Difference, Gap, Matching, SIDES, Side},
    },
    ir::interpreter::Piece,
};

use crate::cli::selection::dictionary;

pub(super) struct Uci {
    pub moves: Vec<String>,
    pub fen: String,
    /// The step that only one side has.
    pub step: Option<String>,
}

/// `None` unless one side is an ini file, in whose terms it then is.
pub(super) fn of(rules: [&Rules; 2], difference: &Difference, matching: &Matching) -> Option<Uci> {
    let is_ini =
        |&side: &Side| Format::of_file(&rules[side].source().file_name) == Some(Format::FairyStockfish);
    let ini = SIDES.into_iter().find(is_ini)?;
    let (game, words) = (&difference.games[ini], dictionary(rules[ini]).ok()?);
    let step = match &difference.gap {
        Gap::Move { side, step, .. } if *side == ini => Some(words.uci(game.rules(), game.position(), step)),
        Gap::Move { side, step, .. } => step.key_leg().and_then(|leg| {
            let name = |square| Some(words.square_name(matching.squares.counterpart(*side, square)?));
            let owner = matching.players.counterpart(*side, leg.piece.owner)?;
            let letter = |kind| {
                words.promotion_letter(Piece::new(
                    game.rules(),
                    owner,
                    matching.pieces.counterpart(*side, kind)?,
                ))
            };
            let kind = step.kind_on_arrival(leg);
            let is_promotion = matching.pieces.of(*side, kind) != matching.pieces.of(*side, leg.piece.kind);
            let ending = if is_promotion { letter(kind)?.into() } else { String::new() };
            Some(name(leg.from?)? + &name(leg.to)? + &ending)
        }),
        _ => None,
    };
    Some(Uci { moves: words.uci_history(game), fen: words.fen(game), step })
}
