//! What changes with each step: the pieces, the legal steps and the move list.

use zrf::{
    Outcome,
    ir::{Id, PieceType, Player, Square, Term},
    session::{MoveListEntry, Tally, View},
};

use super::{goal, indices, placed_piece, step};
use crate::web::{
    open_game::OpenGame,
    protocol::{self, GameResult, MoveListLine, Position, StoredPieces},
};

/// How many lines of the move list are sent on either side of the current one.
const MOVE_LIST_RADIUS: usize = 1_000;

pub(in crate::web) fn position(game: &OpenGame) -> Position {
    let view = game.view();
    let (rules, position) = (view.rules(), view.position());
    let squares = game.draft().map_or(&position.squares, |draft| &draft.squares);
    let stores = position.stores.iter().map(|(&(owner, kind), &count)| StoredPieces {
        owner: owner.index(),
        kind: kind.index(),
        count,
    });
    let steps = if game.awaits_user_move() { view.legal_moves() } else { &[] };
    let first_line = view.played().len().saturating_sub(MOVE_LIST_RADIUS);
    Position {
        stamp: game.revision().stamp,
        pieces: squares
            .iter()
            .filter_map(|(square, &piece)| Some(placed_piece(rules, square, piece?)))
            .collect(),
        stores: stores.collect(),
        tallies: view.tallies().into_iter().map(tally).collect(),
        mover: view.to_move().index(),
        is_in_chain: position.chain.is_some(),
        checked: indices(checked_squares(view)),
        outcome: outcome(view),
        steps: steps.iter().map(|legal| step::legal_step(rules, view.describe(legal))).collect(),
        last: view.last_step().map(|last| step::last_step(rules, last)),
        last_squares: view
            .last_visible_step()
            .map_or(Vec::new(), |last| indices(step::highlights(rules, last))),
        played: view.played().len(),
        events: view.move_list().len(),
        first_line,
        lines: view.move_list()[first_line..].iter().take(2 * MOVE_LIST_RADIUS).map(line).collect(),
        is_editing: game.draft().is_some(),
        checked_out_of_turn: game
            .draft()
            .map_or(Vec::new(), |draft| indices(draft.checked_out_of_turn(view))),
    }
}

fn line(entry: &MoveListEntry) -> MoveListLine {
    MoveListLine {
        number: entry.number,
        player: entry.player.map(Id::index),
        text: entry.text.clone(),
        brief: entry.brief_text.clone(),
        is_invisible: entry.is_invisible,
    }
}

/// The squares of the mover's royal pieces, if that player is in check. Where the rules define check themselves, the
/// royal types are those of which they ask whether they are attacked.
fn checked_squares(view: View) -> Vec<Square> {
    let (rules, mover) = (view.rules(), view.to_move());
    let royal = &rules.roles[mover].royal;
    if royal.is_empty() && rules.check.is_none() || !view.is_in_check().unwrap_or(false) {
        return Vec::new();
    }
    let is_royal = |kind: PieceType| {
        let asks_if_attacked = |term: &Term| matches!(term, Term::OnBoard(filter) if filter.attack.is_some() && filter.material.weights[kind] != 0);
        royal.contains(&kind)
            || rules.check.as_ref().is_some_and(|check| check.goal.has_term(&asks_if_attacked))
    };
    let pieces = view.position().pieces().filter(|(_, piece)| piece.owner == mover && is_royal(piece.kind));
    pieces.map(|(square, _)| square).collect()
}

fn outcome(view: View) -> Option<protocol::Outcome> {
    let rules = view.rules();
    let (result, name) = match view.outcome()? {
        Outcome::Win(winner) => (GameResult::Win, Some(winner)),
        Outcome::Loss(loser) => (GameResult::Loss, Some(loser)),
        Outcome::Draw => (GameResult::Draw, None),
    };
    let has_name = |&player: &Player| name.is_some_and(|name| name == rules.team_name(player));
    let players: Vec<_> = rules.roles.ids().filter(has_name).collect();
    let winners = players.iter().filter(|_| matches!(result, GameResult::Win));
    Some(protocol::Outcome {
        squares: indices(winners.flat_map(|&winner| goal::winning_squares(view, winner)).collect()),
        result,
        players: indices(players),
        reason: view.end_reason(),
    })
}

fn tally(tally: Tally) -> protocol::Tally {
    protocol::Tally { player: tally.player.map(Id::index), label: tally.label, value: tally.value }
}
