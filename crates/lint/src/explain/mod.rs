//! Why a move is or is not legal, as an execution path through the source.
//!
//! The game decides what is legal. Only the explanation is searched for.

mod explanation;
mod legality;
mod near_miss;
mod paths;
mod phrases;

use zrf_base::diagnostic::Result;
use zrf_engine::{
    game::Game,
    notation::{MoveQuery, matching_moves},
};
use zrf_rules::{
    Passing, Square,
    interpreter::{BlockRun, GoalContext, Interpreter, Move, Piece},
    intrinsic::Intrinsic,
    program::{Block, Instruction},
};

pub use self::explanation::{Explanation, Reason, TraceStep};
use self::{
    paths::{BlockPath, Overridable},
    phrases::Phrases,
};

/// The most paths to one move that are reported.
const MAX_PATHS: usize = 3;

/// The answer about a move that was given as text.
#[derive(Clone, Debug)]
pub struct MoveVerdict {
    /// Whether the text names a legal move.
    pub is_legal: bool,
    /// One for each legal move that the text may mean, or else for each cause that stops it. It is never empty.
    pub explanations: Vec<Explanation>,
}

/// Explains a move as a person would type it: `Pawn e2 - e4`, `e2e4`, `Nf3`, `O-O` or `pass`.
///
/// It is an error if the text names no move at all, legal or not.
pub fn explain_move(game: &Game, text: &str) -> Result<MoveVerdict> {
    let query = MoveQuery::read(game, text);
    let steps = match (game.find_move(text), &query) {
        (Ok(step), _) => vec![step],
        // In play a bare square may stand for the piece on it, but here it is only a destination.
        (Err(_), Ok(query)) => {
            matching_moves(game, text).into_iter().filter(|step| query.is_met_by(game, step)).collect()
        }
        (Err(_), Err(_)) => matching_moves(game, text),
    };
    if steps.is_empty() {
        return Ok(MoveVerdict { is_legal: false, explanations: explain(game, &query?)? });
    }
    let explanations = steps.iter().map(|step| legal(game, step)).collect::<Result<_>>()?;
    Ok(MoveVerdict { is_legal: true, explanations })
}

fn refusal(reason: Reason, text: impl Into<String>) -> Vec<Explanation> {
    vec![Explanation { reason, text: text.into(), path: Vec::new() }]
}

/// The path by which a legal move is added.
fn legal(game: &Game, step: &Move) -> Result<Explanation> {
    let (interpreter, position) = (Interpreter::new(game.rules()), game.position());
    let generated = interpreter.generate(position)?;
    let origins = generated.iter().filter(|(_, other)| other.record() == step.record());
    let origin = origins.min_by_key(|(block, _)| game.rules().priority_rank(block.move_type));
    // A block may move a piece other than its own, so each start is tried.
    let starts = starts(game, &|piece, _| game.rules().moves_in(game.rules().turns[position.turn], piece));
    let mut starts =
        starts.into_iter().filter(|(block, _)| origin.is_some_and(|(own, _)| own.id == block.id));
    let path = starts.find_map(|start| paths::direct(&interpreter, start, step));
    let path = path.map(|path| path.trace(Phrases(game))).unwrap_or_default();
    Ok(Explanation { reason: Reason::Legal, text: game.notation(step), path })
}

/// The legal moves that meet a query, or else why none does. It is never empty.
pub fn explain(game: &Game, query: &MoveQuery) -> Result<Vec<Explanation>> {
    let matching: Vec<_> = game.legal_moves().iter().filter(|step| query.is_met_by(game, step)).collect();
    if !matching.is_empty() {
        return matching.into_iter().map(|step| legal(game, step)).collect();
    }
    if game.outcome().is_some() {
        return game_over(game);
    }
    let (rules, phrases) = (game.rules(), Phrases(game));
    let owner = rules.turns[game.position().turn].owner;
    let wanted: Vec<(Piece, Option<Square>)> = match query {
        MoveQuery::Pass => return no_pass(game),
        MoveQuery::Vacant(square, None) => return Ok(refusal(Reason::NoPiece, phrases.content(*square))),
        MoveQuery::Vacant(square, Some(kind)) => {
            let text = format!(
                "{}, and so no {} moves from there",
                phrases.content(*square),
                &rules.names.pieces[*kind]
            );
            return Ok(refusal(Reason::NoPiece, text));
        }
        MoveQuery::Castling(_) => {
            let is_royal =
                |piece: &Piece| piece.owner == owner && rules.roles[owner].royal.contains(&piece.kind);
            game.position()
                .pieces()
                .filter(|(_, piece)| is_royal(piece))
                .map(|(on, piece)| (piece, Some(on)))
                .collect()
        }
        MoveQuery::Plain(moves) => {
            moves.iter().filter_map(Move::primary_leg).map(|leg| (leg.piece, leg.from)).collect()
        }
    };
    let refusals: Option<Vec<_>> =
        wanted.iter().map(|&(piece, from)| why_piece_cannot_move(game, piece, from)).collect();
    if let Some(nearest) = refusals.into_iter().flatten().max_by_key(|refusal| refusal[0].reason) {
        return Ok(nearest);
    }
    let may_move = |piece: Piece, from: Option<Square>| {
        wanted.iter().any(|&(own, start)| (own.owner, own.kind, start) == (piece.owner, piece.kind, from))
            && why_piece_cannot_move(game, piece, from).is_none()
    };
    explain_by_blocks(game, query, &starts(game, &may_move))
}

