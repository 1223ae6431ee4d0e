//! Why a move that a person has tried is not legal.

use serde_json::{Value, json};
use zrf::{
    Error, Game, Result,
    internals::{
        engine::notation::MoveQuery,
        lint::explain::{Explanation, Stop, explain},
    },
};

use crate::web::desk::nth;

/// Without `from` it is a drop, of `kind` if that is given.
pub(in crate::web) fn refusal(
    game: &Game,
    from: Option<usize>,
    to: usize,
    kind: Option<usize>,
) -> Result<Value> {
    let names = &game.rules().names;
    let to = nth(names.squares.ids(), to)?;
    let query = match from {
        Some(from) => MoveQuery::travel(game, nth(names.squares.ids(), from)?, to),
        None => {
            let kind = kind.map(|kind| nth(names.pieces.ids(), kind)).transpose()?;
            MoveQuery::drop(game, kind, to).ok_or_else(|| Error::usage("this piece has no drops"))?
        }
    };
    let place = |stop: &Stop| json!({ "place": stop.span.brief(), "code": stop.code(), "text": stop.text });
    let described = |Explanation { text, path, .. }: &Explanation| json!({ "text": text, "obstacles": path.iter().filter(|stop| stop.is_obstacle).map(place).collect::<Vec<_>>() });
    Ok(explain(game, &query)?.iter().map(described).collect())
}
