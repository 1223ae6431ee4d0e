//! Differential testing: seeded random games on both engines in lockstep, each engine keeping its own position.

mod playout;
mod timing;

use std::{
    fmt,
    sync::Arc,
    time::{Duration, Instant},
};

use fastrand::Rng;
use zrf_rules::{
    RepetitionTracker, Rules,
    interpreter::{Interpreter, Move, Outcome, Position, PositionStatus},
};

use self::playout::{Occurrences, fast_status};
use crate::{
    fast::{self, FastEngine, Grounding, LimitExceeded},
    notation::move_text,
};

/// A game is broken off after this many steps, so that a run sees many openings too.
const LONGEST_GAME: usize = 300;

/// How much [`compare_engines`] plays.
#[derive(Clone, Copy, Debug)]
pub struct PlayoutOptions {
    /// The seed of the random moves.
    pub seed: u64,
    /// It stops after this many positions.
    pub positions: usize,
    /// It also stops when the reference interpreter has taken this long.
    pub reference_time: Duration,
    /// When the fast engine builds its tables. With [`Grounding::Eager`] its bulk counting is checked too.
    pub grounding: Grounding,
}

/// The games on which the engines agreed.
pub struct Playouts {
    rules: Arc<Rules>,
    grounding: Grounding,
    /// The steps of each game.
    pub games: Vec<Vec<Move>>,
    /// The number of positions compared.
    pub positions: usize,
    /// The number of positions that the fast engine left to the reference interpreter. Each ended its game.
    pub declined: usize,
    /// The number of games that an error in the rules cut short.
    pub faulty: usize,
    /// What the games took on the reference interpreter.
    pub reference_time: Duration,
}

/// A position in which the engines disagree, which is a bug in one of them.
#[derive(Debug)]
pub struct Disagreement {
    /// The steps that lead there from the start, in Zillions' notation.
    pub steps: Vec<String>,
    /// What they disagree on.
    pub mismatch: Mismatch,
}

/// What the fast engine gets wrong, if the reference interpreter is right.
#[derive(Debug)]
pub enum Mismatch {
    /// The last step has led to another position.
    Position,
    /// The outcome, as a game finds it.
    Outcome {
        /// That of the fast engine.
        found: Option<Outcome>,
        /// That of the reference interpreter.
        expected: Option<Outcome>,
    },
    /// The outcome, as a search finds it.
    SearchOutcome {
        /// That of the fast engine.
        found: Outcome,
        /// That of the reference interpreter.
        expected: Outcome,
    },
    /// It counts another number of moves than it lists.
    Count {
        /// The length of its list.
        listed: usize,
        /// Its perft of depth 1.
        counted: u64,
    },
    /// The legal moves, in Zillions' notation. A move that one engine lists twice counts once as extra or missing.
    Moves {
        /// Those that only the fast engine has.
        extra: Vec<String>,
        /// Those that only the reference interpreter has.
        missing: Vec<String>,
    },
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Position => write!(f, "the positions differ"),
            Self::Outcome { found, expected } => write!(f, "the result is {found:?}, and not {expected:?}"),
            Self::SearchOutcome { found, expected } => {
                write!(f, "a search takes the result for {found:?}, and not {expected:?}")
            }
            Self::Count { listed, counted } => {
                write!(f, "the fast engine lists {listed} moves, and counts {counted}")
            }
            Self::Moves { extra, missing } => {
                write!(f, "the fast engine adds {extra:?}, and lacks {missing:?}")
            }
        }
    }
}

/// Plays random games on the fast engine and the reference interpreter, and compares the positions, the text of every
/// legal move, the counts and the outcomes.
pub fn compare_engines(rules: &Arc<Rules>, options: PlayoutOptions) -> Result<Playouts, Box<Disagreement>> {
    let mut playouts = Playouts {
        rules: rules.clone(),
        grounding: options.grounding,
        games: Vec::new(),
        positions: 0,
        declined: 0,
        faulty: 0,
        reference_time: Duration::ZERO,
    };
    let Ok(mut engine) = fast::new_engine(rules.clone(), options.grounding) else {
        return Ok(Playouts { declined: 1, ..playouts });
    };
    let mut random = Rng::with_seed(options.seed);
    // If a game ends before its first step, so will every other.
    while !playouts.is_done(options) && playouts.games.last().is_none_or(|game| !game.is_empty()) {
        let mut game = Lockstep::new(rules, &mut *engine, options, &mut playouts);
        let (end, steps) = (game.play(&mut random), game.steps);
        match end {
            Ok(()) => {}
            Err(Interruption::Declined) => playouts.declined += 1,
            Err(Interruption::FaultyRules) => playouts.faulty += 1,
            Err(Interruption::Mismatch(mismatch)) => {
                let steps = steps.iter().map(|step| move_text(rules, step)).collect();
                return Err(Box::new(Disagreement { steps, mismatch }));
            }
        }
        playouts.games.push(steps);
    }
    Ok(playouts)
}

impl Playouts {
    /// The number of steps in all the games.
    pub fn steps(&self) -> usize {
        self.games.iter().map(Vec::len).sum()
    }

    fn is_done(&self, options: PlayoutOptions) -> bool {
        self.positions >= options.positions || self.reference_time >= options.reference_time
    }

    fn time_reference<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let begun = Instant::now();
        let result = work();
        self.reference_time += begun.elapsed();
        result
    }
}

/// Why a game has ended early.
enum Interruption {
    Declined,
    /// The reference interpreter has reported an error, so there is nothing to compare.
    FaultyRules,
    Mismatch(Mismatch),
}

impl From<LimitExceeded> for Interruption {
    fn from(_: LimitExceeded) -> Self {
        Self::Declined
    }
}

