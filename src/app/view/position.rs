//! What changes with each step: the pieces, the legal steps and the move list.

use super::{goal, indices, placed_piece, step};
use crate::{
    Outcome,
    app::{
        editor::Draft,
        protocol::{self, GameResult, MoveListLine, PlacedPiece, Position, SquareRole, Stamp, StoredPieces},
        stage::Stage,
    },
    ir::{self, Id, PieceType, Player, Square, Term, with_spaces},
    session::{MoveListEntry, Tally, View},
};

/// How many lines of the move list are sent on either side of the current one.
const MOVE_LIST_RADIUS: usize = 1_000;

/// `may_move` is whether the viewer is to be offered the legal steps.
pub(in crate::app) fn position(
    stage: &Stage,
    view: View,
    stamp: Stamp,
    draft: Option<&Draft>,
    may_move: bool,
) -> Position {
    let (rules, position) = (view.rules(), draft.map_or(view.position(), |draft| &draft.position));
    let piece = |(square, piece)| PlacedPiece {
        height: stage.layout.helpers.height(rules, &position.squares, square),
        ..placed_piece(rules, position, square, piece)
    };
    let stored = |(&(owner, kind), &count): (&(Player, PieceType), &u32)| StoredPieces {
        owner: owner.index(),
        kind: kind.index(),
        count,
        is_internal: is_store_internal(stage, owner, kind),
    };
    let steps = if may_move { view.legal_moves() } else { &[] };
    let first_line = view.played().len().saturating_sub(MOVE_LIST_RADIUS);
    let last_turn = view.last_turn();
    Position {
        stamp,
        pieces: position.pieces().map(piece).collect(),
        stores: position.stores.iter().map(stored).collect(),
        tallies: tallies(stage, view, position),
        mover: rules.turns[position.turn].player.index(),
        is_in_chain: position.chain.is_some(),
        checked: indices(checked_squares(view)),
        outcome: outcome(view),
        steps: steps.iter().map(|legal| step::legal_step(rules, view.describe(legal))).collect(),
        last: view.last_step().map(|last| step::last_step(rules, last)),
        last_squares: indices(last_turn.iter().flat_map(|&last| step::highlights(rules, last))),
        last_turn: last_turn.iter().rev().map(|last| last.brief_text()).collect(),
        lost_turns: indices(view.lost_turns()),
        played: view.played().len(),
        events: view.move_list().len(),
        first_line,
        lines: view.move_list()[first_line..]
            .iter()
            .take(2 * MOVE_LIST_RADIUS)
            .map(|entry| line(stage, entry))
            .collect(),
        editor: draft.map(|draft| draft.description(rules)),
    }
}

/// Authors put a hundred of a type in store to say that there is no end of it.
fn is_store_internal(stage: &Stage, owner: Player, kind: PieceType) -> bool {
    let (rules, look) = (&stage.rules, stage.rules.presentation.piece_look(kind));
    if rules.presentation.look.is_some() {
        return look.is_plentiful || look.is_generated;
    }
    let board = stage.layout.roles.values().filter(|&&role| role == SquareRole::Board).count();
    let on_board: usize = rules.setup.iter().map(|placed| placed.squares.len()).sum();
    let at_start = rules.setup.iter().filter(|placed| (placed.owner, placed.piece) == (owner, kind));
    let at_start: usize = at_start.map(|placed| placed.in_store as usize).sum();
    let is_drawn_on = !rules.pieces[kind].drops.is_empty() || rules.options.recycle_promotions;
    rules.presentation.pieces[kind].is_dummy
        || stage.layout.faces.contains_key(&kind)
        || !is_drawn_on && at_start > 0
        || at_start > board.saturating_sub(on_board).max(board / 2)
}

/// A score that the game keeps on helper squares takes the place of the count of pieces, which would include more.
fn tallies(stage: &Stage, view: View, position: &ir::interpreter::Position) -> Vec<protocol::Tally> {
    let rules = view.rules();
    let scores = stage.layout.helpers.scores(rules, &position.squares);
    if scores.is_empty() {
        return view.tallies().into_iter().map(tally).collect();
    }
    // A count that nobody has begun is no score yet, and may never be one.
    let has_begun = |kind| scores.iter().any(|&(_, other, count)| other == kind && count > 0);
    let score = |&(side, kind, count): &(Player, PieceType, usize)| protocol::Tally {
        player: Some(side.index()),
        label: with_spaces(rules.presentation.piece_label(&rules.names, kind)),
        value: count.to_string(),
    };
    scores.iter().filter(|&&(_, kind, _)| has_begun(kind)).map(score).collect()
}

fn line(stage: &Stage, entry: &MoveListEntry) -> MoveListLine {
    MoveListLine {
        number: entry.number,
        player: entry.player.map(Id::index),
        text: entry.text.clone(),
        brief: entry.brief_text.clone(),
        is_invisible: entry.is_invisible
            || entry.player.is_some_and(|player| stage.layout.bookkeepers.contains(&player)),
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
        squares: indices(winners.flat_map(|&winner| goal::winning_squares(view, winner))),
        result,
        players: indices(players),
        reason: view.end_reason(),
    })
}

fn tally(tally: Tally) -> protocol::Tally {
    protocol::Tally { player: tally.player.map(Id::index), label: tally.label, value: tally.value }
}
