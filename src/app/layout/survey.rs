//! What random play shows of how a game uses its squares and types.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use fastrand::Rng;
use web_time::Instant;

use crate::{
    GameState,
    ir::{PieceType, Player, Square, interpreter::Position},
    notation::roll_of,
};

/// Enough to get past the set-up phase of most games.
const STEPS: usize = 240;
/// Rules that are too slow for all the steps get a shorter survey, since the player is waiting.
const TIME_LIMIT: Duration = Duration::from_millis(400);
const STEPS_BETWEEN_SAMPLES: usize = 8;

#[derive(Default)]
pub(super) struct Survey {
    /// Where a side could pick up or put down the piece that a step is known by.
    pub handled: BTreeSet<Square>,
    /// Where it could put it down.
    pub targets: BTreeSet<Square>,
    /// Where it could go, from where.
    pub travels: BTreeSet<(Square, Square)>,
    /// Where each player who is no side could put a piece down.
    pub targets_of_others: BTreeMap<Player, BTreeSet<Square>>,
    /// The types that chance has put down as the face of a die, and their values.
    pub faces: BTreeSet<(PieceType, u32)>,
    /// The types that some legal step would have moved, changed or captured.
    pub active: BTreeSet<PieceType>,
    pub positions: Vec<Position>,
}

impl Survey {
    pub fn of(game: &GameState) -> Self {
        let (mut survey, mut rng, begun) = (Self::default(), Rng::with_seed(1), Instant::now());
        let Ok(start) = game.starting_from(Position::start(game.rules())) else { return survey };
        let mut game = start.clone();
        for step in (0..STEPS).take_while(|_| begun.elapsed() < TIME_LIMIT) {
            survey.record_moves(&game);
            // While chance or a referee is to move, the books may be out of date.
            if step % STEPS_BETWEEN_SAMPLES == 0 && game.rules().is_side(game.to_move()) {
                survey.positions.push(game.position().clone());
            }
            if rng.choice(game.legal_moves()).cloned().is_none_or(|step| game.play(step).is_err()) {
                game = start.clone();
            }
        }
        survey
    }

    fn record_moves(&mut self, game: &GameState) {
        let (rules, position) = (game.rules(), game.position());
        for step in game.legal_moves() {
            let Some(leg) = step.primary_leg() else { continue };
            let touched = step.actions().into_iter().filter_map(|action| position.squares[action.target()]);
            self.active.extend(touched.chain(step.legs.iter().map(|leg| leg.piece)).map(|piece| piece.kind));
            if rules.is_side(game.to_move()) {
                self.handled.extend(leg.from.into_iter().chain([leg.to]));
                self.targets.insert(leg.to);
                self.travels.extend(leg.from.filter(|&from| from != leg.to).map(|from| (from, leg.to)));
                continue;
            }
            self.targets_of_others.entry(game.to_move()).or_default().insert(leg.to);
            if game.legal_moves().len() > 1 {
                self.faces
                    .extend(roll_of(rules, position, step).map(|value| (step.kind_on_arrival(leg), value)));
            }
        }
    }
}
