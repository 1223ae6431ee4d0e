//! What rules out a move that a block does add, in the order in which the interpreter applies it.

use zrf_base::diagnostic::{Result, counted};
use zrf_engine::game::Game;
use zrf_rules::interpreter::{Interpreter, Move};

use super::{Explanation, Reason, Stop, ways::Way, words::Words};

pub(super) fn explain(game: &Game, way: &Way) -> Result<Explanation> {
    let (rules, position, words) = (game.rules(), game.position(), Words(game));
    let (interpreter, Way { block, step, .. }) = (Interpreter::new(rules), way);
    let because = |reason, text: String, obstacle: Option<Stop>| {
        let obstacle = obstacle.map(|stop| Stop { is_obstacle: true, ..stop });
        Ok(Explanation { reason, text, path: way.path(words).into_iter().chain(obstacle).collect() })
    };

    let wanted = position.chain.map_or(rules.turns[position.turn].move_type, |chain| chain.move_type);
    if !block.is_of(wanted) {
        let (wanted, own) = (words.move_type(wanted), words.move_type(block.move_type));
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
    if let Some((higher, rival)) = generated.iter().min_by_key(|(other, _)| rules.rank(other.move_type))
        && rules.rank(higher.move_type) < rules.rank(block.move_type)
    {
        let (rival, move_type) = (words.step(rival), words.move_type(higher.move_type));
        let text = format!("{rival} has priority, as a move of {move_type}");
        return because(Reason::Priority, text, Some(Stop::new(&higher.span, format!("adds {rival}"))));
    }
    if let Some((text, stop)) = check(game, step)? {
        return because(Reason::Check, text, Some(stop));
    }
    let longer = generated
        .iter()
        .find(|(_, other)| game.legal_moves().iter().any(|legal| legal.record() == other.record()));
    match longer.filter(|_| rules.options.maximal_captures) {
        Some((other, rival)) => {
            let [longest, own] =
                [interpreter.longest_chain(position, rival)?, interpreter.longest_chain(position, step)?];
            let rival = words.step(rival);
            let text = format!(
                "the longest chain must be played: {rival} begins one of {}, and this one of {own}",
                counted(longest, "step")
            );
            because(Reason::LongerChain, text, Some(Stop::new(&other.span, format!("adds {rival}"))))
        }
        None => because(
            Reason::Unknown,
            "a block adds it, and the cause of its refusal was not found".into(),
            None,
        ),
    }
}

/// The check that would stand after a step, and the block that gives it.
pub(super) fn check(game: &Game, step: &Move) -> Result<Option<(String, Stop)>> {
    let (rules, words, player) = (game.rules(), Words(game), game.to_move());
    let Some(after) = game.position().moved(rules, step) else { return Ok(None) };
    let royal = &rules.roles[player].royal;
    Ok(Interpreter::new(rules).checker(&after, player, royal)?.map(|(block, threat)| {
        let mut royals =
            after.pieces().filter(|(_, piece)| piece.owner == player && royal.contains(&piece.kind));
        let victim = royals.find(|&(square, _)| threat.strikes(square));
        let victim =
            victim.map(|(square, piece)| format!("{} on {}", words.piece(piece), words.square(square)));
        let text = format!("{} would be in check from {}", victim.unwrap_or_default(), words.mover(&threat));
        (text, Stop::new(&block.span, format!("would then add {}", game.notation(&threat))))
    }))
}
