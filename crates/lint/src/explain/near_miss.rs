//! Explains a move that no block can add: by a similar legal move, a disabled block or the region of a drop.

use zrf_base::diagnostic::Result;
use zrf_engine::{game::Game, notation::MoveQuery};
use zrf_rules::{
    Square,
    interpreter::{BlockRun, Move},
    program::Block,
};

use super::{
    Explanation, Reason, TraceStep, legal, obstacles,
    paths::{self, Overridable},
    phrases::Phrases,
};

/// The most steps that are played in looking for a chain.
const MAX_STEPS: usize = 500;

pub(super) fn explain<'g>(
    game: &'g Game,
    query: &MoveQuery,
    starts: &[(&'g Block, BlockRun<'g>)],
) -> Result<Option<Vec<Explanation>>> {
    if let Some(plainer) = query.plainer() {
        return super::explain(game, &plainer).map(Some);
    }
    if let Some(first) = first_of_chain(game, query) {
        return Ok(Some(vec![legal(game, first)?]));
    }
    let is_wanted = |step: &Move| query.is_met_by(game, step) || is_castling_alone(game, query, step);
    let (mut paths, _) = paths::nearest(game, starts, &is_wanted, Overridable::AlsoConstant);
    paths.retain(|path| !path.is_real());
    Ok(if paths.is_empty() { out_of_region(game, query) } else { Some(obstacles(game, &paths)) })
}

/// The legal step that begins a chain between the squares of the query.
fn first_of_chain<'g>(game: &'g Game, query: &MoveQuery) -> Option<&'g Move> {
    let mut steps_left = MAX_STEPS;
    query.moves().iter().filter_map(Move::primary_leg).find_map(|wanted| {
        let mut firsts = game.legal_moves().iter();
        firsts.find(|first| {
            first.primary_leg().is_some_and(|leg| leg.from == wanted.from)
                && leads_to(game, first, wanted.to, &mut steps_left)
        })
    })
}

fn leads_to(game: &Game, first: &Move, goal: Square, steps_left: &mut usize) -> bool {
    let mut open = vec![(game.clone(), first.clone())];
    while let Some((mut game, step)) = open.pop().filter(|_| *steps_left > 0) {
        *steps_left -= 1;
        if game.play(step).is_ok() && game.position().chain.is_some() {
            if game.legal_moves().iter().filter_map(Move::primary_leg).any(|leg| leg.to == goal) {
                return true;
            }
            let later = game.legal_moves().iter().take(steps_left.saturating_sub(open.len()));
            open.extend(later.map(|next| (game.clone(), next.clone())));
        }
    }
    false
}

/// A leg from an empty square is left out, so without its partner a castling is only a long step sideways.
fn is_castling_alone(game: &Game, query: &MoveQuery, step: &Move) -> bool {
    let ends = step.primary_leg().and_then(|leg| Some([leg.from?, leg.to]));
    let (&MoveQuery::Castling(signs), Some(ends)) = (query, ends) else { return false };
    let [from, to] = ends.map(|square| game.rules().presentation.squares[square].rectangle);
    let (shift, width) =
        (i64::from(to.left) - i64::from(from.left), i64::from(from.right) - i64::from(from.left));
    from.top == to.top && 2 * shift.abs() > 3 * width && (shift > 0) == (signs == 2)
}

fn out_of_region(game: &Game, query: &MoveQuery) -> Option<Vec<Explanation>> {
    let (rules, phrases) = (game.rules(), Phrases(game));
    let leg = query.moves().iter().filter_map(Move::primary_leg).find(|leg| leg.from.is_none())?;
    let mut drops = rules.pieces[leg.piece.kind].drops.iter().filter(|drop| drop.region.is_some());
    let drop = drops.find(|drop| drop.starts(&rules.board, leg.piece.owner).all(|start| start != leg.to))?;
    let text =
        format!("{} is not where the block drops {}", phrases.square(leg.to), phrases.piece(leg.piece));
    let stop = TraceStep { is_obstacle: true, ..TraceStep::new(&drop.block.span, text.clone()) };
    Some(vec![Explanation { reason: Reason::Condition, text, path: vec![stop] }])
}