fn explain_by_blocks<'g>(
    game: &'g Game,
    query: &MoveQuery,
    starts: &[(&'g Block, BlockRun<'g>)],
) -> Result<Vec<Explanation>> {
    let (paths, is_complete) =
        paths::nearest(game, starts, &|step| query.is_met_by(game, step), Overridable::Variable);
    let Some(nearest) = paths.first() else {
        if let Some(explanations) = near_miss::explain(game, query, starts)? {
            return Ok(explanations);
        }
        if let Some(refusal) = intrinsic_refusal(query, starts) {
            return Ok(vec![refusal]);
        }
        let (phrases, runs) = (Phrases(game), || starts.iter().map(|(_, run)| run));
        let movers = match (query, runs().next()) {
            (MoveQuery::Plain(moves), _) if moves.len() == 1 => phrases.mover(&moves[0]),
            (_, Some(one)) if runs().all(|run| run.piece.kind == one.piece.kind) => phrases.piece(one.piece),
            _ => "a piece that may move now".into(),
        };
        let verb = if is_complete { "leads" } else { "was found to lead" };
        return Ok(refusal(Reason::NoBlock, format!("no block of {movers} {verb} to such a move")));
    };
    if nearest.is_real() {
        let refusals: Vec<_> =
            paths.iter().map(|path| legality::explain(game, path)).collect::<Result<_>>()?;
        return Ok(refusals.into_iter().max_by_key(|legality| legality.reason).into_iter().collect());
    }
    Ok(obstacles(game, &paths))
}

/// Why a drop on an empty square adds no move, if its block leaves that to the rule of surrounded groups.
fn intrinsic_refusal(query: &MoveQuery, starts: &[(&Block, BlockRun)]) -> Option<Explanation> {
    let MoveQuery::Plain(moves) = query else { return None };
    let targets: Vec<_> = moves.iter().filter_map(Move::primary_leg).map(|leg| leg.to).collect();
    let surrounds = |instruction: &Instruction| matches!(instruction, Instruction::Add(add) if matches!(add.intrinsic.as_deref(), Some(Intrinsic::Surround(_))));
    let (block, _) = starts.iter().find(|(block, run)| {
        run.is_drop && targets.contains(&run.start) && block.instructions().any(surrounds)
    })?;
    let text = "its group would have no empty neighbour, or it would take back a ko".into();
    let path = vec![TraceStep { is_obstacle: true, ..TraceStep::new(&block.span, "is refused".into()) }];
    Some(Explanation { reason: Reason::Forbidden, text, path })
}

/// Paths that fail for the same cause are reported once.
fn obstacles(game: &Game, paths: &[BlockPath]) -> Vec<Explanation> {
    let mut explanations: Vec<Explanation> = Vec::new();
    for path in paths.iter().map(|path| path.trace(Phrases(game))) {
        let text =
            path.iter().find(|stop| stop.is_obstacle).map(|stop| stop.text.clone()).unwrap_or_default();
        if explanations.len() < MAX_PATHS && explanations.iter().all(|known| known.text != text) {
            explanations.push(Explanation { reason: Reason::Condition, text, path });
        }
    }
    explanations
}

