//! One game between computers, and what is kept of it.

use std::time::{Duration, Instant};

use fastrand::Rng;
use zrf::{
    Game, Move, Outcome, Result,
    ground::hash_u64,
    ir::{Id, Player, Rules, interpreter::Position},
    search::{Computer, Method, STRONGEST},
};

use crate::cli::{clock, interrupt};

/// The material is sampled once in this many moves.
const MATERIAL_INTERVAL: u32 = 5;
/// Steps for each move allowed, after which a game of dice alone or of endless chains is cut off too.
const STEPS_PER_MOVE: usize = 100;

pub(super) struct MatchSettings {
    pub players: Vec<Method>,
    pub move_time: Duration,
    pub max_moves: u32,
    pub opening: u32,
    pub seed: u64,
}

/// How a game ended, with the seat that won or lost. A team has one seat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameEnd {
    Win(usize),
    /// Only in games of one side, or of more than two.
    Loss(usize),
    Draw,
    CutOff,
}

pub(super) struct GameRecord {
    pub number: u32,
    pub end: GameEnd,
    /// For each whole move of a side, the steps that it could choose from at first.
    pub choices: Vec<u32>,
    /// From time to time: for each type, how many more the first seat has than the second.
    pub material: Vec<Vec<i16>>,
    /// The most that a search took for one move.
    pub longest_move: Duration,
}

impl MatchSettings {
    /// The index in `players` of the one who has a seat in a game. They rotate from game to game.
    pub fn player_in(&self, seat: usize, game: u32) -> usize {
        (seat + game as usize) % self.players.len()
    }
}

/// Who chooses a step.
enum Chooser {
    Dice,
    Opening,
    Seat(usize),
}

/// One game in progress.
struct Match<'m> {
    rules: &'m Rules,
    settings: &'m MatchSettings,
    /// One player for each seat.
    sides: Vec<Player>,
    dice: Rng,
    opening: Rng,
    steps: usize,
    record: GameRecord,
}

impl GameRecord {
    /// It gives the game itself only if that is wanted, or costs nothing. `None` if Ctrl-C comes first.
    pub fn play(
        start: &Game,
        computer: &Computer,
        settings: &MatchSettings,
        number: u32,
        is_game_wanted: bool,
    ) -> Result<Option<(Self, Option<Game>)>> {
        let is_random = settings.players.iter().all(|&player| player == Method::Random);
        let new_match = || Match::new(start.rules().ir(), settings, number);
        let (record, game) = match is_random.then(|| new_match().play_randomly(start)).flatten() {
            Some((record, _)) if !is_game_wanted => (record, None),
            Some((record, steps)) => {
                let mut game = start.clone();
                steps.into_iter().try_for_each(|step| game.play(step))?;
                (record, Some(game))
            }
            None => new_match().play(start, computer).map(|(record, game)| (record, Some(game)))?,
        };
        Ok((!interrupt::is_requested()).then_some((record, game)))
    }
}

impl<'m> Match<'m> {
    fn new(rules: &'m Rules, settings: &'m MatchSettings, number: u32) -> Self {
        let (choices, material, longest_move) = Default::default();
        Self {
            rules,
            settings,
            sides: rules.rivals().collect(),
            dice: Rng::with_seed(hash_u64(settings.seed) ^ hash_u64(!u64::from(number))),
            // The games of one round of the seats share their opening.
            opening: Rng::with_seed(
                hash_u64(settings.seed ^ 1) ^ u64::from(number / settings.players.len() as u32),
            ),
            steps: 0,
            record: GameRecord { number, end: GameEnd::CutOff, choices, material, longest_move },
        }
    }

    /// As a playout, which is many times faster than a game with its history. `None` if the engine cannot do that.
    fn play_randomly(mut self, start: &Game) -> Option<(GameRecord, Vec<Move>)> {
        let (steps, outcome) = start.random_game(|decision| {
            let chooser =
                self.begin_step(decision.player(), decision.is_in_chain(), decision.choices, || {
                    decision.position()
                })?;
            Some(if let Chooser::Opening = chooser { self.opening.u64(..) } else { self.dice.u64(..) })
        })?;
        Some((self.finish(outcome.as_ref()), steps))
    }

