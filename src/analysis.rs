//! Scores each step of a game, and finds better ones.
//!
//! ```
//! use std::time::Duration;
//! use zrf::{Budget, Game, analysis::{self, Judgement}};
//!
//! let mut game = Game::open("zrf-samples/chess.zrf")?;
//! for text in ["Pawn f2 - f3", "Pawn e7 - e5", "Pawn g2 - g4"] {
//!     game.play(game.find_move(text)?)?;
//! }
//!
//! let options = analysis::Options::new(Duration::from_secs(1));
//! let last = analysis::analyse(&game, options, Budget::seconds(60), &|event| event == 2)?.remove(0);
//! assert_eq!((last.text.as_str(), last.judgement()), ("Pawn g2 - g4", Some(Judgement::Blunder)));
//! # Ok::<(), zrf::Error>(())
//! ```

use std::time::Duration;

use crate::{
    Budget, Event, Game, GameState, Move, Result,
    ir::Player,
    notation::display_text,
    search::{Computer, Method, Score, SearchLimits},
};

/// The share of a step's time that finds the best step. The rest scores the one that was played, which needs less.
const BEST_STEP_SHARE: f64 = 0.7;
/// The least drop in the expected result, where a win is 1, for each judgement.
const THRESHOLDS: [(f64, Judgement); 3] =
    [(0.3, Judgement::Blunder), (0.2, Judgement::Mistake), (0.1, Judgement::Inaccuracy)];

/// How to analyse.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The time for each step.
    pub step_time: Duration,
    /// For the search's choices among equals.
    pub seed: u64,
}

impl Options {
    /// So much time for each step.
    pub fn new(step_time: Duration) -> Self {
        Self { step_time, seed: 1 }
    }
}

/// What the search thinks of one step. Scores are from the side of its player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    /// The step's index in the game's history.
    pub event: usize,
    /// Its move number.
    pub number: usize,
    /// Who played it.
    pub player: Player,
    /// The step.
    pub step: Move,
    /// The step as a move list gives it.
    pub text: String,
    /// Its value.
    pub score: Score,
    /// A step that is clearly better, if one was found.
    pub better: Option<Improvement>,
}

/// A better step than the one that was played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Improvement {
    /// The step.
    pub step: Move,
    /// The step as a move list gives it.
    pub text: String,
    /// Its value.
    pub score: Score,
}

/// How much a step has thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// A tenth of a win or more.
    Inaccuracy,
    /// Two tenths or more.
    Mistake,
    /// Three tenths or more.
    Blunder,
}

impl Judgement {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    fn of(played: Score, best: Score) -> Option<Self> {
        let drop = best.expectation()? - played.expectation()?;
        THRESHOLDS.iter().find(|&&(least, _)| drop >= least).map(|&(_, judgement)| judgement)
    }
}

impl Assessment {
    /// `None` if no step was clearly better.
    pub fn judgement(&self) -> Option<Judgement> {
        Judgement::of(self.score, self.better.as_ref()?.score)
    }
}

/// Assesses the steps of the sides, in order, until `budget` is spent. Dice and forced passes are left out. The search
/// sees everything, secret pieces too.
///
/// `is_wanted` is asked once for each such step, by its index in the history, so that threads can share a game.
pub fn analyse(
    game: &Game,
    options: Options,
    budget: Budget,
    is_wanted: &dyn Fn(usize) -> bool,
) -> Result<Vec<Assessment>> {
    let mut computer = Computer::new(game.rules().ir().clone(), Method::Auto, options.seed);
    let mut before = game.state().clone();
    before.rewind(0);
    let mut assessments = Vec::new();
    for (event, (number, _, happening)) in game.numbered_history().enumerate() {
        if budget.is_spent() {
            break;
        }
        match happening {
            Event::Edits(edits) => before.edit(edits.clone())?,
            Event::Step(step) => {
                let player = before.to_move();
                if game.rules().is_side(player)
                    && !before.legal_moves().iter().all(Move::is_pass)
                    && is_wanted(event)
                {
                    let (score, better) = assess(&mut computer, &before, step, options.step_time, budget);
                    let text = display_text(game.rules(), before.position(), step);
                    assessments.push(Assessment {
                        event,
                        number,
                        player,
                        step: step.clone(),
                        text,
                        score,
                        better,
                    });
                }
                before.play(step.clone())?;
            }
        }
    }
    Ok(assessments)
}

fn assess(
    computer: &mut Computer,
    game: &GameState,
    step: &Move,
    time: Duration,
    budget: Budget,
) -> (Score, Option<Improvement>) {
    let limits = SearchLimits::new(budget.at_most(time.mul_f64(BEST_STEP_SHARE)));
    let best = (game.legal_moves().len() > 1).then(|| computer.search(game, &limits, &mut |_| {})).flatten();
    if let Some(best) = best.as_ref().filter(|best| best.line[0].record() == step.record()) {
        return (best.score, None);
    }
    // It has its share even if the first search has overrun.
    let score =
        computer.score(game, step, &SearchLimits::new(budget.at_most(time.mul_f64(1.0 - BEST_STEP_SHARE))));
    let better = best.filter(|best| Judgement::of(score, best.score).is_some()).map(|mut best| {
        let step = best.line.swap_remove(0);
        Improvement { text: display_text(game.rules(), game.position(), &step), step, score: best.score }
    });
    (score, better)
}
