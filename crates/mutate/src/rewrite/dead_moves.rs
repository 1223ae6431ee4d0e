//! Adds moves that can never be played.

use fastrand::Rng;

use crate::{
    flatten::is_end_condition,
    names::Declarations,
    sexpr::{Node, form, item, name},
};

const SQUARE: &str = "blocked-square";
const PIECE: &str = "square-blocker";
const NEUTRAL: &str = "blocker-owner";
const MAX_PLAYERS: usize = 32;

const CONTRADICTIONS: [&str; 4] = [
    "(verify empty?) (verify not-empty?) add",
    "(verify (and friend? enemy?)) add",
    "(verify empty?) (if enemy? add)",
    "(verify not-friend?) (verify not-enemy?) (verify not-empty?) capture add",
];

pub fn add_dead_moves(game: &mut Node, rng: &mut Rng) {
    let names = Declarations::of(game);
    let steps = names.steps();
    let has_blocked_square = rng.u8(..4) > 0 && add_blocked_square(game, rng).is_some();
    for piece in game.parts_mut("piece").filter(|piece| piece.given_name() != PIECE) {
        if piece.parts("moves").next().is_none() {
            piece.list().push(form("moves", []));
        }
        let blocks = piece.parts_mut("moves").next().unwrap().list();
        let step = rng.choice(&steps).unwrap_or(&"");
        let contradictory = format!("({step} {})", CONTRADICTIONS[rng.usize(..CONTRADICTIONS.len())]);
        let blocked = has_blocked_square.then(|| format!("({SQUARE} (verify empty?) add)"));
        for block in blocked.iter().chain([&contradictory]) {
            blocks.insert(rng.usize(1..=blocks.len()), item(block));
        }
    }
}

/// Adds a hidden square without links, and a piece that stays on it. `None` if a goal would count that.
fn add_blocked_square(game: &mut Node, rng: &mut Rng) -> Option<()> {
    game.parts("board-setup").next()?;
    let owner = harmless_owner(game, rng)?;
    // Drops and patterns try every square that is not killed.
    let must_be_killed = game.mentions(&["drops", "relative-config"]);
    let board = game.parts_mut("board").next()?.list();
    board.push(form("dummy", [name(SQUARE)]));
    board.extend(must_be_killed.then(|| form("kill-positions", [name(SQUARE)])));
    if owner == NEUTRAL {
        game.parts_mut("players").next()?.list().push(name(NEUTRAL));
    }
    game.parts_mut("board-setup").next()?.list().push(item(&format!("({owner} ({PIECE} {SQUARE}))")));
    game.list().push(item(&format!("(piece (name {PIECE}) (dummy))")));
    Some(())
}

/// A player who can own one more piece without any rule noticing.
fn harmless_owner(game: &Node, rng: &mut Rng) -> Option<String> {
    let conditions = || game.arguments().iter().filter(|section| is_end_condition(section));
    let counts_any_type = |head| {
        conditions()
            .flat_map(Node::descendants)
            .any(|goal| goal.head() == head && goal.arguments().len() == 1)
    };
    let players: Vec<_> = game.entries("players").map(Node::head).collect();
    if counts_any_type("total-piece-count") {
        return None;
    }
    if !counts_any_type("pieces-remaining") && !game.mentions(&["count-condition"]) {
        return rng.choice(players).map(String::from);
    }
    // These go through all players, neutral ones too.
    let sees_neutrals = game.mentions(&["flip", "defended?", "not-defended?"])
        || conditions().any(|condition| condition.arguments().len() == 1);
    (!sees_neutrals && players.len() < MAX_PLAYERS).then(|| NEUTRAL.into())
}
