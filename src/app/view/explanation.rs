//! Why a move that the user has tried is not legal.

use crate::{
    Result,
    session::{MoveAttempt, View},
};

use crate::app::protocol::{Explanation, Obstacle, WhyRequest, by_index};

pub fn explanations(view: View, request: &WhyRequest) -> Result<Vec<Explanation>> {
    let names = &view.rules().names;
    let to = by_index(names.squares.ids(), request.to)?;
    let attempt = match (request.from, request.kind) {
        (Some(from), _) => MoveAttempt::Move { from: by_index(names.squares.ids(), from)?, to },
        (None, Some(kind)) => MoveAttempt::Drop { kind: Some(by_index(names.pieces.ids(), kind)?), to },
        (None, None) => MoveAttempt::Drop { kind: None, to },
    };
    let explanations = view.explain(attempt)?.into_iter().map(|explanation| {
        let obstacles = explanation.path.into_iter().filter(|point| point.is_obstacle);
        let obstacles = obstacles.map(|point| Obstacle {
            place: point.span.brief(),
            code: point.code(),
            text: point.text,
        });
        Explanation { text: explanation.text, obstacles: obstacles.collect() }
    });
    Ok(explanations.collect())
}
