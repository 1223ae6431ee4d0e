//! Moves as a person types them: `e2e4`, `e7e8q`, `Nf3`, `exd5`, `O-O`, `P@e4`, `e4`.

use zrf_rules::{
    PieceType, Square,
    interpreter::{Effect, Move},
};

use super::{Symbols, display_text, placement};
use crate::game::Game;

/// The kinds of spelling, which are tried in order: by both ends of a move, by its target, and by its start.
const TIERS: usize = 3;

/// The legal moves that `typed` may mean. The more it spells out, the fewer they are.
pub fn matching_moves(game: &Game, typed: &str) -> Vec<Move> {
    if let Ok(step) = game.find_move(typed) {
        return vec![step];
    }
    let found = matching_among(game, game.legal_moves(), typed);
    if found.is_empty() { mentioning(game, typed) } else { found }
}

/// Those of `moves`, legal or not, that can be typed so.
pub fn matching_among(game: &Game, moves: &[Move], typed: &str) -> Vec<Move> {
    // The marks for check and for a good move are dropped, unless a square's name ends in one.
    let readings = [typed, typed.trim_end_matches(['+', '#', '!', '?'])];
    readings
        .into_iter()
        .map(|typed| spelt_as(game, moves, typed))
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

/// The moves whose text has every word typed, where one of those is part of a long name: `strike e5`.
fn mentioning(game: &Game, typed: &str) -> Vec<Move> {
    let words = |text: &str| -> Vec<_> {
        text.to_lowercase().split([' ', '-', ':', ',', '(', ')']).map(str::to_owned).collect()
    };
    let wanted = words(typed);
    let has_name = wanted.iter().any(|word| word.len() > 3 && word.chars().all(char::is_alphabetic));
    // With two squares it is meant as a move from one to the other, which would have been found.
    let squares = wanted.iter().filter(|word| word.contains(|c: char| c.is_ascii_digit())).count();
    let fits = |step: &&Move| {
        let moved = step
            .primary_leg()
            .map(|leg| game.rules().presentation.piece_label(&game.rules().names, leg.piece.kind));
        let (own, all) =
            (words(moved.unwrap_or_default()), words(&display_text(game.rules(), game.position(), step)));
        wanted.iter().all(|word| all.contains(word)) && (squares == 0 || !own.contains(&wanted[0]))
    };
    game.legal_moves().iter().filter(|_| has_name && squares < 2).filter(fits).cloned().collect()
}

fn spelt_as(game: &Game, moves: &[Move], typed: &str) -> Vec<Move> {
    let symbols = Symbols::new(game.rules());
    let spellings: Vec<_> = moves.iter().map(|step| spellings(game, &symbols, step)).collect();
    let exact: fn(&str) -> String = |text| text.replace([' ', '-', '=', ','], "");
    let any_case: fn(&str) -> String = |text| text.replace([' ', '-', '=', ','], "").to_lowercase();
    for tier in 0..TIERS {
        for fold in [exact, any_case] {
            let wanted = fold(typed);
            let moves = moves.iter().zip(&spellings);
            let fitting =
                moves.filter(|(_, spellings)| spellings[tier].iter().any(|text| fold(text) == wanted));
            let found: Vec<_> = fitting.map(|(step, _)| step.clone()).collect();
            if !found.is_empty() {
                return found;
            }
        }
    }
    Vec::new()
}

/// The ways to type a move, for each tier.
fn spellings(game: &Game, symbols: &Symbols, step: &Move) -> [Vec<String>; TIERS] {
    let rules = game.rules();
    let shown = display_text(rules, game.position(), step);
    let Some(leg) = step.primary_leg() else { return [vec![shown], Vec::new(), Vec::new()] };
    let square = |square: Square| rules.presentation.translated(&rules.names.squares[square]);
    let piece = |kind: PieceType| {
        let name = |kind| rules.presentation.translated(&rules.names.pieces[kind]);
        [symbols.letters(kind), name(kind), name(symbols.representative(kind))]
    };

    let to = square(leg.to);
    let mut by_both = Vec::new();
    let mut by_target = vec![to.to_owned()];
    for name in piece(leg.piece.kind) {
        by_target.extend(["", "x", "@"].map(|sign| format!("{name}{sign}{to}")));
        by_both.extend(leg.from.map(|from| format!("{name}{}{to}", square(from))));
    }
    // A file or rank of the start may stand for all of it, as in `exd5` and `Nge2`.
    let labels = leg.from.and_then(|from| {
        rules.names.squares[from].split_at_checked(rules.presentation.squares[from].first_label?)
    });
    if let Some((file, rank)) = labels {
        let letters = symbols.letters(leg.piece.kind);
        by_target.extend(
            [file, rank].into_iter().flat_map(|label| ["", "x"].map(|x| format!("{letters}{label}{x}{to}"))),
        );
        by_target.push(format!("{file}x{to}"));
    }
    by_both
        .extend(castling(game, step).into_iter().flat_map(|o_count| ["O", "0"].map(|o| o.repeat(o_count))));
    match leg.from.map(square) {
        Some(from) => by_both.extend(["", "x"].map(|sign| format!("{from}{sign}{to}"))),
        // Where captured pieces are dropped, `e4` and `Nf3` are as likely to be moves.
        None if !rules.pieces[leg.piece.kind].captured_as.is_empty() => {}
        // A bare square is first of all a drop.
        None => by_both.clone_from(&by_target),
    }

    let changes = step.effects.iter().copied().chain(step.promotion());
    let becomes = changes.rev().find_map(|change| match change {
        (on, Effect::ChangeType(kind)) if on == leg.to => Some(kind),
        _ => None,
    });
    // As in shogi's `b2h8+`.
    let promotion_sign =
        |kind| (rules.presentation.piece_look(kind).promoted_from == Some(leg.piece.kind)).then_some("+");
    for spellings in [&mut by_both, &mut by_target] {
        let promoted = becomes
            .into_iter()
            .flat_map(|kind| piece(kind).into_iter().chain(promotion_sign(kind)))
            .flat_map(|new| spellings.iter().map(move |text| format!("{text}{new}")));
        spellings.extend(promoted.collect::<Vec<_>>());
    }
    // The squares in the order that the piece visits them, as in `g7xg8xh8`.
    let victims: Vec<_> = step
        .effects
        .iter()
        .filter(|(_, effect)| *effect == Effect::Capture)
        .map(|&(victim, _)| square(victim))
        .collect();
    if let Some(from) = leg.from.filter(|_| !victims.is_empty()).map(square) {
        let paths = [("", ""), ("x", ""), ("x", "x")]
            .map(|(sign, last)| format!("{from}{sign}{}{last}{to}", victims.join(sign)));
        by_both.extend(paths);
    } else if step.active_legs().next().is_none() && step.effects.is_empty() {
        by_target.push("pass".into());
    }
    if let Some(placed) = placement(rules, step) {
        let to = square(placed.square);
        let names = piece(placed.kind).into_iter().chain([""]);
        by_target.extend(names.flat_map(|name| ["", "@"].map(|sign| format!("{name}{sign}{to}"))));
    }
    by_both.push(shown);
    [by_both, by_target, leg.from.map(|from| square(from).to_owned()).into_iter().collect()]
}

/// If a move is castling, the number of O's that it is written with: 2 to the right, and 3 to the left.
/// Any move of a royal piece together with one friend counts.
pub(super) fn castling(game: &Game, step: &Move) -> Option<usize> {
    let rules = game.rules();
    let [king, partner] = step.active_legs().collect::<Vec<_>>()[..] else { return None };
    let is_royal = rules.roles[king.piece.owner].royal.contains(&king.piece.kind);
    let left = |square: Square| rules.presentation.squares[square].rectangle.left;
    let o_count = if left(partner.from?) > left(king.from?) { 2 } else { 3 };
    (is_royal && partner.piece.owner == king.piece.owner).then_some(o_count)
}
