//! The test oracle: it compares two games by playing them in lockstep.
//!
//! It is simple enough to trust. It looks for no matching, and pairs steps by their notation.

mod lockstep;

use std::fmt;

use fastrand::Rng;
use zrf::{Budget, Game};

use self::lockstep::Lockstep;
use crate::{Node, OldNames, names::Declarations};

const MAX_GAME_LENGTH: usize = 400;

#[derive(Debug)]
pub enum OracleVerdict {
    /// After these steps the games differ in the way described.
    Different { description: String, steps: Vec<String> },
    /// Every game was played to its end or to a repetition, and none differed.
    Same,
    /// This many steps showed no difference.
    Inconclusive { steps: usize },
}

pub struct Oracle {
    games: [Game; 2],
    /// Each square of the first game, with each name that it may have in the second.
    squares: Vec<[String; 2]>,
    old_names: OldNames,
    /// The piece types that players do not see. Where they stand counts only once it shows in play.
    hidden_pieces: Vec<String>,
}

impl Oracle {
    /// `tree` is the source of `a`. The names of `b` are those of `a`, but for those in `old_names`.
    pub fn new(tree: &Node, a: Game, b: Game, old_names: OldNames) -> Self {
        let mut squares = Vec::new();
        for old in Declarations::of(tree).squares {
            // There may be several, since a piece can have had the same name.
            let renamed = old_names.iter().filter(|&(_, was)| *was == old).map(|(new, _)| new);
            squares.extend(renamed.chain([&old]).map(|new| [old.clone(), new.clone()]));
        }
        let hidden_pieces = tree.parts("piece").filter(|piece| is_hidden(piece));
        let hidden_pieces = hidden_pieces.map(|piece| piece.given_name().into()).collect();
        Self { games: [a, b], squares, old_names, hidden_pieces }
    }

    /// An oracle for two games with the same names.
    pub fn between(a: &Node, b: &Node) -> zrf::Result<Self> {
        Ok(Self::new(a, crate::start(a)?, crate::start(b)?, OldNames::new()))
    }

    /// Plays random games of up to `max_steps` steps in all.
    pub fn play_at_random(&self, max_steps: usize, budget: Budget, rng: &mut Rng) -> OracleVerdict {
        let mut counter = StepCounter { steps: 0, max_steps, budget };
        while counter.take_step() {
            let mut games = Lockstep::new(self);
            while games.length() < MAX_GAME_LENGTH && counter.take_step() {
                let step = match games.paired_steps() {
                    Ok(paired) => rng.choice(paired.steps),
                    Err(description) => return games.difference(description),
                };
                match step.map_or(Ok(false), |step| games.play(step)) {
                    Ok(true) => {}
                    Ok(false) => break,
                    Err(description) => return games.difference(description),
                }
            }
        }
        OracleVerdict::Inconclusive { steps: counter.steps }
    }

    /// Plays every game, depth first. It does not see attributes and stores, so it cannot merge transpositions.
    pub fn play_every_game(&self, max_steps: usize, budget: Budget) -> OracleVerdict {
        let mut counter = StepCounter { steps: 0, max_steps, budget };
        let mut is_exhaustive = true;
        // Each entry is a position with its untried steps, once those are known.
        let mut stack = vec![(Lockstep::new(self), None)];
        while let Some((games, untried)) = stack.last_mut() {
            let untried: &mut Vec<_> = match untried {
                Some(untried) => untried,
                None => match games.paired_steps() {
                    Ok(paired) => {
                        is_exhaustive &= paired.is_complete;
                        untried.insert(paired.steps)
                    }
                    Err(description) => return games.difference(description),
                },
            };
            let Some(step) = untried.pop() else {
                stack.pop();
                continue;
            };
            if games.length() >= MAX_GAME_LENGTH || !counter.take_step() {
                return OracleVerdict::Inconclusive { steps: counter.steps };
            }
            let mut next = games.clone();
            match next.play(step) {
                Ok(true) => stack.push((next, None)),
                Ok(false) => is_exhaustive = false,
                Err(description) => return next.difference(description),
            }
        }
        if is_exhaustive { OracleVerdict::Same } else { OracleVerdict::Inconclusive { steps: counter.steps } }
    }
}

/// Some authors hide a piece only by giving it no name in the move list.
fn is_hidden(piece: &Node) -> bool {
    let is_blank = |notation: &Node| notation.on_one_line().replace(' ', "") == "(notation\"\")";
    piece.parts("dummy").next().is_some() || piece.parts("notation").any(is_blank)
}

struct StepCounter<'b> {
    steps: usize,
    max_steps: usize,
    budget: Budget<'b>,
}

impl StepCounter<'_> {
    /// Counts a step, if another is allowed.
    fn take_step(&mut self) -> bool {
        let is_allowed = self.steps < self.max_steps && !self.budget.is_spent();
        self.steps += usize::from(is_allowed);
        is_allowed
    }
}

impl fmt::Display for OracleVerdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Different { description, steps } if steps.is_empty() => {
                write!(out, "{description}, at the start")
            }
            Self::Different { description, steps } => {
                write!(out, "{description}, after {} steps: {}", steps.len(), steps.join(", "))
            }
            Self::Same => out.write_str("all games are the same"),
            Self::Inconclusive { steps } => write!(out, "no difference in {steps} steps"),
        }
    }
}
