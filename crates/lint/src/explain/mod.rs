//! Why a move is or is not legal, as the way through the source.
//!
//! The verdict is the game's own. Only the account of it is searched for.

mod near_miss;
mod veto;
mod ways;
mod words;

use zrf_base::diagnostic::{Result, Span};
use zrf_engine::{game::Game, notation::MoveQuery};
use zrf_rules::{
    Passing, Square,
    interpreter::{Interpreter, Move, Piece, Run, Situation},
    program::Block,
};
use zrf_syntax::tokens::{Kind, tokens};

use self::{
    ways::{Latitude, Way},
    words::Words,
};

/// Ways to a move that are told of.
const MOST_WAYS: usize = 3;
const QUOTED_CODE: usize = 40;

/// Of two ways that a block adds, the one with the later reason got further.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    GameOver,
    NoPiece,
    Turn,
    NoPass,
    NoBlock,
    Condition,
    MoveType,
    NoStock,
    Priority,
    Check,
    LongerChain,
    Unknown,
    Legal,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::GameOver => "game-over",
            Self::NoPiece => "no-piece",
            Self::Turn => "turn",
            Self::NoPass => "no-pass",
            Self::NoBlock => "no-block",
            Self::Condition => "condition",
            Self::MoveType => "move-type",
            Self::NoStock => "no-stock",
            Self::Priority => "priority",
            Self::Check => "check",
            Self::LongerChain => "longer-chain",
            Self::Unknown => "unknown",
            Self::Legal => "legal",
        }
    }
}

pub struct Explanation {
    pub reason: Reason,
    /// The cause as a clause, or a legal move's notation.
    pub text: String,
    pub path: Vec<Stop>,
}

/// A place in the source, and what happens there.
pub struct Stop {
    pub span: Span,
    pub text: String,
    pub is_obstacle: bool,
}

impl Stop {
    fn new(span: &Span, text: String) -> Self {
        Self { span: span.clone(), text, is_obstacle: false }
    }

    /// The start of what is written there, on one line.
    pub fn code(&self) -> String {
        let (mut code, mut previous) = (String::new(), Kind::Open);
        for token in tokens(self.span.text()).filter(|token| token.kind != Kind::Comment) {
            if code.len() + token.text.len() > QUOTED_CODE && token.kind != Kind::Close {
                return code.trim_end_matches([' ', '(']).to_owned() + " …";
            }
            code.extend([
                if previous == Kind::Open || token.kind == Kind::Close { "" } else { " " },
                token.text,
            ]);
            previous = token.kind;
        }
        code
    }
}

fn refusal(reason: Reason, text: impl Into<String>) -> Vec<Explanation> {
    vec![Explanation { reason, text: text.into(), path: Vec::new() }]
}

/// The way to a move that is legal.
pub fn legal(game: &Game, step: &Move) -> Result<Explanation> {
    let (interpreter, position) = (Interpreter::new(game.rules()), game.position());
    let generated = interpreter.generate(position)?;
    let origins = generated.iter().filter(|(_, other)| other.record() == step.record());
    let origin = origins.min_by_key(|(block, _)| game.rules().rank(block.move_type));
    // A block may move a piece other than its own, so each start is tried.
    let starts = starts(game, &|piece, _| piece.owner == game.rules().turns[position.turn].owner);
    let mut starts =
        starts.into_iter().filter(|(block, _)| origin.is_some_and(|(own, _)| std::ptr::eq(*own, *block)));
    let way = starts.find_map(|start| ways::direct(&interpreter, start, step));
    let path = way.map(|way| way.path(Words(game))).unwrap_or_default();
    Ok(Explanation { reason: Reason::Legal, text: game.notation(step), path })
}

