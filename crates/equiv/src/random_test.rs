//! Differential testing: plays seeded random games on both sides under one matching. It can refute, but never prove.

use zrf_base::Budget;

use crate::{
    Counterexample, EquivalenceCheck, Matching,
    counterexample::{Lockstep, RandomPlay, Search, confirm, shrink_all},
};

/// Most games stop after this many steps, so that there is time for many.
const SHORT_GAME_STEPS: usize = 60;
/// One game in this many goes on for long enough to fill a large board or to reach an endgame.
const LONG_GAME_INTERVAL: usize = 20;
const LONG_GAME_STEPS: usize = 600;
const SHRINKING_SECONDS: f64 = 0.1;

/// How much was compared without a difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Agreement {
    /// The games that were played to their end or to their limit of steps.
    pub games: usize,
    /// The positions in which the boards, the players to move, the results and all legal steps were compared.
    pub positions: usize,
}

/// What random games have shown.
pub enum TestResult {
    /// The sides agreed in all the games that were asked for, or in as many as there was time for.
    Agreed(Agreement),
    /// A game in which they differ.
    Different(Box<Counterexample>),
    /// Their steps did not match in some position, but that gave no counterexample. The sides may split the same moves
    /// into other steps, or the rules have run into a limit.
    Inconclusive,
}

impl EquivalenceCheck<'_> {
    /// Plays random games under a matching, and compares all its pairs of squares. The seed decides the games.
    pub fn test(&self, matching: &Matching, games: usize) -> TestResult {
        let is_compared = matching.squares.all().map(|place| matching.squares.is_shared(place)).collect();
        let lockstep =
            Lockstep::new(self.games.clone(), matching.clone(), is_compared, self.repetition_mode());
        let mut search = Search::new(lockstep, self.overrides, self.seed, self.budget);
        let (mut player, mut agreement) = (RandomPlay::new(), Agreement::default());
        while agreement.games < games {
            let is_long = agreement.games % LONG_GAME_INTERVAL == LONG_GAME_INTERVAL - 1;
            let steps = if is_long { LONG_GAME_STEPS } else { SHORT_GAME_STEPS };
            player.play_until_mismatch(&mut search, steps, self.budget);
            if !search.has_always_agreed() {
                return refutation(search, self.budget.within(SHRINKING_SECONDS));
            }
            if self.budget.is_spent() {
                break;
            }
            agreement = Agreement { games: agreement.games + 1, positions: search.positions_compared() };
        }
        TestResult::Agreed(agreement)
    }
}

fn refutation(mut search: Search, budget: Budget) -> TestResult {
    shrink_all(&mut search, budget);
    let confirmed = search.shortest_finding().and_then(|finding| confirm(&search.lockstep, finding));
    confirmed.map_or(TestResult::Inconclusive, |counterexample| TestResult::Different(counterexample.into()))
}
