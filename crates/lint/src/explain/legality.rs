//! Explains why a move that a block does add is still illegal. It tries the interpreter's filters, in the same order.

use zrf_base::diagnostic::{Result, counted};
use zrf_engine::game::Game;
use zrf_rules::interpreter::{Interpreter, Move};

use super::{Explanation, Reason, TraceStep, paths::BlockPath, phrases::Phrases};

pub(super) const FORBIDDEN: &str = "a rule forbids what it would bring about";

pub(super) fn explain(game: &Game, path: &BlockPath) -> Result<Explanation> {
    let (rules, position, phrases) = (game.rules(), game.position(), Phrases(game));
    let (interpreter, BlockPath { block, step, .. }) = (Interpreter::new(rules), path);
    let because = |reason, text: String, obstacle: Option<TraceStep>| {
        let obstacle = obstacle.map(|stop| TraceStep { is_obstacle: true, ..stop });
        Ok(Explanation { reason, text, path: path.trace(phrases).into_iter().chain(obstacle).collect() })
    };

    let wanted = position.chain.map_or(rules.turns[position.turn].move_type, |chain| chain.move_type);
    if !block.has_move_type(wanted) {
        let (wanted, own) = (phrases.move_type(wanted), phrases.move_type(block.move_type));
        return because(
            Reason::MoveType,
            format!("only a move of {wanted} may be made now, and this has {own}"),
            None,
        );
    }
    if position.moved(rules, step).is_none() {
        return because(Reason::NoStock, "the store has no piece to promote to".into(), None);
    }
    let generated = interpreter.generate(position)?;
    let is_legal = |step: &Move| game.legal_moves().iter().any(|legal| legal.record() == step.record());
    let forcing =
        generated.iter().filter(|(_, other)| !rules.options.forces_only_legal_moves || is_legal(other));
    if let Some((higher, preferred)) = forcing.min_by_key(|(other, _)| rules.priority_rank(other.move_type))
        && rules.priority_rank(higher.move_type) < rules.priority_rank(block.move_type)
    {
        let (preferred, move_type) = (phrases.step(preferred), phrases.move_type(higher.move_type));
        let text = format!("{preferred} has priority, as a move of {move_type}");
        return because(
            Reason::Priority,
            text,
            Some(TraceStep::new(&higher.span, format!("adds {preferred}"))),
        );
    }
    if let Some((text, stop)) = check(game, step)? {
        return because(Reason::Check, text, Some(stop));
    }
    if let Some(stop) = restriction(game, step)? {
        return because(Reason::Forbidden, FORBIDDEN.into(), Some(stop));
    }
    let longer = generated.iter().find(|(_, other)| is_legal(other));
    match longer.filter(|_| rules.options.maximal_captures) {
        Some((other, preferred)) => {
            let [longest, own] =
                [interpreter.longest_chain(position, preferred)?, interpreter.longest_chain(position, step)?];
            let preferred = phrases.step(preferred);
            let text = format!(
                "the longest chain must be played: {preferred} begins one of {}, and this one of {own}",
                counted(longest, "step")
            );
            because(Reason::LongerChain, text, Some(TraceStep::new(&other.span, format!("adds {preferred}"))))
        }
        None => because(
            Reason::Unknown,
            "a block adds it, and the cause of its refusal was not found".into(),
            None,
        ),
    }
}

/// The restriction that a step would break.
pub(super) fn restriction(game: &Game, step: &Move) -> Result<Option<TraceStep>> {
    let broken = Interpreter::new(game.rules()).broken_restriction(game.position(), step)?;
    Ok(broken
        .map(|rule| TraceStep { is_obstacle: true, ..TraceStep::new(&rule.span, "would then hold".into()) }))
}

/// The check that the mover would be in after a step, and the block that gives it.
pub(super) fn check(game: &Game, step: &Move) -> Result<Option<(String, TraceStep)>> {
    let (rules, phrases, player) = (game.rules(), Phrases(game), game.to_move());
    let Some(after) = game.position().moved(rules, step) else { return Ok(None) };
    let royal = &rules.roles[player].royal;
    Ok(Interpreter::new(rules).checker(&after, player, royal)?.map(|(block, threat)| {
        let mut royals =
            after.pieces().filter(|(_, piece)| piece.owner == player && royal.contains(&piece.kind));
        let victim = royals.find(|&(square, _)| threat.threatens(rules, square));
        let victim =
            victim.map(|(square, piece)| format!("{} on {}", phrases.piece(piece), phrases.square(square)));
        let text =
            format!("{} would be in check from {}", victim.unwrap_or_default(), phrases.mover(&threat));
        (text, TraceStep::new(&block.span, format!("would then add {}", game.notation(&threat))))
    }))
}
