//! Makes a game shorter by leaving out steps, and playing the rest as far as they are still legal.

use zrf_base::Budget;
use zrf_rules::{Player, interpreter::Move};

use super::{Finding, Hunt, fork::Fork, run::Run, wander::captures};
use crate::{Rule, Side};

/// How many of a player's next steps may be skipped to find a legal one.
const MOST_SKIPPED: usize = 4;

/// A step on one side, and who made it.
type Cue = (Player, Move);

impl Hunt<'_> {
    pub fn shorten(&mut self, finding: usize, budget: Budget) {
        let (rule, mut cues) =
            (self.findings[finding].rule.clone(), self.cues(&self.findings[finding], Side::A));
        let mut chunk = cues.len().div_ceil(2);
        while chunk > 0 {
            let (mut start, before) = (0, cues.len());
            while start < cues.len() && !budget.is_spent() {
                let fewer = [&cues[..start], &cues[cues.len().min(start + chunk)..]].concat();
                let longest = self.findings[finding].line.len();
                match self.follow(Side::A, fewer, Some(&rule), longest, budget) {
                    Some(played) => cues = played,
                    None => start += chunk,
                }
            }
            chunk = if chunk == 1 && cues.len() < before { 1 } else { chunk / 2 };
        }
    }

    /// Plays what another matching was refuted by, as each side played it.
    pub fn retry(&mut self, other: &Hunt, budget: Budget) {
        for (finding, side) in
            other.findings.iter().take(4).flat_map(|finding| [(finding, Side::A), (finding, Side::B)])
        {
            self.follow(side, self.cues(finding, side), None, finding.line.len(), budget);
        }
    }

    fn cues(&self, finding: &Finding, side: Side) -> Vec<Cue> {
        let (mut position, rules) =
            (self.lockstep.games[side].position().clone(), self.lockstep.rules()[side]);
        let steps = finding.line.iter().map_while(|steps| {
            let next = self.lockstep.after(side, &position, &steps[side])?;
            Some((rules.turns[std::mem::replace(&mut position, next).turn].player, steps[side].clone()))
        });
        steps.collect()
    }

    /// Each player follows their own cues, and waits with quiet steps when they have none. Gives the cues that were used, if the rule shows.
    fn follow(
        &mut self,
        side: Side,
        mut cues: Vec<Cue>,
        rule: Option<&Rule>,
        longest: usize,
        budget: Budget,
    ) -> Option<Vec<Cue>> {
        let (mut run, mut used) = (Run::new(self.lockstep.start()), Vec::new());
        loop {
            let fork = self.look_at(&run)?;
            if rule.is_some_and(|rule| self.shows(&run.pair, &fork, rule)) {
                return Some(used);
            }
            (run.line.len() < longest && !budget.is_spent()).then_some(())?;
            let player = self.lockstep.rules()[side].turns[run.pair[side].turn].player;
            let own = cues.iter().enumerate().filter(|(_, cue)| cue.0 == player).take(MOST_SKIPPED);
            let link = match own.into_iter().find_map(|(at, cue)| Some((at, nearest(&fork, side, &cue.1)?))) {
                Some((at, link)) => {
                    let later = cues.split_off(at + 1);
                    cues.retain(|cue| cue.0 != player);
                    cues.extend(later);
                    used.push((player, fork.steps(link)[side].clone()));
                    link
                }
                None => (0..fork.links.len())
                    .min_by_key(|&link| (captures(fork.steps(link)[side]), self.dice.u32(..)))?,
            };
            self.advance(&mut run, &fork, link)?;
        }
    }
}

/// The same step, or else one that brings such a piece to the same square.
pub(super) fn nearest(fork: &Fork, side: Side, cue: &Move) -> Option<usize> {
    let arrival = |step: &Move| (step.key_leg().map(|leg| (leg.piece.kind, leg.to)), step.promotion);
    let start = |step: &Move| step.key_leg().map(|leg| leg.from);
    let steps = (0..fork.links.len()).map(|link| (link, fork.steps(link)[side]));
    let alike = steps.filter(|(_, step)| arrival(step) == arrival(cue));
    alike
        .min_by_key(|(_, step)| (start(step) != start(cue), step.record() != cue.record()))
        .map(|(link, _)| link)
}
