//! Ways to choose random moves so that rare rules come into play.

use std::collections::BTreeMap;

use clap::ValueEnum;
use fastrand::Rng;
use zrf::{
    Game, Result,
    formats::UciMove,
    ir::{MoveFacts, Square},
};

use super::features::{Feature, features};

/// The most moves that are tried out in one position, to see whether they check or end the game.
const MAX_TRIED: usize = 16;
/// Fewer where hardly any move is the one sought, since all of them are then tried in every position.
const MAX_TRIED_FOR_END: usize = 5;
/// A rare move is preferred until the game has had so many with the same features.
const ENOUGH_OF_A_KIND: usize = 3;
/// The policies that lead to a draw begin after a random part of the game, which is at most one in so many moves.
const OPENING_SHARE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Policy {
    /// Seek castling, en passant, promotion and other special moves
    Rare,
    /// Capture, and end the game if possible
    Sharp,
    /// Avoid captures, promotions, drops and repetition, to reach a move limit
    Quiet,
    /// Take moves back, to reach a repetition
    Repeat,
    /// Give check again and again, and take moves back when in check
    Perpetual,
}

/// Chooses the moves of both sides in one game.
pub(super) struct Player {
    policy: Policy,
    random: Rng,
    /// How many moves are played before a policy that leads to a draw begins.
    opening: usize,
    /// The ends of each move so far, unless it was a drop or a pass.
    played: Vec<Option<(Square, Square)>>,
    seen: BTreeMap<Vec<Feature>, usize>,
}

/// What a move leads to.
struct Trial {
    ends_game: bool,
    gives_check: bool,
    /// Whether a counter goes down, as the clock of a move limit does.
    resets_counter: bool,
}

impl Player {
    pub fn new(policy: Policy, mut random: Rng, max_moves: usize) -> Self {
        let opening = random.usize(..=max_moves / OPENING_SHARE);
        Self { policy, random, opening, played: Vec::new(), seen: BTreeMap::new() }
    }

    /// `None` if there is no move. The game is left as it was.
    pub fn choose<'m>(&mut self, game: &mut Game, legal: &'m [UciMove]) -> Result<Option<&'m UciMove>> {
        let mut moves: Vec<_> = legal.iter().collect();
        self.random.shuffle(&mut moves);
        let preferred = match self.policy {
            Policy::Rare => self.rare(game, &moves),
            Policy::Sharp => self.sharp(game, &moves)?,
            Policy::Perpetual if self.played.len() < self.opening => capture(game, &moves),
            _ if self.played.len() < self.opening => None,
            Policy::Quiet => self.quiet(game, &moves)?,
            Policy::Repeat => {
                self.taking_back(&moves).or(moves.iter().copied().find(|uci| is_quiet(game, uci)))
            }
            Policy::Perpetual => self.perpetual(game, &moves)?,
        };
        let chosen = preferred.or(moves.first().copied());
        if let Some(uci) = chosen {
            *self.seen.entry(features(uci, game.position())).or_default() += 1;
            self.played.push(ends(uci));
        }
        Ok(chosen)
    }

    /// The move whose features have been seen least. Otherwise, most of the time, one that keeps the rights to castle.
    fn rare<'m>(&mut self, game: &Game, moves: &[&'m UciMove]) -> Option<&'m UciMove> {
        let times_seen = |uci: &UciMove| self.seen.get(&features(uci, game.position())).copied().unwrap_or(0);
        let rarest = moves.iter().copied().min_by_key(|uci| times_seen(uci));
        let keeps_rights = |uci: &&UciMove| {
            uci.steps[0].effects.is_empty() || uci.steps[0].legs.iter().all(|leg| leg.piece.attributes == 0)
        };
        let is_careful = self.random.u8(..8) > 0;
        rarest.filter(|uci| times_seen(uci) < ENOUGH_OF_A_KIND).or(moves
            .iter()
            .copied()
            .find(keeps_rights)
            .filter(|_| is_careful))
    }

    fn sharp<'m>(&mut self, game: &mut Game, moves: &[&'m UciMove]) -> Result<Option<&'m UciMove>> {
        let ending =
            first_where(game, &moves[..moves.len().min(MAX_TRIED_FOR_END)], |trial| trial.ends_game)?;
        Ok(ending.or(capture(game, moves).filter(|_| self.random.bool())))
    }

    fn quiet<'m>(&self, game: &mut Game, moves: &[&'m UciMove]) -> Result<Option<&'m UciMove>> {
        let quiet: Vec<_> = moves.iter().copied().filter(|uci| is_quiet(game, uci)).collect();
        first_where(game, &quiet, |trial| !trial.ends_game && !trial.gives_check && !trial.resets_counter)
    }

    fn perpetual<'m>(&self, game: &mut Game, moves: &[&'m UciMove]) -> Result<Option<&'m UciMove>> {
        let back = self.taking_back(moves);
        if game.is_in_check()? {
            return Ok(back.or(moves.iter().copied().find(|uci| is_quiet(game, uci))));
        }
        let quiet: Vec<_> =
            back.into_iter().chain(moves.iter().copied()).filter(|uci| is_quiet(game, uci)).collect();
        Ok(first_where(game, &quiet, |trial| trial.gives_check)?.or(capture(game, moves)))
    }

    /// The reverse of the side's own last move.
    fn taking_back<'m>(&self, moves: &[&'m UciMove]) -> Option<&'m UciMove> {
        let (from, to) = (*self.played.iter().rev().nth(1)?)?;
        moves.iter().copied().find(|uci| ends(uci) == Some((to, from)))
    }
}

fn ends(uci: &UciMove) -> Option<(Square, Square)> {
    let leg = uci.steps[0].primary_leg()?;
    Some((leg.from?, leg.to))
}

fn facts(game: &Game, uci: &UciMove) -> MoveFacts {
    game.position().facts_of(&uci.steps[0])
}

fn is_quiet(game: &Game, uci: &UciMove) -> bool {
    let facts = facts(game, uci);
    facts.from.is_some() && !(facts.captures_on_landing || facts.captures_by_effect || facts.is_promotion)
}

fn capture<'m>(game: &Game, moves: &[&'m UciMove]) -> Option<&'m UciMove> {
    moves.iter().copied().find(|uci| facts(game, uci).captures_on_landing)
}

fn first_where<'m>(
    game: &mut Game,
    moves: &[&'m UciMove],
    is_wanted: fn(&Trial) -> bool,
) -> Result<Option<&'m UciMove>> {
    for &uci in moves.iter().take(MAX_TRIED) {
        let counters = game.position().counters.clone();
        uci.steps.iter().try_for_each(|step| game.play(step.clone()))?;
        let trial = Trial {
            ends_game: game.outcome().is_some(),
            gives_check: game.is_in_check()?,
            resets_counter: game
                .position()
                .counters
                .iter()
                .zip(counters)
                .any(|(&after, before)| after < before),
        };
        uci.steps.iter().for_each(|_| _ = game.undo());
        if is_wanted(&trial) {
            return Ok(Some(uci));
        }
    }
    Ok(None)
}
