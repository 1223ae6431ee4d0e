//! Random playouts. Each player draws a policy for each game, so that rare moves and late positions come up.

use zrf_base::Budget;
use zrf_rules::{Counter, interpreter::Leg};

use super::{
    Search,
    lockstep::{Label, Lockstep, is_capture},
    playout::Playout,
    step_pairing::{StepPair, StepPairing},
};
use crate::{SIDES, Side};

/// A game's length is drawn from these. Most are short, so that there are many, and some can fill a large board.
const GAME_LENGTHS: [usize; 8] = [30, 60, 120, 120, 250, 250, 600, 3_000];
/// Where there are counters, one game in this many drives one of them.
const DRIVING_INTERVAL: usize = 3;
/// Such a game may begin with up to this many other steps, which free the pieces and differ in what they reset.
const MAX_STEPS_BEFORE_DRIVING: usize = 24;
/// Enough for the longest move limits.
const DRIVING_GAME_LENGTH: usize = 600;
/// How many steps are played on trial, to find one that drives the counter.
const MAX_TRIED_STEPS: usize = 24;
/// How often a game that has ended is taken back a little and played on.
const MAX_BACKTRACKS: usize = 12;
/// The policies drawn for one game. Longer turn orders share them.
const POLICIES_PER_GAME: usize = 4;
/// One step in this many is uniformly random, whatever the policy.
const EXPLORATION_ODDS: u8 = 8;
/// In a game that seeks repetitions, a round of reversals begins at one step in this many.
const REVERSAL_ODDS: u8 = 4;
/// How many steps are searched for the mover's previous one.
const LOOKBACK_STEPS: usize = 8;
/// The size of the table of play counts. A collision only makes a step seem less novel.
const PLAY_COUNT_SLOTS: usize = 1 << 18;

/// Which steps a player prefers.
#[derive(Clone, Copy)]
enum PlayoutPolicy {
    Uniform,
    LeastPlayed,
    Capture,
    AvoidCapture,
    /// The piece that this player moved last, so that it gets far.
    SamePiece,
    /// The reverse of this player's previous step, which leads to a repetition.
    Reverse,
}

/// A counter that all players take as far from its start as they can. For the halfmove clock, they make quiet moves.
#[derive(Clone, Copy)]
struct DrivenCounter {
    side: Side,
    counter: Counter,
}

impl DrivenCounter {
    /// Each counter that a move can change.
    fn all(lockstep: &Lockstep) -> Vec<Self> {
        let of_side = |side: Side| {
            let rules = lockstep.rules()[side];
            let changes = |counter: &Counter| rules.updates.iter().any(|update| update.counter == *counter);
            rules.counters.ids().filter(changes).map(move |counter| Self { side, counter })
        };
        SIDES.into_iter().flat_map(of_side).collect()
    }

    /// Of some random steps, the one that takes it furthest.
    fn best_step(self, search: &mut Search, playout: &Playout, pairing: &StepPairing) -> Option<StepPair> {
        let (side, lockstep) = (self.side, &search.lockstep);
        let (rules, start) = (lockstep.rules()[side], &lockstep.games[side].position().counters);
        let distance = |steps: &StepPair| -> Option<u64> {
            let next = lockstep.play(side, &playout.pair()[side], pairing.steps(*steps)[side])?;
            let slots = rules.sides().map(|player| rules.counter_slot(self.counter, player));
            Some(slots.map(|slot| u64::from(next.counters[slot].abs_diff(start[slot]))).sum())
        };
        let mut candidates = pairing.pairs.clone();
        search.rng.shuffle(&mut candidates);
        candidates.into_iter().take(MAX_TRIED_STEPS).max_by_key(distance)
    }
}

/// A policy is drawn from these. Novelty finds most, so it is the commonest.
const POLICY_MIX: [PlayoutPolicy; 8] = {
    use PlayoutPolicy::*;
    [Uniform, Uniform, LeastPlayed, LeastPlayed, LeastPlayed, Capture, AvoidCapture, SamePiece]
};

pub(crate) struct RandomPlay {
    /// How often each change to the board has been played, by its label.
    play_counts: Vec<u16>,
    games: usize,
}

impl RandomPlay {
    pub fn new() -> Self {
        Self { play_counts: vec![0; PLAY_COUNT_SLOTS], games: 0 }
    }

    /// Begins new games until it has compared this many positions, or has found another rule that differs.
    pub fn run(&mut self, search: &mut Search, positions: usize, budget: Budget) {
        let (end, known) = (search.positions_compared().saturating_add(positions), search.findings().len());
        let should_stop = |search: &Search| search.findings().len() > known || budget.is_spent();
        let counters = DrivenCounter::all(&search.lockstep);
        while search.positions_compared() < end && !should_stop(search) {
            self.games += 1;
            let is_driving = !counters.is_empty() && self.games.is_multiple_of(DRIVING_INTERVAL);
            let driven = is_driving.then(|| counters[self.games / DRIVING_INTERVAL % counters.len()]);
            self.play_game(search, driven, None, &should_stop);
        }
    }

