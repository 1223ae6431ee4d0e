//! One game between computers, and what is kept of it.

use std::time::{Duration, Instant};

use fastrand::Rng;
use zrf::{
    Game, Outcome, Result,
    ground::hash_u64,
    ir::{Id, Player},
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

impl GameRecord {
    /// `None` if Ctrl-C comes first.
    pub fn play(
        start: &Game,
        computer: &Computer,
        settings: &MatchSettings,
        number: u32,
    ) -> Result<Option<(Self, Game)>> {
        let (mut game, sides) = (start.clone(), start.rules().rivals().collect::<Vec<_>>());
        let mut dice = Rng::with_seed(hash_u64(settings.seed) ^ hash_u64(!u64::from(number)));
        // The games of one round of the seats share their opening.
        let mut opening =
            Rng::with_seed(hash_u64(settings.seed ^ 1) ^ u64::from(number / settings.players.len() as u32));
        let seat = |seat| computer.fork(settings.players[settings.player_in(seat, number)], dice.u64(..));
        let mut seats: Vec<_> = (0..sides.len()).map(seat).collect();
        let (choices, material, longest_move) = Default::default();
        let mut record = Self { number, end: GameEnd::CutOff, choices, material, longest_move };
        let mut this_move = Duration::ZERO;
        for _ in 0..STEPS_PER_MOVE * settings.max_moves as usize {
            let seat = sides.iter().position(|&side| game.rules().are_allies(side, game.to_move()));
            if interrupt::is_requested() {
                return Ok(None);
            } else if game.outcome().is_some() {
                break;
            } else if seat.is_some() && game.position().chain.is_none() {
                if record.choices.len() == settings.max_moves as usize {
                    break;
                }
                record.begin_move(&game, &sides);
                this_move = Duration::ZERO;
            }
            let step = match seat {
                None => dice.choice(game.legal_moves()).cloned(),
                Some(_) if record.choices.len() <= settings.opening as usize => {
                    opening.choice(game.legal_moves()).cloned()
                }
                Some(seat) => {
                    let started = Instant::now();
                    let result = clock::think(&mut seats[seat], &game, settings.move_time, STRONGEST);
                    this_move += started.elapsed();
                    result.and_then(|result| result.line.into_iter().next())
                }
            };
            record.longest_move = record.longest_move.max(this_move);
            let Some(step) = step else { break };
            game.play(step)?;
        }
        let seat_of = |name: &str| sides.iter().position(|&side| game.rules().team_name(side) == name);
        record.end = match game.outcome() {
            None => GameEnd::CutOff,
            Some(Outcome::Win(winner)) => seat_of(winner).map_or(GameEnd::Draw, GameEnd::Win),
            Some(Outcome::Loss(loser)) => seat_of(loser).map_or(GameEnd::Draw, GameEnd::Loss),
            Some(Outcome::Draw) => GameEnd::Draw,
        };
        Ok(Some((record, game)))
    }

    fn begin_move(&mut self, game: &Game, sides: &[Player]) {
        self.choices.push(game.legal_moves().len() as u32);
        // Just after a capture the count says little, since the recapture is still to come.
        let is_due =
            (self.choices.len() as u32).is_multiple_of(MATERIAL_INTERVAL) && game.position().taken.is_empty();
        if let (&[first, second], true) = (sides, is_due) {
            let (rules, position) = (game.rules(), game.position());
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
            self.material.push(lead);
        }
    }
}
