//! Moves as a person types them: `e2e4`, `e7e8q`, `Nf3`, `exd5`, `O-O`, `P@e4`, `e4`.

use super::symbols::Symbols;
use crate::{
    engine::{Effect, Move},
    game::Game,
    notation::shown_text,
    rules::{PieceType, Square},
};

/// The legal moves that `typed` may mean. The more it spells out, the fewer they are.
pub(super) fn meanings(game: &Game, typed: &str) -> Vec<Move> {
    if let Ok(step) = game.find_move(typed) {
        return vec![step];
    }
    let found = spelt_as(game, typed);
    // The marks for check and for a good move, unless a square's name ends in one.
    if found.is_empty() { spelt_as(game, typed.trim_end_matches(['+', '#', '!', '?'])) } else { found }
}

fn spelt_as(game: &Game, typed: &str) -> Vec<Move> {
    let symbols = Symbols::new(game.rules());
    let spellings: Vec<_> = game.legal_moves().iter().map(|step| spellings(game, &symbols, step)).collect();
    let exact: fn(&str) -> String = |text| text.replace([' ', '-', '='], "");
    let any_case: fn(&str) -> String = |text| text.replace([' ', '-', '='], "").to_lowercase();
    for tier in 0..TIERS {
        for fold in [exact, any_case] {
            let wanted = fold(typed);
            let moves = game.legal_moves().iter().zip(&spellings);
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

const TIERS: usize = 3;

/// The ways to type a move: by both its ends, by where it goes, and by where it starts.
fn spellings(game: &Game, symbols: &Symbols, step: &Move) -> [Vec<String>; TIERS] {
    let rules = game.rules();
    let shown = shown_text(rules, game.position(), step);
    let Some(leg) = step.key_leg() else { return [vec![shown], Vec::new(), Vec::new()] };
    let square = |square: Square| rules.presentation.translated(&rules.names.squares[square]);
    let piece = |kind: PieceType| {
        let name = |kind| rules.presentation.translated(&rules.names.pieces[kind]);
        [symbols.letters(kind), name(kind), name(symbols.namesake(kind))]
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
    by_both.extend(castling(game, step).into_iter().flat_map(|signs| ["O", "0"].map(|o| o.repeat(signs))));
    match leg.from.map(square) {
        Some(from) => by_both.extend(["", "x"].map(|sign| format!("{from}{sign}{to}"))),
        // A bare square is first of all a drop.
        None => by_both.clone_from(&by_target),
    }

    let changes = step.effects.iter().copied().chain(step.promotion());
    let becomes = changes.rev().find_map(|change| match change {
        (on, Effect::ChangeType(kind)) if on == leg.to => Some(kind),
        _ => None,
    });
    for spellings in [&mut by_both, &mut by_target] {
        let promoted = becomes
            .into_iter()
            .flat_map(piece)
            .flat_map(|new| spellings.iter().map(move |text| format!("{text}{new}")));
        spellings.extend(promoted.collect::<Vec<_>>());
    }
    by_both.push(shown);
    [by_both, by_target, leg.from.map(|from| square(from).to_owned()).into_iter().collect()]
}

/// The number of O's by which a move is castling: a royal piece and a friend move, right or left.
fn castling(game: &Game, step: &Move) -> Option<usize> {
    let rules = game.rules();
    let [king, partner] = step.active_legs().collect::<Vec<_>>()[..] else { return None };
    let is_royal = rules.roles[king.piece.owner].royal.contains(&king.piece.kind);
    let left = |square: Square| rules.presentation.squares[square].rectangle.left;
    let signs = if left(partner.from?) > left(king.from?) { 2 } else { 3 };
    (is_royal && partner.piece.owner == king.piece.owner).then_some(signs)
}