    /// Plays one game of at most so many steps.
    pub fn play_until_mismatch(&mut self, search: &mut Search, length: usize, budget: Budget) {
        self.play_game(search, None, Some(length), &|search| {
            !search.has_always_agreed() || budget.is_spent()
        });
    }

    fn play_game(
        &mut self,
        search: &mut Search,
        driven: Option<DrivenCounter>,
        length: Option<usize>,
        should_stop: &dyn Fn(&Search) -> bool,
    ) {
        let seeks_repetition = search.lockstep.has_repetition_goal && search.rng.bool();
        let policies = [(); POLICIES_PER_GAME].map(|()| POLICY_MIX[search.rng.usize(..POLICY_MIX.len())]);
        let mut playout = Playout::new(&search.lockstep);
        let (mut reversals_left, mut backtracks) = (0, 0);
        let (length, driven_from) = match driven {
            Some(_) => (DRIVING_GAME_LENGTH, search.rng.usize(..MAX_STEPS_BEFORE_DRIVING)),
            None => (length.unwrap_or_else(|| GAME_LENGTHS[search.rng.usize(..GAME_LENGTHS.len())]), 0),
        };
        for step_number in 0..length {
            let pairing = playout.visit(search).unwrap_or_default();
            // Now and then each player reverses a step, so that positions repeat at every stage of a game.
            if reversals_left > 0 {
                reversals_left -= 1;
            } else if seeks_repetition && search.rng.u8(..REVERSAL_ODDS) == 0 {
                reversals_left = search.lockstep.rules()[Side::A].sides().count();
            }
            let own_policy = policies[playout.pair()[Side::A].turn % POLICIES_PER_GAME];
            let policy = if reversals_left > 0 { PlayoutPolicy::Reverse } else { own_policy };

            let steps = match driven.filter(|_| step_number >= driven_from) {
                Some(counter) => counter.best_step(search, &playout, &pairing),
                None => self.choose(&playout, &pairing, policy, &mut search.rng),
            };
            if !steps.is_some_and(|steps| playout.advance(search, &pairing, steps)) {
                backtracks += 1;
                playout.undo(search.rng.usize(1..=backtracks));
            }
            if backtracks > MAX_BACKTRACKS || should_stop(search) {
                return;
            }
        }
    }

    /// A random one of the steps that the policy likes best.
    fn choose(
        &mut self,
        playout: &Playout,
        pairing: &StepPairing,
        policy: PlayoutPolicy,
        rng: &mut fastrand::Rng,
    ) -> Option<StepPair> {
        let policy = if rng.u8(..EXPLORATION_ODDS) == 0 { PlayoutPolicy::Uniform } else { policy };
        let previous = movers_previous_leg(playout, pairing);
        let penalty = |steps: StepPair| {
            let step = pairing.steps(steps)[Side::A];
            let is_preferred = match policy {
                PlayoutPolicy::LeastPlayed => return self.play_counts[slot(steps.label)],
                PlayoutPolicy::Uniform => true,
                PlayoutPolicy::Capture => is_capture(step),
                PlayoutPolicy::AvoidCapture => !is_capture(step),
                PlayoutPolicy::SamePiece => {
                    step.primary_leg().is_some_and(|leg| leg.from == previous.map(|previous| previous.to))
                }
                PlayoutPolicy::Reverse => step.primary_leg().zip(previous).is_some_and(|(leg, previous)| {
                    leg.from == Some(previous.to) && Some(leg.to) == previous.from
                }),
            };
            u16::from(!is_preferred)
        };
        let steps = pairing.pairs.iter().copied().min_by_key(|&steps| (penalty(steps), rng.u32(..)))?;
        let count = &mut self.play_counts[slot(steps.label)];
        *count = count.saturating_add(1);
        Some(steps)
    }
}

fn slot(label: Label) -> usize {
    label as usize % PLAY_COUNT_SLOTS
}

/// In A, the last move of a piece of the player whose pieces move now.
fn movers_previous_leg<'p>(playout: &'p Playout, pairing: &StepPairing) -> Option<&'p Leg> {
    let owner = pairing.moves[Side::A].iter().find_map(|step| step.primary_leg())?.piece.owner;
    let recent = playout.line().iter().rev().take(LOOKBACK_STEPS);
    recent.filter_map(|steps| steps[Side::A].primary_leg()).find(|leg| leg.piece.owner == owner)
}