impl From<Mismatch> for Interruption {
    fn from(mismatch: Mismatch) -> Self {
        Self::Mismatch(mismatch)
    }
}

/// One game on both engines.
struct Lockstep<'l> {
    rules: &'l Rules,
    engine: &'l mut dyn FastEngine,
    options: PlayoutOptions,
    totals: &'l mut Playouts,
    /// The position of the reference interpreter.
    position: Position,
    steps: Vec<Move>,
    /// Each engine finds repetitions by keys of its own, so that the fast engine's hash is tested too.
    repetitions: RepetitionTracker,
    fast_occurrences: Occurrences,
}

impl<'l> Lockstep<'l> {
    fn new(
        rules: &'l Rules,
        engine: &'l mut dyn FastEngine,
        options: PlayoutOptions,
        totals: &'l mut Playouts,
    ) -> Self {
        Self {
            rules,
            engine,
            options,
            totals,
            position: Position::start(rules),
            steps: Vec::new(),
            repetitions: RepetitionTracker::default(),
            fast_occurrences: Occurrences::default(),
        }
    }

    fn play(&mut self, random: &mut Rng) -> Result<(), Interruption> {
        self.engine.load(&self.position)?;
        loop {
            let mut moves = self.compare_position(random)?;
            if moves.is_empty() || self.steps.len() == LONGEST_GAME || self.totals.is_done(self.options) {
                return Ok(());
            }
            let (fast_index, step) = moves.swap_remove(random.usize(..moves.len()));
            let next =
                self.totals.time_reference(|| Interpreter::new(self.rules).play(&self.position, &step));
            self.position = next.map_err(|_| Interruption::FaultyRules)?;
            self.steps.push(step);
            self.engine.play(fast_index)?;
        }
    }

    /// The legal moves, each as the fast engine's index and as the reference interpreter has it.
    fn compare_position(&mut self, random: &mut Rng) -> Result<Vec<(usize, Move)>, Interruption> {
        self.totals.positions += 1;
        let position = &self.position;
        let tracked =
            if position.chain.is_none() { self.repetitions.push(self.rules, position) } else { Ok(None) };
        let cycle = tracked.map_err(|_| Interruption::FaultyRules)?;
        let expected = self.totals.time_reference(|| Interpreter::new(self.rules).status(position, cycle));
        let PositionStatus { moves, outcome: expected } = expected.map_err(|_| Interruption::FaultyRules)?;

        // Bulk counting has short cuts of its own. It would disturb a timing, and chains may be too many to count.
        let has_chains = moves.iter().any(|step| step.continuation.is_some());
        let checks_count = self.options.grounding == Grounding::Eager && !has_chains;
        let counted = if checks_count { Some(self.engine.perft(1)?) } else { None };
        let (listed, found) = fast_status(self.rules, self.engine, &mut self.fast_occurrences)?;

        if self.engine.position() != *position {
            return Err(Mismatch::Position.into());
        }
        if found != expected {
            return Err(Mismatch::Outcome { found, expected }.into());
        }
        if let Some(expected) = expected {
            let ending = self.engine.ending(cycle)?.map_or_else(|| self.engine.stalemate(), Ok)?;
            let found = Outcome::new(self.rules, ending);
            return if found == expected {
                Ok(Vec::new())
            } else {
                Err(Mismatch::SearchOutcome { found, expected }.into())
            };
        }
        if let Some(ending) = self.engine.ending(cycle)? {
            return Err(Mismatch::Outcome { found: Some(Outcome::new(self.rules, ending)), expected }.into());
        }
        if let Some(counted) = counted.filter(|&counted| counted != listed.len() as u64) {
            return Err(Mismatch::Count { listed: listed.len(), counted }.into());
        }
        let fast_moves: Vec<_> = listed.clone().map(|index| self.engine.move_at(index)).collect();
        let (found, expected) = (sorted_texts(self.rules, &fast_moves), sorted_texts(self.rules, &moves));
        if !found.iter().map(|(text, _)| text).eq(expected.iter().map(|(text, _)| text)) {
            return Err(Mismatch::Moves {
                extra: surplus(&found, &expected),
                missing: surplus(&expected, &found),
            }
            .into());
        }
        // A playout has a way of its own to find a step.
        if self.options.grounding == Grounding::Eager {
            let step = self.engine.random_step(random)?;
            let text = step.map(|index| move_text(self.rules, &self.engine.move_at(index)));
            if text
                .as_ref()
                .map_or(!expected.is_empty(), |text| expected.iter().all(|(legal, _)| legal != text))
            {
                let missing = expected.into_iter().map(|(text, _)| text).filter(|_| step.is_none()).collect();
                return Err(Mismatch::Moves { extra: text.into_iter().collect(), missing }.into());
            }
        }
        let pairs = found.iter().zip(&expected);
        Ok(pairs
            .map(|(&(_, fast), &(_, reference))| (listed.start + fast, moves[reference].clone()))
            .collect())
    }
}

/// Each move's text with its index, sorted. Moves that are written alike are in the order of their records.
fn sorted_texts(rules: &Rules, moves: &[Move]) -> Vec<(String, usize)> {
    let mut texts: Vec<_> =
        moves.iter().enumerate().map(|(index, step)| (move_text(rules, step), index)).collect();
    texts.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| moves[a.1].record().cmp(&moves[b.1].record())));
    texts
}

/// The texts that `these` has more often than `those`.
fn surplus(these: &[(String, usize)], those: &[(String, usize)]) -> Vec<String> {
    let mut surplus: Vec<_> = these.iter().map(|(text, _)| text.clone()).collect();
    for (text, _) in those {
        if let Some(index) = surplus.iter().position(|own| own == text) {
            surplus.remove(index);
        }
    }
    surplus
}
