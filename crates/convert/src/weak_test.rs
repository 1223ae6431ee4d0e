//! Tests a definition that leaves out steps of its source, by random games. It can refute, but never prove.
//!
//! The two must be *weakly bisimilar* along each game: they offer the same player the same choice of boards, and end
//! alike. Two kinds of step are passed over. One is a side's only legal step, if that changes nothing on the compared
//! squares, as with a referee or a forced pass. The other is any step of the source after the definition has ended, if
//! all that can follow has the definition's result.

use std::{collections::BTreeMap, hash::BuildHasher};

use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap};
use zrf_base::Budget;
use zrf_engine::game::Game;
use zrf_equiv::{Agreement, Group, Matching, SIDES, Side, TestResult};
use zrf_rules::{
    Id, PieceType, Player, Square,
    interpreter::{Move, Outcome, Piece, Position},
};

/// Games are played out, since it is mostly their ends that are guessed.
const MAX_STEPS: usize = 600;
/// The most steps in a row that are passed over, and the most that are tried to see that a result is certain.
const MAX_SILENT_STEPS: usize = 200;

/// How the positions of a source are seen in a definition that has fewer steps.
#[derive(Clone, Default)]
pub(crate) struct Abstraction {
    /// The height of the stack that each type stands for, whoever owns it. If it is empty, the matching pairs the pieces.
    pub heights: BTreeMap<PieceType, u32>,
}

pub(crate) struct WeakTest<'t> {
    starts: [Game; 2],
    matching: &'t Matching,
    abstraction: &'t Abstraction,
    squares: Vec<[Square; 2]>,
}

/// How one game has gone.
pub(crate) struct Played {
    pub has_agreed: bool,
    /// Those that were the same on both sides.
    pub positions: usize,
}

/// A hash of the compared squares.
type View = u64;

/// A result as both sides know it: whether it is a win, and for whom. `None` is a draw.
type Verdict = Option<(bool, Option<Group<Player>>)>;

impl<'t> WeakTest<'t> {
    pub fn new(starts: [Game; 2], matching: &'t Matching, abstraction: &'t Abstraction) -> Self {
        Self { starts, matching, abstraction, squares: matching.squares.pairs().collect() }
    }

    /// A difference is inconclusive, since no line of equal steps leads to it.
    pub fn run(&self, games: usize, budget: Budget) -> TestResult {
        let mut agreement = Agreement::default();
        while agreement.games < games && !budget.is_spent() {
            let played = self.play(agreement.games);
            if !played.has_agreed {
                return TestResult::Inconclusive;
            }
            agreement.games += 1;
            agreement.positions += played.positions;
        }
        TestResult::Agreed(agreement)
    }

    /// The seed and the source alone decide the game.
    pub fn play(&self, seed: usize) -> Played {
        let (mut games, mut rng) = (self.starts.clone(), Rng::with_seed(seed as u64));
        for positions in 0..MAX_STEPS {
            match self.compare_and_play(&mut games, &mut rng) {
                Some(true) => {}
                Some(false) => return Played { has_agreed: true, positions: positions + 1 },
                None => return Played { has_agreed: false, positions },
            }
        }
        Played { has_agreed: true, positions: MAX_STEPS }
    }

    /// Whether the games go on. `None` if they differ, or run into a limit.
    fn compare_and_play(&self, games: &mut [Game; 2], rng: &mut Rng) -> Option<bool> {
        let views = SIDES.map(|side| self.pass_silent_steps(side, &mut games[side]));
        if let Some(outcome) = games[Side::B].outcome() {
            let (verdict, mut fuel) = (self.verdict(Side::B, outcome), MAX_SILENT_STEPS);
            let is_same_board = views[Side::A]? == views[Side::B]?;
            return (is_same_board && self.is_certain(verdict, &mut games[Side::A], &mut fuel))
                .then_some(false);
        }
        let movers = SIDES.map(|side| self.matching.players.of(side, games[side].to_move()));
        let [of_source, of_definition] = SIDES.map(|side| self.successors(side, &games[side]));
        let (of_source, of_definition) = (of_source?, of_definition?);
        let has_same_steps = of_source.len() == of_definition.len()
            && of_source.keys().all(|view| of_definition.contains_key(view));
        if views[Side::A]? != views[Side::B]? || movers[Side::A] != movers[Side::B] || !has_same_steps {
            return None;
        }
        let step = rng.choice(games[Side::A].legal_moves())?.clone();
        games[Side::A].play(step).ok()?;
        let partner = of_definition.get(&self.view(Side::A, games[Side::A].position()))?;
        games[Side::B].play(partner.clone()).ok()?;
        Some(true)
    }

    /// Gives the board, which those steps have left as it was.
    fn pass_silent_steps(&self, side: Side, game: &mut Game) -> Option<View> {
        let view = self.view(side, game.position());
        for _ in 0..MAX_SILENT_STEPS {
            match game.legal_moves() {
                [only] if only.legs.is_empty() || self.view(side, &game.preview(only).ok()?) == view => {
                    game.play(only.clone()).ok()?;
                }
                _ => return Some(view),
            }
        }
        None
    }

    /// Whether every way to play on in the source ends with this result.
    fn is_certain(&self, verdict: Verdict, game: &mut Game, fuel: &mut usize) -> bool {
        if let Some(outcome) = game.outcome() {
            return self.verdict(Side::A, outcome) == verdict;
        }
        let steps = game.legal_moves().to_vec();
        steps.into_iter().all(|step| {
            let Some(left) = fuel.checked_sub(1) else { return false };
            *fuel = left;
            game.play(step).is_ok() && self.is_certain(verdict, game, fuel) && game.undo().is_some()
        })
    }

    fn successors(&self, side: Side, game: &Game) -> Option<FxHashMap<View, Move>> {
        let successor = |step: &Move| Some((self.view(side, &game.preview(step).ok()?), step.clone()));
        game.legal_moves().iter().map(successor).collect()
    }

    fn view(&self, side: Side, position: &Position) -> View {
        let look =
            |squares: &[Square; 2]| position.squares[squares[side]].and_then(|piece| self.look(side, piece));
        FxBuildHasher.hash_one(self.squares.iter().map(look).collect::<Vec<_>>())
    }

    /// `None` for a piece that stands for an empty square.
    fn look(&self, side: Side, piece: Piece) -> Option<[usize; 2]> {
        let (matching, heights) = (self.matching, &self.abstraction.heights);
        if heights.is_empty() {
            return Some([
                matching.players.of(side, piece.owner).index(),
                matching.pieces.of(side, piece.kind).index(),
            ]);
        }
        let height = match side {
            Side::A => heights.get(&piece.kind).copied().unwrap_or(u32::MAX),
            Side::B => {
                self.starts[side].rules().presentation.pieces[piece.kind].stack.map_or(1, |stack| stack.1)
            }
        };
        (height > 0).then_some([0, height as usize])
    }

    fn verdict(&self, side: Side, outcome: &Outcome) -> Verdict {
        let players = &self.starts[side].rules().names.players;
        let named = |name: &str| players.get(name).map(|player| self.matching.players.of(side, player));
        match outcome {
            Outcome::Draw => None,
            Outcome::Win(name) => Some((true, named(name))),
            Outcome::Loss(name) => Some((false, named(name))),
        }
    }
}