/// Each block and start square of the chosen pieces. A piece in the store is chosen with no square.
fn starts<'g>(
    game: &'g Game,
    is_chosen: &dyn Fn(Piece, Option<Square>) -> bool,
) -> Vec<(&'g Block, BlockRun<'g>)> {
    let (rules, position) = (game.rules(), game.position());
    let run = |piece, start, is_drop| BlockRun { position, piece, start, is_drop, is_attack_test: false };
    let mut starts = Vec::new();
    for (square, piece) in position.pieces().filter(|&(square, piece)| is_chosen(piece, Some(square))) {
        // The blocks of a shared piece run as the mover.
        let turn = rules.turns[position.turn];
        let piece = if rules.moves_in(turn, piece) { Piece { owner: turn.owner, ..piece } } else { piece };
        starts.extend(rules.pieces[piece.kind].moves.iter().map(|block| (block, run(piece, square, false))));
    }
    let stock = position.stores.keys().map(|&(owner, kind)| Piece::new(rules, owner, kind));
    for piece in stock.filter(|&piece| is_chosen(piece, None)) {
        for drop in &rules.pieces[piece.kind].drops {
            starts.extend(
                drop.starts(&rules.board, piece.owner).map(|square| (&drop.block, run(piece, square, true))),
            );
        }
    }
    starts
}

/// Why none of a piece's blocks is run at all.
fn why_piece_cannot_move(game: &Game, piece: Piece, from: Option<Square>) -> Option<Vec<Explanation>> {
    let (rules, position, phrases) = (game.rules(), game.position(), Phrases(game));
    let owner = rules.turns[position.turn].owner;
    if !rules.moves_in(rules.turns[position.turn], piece) {
        let text = format!(
            "that is {}, and {}'s pieces move now",
            phrases.piece(piece),
            &rules.names.players[owner]
        );
        return Some(refusal(Reason::Turn, text));
    }
    if let Some(chain) = position.chain.filter(|chain| Some(chain.square) != from) {
        return Some(refusal(
            Reason::Turn,
            format!("the piece on {} is in the middle of its move", phrases.square(chain.square)),
        ));
    }
    match from {
        Some(square) if !rules.board.is_live(square) => Some(refusal(
            Reason::NoPiece,
            format!("{} is killed, and no move starts there", phrases.square(square)),
        )),
        None if !position.stores.contains_key(&(owner, piece.kind)) => {
            Some(refusal(Reason::NoStock, format!("{} is not in the store", phrases.piece(piece))))
        }
        _ => None,
    }
}

fn no_pass(game: &Game) -> Result<Vec<Explanation>> {
    let options = game.rules().options;
    if options.pass_turn == Passing::Always
        && let Some(stop) = legality::restriction(game, &Move::pass())?
    {
        return Ok(vec![Explanation {
            reason: Reason::Forbidden,
            text: legality::FORBIDDEN.into(),
            path: vec![stop],
        }]);
    }
    let text = match options.pass_turn {
        _ if game.position().chain.is_some() => {
            "a chain must be played to its end, without the option \"pass partial\""
        }
        Passing::Never => "the option \"pass turn\" is not set",
        Passing::Forced | Passing::WhenStuck => "only a player who has no move may pass",
        Passing::Always => match legality::check(game, &Move::pass())? {
            Some((text, stop)) => {
                return Ok(vec![Explanation {
                    reason: Reason::Check,
                    text,
                    path: vec![TraceStep { is_obstacle: true, ..stop }],
                }]);
            }
            None => "this variant has no moves",
        },
    };
    Ok(refusal(Reason::NoPass, text))
}

fn game_over(game: &Game) -> Result<Vec<Explanation>> {
    let (rules, position) = (game.rules(), game.position());
    let interpreter = Interpreter::new(rules);
    let has_no_move = interpreter.legal_moves(position).is_ok_and(|moves| moves.is_empty());
    let situation = GoalContext::of(rules, position, has_no_move, game.cycle());
    let goal = Interpreter::new(rules).deciding_condition(position, situation)?;
    let path = goal.map(|goal| TraceStep { is_obstacle: true, ..TraceStep::new(&goal.span, "holds".into()) });
    let cause = match goal {
        Some(_) => "",
        None if has_no_move => ", as there is no move",
        None => ", by repetition",
    };
    let outcome = game.outcome().map(ToString::to_string).unwrap_or_default();
    let text = format!("the game is over{cause}: {outcome}");
    Ok(vec![Explanation { reason: Reason::GameOver, text, path: path.into_iter().collect() }])
}
