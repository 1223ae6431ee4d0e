//! Seeded random games of the source, and what they show about its players and squares.

use std::{collections::BTreeSet, sync::Arc};

use fastrand::Rng;
use zrf_base::Budget;
use zrf_engine::game::Game;
use zrf_rules::{Player, Rules, Square};

const GAMES: usize = 200;
/// Enough to fill a board of 19 by 19.
const MAX_STEPS: usize = 800;
/// They differ from those of the test that follows, so that the test is a check.
const SEED: u64 = 1 << 32;

pub(super) struct Samples {
    pub games: Vec<Game>,
    /// The players who have had more than one legal step. The others are referees.
    pub choosers: BTreeSet<Player>,
    /// The squares on which such a player could pick a piece up or put it down.
    pub played_on: BTreeSet<Square>,
}

impl Samples {
    /// As many as there is time for. `None` if the rules run into a limit.
    pub fn play(rules: &Arc<Rules>, budget: Budget) -> Option<Self> {
        let (start, mut rng) = (Game::new(rules.clone()).ok()?, Rng::with_seed(SEED));
        let (mut games, mut choosers, mut ends) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        while games.len() < GAMES && !budget.is_spent() {
            let mut game = start.clone();
            for _ in (0..MAX_STEPS).take_while(|_| !budget.is_spent()) {
                let (player, steps) = (game.to_move(), game.legal_moves());
                let Some(step) = rng.choice(steps) else { break };
                choosers.extend((steps.len() > 1).then_some(player));
                for leg in steps.iter().filter_map(|step| step.primary_leg()) {
                    ends.extend([(player, leg.from.unwrap_or(leg.to)), (player, leg.to)]);
                }
                game.play(step.clone()).ok()?;
            }
            games.push(game);
        }
        let mut played_on = BTreeSet::new();
        played_on.extend(ends.into_iter().filter(|(player, _)| choosers.contains(player)).map(|end| end.1));
        Some(Self { games, choosers, played_on })
    }
}
