//! Random play, in several moods, so that rare moves and late positions come up.

use zrf_base::Budget;
use zrf_rules::interpreter::{Effect, Move};

use super::{Hunt, fork::Fork, run::Run};
use crate::Side;

/// Most games are short, so that there are many. Some are long enough to fill a large board.
const LENGTHS: [usize; 8] = [30, 60, 120, 120, 250, 250, 600, 3_000];
/// How often a game that has ended is taken back a little and played on.
const RETRIES: usize = 12;

/// How one player chooses.
#[derive(Clone, Copy)]
enum PlayoutPolicy {
    Aimless,
    /// The change that has been played least.
    Curious,
    Greedy,
    Peaceful,
    /// The piece that this player moved last, which so gets far.
    Devoted,
    /// Back to where this player last moved from, which leads to a repetition.
    Fickle,
}

const MOODS: [PlayoutPolicy; 8] = {
    use PlayoutPolicy::*;
    [Aimless, Aimless, Curious, Curious, Curious, Greedy, Peaceful, Devoted]
};

pub(super) fn captures(step: &Move) -> bool {
    step.active_legs().any(|leg| leg.meets_piece)
        || step.effects.iter().any(|(_, effect)| *effect == Effect::Capture)
}

impl Hunt<'_> {
    /// Plays until it has seen this many positions, or has found a rule that it had not.
    pub fn wander(&mut self, positions: usize, budget: Budget) {
        let (end, known) = (self.positions + positions, self.findings.len());
        let goes_on =
            |hunt: &Self| hunt.positions < end && hunt.findings.len() == known && !budget.is_spent();
        while goes_on(self) {
            let seeks_repetition = self.lockstep.has_repetition_goal() && self.dice.bool();
            let moods: [PlayoutPolicy; 4] = std::array::from_fn(|_| MOODS[self.dice.usize(..MOODS.len())]);
            let mut fickle_steps = 0_usize;
            let (mut run, mut retries) = (Run::new(self.lockstep.start()), 0);
            for _ in 0..LENGTHS[self.dice.usize(..LENGTHS.len())] {
                let fork = self.look_at(&run).unwrap_or_default();
                // Now and then each player takes back a move, so that boards come again at every stage of a game.
                fickle_steps = match fickle_steps {
                    0 if seeks_repetition && self.dice.u8(..4) == 0 => {
                        self.lockstep.rules()[Side::A].sides().count()
                    }
                    steps => steps.saturating_sub(1),
                };
                let mood = if fickle_steps > 0 {
                    PlayoutPolicy::Fickle
                } else {
                    moods[run.pair[0].turn % moods.len()]
                };
                if self.pick(&run, &fork, mood).and_then(|link| self.advance(&mut run, &fork, link)).is_none()
                {
                    retries += 1;
                    run.take_back(self.dice.usize(1..=retries));
                }
                if retries > RETRIES || self.findings.len() > known || budget.is_spent() {
                    break;
                }
            }
        }
    }

    fn pick(&mut self, run: &Run, fork: &Fork, mood: PlayoutPolicy) -> Option<usize> {
        let slot = |link: usize| fork.links[link].1 as usize % self.played.len();
        let step = |link: usize| fork.steps(link)[Side::A];
        let owner = fork.moves[Side::A].iter().find_map(|step| step.key_leg()).map(|leg| leg.piece.owner);
        let earlier = run.line.iter().rev().take(8).filter_map(|steps| steps[Side::A].key_leg());
        let last_moved = earlier.into_iter().find(|leg| Some(leg.piece.owner) == owner);
        let mood = if self.dice.u8(..8) == 0 { PlayoutPolicy::Aimless } else { mood };
        let dislike = |link: usize| match mood {
            PlayoutPolicy::Aimless => 0,
            PlayoutPolicy::Curious => self.played[slot(link)],
            PlayoutPolicy::Greedy => (!captures(step(link))).into(),
            PlayoutPolicy::Peaceful => captures(step(link)).into(),
            PlayoutPolicy::Devoted => {
                (step(link).key_leg().is_none_or(|leg| leg.from != last_moved.map(|last| last.to))).into()
            }
            PlayoutPolicy::Fickle => step(link)
                .key_leg()
                .zip(last_moved)
                .is_none_or(|(leg, last)| (leg.from, Some(leg.to)) != (Some(last.to), last.from))
                .into(),
        };
        let link = (0..fork.links.len()).min_by_key(|&link| (dislike(link), self.dice.u32(..)))?;
        let slot = slot(link);
        self.played[slot] = self.played[slot].saturating_add(1);
        Some(link)
    }
}
