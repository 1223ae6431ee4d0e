//! What changes with each step: the pieces, the legal steps, the move list.

use serde_json::{Value, json};
use zrf::{Game, Outcome, internals::engine::game::Event, ir::Id};

use super::{goal, placed, step};
use crate::web::sitting::GameSession;

/// Lines of the move list that are sent, on either side of the present one.
const NEAR_LINES: usize = 1_000;

pub(in crate::web) fn position(sitting: &GameSession) -> Value {
    let (game, timeline) = (sitting.game(), sitting.timeline());
    let (rules, position) = (game.rules(), game.position());
    let squares = sitting.draft().map_or(&position.squares, |draft| &draft.0);
    let pieces = squares.iter().filter_map(|(square, piece)| Some(placed(square, (*piece)?)));
    let stores = position.stores.iter().map(
        |(&(owner, kind), &count)| json!({ "owner": owner.index(), "kind": kind.index(), "count": count }),
    );
    let steps = game.legal_moves().iter().filter(|_| sitting.has_choice());
    let mut recent = game.history().rev().zip(timeline.past().iter().rev()).map(|((before, event), line)| {
        (if let Event::Step(step) = event { Some((before, step)) } else { None }, line)
    });
    let last = recent.clone().next().and_then(|(step, _)| step);
    let last_seen = recent.find(|(_, line)| !line.is_dummy).and_then(|(step, _)| step);
    let first_line = timeline.played().saturating_sub(NEAR_LINES);
    json!({
        "stamp": sitting.stamp(),
        "pieces": pieces.collect::<Value>(),
        "stores": stores.collect::<Value>(),
        "mover": game.to_move().index(),
        "isInChain": position.chain.is_some(),
        "checked": checked(game),
        "outcome": outcome(game),
        "steps": steps.map(|legal| step::offered(rules, position, legal)).collect::<Value>(),
        "last": last.map(|(before, played)| step::played(rules, before, played)),
        "lastSquares": last_seen.map(|(before, played)| step::traces(rules, before, played)).unwrap_or_default(),
        "played": timeline.played(),
        "events": timeline.lines().len(),
        "firstLine": first_line,
        "lines": timeline.lines().iter().skip(first_line).take(2 * NEAR_LINES).collect::<Vec<_>>(),
        "isEditing": sitting.draft().is_some(),
        "exposed": sitting.draft().map(|draft| draft.exposed(game)).unwrap_or_default(),
    })
}

/// The squares of the mover's royal pieces, if they are in check.
fn checked(game: &Game) -> Vec<usize> {
    let mover = game.to_move();
    let royal = &game.rules().roles[mover].royal;
    if royal.is_empty() || !game.is_in_check().unwrap_or(false) {
        return Vec::new();
    }
    let pieces =
        game.position().pieces().filter(|(_, piece)| piece.owner == mover && royal.contains(&piece.kind));
    pieces.map(|(square, _)| square.index()).collect()
}

fn outcome(game: &Game) -> Option<Value> {
    let (result, name) = match game.outcome()? {
        Outcome::Win(winner) => ("win", Some(winner)),
        Outcome::Loss(loser) => ("loss", Some(loser)),
        Outcome::Draw => ("draw", None),
    };
    let player = name.and_then(|name| game.rules().names.players.get(name));
    let squares = player.filter(|_| result == "win").map(|winner| goal::winning_squares(game, winner));
    Some(json!({ "result": result, "player": player.map(Id::index), "squares": squares.unwrap_or_default() }))
}
