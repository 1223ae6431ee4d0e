//! Random games on both engines in step, each engine keeping its own position.

use std::{
    hash::{BuildHasher, RandomState},
    time::{Duration, Instant},
};

use fastrand::Rng;
use rustc_hash::FxHashMap;
use zrf::{
    Move, Outcome, Rules,
    internals::engine::{
        fast::{self, Fast, Grounding, LimitExceeded, Try},
        notation::move_text,
    },
    ir::interpreter::{Interpreter, Position},
};

const LONGEST_GAME: usize = 300;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub seed: u64,
    pub steps: usize,
    /// What the reference interpreter may take.
    pub time: Duration,
    pub grounding: Grounding,
}

/// Games on which the engines agreed.
#[derive(Default)]
pub(super) struct Playouts {
    /// The steps of each game.
    pub games: Vec<Vec<Move>>,
    pub positions: usize,
    /// The positions that the fast engine left to the reference interpreter.
    pub stuck: usize,
    /// The games that a fault of the rules cut short.
    pub faulty: usize,
    pub reference_time: Duration,
}

pub(super) struct Disagreement {
    pub steps: Vec<String>,
    pub what: String,
}

impl Playouts {
    pub fn new(rules: &Rules, plan: Plan) -> Result<Self, Disagreement> {
        let (mut playouts, mut random) = (Self::default(), Rng::with_seed(plan.seed));
        let Ok(mut engine) = fast::engine(rules, plan.grounding) else {
            return Ok(Self { stuck: 1, ..playouts });
        };
        while !playouts.is_done(plan) && playouts.games.last().is_none_or(|game| !game.is_empty()) {
            let mut steps = Vec::new();
            playouts.games.push(Vec::new());
            match playouts.play(rules, &mut *engine, plan, &mut random, &mut steps) {
                Ok(None) => {}
                Ok(Some(what)) => return Err(Disagreement { steps, what }),
                Err(LimitExceeded) => playouts.stuck += 1,
            }
        }
        Ok(playouts)
    }

    pub fn steps(&self) -> usize {
        self.games.iter().map(Vec::len).sum()
    }

    fn is_done(&self, plan: Plan) -> bool {
        self.positions >= plan.steps || self.reference_time >= plan.time
    }

    fn timed<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let begun = Instant::now();
        let result = work();
        self.reference_time += begun.elapsed();
        result
    }

    /// Plays one game, and says how the engines differ if they do.
    fn play(
        &mut self,
        rules: &Rules,
        engine: &mut dyn Fast,
        plan: Plan,
        random: &mut Rng,
        steps: &mut Vec<String>,
    ) -> Try<Option<String>> {
        let mut position = Position::start(rules);
        engine.load(&position)?;
        let (mut boards, mut keys) = (FxHashMap::default(), FxHashMap::default());
        let hasher = RandomState::new();
        loop {
            self.positions += 1;
            let occurrence = boards.entry(hasher.hash_one((position.turn, &position.squares))).or_insert(0);
            *occurrence += u32::from(position.chain.is_none());
            let is_repeated = *occurrence >= 3 && position.chain.is_none();
            let expected = self.timed(|| Interpreter::new(rules).judge(&position, is_repeated));
            let has_chains = expected
                .as_ref()
                .is_ok_and(|standing| standing.moves.iter().any(|step| step.continuation.is_some()));
            // Counting has short cuts of its own. It would disturb a timing, and chains may be too many to count.
            let is_counted = plan.grounding == Grounding::Eager && expected.is_ok() && !has_chains;
            let counted = is_counted.then(|| engine.perft(1)).transpose()?;
            let found = survey(rules, engine, &mut keys);
            // Where the rules themselves are at fault, there is nothing to compare.
            let Ok(expected) = expected.inspect_err(|_| self.faulty += 1) else { return Ok(None) };
            let (count, outcome) = found?;

            if (Position { taken: position.taken.clone(), ..engine.position() }) != position {
                return Ok(Some("the positions differ".into()));
            } else if outcome != expected.outcome {
                return Ok(Some(format!("the result is {outcome:?}, and not {:?}", expected.outcome)));
            } else if outcome.is_some() {
                let ending = engine.ending(is_repeated)?.map_or_else(|| engine.stalemate(), Ok)?;
                let seen = Some(Outcome::new(rules, ending)).filter(|seen| Some(seen) != outcome.as_ref());
                return Ok(
                    seen.map(|seen| format!("a search takes the result for {seen:?}, and not {outcome:?}"))
                );
            } else if let Some(counted) = counted.filter(|&counted| counted != count as u64) {
                return Ok(Some(format!("the fast engine lists {count} moves, and counts {counted}")));
            }
            let found = sorted_texts(rules, (0..count).map(|index| engine.listed(index)));
            let wanted = sorted_texts(rules, expected.moves.iter().cloned());
            if !found.iter().map(|(text, _)| text).eq(wanted.iter().map(|(text, _)| text)) {
                let only = |these: &[(String, usize)], those: &[(String, usize)]| -> Vec<_> {
                    these
                        .iter()
                        .map(|(text, _)| text.clone())
                        .filter(|text| those.iter().all(|other| other.0 != *text))
                        .collect()
                };
                let (extra, missing) = (only(&found, &wanted), only(&wanted, &found));
                return Ok(Some(format!(
                    "the fast engine has {count} moves for {}: it adds {extra:?}, and lacks {missing:?}",
                    wanted.len()
                )));
            }
            let is_last = steps.len() == LONGEST_GAME || self.is_done(plan);
            let Some(choice) = random.choice(0..count).filter(|_| !is_last) else { return Ok(None) };
            let Ok(next) =
                self.timed(|| Interpreter::new(rules).play(&position, &expected.moves[wanted[choice].1]))
            else {
                self.faulty += 1;
                return Ok(None);
            };
            position = next;
            steps.push(found[choice].0.clone());
            self.games.last_mut().ok_or(LimitExceeded)?.push(engine.listed(found[choice].1));
            engine.play_listed(found[choice].1)?;
        }
    }
}

/// The number of legal steps and the result, as a playout on the fast engine finds them.
pub(super) fn survey(
    rules: &Rules,
    engine: &mut dyn Fast,
    occurrences: &mut FxHashMap<u64, u32>,
) -> Try<(usize, Option<Outcome>)> {
    let is_repeated = engine.key().is_some_and(|key| {
        let occurrence = occurrences.entry(key).or_default();
        *occurrence += 1;
        *occurrence >= 3
    });
    let count = engine.list()?;
    if count > 0 && !is_repeated && !engine.is_goal_met()? {
        return Ok((count, None));
    }
    let some_moves = (0..count.min(1)).map(|index| engine.listed(index)).collect();
    let standing = Interpreter::new(rules)
        .standing(&engine.position(), Ok(some_moves), is_repeated)
        .map_err(|_| LimitExceeded)?;
    Ok((count, standing.outcome))
}

/// Each move's text with its place in the list. Moves that are written alike keep the order of their records.
fn sorted_texts(rules: &Rules, moves: impl Iterator<Item = Move>) -> Vec<(String, usize)> {
    let mut texts: Vec<_> =
        moves.enumerate().map(|(index, step)| (move_text(rules, &step), step.record(), index)).collect();
    texts.sort_unstable();
    texts.into_iter().map(|(text, _, index)| (text, index)).collect()
}
