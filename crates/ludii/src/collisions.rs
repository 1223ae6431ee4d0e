//! Looks for two moves that are written alike but lead to different positions, as a copy and a drop can.
//!
//! The rules keep only the first of them, and Ludii would offer both. Random games find the cases that are at all common.

use fastrand::Rng;
use rustc_hash::FxHashMap;
use zrf_base::{
    Budget,
    diagnostic::{Result, Span},
};
use zrf_definition::formats::Loss;
use zrf_engine::game::Game;
use zrf_rules::interpreter::Interpreter;

use crate::{Encoding, writer::limit};

const GAMES: u64 = 6;
const MOST_STEPS: usize = 100;
const MOST_SECONDS: u64 = 2;

pub fn collision(encoding: &Encoding) -> Option<Loss> {
    let budget = Budget::seconds(MOST_SECONDS);
    // A game in which the rules fail shows nothing.
    let span = (0..GAMES).find_map(|seed| in_game(encoding, seed, budget).ok().flatten())?;
    let reason = "it is written like an earlier one and so does not count, but has other effects, and Ludii would offer both";
    let mut loss = limit("a move", reason.into());
    loss.span = Some(span);
    Some(loss)
}

fn in_game(encoding: &Encoding, seed: u64, budget: Budget) -> Result<Option<Span>> {
    let (mut game, mut random) = (Game::new(encoding.rules.clone())?, Rng::with_seed(seed));
    for _ in 0..MOST_STEPS {
        let Some(step) = random.choice(game.legal_moves()).filter(|_| !budget.is_spent()).cloned() else {
            break;
        };
        if let Some(span) = in_position(encoding, &game)? {
            return Ok(Some(span));
        }
        game.play(step)?;
    }
    Ok(None)
}

/// The place of a block whose move is not counted.
fn in_position(encoding: &Encoding, game: &Game) -> Result<Option<Span>> {
    let (rules, position) = (&*encoding.rules, game.position());
    let (interpreter, mut first_moves) = (Interpreter::new(rules), FxHashMap::default());
    for (block, step) in interpreter.generate(position)? {
        let first = first_moves
            .entry((rules.priority_rank(block.move_type), step.record()))
            .or_insert_with(|| step.clone());
        let after = |step| interpreter.play(position, step).map(|after| encoding.snapshot(&after));
        if *first != step && game.legal_moves().contains(first) && after(first)? != after(&step)? {
            return Ok(Some(block.span.clone()));
        }
    }
    Ok(None)
}
