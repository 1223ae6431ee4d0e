//! Standard algebraic notation, as PGN has it, extended to any game.

use zrf_base::diagnostic::Result;
use zrf_rules::{
    Square,
    interpreter::{Leg, Move},
};

use super::{Symbols, placement, short_forms::castling};
use crate::game::Game;

/// PGN has no word for a pass, and this is the usual extension.
const NULL_MOVE: &str = "--";
const PAWN: &str = "P";

/// A legal step as one word, such as `Nbd7`, `exd8=Q+`, `O-O` or `P@e4`.
///
/// It has no room for side effects, so in a game that is unlike chess two steps may have the same word.
pub fn san(game: &Game, symbols: &Symbols, step: &Move) -> Result<String> {
    let Some(leg) = step.primary_leg() else { return Ok(NULL_MOVE.into()) };
    let name = |square: Square| &game.rules().names.squares[square];
    let mut text = if let Some(count) = castling(game, step) {
        vec!["O"; count].join("-")
    } else if let Some(placed) = placement(game.rules(), step) {
        format!("{}@{}", symbols.letters(placed.kind), name(placed.square))
    } else if let Some(from) = leg.from {
        movement(game, symbols, step, leg, from)
    } else {
        format!("{}@{}", symbols.letters(step.kind_on_arrival(leg)), name(leg.to))
    };
    // A name from the rules must not open a comment, or end the word.
    text.retain(|c| c.is_alphanumeric() || "-=@+".contains(c));

    let next = game.starting_from(game.preview(step)?)?;
    if next.to_move() != game.to_move() && next.is_in_check()? {
        let is_mate = next.legal_moves().is_empty()
            && next.outcome().is_some_and(|outcome| outcome.sign_for(game.rules(), next.to_move()) < 0);
        text.push(if is_mate { '#' } else { '+' });
    }
    Ok(text)
}

fn movement(game: &Game, symbols: &Symbols, step: &Move, leg: &Leg, from: Square) -> String {
    let (rules, letters) = (game.rules(), symbols.letters(leg.piece.kind));
    let labels = |square: Square| {
        let name = &rules.names.squares[square];
        name.split_at_checked(rules.presentation.squares[square].first_label?)
    };
    let is_victim = |owner| owner != leg.piece.owner;
    let captures = game.position().captures(rules, step).iter().any(|&(square, piece)| {
        is_victim(piece.owner)
            && rules.is_on_board(square)
            && !rules.presentation.is_hidden(square)
            && !rules.presentation.is_scaffolding(piece.kind)
    });
    // A rule may carry the victim off, and not capture it.
    let captures = captures
        || game.position().squares[leg.to]
            .is_some_and(|piece| is_victim(piece.owner) && !rules.presentation.is_scaffolding(piece.kind));
    let rivals = game.legal_moves().iter().filter_map(Move::primary_leg);
    let rivals = rivals.filter(|other| other.to == leg.to && symbols.letters(other.piece.kind) == letters);
    let rivals: Vec<_> = rivals.filter_map(|other| other.from).filter(|&other| other != from).collect();
    let origin = match labels(from) {
        _ if rivals.is_empty() && !(letters == PAWN && captures) => "",
        Some((file, _)) if rivals.iter().all(|&other| labels(other).is_some_and(|own| own.0 != file)) => file,
        Some((_, rank)) if rivals.iter().all(|&other| labels(other).is_some_and(|own| own.1 != rank)) => rank,
        _ => &rules.names.squares[from],
    };
    let arrives_as = symbols.letters(step.kind_on_arrival(leg));
    let promotion = if arrives_as == letters { String::new() } else { format!("={arrives_as}") };
    let (piece, sign) = (if letters == PAWN { "" } else { letters }, if captures { "x" } else { "" });
    format!("{piece}{origin}{sign}{}{promotion}", &rules.names.squares[leg.to])
}