    fn play(mut self, start: &Game, computer: &Computer) -> Result<(GameRecord, Game)> {
        let (mut game, settings) = (start.clone(), self.settings);
        let seat = |seat| {
            computer.fork(settings.players[settings.player_in(seat, self.record.number)], self.dice.u64(..))
        };
        let mut seats: Vec<_> = (0..self.sides.len()).map(seat).collect();
        let mut this_move = Duration::ZERO;
        while game.outcome().is_none() {
            let (is_in_chain, choices) = (game.position().chain.is_some(), game.legal_moves().len());
            let step = match self.begin_step(game.to_move(), is_in_chain, choices, || game.position().clone())
            {
                None => None,
                Some(Chooser::Dice) => self.dice.choice(game.legal_moves()).cloned(),
                Some(Chooser::Opening) => self.opening.choice(game.legal_moves()).cloned(),
                Some(Chooser::Seat(seat)) => {
                    let started = Instant::now();
                    let result = clock::think(&mut seats[seat], &game, settings.move_time, STRONGEST);
                    this_move = started.elapsed() + if is_in_chain { this_move } else { Duration::ZERO };
                    self.record.longest_move = self.record.longest_move.max(this_move);
                    result.and_then(|result| result.line.into_iter().next())
                }
            };
            let Some(step) = step else { break };
            game.play(step)?;
        }
        Ok((self.finish(game.outcome()), game))
    }

    /// Records the position if a side's move begins in it. `None` if the game is cut off.
    fn begin_step(
        &mut self,
        player: Player,
        is_in_chain: bool,
        choices: usize,
        position: impl FnOnce() -> Position,
    ) -> Option<Chooser> {
        let (most_moves, seat) = (
            self.settings.max_moves as usize,
            self.sides.iter().position(|&side| self.rules.are_allies(side, player)),
        );
        let begins_move = seat.is_some() && !is_in_chain;
        if interrupt::is_requested()
            || self.steps == STEPS_PER_MOVE * most_moves
            || begins_move && self.record.choices.len() == most_moves
        {
            return None;
        }
        self.steps += 1;
        if begins_move {
            self.record.choices.push(choices as u32);
            if (self.record.choices.len() as u32).is_multiple_of(MATERIAL_INTERVAL) {
                self.sample_material(&position());
            }
        }
        Some(match seat {
            None => Chooser::Dice,
            Some(_) if self.record.choices.len() <= self.settings.opening as usize => Chooser::Opening,
            Some(seat) => Chooser::Seat(seat),
        })
    }

    fn finish(self, outcome: Option<&Outcome>) -> GameRecord {
        let seat_of = |name: &str| self.sides.iter().position(|&side| self.rules.team_name(side) == name);
        let end = match outcome {
            None => GameEnd::CutOff,
            Some(Outcome::Win(winner)) => seat_of(winner).map_or(GameEnd::Draw, GameEnd::Win),
            Some(Outcome::Loss(loser)) => seat_of(loser).map_or(GameEnd::Draw, GameEnd::Loss),
            Some(Outcome::Draw) => GameEnd::Draw,
        };
        GameRecord { end, ..self.record }
    }

    fn sample_material(&mut self, position: &Position) {
        // Just after a capture the count says little, since the recapture is still to come.
        if let (&[first, second], true) = (&self.sides[..], position.taken.is_empty()) {
            let rules = self.rules;
            let on_board = position.pieces().map(|(_, piece)| (piece.owner, piece.kind, 1));
            // Where captured pieces are dropped again, those in hand are material too.
            let in_hand = position.stores.iter().map(|(&(owner, kind), &count)| (owner, kind, count));
            let in_hand = in_hand.filter(|&(_, kind, _)| !rules.pieces[kind].captured_as.is_empty());
            let mut lead = vec![0_i16; rules.pieces.len()];
            for (owner, kind, count) in on_board.chain(in_hand) {
                let sign =
                    i16::from(rules.are_allies(first, owner)) - i16::from(rules.are_allies(second, owner));
                let change = sign * i16::try_from(count).unwrap_or(i16::MAX);
                lead[kind.index()] = lead[kind.index()].saturating_add(change);
            }
            self.record.material.push(lead);
        }
    }
}
