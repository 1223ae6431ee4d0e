//! What can still be said of a move to which no way leads.

use super::{
    Explanation, Reason, Stop, legal, obstacles,
    ways::{self, Latitude},
    words::Words,
};
use crate::{
    diagnostic::Result,
    engine::{Move, Run},
    game::Game,
    notation::Wish,
    rules::{Square, program::Block},
};

/// Steps that are played in looking for a chain.
const MOST_STEPS: usize = 500;

pub(super) fn explain<'g>(
    game: &'g Game,
    wish: &Wish,
    starts: &[(&'g Block, Run<'g>)],
) -> Result<Option<Vec<Explanation>>> {
    if let Some(plainer) = wish.plainer() {
        return super::explain(game, &plainer).map(Some);
    }
    if let Some(first) = first_of_chain(game, wish) {
        return Ok(Some(vec![legal(game, first)?]));
    }
    let is_wanted = |step: &Move| wish.is_met_by(game, step) || is_castling_alone(game, wish, step);
    let (mut ways, _) = ways::nearest(game, starts, &is_wanted, Latitude::SwitchedOff);
    ways.retain(|way| !way.is_open());
    Ok(if ways.is_empty() { out_of_region(game, wish) } else { Some(obstacles(game, &ways)) })
}

/// The legal step that begins a chain between the squares of the wish.
fn first_of_chain<'g>(game: &'g Game, wish: &Wish) -> Option<&'g Move> {
    let mut steps_left = MOST_STEPS;
    wish.moves().iter().filter_map(Move::key_leg).find_map(|wanted| {
        let mut firsts = game.legal_moves().iter();
        firsts.find(|first| {
            first.key_leg().is_some_and(|leg| leg.from == wanted.from)
                && leads_to(game, first, wanted.to, &mut steps_left)
        })
    })
}

fn leads_to(game: &Game, first: &Move, goal: Square, steps_left: &mut usize) -> bool {
    let mut open = vec![(game.clone(), first.clone())];
    while let Some((mut game, step)) = open.pop().filter(|_| *steps_left > 0) {
        *steps_left -= 1;
        if game.play(step).is_ok() && game.position().chain.is_some() {
            if game.legal_moves().iter().filter_map(Move::key_leg).any(|leg| leg.to == goal) {
                return true;
            }
            let later = game.legal_moves().iter().take(steps_left.saturating_sub(open.len()));
            open.extend(later.map(|next| (game.clone(), next.clone())));
        }
    }
    false
}

/// A leg from an empty square is left out, so without its partner a castling is only a long step sideways.
fn is_castling_alone(game: &Game, wish: &Wish, step: &Move) -> bool {
    let ends = step.key_leg().and_then(|leg| Some([leg.from?, leg.to]));
    let (&Wish::Castling(signs), Some(ends)) = (wish, ends) else { return false };
    let [from, to] = ends.map(|square| game.rules().presentation.squares[square].rectangle);
    let (shift, width) =
        (i64::from(to.left) - i64::from(from.left), i64::from(from.right) - i64::from(from.left));
    from.top == to.top && 2 * shift.abs() > 3 * width && (shift > 0) == (signs == 2)
}

fn out_of_region(game: &Game, wish: &Wish) -> Option<Vec<Explanation>> {
    let (rules, words) = (game.rules(), Words(game));
    let leg = wish.moves().iter().filter_map(Move::key_leg).find(|leg| leg.from.is_none())?;
    let mut drops = rules.pieces[leg.piece.kind].drops.iter().filter(|drop| drop.region.is_some());
    let drop = drops.find(|drop| drop.starts(&rules.board, leg.piece.owner).all(|start| start != leg.to))?;
    let text = format!("{} is not where the block drops {}", words.square(leg.to), words.piece(leg.piece));
    let stop = Stop { is_obstacle: true, ..Stop::new(&drop.block.span, text.clone()) };
    Some(vec![Explanation { reason: Reason::Condition, text, path: vec![stop] }])
}
