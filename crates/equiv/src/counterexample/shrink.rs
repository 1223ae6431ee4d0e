//! Shrinks a finding by delta debugging: it removes ever smaller runs of steps while the same rule still differs.
//!
//! Removing a step changes whose turn it is and what is legal. So the rest is not replayed literally, but followed as a
//! *script*: each player makes the next of their own steps that is possible, and otherwise a waiting move.

use zrf_base::Budget;
use zrf_rules::{Player, interpreter::Move};

use super::{
    Finding, Search,
    lockstep::{Lockstep, is_capture},
    playout::Playout,
    step_pairing::{StepPair, StepPairing},
};
use crate::{Rule, SIDES, Side};

/// How many of a player's next steps are considered, to find one that is possible.
const SCRIPT_LOOKAHEAD: usize = 4;
/// The share of the remaining time for each finding but the last. So the shortest, which is shown first, gets most.
const FINDING_SHARE: f64 = 0.5;
/// How many findings under another matching are replayed.
const MAX_REPLAYED_FINDINGS: usize = 4;

#[derive(Clone)]
struct ScriptStep {
    player: Player,
    step: Move,
}

/// The steps of a game as one side played them.
struct Script {
    side: Side,
    steps: Vec<ScriptStep>,
}

pub(crate) fn shrink_all(search: &mut Search, budget: Budget) {
    let mut order: Vec<_> = (0..search.findings().len()).collect();
    order.sort_by_key(|&index| search.findings()[index].line.len());
    for &index in &order {
        let is_last = order.last() == Some(&index);
        shrink(search, index, if is_last { budget } else { budget.share(FINDING_SHARE) });
    }
}

/// Follows the findings under another matching, as each side played them, in the hope that they refute this one too.
pub(crate) fn replay_findings(search: &mut Search, findings: &[Finding], budget: Budget) {
    for finding in findings.iter().take(MAX_REPLAYED_FINDINGS) {
        for side in SIDES {
            Script::of(&search.lockstep, finding, side).follow(search, None, finding.line.len(), budget);
        }
    }
}

/// The search replaces the finding by itself whenever it visits a shorter game that shows the same rule.
fn shrink(search: &mut Search, index: usize, budget: Budget) {
    let rule = search.findings()[index].rule.clone();
    let mut script = Script::of(&search.lockstep, &search.findings()[index], Side::A);
    let mut chunk = script.steps.len().div_ceil(2);
    while chunk > 0 {
        let length_before = script.steps.len();
        let mut start = 0;
        while start < script.steps.len() && !budget.is_spent() {
            let max_steps = search.findings()[index].line.len();
            match script.without(start, chunk).follow(search, Some(&rule), max_steps, budget) {
                Some(shorter) => script = shorter,
                None => start += chunk,
            }
        }
        // Single steps are tried until none can go.
        if chunk > 1 || script.steps.len() == length_before {
            chunk /= 2;
        }
    }
}

impl Script {
    fn of(lockstep: &Lockstep, finding: &Finding, side: Side) -> Self {
        let mut position = lockstep.games[side].position().clone();
        let mut steps = Vec::new();
        for step in finding.line.iter().map(|steps| &steps[side]) {
            let Some(next) = lockstep.play(side, &position, step) else { break };
            steps.push(ScriptStep {
                player: lockstep.rules()[side].turns[position.turn].player,
                step: step.clone(),
            });
            position = next;
        }
        Self { side, steps }
    }

    fn without(&self, start: usize, count: usize) -> Self {
        let end = self.steps.len().min(start + count);
        Self { side: self.side, steps: [&self.steps[..start], &self.steps[end..]].concat() }
    }

    /// Plays up to `max_steps` steps. If `rule` is seen to differ, it returns the part of the script that was used.
    fn follow(
        mut self,
        search: &mut Search,
        rule: Option<&Rule>,
        max_steps: usize,
        budget: Budget,
    ) -> Option<Self> {
        let side = self.side;
        let mut playout = Playout::new(&search.lockstep);
        let mut used = Self { side, steps: Vec::new() };
        loop {
            let pairing = playout.visit(search)?;
            if rule.is_some_and(|rule| search.shows_rule(playout.pair(), &pairing, rule)) {
                return Some(used);
            }
            if playout.line().len() >= max_steps || budget.is_spent() {
                return None;
            }
            let player = search.lockstep.rules()[side].turns[playout.pair()[side].turn].player;
            let steps = match self.take_next(player, &pairing) {
                Some(steps) => {
                    used.steps.push(ScriptStep { player, step: pairing.steps(steps)[side].clone() });
                    steps
                }
                None => waiting_move(&pairing, side, &mut search.rng)?,
            };
            if !playout.advance(search, &pairing, steps) {
                return None;
            }
        }
    }

    /// Takes a player's next step that is possible out of the script, with those of theirs that it skips.
    fn take_next(&mut self, player: Player, pairing: &StepPairing) -> Option<StepPair> {
        let own = self.steps.iter().enumerate().filter(|(_, scripted)| scripted.player == player);
        let (index, steps) = own
            .take(SCRIPT_LOOKAHEAD)
            .find_map(|(index, scripted)| Some((index, pairing.most_similar(self.side, &scripted.step)?)))?;
        let later = self.steps.split_off(index + 1);
        self.steps.retain(|scripted| scripted.player != player);
        self.steps.extend(later);
        Some(steps)
    }
}

/// A random step, which captures nothing if that can be helped.
fn waiting_move(pairing: &StepPairing, side: Side, rng: &mut fastrand::Rng) -> Option<StepPair> {
    pairing.pairs.iter().copied().min_by_key(|&steps| (is_capture(pairing.steps(steps)[side]), rng.u32(..)))
}