/// The legal moves that meet a query, or else why none does. It is never empty.
pub fn explain(game: &Game, query: &MoveQuery) -> Result<Vec<Explanation>> {
    let granted: Vec<_> = game.legal_moves().iter().filter(|step| query.is_met_by(game, step)).collect();
    if !granted.is_empty() {
        return granted.into_iter().map(|step| legal(game, step)).collect();
    }
    if game.outcome().is_some() {
        return game_over(game);
    }
    let (rules, words) = (game.rules(), Words(game));
    let owner = rules.turns[game.position().turn].owner;
    let wanted: Vec<(Piece, Option<Square>)> = match query {
        MoveQuery::Pass => return no_pass(game),
        MoveQuery::Vacant(square, None) => return Ok(refusal(Reason::NoPiece, words.content(*square))),
        MoveQuery::Vacant(square, Some(kind)) => {
            let text = format!(
                "{}, and so no {} moves from there",
                words.content(*square),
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
            moves.iter().filter_map(Move::key_leg).map(|leg| (leg.piece, leg.from)).collect()
        }
    };
    let bars: Option<Vec<_>> = wanted.iter().map(|&(piece, from)| bar(game, piece, from)).collect();
    if let Some(bar) = bars.and_then(|bars| bars.into_iter().max_by_key(|bar| bar[0].reason)) {
        return Ok(bar);
    }
    let may_move = |piece: Piece, from: Option<Square>| {
        wanted.iter().any(|&(own, start)| (own.owner, own.kind, start) == (piece.owner, piece.kind, from))
            && bar(game, piece, from).is_none()
    };
    by_blocks(game, query, &starts(game, &may_move))
}

fn by_blocks<'g>(
    game: &'g Game,
    query: &MoveQuery,
    starts: &[(&'g Block, Run<'g>)],
) -> Result<Vec<Explanation>> {
    let (ways, is_complete) =
        ways::nearest(game, starts, &|step| query.is_met_by(game, step), Latitude::Open);
    let Some(nearest) = ways.first() else {
        if let Some(explanations) = near_miss::explain(game, query, starts)? {
            return Ok(explanations);
        }
        let (words, runs) = (Words(game), || starts.iter().map(|(_, run)| run));
        let movers = match (query, runs().next()) {
            (MoveQuery::Plain(moves), _) if moves.len() == 1 => words.mover(&moves[0]),
            (_, Some(one)) if runs().all(|run| run.piece.kind == one.piece.kind) => words.piece(one.piece),
            _ => "a piece that may move now".into(),
        };
        let verb = if is_complete { "leads" } else { "was found to lead" };
        return Ok(refusal(Reason::NoBlock, format!("no block of {movers} {verb} to such a move")));
    };
    if nearest.is_open() {
        let vetoes: Vec<_> = ways.iter().map(|way| veto::explain(game, way)).collect::<Result<_>>()?;
        return Ok(vetoes.into_iter().max_by_key(|veto| veto.reason).into_iter().collect());
    }
    Ok(obstacles(game, &ways))
}

/// Ways that are barred by the same thing are told once.
fn obstacles(game: &Game, ways: &[Way]) -> Vec<Explanation> {
    let mut explanations: Vec<Explanation> = Vec::new();
    for path in ways.iter().map(|way| way.path(Words(game))) {
        let text =
            path.iter().find(|stop| stop.is_obstacle).map(|stop| stop.text.clone()).unwrap_or_default();
        if explanations.len() < MOST_WAYS && explanations.iter().all(|known| known.text != text) {
            explanations.push(Explanation { reason: Reason::Condition, text, path });
        }
    }
    explanations
}

/// Each run of a block for the chosen pieces. One in a store has no square.
fn starts<'g>(
    game: &'g Game,
    is_chosen: &dyn Fn(Piece, Option<Square>) -> bool,
) -> Vec<(&'g Block, Run<'g>)> {
    let (rules, position) = (game.rules(), game.position());
    let run = |piece, start, is_drop| Run { position, piece, start, is_drop, is_attack_test: false };
    let mut starts = Vec::new();
    for (square, piece) in position.pieces().filter(|&(square, piece)| is_chosen(piece, Some(square))) {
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
fn bar(game: &Game, piece: Piece, from: Option<Square>) -> Option<Vec<Explanation>> {
    let (rules, position, words) = (game.rules(), game.position(), Words(game));
    let owner = rules.turns[position.turn].owner;
    if piece.owner != owner {
        let text =
            format!("that is {}, and {}'s pieces move now", words.piece(piece), &rules.names.players[owner]);
        return Some(refusal(Reason::Turn, text));
    }
    if let Some(chain) = position.chain.filter(|chain| Some(chain.square) != from) {
        return Some(refusal(
            Reason::Turn,
            format!("the piece on {} is in the middle of its move", words.square(chain.square)),
        ));
    }
    match from {
        Some(square) if !rules.board.is_live(square) => Some(refusal(
            Reason::NoPiece,
            format!("{} is killed, and no move starts there", words.square(square)),
        )),
        None if !position.stores.contains_key(&(owner, piece.kind)) => {
            Some(refusal(Reason::NoStock, format!("{} is not in the store", words.piece(piece))))
        }
        _ => None,
    }
}

fn no_pass(game: &Game) -> Result<Vec<Explanation>> {
    let options = game.rules().options;
    let text = match options.pass_turn {
        _ if game.position().chain.is_some() => {
            "a chain must be played to its end, without the option \"pass partial\""
        }
        Passing::Never => "the option \"pass turn\" is not set",
        Passing::Forced => "only a player who has no move may pass",
        Passing::Always => match veto::check(game, &Move::pass())? {
            Some((text, stop)) => {
                return Ok(vec![Explanation {
                    reason: Reason::Check,
                    text,
                    path: vec![Stop { is_obstacle: true, ..stop }],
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
    let situation = Situation::of(rules, position, has_no_move, game.is_repeated());
    let goal = Interpreter::new(rules).decisive(position, situation)?;
    let path = goal.map(|goal| Stop { is_obstacle: true, ..Stop::new(&goal.span, "holds".into()) });
    let cause = match goal {
        Some(_) => "",
        None if has_no_move => ", as there is no move",
        None => ", by repetition",
    };
    let outcome = game.outcome().map(ToString::to_string).unwrap_or_default();
    let text = format!("the game is over{cause}: {outcome}");
    Ok(vec![Explanation { reason: Reason::GameOver, text, path: path.into_iter().collect() }])
}
