use zrf_base::limits;

use super::{
    Hunt, Line,
    fork::{Fork, Gap},
    lockstep::{Lockstep, Pair},
};
use crate::{Repetition, SIDES, Side, hash::hash};

/// One game that is being tried on both sides.
pub(super) struct Run {
    pub pair: Pair,
    pub line: Line,
    /// Each earlier pair, with the label of the steps that were played in it.
    past: Vec<(Pair, u64)>,
    /// What counts for repetition on each side, in each of those and then in this one. Nothing does within a chain.
    boards: Vec<Option<[u64; 2]>>,
}

fn boards(pair: &Pair) -> Option<[u64; 2]> {
    pair[0].chain.is_none().then(|| pair.each_ref().map(|position| hash((position.turn, &position.squares))))
}

impl Run {
    pub fn new(pair: Pair) -> Self {
        Self { boards: vec![boards(&pair)], pair, line: Line::new(), past: Vec::new() }
    }

    pub fn take_back(&mut self, steps: usize) {
        let kept = self.past.len().saturating_sub(steps);
        if let Some((pair, _)) = self.past.drain(kept..).next() {
            self.pair = pair;
        }
        self.line.truncate(kept);
        self.boards.truncate(kept + 1);
    }

    fn push(&mut self, lockstep: &Lockstep, fork: &Fork, link: usize) -> Option<()> {
        (self.past.len() * self.pair[0].size().max(self.pair[1].size()) < limits::HELD_SQUARES / 4)
            .then_some(())?;
        let steps = fork.steps(link);
        let next = lockstep.play(&self.pair, steps)?;
        self.boards.push(boards(&next));
        self.past.push((std::mem::replace(&mut self.pair, next), fork.links[link].1));
        self.line.push(steps.map(Clone::clone));
        Some(())
    }

    /// After how many steps the board of one side has stood before.
    fn occurrences(&self, side: Side) -> impl Iterator<Item = usize> {
        let board = move |at: usize| self.boards[at].map(|boards| boards[side]);
        let now = board(self.past.len());
        (0..self.past.len()).filter(move |&at| now.is_some() && board(at) == now)
    }

    fn is_repeated(&self) -> [bool; 2] {
        SIDES.map(|side| self.occurrences(side).count() >= 2)
    }
}

impl Hunt<'_> {
    /// The steps that a run can go on with, if it has any.
    pub(super) fn look_at(&mut self, run: &Run) -> Option<Fork> {
        self.look(&run.pair, run.line.len(), &|_| run.line.clone())
    }

    /// Plays a link, unless the game would end in a repetition or a limit.
    pub(super) fn advance(&mut self, run: &mut Run, fork: &Fork, link: usize) -> Option<()> {
        run.push(&self.lockstep, fork, link)?;
        if self.ends_in_repetition(run) {
            run.take_back(1);
            return None;
        }
        if self.lockstep.has_repetition_goal() {
            let earlier = SIDES.map(|side| run.occurrences(side).last());
            let is_promising = match earlier {
                [None, None] => false,
                [a, b] if a == b => self.lockstep.results_differ(&run.pair, [true, true]),
                _ => self.lockstep.repetition == Repetition::ResultAndTiming,
            };
            if let Some(start) = earlier.into_iter().flatten().max().filter(|_| is_promising) {
                let length = run.line.len();
                self.repeat_cycle(run, start);
                run.take_back(run.line.len() - length);
            }
        }
        Some(())
    }

    /// Plays the steps since `start` once more, as they look, which brings about a third repetition.
    fn repeat_cycle(&mut self, run: &mut Run, start: usize) -> Option<()> {
        for at in start..run.line.len() {
            let fork = self.lockstep.fork(&run.pair)?;
            let link = fork.links.iter().position(|&(_, label)| label == run.past[at].1)?;
            run.push(&self.lockstep, &fork, link)?;
            (!self.ends_in_repetition(run)).then_some(())?;
        }
        Some(())
    }

    /// Tells whether either side has come to a third repetition, and keeps the game if the results then differ.
    fn ends_in_repetition(&mut self, run: &Run) -> bool {
        let is_repeated = run.is_repeated();
        let has_ended = is_repeated.contains(&true);
        if has_ended
            && self.lockstep.has_repetition_goal()
            && self.lockstep.results_differ(&run.pair, is_repeated)
        {
            self.note(&run.pair, &Gap::Repetition(is_repeated), run.line.len(), &|_| run.line.clone());
        }
        has_ended
    }
}
